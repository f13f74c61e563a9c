"""Why a command was refused, in words that fit the OLED's top line."""

from hilo_device.table.results import Reason
from hilo_device.words import later

REFUSALS = {
    Reason.NOT_ALLOWED: later("That is not allowed"),
    Reason.NO_SUCH_SEAT: later("That seat has gone"),
    Reason.NOT_YOUR_SEAT: later("It is not their move"),
    Reason.TOO_LATE: later("Too late"),
    Reason.NOT_NOW: later("Not now"),
    Reason.AGAINST_THE_RULES: later("The rules say no"),
    Reason.TABLE_FULL: later("The table is full"),
    Reason.TOO_FEW_SEATS: later("Too few would be left"),
    Reason.HAD_ANOTHER_SEAT: later("Not that phone's seat"),
    Reason.NAME_TAKEN: later("That name has a seat"),
    Reason.BAD_NAME: later("That is not a name"),
    Reason.WRONG_CODE: later("That code is old"),
    Reason.NO_SUCH_CARD: later("No such card is left"),
    Reason.BETS_LOCKED: later("Bets are locked"),
    Reason.BETS_OPEN: later("No roll: bets are open"),
    Reason.NO_BETS: later("Nobody has bet"),
    Reason.OTHERS_BETTING: later("Others are betting"),
    Reason.TOO_MANY_CHANGES: later("Too many changes"),
    Reason.SURE_WIN: later("No sure wins here"),
    Reason.THROWN_TOO_EARLY: later("Too early: throw again"),
    Reason.THROWN_ALREADY: later("The dice are thrown"),
    Reason.NOTHING_TO_UNDO: later("Nothing to undo"),
    Reason.ROLL_STANDS: later("The roll stands"),
    Reason.DICE_THROWN: later("The dice are thrown"),
    Reason.PIN_WAIT: later("Wait, then try again"),
    Reason.BAD_SETTING: later("That is not allowed"),
    Reason.STAKES_CROSSED: later("Least is above most"),
    Reason.STAKE_ABOVE_CHIPS: later("Too few starting chips"),
}

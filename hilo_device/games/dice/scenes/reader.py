"""The dice reader at the table: turning its reports into commands, and pairing Bluetooth dice."""

from hilo_device.console.context import Context, Request
from hilo_device.console.scene import Nested, Next, Scene
from hilo_device.console.screens import Screen, Throw
from hilo_device.games.dice.commands import BeginThrow, ReportThrow
from hilo_device.games.dice.scenes.view import dice_view
from hilo_device.games.dice.spots import Roll
from hilo_device.games.dice.table import DiceReason
from hilo_device.hal.events import DieShaken, ReaderStatus, Thrown
from hilo_device.table.commands import OWNER, READER, Refused
from hilo_device.table.owner import ChangeSetting
from hilo_device.texts.faults import reader_detail
from hilo_device.words import key, lazy_text, say


def take_throw(context: Context, throw: Thrown) -> None:
    roll = Roll(throw.white, throw.red)
    report = ReportThrow(
        roll, throw.ticket, "sensed" if throw.sensed else "firmware", throw.confirm
    )
    match context.submit(report, READER):
        case Refused(DiceReason.THROWN_TOO_EARLY | DiceReason.BETS_OPEN as reason):
            context.announce(say(reason.words), "error")


def take_status(context: Context, status: ReaderStatus, before: ReaderStatus | None) -> None:
    thrown = dice_view(context).game.locked and status.state in ("rolling", "refused")
    if thrown:
        context.submit(BeginThrow(), READER)
    if status.state == "missing":
        context.announce(say("The dice reader is gone"), "error")
    elif before is None or before.state == "missing":
        context.announce(reader_detail(status) or say("The dice reader is ready"))
    elif status.state == "ready" and status.detail and before.state == "ready":
        context.announce(reader_detail(status))
    elif thrown:
        context.sound("throw" if status.state == "rolling" else "error")


PROMPTS = (
    lazy_text("Roll a die to play white"),
    lazy_text("Roll the other white die"),
    lazy_text("Roll the die to play RED"),
)


class Pairing(Nested):
    def __init__(self, parent: Scene) -> None:
        super().__init__(parent.context, parent)
        self.dice: dict[str, str] = {}
        self.context.request(Request.SEARCH_DICE)

    def screen(self) -> Screen:
        found = len(self.dice)
        caption = ", ".join(self.dice.values()) or say("One at a time")
        body = Throw((int(found > 0), int(found > 1), 0), caption, cursor=found)
        return Screen(say(PROMPTS[found]), body, ("", key("Cancel"), ""))

    def on_die_shaken(self, die: DieShaken) -> Next:
        if die.address in self.dice:
            return None
        self.dice[die.address] = die.name
        self.context.sound("turn")
        if len(self.dice) < len(PROMPTS):
            return None
        self.context.send(ChangeSetting("reader.pixels", tuple(self.dice)), OWNER)
        self.context.announce(say("Paired. Red is {name}", name=die.name))
        return self.on_back()

    def on_back(self) -> Next:
        self.context.request(Request.CHOOSE_DICE)
        return self.parent

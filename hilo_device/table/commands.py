"""What a command is made of: who sends it, and whether it is accepted or refused, and why."""

from enum import Enum, auto
from typing import NamedTuple

from hilo_device.engine.moves import Move
from hilo_device.frozen import Frozen


class Role(Enum):
    SEAT = auto()  # one person, who acts only for their own seat
    GUEST = auto()  # a phone that has no seat yet
    BUTTONS = auto()  # the table's own, which can play any person's seat
    BOT = auto()
    READER = auto()
    OWNER = auto()  # whoever has given the PIN


class Actor(NamedTuple):
    role: Role
    seat: str | None = None
    phone: str | None = None  # the hash of its token, which must hold the seat


BUTTONS = Actor(Role.BUTTONS)
BOT = Actor(Role.BOT)
READER = Actor(Role.READER)
OWNER = Actor(Role.OWNER)


def at_seat(seat: str) -> Actor:
    return Actor(Role.SEAT, seat)


class Reason(Enum):
    NOT_ALLOWED = auto()  # this kind of actor never sends this command
    NO_SUCH_SEAT = auto()
    NOT_YOUR_SEAT = auto()  # the move, the bet or the turn is someone else's
    TOO_LATE = auto()  # the game has moved on since the sender saw it
    NOT_NOW = auto()  # the game is at another step, or is not this game
    AGAINST_THE_RULES = auto()

    TABLE_FULL = auto()
    TOO_FEW_SEATS = auto()
    HAD_ANOTHER_SEAT = auto()  # so this phone could know the card
    NAME_TAKEN = auto()
    BAD_NAME = auto()
    WRONG_CODE = auto()
    NO_SUCH_CARD = auto()  # with a real deck: no card that is left fits this answer

    BETS_LOCKED = auto()
    BETS_OPEN = auto()
    NO_BETS = auto()
    OTHERS_BETTING = auto()
    TOO_MANY_CHANGES = auto()
    SURE_WIN = auto()
    THROWN_TOO_EARLY = auto()
    THROWN_ALREADY = auto()  # the reader sent a throw again, or threw over an unpaid one

    NOTHING_TO_UNDO = auto()
    ROLL_STANDS = auto()
    DICE_THROWN = auto()

    PIN_WAIT = auto()
    BAD_SETTING = auto()
    STAKES_CROSSED = auto()
    STAKE_ABOVE_CHIPS = auto()


class Event(Frozen):
    """Something that the whole room may hear of, and that is not a move."""


class Accepted(Frozen):
    events: tuple[Event | Move, ...]  # what happened, in order; never the deal


class Refused(Frozen):
    reason: Reason

    def __bool__(self) -> bool:
        return False


Result = Accepted | Refused  # true if accepted


class Refusal(Exception):
    """Raised by a command to refuse itself. The table turns it into `Refused`."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


def require(condition: object, reason: Reason) -> None:
    if not condition:
        raise Refusal(reason)

"""What a command is made of: who sends it, and whether it is accepted or refused, and why."""

from enum import Enum, auto
from typing import Self

from hilo_device.engine.moves import Move
from hilo_device.frozen import FrozenStruct
from hilo_device.words import lazy_text


class Role(Enum):
    SEAT = auto()  # one person, who acts only for their own seat
    GUEST = auto()  # a phone that has no seat yet
    BUTTONS = auto()  # the table's own buttons, which can play any person's seat
    BOT = auto()
    READER = auto()  # a device that reads real dice
    OWNER = auto()  # whoever has given the PIN


class Actor(FrozenStruct):
    role: Role
    seat: str | None = None
    phone: str | None = None  # if sent by a phone, the hash of its token


BUTTONS = Actor(Role.BUTTONS)
BOT = Actor(Role.BOT)
READER = Actor(Role.READER)
OWNER = Actor(Role.OWNER)


def at_seat(seat: str) -> Actor:
    return Actor(Role.SEAT, seat)


class BaseReason(Enum):
    """Why a command was refused. A game lists its own reasons in a subclass.

    The OLED shows a member's `words`. A phone is sent its name, and has words of its own.
    """

    words: str

    def __new__(cls, words: str) -> Self:
        reason = object.__new__(cls)
        # Members are numbered, because Enum would merge two that had the same words as values.
        reason._value_, reason.words = len(cls.__members__), words
        return reason


class Reason(BaseReason):
    """The reasons that any game may give."""

    NOT_ALLOWED = lazy_text("That is not allowed")  # this role never sends this command
    NOT_HOST = lazy_text("That is not allowed")
    GROUP_IS_HERE = lazy_text("Not now")  # a stranger may not start a new group yet
    TOO_OFTEN = lazy_text("Wait, then try again")
    TOO_OFTEN_THIS_GAME = lazy_text("Too many changes")
    TOO_MANY_PEOPLE = lazy_text("The table is full")  # counting those who have left
    ASKED_ALREADY = lazy_text("Not now")  # another phone is asking for that seat
    NO_SUCH_SEAT = lazy_text("That seat has gone")
    NOT_YOUR_SEAT = lazy_text("It is not their move")
    TOO_LATE = lazy_text("Too late")  # the game has moved on since the sender saw it
    NOT_NOW = lazy_text("Not now")  # the game is at another step, or is another game
    AGAINST_THE_RULES = lazy_text("Against the rules")
    TABLE_FULL = lazy_text("The table is full")
    TOO_FEW_SEATS = lazy_text("Too few players left")
    NAME_TAKEN = lazy_text("That name is taken")
    BAD_NAME = lazy_text("That is not a name")
    NAME_STRUCK = lazy_text("That name is banned")
    WRONG_CODE = lazy_text("That code has expired")
    NOTHING_TO_UNDO = lazy_text("Nothing to undo")
    PIN_WAIT = lazy_text("Wait, then try again")
    BAD_SETTING = lazy_text("That is not allowed")


class Event(FrozenStruct):
    """Something to announce to everyone that, unlike a move, is not stored."""


class Accepted(FrozenStruct):
    events: tuple[Event | Move, ...]  # what happened, in order; never a secret move


class Refused(FrozenStruct):
    reason: BaseReason

    def __bool__(self) -> bool:
        return False


Result = Accepted | Refused  # `if result:` tests whether it was accepted


class Refusal(Exception):
    """Raised by a command to refuse itself. The table turns it into `Refused`."""

    def __init__(self, reason: BaseReason) -> None:
        self.reason = reason


def require(condition: object, reason: BaseReason) -> None:
    if not condition:
        raise Refusal(reason)

"""How often phones may do the things that disturb others, or make a game's log grow.

The limits are well above what a real table does. The buttons have none.
"""

from collections import Counter
from enum import Enum
from typing import NamedTuple

from hilo_device.table.commands import Reason, require
from hilo_device.table.seats import Seat

MINUTE = 60
MOST_ACTS = 4000  # that are remembered; the oldest are forgotten first
MOST_PEOPLE = 32  # in one game, with those who left; after that, only the buttons add new ones
# A meddler can pose as any number of phones, so all phones together may do only this many times
# what one may.
ALL_PHONES = 8


class Limit(Enum):
    """How often one phone may do this in a minute, and in a game."""

    def __init__(self, _: str, a_minute: int, a_game: int) -> None:
        self.a_minute, self.a_game = a_minute, a_game

    SIT = "sit", 6, 25  # this limits leaving too, which is never refused
    RENAME = "rename", 6, 25
    BREAK = "break", 10, 100
    UNDO = "undo", 40, 300
    GAME = "start or end a game", 10, 100


class Act(NamedTuple):
    limit: Limit
    phone: str
    seat: Seat | None  # who the phone was then
    at: float
    this_game: bool = True


class Visitor(NamedTuple):
    """A phone that the buttons can shut out."""

    phone: str
    seat: Seat | None  # the last that it had or asked for


def require_room(acts: tuple[Act, ...], limit: Limit, phone: str, now: float) -> None:
    alike = [act for act in acts if act.limit is limit]
    lately = [act.phone for act in alike if now - act.at < MINUTE]
    this_game = [act.phone for act in alike if act.this_game]
    for phones, most, reason in (
        (this_game, limit.a_game, Reason.TOO_OFTEN_THIS_GAME),
        (lately, limit.a_minute, Reason.TOO_OFTEN),
    ):
        require(phones.count(phone) < most and len(phones) < most * ALL_PHONES, reason)


def for_new_game(acts: tuple[Act, ...], now: float) -> tuple[Act, ...]:
    return tuple(act._replace(this_game=False) for act in acts if now - act.at < MINUTE)


def busiest_first(acts: tuple[Act, ...]) -> list[Visitor]:
    """By what each did in the minute up to the last act. Of two equally busy, the later."""
    lately = [act for act in reversed(acts) if acts[-1].at - act.at < MINUTE]
    seats = {act.phone: act.seat for act in reversed(lately) if act.seat}
    counts = Counter(act.phone for act in lately)
    return [Visitor(phone, seats.get(phone)) for phone, _ in counts.most_common()]

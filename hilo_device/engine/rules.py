"""What every game's rules share: `IllegalMove`, checks on seats, and random picks."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from hilo_device.errors import HiloError
from hilo_device.names import MAX_NAME

MAX_SEATS = 8

_State = TypeVar("_State")


class IllegalMove(HiloError):
    """The rules forbid this. The message says why."""


class Game(Protocol):
    """What the table needs of a game's public state. It holds no secret."""

    @property
    def players(self) -> tuple[str, ...]:
        """The ids of those who are playing, in seat order."""

    @property
    def over(self) -> bool: ...

    @property
    def last(self) -> object:
        """The result of the latest turn or round, or None before the first."""


def changed(state: _State, **changes: object) -> _State:
    """`dataclasses.replace` without its checks: several times faster, which simulations need."""
    copy = object.__new__(type(state))
    object.__setattr__(copy, "__dict__", state.__dict__ | changes)
    return copy


def check_seats(players: Sequence[str], fewest: int) -> None:
    if not fewest <= len(players) <= MAX_SEATS:
        raise IllegalMove(f"the game seats {fewest} to {MAX_SEATS} players, not {len(players)}")
    for seat, name in enumerate(players):
        check_name(name)
        if name in players[:seat]:
            raise IllegalMove(f"{name} has a seat already")


def check_name(name: str) -> None:
    if not name.strip() or len(name) > MAX_NAME:
        raise IllegalMove(f"a name has 1 to {MAX_NAME} characters, unlike {name[:MAX_NAME]!r}")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise IllegalMove(f"the name {name!r} has a control character in it")


def check_seated(players: Sequence[str], name: str) -> None:
    if name not in players:
        check_name(name)  # before it goes into a message
        raise IllegalMove(f"{name} has no seat at the table")


def with_seat(players: tuple[str, ...], name: str, after: str | None) -> tuple[str, ...]:
    """The seats with `name` to the left of `after`, or last."""
    if after is not None:
        check_seated(players, after)
    seat = len(players) if after is None else players.index(after) + 1
    seats = (*players[:seat], name, *players[seat:])
    check_seats(seats, fewest=1)
    return seats


Randrange = Callable[[int], int]  # a whole number from 0 up to, but not including, its argument

_T = TypeVar("_T")


def pick(choices: Sequence[_T], randrange: Randrange) -> _T:
    return choices[randrange(len(choices))]

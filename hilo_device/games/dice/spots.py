"""The Hi-Lo-In mat: a roll, the 19 spots, where each lies, when it wins, and the paytables.

The main bets lie across the top. Under them are two blocks of side bets: the left button's and
the right button's. Each third of a block is a row, and each row reads as the buttons do.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from hilo_device.engine.rules import IllegalMove
from hilo_device.frozen import FrozenStruct

FACES = range(1, 7)
LONG_ODDS = 7  # a win that pays this many to one, or more, is celebrated as a big win

BetResult = Literal["win", "tie", "loss"]


@dataclass(frozen=True)
class Roll:
    white: tuple[int, int]
    red: int

    def __post_init__(self) -> None:
        if len(self.white) != 2:
            raise IllegalMove(f"a roll has two white dice, not {len(self.white)}")
        for face in (*self.white, self.red):
            if type(face) is not int or face not in FACES:
                raise IllegalMove(f"a die shows 1 to 6, not {face!r}")

    @property
    def tie(self) -> bool:
        return self.red in self.white

    @property
    def white_then_red(self) -> tuple[int, int, int]:
        return (*self.white, self.red)

    @property
    def faces(self) -> list[int]:
        """All three, lowest first."""
        return sorted(self.white_then_red)


EVERY_ROLL = tuple(Roll((a, b), red) for a, b, red in product(FACES, repeat=3))


class Spot(FrozenStruct):
    wins: Callable[[Roll], bool]
    main: bool = False

    def outcome(self, roll: Roll) -> BetResult:
        # A tie affects only main bets. If it returned side bets too, those that the paytable
        # prices at fair odds would no longer be fair.
        if self.main and roll.tie:
            return "tie"
        return "win" if self.wins(roll) else "loss"


def _red(face: int) -> Spot:
    return Spot(lambda r: r.red == face)


def _straight(roll: Roll) -> bool:
    low, middle, high = roll.faces
    return middle - low == high - middle == 1


_ODDS, _EVENS = [1, 3, 5], [2, 4, 6]

RED_FACES = {f"red-{face}": face for face in FACES}
SPOTS = {
    "hi": Spot(lambda r: r.red > max(r.white), main=True),
    "lo": Spot(lambda r: r.red < min(r.white), main=True),
    "in": Spot(lambda r: min(r.white) < r.red < max(r.white), main=True),
    "no-hi": Spot(lambda r: 6 in r.white),
    "no-lo": Spot(lambda r: 1 in r.white),
    "no-in": Spot(lambda r: abs(r.white[0] - r.white[1]) < 2),
    "doubles": Spot(lambda r: r.white[0] == r.white[1]),
    **{spot: _red(face) for spot, face in RED_FACES.items()},
    "straight": Spot(_straight),
    "odd": Spot(lambda r: set(r.faces) <= set(_ODDS)),
    "even": Spot(lambda r: set(r.faces) <= set(_EVENS)),
    "skip-straight": Spot(lambda r: r.faces in (_ODDS, _EVENS)),
    "skip-odd": Spot(lambda r: r.faces == _ODDS),
    "skip-even": Spot(lambda r: r.faces == _EVENS),
}
MAIN_SPOTS = tuple(name for name, spot in SPOTS.items() if spot.main)

_STEWARD = {"hi": Fraction(3), "lo": Fraction(3), "in": Fraction(4)}
_CASINO = {
    "hi": Fraction(8, 3),
    "lo": Fraction(8, 3),
    "in": Fraction(4),
    "no-hi": Fraction(2),
    "no-lo": Fraction(2),
    "no-in": Fraction(3, 2),
    "doubles": Fraction(5),
    **dict.fromkeys(RED_FACES, Fraction(5)),
    "straight": Fraction(8),
    "odd": Fraction(7),
    "even": Fraction(7),
    "skip-straight": Fraction(17),
    "skip-odd": Fraction(35),
    "skip-even": Fraction(35),
}
_BALANCED = {"hi": Fraction(5, 3), "lo": Fraction(5, 3), "in": Fraction(8, 3)}

# Profit for each chip staked, by form and paytable.
PAYTABLES = {
    ("steward", "printed"): _STEWARD,
    ("steward", "balanced"): _BALANCED,
    ("casino", "printed"): _CASINO,
    ("casino", "balanced"): {**_CASINO, **_BALANCED, "no-in": Fraction(6, 5)},
}


def payout_text(pays: Fraction) -> str:
    return f"{pays.numerator}:{pays.denominator}"


def parse_payout(text: str) -> Fraction:
    """Read "8:3": eight chips of profit for every three staked."""
    parts = [part.strip() for part in text.split(":")]
    if len(parts) != 2 or not all(p.isdecimal() and len(p) < 4 and int(p) for p in parts):
        raise IllegalMove(f'a payout is two numbers from 1 to 999, as in "8:3", not {text[:20]!r}')
    return Fraction(int(parts[0]), int(parts[1]))


Group: TypeAlias = "str | tuple[Group, Group, Group]"  # a spot, or what each button leads to

MAIN: Group = ("lo", "in", "hi")
RED_OR_PAIR: Group = (("red-1", "red-2", "red-3"), "doubles", ("red-4", "red-5", "red-6"))
PATTERNS: Group = (
    ("no-lo", "no-in", "no-hi"),
    ("odd", "straight", "even"),
    ("skip-odd", "skip-straight", "skip-even"),
)
COLUMNS, SIDE_ROWS = 6, 3


class MatPlace(NamedTuple):
    row: int  # 0 holds the main bets
    column: int  # from the left, of COLUMNS
    span: int  # in columns


def spots_in(group: Group) -> tuple[str, ...]:
    if isinstance(group, str):
        return (group,)
    return tuple(spot for part in group for spot in spots_in(part))


def _row(group: Group, row: int, left: int, columns: int) -> dict[str, MatPlace]:
    spots = spots_in(group)
    span = columns // len(spots)
    return {spot: MatPlace(row, left + at * span, span) for at, spot in enumerate(spots)}


def _places() -> dict[str, MatPlace]:
    places, half = _row(MAIN, 0, 0, COLUMNS), COLUMNS // 2
    for row, (left, right) in enumerate(zip(RED_OR_PAIR, PATTERNS, strict=True), 1):
        places |= _row(left, row, 0, half) | _row(right, row, half, half)
    return places


PLACES = _places()  # in reading order

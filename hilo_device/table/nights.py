"""What is stored about a night: when things happened, and its statistics for the owner."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple, Self

from hilo_device.dates import DAY_STARTS_AT, local
from hilo_device.names import name_key
from hilo_device.table.seats import Name, Seat, SeatKind

NIGHTS_KEPT = 60
MOST_QUARTERS = 96  # quarter hours kept for one night; beyond that the earliest are dropped
MOST_COUNTED = 500  # people remembered as counted; beyond that the earliest are dropped
MOST_FAULTS = 8  # kinds of fault kept for one night; later ones are dropped
QUARTER = 15 * 60  # seconds; every time zone differs from UTC by a whole number of quarter hours


class Moment(NamedTuple):
    """A point in time, on a Pi whose date may be wrong."""

    running: float = 0.0  # seconds for which the table had been on, over all its starts
    date: float = 0.0
    true: bool = False  # the date came from the network, a clock chip or the owner

    def since(self, earlier: Self) -> float:
        """The seconds that are known to have passed.

        Time spent switched off is included only if both dates are true.
        """
        by_date = self.date - earlier.date if self.true and earlier.true else 0
        return max(self.running - earlier.running, by_date)


class LastSip(NamedTuple):
    at: Moment
    seat: str  # the seat that drank it, since sips can follow a name to another seat


class NightFault(NamedTuple):
    """The names of a `Part` and of its `Fault`, which a later release may no longer know."""

    part: str
    fault: str


NO_READER = NightFault("READER", "MISSING")


class Night(NamedTuple):
    """One night's statistics. Sips are deliberately left out."""

    number: int = 0  # how many earlier nights had a game
    games: Mapping[str, int] = {}  # how many of each kind
    players: int = 0
    # How many games ended in each quarter hour, numbered from 1970. A game that was played while
    # the date was unknown is left out.
    quarters: Mapping[int, int] = {}
    came_back: int = 0  # names that had played on an earlier night
    champions: tuple[Name, ...] = ()  # set when the night ends
    groups: int = 0  # 0 for a night from before they were counted
    faults: tuple[NightFault, ...] = ()  # each kind once, the earliest first

    @property
    def total(self) -> int:
        return sum(self.games.values())

    @property
    def undated(self) -> int:
        return self.total - sum(self.quarters.values())

    def day(self, zone: str | None) -> date | None:
        if not self.quarters:
            return None
        return local(min(self.quarters) * QUARTER - DAY_STARTS_AT * 3600, zone).date()

    def hours(self, zone: str | None) -> Counter[int]:
        """Games by the hour on the venue's clock."""
        hours: Counter[int] = Counter()
        for quarter, games in sorted(self.quarters.items()):
            hours[local(quarter * QUARTER, zone).hour] += games
        return hours

    def with_game(self, kind: str, new_players: int, true_date: float | None) -> Self:
        quarters = Counter(self.quarters)
        if true_date is not None:
            quarters[int(true_date // QUARTER)] += 1
        return self._replace(
            games={**self.games, kind: self.games.get(kind, 0) + 1},
            players=self.players + new_players,
            quarters=dict(sorted(quarters.items())[-MOST_QUARTERS:]),
        )


class Counted(NamedTuple):
    """The people and the game that tonight's figures include, so that none is counted twice."""

    seats: tuple[str, ...] = ()  # ids; cleared for a new group, which reuses unnamed seats' ids
    names: tuple[str, ...] = ()
    open_game: bool = False  # the game in play was already counted, in an earlier night
    played_on: bool = False  # and that game has had another turn tonight

    @property
    def game_is_tonights(self) -> bool:
        return self.played_on or not self.open_game

    def has(self, seat: Seat) -> bool:
        named = seat.kind is SeatKind.NAMED and name_key(seat.name) in self.names
        return named or seat.id in self.seats

    def with_people(self, people: Iterable[Seat]) -> Self:
        seats, names = dict.fromkeys(self.seats), dict.fromkeys(self.names)
        for seat in people:
            seats[seat.id] = None
            if seat.kind is SeatKind.NAMED:
                names[name_key(seat.name)] = None
        return self._replace(seats=tuple(seats)[-MOST_COUNTED:], names=tuple(names)[-MOST_COUNTED:])

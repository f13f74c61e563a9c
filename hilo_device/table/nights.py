"""What is kept of a night: when things happened, and the owner's figures, which hold no sips."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple, Self

from hilo_device.dates import local
from hilo_device.names import name_key
from hilo_device.table.seats import Seat, SeatKind

NIGHTS_KEPT = 60
MOST_QUARTERS = 96  # in one night; then the earliest go
MOST_COUNTED = 500  # people; the earliest could then be counted again
QUARTER = 15 * 60  # every time zone is a whole number of these from UTC
DAY_STARTS_AT = 5  # o'clock; a game before then belongs to the evening before


class Moment(NamedTuple):
    running: float = 0.0  # seconds for which the table had been on, over all its starts
    date: float = 0.0
    true: bool = False  # the date came from the network, a clock chip or the owner

    def since(self, earlier: Self) -> float:
        """The seconds that are known to have passed. Only two true dates tell of time spent off."""
        by_date = self.date - earlier.date if self.true and earlier.true else 0
        return max(self.running - earlier.running, by_date)


class LastSip(NamedTuple):
    at: Moment
    seat: str  # where it was drunk, as a name takes its sips from seat to seat


class Night(NamedTuple):
    number: int = 0  # of earlier nights that had a game
    games: Mapping[str, int] = {}  # by kind
    players: int = 0
    # Games by the quarter of an hour, since 1970, of their last move. Only true dates are here.
    quarters: Mapping[int, int] = {}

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
    """What tonight's figures hold already."""

    seats: tuple[str, ...] = ()  # of this group; the next group's unnamed seats are other people
    names: tuple[str, ...] = ()
    open_game: bool = False  # it was left open, and went into an earlier night's figures
    played_on: bool = False  # that game has been played tonight too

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

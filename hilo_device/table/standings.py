"""Who is ahead in the group, tonight and on the ladder, and the regulars whom the table remembers.

A game gives a point for every person beaten. All of this is updated as a game ends, and is bounded,
so no stored game is ever read for it. It holds no sips.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple, Self

from msgspec.structs import replace

from hilo_device.frozen import FrozenStruct
from hilo_device.names import name_key
from hilo_device.table.nights import QUARTER, Night
from hilo_device.table.seats import Name, Seat, SeatKind

MOST_REGULARS = 300
MOST_IN_A_GROUP = 24  # as people come and go; whoever played longest ago is dropped
GROUPS_KEPT = 8  # for each regular, to guess who has come with them
LADDER_NIGHTS = 28  # nights with a game, which a table can count with no clock
LADDER_SECONDS = 28 * 24 * 3600  # where true dates show a night to be older, it is left out too


class Score(NamedTuple):
    """What one game did for one person."""

    seat: Seat
    points: int
    won: bool
    bests: Mapping[str, int]  # by feat, from a game that may set records
    decided: bool = True  # false if the game had no winner, so that it is neither won nor lost


class Member(NamedTuple):
    """One person's total in their group."""

    seat: Seat
    points: int = 0
    games: int = 0
    wins: int = 0
    gain: int | None = None  # from the group's last game; None if they were not in it


class Regular(FrozenStruct):
    """A name that has played here."""

    name: Name
    nights: int = 0
    games: int = 0  # only those that had a winner
    wins: int = 0
    titles: int = 0  # nights as champion
    bests: Mapping[str, int] = {}  # by feat
    points: Mapping[int, int] = {}  # by the number of each recent night on which they played
    groups: tuple[int, ...] = ()  # the numbers of their latest groups

    def points_from(self, first_night: int) -> int:
        return sum([points for night, points in self.points.items() if night >= first_night])


class Line(NamedTuple):
    """One line of any standings, ready to show."""

    place: int  # shared by a tie
    name: str
    points: int
    gain: int | None = None  # from the last game; None if they were not in it
    seat: Seat | None = None  # only in the group's standings


class Standings(FrozenStruct, dict=True):
    """The regulars are ranked at most once for each value, as every screen and phone asks."""

    members: tuple[Member, ...] = ()  # of the group, the latest to play first
    group: int = 0  # the group's number; it rises with a new group's first game
    regulars: tuple[Regular, ...] = ()  # the latest to play first
    night: int = 0  # tonight's `Night.number`
    ladder_from: int = 0  # the earliest night that the ladder counts

    @property
    def worth_showing(self) -> bool:
        return bool(self.regulars) or any(member.points for member in self.members)

    def of_group(self) -> tuple[Line, ...]:
        return _ranked([(m.seat.name, m.points, m.gain, m.seat) for m in self.members])

    def of_night(self) -> tuple[Line, ...]:
        """Everyone who has played tonight under a name."""
        return self._tonight

    def ladder(self) -> tuple[Line, ...]:
        return self._ladder

    def champions(self) -> tuple[str, ...]:
        """Who would be champion if the night ended now. A tie shares it."""
        return tuple(line.name for line in leaders(self.of_night()))

    def regular(self, name: str) -> Regular | None:
        key = name_key(name)
        return next((each for each in self.regulars if name_key(each.name) == key), None)

    def came_back(self, seats: Iterable[Seat]) -> int:
        """How many of these have played on an earlier night, and not yet tonight."""
        known = (self.regular(seat.name) for seat in seats if seat.kind is SeatKind.NAMED)
        return sum(1 for each in known if each and self.night not in each.points)

    def newly_named(self, seats: Iterable[Seat]) -> dict[str, Member]:
        """By seat id, the totals that people made in this group before they gave a name."""
        named = {seat.id for seat in seats if seat.kind is SeatKind.NAMED}
        guests = (each for each in self.members if each.seat.kind is SeatKind.GUEST)
        return {each.seat.id: each for each in guests if each.seat.id in named}

    def with_game(self, scores: Sequence[Score], nights: Sequence[Night]) -> Self:
        """`nights` is tonight, with this game counted, and then each night before."""
        earlier = self.newly_named(score.seat for score in scores)
        members = {
            _who(each.seat): each._replace(gain=None)
            for each in self.members
            if each not in earlier.values()
        }
        group = self.group
        if not (earlier or any(_who(score.seat) in members for score in scores)):
            members, group = {}, group + 1
        night, first = nights[0].number, _ladder_start(nights)
        regulars = {name_key(each.name): each for each in self.regulars}
        played, named = [], []
        for seat, points, won, bests, decided in scores:
            new = _added(earlier.get(seat.id), Member(seat, points, int(decided), int(won), points))
            played.append(_added(members.pop(_who(seat), None), new))
            if seat.kind is SeatKind.NAMED:
                card = regulars.pop(name_key(seat.name), None) or Regular(seat.name)
                named.append(_updated(card, new, bests, night, group))
        return replace(
            self,
            members=(*played, *members.values())[:MOST_IN_A_GROUP],
            group=group,
            regulars=_within_limit([*named, *regulars.values()], night, first),
            night=night,
            ladder_from=first,
        )

    def for_new_group(self) -> Self:
        return replace(self, members=())

    def for_new_night(self, number: int) -> Self:
        """Crown the champions of the night that has ended."""
        champions = self.champions()
        regulars = tuple(
            replace(each, titles=each.titles + 1) if each.name in champions else each
            for each in self.regulars
        )
        return replace(self, members=(), regulars=regulars, night=number)

    def without(self, name: str) -> Self:
        key = name_key(name)
        return replace(
            self,
            members=tuple(each for each in self.members if _who(each.seat) != (True, key)),
            regulars=tuple(each for each in self.regulars if name_key(each.name) != key),
        )

    @cached_property
    def _tonight(self) -> tuple[Line, ...]:
        here = (each for each in self.regulars if self.night in each.points)
        return self._with_gains((each.name, each.points[self.night]) for each in here)

    @cached_property
    def _ladder(self) -> tuple[Line, ...]:
        totals = ((each.name, each.points_from(self.ladder_from)) for each in self.regulars)
        return self._with_gains((name, points) for name, points in totals if points)

    def _with_gains(self, totals: Iterable[tuple[str, int]]) -> tuple[Line, ...]:
        named = (each for each in self.members if each.seat.kind is SeatKind.NAMED)
        gains = {name_key(each.seat.name): each.gain for each in named}
        return _ranked([(name, points, gains.get(name_key(name)), None) for name, points in totals])


def leaders(lines: Iterable[Line]) -> tuple[Line, ...]:
    """Nobody leads until someone has a point."""
    return tuple(line for line in lines if line.place == 1 and line.points)


def _ranked(unplaced: Iterable[tuple[str, int, int | None, Seat | None]]) -> tuple[Line, ...]:
    """Each is a line's fields after its place."""
    places: dict[int, int] = {}  # by points, so that a tie shares one
    best_first = sorted(unplaced, key=itemgetter(1), reverse=True)
    return tuple(
        Line(places.setdefault(points, place), name, points, gain, seat)
        for place, (name, points, gain, seat) in enumerate(best_first, 1)
    )


def _who(seat: Seat) -> tuple[bool, str]:
    """Tells people apart by name, as a seat's id stays the same when someone else takes it."""
    return seat.kind is SeatKind.NAMED, name_key(seat.name)


def _added(old: Member | None, new: Member) -> Member:
    if old is None:
        return new
    return new._replace(
        points=old.points + new.points, games=old.games + new.games, wins=old.wins + new.wins
    )


def _updated(
    card: Regular, new: Member, bests: Mapping[str, int], night: int, group: int
) -> Regular:
    recent = {n: points for n, points in card.points.items() if n > night - LADDER_NIGHTS}
    return replace(
        card,
        name=new.seat.name,
        nights=card.nights + (night not in recent),
        games=card.games + new.games,
        wins=card.wins + new.wins,
        bests={**card.bests, **{f: n for f, n in bests.items() if n > card.bests.get(f, 0)}},
        points={**recent, night: recent.get(night, 0) + new.points},
        groups=tuple(dict.fromkeys((group, *card.groups)))[:GROUPS_KEPT],
    )


def _ladder_start(nights: Sequence[Night]) -> int:
    ends = {night.number: max(night.quarters) * QUARTER for night in nights if night.quarters}
    latest = next(iter(ends.values()), 0)
    too_old = (number for number, end in ends.items() if latest - end > LADDER_SECONDS)
    return max(nights[0].number - LADDER_NIGHTS, *too_old, -1) + 1


def _within_limit(regulars: list[Regular], night: int, ladder_from: int) -> tuple[Regular, ...]:
    """Forget first those who are off the ladder, then those who came once, the earliest first."""

    def claim(each: Regular) -> tuple[bool, bool, bool]:
        last = max(each.points, default=-1)
        return last == night, last >= ladder_from, each.nights > 1

    while len(regulars) > MOST_REGULARS:
        regulars.remove(min(reversed(regulars), key=claim))
    return tuple(regulars)

"""How a game came out: the ranking, and the awards."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from hilo_device.engine.feats import Feat
from hilo_device.engine.play import Play, log_of
from hilo_device.table import house_records
from hilo_device.table.notes import Notes
from hilo_device.table.seats import Seat

MOST_AWARDS = 3


class Placing(NamedTuple):
    place: int | None  # shared by a tie; None for someone who cannot win
    seat: Seat
    score: int  # what they owe, or how far up they are
    by_unit: tuple[int, ...] = ()  # the score divided up, in a game that has several units


class Award(NamedTuple):
    feat: Feat
    seats: tuple[Seat, ...]
    score: int
    house_record: bool


class Outcome(NamedTuple):
    finished: bool  # false if it was stopped early, so that nobody has won
    ranking: tuple[Placing, ...]  # best first; empty if nothing was played
    awards: tuple[Award, ...]

    @property
    def leaders(self) -> tuple[Seat, ...]:
        return tuple(row.seat for row in self.ranking if row.place == 1)


def ranking(
    scores: Mapping[Seat, int], placed: Collection[str], lowest_wins: bool
) -> tuple[Placing, ...]:
    def merit(seat: Seat) -> int:
        return -scores[seat] if lowest_wins else scores[seat]

    def place(seat: Seat) -> int | None:
        better = sum(merit(other) > merit(seat) for other in scores if other.id in placed)
        return better + 1 if seat.id in placed else None

    order = sorted(scores, key=lambda seat: (seat.id not in placed, -merit(seat)))
    return tuple(Placing(place(seat), seat, scores[seat]) for seat in order)


def awards(play: Play, seats: Sequence[Seat], notes: Notes) -> tuple[Award, ...]:
    """Choose a game's awards: new house records first, then those for someone who has none yet."""
    feats, log, found = play.feats, log_of(play.kind), []
    for feat in log.feats:
        best = max((feats.score(feat, seat.id) for seat in seats), default=0)
        holders = tuple(seat for seat in seats if feats.score(feat, seat.id) == best)
        standing = house_records.best(notes.records, feat)
        record = play.sets_records and feat in log.recorded and 0 < standing < best
        record &= not all(seat.bot for seat in holders)
        if best >= feat.least and (record or len(holders) <= 2):
            found.append(Award(feat, holders, best, record))
    chosen: list[Award] = []
    while found and len(chosen) < MOST_AWARDS:
        rewarded = {seat for award in chosen for seat in award.seats}
        chosen.append(max(found, key=lambda a: (a.house_record, not rewarded.issuperset(a.seats))))
        found.remove(chosen[-1])
    return tuple(chosen)

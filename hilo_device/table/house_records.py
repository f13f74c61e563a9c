"""The best that anyone has done at this table. They are kept up as each game ends."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hilo_device.engine.feats import Feat
from hilo_device.names import name_key

KEPT = 3  # for each feat, so that striking a name leaves a record
# The least that is worth an award or a record.
WORTH = {
    Feat.HIT_RUN: 2,
    Feat.FIRST_GUESSES: 1,
    Feat.HITS: 2,
    Feat.NEAR_MISSES: 2,
    Feat.CALLS: 1,
    Feat.BEST_WIN: 1,
    Feat.LONG_SHOT: 5,
    Feat.WIN_RUN: 2,
}
RECORDED = (Feat.HIT_RUN, Feat.HITS, Feat.FIRST_GUESSES, Feat.BEST_WIN, Feat.WIN_RUN)


class Holder(NamedTuple):
    name: str
    score: int


Records = Mapping[Feat, tuple[Holder, ...]]  # best first; a tie goes to whoever was there first


def with_scores(records: Records, scores: Iterable[tuple[Feat, Holder]]) -> Records:
    new = dict(records)
    for feat, holder in scores:
        if feat in RECORDED and holder.score >= WORTH[feat]:
            best: dict[str, Holder] = {}
            for each in sorted((*new.get(feat, ()), holder), key=lambda each: -each.score):
                best.setdefault(name_key(each.name), each)
            new[feat] = tuple(best.values())[:KEPT]
    return new


def without(records: Records, name: str) -> Records:
    rest = {
        feat: tuple(holder for holder in holders if name_key(holder.name) != name_key(name))
        for feat, holders in records.items()
    }
    return {feat: holders for feat, holders in rest.items() if holders}

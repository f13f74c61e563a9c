"""The best that anyone has done at this table. Updated as each game is closed."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hilo_device.engine.feats import Feat
from hilo_device.names import name_key
from hilo_device.table.seats import SYMBOLS, Name

KEPT = 3  # holders for each feat, so that one is left if the owner removes a name
NO_NAME = "???"


class Holder(NamedTuple):
    name: Name
    score: int


# By the feat's stored name, best first. A tie goes to whoever was there first.
Records = Mapping[str, tuple[Holder, ...]]


def with_scores(records: Records, scores: Iterable[tuple[Feat, Holder]]) -> Records:
    new = dict(records)
    for feat, holder in scores:
        if holder.score >= feat.least:
            best: dict[str, Holder] = {}
            for each in sorted((*new.get(feat, ()), holder), key=lambda each: -each.score):
                best.setdefault(name_key(each.name), each)
            new[feat] = tuple(best.values())[:KEPT]
    return new


def best(records: Records, feat: Feat) -> int:
    return max((holder.score for holder in records.get(feat, ())), default=0)


def without_symbols(records: Records) -> Records:
    """Earlier releases let an unnamed seat hold a record under its symbol. The score stands."""
    return {
        feat: tuple(each._replace(name=NO_NAME) if each.name in SYMBOLS else each for each in best)
        for feat, best in records.items()
    }


def without(records: Records, name: str) -> Records:
    rest = {
        feat: tuple(holder for holder in holders if name_key(holder.name) != name_key(name))
        for feat, holders in records.items()
    }
    return {feat: holders for feat, holders in rest.items() if holders}

"""What players have done well in one game. Awards and house records come from this."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Self

from hilo_device.frozen import FrozenStruct


class Feat(StrEnum):
    """One way to do well. Each game lists its own in a subclass. None may reward drinking.

    A member's value is stored with the house records, so it is unique among all games.
    """

    label: str  # the award's name, in English
    describe: Callable[[int], str]  # a score, in the players' language
    least: int  # the lowest score that earns an award or a house record

    def __new__(cls, stored: str, label: str, describe: Callable[[int], str], least: int) -> Self:
        feat = str.__new__(cls, stored)
        feat._value_, feat.label, feat.describe, feat.least = stored, label, describe, least
        return feat

    def __reduce_ex__(self, protocol: object) -> tuple[type[Self], tuple[str]]:
        # Early releases of Python 3.11 pickle a member as a call that a checkpoint may not make.
        return type(self), (self.value,)


class Feats(FrozenStruct):
    """Every player's score at each feat."""

    scores: Mapping[tuple[Feat, str], int]
    runs: Mapping[str, int]  # each player's present run of hits or wins
    sets_records: bool = True  # false if this game's rules make house records too easy

    def score(self, feat: Feat, player: str) -> int:
        return self.scores.get((feat, player), 0)

    def at_least(self, feat: Feat, player: str, score: int) -> "Feats":
        if score <= self.score(feat, player):
            return self
        return Feats({**self.scores, (feat, player): score}, self.runs, self.sets_records)

    def one_more(self, feat: Feat, player: str, earned: bool = True) -> "Feats":
        return self.at_least(feat, player, self.score(feat, player) + earned)

    def run(self, feat: Feat, player: str, goes_on: bool) -> "Feats":
        length = self.runs.get(player, 0) + 1 if goes_on else 0
        runs = {**self.runs, player: length}
        return Feats(self.scores, runs, self.sets_records).at_least(feat, player, length)


NO_FEATS = Feats({}, {})

"""What players have done well in one game. Awards and house records come from this."""

from collections.abc import Mapping
from enum import Enum

from hilo_device.frozen import Frozen


class Feat(Enum):
    """None is about drinking. The values are stored."""

    HIT_RUN = "hit-run"  # hits in a row, over a player's own turns
    FIRST_GUESSES = "first-guesses"  # hits with the first guess
    HITS = "hits"
    NEAR_MISSES = "near-misses"  # misses by one
    CALLS = "calls"  # cards called rightly from the side
    BEST_WIN = "best-win"  # chips gained in one round
    LONG_SHOT = "long-shot"  # the longest odds that paid, as so many to one
    WIN_RUN = "win-run"  # winning rounds in a row


class Feats(Frozen):
    scores: Mapping[tuple[Feat, str], int]
    runs: Mapping[str, int]  # each player's present run of hits or wins
    sets_records: bool = True  # not under rules that allow a sure win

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

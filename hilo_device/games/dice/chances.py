"""The exact odds of each Hi-Lo-In spot, counted over all 216 rolls."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from hilo_device.games.dice.rules import DiceRules
from hilo_device.games.dice.spots import EVERY_ROLL, SPOTS

ROLLS = len(EVERY_ROLL)


@dataclass(frozen=True)
class Odds:
    pays: Fraction
    wins: int
    ties: int
    losses: int

    @property
    def chance(self) -> Fraction:
        return Fraction(self.wins, ROLLS)

    @property
    def player_edge(self) -> Fraction:
        """Expected profit for each chip and roll. A tie neither gains nor loses."""
        return (self.wins * self.pays - self.losses) / ROLLS


def odds(rules: DiceRules, spot: str) -> Odds:
    rules.check_spot(spot)
    return Odds(rules.pays(spot), *_counts(spot))


def allows_sure_win(rules: DiceRules) -> bool:
    """With side bets, any spot that favours the player is taken to be enough for one."""
    if not rules.sure_wins:
        return False
    if rules.form == "steward":
        return rules.covering_wins
    return any(odds(rules, spot).player_edge > 0 for spot in rules.spots)


@cache
def _counts(spot: str) -> tuple[int, int, int]:
    outcomes = [SPOTS[spot].outcome(roll) for roll in EVERY_ROLL]
    return outcomes.count("win"), outcomes.count("tie"), outcomes.count("loss")

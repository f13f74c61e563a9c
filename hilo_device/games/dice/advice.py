"""The exact odds of each Hi-Lo-In spot, counted over all 216 rolls, and how the bots bet."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from hilo_device.engine.rules import Randrange, pick
from hilo_device.games.dice.rules import DiceGame, DiceRules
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
    """Whether a player might hold bets that cannot lose.

    It errs towards yes: with side bets, any spot that favours the player is enough.
    """
    if not rules.sure_wins:
        return False
    if rules.form == "steward":
        return rules.covering_wins
    return any(odds(rules, spot).player_edge > 0 for spot in rules.spots)


@cache
def _counts(spot: str) -> tuple[int, int, int]:
    outcomes = [SPOTS[spot].outcome(roll) for roll in EVERY_ROLL]
    return outcomes.count("win"), outcomes.count("tie"), outcomes.count("loss")


_PURSE_SHARE = 8  # a bot adds at most this fraction of its purse to a main bet, if limits allow
_SIDE_BET_EVERY = 3  # rounds, on average


def bot_stakes(game: DiceGame, player: str, randrange: Randrange) -> dict[str, int]:
    """New totals by spot: a modest main bet, then perhaps a side bet. Empty when it cannot bet."""
    mains = _affordable(game, player, main=True)
    if not mains:
        return {}
    spot = pick(tuple(mains), randrange)
    most = game.stake(player, spot) + game.chips[player] // _PURSE_SHARE
    totals = mains[spot]
    modest = range(totals.start, min(totals.stop, most + 1), totals.step)
    stakes = {spot: pick(modest or totals[:1], randrange)}
    sides = _affordable(game.set_stake(player, spot, stakes[spot]), player, main=False)
    if sides and randrange(_SIDE_BET_EVERY) == 0:
        side = pick(tuple(sides), randrange)
        stakes[side] = sides[side][0]
    return stakes


def _affordable(game: DiceGame, player: str, main: bool) -> dict[str, range]:
    """For each main or side spot, the totals above the player's stake that they can afford."""
    choices, held = {}, game.bets.get(player, {})
    for spot in game.rules.spots:
        if SPOTS[spot].main == main and not game.rules.bars({*held, spot}):
            now = game.stake(player, spot)
            totals = game.rules.stakes(spot, now + game.chips[player])
            if higher := totals[len(game.rules.stakes(spot, now)) :]:
                choices[spot] = higher
    return choices

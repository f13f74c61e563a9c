"""Many games of Hi-Lo-In, to compare what each bet returned with its exact odds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from math import sqrt
from random import Random

from hilo_device.analysis.distribution import Distribution
from hilo_device.games import DiceGame, DiceRules
from hilo_device.games.dice.bots import bot_stakes
from hilo_device.games.dice.chances import ROLLS, Odds
from hilo_device.games.dice.rules import SureWin
from hilo_device.games.dice.spots import EVERY_ROLL, MAIN_SPOTS, SPOTS

Strategy = Callable[[DiceGame, str, Random], DiceGame]


def _flat(spots: Iterable[str]) -> Strategy:
    """The smallest unrounded stake on each of these spots that the mat has and the purse covers.

    Where a seat holds two of the three main bets, each is left out in turn.
    """
    wanted = frozenset(spots)

    def stake(game: DiceGame, player: str, _: Random) -> DiceGame:
        left_out = MAIN_SPOTS[game.rounds % 3] if game.rules.bars(wanted) else None
        for spot in game.rules.spots:
            if (
                spot in wanted
                and spot != left_out
                and not game.riding_stake(player, spot)
                and (SPOTS[spot].main or game.has_main_bet(player))
                and (stakes := game.rules.stakes(spot, game.chips[player]))
            ):
                with suppress(SureWin):
                    game = game.bet(player, spot, stakes[0])
        return game

    return stake


def _bot(game: DiceGame, player: str, random: Random) -> DiceGame:
    for spot, total in bot_stakes(game, player, random.randrange).items():
        game = game.set_stake(player, spot, total)
    return game


STRATEGIES: dict[str, Strategy] = {
    "every-spot": _flat(SPOTS),
    "main": _flat(MAIN_SPOTS),
    **{spot: _flat([spot]) for spot in MAIN_SPOTS},
    "bot": _bot,
}


@dataclass
class Returns:
    """The totals for one spot. A riding chip counts as staked again at each roll."""

    staked: int = 0
    net: int = 0
    squares: int = 0  # of each roll's stake, for the standard error

    @property
    def edge(self) -> float:
        return self.net / self.staked

    def standard_error(self, odds: Odds) -> float:
        """How far luck alone would take `edge` from the exact edge."""
        variance = (odds.wins * odds.pays**2 + odds.losses) / ROLLS - odds.player_edge**2
        return sqrt(variance * self.squares) / self.staked


@dataclass
class DiceSimulation:
    """Plays games, and keeps their totals."""

    rules: DiceRules
    players: int
    strategy: Strategy
    rounds: int
    chips: int  # to start with, and for each refill
    banks: Distribution = field(default_factory=Distribution)  # the bank's gain in each game
    spots: defaultdict[str, Returns] = field(default_factory=lambda: defaultdict(Returns))
    refills: int = 0

    def play(self, random: Random, each_round: Callable[[], object] = lambda: None) -> DiceGame:
        """Play one more game."""
        seats = [f"Seat {seat}" for seat in range(1, self.players + 1)]
        game = DiceGame.start(dict.fromkeys(seats, self.chips), self.rules)
        for _ in range(self.rounds):
            for player in seats:
                if game.broke(player):
                    game = game.refill(player, self.chips)
                game = self.strategy(game, player, random)
            game = game.settle(random.choice(EVERY_ROLL))
            self._count(game)
            each_round()
        self.banks.add(game.bank)
        self.refills += sum(game.refills.values())
        return game

    def _count(self, game: DiceGame) -> None:
        stakes: Counter[str] = Counter()
        for payment in game.last.payments if game.last else ():
            stakes[payment.spot] += payment.stake
            self.spots[payment.spot].net += payment.net
        for spot, stake in stakes.items():
            self.spots[spot].staked += stake
            self.spots[spot].squares += stake**2

"""`hilo simulate dice`: many games of Hi-Lo-In, to compare each bet's return with its odds."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import sqrt
from random import Random

from tqdm import tqdm

from hilo_device.cli.distribution import Distribution
from hilo_device.cli.options import between, named_settings
from hilo_device.cli.output import columns, counted, percent
from hilo_device.cli.simulate import (
    MAX_RUNS,
    Simulation,
    add_simulation_options,
    distribution_entries,
    distribution_text,
    print_report,
)
from hilo_device.games.dice.advice import ROLLS, Odds, bot_stakes, odds
from hilo_device.games.dice.cli import add_dice_rules, dice_rules, dice_rules_entry, dice_rules_text
from hilo_device.games.dice.rules import DiceGame, DiceRules, SureWin
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.games.dice.spots import EVERY_ROLL, MAIN_SPOTS, SPOTS

Strategy = Callable[[DiceGame, str, Random], DiceGame]


def _flat(spots: Iterable[str]) -> Strategy:
    """Bet on each of these spots the smallest stake whose winnings need no rounding.

    If the rules let a seat hold only two of the three main bets, each is left out in turn.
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
    squares: int = 0  # the sum of the squares of each roll's stake, for the standard error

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


_DEFAULT_ROUNDS = 50_000  # in all, when --games is not given
_OPEN_GAME = 20  # rounds in a game, when the settings set no length for a match


def _configure(parser: argparse.ArgumentParser) -> None:
    games = f"enough for {_DEFAULT_ROUNDS} rounds"
    add_simulation_options(parser, games, fewest=1, players=1, strategies=list(STRATEGIES))
    parser.add_argument(
        "--rounds", type=between(1, MAX_RUNS), metavar="N", help="a game (default: 10)"
    )
    parser.add_argument(
        "--chips",
        type=between(1, 10**9),
        metavar="N",
        help="starting chips, and each refill (default: 100)",
    )
    parser.add_argument(
        "--sure-wins", action="store_true", help="let a seat hold Hi, Lo and In, as published"
    )
    add_dice_rules(parser, ties=True)


def _simulate(args: argparse.Namespace) -> None:
    settings, random = named_settings(args), Random(args.seed)
    rules, chips = (
        dice_rules(args, settings),
        args.chips or settings.of(DiceSettings).starting_chips,
    )
    rounds = args.rounds or rules.rounds or _OPEN_GAME
    rules = replace(rules, rounds=None, sure_wins=rules.sure_wins or args.sure_wins)
    games = args.games or max(1, _DEFAULT_ROUNDS // rounds)
    results = DiceSimulation(rules, args.players, STRATEGIES[args.strategy], rounds, chips)
    with tqdm(total=games * rounds, unit=" rounds", leave=False, disable=None) as progress:
        for _ in range(games):
            results.play(random, progress.update)
    spots, rows = {}, [("Spot", "Staked", "Edge seen", "Exact edge", "Standard error")]
    for spot in rules.spots:
        if seen := results.spots.get(spot):
            exact = odds(rules, spot)
            error = seen.standard_error(exact)
            spots[spot] = {
                "staked": seen.staked,
                "net": seen.net,
                "edge": seen.edge,
                "player_edge": str(exact.player_edge),
                "standard_error": error,
            }
            edges = percent(seen.edge), percent(exact.player_edge), f"{error:.1%}"
            rows.append((spot, f"{seen.staked:,}", *edges))
    summary = {
        **dice_rules_entry(rules),
        "ties": rules.ties,
        "rounds": rounds,
        "sure_wins": rules.sure_wins,
        "chips": chips,
        **distribution_entries(results.banks, "bank"),
        "mean_refills": results.refills / games,
        "spots": spots,
    }
    totals = [
        ("The bank gains", distribution_text(results.banks)),
        ("Refills", f"{results.refills / games:.2f} a game"),
    ]
    if rules.two_of_three:
        totals.append(("A seat holds", "two of hi, lo and in"))
    text = f"{columns(rows, '<>>>>')}\n\n{columns(totals, '<<')}"
    title = f"Hi-Lo-In, {dice_rules_text(rules)}, ties {rules.ties}"
    measure = f"The bank's gain in a game of {counted(rounds, 'round')}"
    print_report(args, title, summary, text, results.banks, measure)


SIMULATIONS = (
    Simulation(
        name="dice",
        summary="what each Hi-Lo-In bet returns, beside its exact edge",
        configure=_configure,
        run=_simulate,
        examples=("--form casino --paytable balanced",),
        strategies={
            "every-spot": "puts the minimum bet on every spot that its chips and the rules allow",
            "main, hi, lo, in": "puts it on the three main bets, or on that one",
        },
        note="In dice games a player who runs out takes a refill. Limits so tight that winnings "
        "are rounded down pull the edge seen below the exact one.",
    ),
)

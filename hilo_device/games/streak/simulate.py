"""`hilo simulate streak`: how long runs are, with and without counting the cards."""

import argparse
import json
from collections.abc import Callable, Sequence
from random import Random

from hilo_device.cli.distribution import Distribution
from hilo_device.cli.options import between
from hilo_device.cli.output import columns, counted
from hilo_device.cli.simulate import MAX_RUNS, Simulation, distribution_entries, distribution_text
from hilo_device.games.streak.rules import DECK, Call, StreakGame

Strategy = Callable[[StreakGame], Call]


def _likelier(face_up: int, cards: Sequence[int]) -> Call:
    return "higher" if sum((card > face_up) - (card < face_up) for card in cards) >= 0 else "lower"


STRATEGIES: dict[str, Strategy] = {
    "counting": lambda game: _likelier(game.seen[-1], game.unseen),
    "not_counting": lambda game: _likelier(game.seen[-1], game.deck),
}


def run_length(shuffled: Sequence[int], strategy: Strategy) -> int:
    game = StreakGame.start(["Player"], tuple(shuffled)).deal("Player", shuffled[0])
    while game.runner:
        game = game.turn(strategy(game), shuffled[len(game.seen)])
    return game.runs["Player"]


def _configure(parser: argparse.ArgumentParser) -> None:
    add, default = parser.add_argument, "default: %(default)s"
    add("--games", type=between(1, MAX_RUNS), default=10_000, metavar="N", help=default)
    add("--seed", type=int, default=1, metavar="N", help=default)


def _simulate(args: argparse.Namespace) -> None:
    random, runs = Random(args.seed), {name: Distribution() for name in STRATEGIES}
    for _ in range(args.games):
        shuffled = random.sample(DECK, len(DECK))  # both play it, so luck favours neither
        for name, strategy in STRATEGIES.items():
            runs[name].add(run_length(shuffled, strategy))
    if args.json:
        summary = {
            name: distribution_entries(each, "run")
            | {"lengths": [each.counts[length] for length in range(each.most + 1)]}
            for name, each in runs.items()
        }
        print(json.dumps({"game": "streak", "games": args.games, "seed": args.seed, **summary}))
    else:
        rows = [
            (name.replace("_", " ").capitalize(), distribution_text(runs[name])) for name in runs
        ]
        print(f"Streak\n{counted(args.games, 'run')}, seed {args.seed}\n\n{columns(rows, '<<')}")


_SUMMARY = "how long Streak's runs are, with and without counting cards"
SIMULATIONS = (Simulation(name="streak", summary=_SUMMARY, configure=_configure, run=_simulate),)

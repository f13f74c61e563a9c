"""`hilo simulate dice`."""

import argparse
from dataclasses import replace
from random import Random

from tqdm import tqdm

from hilo_device.analysis.dice import simulation
from hilo_device.cli._rules import between, named_settings
from hilo_device.cli._simulation import (
    MAX_RUNS,
    add_simulation_options,
    distribution_entries,
    distribution_text,
    print_report,
)
from hilo_device.cli._text import columns, counted, percent
from hilo_device.cli.games.dice import options
from hilo_device.games import odds

_DEFAULT_ROUNDS = 50_000  # in all, when --games is not given
_OPEN_GAME = 20  # rounds, where the settings give a match no end


def configure(parser: argparse.ArgumentParser) -> None:
    games = f"enough for {_DEFAULT_ROUNDS} rounds"
    add_simulation_options(
        parser, games, fewest=1, players=1, strategies=list(simulation.STRATEGIES)
    )
    parser.add_argument(
        "--rounds", type=between(1, MAX_RUNS), metavar="N", help="a game (default: 10)"
    )
    parser.add_argument(
        "--chips", type=between(1, 10**9), metavar="N", help="each purse and refill (default: 100)"
    )
    parser.add_argument(
        "--sure-wins", action="store_true", help="let a seat hold Hi, Lo and In, as published"
    )
    options.add_dice_rules(parser, ties=True)
    parser.set_defaults(simulate=_simulate)


def _simulate(args: argparse.Namespace) -> None:
    settings, random = named_settings(args), Random(args.seed)
    rules, chips = options.dice_rules(args, settings), args.chips or settings.dice.starting_chips
    rounds = args.rounds or rules.rounds or _OPEN_GAME
    rules = replace(rules, rounds=None, sure_wins=rules.sure_wins or args.sure_wins)
    games = args.games or max(1, _DEFAULT_ROUNDS // rounds)
    results = simulation.DiceSimulation(
        rules, args.players, simulation.STRATEGIES[args.strategy], rounds, chips
    )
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
        **options.dice_rules_entry(rules),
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
    title = f"Hi-Lo-In, {options.dice_rules_text(rules)}, ties {rules.ties}"
    measure = f"The bank's gain in a game of {counted(rounds, 'round')}"
    print_report(args, title, summary, text, results.banks, measure)

"""`hilo simulate`, and the options and the report that all simulations share.

A game exports a tuple of `Simulation`s as `SIMULATIONS` from its `simulate.py`.
"""

import argparse
import json
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hilo_device import registry
from hilo_device.cli import distribution as charts
from hilo_device.cli.distribution import Distribution
from hilo_device.cli.options import between
from hilo_device.cli.output import columns, counted
from hilo_device.engine.rules import MAX_SEATS

MAX_RUNS = 10_000_000  # games, or rounds in a game

_HELP = """\
Play many seeded games by the real rules, to see what a rule, strategy or paytable does.

{examples}

With each --strategy, every player does this:

{strategies}

{notes}
"""


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """One `hilo simulate NAME`."""

    name: str
    summary: str  # completes the sentence "Show ..."
    configure: Callable[[argparse.ArgumentParser], None]
    run: Callable[[argparse.Namespace], None]
    # The rest goes into `hilo simulate --help`.
    examples: tuple[str, ...] = ("",)  # the options of each example
    strategies: Mapping[str, str] = field(default_factory=dict)  # what each does, but for "bot"
    note: str = ""


def configure(parser: argparse.ArgumentParser) -> None:
    simulations = [each for _, of_game in registry.each("simulate") for each in of_game]
    simulations.sort(key=lambda each: each.name not in registry.KINDS)  # whole games first
    parser.description = _help(simulations)
    choices = parser.add_subparsers(title="what to play", dest="kind", required=True)
    choices.metavar = f"{{{','.join(each.name for each in simulations)}}}"
    for each in simulations:
        choice = choices.add_parser(
            each.name, help=each.summary, description=f"Show {each.summary}."
        )
        choice.add_argument("--json", action="store_true", help="print the summary as JSON")
        choice.set_defaults(simulate=each.run, plot=None)
        each.configure(choice)


def run(args: argparse.Namespace) -> int:
    if args.plot:
        charts.check_plot(args.plot)
    args.simulate(args)
    return 0


def _help(simulations: Sequence[Simulation]) -> str:
    examples = [
        f"hilo simulate {each.name} {options}".rstrip()
        for each in simulations
        for options in each.examples
    ]
    strategies = [row for each in simulations for row in each.strategies.items()]
    strategies.append(("bot", "plays as the table's bots do"))
    return _HELP.format(
        examples="\n".join(examples),
        strategies=textwrap.indent(columns(strategies, "<<"), "  "),
        notes=textwrap.fill(" ".join(each.note for each in simulations if each.note), width=96),
    )


def add_simulation_options(
    parser: argparse.ArgumentParser, games: str, fewest: int, players: int, strategies: list[str]
) -> None:
    add = parser.add_argument
    add("--games", type=between(1, MAX_RUNS), metavar="N", help=f"default: {games}")
    add(
        "--players",
        type=between(fewest, MAX_SEATS),
        default=players,
        metavar="N",
        help="default: %(default)s",
    )
    add(
        "--strategy",
        choices=strategies,
        default=strategies[0],
        metavar="NAME",
        help="one of: %(choices)s (default: %(default)s)",
    )
    add(
        "--seed",
        type=int,
        default=1,
        metavar="N",
        help="the same seed plays the same games (default: 1)",
    )
    add("--plot", type=Path, metavar="FILE", help="save the histogram as .png, .svg or .pdf")


def print_report(
    args: argparse.Namespace,
    title: str,
    summary: dict[str, Any],
    text: str,
    distribution: Distribution,
    measure: str,
) -> None:
    options = {"players": args.players, "strategy": args.strategy, "seed": args.seed}
    title += (
        f"\n{counted(distribution.size, 'game')}, {counted(args.players, 'player')}, "
        f"strategy {args.strategy}, seed {args.seed}"
    )
    if args.json:
        bars = [
            {"from": s[0], "to": s[-1], "games": n} for s, n in distribution.histogram().items()
        ]
        games = {"game": args.kind, "games": distribution.size}
        print(json.dumps({**games, **options, **summary, "histogram": bars}))
    else:
        print(title, text, f"{measure}\n{columns(charts.bars(distribution), '>><')}", sep="\n\n")
    if args.plot:
        charts.save_plot(args.plot, distribution, title, measure)


def distribution_entries(distribution: Distribution, name: str) -> dict[str, float | None]:
    return {
        f"mean_{name}": distribution.mean,
        "standard_error": distribution.standard_error,
        f"min_{name}": distribution.least,
        f"max_{name}": distribution.most,
    }


def distribution_text(values: Distribution) -> str:
    error = values.standard_error
    note = "" if error is None else f" (standard error {error:.2f})"
    return f"{values.mean:.1f} on average{note}; from {values.least} to {values.most}"

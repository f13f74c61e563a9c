"""The options and the report that both games' simulations share."""

import argparse
import json
from pathlib import Path
from typing import Any

from hilo_device.cli import distribution as charts
from hilo_device.cli.distribution import Distribution
from hilo_device.cli.options import between
from hilo_device.cli.output import columns, counted
from hilo_device.engine.rules import MAX_SEATS

MAX_RUNS = 10_000_000  # games, or rounds in a game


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
    add("--seed", type=int, default=1, metavar="N", help="a seed repeats its games (default: 1)")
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

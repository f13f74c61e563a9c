"""Sum up the stored games: hit rates, time with the deck, chips, and whether the dice are fair.

It is safe to run while the table is in play.
"""

import argparse
import json
from typing import Any

from hilo_device.cli.export import stored
from hilo_device.cli.game_commands import commands_of, plain_report
from hilo_device.cli.options import add_data, data_folder
from hilo_device.records.format import formats
from hilo_device.records.products import Product
from hilo_device.records.replay import totals_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    stats = totals_of(map(json.loads, stored(args, Product.COUNTS)))
    if args.json:
        print(json.dumps(stats))
        return 0
    parts = [_report(kind, stats[kind]) for kind in formats() if stats[kind]["games"]]
    print("\n\n".join(parts) or f"No games are stored in {data_folder(args)}.")
    return 0


def _report(kind: str, totals: dict[str, Any]) -> str:
    stats_text = commands_of(kind).stats_text
    return stats_text(totals) if stats_text else plain_report(kind, totals)

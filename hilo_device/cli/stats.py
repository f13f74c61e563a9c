"""Sum up the stored games: hit rates, time with the deck, chips, and whether the dice are fair.

It is safe to run while the table is in play.
"""

import argparse
import json

from hilo_device.cli.options import add_data, data_folder
from hilo_device.cli.reports import REPORTS
from hilo_device.cli.stored import stored_records
from hilo_device.records.stats import stats_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    stats = stats_of(record for _, record in stored_records(args))
    if args.json:
        print(json.dumps(stats))
        return 0
    parts = [
        report.stats_text(stats[name]) for name, report in REPORTS.items() if stats[name]["games"]
    ]
    print("\n\n".join(parts) or f"No games are stored in {data_folder(args)}.")
    return 0

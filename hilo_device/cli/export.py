"""Print the stored games, oldest first: a record a line, or CSV for a spreadsheet.

Unfinished games are there up to their last finished turn or round, so a hidden
card never is. It is safe to run while the table is in play.

  hilo export > games.jsonl
  hilo export --csv > games.csv
"""

import argparse
import json
import sys
from collections.abc import Iterator
from itertools import chain

from hilo_device.cli.options import add_data, data_folder
from hilo_device.cli.output import complain
from hilo_device.errors import HiloError
from hilo_device.records.export import records_in
from hilo_device.records.format import Record
from hilo_device.records.spreadsheet import write_csv
from hilo_device.settings import last_good


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--csv", action="store_true", help="a row for each turn, bet and event")
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    records = stored_records(args)
    if first := next(records, None):
        records = chain([first], records)
    else:
        complain(f"no games are stored in {data_folder(args)}")
    if args.csv:
        write_csv(records, sys.stdout.buffer)
    else:
        for _, record in records:
            print(json.dumps(record))
    return 0


def stored_records(args: argparse.Namespace) -> Iterator[tuple[int, Record]]:
    """Each stored game's number and record. Damage is reported on standard error."""
    folder = data_folder(args)
    if args.data and not folder.is_dir():
        raise HiloError(f"there is no folder {folder}")
    if last_good.load(folder) is None:
        complain(f"{folder / last_good.NAME} is damaged. Lost: the copy of the last good settings.")
    return records_in(folder, complain)

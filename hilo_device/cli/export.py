"""Print the stored games, oldest first: a record a line, or CSV. Or write them as a workbook.

Unfinished games are there up to their last finished turn or round, so a hidden
card never is. It is safe to run while the table is in play.

  hilo export > games.jsonl
  hilo export --csv > games.csv
  hilo export --xlsx games.xlsx
"""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from hilo_device.cli.options import add_data, data_folder
from hilo_device.cli.output import complain
from hilo_device.errors import HiloError
from hilo_device.records.products import Product, products
from hilo_device.records.sheet import Listing
from hilo_device.records.spreadsheet import csv_headings
from hilo_device.settings import last_good
from hilo_device.storage.reading import stored_entries


def configure(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--csv", action="store_true", help="a row for each turn, bet and event")
    form.add_argument(
        "--xlsx",
        type=Path,
        metavar="FILE",
        help="write a workbook, in the table's language and time zone",
    )
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    games = stored(
        args, Product.LISTING if args.xlsx else Product.CSV if args.csv else Product.RECORD
    )
    if first := next(games, None):
        games = chain([first], games)
    else:
        complain(f"no games are stored in {data_folder(args)}")
    if args.xlsx:
        _write_workbook(games, args.xlsx, data_folder(args))
    elif args.csv:
        sys.stdout.buffer.writelines(chain([csv_headings()], games))
    else:
        for game in games:
            sys.stdout.write(game.decode())
    return 0


def _write_workbook(games: Iterable[bytes], path: Path, data: Path) -> None:
    from hilo_device.records.workbook import writing
    from hilo_device.selftest.standalone import settings_in_force
    from hilo_device.storage.snapshot import Snapshot
    from hilo_device.table.notes import Notes

    settings, now = settings_in_force(None, data), None
    with suppress(HiloError, FileNotFoundError):  # reading the games reports what is wrong
        now = Notes.from_stored(Snapshot(data).stored_notes()).night_and_group
    with path.open("wb") as out, writing(out, settings, path.parent, now) as workbook:
        for game in games:
            workbook.add(Listing(*json.loads(game)))
    if not workbook.whole:
        raise HiloError(f"{path} holds only the nights: its folder has no room to work in")


def stored(args: argparse.Namespace, product: Product) -> Iterator[bytes]:
    """That of each stored game. Damage is reported on standard error."""
    folder = data_folder(args)
    if args.data and not folder.is_dir():
        raise HiloError(f"there is no folder {folder}")
    if last_good.load(folder) is None:
        complain(f"{folder / last_good.NAME} is damaged. Lost: the copy of the last good settings.")
    games = products(folder, stored_entries(folder, complain), [product], complain)
    return (game[product] for game in games)

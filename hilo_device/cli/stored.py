"""The stored games as records, for the commands that read them."""

import argparse
from collections.abc import Iterator

from hilo_device.app.stored_records import records_in
from hilo_device.cli.options import data_folder
from hilo_device.cli.output import complain
from hilo_device.errors import HiloError
from hilo_device.records.format import Record
from hilo_device.settings import last_good


def stored_records(args: argparse.Namespace) -> Iterator[tuple[int, Record]]:
    folder = data_folder(args)
    if args.data and not folder.is_dir():
        raise HiloError(f"there is no folder {folder}")
    if last_good.load(folder) is None:
        complain(f"{folder / last_good.NAME} is damaged. Lost: the copy of the last good settings.")
    return records_in(folder, complain)

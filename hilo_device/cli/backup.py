"""Save every stored game, the figures, the PIN and the settings in one ZIP file.

It holds no password and no hidden card, and is safe to make during play. Games
that a full or read-only disk has not taken are only in the running table: save
those with the owner's menu or page.

  hilo backup friday.zip
"""

import argparse
import os
import shutil
import sys
from pathlib import Path

from hilo_device.cli.options import add_data, data_folder
from hilo_device.cli.output import complain
from hilo_device.errors import HiloError
from hilo_device.owner.backups import back_up
from hilo_device.settings import last_good
from hilo_device.settings.loading import load_settings
from hilo_device.storage.faults import InUse, describe
from hilo_device.storage.folder import Folder
from hilo_device.storage.reading import explained

NEARLY_FULL = 2**20  # free bytes


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the ZIP file to write")
    add_data(parser)
    parser.add_argument(
        "--config",
        type=Path,
        metavar="FILE",
        help="the settings file (default: the one that the table last started with)",
    )


def run(args: argparse.Namespace) -> int:
    folder = data_folder(args)
    with explained(folder):
        if not Folder(folder).current.exists():
            raise HiloError(f"no table has stored anything in {folder}; choose one with --data")
    settings = load_settings(args.config) if args.config else last_good.load(folder)
    if settings is None:
        raise HiloError(f"{folder / last_good.NAME} is damaged; name the settings with --config")
    backup = back_up(folder, args.file, settings)
    for loss in backup.losses:
        complain(f"the backup is not complete. {describe(loss)}")
    if _may_hold_more(Folder(folder)):
        complain(
            "the running table cannot save, so its latest games may be only in its memory. "
            "Copy the records from the owner's menu or page to have those too."
        )
    print(f"Backed up {backup.games_text} to {args.file}")
    return 0


def _may_hold_more(folder: Folder) -> bool:
    """Whether a table is running on a disk that is full or read-only."""
    read_only = sys.platform != "win32" and os.statvfs(folder.path).f_flag & os.ST_RDONLY
    if read_only or shutil.disk_usage(folder.path).free < NEARLY_FULL:
        try:
            folder.claim()
        except InUse:
            return True
        folder.release()
    return False

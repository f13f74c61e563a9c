"""Put a backup's games, figures, PIN and settings in the place of a stopped table's.

FILE is a backup of any release: as it was made, unpacked, or zipped again. Any
games that it replaces are kept in the data folder, as hilo.replaced-1.db. The
settings file is not changed, and still chooses the hardware and the networks.

  hilo restore friday.zip
"""

import argparse
from pathlib import Path

from hilo_device.cli.options import add_config, add_data, data_folder
from hilo_device.cli.output import complain
from hilo_device.owner.backups import restore
from hilo_device.settings.loading import load_settings
from hilo_device.storage.faults import describe
from hilo_device.storage.folder import Folder


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup, or its folder")
    add_data(parser)
    add_config(parser)


def run(args: argparse.Namespace) -> int:
    folder = data_folder(args)
    aside = Folder(folder).unused_name("replaced")
    backup = restore(args.file, folder, load_settings(args.config))
    for loss in backup.losses:
        complain(f"the backup is not complete. {describe(loss)}")
    print(f"Restored {backup.games_text} to {folder}")
    if aside.exists():
        print(f"What was there is kept as {aside}")
    return 0

"""Options and set-up that several commands share."""

import argparse
import logging
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from hilo_device.errors import HiloError
from hilo_device.settings.loading import load_settings
from hilo_device.settings.model import Settings

TABLE_DATA = Path("/var/lib/hilo")
SERVICE_NICENESS = 5  # so that phones and MQTT never slow the buttons


def add_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config",
        type=Path,
        metavar="FILE",
        help="the settings file (default: the hilo.toml that `hilo config` finds)",
    )


def add_data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        help=f"the folder of stored games (default: {TABLE_DATA} on a table, else your own)",
    )


def data_folder(args: argparse.Namespace) -> Path:
    """The folder that --data names, the table's own, or the user's. It may not exist yet."""
    chosen: Path | None = args.data
    if chosen is not None:
        return chosen
    if TABLE_DATA.exists():
        return TABLE_DATA
    if home := os.environ.get("XDG_DATA_HOME"):
        return Path(home, "hilo")
    if sys.platform == "darwin":
        return _home() / "Library/Application Support/hilo"
    if local := os.environ.get("LOCALAPPDATA"):
        return Path(local, "hilo")
    return _home() / ".local/share/hilo"


def _home() -> Path:
    try:
        return Path.home()
    except RuntimeError:
        raise HiloError("this user has no home folder; choose a folder with --data") from None


def between(least: int, most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,30}", text) or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}")
        return int(text)

    return whole_number


def numbers(text: str) -> tuple[int, ...]:
    """Whole numbers with commas or spaces between, as typed or as copied from a JSON result."""
    words = re.split(r"\s*,\s*|\s+", text.strip("[], \t\n"))
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}", word):
            raise argparse.ArgumentTypeError(f"{word[:20]!r} is not a whole number, 0 or more")
    return tuple(map(int, words))


def named_settings(args: argparse.Namespace) -> Settings:
    """The file that --config names, or else the defaults.

    No file is searched for, so that a command gives the same figures on every machine.
    """
    return load_settings(args.config) if args.config else Settings()


def rules_group(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("rules", "The published rules, unless these say otherwise.")
    group.add_argument(
        "--config", type=Path, metavar="FILE", help="start from the rules in this settings file"
    )
    return group


def add_socket(parser: argparse.ArgumentParser, name: str) -> None:
    parser.add_argument(
        "--socket",
        type=Path,
        default=Path("/run/hilo", name),
        metavar="FILE",
        help="where the table listens (default: %(default)s)",
    )


def prepare_service() -> None:
    """Log to standard error, and take a lower priority than the table."""
    logging.basicConfig(format="hilo: %(message)s")
    with suppress(OSError):  # systemd's filter of system calls may forbid it
        os.nice(SERVICE_NICENESS)

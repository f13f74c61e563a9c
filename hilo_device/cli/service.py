"""What `hilo serve` and `hilo mqtt` share. Each runs beside a table, and connects to its socket."""

import argparse
import logging
import os
from contextlib import suppress
from pathlib import Path

NICENESS = 5  # the buttons come first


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
    with suppress(OSError):  # a service's filter may forbid it
        os.nice(NICENESS)

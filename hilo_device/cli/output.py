"""Printing for people: streams that are closed, full or not UTF-8, and columns and counts."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction

from hilo_device.names import terminal_width

# Messages for an OSError that names no file, which means that a standard stream failed.
CAUSES = {
    errno.EBADF: "standard input or output is closed",
    errno.ENOSPC: "cannot write the output: no space left on device",
    errno.EDQUOT: "cannot write the output: disk quota exceeded",
    errno.EFBIG: "cannot write the output: file too large",
}


def prepare() -> None:
    # If a standard stream is closed, the next file opened would take its descriptor, so the null
    # device is opened in its place. For stdin and stdout it is opened in the wrong direction on
    # purpose: a command that needs them then fails, and the others run.
    for name, flags, mode in (
        ("stdin", os.O_WRONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode, errors="replace"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # no name may crash an ASCII console


def complain(message: str) -> None:
    with suppress(OSError):
        print(f"hilo: {message}", file=sys.stderr)


def drop_unwritten() -> None:
    """Discard output that cannot be written, or Python would retry at exit and print an error."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def columns(rows: Iterable[Sequence[object]], align: str) -> str:
    """Rows of cells, lined up. `align` has "<" or ">" for each column."""
    table = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(terminal_width, column)) for column in zip(*table, strict=True)]
    lines = []
    for row in table:
        cells = []
        for cell, width, side in zip(row, widths, align, strict=True):
            gap = " " * (width - terminal_width(cell))
            cells.append(cell + gap if side == "<" else gap + cell)
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(edge: Fraction | float) -> str:
    return f"{float(edge):+.1%}"


def player_label(player: str, seated: Sequence[str]) -> str:
    return player if player in seated else f"{player} (left)"

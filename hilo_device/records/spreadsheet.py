"""Records as rows for a spreadsheet: one for each turn, bet and event."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Any

from hilo_device.records.format import Record, ReplayStep, Row, formats
from hilo_device.records.replay import steps

_COMMON_COLUMNS = ("game", "kind", "time", "number", "what", "player")

# Names that start with a letter, and that a spreadsheet would still turn into a value.
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_VALUE = re.compile(rf"\s*(true|false|({_MONTHS})[a-z]*[-\s./,]*\d[-\s./,\d]*)\s*", re.IGNORECASE)
# In many countries Excel splits cells at semicolons, so a formula could start inside a name.
_INNER_FORMULA = re.compile(r';(?=[\s"]*[-=+@])')


def column_names() -> list[str]:
    """The common columns, then each game's own. Games that use the same name share a column."""
    own = (column for game_format in formats().values() for column in game_format.columns)
    return list(dict.fromkeys([*_COMMON_COLUMNS, *own]))


def csv_headings() -> bytes:
    # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
    csv.writer(out := StringIO()).writerow(column_names())
    return out.getvalue().encode("utf-8-sig")


def csv_lines(kind: str, rows: Iterable[Row]) -> str:
    writer = csv.DictWriter(out := StringIO(), column_names())
    names = ("player", *formats()[kind].player_keys)
    for row in rows:
        writer.writerow(row | {key: as_text(row[key]) for key in names if row.get(key)})
    return out.getvalue()


def rows_of(number: int, record: Record, played: Iterable[ReplayStep[Any]] = ()) -> Iterator[Row]:
    """`played` is the record's steps, if they are at hand."""
    game_format = formats()[record["game"]]
    for step in played or steps(record):
        time = step.entry.get("started" if step.kind == "start" else "at")
        shared = {
            "game": number,
            "kind": record["game"],
            "time": None if "clock" in record else time,
            "number": step.number,
            "what": step.kind,
        }
        for row in game_format.rows(step) or [{}]:
            yield shared | row


def as_text(name: str) -> str:
    """The name, behind an apostrophe if it might be read as a formula, a number or a date."""
    plain = name[0].isalpha() and not _VALUE.fullmatch(name)
    return ("" if plain else "'") + _INNER_FORMULA.sub(";'", name)

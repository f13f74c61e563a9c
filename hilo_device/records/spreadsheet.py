"""Records as rows for a spreadsheet: one for each turn, bet and event."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from hilo_device.records.format import Record, Row, formats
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


class CsvFile:
    def __init__(self, out: BinaryIO) -> None:
        # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
        self._writer = csv.DictWriter(codecs.getwriter("utf-8-sig")(out), column_names())
        self._writer.writeheader()
        self._names = {kind: ("player", *each.player_keys) for kind, each in formats().items()}

    def add(self, rows: Iterable[Row]) -> None:
        for row in rows:
            names = {key: as_text(row[key]) for key in self._names[row["kind"]] if row.get(key)}
            self._writer.writerow(row | names)


def rows_of(number: int, record: Record) -> Iterator[Row]:
    game_format = formats()[record["game"]]
    for step in steps(record):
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

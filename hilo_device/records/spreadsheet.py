"""Records as rows for a spreadsheet: one for each turn, bet and event."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from hilo_device.records.format import Record, Row
from hilo_device.records.formats import games
from hilo_device.records.replay import steps

COLUMNS = (
    *("game", "kind", "time", "number", "what", "player"),
    *("dealer", "first_guess", "second_guess", "card", "outcome", "owed_by", "owed"),
    *("white_1", "white_2", "red", "source", "spot", "stake", "net", "chips"),
)
_NAMES = ("player", "dealer", "owed_by")


# Names that start with a letter, and that a spreadsheet would still turn into a value.
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_VALUE = re.compile(rf"\s*(true|false|({_MONTHS})[a-z]*[-\s./,]*\d[-\s./,\d]*)\s*", re.IGNORECASE)
# Where the list separator is a semicolon, what follows one starts a cell of its own.
_INNER_FORMULA = re.compile(r';(?=[\s"]*[-=+@])')


def write_csv(records: Iterable[tuple[int, Record]], out: BinaryIO) -> None:
    # Excel takes a file for UTF-8 only by its byte-order mark.
    writer = csv.DictWriter(codecs.getwriter("utf-8-sig")(out), COLUMNS)
    writer.writeheader()
    for number, record in records:
        writer.writerows(rows_of(number, record))


def rows_of(number: int, record: Record) -> Iterator[Row]:
    for step in steps(record):
        time = step.entry.get("started" if step.kind == "start" else "at")
        shared = {
            "game": number,
            "kind": record["game"],
            "time": None if "clock" in record else time,
            "number": step.number,
            "what": step.kind,
        }
        rows = games()[record["game"]].rows(step)
        for row in rows or [{}]:
            names = {key: as_text(row[key]) for key in _NAMES if row.get(key)}
            yield shared | row | names


def as_text(name: str) -> str:
    """The name, behind an apostrophe if it might be read as a formula, a number or a date."""
    plain = name[0].isalpha() and not _VALUE.fullmatch(name)
    return ("" if plain else "'") + _INNER_FORMULA.sub(";'", name)

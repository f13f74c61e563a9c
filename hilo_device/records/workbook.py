"""The owner's workbook: nights, games, scores and turns, in the table's language and time zone.

To keep memory flat, XlsxWriter holds the rows in files until the end. They are some ten times
the size of the workbook, so they must go to a disk: on a table, the temporary folder is in RAM.
"""

import logging
import os
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from hilo_device import registry
from hilo_device.dates import DAY_STARTS_AT, NIGHT_ENDS_AFTER, local
from hilo_device.names import name_key
from hilo_device.records.format import formats
from hilo_device.records.sheet import Listing, sheet_of
from hilo_device.settings.model import Settings
from hilo_device.storage.folder import workbook_scratch
from hilo_device.words import say, speaking

SHEET_ROWS = 2**20  # the most that a sheet holds, its headings included
SPARE = 2**25  # bytes of the disk that are left for the table to store its moves in
WIDTH = 12  # of a column, in digits, unless it has a longer heading
WIDE = 20  # for times and names

log = logging.getLogger(__name__)

Cell = str | int | date | None


@contextmanager
def writing(
    out: BinaryIO, settings: Settings, disk: Path, night_and_group: tuple[int, int] | None = None
) -> Iterator["Workbook"]:
    """Yields a workbook to add games to, and then writes it. `disk` is a folder to work in.

    A game stores its `night_and_group` only when it is closed, so give those of one still open.
    """
    with speaking(settings.language), ExitStack() as scratch:
        workbook = Workbook(settings.venue.time_zone, disk, scratch)
        yield workbook
        workbook.write(out, night_and_group)


@dataclass
class _Night:
    number: int | None  # as the table counts; only a game that was scored says which
    day: date | None
    started: datetime | None = None
    ended: datetime | None = None
    last_start: datetime | None = None  # of its latest game
    games: Counter[str] = field(default_factory=Counter)
    players: int = 0

    def includes(self, number: int | None, started: datetime | None) -> bool:
        """Whether the next game was played on this night, by what is known of each."""
        if number and self.number:
            return number == self.number
        if not started:
            return not number
        if self.last_start and abs(started - self.last_start).total_seconds() < NIGHT_ENDS_AFTER:
            return True
        return _day(started) == self.day

    def cells(self) -> list[Cell]:
        games = [self.games.total(), *(self.games[kind] for kind in formats())]
        return [self.number, self.day, self.started, self.ended, self.players, *games]


class Workbook:
    """If the disk is full or failing, it holds only the nights, and says so.

    That is when an owner most needs a copy, so the other files must not fail with it.
    """

    def __init__(self, zone: str | None, disk: Path, scratch: ExitStack) -> None:
        self._zone, self._scratch = zone, scratch
        self._nights: list[_Night] = []
        self._last: Listing | None = None  # it waits here, as only the last game can be open
        self._names: set[str] = set()  # of the last night
        self._seats: set[str] = set()  # of its last group
        self._group: int | None = None
        self._sheets = {kind: sheet_of(kind) for kind in formats()}
        # The same few words, and each round's time, come up in row after row.
        self._words = {
            kind: [
                (at, cache(sheet.words[key]))
                for at, key in enumerate(sheet.headings)
                if key in sheet.words
            ]
            for kind, sheet in self._sheets.items()
        }
        self._time = lru_cache(1)(self._local_time)
        self.whole = True
        with self._on_disk():
            prefix = workbook_scratch(os.getpid())
            folder = TemporaryDirectory(prefix=prefix, dir=disk, ignore_cleanup_errors=True)
            self._folder = Path(scratch.enter_context(folder))
            self._file = self._folder / "workbook.xlsx"
            self._book = book = _Book(self._file, constant_memory=True, tmpdir=self._folder)
            self._night_list = _night_list(book)
            # Translators: the headings of a spreadsheet. "Game" is over the name of the game.
            game = [say("Game number"), say("Night's date"), say("Game")]
            totals = [say("Night"), say("Start time"), say("End time"), say("Turns or rounds")]
            self._games = _List(book, say("Games"), [*game, *totals, say("Players"), say("Won by")])
            score = [say("Player"), say("Amount"), say("Unit")]
            self._scores = _List(book, say("Scores"), [*game, *score])
            turn = [say("Game number"), say("Time"), say("Turn or round"), say("Player")]
            self._turns = {
                kind: _List(book, _title(kind), [*turn, *map(say, sheet.headings.values())])
                for kind, sheet in self._sheets.items()
            }

    def add(self, game: Listing) -> None:
        if self._last:
            self._list(self._last)
        self._last = game

    def write(self, out: BinaryIO, night_and_group: tuple[int, int] | None) -> None:
        if last := self._last:
            if night_and_group and not last.closed:
                last = last._replace(night=night_and_group[0], group=night_and_group[1])
            self._list(last)
        if self.whole:
            with self._on_disk():
                self._add_nights(self._night_list)
                self._check_room()
                self._book.close()
        if self.whole:
            with self._file.open("rb") as file:
                shutil.copyfileobj(file, out)
            return
        book = _Book(out, in_memory=True)
        nights = _night_list(book)
        self._add_nights(nights)
        nights.note(say("The disk had no room to list the games. The CSV file has them all."))
        book.close()

    def _list(self, game: Listing) -> None:
        """As in the table's figures, a game with no turn is left out."""
        if not game.length:
            return
        started, ended = self._time(game.started), self._time(game.ended)
        night = self._count(game, started, ended)
        night.players += self._newcomers(game)
        if not self.whole:
            return
        with self._on_disk():
            self._check_room()
            about: list[Cell] = [game.number, night.day, _title(game.kind)]
            names = [", ".join(game.players), ", ".join(game.winners)]
            self._games.add([*about, night.number, started, ended, game.length, *names])
            for name, amount, unit in game.scores:
                self._scores.add([*about, name, amount, say(unit)])
            self._add_turns(game)

    def _add_turns(self, game: Listing) -> None:
        turns, words = self._turns[game.kind], self._words[game.kind]
        for time, number, player, *own in game.turns:
            for at, word in words:
                own[at] = own[at] and word(own[at])
            turns.add([game.number, self._time(time), number, player, *own])

    def _count(self, game: Listing, started: datetime | None, ended: datetime | None) -> _Night:
        number, day = game.night, started and _day(started)
        if not (self._nights and self._nights[-1].includes(number, started)):
            self._nights.append(_Night(number, day))
            self._names, self._seats, self._group = set(), set(), None
        night = self._nights[-1]
        night.number, night.day = night.number or number, night.day or day
        night.started, night.ended = night.started or started, ended or night.ended
        night.last_start = started or night.last_start
        night.games[game.kind] += 1
        return night

    def _newcomers(self, game: Listing) -> int:
        """As in the table's figures, a name counts once a night, and a seat once in each group."""
        if self._group and game.group and game.group != self._group:
            self._seats.clear()
        self._group = game.group or self._group
        count = 0
        for seat, name in game.people:
            count += not (seat in self._seats or (name and name_key(name) in self._names))
            self._seats.add(seat)
            if name:
                self._names.add(name_key(name))
        return count

    def _add_nights(self, nights: "_List") -> None:
        for night in self._nights:
            nights.add(night.cells())

    def _local_time(self, time: str | None) -> datetime | None:
        """A spreadsheet knows no time zones, so this is what the venue's clocks showed."""
        if time is None:
            return None
        moment = datetime.fromisoformat(time).timestamp()
        return local(moment, self._zone).replace(tzinfo=None)

    def _check_room(self) -> None:
        """Finishing the workbook copies the rows once more, and then packs them."""
        used = sum(file.stat().st_size for file in self._folder.iterdir())
        if shutil.disk_usage(self._folder).free < used * 1.1 + SPARE:
            raise OSError("the disk is nearly full")

    @contextmanager
    def _on_disk(self) -> Iterator[None]:
        try:
            yield
        except (OSError, FileCreateError) as error:
            log.warning("The workbook holds only the nights: %s", error)
            self.whole = False
            self._scratch.close()


def _title(kind: str) -> str:
    return say(registry.cover(kind).title)


def _day(time: datetime) -> date:
    return (time - timedelta(hours=DAY_STARTS_AT)).date()


def _night_list(book: "_Book") -> "_List":
    when = [say("Night"), say("Night's date"), say("Start time"), say("End time")]
    counts = [say("Players"), say("Games"), *map(_title, formats())]
    return _List(book, say("Nights"), [*when, *counts])


class _Book:
    def __init__(self, file: Path | BinaryIO, **options: object) -> None:
        # Centred, as a number would otherwise lie far from its heading and against the next name.
        options["default_format_properties"] = {"align": "center"}
        self.xlsx = xlsxwriter.Workbook(file, {"use_zip64": True, **options})
        self.bold = self.xlsx.add_format({"bold": True})
        self.dates = {
            date: self.xlsx.add_format({"num_format": "yyyy-mm-dd"}),
            datetime: self.xlsx.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }
        self.lists: list[_List] = []

    def close(self) -> None:
        for each in self.lists:
            each.finish_sheet()
        self.xlsx.close()


class _List:
    """Rows under headings. When its sheet is full, it goes on in another."""

    def __init__(self, book: _Book, title: str, headings: Sequence[str]) -> None:
        self._book, self._title, self._headings = book, title, headings
        self._widths = [max(WIDTH, len(heading) + 5) for heading in headings]  # and a filter arrow
        self._count = self._row = 0
        self._sheet = self._new_sheet()
        book.lists.append(self)

    def add(self, cells: Sequence[Cell]) -> None:
        if self._row + 1 == SHEET_ROWS:
            self.finish_sheet()
            self._sheet, self._row = self._new_sheet(), 0
        self._row += 1
        sheet, row, widths = self._sheet, self._row, self._widths
        for column, value in enumerate(cells):
            if isinstance(value, (int, float)):
                sheet.write_number(row, column, value)
            elif isinstance(value, str):  # `write` would take some names for formulas or links
                sheet.write_string(row, column, value)
                if len(value) + 2 > widths[column]:
                    widths[column] = max(widths[column], min(len(value) + 2, 2 * WIDE))
            elif value is not None:
                sheet.write_datetime(row, column, value, self._book.dates[type(value)])
                if isinstance(value, datetime):
                    widths[column] = max(widths[column], WIDE)

    def note(self, text: str) -> None:
        """Beside the headings, where it is seen first and sorting leaves it alone."""
        style = self._book.xlsx.add_format({"bold": True, "align": "left"})
        self._sheet.write_string(0, len(self._headings) + 1, text, style)

    def finish_sheet(self) -> None:
        self._sheet.autofilter(0, 0, self._row, len(self._headings) - 1)
        for column, width in enumerate(self._widths):
            self._sheet.set_column(column, column, width)

    def _new_sheet(self) -> Any:
        self._count += 1
        name = self._title if self._count == 1 else f"{self._title} ({self._count})"
        sheet = self._book.xlsx.add_worksheet(name)
        sheet.freeze_panes(1, 0)
        for column, heading in enumerate(self._headings):
            sheet.write_string(0, column, heading, self._book.bold)
        return sheet

"""What the exports need of each stored game. A finished game's is kept, to save replaying it."""

import json
import os
import sys
from collections.abc import Callable, Collection, Generator, Iterable, Sequence
from contextlib import closing, suppress
from enum import StrEnum, auto
from functools import cached_property
from pathlib import Path
from typing import Any

from hilo_device.engine.rules import IllegalMove
from hilo_device.errors import HiloError
from hilo_device.records.export import Exported, exported
from hilo_device.records.format import ReplayStep, Row, formats
from hilo_device.records.replay import steps
from hilo_device.records.sheet import listing_of
from hilo_device.records.spreadsheet import csv_lines, rows_of
from hilo_device.storage.cache import Cache, fingerprint
from hilo_device.storage.codec import Entry
from hilo_device.storage.reading import Walk, explained, readable


class Product(StrEnum):
    """None depends on a setting, such as the language or the time zone, or on another game."""

    RECORD = auto()  # a line of JSON
    CSV = auto()  # its lines of the CSV file
    COUNTS = auto()  # as JSON, its kind and what it adds to the statistics
    LISTING = auto()  # as JSON, what the workbook shows of it


Products = dict[Product, bytes]


def products(
    folder: Path,
    games: Iterable[tuple[int, Sequence[Entry]]],
    wanted: Collection[Product],
    warn: Callable[[str], None],
    keep: bool = True,
) -> Generator[Products, None, None]:
    """For each game that has records. `games` must read nothing until it is asked for one."""
    number = 0
    with closing(Cache(folder, keep)) as cache:
        for number, entries in games:
            if found := _of_game(cache, folder, number, entries, wanted, warn):
                yield found
        cache.forget_after(number)


def keep_all(folder: Path) -> None:
    """Work out now what an export would need, from where that last stopped."""
    with closing(Cache(folder)) as cache, explained(folder), Walk(folder) as walk:
        number = min(map(cache.last_game, Product))
        mark = fingerprint(number, walk.game(number) or []) if number else 0
        if not all(cache.get(each, number, mark) for each in Product):
            number = 0  # the moves or the code have changed
        while cache.writable and (entries := walk.game(number + 1)):
            number += 1
            if entries[-1].closes:
                with suppress(IllegalMove):  # an export will report this, and any damage
                    _of_game(cache, folder, number, entries, list(Product), lambda _: None)
        cache.forget_after(number)


def _of_game(
    cache: Cache,
    folder: Path,
    number: int,
    entries: Sequence[Entry],
    wanted: Collection[Product],
    warn: Callable[[str], None],
) -> Products | None:
    finished, mark = entries[-1].closes, fingerprint(number, entries)
    found = {each: kept for each in wanted if (kept := cache.get(each, number, mark))}
    if len(found) == len(wanted) and entries[0].kind in formats():
        return found
    damage: list[str] = []
    stored = readable(folder, [(number, entries)], damage.append)
    game = next(exported(stored, damage.append), None)
    for message in damage:
        warn(message)
    if game is None:
        return None
    maker = _Maker(game)
    for each in wanted:
        if each not in found:
            found[each] = maker.text(each).encode()
            if finished and not damage:  # damage is to be reported every time
                cache.put(each, number, mark, found[each])
    return found


class _Maker:
    """Plays a record through the rules once at most, whatever is made of it."""

    def __init__(self, game: Exported) -> None:
        self._game = game

    def text(self, product: Product) -> str:
        record = self._game.record
        match product:
            case Product.RECORD:
                return f"{json.dumps(record)}\n"
            case Product.CSV:
                return csv_lines(record["game"], self._rows)
            case Product.COUNTS:
                return json.dumps([record["game"], formats()[record["game"]].count(self._steps)])
            case Product.LISTING:
                return json.dumps(listing_of(self._game, self._rows))

    @cached_property
    def _steps(self) -> list[ReplayStep[Any]]:
        return list(steps(self._game.record))

    @cached_property
    def _rows(self) -> list[Row]:
        return list(rows_of(self._game.number, self._game.record, self._steps))


if __name__ == "__main__":  # a resting table runs this, with its data folder
    if sys.platform != "win32":
        os.nice(19)
    with suppress(HiloError):  # the table itself reports a folder that cannot be read
        keep_all(Path(sys.argv[1]))

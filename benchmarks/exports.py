"""`hilo export`, `export --csv`, `stats` and the owner's copy, each in a process of its own.

The games are copies of three played ones, and the times leave out start-up. The commands' baseline
reads the same moves from SQLite and parses them. The copy's is XlsxWriter alone, given the
workbook's cells ready made.
"""

import json
import os
import sqlite3
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, redirect_stdout
from datetime import date
from functools import partial
from pathlib import Path
from statistics import median
from subprocess import check_output
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.figures import Figure
from benchmarks.setting import Setting
from hilo_device.cli import main
from hilo_device.owner.files import COPIED, FileOrder, Made, make
from hilo_device.records.products import keep_all
from hilo_device.settings.model import BASIC
from hilo_device.storage import database
from hilo_device.storage.folder import Folder

GAMES, TIMES = 300, 10
REPEATS = 5
COMMANDS = ("export", "export --csv", "stats")
ROOT = Path(__file__).parent.parent


class Run(NamedTuple):
    ms: float
    baseline_ms: float
    peak_mb: float


def measure(setting: Setting) -> Iterator[Figure]:
    from benchmarks.full_store import store_whole_games  # kept out of the measured processes

    usual, large = setting.scratch / "exports", setting.scratch / "large exports"
    for folder, games in ((usual, GAMES), (large, GAMES * TIMES)):
        store_whole_games(folder, folder.with_suffix(".originals"), games)

    def run(job: str, folder: Path, repeats: int = 1) -> Run:
        words = [job, folder, usual.with_suffix(".originals"), str(repeats)]
        said = check_output([sys.executable, "-m", "benchmarks.exports", *words], cwd=ROOT)
        return Run(*json.loads(said))

    first = run("export --csv", usual)
    for folder in (usual, large):
        keep_all(folder)
    few = {job: run(job, usual, REPEATS) for job in COMMANDS} | {"copy": run("copy", usual)}
    many = {job: run(job, large) for job in few}

    slowest = max((few[job] for job in COMMANDS), key=lambda each: each.ms / each.baseline_ms)
    what = f"The slowest of export, CSV and stats, {GAMES} games, median"
    yield Figure(what, "ms", slowest.ms, slowest.baseline_ms, most_ratio=3, samples=REPEATS)
    yield Figure("The CSV, before any game's record is kept", "ms", first.ms, first.baseline_ms)
    what = f"Copy the records, {GAMES * TIMES:,} games"
    yield Figure(what, "s", many["copy"].ms / 1000, _library_alone(usual, setting.scratch))
    job = max(few, key=lambda job: many[job].ms / few[job].ms)
    what = f"Those jobs with {TIMES} times the games: worst time for a game"
    yield Figure(what, "ms", many[job].ms / GAMES / TIMES, few[job].ms / GAMES, most_ratio=1.2)
    job = max(few, key=lambda job: many[job].peak_mb / few[job].peak_mb)
    what = f"Those jobs with {TIMES} times the games: worst peak memory"
    yield Figure(what, "MB", many[job].peak_mb, few[job].peak_mb, most_ratio=1.2)


def _library_alone(usual: Path, scratch: Path) -> float:
    """Seconds to write the cells of the usual store's workbook, as many times over as the large."""
    import xlsxwriter

    lists = defaultdict(list)
    with patch("hilo_device.records.workbook._List.add", lambda to, row: lists[to].append(row)):
        _do("copy", usual)
    began = time.perf_counter()
    options = {"constant_memory": True, "tmpdir": scratch}
    with xlsxwriter.Workbook(scratch / "alone.xlsx", options) as book:
        dated = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        for rows in lists.values():
            sheet = book.add_worksheet()
            for row, cells in enumerate(rows * TIMES):
                for column, value in enumerate(cells):
                    if isinstance(value, str):
                        sheet.write_string(row, column, value)
                    elif isinstance(value, date):
                        sheet.write_datetime(row, column, value, dated)
                    elif value is not None:
                        sheet.write_number(row, column, value)
    return time.perf_counter() - began


def _do(job: str, folder: Path) -> None:
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        if job == "copy":
            assert make(FileOrder(folder, COPIED, BASIC), nowhere.buffer) is Made.WHOLE
        else:
            assert main([*job.split(), "--data", str(folder)]) == 0


def _read_and_parse(folder: Path) -> None:
    with closing(sqlite3.connect(folder / database.NAME)) as connection:
        for _, _, fields in connection.execute("SELECT date, kind, fields FROM moves"):
            if fields:
                json.loads(fields)


def _ms(work: Callable[[], None]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def _run_here(job: str, folder: Path, tiny: Path, repeats: int) -> Run:
    Folder(tiny).cache.unlink(missing_ok=True)
    _do(job, tiny)  # loads all the code that the job may need
    works = partial(_do, job, folder), partial(_read_and_parse, folder)
    pairs = [list(map(_ms, works)) for _ in range(repeats)]
    peak_kib = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    return Run(*map(median, zip(*pairs, strict=True)), peak_kib * 1024 / 1e6)


if __name__ == "__main__":
    print(
        json.dumps(_run_here(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]), int(sys.argv[4])))
    )

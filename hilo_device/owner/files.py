"""The files that an owner takes away: the records, spreadsheets and a backup.

A child process makes them, no faster than the drive or the phone reads them.
Nothing is written to a temporary folder, which may be RAM. Only the workbook uses the SD card,
and it manages without when that is full.
"""

import json
import logging
import os
import pickle
import re
import secrets
import subprocess
import sys
import threading
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from enum import Enum, IntEnum
from io import BytesIO
from pathlib import Path
from typing import IO, Any, BinaryIO, NamedTuple

from hilo_device.errors import HiloError
from hilo_device.hal import parcel
from hilo_device.settings.model import Settings
from hilo_device.storage.folder import remove_workbook_scratch
from hilo_device.storage.snapshot import Unsaved

AHEAD = 2**21  # bytes of a download that may wait in memory
# Not `python -m`: that loads this module twice, and the two `FileKind`s would not be equal.
CHILD = "from hilo_device.owner.files import main; main()"

log = logging.getLogger(__name__)


class FileKind(Enum):
    RECORDS = "records"
    CSV = "games"
    WORKBOOK = "workbook"
    BACKUP = "backup"
    FAIRNESS = "fairness"

    @property
    def suffix(self) -> str:
        suffixes = {self.RECORDS: ".jsonl", self.CSV: ".csv", self.WORKBOOK: ".xlsx"}
        return {**suffixes, self.BACKUP: ".zip"}.get(self, ".json")


# What a copy to a drive holds.
COPIED = (FileKind.RECORDS, FileKind.CSV, FileKind.WORKBOOK, FileKind.BACKUP)


class FileOrder(NamedTuple):
    data: Path
    kinds: tuple[FileKind, ...]  # with none, the games are only checked
    settings: Settings  # those in force
    unsaved: Unsaved | None = None
    night_and_group: tuple[int, int] | None = None  # of a game that is still open


class Made(IntEnum):
    """The process's exit status."""

    WHOLE = 0
    FAILED = 1
    IN_PART = 3  # games are missing or cut short
    NOT_TAKEN = 4  # the reader went away


def make(order: FileOrder, out: IO[bytes]) -> Made:
    """Write all the files to one stream (see `hal/parcel.py`), reading the games only once."""
    try:
        with parcel.packing(out, len(order.kinds)) as files:
            return _write(order, dict(zip(order.kinds, files, strict=True)))
    except BrokenPipeError:
        return Made.NOT_TAKEN
    except HiloError as error:
        log.warning("The owner's files were not made: %s", error)
        return Made.FAILED


def _write(order: FileOrder, files: dict[FileKind, BinaryIO]) -> Made:
    # Imported here, as only the child process needs them.
    from hilo_device.records.products import Product, products
    from hilo_device.records.sheet import Listing
    from hilo_device.records.spreadsheet import csv_headings
    from hilo_device.settings.writing import for_backup
    from hilo_device.storage.backup import backing_up
    from hilo_device.storage.snapshot import Snapshot

    snapshot, cut_short = Snapshot(order.data, order.unsaved), set[object]()
    if backup := files.get(FileKind.BACKUP):
        games = backing_up(snapshot, for_backup(order.settings), backup)
    else:
        games = snapshot.games()
    sources = {
        FileKind.RECORDS: Product.RECORD,
        FileKind.CSV: Product.CSV,
        FileKind.WORKBOOK: Product.LISTING,
        FileKind.FAIRNESS: Product.COUNTS,
    }
    wanted = [sources[kind] for kind in files if kind in sources]
    # Games that came from the table's memory may have been wiped since, so must leave no trace.
    keep = not (order.unsaved and order.unsaved.entries)
    made = products(order.data, games, wanted, cut_short.add, keep)

    with closing(games), closing(made), ExitStack() as unfinished:
        if not wanted:
            deque(games, maxlen=0)  # reading them is enough to check them, or to back them up
            return Made.IN_PART if snapshot.losses else Made.WHOLE
        if fairness := files.get(FileKind.FAIRNESS):  # it is always asked for alone
            counts = (json.loads(game[Product.COUNTS]) for game in made)
            fairness.write(json.dumps(_face_counts(counts)).encode())
        if csv := files.get(FileKind.CSV):
            csv.write(csv_headings())
        workbook = None
        if out := files.get(FileKind.WORKBOOK):
            from hilo_device.records.workbook import writing

            book = writing(out, order.settings, order.data, order.night_and_group)
            workbook = unfinished.enter_context(book)
        for game in made:
            if lines := files.get(FileKind.RECORDS):
                lines.write(game[Product.RECORD])
            if csv:
                csv.write(game[Product.CSV])
            if workbook:
                workbook.add(Listing(*json.loads(game[Product.LISTING])))
    return Made.IN_PART if cut_short or snapshot.losses else Made.WHOLE


def _face_counts(games: Iterable[Any]) -> Any:
    """How often each face came up, from the game whose statistics count dice faces."""
    from hilo_device.records.replay import totals_of

    for summary in totals_of(games).values():
        if isinstance(summary, dict) and "faces" in summary:
            return summary["faces"]
    return {}


def file_name(kind: FileKind, *parts: str) -> str:
    """A name in ASCII letters, digits and hyphens, which every file system accepts."""
    text = unicodedata.normalize("NFKD", " ".join(parts)).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", text.lower().replace("'", ""))
    return "-".join(["hilo", kind.value, *words])[:90] + kind.suffix


class FileJob:
    """`taken` is called, on any thread, once all of the files have left the table."""

    def __init__(self, order: FileOrder, names: list[str], taken: Callable[[], None]) -> None:
        self.order, self.names, self.taken = order, names, taken
        self._child: subprocess.Popen[bytes] | None = None
        self._discarded = False

    def run(self, take: Callable[[IO[bytes]], None], in_child: bool = True) -> Made:
        """Waits until the files are made. `take` gets their parcel, and must close it."""
        if not in_child:
            made = make(self.order, out := BytesIO())
            out.seek(0)
            take(out)
            return made
        # Replaying every game takes long, and in a thread it would slow play through the GIL.
        command, pipe = [sys.executable, "-c", CHILD], subprocess.PIPE
        try:
            self._child = child = subprocess.Popen(command, stdin=pipe, stdout=pipe)
        except OSError as error:
            log.warning("The owner's files were not made: %s", error)
            take(BytesIO())
            return Made.FAILED
        assert child.stdin
        assert child.stdout
        if self._discarded:
            child.kill()
        with suppress(BrokenPipeError), child.stdin:
            pickle.dump(self.order, child.stdin)
        take(child.stdout)
        status = child.wait()
        remove_workbook_scratch(self.order.data, child.pid)  # one that was killed leaves it
        return Made(status) if status in list(Made) else Made.FAILED

    def discard(self) -> None:
        self._discarded = True
        if self._child:
            self._child.kill()


class FileDownload:
    """One file for the owner's page. A small one is kept whole; a large one is made as it goes."""

    def __init__(self, job: FileJob) -> None:
        self._job = job
        self._changed = threading.Condition()
        self._running: list[FileJob] = []
        self._held = bytearray()
        self._offset = 0  # in the file, of what is held
        self._ended = False
        self.name = job.names[0]
        self.done = self.failed = self.damaged = False  # `done` means that it can be read
        self._start()

    def read(self, start: int, size: int) -> bytes | None:
        """Empty at the end, and None if it is not made yet. Raises `ValueError` if it never is."""
        with self._changed:
            if start == 0 and self._offset:
                self._start()
            at = start - self._offset
            if self.failed or not 0 <= at <= len(self._held):
                raise ValueError("that part of the file is not here")
            if not self._ended and len(self._held) >= AHEAD:
                del self._held[:at]
                self._offset, at = start, 0
                self._changed.notify_all()
            data = bytes(self._held[at : at + size])
            if data or not self._ended:
                return data or None
        self._job.taken()
        return b""

    def discard(self) -> None:
        with self._changed:
            self.version = ""
            for job in self._running:
                job.discard()
            self._running = []
            self._changed.notify_all()

    def _start(self) -> None:
        self.discard()
        self.version = version = secrets.token_hex(8)  # differs each time that the file is made
        self._held, self._offset, self._ended = bytearray(), 0, False
        threading.Thread(target=self._make, args=[version], name="download", daemon=True).start()

    def _make(self, version: str) -> None:
        def run(order: FileOrder) -> Made:
            job = FileJob(order, [], lambda: None)
            with self._changed:
                if version != self.version:
                    return Made.NOT_TAKEN
                self._running.append(job)
            return job.run(take)

        def take(stream: IO[bytes]) -> None:
            with stream, suppress(parcel.CutShort):  # the exit status reports that
                for _, piece in parcel.pieces(stream, 1):
                    if len(self._held) >= AHEAD and not self.done:
                        # The rest cannot be made until the phone reads, but the page warns of
                        # damage before the download starts. So check the games in a second run.
                        report(run(self._job.order._replace(kinds=())), ended=False)
                    with self._changed:
                        self._changed.wait_for(
                            lambda: version != self.version or len(self._held) < AHEAD
                        )
                        if version != self.version:
                            return
                        self._held += piece

        def report(made: Made, ended: bool) -> None:
            with self._changed:
                if version == self.version:
                    self.failed |= made not in (Made.WHOLE, Made.IN_PART)
                    self.damaged |= made is Made.IN_PART
                    self._ended, self.done = ended, True

        report(run(self._job.order), ended=True)


def main() -> None:
    """The child process: it reads an order on stdin, and writes the files to stdout."""
    if sys.platform != "win32":
        os.nice(19)
    # Unpickling is safe, as the order comes from the table that started this process.
    # os._exit skips the final flush of stdout, which would fail if the reader has gone.
    os._exit(make(pickle.load(sys.stdin.buffer), sys.stdout.buffer))

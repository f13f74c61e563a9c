"""Has the owner's files made in the background, no faster than a drive or a phone takes them.

Nothing is put on the card, which may be full, or in a temporary folder, which may be memory.
"""

import logging
import pickle
import re
import secrets
import subprocess
import sys
import threading
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import IO

from hilo_device.hal import parcel
from hilo_device.owner.files import Made, Order, make
from hilo_device.owner.tools import FileKind

AHEAD = 2**21  # bytes of a download that wait in memory

log = logging.getLogger(__name__)


def file_name(kind: FileKind, *parts: str) -> str:
    """In plain letters, which every drive takes."""
    text = unicodedata.normalize("NFKD", " ".join(parts)).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", text.lower().replace("'", ""))
    return "-".join(["hilo", kind.value, *words])[:90] + kind.suffix


class FileJob:
    """`taken` is called, on any thread, once all of the files have left the table."""

    def __init__(self, order: Order, names: list[str], taken: Callable[[], None]) -> None:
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
        # A thread would share the interpreter's lock with play, for as long as it replays games.
        command, pipe = [sys.executable, "-m", "hilo_device.owner.files"], subprocess.PIPE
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
        return Made(status) if status in list(Made) else Made.FAILED

    def discard(self) -> None:
        self._discarded = True
        if self._child:
            self._child.kill()


class Download:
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
        def run(order: Order) -> Made:
            job = FileJob(order, [], lambda: None)
            with self._changed:
                if version != self.version:
                    return Made.NOT_TAKEN
                self._running.append(job)
            return job.run(take)

        def take(stream: IO[bytes]) -> None:
            with stream, suppress(parcel.CutShort):  # the exit status tells of that
                for _, piece in parcel.pieces(stream, 1):
                    if len(self._held) >= AHEAD and not self.done:
                        # The page must say what the file lacks before its end has been made.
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

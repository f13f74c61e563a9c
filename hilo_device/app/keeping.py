"""Prepares finished games' records while the table rests, so that a copy need not replay them."""

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from hilo_device.storage.background_writer import BackgroundWriter
from hilo_device.storage.snapshot import LogEnd

if TYPE_CHECKING:
    from subprocess import Popen

REST = 120.0  # seconds between looks; the table is resting if no move came between two

log = logging.getLogger(__name__)


class RecordKeeper:
    """A child process does the work, so it costs the table no memory and delays no press."""

    def __init__(self, data: Path, writer: BackgroundWriter, now: float) -> None:
        self._data, self._writer = data, writer
        self._seen = writer.unsaved().end
        self._kept: LogEnd | None = None
        self._child: Popen[bytes] | None = None
        self.due: float | None = now + REST

    def advance(self, now: float) -> None:
        self.due = now + REST
        before, self._seen = self._seen, self._writer.unsaved().end
        busy = self._child and self._child.poll() is None
        if busy or self._seen != before or self._seen == self._kept or not self._seen.game:
            return
        import subprocess  # imported late, to keep start-up quick

        self._kept = self._seen
        command = [sys.executable, "-m", "hilo_device.records.products", str(self._data)]
        try:
            self._child = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, start_new_session=True
            )
        except OSError as error:
            log.warning("The records were not made ahead of a copy: %s", error)

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child.wait()

"""The date on a Pi with no network and no clock chip, as the image sets it."""

import os
import time
from pathlib import Path

from hilo_device.hal.clock import SystemClock, VirtualClock

IMAGE_MADE = 1_767_225_600.0  # 1 January 2026, where a new card's date starts


class SettableClock(SystemClock):
    """Real time, with a date of its own."""

    date_at_zero = 0.0

    def date(self) -> float:
        return self.date_at_zero + time.monotonic()


class LostDate:
    """Imitates a Pi with no clock, whose date resumes from the last write to the data folder."""

    def __init__(self, clock: SettableClock | VirtualClock, data: Path | None) -> None:
        self._clock, self._data = clock, data
        self._written = max((file.stat().st_mtime for file in self._files()), default=IMAGE_MADE)
        self._serial = 0
        clock.date_at_zero = self._written - clock.now()

    def follow(self, serial: int) -> None:
        """Note the date if the table has written again. `serial` counts the table's writes."""
        if serial != self._serial:
            self._serial, self._written = serial, self._clock.date()

    def stamp_files(self) -> None:
        """Date the database's files by the simulated clock, for the next start to read."""
        for file in self._files():
            os.utime(file, (self._written, self._written))

    def _files(self) -> list[Path]:
        return list(self._data.glob("hilo.db*")) if self._data else []

"""The whole table on mock parts, and `Simulator`, which runs it in real time."""

import errno
import os
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import Self

from hilo_device.app.devices import Devices, Inbox, MqttPlace, PhonePlace
from hilo_device.app.start import Warnings, start_table
from hilo_device.app.tv import MockTv
from hilo_device.console.board import Board
from hilo_device.hal.clock import SystemClock, VirtualClock
from hilo_device.hal.date import MockDate
from hilo_device.hal.drives import MockDrives
from hilo_device.hal.readers.kinds import WITHOUT_READER
from hilo_device.hal.speaker import MockSpeaker
from hilo_device.settings.model import Settings
from hilo_device.sim.device import MockDevice, SimulatedDice
from hilo_device.storage.codec import Entry
from hilo_device.storage.journal import Journal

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


class MockDisk:
    """The real data folder, except that every write fails while it is `full`."""

    full = False


class _JournalOnMockDisk(Journal):
    def __init__(self, disk: MockDisk, folder: Path) -> None:
        self._disk = disk
        super().__init__(folder)

    def write(self, entries: Sequence[Entry], notes: Mapping[str, str]) -> bool:
        if self._disk.full:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return super().write(entries, notes)


class MockTable:
    """The real loop, drivers and storage, with mocks only where the hardware would be."""

    device: MockDevice
    dice: SimulatedDice | None

    def __init__(
        self,
        clock: SystemClock | VirtualClock,
        settings: Settings,
        data: Path | None,
        seed: int | None,
        warnings: Sequence[tuple[str, str]],
        phones: PhonePlace | None = None,
        mqtt: MqttPlace | None = None,
        new: bool = False,
        no_clock: bool = False,
    ) -> None:
        """With `new` the table asks where it stands, as at a first start; otherwise it is at home.

        With `no_clock` it has no true date until its owner sets one.
        """
        self.settings, self.data, self.disk = settings, data, MockDisk()
        chance = SystemRandom() if seed is None else Random(seed)
        self._switch_on = partial(self._start, clock, chance, warnings, phones, mqtt, new, no_clock)
        self._switch_on()

    def _start(
        self,
        clock: SystemClock | VirtualClock,
        chance: Random,
        warnings: Sequence[tuple[str, str]],
        phones: PhonePlace | None,
        mqtt: MqttPlace | None,
        new: bool,
        no_clock: bool,
    ) -> None:
        settings, data = self.settings, self.data
        self._tv, speaker = MockTv(), MockSpeaker()
        self.cues = speaker.cues
        inbox, threaded = Inbox(), isinstance(clock, SystemClock)
        own_date = clock if isinstance(clock, SettableClock | VirtualClock) else None
        lost = LostDate(own_date, data) if no_clock and own_date else None
        self.date = MockDate(inbox.put, own_date, true=not no_clock)
        self.drives = MockDrives(inbox.put)
        with ExitStack() as opened:
            if lost:
                opened.callback(lost.stamp_files)

            def connect(settings: Settings, _: Warnings) -> Devices:
                self.device = MockDevice(settings, clock, inbox.put, threaded)
                opened.callback(self.device.parts.close)
                self.dice = None
                if settings.reader.kind not in WITHOUT_READER:
                    self.dice = SimulatedDice(clock, inbox.put, settings.reader)
                    opened.callback(self.dice.close)
                reader = self.dice.reader if self.dice else None
                sounder = speaker if threaded or settings.sound.speaker else None
                return Devices(
                    clock,
                    inbox,
                    self.device.parts,
                    reader,
                    self._tv,
                    sounder,
                    self.stop,
                    mock=True,
                    phones=phones,
                    mqtt=mqtt,
                    date=self.date,
                    drives=self.drives,
                )

            journal = partial(_JournalOnMockDisk, self.disk)
            self.loop = start_table(
                settings, data, chance, connect, opened, warnings, threaded, new, journal
            )
            if lost:
                self.loop.outputs.subscribers.append(lambda *_: lost.follow(self.loop.table.serial))
            self._opened = opened.pop_all()

    @property
    def board(self) -> Board:
        return self._tv.board

    @property
    def running(self) -> bool:
        return self.loop.running

    def stop(self) -> None:
        self.loop.devices.inbox.put(None)

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Simulator(MockTable):
    def __init__(
        self,
        settings: Settings,
        data: Path | None = None,
        seed: int | None = None,
        warnings: Sequence[tuple[str, str]] = (),
        phones: PhonePlace | None = None,
        mqtt: MqttPlace | None = None,
        new: bool = False,
        no_clock: bool = False,
    ) -> None:
        clock = SettableClock() if no_clock else SystemClock()
        super().__init__(clock, settings, data, seed, warnings, phones, mqtt, new, no_clock)
        self._chance = Random(seed)
        self._thread = threading.Thread(target=self.loop.run, name="table", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def throw(
        self, white: tuple[int, int] | None = None, red: int | None = None
    ) -> tuple[int, int, int]:
        white = white or (self._chance.randint(1, 6), self._chance.randint(1, 6))
        red = red or self._chance.randint(1, 6)
        if self.dice:
            self.dice.throw(white, red)
        return *white, red

    def close(self) -> None:
        self.stop()
        self._thread.join()
        super().close()

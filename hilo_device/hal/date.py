"""Whether the Pi's date is true, and setting it. A Pi has no clock battery of its own."""

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Protocol

from hilo_device.hal import root_requests
from hilo_device.hal.events import Message, Post

FROM_NETWORK = Path("/run/systemd/timesync/synchronized")
FROM_CHIP_OR_OWNER = Path("/run/hilo-date-is-true")
DATES = range(1_735_689_600, 4_102_444_800)  # 2025 to 2099, where a DS3231's calendar ends


class DateResult(Enum):
    SET = auto()  # the date is set, but will be lost at power-off
    SET_AND_KEPT = auto()  # the date is also saved in a battery-backed clock chip
    OUT_OF_RANGE = auto()
    FAILED = auto()


class DateSet(Message):
    result: DateResult


class Date(Protocol):
    def is_true(self) -> bool:
        """Whether the date has come from the network, a clock chip or the owner since power-on."""

    def set(self, date: float) -> None:
        """Set the date, in seconds since 1970 UTC. Posts `DateSet` with the result."""


class SystemDate:
    def __init__(
        self,
        post: Post,
        root: Path = root_requests.SOCKET,
        marks: Sequence[Path] = (FROM_NETWORK, FROM_CHIP_OR_OWNER),
    ) -> None:
        self._post, self._root, self._marks = post, root, marks

    def is_true(self) -> bool:
        return any(mark.exists() for mark in self._marks)

    def set(self, date: float) -> None:
        def answered(word: str) -> None:
            self._post(DateSet(DateResult.__members__.get(word, DateResult.FAILED)))

        root_requests.ask(self._root, {"date": date}, answered)


class MovableClock(Protocol):
    date_at_zero: float

    def now(self) -> float: ...


class MockDate:
    """Sets the date of a mock clock, if given one. Set `result` to make requests fail."""

    def __init__(self, post: Post, clock: MovableClock | None = None, true: bool = False) -> None:
        self._post, self._clock = post, clock
        self.true = true
        self.result = DateResult.SET

    def is_true(self) -> bool:
        return self.true

    def set(self, date: float) -> None:
        result = self.result if DATES.start <= date < DATES.stop else DateResult.OUT_OF_RANGE
        if result in (DateResult.SET, DateResult.SET_AND_KEPT):
            self.true = True
            if self._clock:
                self._clock.date_at_zero = date - self._clock.now()
        self._post(DateSet(result))

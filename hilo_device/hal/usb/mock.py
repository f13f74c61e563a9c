"""Mock input devices, which stand where evdev's would."""

import errno
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from hilo_device.hal.ports import Clock
from hilo_device.hal.usb import devices


class _Event(NamedTuple):
    type: int
    code: int
    value: int
    date: float

    def timestamp(self) -> float:
        return self.date


class _Range(NamedTuple):
    min: int
    max: int


class MockInput:
    def __init__(
        self, name: str, has_keys: Iterable[int], axes: Mapping[int, tuple[int, int]], clock: Clock
    ) -> None:
        self.name, self._clock = name, clock
        self._offers: dict[int, list[Any]] = {devices.KEY: list(has_keys)}
        self._offers[devices.AXIS] = [(axis, _Range(*ends)) for axis, ends in axes.items()]
        self._events: list[_Event] = []
        self.plugged, self.grabbed = True, False

    def send(self, kind: int, code: int, value: int) -> None:
        if self.grabbed:  # the kernel keeps nothing for a device that is not open
            self._events.append(_Event(kind, code, value, self._clock.date()))

    def capabilities(self) -> dict[int, list[Any]]:
        return self._offers

    def read(self) -> Iterator[_Event]:
        if not self.plugged:
            raise OSError(errno.ENODEV, "No such device")
        if not self._events:
            raise BlockingIOError
        events, self._events = self._events, []
        yield from events

    def grab(self) -> None:
        self.grabbed = True

    def fileno(self) -> int:
        raise OSError(errno.EBADF, "a mock is read by hand, and never waited for")

    def close(self) -> None:
        self.grabbed = False


class MockSockets:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._devices: list[MockInput] = []

    def plug(
        self, name: str, has_keys: Iterable[int], axes: Mapping[int, tuple[int, int]] | None = None
    ) -> MockInput:
        self._devices.append(MockInput(name, has_keys, axes or {}, self._clock))
        return self._devices[-1]

    def plug_keyboard(self) -> MockInput:
        return self.plug("Mock keyboard", range(1, 128))

    def plug_gamepad(self) -> MockInput:
        stick = dict.fromkeys((devices.STICK_X, devices.STICK_Y), (-32768, 32767))
        hat = dict.fromkeys((devices.HAT_X, devices.HAT_Y), (-1, 1))
        return self.plug("Mock gamepad", range(devices.SOUTH, devices.SOUTH + 15), stick | hat)

    def plug_arcade_encoder(self) -> MockInput:
        stick = dict.fromkeys((devices.STICK_X, devices.STICK_Y), (0, 255))
        return self.plug(
            "Mock arcade encoder", range(devices.JOYSTICK_1, devices.JOYSTICK_1 + 12), stick
        )

    def plugged(self) -> dict[str, str]:
        return {str(n): str(n) for n, device in enumerate(self._devices) if device.plugged}

    def open(self, node: str) -> MockInput:
        return self._devices[int(node)]

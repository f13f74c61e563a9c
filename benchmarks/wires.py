"""The bus under our driver and under stock luma's: a real one, or one that ends at the kernel."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import luma.oled.device
from luma.core.interface.serial import i2c
from PIL.Image import Image

from hilo_device.hal.clock import SystemClock
from hilo_device.hal.gpio import open_gpio
from hilo_device.hal.mock_pins import MockPins
from hilo_device.hal.oled import buses
from hilo_device.hal.oled.driver import Oled
from hilo_device.hal.oled.model import I2C_HEADER
from hilo_device.settings.model import Panel

I2C_HERTZ = 400_000
CLOCKS_PER_BYTE = 9  # eight bits, and the acknowledgement


def wire_seconds(count: int) -> float:
    return count * CLOCKS_PER_BYTE / I2C_HERTZ


def sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.monotonic()))


class Wire:
    """Counts what a bus carries, and knows when the last byte will have crossed it."""

    def __init__(self, bus: buses.Bus, modelled: bool = True, spi: bool = False) -> None:
        self._bus, self._header = bus, 0 if spi else I2C_HEADER
        self.byte_seconds = 8 / buses.SPI_SPEED if spi else wire_seconds(1)
        self._added = self.byte_seconds if modelled else 0  # a real write has waited already
        self.cleanup = bus.cleanup
        self.bytes_sent = 0
        self.free_at = 0.0

    def command(self, *command: int) -> None:
        self._bus.command(*command)
        self._carry(self._header + len(command))

    def data(self, data: bytes) -> None:
        self._bus.data(data)
        self._carry(self._header + len(data))

    def drain(self) -> None:
        sleep_until(self.free_at)

    def _carry(self, count: int) -> None:
        self.bytes_sent += count
        self.free_at = max(self.free_at, time.monotonic()) + count * self._added


class Buses(NamedTuple):
    """Two ways to one panel."""

    ours: buses.Bus
    stock: buses.Bus


@contextmanager
def open_buses(panel: Panel, devices: Path | None) -> Iterator[Buses]:
    """With `devices` from `no_pi`, each side does all its work up to the call into the kernel."""
    with ExitStack() as opened:
        if panel.bus == "spi":
            pins = opened.enter_context(
                closing(MockPins(SystemClock()) if devices else open_gpio())
            )
            wires = opened.enter_context(
                closing(buses.SpiWires(pins, {panel.dc}, {panel.spi_reset}))
            )
            place = panel.port, panel.chip_select, panel.dc, _SpiDev() if devices else None
            both = Buses(wires.open(*place), wires.open(*place))
        else:
            port = buses.find_i2c_port() if panel.port is None else panel.port
            if devices:
                port = 1
                opened.enter_context(mock.patch("smbus2.smbus2.ioctl", _ioctl))
                opened.enter_context(mock.patch("smbus2.SMBus.open"))
            both = Buses(buses.open_i2c(port, panel.address), i2c(port=port, address=panel.address))
        for bus in both:
            opened.callback(bus.cleanup)
        yield both


def _ioctl(*_: object) -> int:
    return 0  # not a Mock, whose own cost would be measured


class _SpiDev:
    open = writebytes = close = _ioctl


def stock_oled(bus: buses.Bus, panel: Panel) -> Any:
    device = getattr(luma.oled.device, panel.controller)(bus, rotate=panel.rotate // 90)
    device.cleanup = lambda: None  # luma would blank it at exit, long after the bus has closed
    return device


@contextmanager
def each_frame(told: Callable[[Image], None]) -> Iterator[None]:
    """Call `told` just as our driver has written the last byte of each frame."""
    show = Oled.show

    def show_and_tell(oled: Oled, frame: Image | None) -> None:
        show(oled, frame)
        if frame:
            told(frame)

    with mock.patch.object(Oled, "show", show_and_tell):
        yield

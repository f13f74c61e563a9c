"""The wires to a panel: I2C or SPI."""

import threading
import time
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, Protocol

from gpiozero import OutputDevice
from luma.core.error import DeviceNotFoundError, DevicePermissionError
from luma.core.interface.serial import i2c, spi

from hilo_device.hal.faults import Fault
from hilo_device.hal.oled.controllers import NOTHING

I2C_ADAPTERS = Path("/sys/class/i2c-dev")
HEADER_ADAPTER = "bcm2835 (i2c@7e804000)"
USUAL_I2C_PORT = 1  # the fallback; a Pi 5 needs it, as its buses cannot be told apart by name
RESET_TIME = 0.001
SPI_SPEED = 4_000_000  # Hz; the most that an SH1106 is specified for


class Bus(Protocol):
    def command(self, *command: int) -> None: ...

    def data(self, data: bytes) -> None: ...

    def cleanup(self) -> None: ...


class NoBusError(OSError):
    """The Pi has no such bus."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.name)
        self.fault = fault


def find_i2c_port() -> int:
    """The bus on header pins 3 and 5, which not every kernel gives the same number."""
    for name in I2C_ADAPTERS.glob("i2c-*/name"):
        if name.read_text().strip() == HEADER_ADAPTER:
            return int(name.parent.name.removeprefix("i2c-"))
    return USUAL_I2C_PORT


def open_i2c(port: int | None, address: int) -> Bus:
    try:
        bus: Bus = i2c(port=find_i2c_port() if port is None else port, address=address)
    except DeviceNotFoundError as error:
        raise NoBusError(Fault.I2C_OFF) from error
    except DevicePermissionError as error:
        raise PermissionError(str(error)) from error
    return bus


def answers(port: int | None, address: int) -> bool:
    """Whether a device answers at this I2C address. The command sent does nothing on an OLED."""
    try:
        bus = open_i2c(port, address)
        try:
            bus.command(NOTHING)
        finally:
            bus.cleanup()
    except (OSError, DeviceNotFoundError):
        return False
    return True


def _pulse(pins: Collection[int], output: Callable[[int, int], None]) -> None:
    for level in (0, 1):
        for pin in pins:
            output(pin, level)
        time.sleep(RESET_TIME)


class ResetLines:
    """Some I2C panels stay dark until their reset line is pulsed, and then held high."""

    def __init__(self, factory: Any, pins: Collection[int]) -> None:
        self._outputs = {pin: OutputDevice(pin, pin_factory=factory) for pin in pins}
        _pulse(pins, self._output)

    def _output(self, pin: int, level: int) -> None:
        self._outputs[pin].value = level

    def close(self) -> None:
        for output in self._outputs.values():
            output.close()


class SpiWires:
    """The data/command and reset lines of the SPI panels, which may share either.

    It stands in for RPi.GPIO, which luma would otherwise load, and which a Pi 5 cannot run.
    """

    LOW, HIGH, OUT = 0, 1, "out"

    def __init__(self, factory: Any, dc_pins: set[int], reset_pins: set[int]) -> None:
        self._outputs = {
            pin: OutputDevice(pin, pin_factory=factory) for pin in dc_pins | reset_pins
        }
        self._lock = threading.Lock()
        # Reset once, before either panel is set up: a later pulse would wipe the other panel.
        _pulse(reset_pins, self.output)

    def open(self, port: int | None, chip_select: int, dc: int, spidev: Any = None) -> Bus:
        """Open one panel's bus. Tests pass `spidev` in place of the kernel's device."""
        try:
            bus = spi(spidev, self, port or 0, chip_select, SPI_SPEED, gpio_DC=dc, gpio_RST=None)
        except DeviceNotFoundError as error:
            raise NoBusError(Fault.SPI_OFF) from error
        except ImportError as error:
            raise NoBusError(Fault.NO_SPIDEV) from error
        return _LockedBus(bus, self._lock)

    def setup(self, pin: int, direction: str) -> None:
        pass

    def output(self, pin: int, level: int) -> None:
        self._outputs[pin].value = level

    def close(self) -> None:
        for output in self._outputs.values():
            output.close()


class _LockedBus:
    """Keeps one panel's thread from moving the data/command line during the other's write."""

    def __init__(self, bus: Bus, lock: threading.Lock) -> None:
        self._bus = bus
        self._lock = lock

    def command(self, *command: int) -> None:
        with self._lock:
            self._bus.command(*command)

    def data(self, data: bytes) -> None:
        with self._lock:
            self._bus.data(data)

    def cleanup(self) -> None:
        self._bus.cleanup()

"""Where a serial reader is plugged in: at a port that the owner named, or on any Pico."""

import errno
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from hilo_device.hal.faults import Fault, ReaderDetail
from hilo_device.hal.image import cure
from hilo_device.hal.ports import Clock
from hilo_device.words import phrase

if TYPE_CHECKING:
    from serial import Serial
    from serial.tools.list_ports_common import ListPortInfo

PICO_USB = (0x2E8A, 0x0005)  # Raspberry Pi's vendor number, and MicroPython on a Pico or Pico 2
LEAVE_ALONE = 60.0  # seconds before listening again to a Pico that is not our dice
WRITE_WAIT = 0.02  # not 0, with which pyserial spins for ever on a full buffer

if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
else:
    import termios

    PORT_ERRORS = (OSError, ValueError, termios.error)  # SerialException is an OSError

_REASONS = {
    errno.ENOENT: Fault.UNPLUGGED,
    errno.EACCES: Fault.NO_PORT_PERMISSION,
    errno.EAGAIN: Fault.PORT_IN_USE,
    errno.EBUSY: Fault.PORT_IN_USE,
}


PORT_ADVICE: dict[ReaderDetail, str] = {
    Fault.NO_PORT_PERMISSION: cure(
        phrase("Run: {command}, and log in again.", command="sudo usermod -aG dialout $USER")
    ),
    Fault.PORT_IN_USE: cure(phrase("Stop the program that has the port, such as ModemManager.")),
}


class AbsentError(Exception):
    """No reader can be opened now."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.name)
        self.fault = fault


class Socket(Protocol):
    def open(self) -> "Serial":
        """A port whose reads never wait. Raises `AbsentError`."""

    def pass_over(self) -> None:
        """Called when the port last opened turned out not to be a dice reader."""


class NamedPort:
    """A path or COM port. If its USB device comes back under another name, it is followed."""

    def __init__(self, path: str, baud: int) -> None:
        self._path = path
        self._baud = baud
        self._identity: tuple[object, ...] | None = None

    def open(self) -> "Serial":
        if self._identity:
            for device in _usb_ports():
                if _identity(device) == self._identity:
                    return _open(device.device, self._baud)
        port = _open(self._path, self._baud)
        names = (self._path, os.path.realpath(self._path))
        self._identity = next((_identity(d) for d in _usb_ports() if d.device in names), None)
        return port

    def pass_over(self) -> None:
        pass


class AnyPico:
    """Tries each board with a Pico's USB identity in turn. No other device is ever opened."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._opened = ("", 0)
        self._left_until: dict[tuple[str, int], float] = {}

    def open(self) -> "Serial":
        picos = [_plugging(d.device) for d in _usb_ports() if (d.vid, d.pid) == PICO_USB]
        now = self._clock.now()
        self._left_until = {p: t for p, t in self._left_until.items() if p in picos and t > now}
        absent = AbsentError(Fault.NO_HEARTBEAT if picos else Fault.UNPLUGGED)
        for pico in picos:
            if pico in self._left_until:
                continue
            try:
                self._opened = pico
                return _open(pico[0], 115200)
            except AbsentError as error:
                absent = error
        raise absent

    def pass_over(self) -> None:
        self._left_until[self._opened] = self._clock.now() + LEAVE_ALONE


def _open(path: str, baud: int) -> "Serial":
    import serial

    try:
        port = serial.Serial(None, baud, timeout=0, write_timeout=WRITE_WAIT, exclusive=True)
        port.port = path
        # Stop pyserial from discarding waiting input as it opens the port, which could leave half a
        # line.
        port._reset_input_buffer = lambda: None  # type: ignore[attr-defined]
        port.open()
    except PORT_ERRORS as error:
        number = getattr(error, "errno", 0)
        raise AbsentError(_REASONS.get(number, Fault.CANNOT_OPEN_PORT)) from error
    return port


def _usb_ports() -> "list[ListPortInfo]":
    try:
        # Listing ports is slow, and a table with no reader does it again and again. So first check
        # cheaply for any USB serial device.
        if sys.platform == "linux" and not has_usb_tty():
            return []
        from serial.tools.list_ports import comports

        return sorted(device for device in comports() if device.vid is not None)
    # Pyserial raises these if a device is unplugged while being listed.
    except (OSError, TypeError, ValueError):
        return []


def has_usb_tty() -> bool:
    names = " ".join(os.listdir("/dev"))  # noqa: PTH208 - pathlib takes several times as long
    return "ttyACM" in names or "ttyUSB" in names


def _identity(device: "ListPortInfo") -> tuple[object, ...]:
    # Cheap adapters have no serial number, and are known by the USB socket they are in.
    return device.vid, device.pid, device.serial_number or device.location, device.interface


def _plugging(path: str) -> tuple[str, int]:
    """A value that changes each time the board is plugged in, even under the same name."""
    try:
        return path, Path(path).stat().st_ino
    except OSError:
        return path, 0

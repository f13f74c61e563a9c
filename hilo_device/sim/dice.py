"""Dice for the simulator: the real plain reader, on a serial port that we write to."""

import os
import select
import sys

import serial

from hilo_device.hal.events import Post
from hilo_device.hal.faults import Fault
from hilo_device.hal.ports import Clock
from hilo_device.hal.readers.declaration import ReaderSettings
from hilo_device.hal.readers.plain import RED_DIE, PlainReader
from hilo_device.hal.readers.sockets import AbsentError, NamedPort

PIECE = 512  # bytes in one write; a pseudo-terminal on any system takes this many without blocking


class SimulatedDice:
    """A dice reader with no thread: each method has posted its events by the time it returns."""

    def __init__(self, clock: Clock, post: Post, settings: ReaderSettings | None = None) -> None:
        self._cable = PtyCable() if hasattr(os, "openpty") else LoopCable()
        # A real port may hold lines from before it was opened, which the reader ignores for
        # `stale_for` seconds. This one never does.
        self.reader = PlainReader(self._cable, clock, post, stale_for=0, settings=settings)
        self._red_die: int = (settings or ReaderSettings()).get(RED_DIE)
        self.plug()

    def throw(self, white: tuple[int, int], red: int) -> None:
        faces = [*white]
        faces.insert(self._red_die - 1, red)
        self.send("{},{},{}\n".format(*faces).encode())

    def send(self, data: bytes) -> None:
        """Put any bytes on the line. They are lost while it is unplugged."""
        for start in range(0, len(data), PIECE):
            self._cable.write(data[start : start + PIECE])
            self.reader.step()
            while self._cable.unread():
                self.reader.step()

    def unplug(self) -> None:
        self._cable.unplug()
        self.reader.step()

    def plug(self) -> None:
        self._cable.plug()
        self.reader.step()

    def close(self) -> None:
        self.reader.close()
        self._cable.unplug()


class PtyCable:
    """A `Socket` on a pseudo-terminal, which is a new one each time it is plugged in."""

    def __init__(self) -> None:
        self.far_end: int | None = None
        self._path = ""
        self._port: serial.Serial | None = None

    def plug(self) -> None:
        if sys.platform != "win32" and self.far_end is None:
            self.far_end, near_end = os.openpty()
            self._path = os.ttyname(near_end)
            os.close(near_end)

    def unplug(self) -> None:
        if self.far_end is not None:
            os.close(self.far_end)
        self.far_end = self._port = None

    def write(self, data: bytes) -> None:
        if self.far_end is not None and self._port and self._port.is_open:
            os.write(self.far_end, data)

    def unread(self) -> bool:
        port = self._port
        return bool(port and port.is_open and select.select([port], [], [], 0)[0])

    def open(self) -> serial.Serial:
        if self.far_end is None:
            raise AbsentError(Fault.UNPLUGGED)
        self._port = NamedPort(self._path, 115200).open()
        return self._port

    def pass_over(self) -> None:
        pass


class LoopCable:
    """Stands in for `PtyCable` on Windows, which has no pseudo-terminals."""

    def __init__(self) -> None:
        self._port = serial.serial_for_url("loop://", timeout=0, do_not_open=True)

    def plug(self) -> None:
        if not self._port.is_open:
            self._port.open()

    def unplug(self) -> None:
        self._port.close()

    def write(self, data: bytes) -> None:
        if self._port.is_open:
            self._port.write(data)

    def unread(self) -> bool:
        return self._port.is_open and self._port.in_waiting > 0

    def open(self) -> serial.Serial:
        if not self._port.is_open:
            raise AbsentError(Fault.UNPLUGGED)
        return self._port

    def pass_over(self) -> None:
        pass

"""What every serial reader shares: keeping a port open, and reading whole lines from it."""

import re
import select
import threading
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from hilo_device.hal.events import Post, ReaderStatus
from hilo_device.hal.faults import Fault
from hilo_device.hal.ports import Clock
from hilo_device.hal.readers.declaration import StatusLine
from hilo_device.hal.readers.sockets import PORT_ERRORS, AbsentError, Socket

LONGEST_LINE = 128
_ENDING = re.compile(rb"[\r\n]")


class LineBuffer:
    """Splits bytes into lines.

    A line longer than `LONGEST_LINE` is dropped whole, so that its end is not mistaken for a line.
    """

    def __init__(self) -> None:
        self.partial = b""

    def feed(self, data: bytes) -> list[bytes]:
        """Each line that `data` ends, without its ending. A dropped line comes back empty."""
        *lines, rest = _ENDING.split(self.partial + data)
        self.partial = rest[: LONGEST_LINE + 1]
        return [line if len(line) <= LONGEST_LINE else b"" for line in lines]


if TYPE_CHECKING:
    from serial import Serial

RETRY = 1.0  # seconds between looks for a missing reader
TICK = 0.25  # the longest wait on a quiet port
READ_GAP = 0.01  # between reads, so that a noisy port cannot take a whole core
CHUNK = 4096


class SerialReader(ABC):
    """`start` runs `step` in a thread. The simulator and the tests call `step` themselves."""

    def __init__(self, socket: Socket, clock: Clock, post: Post) -> None:
        self._socket = socket
        self._clock = clock
        self._post = post
        self._status = StatusLine(post)
        self._port: Serial | None = None
        self._lock = threading.Lock()  # guards the port, and all that subclasses keep
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="dice reader", daemon=True)

    def start(self) -> Self:
        self._thread.start()
        return self

    def step(self) -> None:
        """Deal with whatever has arrived, or look for the reader if it is missing."""
        if self._port is None and not self._closed.is_set():
            self._connect()
        with self._lock:
            self._read()
            if self._port:
                self._tick()

    def close(self) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join(RETRY)
        with self._lock:
            self._release()

    @abstractmethod
    def _opened(self) -> None: ...

    @abstractmethod
    def _received(self, data: bytes) -> None: ...

    @abstractmethod
    def _tick(self) -> None:
        """Called at least every `TICK` seconds while the port is open."""

    def _run(self) -> None:
        while True:
            self.step()
            if port := self._port:
                # Wait for data without reading it, so that bytes are only ever read under the lock.
                # Windows cannot wait on a port, so there it polls every `READ_GAP` seconds.
                with suppress(*PORT_ERRORS):
                    select.select([port], [], [], TICK)
            if self._closed.wait(READ_GAP if port else RETRY):
                return

    def _connect(self) -> None:
        try:
            port = self._socket.open()  # may be slow, so the lock is not held
        except AbsentError as absent:
            with self._lock:
                self._status.show(ReaderStatus("missing", absent.fault))
            return
        with self._lock:
            self._port = port
            if self._closed.is_set():
                self._release()
            else:
                self._opened()

    def _read(self) -> bool:
        """Read and handle the waiting bytes. Returns whether there were any."""
        if self._port is None:
            return False
        try:
            data = self._port.read(CHUNK)
        except PORT_ERRORS:
            self._lose(Fault.UNPLUGGED)
            return False
        if data:
            self._received(data)
        return bool(data)

    def _lose(self, why: Fault) -> None:
        self._release()
        self._status.show(ReaderStatus("missing", why))

    def _release(self) -> None:
        """Close the port now. While it is open, a replugged reader would get a new name."""
        port, self._port = self._port, None
        if port is None:
            return
        with suppress(*PORT_ERRORS):
            if getattr(port, "out_waiting", 0):
                # Otherwise closing would wait for the device to take the unsent bytes.
                port.reset_output_buffer()
        with suppress(*PORT_ERRORS):
            port.close()

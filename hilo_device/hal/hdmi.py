"""The TV on HDMI, as the table sees it.

A child process (`hal.screen`) does the drawing, and lives only while a screen is connected. So a
slow frame cannot hold the table's interpreter lock, a crash in a graphics driver cannot end a
game, and a table without a TV never loads pygame.
"""

import contextlib
import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from hilo_device.errors import HiloError
from hilo_device.hal.events import FaultReporter, Post
from hilo_device.hal.faults import Fault, Part

if TYPE_CHECKING:
    from pygame import Rect, Surface

CONNECTORS = Path("/sys/class/drm")
LOOK_EVERY = 3.0  # seconds between checks for a screen on the HDMI socket
# Seconds allowed for a frame; the first must load the graphics driver from the SD card.
TIMEOUT = 45.0
RETRY_AFTER = (2.0, 10.0, 60.0, 300.0)  # seconds, after each failure in a row
# After running this many seconds, a failure counts as the first in `RETRY_AFTER` again.
STEADY = 60.0

log = logging.getLogger(__name__)


class Painter(Protocol):
    @property
    def moving(self) -> bool: ...

    def paint(self, surface: "Surface", view: Any, now: float, /) -> list["Rect"]: ...

    def invalidate(self) -> None: ...


# Sent to the child process by pickle, so it must be a module-level function.
MakePainter = Callable[[tuple[int, int]], Painter]


class ScreenFault(HiloError):
    def __init__(self, fault: Fault, cause: str) -> None:
        super().__init__(cause)
        self.fault = fault


def connected_screens(connectors: Path = CONNECTORS) -> list[str]:
    """The HDMI sockets that have a screen on them, such as "card0-HDMI-A-1"."""
    try:  # this runs every few seconds for ever, so it avoids pathlib, which is slower
        sockets = sorted(name for name in os.listdir(connectors) if "-HDMI-" in name)  # noqa: PTH208
    except OSError:
        return []
    screens = []
    for socket in sockets:
        with contextlib.suppress(OSError), open(f"{connectors}/{socket}/status", "rb", 0) as status:  # noqa: PTH123
            if status.read(32).strip() == b"connected":
                screens.append(socket)
    return screens


def video_driver() -> str:
    """Try the screen, and return its driver and size, as "KMSDRM 1920x1080". Raises `HiloError`."""
    with contextlib.closing(_Child(threading.Event())) as child:
        return child.ask(None)


class _Child:
    """The drawing process. It answers each message with a fault or None, and some text."""

    def __init__(self, closing: threading.Event) -> None:
        import subprocess
        from multiprocessing import Pipe

        self.started = time.monotonic()
        self._closing = closing
        self._pipe, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "hilo_device.hal.screen", str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                # Keeps Ctrl-C from the child; the table gets it, and closes the child itself.
                process_group=0,
            )
        with contextlib.suppress(OSError):
            # Lower priority, so that drawing never delays a press.
            os.setpriority(os.PRIO_PROCESS, self._process.pid, 10)

    def ask(self, message: object) -> str:
        deadline = time.monotonic() + TIMEOUT
        try:
            self._pipe.send(message)
            while not self._pipe.poll(0.1):
                if self._closing.is_set() or time.monotonic() > deadline:
                    raise ScreenFault(Fault.FROZEN, "the TV's picture has stopped")
            fault, text = self._pipe.recv()
        except (OSError, EOFError):
            raise ScreenFault(Fault.NO_PICTURE, "the TV's process has ended") from None
        if fault:
            raise ScreenFault(fault, text)
        return str(text)

    @property
    def ended(self) -> bool:
        return self._process.poll() is not None

    def close(self) -> None:
        # Killing is safe: the child has nothing to save, and the kernel frees the screen.
        self._process.kill()
        self._process.wait()
        self._pipe.close()


class Hdmi:
    """Shows the newest view on whatever screen is plugged in. Having none is not a fault."""

    def __init__(
        self, make_painter: MakePainter, post: Post, connectors: Path = CONNECTORS
    ) -> None:
        self._make_painter = make_painter
        self._connectors = connectors
        self._screens: list[str] = []
        self._view: object = None
        self._sent: object = None
        self._child: _Child | None = None
        self._faults = FaultReporter(Part.TV, post)
        self._failures = 0
        self._retry_at = 0.0
        self._wake = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="tv", daemon=True)
        self._thread.start()

    def show(self, view: object) -> None:
        self._view = view
        if self._screens:
            self._wake.set()

    def close(self) -> None:
        self._closing.set()
        self._wake.set()
        self._thread.join(timeout=2)

    def _run(self) -> None:
        look_at = 0.0
        while not self._closing.is_set():
            if time.monotonic() >= look_at:
                look_at = time.monotonic() + LOOK_EVERY
                self._look()
            if self._screens and self._view is not None and time.monotonic() >= self._retry_at:
                try:
                    self._draw()
                except Exception as error:  # no failure of the TV may stop the game
                    self._fail(error)
            self._wake.wait(look_at - time.monotonic())
            self._wake.clear()
        self._stop_child()

    def _look(self) -> None:
        screens = connected_screens(self._connectors)
        # Restart the child, as a different screen may need a different resolution.
        if screens != self._screens:
            self._stop_child()
            self._screens, self._failures, self._retry_at = screens, 0, 0.0
            self._faults.report(None)

    def _draw(self) -> None:
        if self._child is None:
            self._child = _Child(self._closing)
            log.info("TV: %s", self._child.ask(self._make_painter))
        view = self._view
        if view is not self._sent or self._child.ended:
            self._child.ask(view)
            self._sent = view
            self._faults.report(None)

    def _fail(self, error: Exception) -> None:
        if self._child and time.monotonic() - self._child.started > STEADY:
            self._failures = 0
        self._stop_child()
        if self._closing.is_set():
            return
        self._retry_at = time.monotonic() + RETRY_AFTER[min(self._failures, len(RETRY_AFTER) - 1)]
        self._failures += 1
        # An error caused by unplugging the screen is not a fault.
        if connected_screens(self._connectors):
            log.warning("TV: %s", error)
            self._faults.report(error.fault if isinstance(error, ScreenFault) else Fault.NO_PICTURE)

    def _stop_child(self) -> None:
        if self._child:
            self._child.close()
        self._child = self._sent = None

"""One panel, on its own thread: sends only what changed, and restores the picture after a fault."""

import threading
from collections.abc import Callable
from contextlib import suppress

from luma.core.error import Error as LumaError
from PIL.Image import Image

from hilo_device.hal.faults import Fault
from hilo_device.hal.oled.buses import Bus, NoBusError
from hilo_device.hal.oled.controllers import (
    NOTHING,
    OFF,
    ON,
    PAGES,
    WIDTH,
    Pages,
    Window,
    changes,
    controller,
    pack,
)
from hilo_device.hal.ports import Clock

RETRY_EVERY = 1.0
REFRESH_EVERY = 20.0  # seconds between full redraws, as a dip in power resets the panel unnoticed
REFRESH_GAP = 0.05  # seconds between the strips of a redraw, so that a new frame can go first

Report = Callable[[Fault | None], None]  # told the fault, or None, whenever that changes


class Oled:
    """Writes in the caller's thread. On a table, `BackgroundOled` gives it one of its own."""

    def __init__(
        self, open_bus: Callable[[], Bus], name: str, rotate: int, clock: Clock, report: Report
    ) -> None:
        self._open_bus = open_bus
        self._controller = controller(name)
        self._rotate = rotate
        self._clock = clock
        self._report = report
        self._bus: Bus | None = None
        self._wanted: Pages | None = None  # the picture to show; None to switch the panel off
        self._shown: Pages | None = None  # the picture on the panel; None if it is off or unknown
        self._dark = False  # known to be off
        self._refresh_page = 0
        self._fault: Fault | None = None
        self.due: float | None = None

    def show(self, frame: Image | None) -> None:
        self._wanted = None if frame is None else pack(frame, self._rotate)
        self._attempt(self._update)

    def advance(self, now: float) -> None:
        if self.due is not None and now >= self.due:
            self._attempt(self._update if self._fault else self._refresh)

    def close(self) -> None:
        # Blank it, or it would go on showing its last picture, which may be the hidden card.
        self.show(None)
        self._drop_bus()
        self.due = None

    def _attempt(self, write: Callable[[Bus], None]) -> None:
        fault = self._try(write)
        if fault and not self._fault:
            # Try once more before reporting a fault, as a single glitch is harmless.
            fault = self._try(self._update)
        if fault:
            self.due = self._clock.now() + RETRY_EVERY
        if fault != self._fault:
            self._fault = fault
            self._report(fault)

    def _try(self, write: Callable[[Bus], None]) -> Fault | None:
        try:
            self._bus = self._bus or self._open_bus()
            write(self._bus)
        except (OSError, LumaError) as error:
            self._shown, self._dark = None, False
            self._drop_bus()
            if isinstance(error, PermissionError):
                return Fault.NO_PERMISSION
            return error.fault if isinstance(error, NoBusError) else Fault.UNPLUGGED
        return None

    def _update(self, bus: Bus) -> None:
        if self._wanted is None:
            if not self._dark:
                bus.command(NOTHING, NOTHING, OFF)
            self._shown, self._dark, self.due = None, True, None
            return
        tall = self._controller.tall_windows
        if self._shown is None:
            # Set the panel up again, in case it lost power while dark. Switch it on only after
            # drawing, so that its old picture, perhaps a hidden card, never shows.
            bus.command(*self._controller.setup)
            step = PAGES if tall else 1
            for top in range(0, PAGES, step):
                self._send(bus, self._wanted, (top, top + step, 0, WIDTH))
            bus.command(ON)
            self._refresh_page, self.due = 0, self._clock.now() + REFRESH_EVERY
        else:
            for window in changes(self._shown, self._wanted, tall):
                self._send(bus, self._wanted, window)
        self._shown, self._dark = self._wanted, False

    def _refresh(self, bus: Bus) -> None:
        assert self._shown is not None
        page = self._refresh_page
        if page == 0:
            bus.command(*self._controller.setup)
        self._send(bus, self._shown, (page, page + 1, 0, WIDTH))
        if page == PAGES - 1:
            bus.command(ON)
        self._refresh_page = (page + 1) % PAGES
        self.due = self._clock.now() + (REFRESH_GAP if self._refresh_page else REFRESH_EVERY)

    def _send(self, bus: Bus, pages: Pages, window: Window) -> None:
        top, bottom, left, right = window
        bus.command(*self._controller.address(window))
        bus.data(b"".join([page[left:right] for page in pages[top:bottom]]))

    def _drop_bus(self) -> None:
        bus, self._bus = self._bus, None
        if bus:
            with suppress(OSError):
                bus.cleanup()


HUNG_AFTER = 2.0
CLOSE_WITHIN = 2.0


class BackgroundOled:
    """Runs an `Oled` in its own thread. The main loop only checks that the thread has not hung."""

    def __init__(self, build: Callable[[Report], Oled], clock: Clock, report: Report) -> None:
        self._oled = build(self._set_fault)
        self._clock = clock
        self._report = report
        self._changed = threading.Condition()
        self._frames: list[Image | None] = []  # the newest frame, until the thread takes it
        self._waiting_since: float | None = None
        self._fault: Fault | None = None
        self._hung = False
        self._closing = False
        self._thread = threading.Thread(target=self._serve, name="oled", daemon=True)
        self._thread.start()

    @property
    def due(self) -> float | None:
        since = self._waiting_since
        return None if since is None or self._hung else since + HUNG_AFTER

    def show(self, frame: Image | None) -> None:
        with self._changed:
            self._frames = [None if frame is None else frame.copy()]
            if self._waiting_since is None:
                self._waiting_since = self._clock.now()
            self._changed.notify()

    def advance(self, now: float) -> None:
        with self._changed:
            if (due := self.due) is not None and now >= due:
                self._hung = True
                self._report(Fault.NOT_ANSWERING)

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join(CLOSE_WITHIN)

    def _serve(self) -> None:
        try:
            while (frames := self._wait()) is not None:
                if frames:
                    self._oled.show(frames[0])
                else:
                    self._oled.advance(self._clock.now())
                self._answered()
        finally:
            self._oled.close()

    def _wait(self) -> list[Image | None] | None:
        """Returns [frame] to show, [] if a retry or refresh is due, or None to stop."""
        due = self._oled.due
        with self._changed:
            timeout = None if due is None else due - self._clock.now()
            self._changed.wait_for(lambda: self._frames or self._closing, timeout)
            frames, self._frames = self._frames, []
            return None if self._closing else frames

    def _answered(self) -> None:
        with self._changed:
            self._waiting_since = self._clock.now() if self._frames else None
            if self._hung:
                self._hung = False
                self._report(self._fault)

    def _set_fault(self, fault: Fault | None) -> None:
        with self._changed:
            self._fault, self._hung = fault, False
            self._report(fault)

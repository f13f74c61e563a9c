"""How a new table finds its hardware, when hilo.toml says nothing of it.

Neither ready-made board can be asked what it is: the bonnet's panel answers as the basic build's
does, and the HAT's cannot answer. So the table listens on pins that only the board uses, and
drives none of the board's own until one of them has been pressed.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from gpiozero import InputDevice

from hilo_device import durable
from hilo_device.errors import HiloError
from hilo_device.hal import gpio, hdmi
from hilo_device.hal.oled import buses
from hilo_device.settings.model import BAR, BASIC, BUILDS, Build, Settings, with_build
from hilo_device.storage import database

NOTE = "found-build.txt"  # in the data folder; empty until something is found
# Button pins that only that board uses. 5 and 6 are left out, as other builds have buttons there.
OWN_PINS: dict[Build, tuple[int, ...]] = {
    "adafruit-oled-bonnet": (4, 23),
    "waveshare-oled-hat": (13, 16, 19, 20, 21, 26),
}
SHORTEST_PRESS, LONGEST_PRESS = 0.03, 5.0  # seconds that a finger could hold a button
LOOK_EVERY = 2.0  # seconds between searches for a TV and a keyboard

log = logging.getLogger(__name__)


def with_found_build(settings: Settings, data: Path) -> Settings:
    """The settings, with the hardware that a table started now would find. Writes nothing."""
    return BoardFinder(settings, data, keep_note=False).settings()


class BoardFinder:
    """Only a new table searches. It is known by having no database, so make this before one."""

    def __init__(self, settings: Settings, data: Path, keep_note: bool = True) -> None:
        self._given, self._note, self._keep_note = settings, data / NOTE, keep_note
        self._found: Build | None = None
        self._expected: Build | None = None
        self._wants_tv = self._looking = False
        if settings.describes_hardware:
            return
        with suppress(OSError):
            if self._note.exists():
                noted = self._note.read_text(errors="replace").strip()
                self._found = next((build for build in BUILDS if build == noted), None)
                self._looking = True
            elif not (data / database.NAME).exists():
                self._looking = True
                self._remember(None)

    def settings(self) -> Settings:
        """The settings, on the hardware that is known so far."""
        self._expected, self._wants_tv = None, False
        if not self._looking:
            return self._given
        if self._found in OWN_PINS:
            return with_build(self._given, BUILDS[self._found])
        display, pod = (buses.answers(None, panel.address) for panel in (BASIC.display, BAR.pod))
        if display or pod or self._found:
            if not self._found:
                self._remember("basic")  # from now on, a silent display is reported as a fault
            self._expected = "adafruit-oled-bonnet" if display and not pod else None
            return self._given
        self._expected = "waveshare-oled-hat"
        if self._has_tv_and_keys():
            return with_build(self._given, BUILDS["keyboard"])
        self._wants_tv = True
        return self._given

    def listen(self, factory: Any, changed: Callable[[], None], opened: ExitStack) -> None:
        """Until `opened` closes, call `changed`, from any thread, if `settings` would differ."""
        if self._wants_tv:
            closed = threading.Event()
            opened.callback(closed.set)
            threading.Thread(
                target=self._look, args=[closed, changed], name="board finder", daemon=True
            ).start()
        if (board := self._expected) is None:
            return

        def pressed() -> None:
            # The Waveshare HAT has no I2C display. If one answers now, its cable was only loose.
            if board == "adafruit-oled-bonnet" or not buses.answers(None, BASIC.display.address):
                self._remember(board)
                changed()

        if factory is None:
            try:
                factory = gpio.open_gpio()
            except HiloError:
                return
            opened.callback(factory.close)
        for pin in OWN_PINS[board]:
            with suppress(Exception):  # another program has the pin; lgpio's errors have no base
                opened.callback(_PressListener(pin, factory, pressed).close)

    def _look(self, closed: threading.Event, changed: Callable[[], None]) -> None:
        while not closed.wait(LOOK_EVERY):
            if self._has_tv_and_keys():
                changed()
                return

    def _has_tv_and_keys(self) -> bool:
        if not (self._given.tv.enabled and hdmi.connected_screens()):
            return False
        from hilo_device.hal.usb import devices, driver

        return driver.any_plugged_in(devices.LinuxSockets())

    def _remember(self, build: Build | None) -> None:
        self._found = build
        try:
            if self._keep_note:
                durable.make_folder(self._note.parent)
                durable.write(self._note, (build or "").encode())
        except OSError as error:
            log.warning("Cannot note the build that was found: %s", error)


class _PressListener:
    """Calls `pressed` when a pulled-up pin has been low for as long as a finger would hold it."""

    def __init__(self, pin: int, factory: Any, pressed: Callable[[], None]) -> None:
        self._pressed = pressed
        self._fell_at: float | None = None
        self._input = InputDevice(pin, pull_up=True, pin_factory=factory)
        self._input.pin.when_changed = self._changed

    def close(self) -> None:
        with suppress(Exception):  # the pins may have been closed already
            self._input.pin.when_changed = None
        with suppress(Exception):
            self._input.close()

    def _changed(self, stamp: float, level: int) -> None:
        fell_at, self._fell_at = self._fell_at, None if level else stamp
        if level and fell_at is not None and SHORTEST_PRESS <= stamp - fell_at <= LONGEST_PRESS:
            self._pressed()

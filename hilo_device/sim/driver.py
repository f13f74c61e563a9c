"""The table, worked as a person would work it. Scripts and tests both use this."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from PIL.Image import Image

from hilo_device.app.devices import MqttPlace
from hilo_device.errors import HiloError
from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.events import Button
from hilo_device.settings.model import BAR, Settings
from hilo_device.sim.device import PanelName
from hilo_device.sim.simulator import MockTable, Simulator

TAP = 0.08
PAUSE = 0.42  # after a press: long enough for the next not to be a double tap
LOOK_EVERY = 0.05

Cable = PanelName | Literal["reader"]


class Driver(MockTable):
    watch: Callable[[], None] | None = None  # called whenever an output may have changed

    def press(self, *buttons: Button) -> None:
        """Tap each button in turn."""
        for button in buttons:
            self.hold(button, TAP)

    def hold(self, button: Button, seconds: float = 1.0) -> None:
        self.down(button)
        self.wait(seconds)
        self.up(button)
        self.wait(PAUSE)

    def down(self, button: Button) -> None:
        self.device.push(button)

    def up(self, button: Button) -> None:
        self.device.release(button)

    def wait(self, seconds: float) -> None:
        raise NotImplementedError

    def off(self, hours: float) -> None:
        """Switch off at the wall, and on again that much later."""
        raise HiloError("`off` needs virtual time, so it works only with --script")

    def roll(self, white: int, other_white: int, red: int) -> None:
        if self.dice:
            self.dice.throw((white, other_white), red)
        self.wait(TAP + PAUSE)

    def send(self, text: str) -> None:
        """Put any text on the reader's serial line."""
        if self.dice:
            self.dice.send(text.encode())
        self.wait(TAP + PAUSE)
        if self.dice:
            # The reader reports unreadable text only when a step finds nothing more to read.
            self.dice.reader.step()
        self.wait(0)

    def unplug(self, cable: Cable) -> None:
        if cable != "reader":
            self.device.unplug(cable)
        elif self.dice:
            self.dice.unplug()
        self.wait(0)

    def plug(self, cable: Cable) -> None:
        if cable != "reader":
            self.device.plug(cable)
        elif self.dice:
            self.dice.plug()
        self.wait(0)

    def picture(self, panel: PanelName = "display") -> Image:
        """What an OLED shows."""
        return self.device.picture(panel)

    @property
    def lit(self) -> frozenset[Button]:
        return self.device.lit

    @property
    def headline(self) -> str:
        """Whose move it is, or what just happened, in the TV's words."""
        return self.board.headline


class TableDriver(Driver):
    """A driver on virtual time: waiting moves the clock on at once."""

    def __init__(
        self,
        settings: Settings = BAR,
        data: Path | None = None,
        seed: int | None = 0,
        warnings: Sequence[tuple[str, str]] = (),
        clock: VirtualClock | None = None,
        mqtt: MqttPlace | None = None,
        new: bool = False,
        no_clock: bool = False,
    ) -> None:
        self.clock = clock or VirtualClock()
        super().__init__(self.clock, settings, data, seed, warnings, None, mqtt, new, no_clock)

    def off(self, hours: float) -> None:
        if self.data is None:
            raise HiloError("a table needs a data folder to be switched off and on")
        self.close()
        self.clock.time += hours * 3600
        self._switch_on()
        self.wait(0)

    def wait(self, seconds: float) -> None:
        until = self.clock.time + seconds
        while self.running:
            self.loop.step()
            if self.watch:
                self.watch()
            due = self.loop.due
            if due is None or due > until:
                break
            self.clock.time = max(due, self.clock.time)
        self.clock.time = until


class LiveDriver(Driver, Simulator):
    """In real time, so that phones can play beside it."""

    def wait(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while self.running:
            if self.watch:
                self.watch()
            if (left := until - time.monotonic()) <= 0:
                break
            time.sleep(min(left, LOOK_EVERY))

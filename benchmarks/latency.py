"""From a button's first edge to the last byte on the bus, in real time and on the real threads.

A mock pin chatters for 3 ms, and GUESS is timed from its release. The baseline is what no program
could save: the debounce, and the time on the wire of the bytes that were sent. For the usual
libraries, gpiozero's `Button` hands stock luma a ready-drawn frame.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from statistics import median
from typing import NamedTuple

import gpiozero
from PIL.Image import Image

from benchmarks.figures import Figure
from benchmarks.games import GAMES, cursor_moved_by, menus
from benchmarks.hands import PAUSE, Hands, SkippingClock
from benchmarks.setting import Setting
from benchmarks.wires import Wire, each_frame, open_buses, sleep_until, stock_oled
from hilo_device.app.devices import Devices, Inbox
from hilo_device.app.loop import Loop
from hilo_device.app.parts import wire_parts
from hilo_device.app.start import start_table
from hilo_device.hal.controls import PRESS_AFTER, RELEASE_AFTER
from hilo_device.hal.mock_pins import MockPins
from hilo_device.settings.model import BASIC, Panel

CHATTER = 0.003
EDGES = 5  # of one press, evenly over the chatter
STOCK_BOUNCE_TIME = 0.010
# lgpio reports an edge once the level has been steady for the bounce time. Mock pins ignore it.
STOCK_DEBOUNCE = CHATTER + STOCK_BOUNCE_TIME
TAP = 0.1  # seconds that GUESS stays down
NO_CHANGE_AFTER = 0.2
WITHIN = 3  # milliseconds more than the baseline
IN_A_GAME, IN_A_MENU, STORED = "a cursor in a game", "a cursor in a menu", "a move that is stored"


class Press(NamedTuple):
    ms: float
    least_ms: float  # the debounce, and its bytes' time on the wire
    frame: Image


def chatter(pin, began: float) -> None:
    """Take the pin to its other level, bouncing on the way."""
    for edge in range(EDGES):
        due = began + CHATTER * edge / (EDGES - 1)
        sleep_until(due)
        if edge % 2 and time.monotonic() > due + PRESS_AFTER / 2:
            return  # this thread was held up, and so late a bounce could count as a second press
        (pin.drive_low if pin.state else pin.drive_high)()


class TimingHands(Hands):
    """Presses by chattering on the pins, and times each press that changes the screen."""

    def __init__(self, loop: Loop, pins: MockPins, wire: Wire) -> None:
        super().__init__(loop)
        self._wire, self._oled = wire, loop.devices.parts.display._oled
        buttons = loop.console.context.settings.buttons.fitted
        self._pins = {button: pins.pin(number) for button, number in buttons.items()}
        self._sent: SimpleQueue[tuple[float, int, Image]] = SimpleQueue()
        self.presses: dict[str, list[Press]] = defaultdict(list)

    def frame_sent(self, frame: Image) -> None:
        self._sent.put((self._wire.free_at, self._wire.bytes_sent, frame))

    def skip(self, seconds: float) -> None:
        # The refresh keeps to real time, and so meets a press as often as it would on a table.
        if self._oled.due:
            self._oled.due += seconds
        super().skip(seconds)

    def press(self, *buttons) -> None:
        for button in buttons:
            pin, cursor = self._pins[button], cursor_moved_by(self, button)
            if button == "guess":  # it acts when it is let go
                pin.drive_low()
                self.wait(TAP)
            serial = self.loop.table.serial
            with suppress(Empty):
                press = self._timed(pin, RELEASE_AFTER if button == "guess" else PRESS_AFTER)
                if self.loop.table.serial > serial:
                    self.presses[STORED].append(press)
                elif cursor:
                    self.presses[IN_A_MENU if cursor == "menu" else IN_A_GAME].append(press)
            pin.drive_high()
            self.skip(RELEASE_AFTER)
            self.wait(PAUSE)

    def _timed(self, pin, steady_for: float) -> Press:
        """Press the pin, or let it go if it is down. Raises `Empty` if no frame follows."""
        self._wire.drain()
        self._sent, before = SimpleQueue(), self._wire.bytes_sent
        began = time.monotonic()
        chatter(pin, began)
        ended, after, frame = self._sent.get(timeout=NO_CHANGE_AFTER)
        least = CHATTER + steady_for + (after - before) * self._wire.byte_seconds
        return Press((ended - began) * 1000, least * 1000, frame)


def measure(setting: Setting) -> Iterator[Figure]:
    panel = setting.panel
    wire = partial(Wire, modelled=setting.devices is not None, spi=panel.bus == "spi")
    with open_buses(panel, setting.devices) as bus:
        presses = _ours(wire(bus.ours), panel, setting.scratch / "latency")
        cursors = presses[IN_A_GAME] + presses[IN_A_MENU]
        stock = _stock(wire(bus.stock), panel, [press.frame for press in cursors])
    what = "Press to last byte, beside the usual libraries, any cursor, median"
    ours = median(press.ms for press in cursors)
    yield Figure(what, "ms", ours, median(stock), most_ratio=0.4, samples=len(stock), modelled=True)
    for kind in (IN_A_GAME, IN_A_MENU, STORED):
        times, least, _ = zip(*presses[kind], strict=True)
        what, most = f"Press to last byte, {kind}, median", round(median(least) + WITHIN, 1)
        medians = median(times), median(least)
        yield Figure(what, "ms", *medians, most=most, samples=len(times), modelled=True)


def _ours(wire: Wire, panel: Panel, data: Path) -> dict[str, list[Press]]:
    clock, inbox, settings = SkippingClock(), Inbox(), replace(BASIC, display=panel)
    pins = MockPins(clock)
    with ExitStack() as opened:
        parts = wire_parts(settings, clock, inbox.put, pins, [lambda: wire], True, ExitStack())
        opened.callback(parts.close)
        devices = Devices(clock, inbox, parts, None, None, None, lambda: None)
        loop = start_table(settings, data, Random(0), lambda *_: devices, opened)
        hands = TimingHands(loop, pins, wire)
        thread = threading.Thread(target=loop.run, name="table", daemon=True)
        thread.start()
        opened.callback(thread.join)
        opened.callback(inbox.put, None)
        with each_frame(hands.frame_sent):
            for game in (*GAMES.values(), menus):
                hands.wait(1)
                game(hands, Random(0))
        assert not loop.console.context.faults
    return hands.presses


def _stock(wire: Wire, panel: Panel, frames: Sequence[Image]) -> list[float]:
    """Milliseconds the usual way. It is handed each frame ready drawn, which ours is not."""
    oled, pins = stock_oled(wire, panel), MockPins(SkippingClock())

    def timed_press(frame: Image) -> float:
        button.when_pressed = lambda: oled.display(frame)
        wire.free_at, began = 0.0, time.monotonic()
        button.pin.drive_low()
        button.pin.drive_high()
        assert wire.free_at
        return (STOCK_DEBOUNCE + wire.free_at - began) * 1000

    with gpiozero.Button(17, bounce_time=STOCK_BOUNCE_TIME, pin_factory=pins) as button:
        times = list(map(timed_press, frames))
    oled.hide()
    return times

"""From a button's first edge to the last byte on the bus, in real time and on the real threads.

A mock pin chatters for 3 ms, and GUESS is timed from its release. On SPI, moves are stored too. In
the baseline, gpiozero's `Button` hands stock luma a ready-drawn frame.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from statistics import median

import gpiozero
from PIL.Image import Image

from benchmarks.figures import Figure, percentile
from benchmarks.games import GAMES, cursor_moved_by, menus
from benchmarks.hands import PATIENCE, PAUSE, Hands, SkippingClock
from benchmarks.setting import Setting
from benchmarks.wires import Wire, each_frame, open_buses, sleep_until, stock_oled
from hilo_device.app.devices import Devices, Inbox
from hilo_device.app.loop import Loop
from hilo_device.app.parts import wire_parts
from hilo_device.app.start import start_table
from hilo_device.hal.controls import RELEASE_AFTER
from hilo_device.hal.mock_pins import MockPins
from hilo_device.settings.model import BASIC, HAT, Panel

CHATTER = 0.003
EDGES = 5  # of one press, evenly over the chatter
STOCK_BOUNCE_TIME = 0.010
# lgpio reports an edge once the level has been steady for the bounce time. Mock pins ignore it.
STOCK_DEBOUNCE = CHATTER + STOCK_BOUNCE_TIME
CURSOR_SEEDS, CHANGE_SEEDS = range(3), range(1)
TAP = 0.1  # seconds that GUESS stays down
NO_CHANGE_AFTER = 0.2
ANY_CHANGE = "any screen on SPI"

Moves = dict[str, list[tuple[float, Image]]]  # the seconds that each took, and its frame


class TimingHands(Hands):
    """Moves cursors by chattering on the pins, and times each move."""

    def __init__(self, loop: Loop, pins: MockPins, wire: Wire) -> None:
        super().__init__(loop)
        self._wire, self._oled = wire, loop.devices.parts.display._oled
        buttons = loop.console.context.settings.buttons.fitted
        self._pins = {button: pins.pin(number) for button, number in buttons.items()}
        self._sent: SimpleQueue[tuple[float, Image]] = SimpleQueue()
        self.moves: Moves = defaultdict(list)

    def frame_sent(self, frame: Image) -> None:
        self._sent.put((self._wire.free_at, frame))

    def skip(self, seconds: float) -> None:
        # The refresh keeps to real time, and so meets a press as often as it would on a table.
        if self._oled.due:
            self._oled.due += seconds
        super().skip(seconds)

    def press(self, *buttons) -> None:
        for button in buttons:
            if cursor := cursor_moved_by(self, button):
                self.moves[cursor].append(self._timed(self._pins[button], PATIENCE))
                self._let_go(self._pins[button])
            else:
                super().press(button)

    def _timed(self, pin, patience: float) -> tuple[float, Image]:
        """Press the pin, or let it go if it is down. Raises `Empty` if no frame follows."""
        self._wire.drain()
        self._sent = SimpleQueue()
        began = time.monotonic()
        for edge in range(EDGES):
            sleep_until(began + CHATTER * edge / (EDGES - 1))
            (pin.drive_low if pin.state else pin.drive_high)()
        ended, frame = self._sent.get(timeout=patience)
        return ended - began, frame

    def _let_go(self, pin) -> None:
        pin.drive_high()
        self.skip(RELEASE_AFTER)
        self.wait(PAUSE)


class HandsTimingAll(TimingHands):
    """Times every press that changes the screen. GUESS acts when it is let go."""

    def press(self, *buttons) -> None:
        for button in buttons:
            pin = self._pins[button]
            if button == "guess":
                pin.drive_low()
                self.wait(TAP)
            with suppress(Empty):
                self.moves[ANY_CHANGE].append(self._timed(pin, NO_CHANGE_AFTER))
            self._let_go(pin)


def measure(setting: Setting) -> Iterator[Figure]:
    for cursor, times in _compared(setting, TimingHands, CURSOR_SEEDS, None).items():
        yield from _figures(f"{cursor} cursor", *times, most_ratio=0.4)
    if setting.devices:
        setting = setting._replace(panel=HAT.display)
    if setting.panel.bus == "spi":
        times = _compared(setting, HandsTimingAll, CHANGE_SEEDS, setting.scratch / "spi")
        yield from _figures(ANY_CHANGE, *times[ANY_CHANGE], most_ratio=None)


def _figures(
    what: str, ours: list[float], theirs: list[float], most_ratio: float | None
) -> Iterator[Figure]:
    what, both = f"Press to last byte, {what}", (ours, theirs)
    middle = Figure(f"{what}, median", "ms", *map(median, both), most_ratio=most_ratio)
    slow = Figure(f"{what}, 99th percentile", "ms", *(percentile(t, 99) for t in both), most=16)
    for figure in (middle, slow):
        yield replace(figure, samples=len(ours), modelled=True)


def _compared(
    setting: Setting, kind: type[TimingHands], seeds: range, data: Path | None
) -> dict[str, tuple[list[float], list[float]]]:
    """Our milliseconds, and those of the usual way for the same frames."""
    panel = setting.panel
    wire = partial(Wire, modelled=setting.devices is not None, spi=panel.bus == "spi")
    with open_buses(panel, setting.devices) as bus:
        moves = _ours(wire(bus.ours), panel, kind, seeds, data)
        frames = {what: [frame for _, frame in timed] for what, timed in moves.items()}
        theirs = _stock(wire(bus.stock), panel, frames)
    return {what: ([s * 1000 for s, _ in moves[what]], theirs[what]) for what in sorted(moves)}


def _ours(
    wire: Wire, panel: Panel, kind: type[TimingHands], seeds: range, data: Path | None
) -> Moves:
    clock, inbox, settings = SkippingClock(), Inbox(), replace(BASIC, display=panel)
    pins = MockPins(clock)
    with ExitStack() as opened:
        parts = wire_parts(settings, clock, inbox.put, pins, [lambda: wire], True, ExitStack())
        opened.callback(parts.close)
        devices = Devices(clock, inbox, parts, None, None, None, lambda: None)
        loop = start_table(settings, data, Random(0), lambda *_: devices, opened)
        hands = kind(loop, pins, wire)
        thread = threading.Thread(target=loop.run, name="table", daemon=True)
        thread.start()
        opened.callback(thread.join)
        opened.callback(inbox.put, None)
        with each_frame(hands.frame_sent):
            for seed in seeds:
                for game in (*GAMES.values(), menus):
                    hands.wait(1)
                    game(hands, Random(seed))
        assert not loop.console.context.faults
    return hands.moves


def _stock(wire: Wire, panel: Panel, frames: Mapping[str, list[Image]]) -> dict[str, list[float]]:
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
        times = {cursor: list(map(timed_press, moves)) for cursor, moves in frames.items()}
    oled.hide()
    return times

"""Bytes on the bus and CPU for the OLED's frames, over whole games on virtual time.

A whole game includes the panel's refresh. The baseline is stock luma, on the same frames.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from statistics import mean, median

from PIL.Image import Image

from benchmarks.figures import Figure
from benchmarks.games import CURSORS, GAMES, cursor_moved_by, menus
from benchmarks.setting import Setting
from benchmarks.wires import Wire, each_frame, open_buses, stock_oled
from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.oled.driver import Oled
from hilo_device.hal.oled.model import OledModel
from hilo_device.settings.model import BASIC, Panel
from hilo_device.sim.driver import TableDriver

SEEDS = range(3)
PASSES = 5


class CountingTable(TableDriver):
    """A basic table that keeps its frames, and knows which of them moved a cursor."""

    def __init__(self, panel: Panel, seed: int) -> None:
        reader = replace(BASIC.reader, kind="table")
        super().__init__(replace(BASIC, display=panel, reader=reader), seed=seed)
        self.frames: list[Image] = []
        self.moves: dict[str, list[slice]] = defaultdict(list)  # by cursor, places in `frames`

    @property
    def bytes_sent(self) -> int:
        return self.device.panels["display"].bytes_sent

    def press(self, *buttons) -> None:
        for button in buttons:
            cursor, drawn = cursor_moved_by(self, button), len(self.frames)
            super().press(button)
            assert self.loop.bugs == 0
            if cursor:
                self.moves[cursor].append(slice(drawn, len(self.frames)))


def played(game: Callable, panel: Panel, seed: int) -> CountingTable:
    with CountingTable(panel, seed) as table, each_frame(table.frames.append):
        table.wait(1)
        table.frames.append(table.picture())  # or the first press would pay for a whole frame
        game(table, Random(seed))
    return table


def measure(setting: Setting) -> Iterator[Figure]:
    panel = setting.panel
    walks = {**GAMES, "menus": menus}
    runs = [(name, played(walk, panel, seed)) for name, walk in walks.items() for seed in SEEDS]
    moves, games = defaultdict(list), defaultdict(list)
    for name, table in runs:
        ours, theirs = _bytes_each(table.frames, panel)
        games[name].append((table.bytes_sent / 1000, sum(theirs) / 1000))  # ours with its refresh
        for cursor, places in table.moves.items():
            moves[cursor] += [(sum(ours[place]), sum(theirs[place])) for place in places]
    for cursor in CURSORS:
        yield _means(f"Bus bytes, {cursor} cursor", "B", moves[cursor], most_ratio=0.2)
    for name in GAMES:
        yield _means(f"Bus bytes, a whole {name}", "kB", games[name], most_ratio=0.5)
    yield _cpu(setting, [frame for _, table in runs[:: len(SEEDS)] for frame in table.frames])


def _means(what: str, unit: str, pairs: Sequence[tuple[float, float]], most_ratio: float) -> Figure:
    means = map(mean, zip(*pairs, strict=True))
    return Figure(f"{what}, mean", unit, *means, most_ratio=most_ratio, samples=len(pairs))


def _bytes_each(frames: Sequence[Image], panel: Panel) -> tuple[list[int], list[int]]:
    """What each frame in turn costs our driver, and stock luma."""
    wire = Wire(OledModel(panel.controller))
    oled = Oled(lambda: wire, panel.controller, panel.rotate, VirtualClock(), print)
    stock = stock_oled(wire, panel)

    def cost(show: Callable[[Image], None], frame: Image) -> int:
        before = wire.bytes_sent
        show(frame)
        return wire.bytes_sent - before

    return [cost(oled.show, f) for f in frames], [cost(stock.display, f) for f in frames]


def _cpu(setting: Setting, frames: Sequence[Image]) -> Figure:
    def each_ms(show: Callable[[Image], None]) -> float:
        began = time.thread_time()
        for frame in frames:
            show(frame)
        return (time.thread_time() - began) * 1000 / len(frames)

    panel = setting.panel
    with open_buses(panel, setting.devices) as bus:
        stock = stock_oled(bus.stock, panel)
        oled = Oled(lambda: bus.ours, panel.controller, panel.rotate, VirtualClock(), print)
        passes = [(each_ms(oled.show), each_ms(stock.display)) for _ in range(PASSES)]
        oled.show(None)
    ours, theirs = map(median, zip(*passes, strict=True))
    what, count = "CPU to pack and send a frame, mean", PASSES * len(frames)
    return Figure(what, "ms", ours, theirs, most_ratio=0.6, samples=count)

"""On the real threads, a disk or a display that stops answering costs no press."""

import threading
from dataclasses import replace
from queue import SimpleQueue

import pytest

from hilo_device.console.console import Console
from hilo_device.engine.moves import Seated
from hilo_device.games.dice.moves import DiceOpened, Done, Locked, Rolled, Staked
from hilo_device.hal.clock import SystemClock
from hilo_device.hal.controls import RELEASE_AFTER
from hilo_device.hal.events import Edge, Gesture
from hilo_device.hal.oled.model import OledModel
from hilo_device.settings.model import BASIC
from hilo_device.sim.simulator import Simulator
from hilo_device.storage.journal import Journal
from hilo_device.storage.reading import stored_games
from tests.support import people as do

PATIENCE = 30
SETTINGS = replace(BASIC, reader=replace(BASIC.reader, kind="table"))
# Stake 20 on Lo, and then Done, the lock and the roll: any press lost or swapped changes these.
PRESSES = ["higher", "higher", "lower", "guess", "higher", "higher", "higher", "lower", "guess"]
PRESSES += ["guess"] * 3


class Stall:
    """Holds up every call to a method, from `begin` until `end`."""

    def __init__(self, mocker, owner, name):
        self.reached, self._open, method = (
            threading.Event(),
            threading.Event(),
            getattr(owner, name),
        )
        self.begin, self.end = self._open.clear, self._open.set
        self.end()

        def held_up(*args):
            if not self._open.is_set():
                self.reached.set()
                assert self._open.wait(PATIENCE)
            return method(*args)

        mocker.patch.object(owner, name, held_up)


@pytest.fixture
def gestures(mocker):
    """All that reach the table, each once it has been acted on."""
    handled, handle = SimpleQueue(), Console.handle

    def handle_and_tell(table, event, *times):
        handle(table, event, *times)
        if isinstance(event, Gesture):
            handled.put((event.button, event.kind))

    mocker.patch.object(Console, "handle", handle_and_tell)
    return handled


@pytest.fixture
def clock(mocker):
    """The threads are real, but time moves only when told to: load cannot make a tap a hold."""
    now = [1000.0]
    mocker.patch.object(SystemClock, "now", lambda _: now[0])  # noqa: PT008
    return now


@pytest.mark.parametrize("part", [(Journal, "write"), (OledModel, "data")], ids=["disk", "display"])
def test_no_press_is_lost_or_reordered(part, mocker, tmp_path, gestures, clock):
    """The stall lasts seven seconds, so presses come both before and after it is reported."""
    stall = Stall(mocker, *part)
    with Simulator(SETTINGS, tmp_path, seed=0) as table:

        def tap(button):
            clock[0] += 0.5
            table.device.push(button)
            clock[0] += 0.05
            table.device.release(button)
            clock[0] += 2 * RELEASE_AFTER
            table.loop.devices.inbox.put(Edge("back", False, clock[0]))  # only wakes the loop
            seen = [gestures.get(timeout=PATIENCE) for _ in range(2)]
            assert seen == [(button, "press"), (button, "release")]

        for button in ("higher", "guess", "lower", "lower", "guess"):  # Hi-Lo-In, for one
            tap(button)
        stall.begin()
        try:
            tap("guess")
            assert stall.reached.wait(PATIENCE)
            for button in PRESSES:
                tap(button)
            assert table.loop.console.context.faults
        finally:
            stall.end()
    assert (table.loop.bugs, gestures.empty()) == (0, True)
    assert do.game(table).previous == {"Heart": {"lo": 20}}
    (game,) = stored_games(tmp_path)
    kinds = [type(move) for _, move in game.moves]
    assert kinds == [DiceOpened, Seated, Staked, Done, Locked, Rolled]

from contextlib import closing

import pytest

from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.events import ReaderStatus, Thrown
from hilo_device.hal.faults import Fault
from hilo_device.sim.device import SimulatedDice


@pytest.mark.parametrize("has_pty", [True, False])
def test_each_call_returns_with_its_events_posted(monkeypatch, has_pty):
    if not has_pty:
        monkeypatch.delattr("os.openpty")
    events = []
    with closing(SimulatedDice(VirtualClock(), events.append)) as dice:
        assert events.pop() == ReaderStatus("ready")
        dice.reader.arm(7)
        dice.throw((2, 4), 5)
        assert events.pop() == Thrown((2, 4), 5, 7)
        dice.unplug()
        dice.throw((1, 1), 1)
        assert events.pop() == ReaderStatus("missing", Fault.UNPLUGGED)
        dice.plug()
        dice.plug()
        assert events.pop() == ReaderStatus("ready")
        dice.send(b"\xff" * 10_000 + b"\n6 6 6\n")
        assert [event for event in events if isinstance(event, Thrown)] == [Thrown((6, 6), 6, 7)]

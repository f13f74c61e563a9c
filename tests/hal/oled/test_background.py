import queue
import threading
from functools import partial

import pytest

from hilo_device.hal.clock import SystemClock, VirtualClock
from hilo_device.hal.faults import Fault
from hilo_device.hal.oled import driver
from hilo_device.hal.oled import driver as background
from hilo_device.hal.oled.driver import BackgroundOled, Oled
from hilo_device.hal.oled.model import OledModel
from tests.support.panels import noise


class Panel:
    """Its bus hangs while `flowing` is clear."""

    def __init__(self, clock):
        self.model, self.faults, self.seen = OledModel(), queue.SimpleQueue(), queue.SimpleQueue()
        self.flowing, self.stopped = threading.Event(), threading.Event()
        self.flowing.set()
        self.model.on_write = self._written
        build = partial(Oled, lambda: self.model, "ssd1306", 0, clock)
        self.oled = BackgroundOled(build, clock, self.faults.put)

    def _written(self):
        self.seen.put(self.model.picture().tobytes())
        if not self.flowing.is_set():
            self.stopped.set()
            self.flowing.wait()

    def hang(self):
        self.flowing.clear()
        self.oled.show(noise(0))
        assert self.stopped.wait(10)

    def pictures_before(self, frame):
        return set(iter(partial(self.seen.get, timeout=10), frame.tobytes()))


@pytest.fixture
def panels():
    made = []
    yield lambda clock: made.append(Panel(clock)) or made[-1]
    for panel in made:
        panel.flowing.set()
        panel.oled.close()


def test_a_hung_panel_holds_up_nothing_and_then_shows_the_newest_frame(panels):
    clock = VirtualClock()
    display, pod = panels(clock), panels(clock)
    pod.hang()
    for seed in (1, 2, 3):
        pod.oled.show(noise(seed))
    display.oled.show(noise(4))
    display.pictures_before(noise(4))
    pod.oled.advance(pod.oled.due)
    assert pod.faults.get_nowait() == Fault.NOT_ANSWERING
    assert pod.oled.due is None
    pod.flowing.set()
    assert pod.pictures_before(noise(3)) == {bytes(1024), noise(0).tobytes()}
    assert pod.faults.get(timeout=10) is None


def test_the_caller_may_draw_on_its_frame_again_at_once(panels):
    panel, frame = panels(VirtualClock()), noise(1)
    panel.hang()
    panel.oled.show(frame)
    frame.paste(1, (0, 0, 128, 64))
    panel.flowing.set()
    assert frame.tobytes() not in panel.pictures_before(noise(1))


def test_the_thread_retries_without_the_loop(panels, mocker):
    mocker.patch.object(driver, "RETRY_EVERY", 0.005)
    panel = panels(SystemClock())
    panel.model.unplug()
    panel.oled.show(noise(1))
    assert panel.faults.get(timeout=10) == Fault.UNPLUGGED
    panel.model.plug()
    assert panel.faults.get(timeout=10) is None
    assert panel.model.picture().tobytes() == noise(1).tobytes()


def test_closing_blanks_the_panel_before_it_returns(panels):
    panel = panels(VirtualClock())
    panel.oled.show(noise(1))
    panel.pictures_before(noise(1))
    panel.oled.close()
    assert not panel.model.on


def test_closing_does_not_wait_for_ever_on_a_hung_bus(panels, mocker):
    mocker.patch.object(background, "CLOSE_WITHIN", 0.01)
    panel = panels(VirtualClock())
    panel.hang()
    panel.oled.close()
    assert not panel.flowing.is_set()

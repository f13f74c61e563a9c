"""The real GPIO path, with stand-ins for gpiod's chips and requests and for lgpio's C library."""

import errno
import os
import queue
import select
import sys
import threading
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero import Button

from hilo_device.app.parts import open_parts
from hilo_device.errors import HiloError
from hilo_device.hal import gpio
from hilo_device.hal.clock import SystemClock, VirtualClock
from hilo_device.hal.events import Edge, Gesture
from hilo_device.settings.model import BAR, BASIC
from hilo_device.settings.parsing import parse_settings

gpiod = pytest.importorskip("gpiod", reason="gpiod is for Linux only")
DRIVERS = ("gpiozero.pins.lgpio", "hilo_device.hal.gpio_pins")


class Request:
    """Stands in for gpiod's LineRequest. Its descriptor is readable while edges are queued."""

    def __init__(self, settings):
        self.settings = settings
        self.fd = os.eventfd(0, os.EFD_SEMAPHORE)
        self.events = []
        self.value = gpiod.line.Value.ACTIVE
        self.released = False

    def wait_edge_events(self, timeout):
        return bool(select.select([self.fd], [], [], timeout)[0])

    def read_edge_events(self):
        os.eventfd_read(self.fd)
        return [self.events.pop(0)]

    def get_value(self, pin):
        return self.value

    def release(self):
        os.close(self.fd)
        self.released = True


class Kernel:
    """A chip's file holds its label."""

    def __init__(self):
        self.requests = {}

    def chip(self, path):
        info = gpiod.ChipInfo(Path(path).name, Path(path).read_text(), 54)
        return nullcontext(SimpleNamespace(get_info=lambda: info))

    def request_lines(self, path, config, consumer, event_buffer_size):
        ((pin, settings),) = config.items()
        self.requests[pin] = Request(settings)
        return self.requests[pin]

    def edge(self, pin, rising, at):
        kind = gpiod.EdgeEvent.Type["RISING_EDGE" if rising else "FALLING_EDGE"]
        self.requests[pin].events.append(gpiod.EdgeEvent(kind.value, round(at * 1e9), pin, 0, 0))
        os.eventfd_write(self.requests[pin].fd, 1)


def next_edges(events, count):
    """Skips what the display reports: it has no bus here."""
    posted = iter(lambda: events.get(timeout=10), None)
    return list(islice((event for event in posted if isinstance(event, Edge)), count))


@pytest.fixture
def kernel(mocker, tmp_path):
    kernel = Kernel()
    mocker.patch.object(gpio, "DEVICES", tmp_path)
    mocker.patch("gpiod.chip.Chip", kernel.chip)
    mocker.patch("gpiod.request_lines", kernel.request_lines)
    mocker.patch("gpiozero.pins.local.get_pi_revision", return_value=0xD04170)
    mocker.patch("smbus2.SMBus", side_effect=FileNotFoundError(errno.ENOENT, ""))
    mocker.patch.dict("gpiozero.pins.local.LocalPiFactory._reservations", clear=True)
    yield kernel
    for name in ("lgpio", *DRIVERS):
        sys.modules.pop(name, None)


@pytest.fixture
def lgpio(kernel, mocker, tmp_path):
    (tmp_path / "gpiochip0").write_text("pinctrl-bcm2835")
    library = sys.modules["lgpio"] = mocker.MagicMock(error=RuntimeError)
    outputs = set()
    library.gpio_claim_output.side_effect = lambda handle, pin: outputs.add(pin)
    library.gpio_get_mode.side_effect = lambda handle, pin: 2 if pin in outputs else 0
    library.gpio_read.return_value = 1
    return library


def test_the_chip_is_found_by_label_whatever_its_number(kernel, tmp_path):
    (tmp_path / "gpiochip0").write_text("gpio-brcmstb@107d508500")
    (tmp_path / "gpiochip4").symlink_to("gone")
    (tmp_path / "gpiochip15").write_text("pinctrl-rp1")
    assert gpio.find_chip() == 15


def test_no_header_is_an_error_and_never_a_mock(kernel, tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    (tmp_path / "gpiochip0").write_text("INT34BB:00")
    with pytest.raises(HiloError, match="hilo sim"):
        open_parts(BASIC, VirtualClock(), print)


def test_no_permission_names_the_group(lgpio, mocker):
    mocker.patch.object(gpio, "chip_label", side_effect=PermissionError)
    with pytest.raises(HiloError, match="usermod -aG gpio"):
        gpio.open_gpio()


def test_without_lgpio_no_other_library_is_tried(lgpio):
    sys.modules["lgpio"] = None
    with pytest.raises(HiloError, match="python3-lgpio"):
        gpio.open_gpio()


@pytest.mark.parametrize("installed", [None, SimpleNamespace(Chip=None)], ids=["none", "version 1"])
def test_without_gpiod_2_the_error_says_how_to_install_it(lgpio, mocker, installed):
    mocker.patch.dict(sys.modules, gpiod=installed)
    del sys.modules["gpiod.chip"]
    with pytest.raises(HiloError, match=r"gpiod 2 is missing.*\[pi\].*hilo sim"):
        gpio.open_gpio()


def test_lgpio_neither_litters_nor_moves_the_working_directory(lgpio, tmp_path, monkeypatch):
    del sys.modules["lgpio"]
    home = tmp_path / "work"
    home.mkdir()
    (tmp_path / "lgpio.py").write_text(
        "import os, unittest.mock\n"
        "open('.lgd-nfy0', 'w').close()\n"
        "os.chdir('/')\n"
        "__getattr__ = lambda name: getattr(unittest.mock.Mock(), name)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(home)
    gpio.open_gpio().close()
    assert Path.cwd() == home
    assert not list(home.iterdir())


def test_a_busy_pin_gives_advice_and_frees_the_others(lgpio):
    lgpio.gpio_claim_output.side_effect = RuntimeError("GPIO busy")
    with pytest.raises(HiloError, match=r"GPIO busy.*systemctl stop hilo"):
        open_parts(BAR, SystemClock(), print)
    lgpio.gpiochip_close.assert_called_once()
    open_parts(BASIC, SystemClock(), print).close()


def test_buttons_are_pulled_up_inputs_on_gpiod_until_closed(kernel, lgpio):
    parts = open_parts(BASIC, VirtualClock(), lambda event: None)
    line = gpiod.line
    wanted = gpiod.LineSettings(line.Direction.INPUT, line.Edge.BOTH, line.Bias.PULL_UP)
    settings = {pin: request.settings for pin, request in kernel.requests.items()}
    assert settings == dict.fromkeys((17, 27, 22), wanted)
    kernel.requests[17].value = line.Value.INACTIVE
    assert (parts.buttons.is_down("lower"), parts.buttons.is_down("higher")) == (True, False)
    parts.close()
    lgpio.gpio_claim_alert.assert_not_called()  # it would start lgpio's polling
    assert all(request.released for request in kernel.requests.values())


def test_a_touch_pad_is_pulled_down_and_a_knob_is_read_on_gpiod(kernel, lgpio):
    events, line = queue.SimpleQueue(), gpiod.line
    settings = parse_settings("buttons.active_high = 27\nencoder = {a = 5, b = 6}")
    parts = open_parts(settings, VirtualClock(), events.put)
    pulled_down = {p for p, r in kernel.requests.items() if r.settings.bias is line.Bias.PULL_DOWN}
    assert (pulled_down, set(kernel.requests)) == ({27}, {5, 6, 17, 22, 27})
    for at, (pin, rising) in enumerate(((5, False), (6, False), (5, True), (6, True))):
        kernel.edge(pin, rising, at)
    posted = iter(lambda: events.get(timeout=10), None)
    assert next(e for e in posted if isinstance(e, Gesture)) == Gesture("higher", "press", 0)
    parts.close()
    assert all(request.released for request in kernel.requests.values())


def test_a_bug_in_an_added_input_leaves_the_buttons_working(kernel, lgpio, caplog):
    events = queue.SimpleQueue()
    parts = open_parts(BASIC, VirtualClock(), events.put)
    with Button(26, pin_factory=parts.pins) as pedal:
        pedal.when_pressed = lambda: 1 / 0
        kernel.edge(26, False, 0)
        kernel.edge(27, False, 1)
        assert next_edges(events, 1)[0].button == "guess"
    parts.close()
    assert "ZeroDivisionError" in caplog.text


def test_edges_that_come_while_another_pin_is_read_keep_their_order(kernel, lgpio):
    clock, events = VirtualClock(), queue.SimpleQueue()
    clock.time = 5.0
    parts = open_parts(BASIC, clock, events.put)
    first, *_, last = kernel.requests
    later = [(last, False, 2), (first, True, 3), (last, True, 4)]
    wait = kernel.requests[last].wait_edge_events

    def wait_as_more_come(timeout):
        while later:
            kernel.edge(*later.pop(0))
        return wait(timeout)

    kernel.requests[last].wait_edge_events = wait_as_more_come
    kernel.edge(first, False, 1)
    assert [edge.at for edge in next_edges(events, 4)] == [1, 2, 3, 4]
    parts.close()


def test_edges_keep_the_kernels_stamps_and_order_after_a_stall(kernel, lgpio):
    clock, events, resume = VirtualClock(), queue.SimpleQueue(), threading.Event()
    clock.time = 100.0

    def post_and_stall(event):
        events.put(event)
        if isinstance(event, Edge):
            resume.wait(10)

    parts = open_parts(BASIC, clock, post_and_stall)
    kernel.edge(27, False, 99.0)
    assert next_edges(events, 1) == [Edge("guess", True, 99.0)]
    kernel.edge(22, False, 99.1)
    kernel.edge(17, False, 99.2)
    kernel.edge(22, True, 99.3)
    resume.set()
    edges = next_edges(events, 3)
    parts.close()
    assert edges == [
        Edge("higher", True, 99.1),
        Edge("lower", True, 99.2),
        Edge("higher", False, 99.3),
    ]


def test_a_pulse_too_short_for_the_kernel_to_see_is_no_second_press(kernel, lgpio):
    clock, events = VirtualClock(), queue.SimpleQueue()
    clock.time = 100.0
    parts = open_parts(BASIC, clock, events.put)
    for rising, at in ((False, 99.1), (False, 99.2), (True, 99.3)):
        kernel.edge(27, rising, at)
    edges = next_edges(events, 2)
    parts.close()
    assert edges == [Edge("guess", True, 99.1), Edge("guess", False, 99.3)]


def test_a_silent_buzzer_runs_no_pwm_and_is_left_low(lgpio):
    clock = VirtualClock()
    parts = open_parts(BAR, clock, lambda event: None)
    lgpio.tx_pwm.assert_not_called()
    parts.buzzer.play("turn", 0.1)
    assert lgpio.tx_pwm.call_args.args[1:] == (12, 1319, 1)
    parts.buzzer.advance(5)
    assert lgpio.tx_pwm.call_args.args[1:] == (12, 0, 0)
    assert lgpio.gpio_write.call_args.args[1:] == (12, False)
    parts.close()

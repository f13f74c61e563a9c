import signal
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from hilo_device.app import parts as wiring
from hilo_device.app.loop import Loop
from hilo_device.cli import main
from hilo_device.hal.clock import SystemClock, VirtualClock
from hilo_device.hal.events import PartStatus
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.mock_pins import MockPin, MockPins
from hilo_device.hal.oled.model import OledModel
from hilo_device.settings.model import BAR, BASIC
from hilo_device.sim.device import MockDevice
from tests.support.panels import noise, same


@pytest.fixture
def events():
    return []


@pytest.fixture
def bar(events):
    device = MockDevice(BAR, VirtualClock(), events.append, threaded=False)
    device.parts.display.show(noise(1))
    device.parts.pod.show(noise(2))
    device.parts.lamps.light({"guess", "peek"})
    device.parts.buzzer.play("peek", 1)
    return device


def test_the_mock_device_shows_what_the_drivers_did(bar):
    assert same(bar.picture(), noise(1))
    assert same(bar.picture("pod"), noise(2))
    assert (bar.lit, bar.tone) == ({"guess", "peek"}, 2093)


def test_the_basic_build_has_three_buttons_and_one_panel(events):
    device = MockDevice(BASIC, VirtualClock(), events.append, threaded=False)
    device.push("peek")
    device.parts.lamps.light({"guess"})
    assert (device.parts.pod, device.parts.buzzer, device.tone) == (None, None, None)
    assert not device.lit
    assert events == []


def test_an_unplugged_pod_is_named_and_spares_the_display(bar, events):
    bar.unplug("pod")
    bar.parts.pod.show(noise(3))
    bar.plug("pod")
    for driver in bar.parts.timed:
        driver.advance(1)
    assert events == [PartStatus(Part.POD, Fault.UNPLUGGED), PartStatus(Part.POD, None)]
    assert same(bar.picture("pod"), noise(3))
    assert same(bar.picture(), noise(1))


def test_a_blanked_table_has_nothing_to_wake_for(bar):
    bar.parts.display.show(None)
    bar.parts.pod.show(None)
    bar.parts.buzzer.advance(1)
    assert {driver.due for driver in (*bar.parts.timed, bar.parts.debouncer)} == {None}


def test_closing_blanks_everything_even_if_a_part_fails_to_close(bar, mocker):
    mocker.patch.object(OledModel, "cleanup", side_effect=RuntimeError)
    bar.parts.close()
    bar.parts.close()
    assert bar.picture().getbbox() is bar.picture("pod").getbbox() is bar.tone is None
    assert not bar.lit


def test_a_button_down_at_the_start_is_known_and_in_time_called_stuck(mocker):
    mocker.patch.object(MockPin, "_get_state", lambda pin: pin.info.name != "GPIO27")
    parts = MockDevice(BASIC, VirtualClock(), print, threaded=False).parts
    assert parts.buttons.held_at_start == {"guess"}
    assert parts.debouncer.advance(30) == [PartStatus(Part.GUESS_BUTTON, Fault.STUCK)]


def test_two_spi_panels_share_a_reset_line_that_is_pulsed_before_either_is_set_up(mocker):
    clock, models = VirtualClock(), [OledModel(), OledModel()]
    pins, resets = MockPins(clock), []
    mocker.patch.object(wiring, "open_gpio", return_value=pins)
    inline = type("Inline", (), {"__new__": lambda _, build, clock, report: build(report)})
    mocker.patch.object(wiring, "BackgroundOled", inline)

    class SpiDev:
        def open(self, port, chip_select):
            self.model = models[chip_select]

        def writebytes(self, sent):
            self.model.data(sent) if pins.pin(24).state else self.model.command(*sent)

        def close(self):
            pass

    def reset_line(level):
        resets.append((level, sum(model.bytes_sent for model in models)))

    mocker.patch.object(pins.pin(25), "_set_state", reset_line)
    mocker.patch.dict(sys.modules, {"spidev": mocker.Mock(SpiDev=SpiDev), "RPi": None})
    on_spi = replace(BAR, display=replace(BAR.display, bus="spi"), pod=replace(BAR.pod, bus="spi"))
    parts = wiring.open_parts(on_spi, clock, print)
    parts.display.show(noise(1))
    parts.pod.show(noise(2))
    assert same(models[0].picture(), noise(1))
    assert same(models[1].picture(), noise(2))
    assert resets[-2:] == [(0, 0), (1, 0)]
    parts.close()


def test_the_real_parts_load_no_mock_and_nothing_heavy():
    code = "import sys, hilo_device.app.parts; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "luma.oled.device" in loaded
    assert not loaded & {"pygame", "numpy", "gpiozero.pins.mock", "hilo_device.hal.oled.model"}


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_to_hilo_run_blanks_a_lit_card(name, mocker, tmp_path):
    models = {0x3C: OledModel(), 0x3D: OledModel()}
    lit, handlers = threading.Event(), {}
    models[0x3D].on_write = lambda: models[0x3D].on and lit.set()
    mocker.patch.object(wiring, "open_gpio", return_value=MockPins(SystemClock()))
    mocker.patch.object(wiring, "open_i2c", lambda port, address: models[address])
    mocker.patch("signal.signal", handlers.__setitem__)
    serve = Loop.run

    def peek_and_stop(loop):
        loop.devices.parts.pod.show(noise(1))
        assert lit.wait(10)
        handlers[getattr(signal, name)]()
        serve(loop)

    mocker.patch.object(Loop, "run", peek_and_stop)
    config = tmp_path / "hilo.toml"
    config.write_text('build = "bar"\nreader.kind = "table"\ntv.enabled = false\n')
    assert main(["run", "--config", str(config), "--data", str(tmp_path)]) == 0
    assert not any(model.on for model in models.values())

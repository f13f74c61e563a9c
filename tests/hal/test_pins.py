"""Buttons, lamps and the buzzer, on mock pins."""

import gc
from typing import get_args

import pytest
from gpiozero import PinInvalidState

from hilo_device.hal.buttons import ButtonLamps, PinButtons, Switch
from hilo_device.hal.buzzer import Buzzer
from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.controls import Controls
from hilo_device.hal.events import Edge
from hilo_device.hal.mock_pins import MockPin, MockPins
from hilo_device.hal.ports import TUNES, Cue


@pytest.fixture
def clock():
    return VirtualClock()


@pytest.fixture
def pins(clock):
    return MockPins(clock)


def test_buttons_post_every_edge_even_after_garbage_is_collected(pins, clock):
    events = []
    buttons = PinButtons([Switch("guess", 27)], pins, clock, Controls(events.append))
    gc.collect(0)
    pins.pin(27).drive_low()
    clock.time = 0.001
    pins.pin(27).drive_high()
    buttons.close()
    pins.pin(27).drive_low()
    assert events == [Edge("guess", True, 0), Edge("guess", False, 0.001)]


def test_a_stamp_from_another_clock_is_replaced(clock):
    pins, events = MockPins(VirtualClock()), []
    controls = Controls(events.append)
    buttons = PinButtons([Switch("guess", 27)], pins, clock, controls)
    pins.clock.time, clock.time = 1_800_000_000, 5
    pins.pin(27).drive_low()
    assert events == [Edge("guess", True, 5)]
    assert controls.is_down("guess")
    buttons.close()


def test_mock_pins_keep_no_history_and_refuse_what_lgpio_refuses(pins):
    pin = pins.pin(12)
    pin.output_with_state(1)
    assert len(pin.states) == 1
    with pytest.raises(PinInvalidState):
        pin.frequency = 10_001


def test_a_lamp_that_fails_is_tried_again_and_stops_no_other(pins, mocker):
    lamps = ButtonLamps({"lower": 16, "guess": 20}, pins)
    failing = mocker.patch.object(pins.pin(16), "_change_state", side_effect=RuntimeError)
    lamps.light({"lower", "guess", "peek"})
    assert (pins.pin(16).state, pins.pin(20).state) == (0, 1)
    mocker.stop(failing)
    lamps.light({"lower"})
    assert (pins.pin(16).state, pins.pin(20).state) == (1, 0)


@pytest.mark.parametrize("cue", get_args(Cue))
def test_each_cue_plays_its_tune_and_ends_in_silence(cue, pins, clock):
    buzzer, pin, heard = Buzzer(12, pins, clock), pins.pin(12), []
    buzzer.play(cue, 1)
    while buzzer.due is not None:
        heard.append((pin.frequency if pin.state else 0, pytest.approx(buzzer.due - clock.time)))
        clock.time = buzzer.due
        buzzer.advance(clock.time)
    assert heard == list(TUNES[cue])
    assert clock.time < 1
    assert (pin.frequency, pin.state) == (None, 0)


def test_each_step_of_volume_is_a_wider_pulse_in_whole_per_cents(pins, clock):
    buzzer, duties = Buzzer(12, pins, clock), []
    for step in range(1, 11):
        buzzer.play("turn", step / 10)
        duties.append(int(pins.pin(12).state * 100))
    assert duties == sorted(set(duties))
    assert (duties[0], duties[-1]) == (1, 50)


def test_late_notes_are_dropped_and_a_new_cue_cuts_in(pins, clock, mocker):
    buzzer = Buzzer(12, pins, clock)
    buzzer.play("win", 1)
    buzzer.play("error", 1)
    assert pins.pin(12).frequency == TUNES["error"][0][0]
    pitches = mocker.spy(MockPin, "_set_frequency")
    buzzer.advance(5)
    assert [call.args[1] for call in pitches.call_args_list] == [None]


def test_a_buzzer_whose_pwm_fails_raises_nothing_and_still_goes_quiet(pins, clock, mocker):
    buzzer = Buzzer(12, pins, clock)
    buzzer.play("win", 1)
    mocker.patch.object(pins.pin(12), "_set_frequency", side_effect=RuntimeError)
    buzzer.play("hit", 1)
    buzzer.advance(5)
    assert pins.pin(12).state == 0
    mocker.stopall()

"""Every kind of control, as the gestures that it makes."""

import pytest

from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.events import Edge, Gesture, PartStatus
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.usb import devices
from hilo_device.hal.usb.devices import AXIS, KEY
from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.device import MockDevice

KEYBOARD = 'build = "keyboard"\n'


class Bench:
    def __init__(self, toml):
        self.clock, self.events = VirtualClock(), []
        self.device = MockDevice(parse_settings(toml), self.clock, self.events.append, False)
        self.usb, self.parts = self.device.usb, self.device.parts

    def wait(self, seconds=0.1):
        """What the table would be told, as words such as "guess press"."""
        self.clock.time += seconds
        self.device.poll_usb()
        told = []
        for event in self.events:
            told += self.parts.debouncer.feed(event) if isinstance(event, Edge) else [event]
        self.events.clear()
        told += self.parts.debouncer.advance(self.clock.time)
        return [f"{e.button} {e.kind}" if isinstance(e, Gesture) else e for e in told]

    def switch(self, pin, pressed):
        self.device.set_switch(pin, pressed)
        return self.wait()

    def send(self, device, *event):
        device.send(*event)
        return self.wait()


def test_two_pins_of_one_button_make_one_push_while_they_overlap():
    bench = Bench("buttons.guess = [27, 4]")
    moves = [(27, True), (4, True), (27, False), (4, False), (4, True)]
    told = [bench.switch(*move) for move in moves]
    assert told == [["guess press"], [], [], ["guess release"], ["guess press"]]


def test_a_stuck_pin_does_not_silence_the_buttons_other_pin():
    bench = Bench("buttons.guess = [27, 4]")
    bench.switch(27, True)
    assert bench.wait(31)[-1] == PartStatus(Part.GUESS_BUTTON, Fault.STUCK)
    assert bench.switch(4, True)[-1] == "guess press"
    assert bench.switch(4, False) == ["guess release"]


@pytest.mark.parametrize(("key", "pull"), [("active_high", "down"), ("normally_closed", "up")])
def test_a_control_that_is_high_while_pressed_rests_low(key, pull):
    bench = Bench(f"buttons.{key} = [27]")
    pin, other = bench.device.pins.pin(27), bench.device.pins.pin(17)
    assert (pin.pull, pin.state, other.pull, other.state) == (pull, 0, "up", 1)
    assert (bench.parts.buttons.held_at_start, bench.wait(60)) == (frozenset(), [])
    pin.drive_high()
    assert bench.wait(0.55) == ["guess press", "guess hold"]
    pin.drive_low()
    assert bench.wait(0.02) == ["guess release"]


def test_a_knob_counts_whole_clicks_however_fast_and_no_chatter():
    bench = Bench("encoder = {a = 5, b = 6}")
    a, b = bench.device.pins.pin(5), bench.device.pins.pin(6)
    for move in (a.drive_low, a.drive_high, a.drive_low, b.drive_low, b.drive_high, a.drive_high):
        move()
    assert bench.wait() == []
    bench.device.turn(20)
    bench.device.turn(-1)
    assert bench.wait() == ["higher press", "higher release"] * 20 + [
        "lower press",
        "lower release",
    ]


def test_up_is_released_as_what_it_was_pressed_as():
    bench = Bench('build = "adafruit-oled-bonnet"')
    assert bench.switch(17, True) == ["higher press"]
    bench.parts.buttons.list_on_show = True
    assert bench.switch(17, False) == ["higher release"]
    assert bench.switch(17, True) == ["lower press"]


def test_a_keyboards_own_repeat_is_no_press_and_a_late_read_keeps_a_tap():
    bench = Bench(KEYBOARD)
    keyboard = bench.device.keyboard
    assert bench.send(keyboard, KEY, devices.ENTER, 1) == ["guess press"]
    assert bench.send(keyboard, KEY, devices.ENTER, 2) == []
    assert bench.send(keyboard, KEY, devices.ENTER, 0) == ["guess release"]
    keyboard.send(KEY, devices.ESC, 1)
    bench.clock.time += 0.05
    keyboard.send(KEY, devices.ESC, 0)
    assert bench.wait(3) == ["back press", "back release"]


def test_a_gamepad_plays_once_plugged_in_and_a_wavering_stick_presses_once():
    bench = Bench(KEYBOARD)
    pad = bench.usb.plug_gamepad()
    bench.wait()
    tilts = [
        bench.send(pad, AXIS, devices.STICK_X, x) for x in (15000, 21000, 18000, 21000, -30000)
    ]
    assert tilts[:4] == [[], ["higher press"], [], []]
    assert sorted(tilts[4]) == ["higher release", "lower press"]
    bench.send(pad, AXIS, devices.STICK_X, 0)
    assert bench.send(pad, AXIS, devices.HAT_Y, -1) == ["higher press"]
    assert bench.send(pad, KEY, devices.SOUTH, 1) == ["guess press"]


def test_an_arcade_encoders_keys_can_be_given_other_jobs():
    bench = Bench(f"{KEYBOARD}usb.guess = [{devices.JOYSTICK_1}]")
    arcade = bench.usb.plug_arcade_encoder()
    bench.wait()
    assert bench.send(arcade, AXIS, devices.STICK_X, 127) == []
    assert bench.send(arcade, AXIS, devices.STICK_X, 0) == ["lower press"]
    assert bench.send(arcade, KEY, devices.JOYSTICK_1, 1) == ["guess press"]
    assert bench.send(arcade, KEY, devices.JOYSTICK_1 + 2, 1) == ["higher press"]


@pytest.mark.parametrize("lost", ["the cable", "some events"])
def test_a_held_key_is_let_go_when_its_release_cannot_arrive(lost):
    bench = Bench(KEYBOARD)
    bench.send(bench.device.keyboard, KEY, devices.P, 1)
    bench.device.keyboard.send(devices.SYNC, devices.EVENTS_DROPPED, 0)
    bench.device.keyboard.plugged = lost != "the cable"
    assert "peek release" in bench.wait() + bench.wait()


@pytest.mark.parametrize(("toml", "needed"), [(KEYBOARD, True), ("usb.enabled = true", False)])
def test_no_device_is_a_fault_only_where_there_are_no_other_buttons(toml, needed):
    bench = Bench(toml)
    bench.device.keyboard.plugged = False
    assert bench.wait() + bench.wait() == [PartStatus(Part.USB_CONTROLS, Fault.UNPLUGGED)] * needed
    bench.usb.plug_keyboard()
    assert bench.wait() == [PartStatus(Part.USB_CONTROLS, None)] * needed


@pytest.mark.parametrize(
    ("error", "fault"), [(PermissionError, Fault.NO_PERMISSION), (ImportError, Fault.NO_EVDEV)]
)
def test_a_device_that_will_not_open_is_tried_again_before_it_is_reported(mocker, error, fault):
    bench = Bench("usb.enabled = true")
    bench.device.keyboard.plugged = False
    bench.usb.plug_gamepad()
    mocker.patch.object(bench.usb, "open", side_effect=error)
    assert [bench.wait(), bench.wait()] == [[], [PartStatus(Part.USB_CONTROLS, fault)]]


def test_only_what_can_play_is_taken_and_a_keyboard_can_be_given_back():
    bench = Bench(KEYBOARD)
    keyboard, mouse = bench.device.keyboard, bench.usb.plug("Mouse", [0x110], {0: (0, 999)})
    bench.wait()
    assert (keyboard.grabbed, mouse.grabbed) == (True, False)
    for key in (devices.CTRL, devices.ALT, devices.F2):
        bench.send(keyboard, KEY, key, 1)
    bench.wait()
    assert not keyboard.grabbed

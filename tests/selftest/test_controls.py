"""Each kind of control has its place in the self-test."""

import pytest

from hilo_device.hal.usb import devices
from hilo_device.selftest.checks import UseControl
from tests.selftest.answering import asking, begin, faults, found, reach, scene
from tests.support.pictures import assert_picture, sheet_of

HAT = 'build = "waveshare-oled-hat"'
KNOB = "encoder = {a = 5, b = 6}\n"


def use_each(table, dead=(), pictures=None):
    """Work each control as it is asked for, and then say yes to the rest."""
    device = table.device
    while asking(table) not in (None, "Display picture", "TV picture"):
        question = scene(table).question
        if pictures is not None:
            pictures[f"{len(pictures)} {asking(table)}"] = table.picture()
        if not isinstance(question, UseControl):
            table.press(question.button)
        elif question.origin in dead:
            table.press("guess")  # another pin proves nothing of this one
            table.wait(10)
        elif question.origin == "knob":
            device.turn(1)
        else:
            for down in (True, False):
                if question.origin == "usb":
                    device.keyboard.send(devices.KEY, devices.UP, down)
                    device.poll_usb()
                else:
                    device.set_switch(question.origin, down)
                table.wait(0.1)
        table.wait(0.5)
    reach(table)


@pytest.mark.parametrize(
    ("toml", "parts"),
    [
        (HAT, ["BACK button", "GUESS on GPIO 13", "UP on GPIO 6", "DOWN on GPIO 19", "USB keys"]),
        ('build = "adafruit-oled-bonnet"', ["BACK button", "GUESS on GPIO 4", "Display"]),
        ('build = "keyboard"', ["PEEK button", "USB controls", "TV"]),
        (KNOB, ["LOWER button", "Knob"]),
        (KNOB + "buttons = {lower = 'none', higher = 'none'}", ["LOWER button", "HIGHER button"]),
        ("buttons = {active_high = 17, normally_closed = 22}", ["LOWER button", "HIGHER button"]),
    ],
)
def test_sound_controls_are_each_verified(start_hilo_table, toml, parts):
    table = start_hilo_table(toml)
    begin(table)
    use_each(table)
    assert {found(table)[part].state for part in parts} == {"verified"}
    assert (faults(table), table.loop.bugs) == ({}, 0)


@pytest.mark.parametrize(
    ("toml", "pin", "fix"),
    [
        (HAT, 13, "all 40 pins"),
        ("buttons = {guess = [27, 13], active_high = 13}", 13, "output to header pin 33"),
    ],
)
def test_a_dead_second_pin_is_found_though_the_first_works(start_hilo_table, toml, pin, fix):
    table = start_hilo_table(toml)
    begin(table)
    use_each(table, dead=[pin])
    assert list(faults(table)) == [f"GUESS on GPIO {pin}"]
    assert fix in faults(table)[f"GUESS on GPIO {pin}"].fix


def test_a_usb_key_with_no_job_shows_its_number(start_hilo_table):
    table = start_hilo_table('build = "keyboard"')
    begin(table)
    assert "LEFT" in table.board.detail
    table.device.keyboard.send(devices.KEY, devices.CTRL, 1)
    table.device.poll_usb()
    table.wait(1)
    assert "Key 29" in table.board.detail
    use_each(table)
    assert "Key 29" in found(table)["LOWER button"].seen


def test_the_screens_name_the_boards_own_controls(start_hilo_table):
    pictures = {}
    for toml in (HAT, 'build = "adafruit-oled-bonnet"', KNOB):
        table = start_hilo_table(toml)
        begin(table)
        use_each(table, pictures=pictures)
    assert_picture(sheet_of(pictures), "oled/self_test_controls")

"""A card that is flashed again: a backup on it, a ready-made board, a keyboard and a clock chip."""

import json
from pathlib import Path

import pytest

from firmware.pi_image.checks.card import Card
from firmware.pi_image.checks.emulator import CLOCK_CHIP, OLED, Pi, add_test_files
from firmware.pi_image.checks.reference_table import AT_HOME, NOTICE, ReferenceTable, records_of
from hilo_device.settings.model import ADAFRUIT_BONNET, BASIC
from hilo_device.sim.driver import TableDriver
from hilo_device.storage.backup import write_backup

JOYSTICK_IN = 4
SETTINGS = "# From the old card\n"


@pytest.fixture(scope="module")
def old_card(tmp_path_factory) -> Path:
    """The data of a table with a game just begun."""
    table = TableDriver(BASIC, data := tmp_path_factory.mktemp("old"), new=True)
    table.wait(NOTICE)
    table.press(*AT_HOME, "guess", "guess", "guess")
    return data


@pytest.fixture(scope="module")
def pi(tmp_path_factory, old_card):
    card = Card(tmp_path_factory.mktemp("new"))
    add_test_files(card)
    write_backup(old_card, card.folder / "Friday night.zip", SETTINGS)
    card.copy(card.folder / "Friday night.zip")
    with Pi(card, *OLED, *CLOCK_CHIP, "-rtc", "base=2040-06-01") as pi:
        pi.wait_until_ready()
        yield pi


def turns(pi):
    return json.loads(pi.sh("hilo export"))["turns"]


def test_the_backup_is_restored_and_put_away(pi):
    assert pi.card.read("restore.txt").startswith("Friday night.zip was restored: 1 game.")
    assert pi.card.read("hilo.toml") == SETTINGS
    assert "Friday night.zip" not in pi.card.names()
    assert pi.sh("find /var/lib/hilo ! -user hilo") == ""


def test_the_date_comes_from_the_clock_chip(pi):
    assert pi.sh("date +%F") == "2040-06-01"
    assert pi.probe("date") == "True"


def test_a_bonnet_is_found_by_a_press_and_plays_the_old_game(pi, old_card):
    pi.pins = {"joystick": JOYSTICK_IN, **ADAFRUIT_BONNET.buttons.fitted}
    pi.press("joystick")
    pi.until("grep -q bonnet /var/lib/hilo/found-build.txt")
    reference = ReferenceTable(pi, records_of(pi), ADAFRUIT_BONNET)
    reference.check_same_picture()
    reference.press("guess")
    card = reference.card
    reference.guess_wrong()
    reference.press("guess")
    assert [turn["card"] for turn in turns(pi)] == [card]


def test_a_usb_keyboard_that_is_plugged_in_plays_the_next_turn(pi, monkeypatch):
    keys = {"lower": "left", "guess": "ret", "higher": "right"}

    def type_keys(*buttons):
        for button in buttons:
            pi.monitor(f"sendkey {keys[button]} 100")
            pi.sh("sleep 0.7")

    pi.monitor("device_add usb-kbd")
    pi.until(f"ls -l /proc/{pi.service('MainPID')}/fd | grep -q /dev/input/event")
    monkeypatch.setattr(pi, "press", type_keys)
    pi.press("guess")
    reference = ReferenceTable.at_start_of_turn(pi, ADAFRUIT_BONNET)
    card = reference.card
    reference.guess_wrong()
    reference.press("guess")
    assert turns(pi)[1]["card"] == card
    assert pi.service("NRestarts") == "0"

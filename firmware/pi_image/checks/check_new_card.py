"""A card that Imager has flashed again, with its settings and a backup on it. One boot.

The table has a ready-made board, a keyboard, a clock chip and a simulated radio.
"""

import hashlib
import json
from pathlib import Path

import pytest

from firmware.pi_image.checks.card import CACHE, Card, run
from firmware.pi_image.checks.check_network import note_once, radios, state_once
from firmware.pi_image.checks.emulator import CLOCK_CHIP, OLED, Pi, add_test_files
from firmware.pi_image.checks.reference_table import AT_HOME, NOTICE, ReferenceTable
from hilo_device.hal.drives import FOLDER
from hilo_device.hal.network import NetworkState
from hilo_device.settings import imager
from hilo_device.settings.model import ADAFRUIT_BONNET, BASIC
from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.driver import TableDriver
from hilo_device.storage.backup import write_backup
from hilo_device.storage.restoring import check_backup
from tests.system.test_imager import LION, PRESEED, WIFI_KEY

JOYSTICK_IN = 4
SETTINGS = "idle.blank_after = 1234\n"
PASSWORD = "pints all round"
IN_2042 = 2_300_000_000


class PiWithRadios(Pi):
    stand_ins = (*Pi.stand_ins, "radios.sh add")


def customise_as_imager_does(card):
    run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", card.folder / "laptop")
    public = (card.folder / "laptop.pub").read_text().strip()
    key = hashlib.pbkdf2_hmac("sha1", PASSWORD.encode(), LION.encode(), 4096, 32).hex()
    card.write(imager.NAME, PRESEED.replace("PUBLIC KEY", public).replace(WIFI_KEY, key).encode())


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
    customise_as_imager_does(card)
    card.copy(card.folder / "Friday night.zip", card.folder / "laptop")
    card.copy(CACHE / "base/unpacked/usr/bin/busybox")
    with PiWithRadios(card, *OLED, *CLOCK_CHIP, "-rtc", "base=2040-06-01") as pi:
        pi.wait_until_ready()
        yield pi


def turns(pi):
    return json.loads(pi.sh("hilo export"))["turns"]


def test_the_backup_is_restored_and_put_away(pi):
    assert pi.card.read("restore.txt").startswith("Friday night.zip was restored: 1 game.")
    assert parse_settings(pi.card.read("hilo.toml")) == parse_settings(SETTINGS)
    assert "Friday night.zip" not in pi.card.names()
    assert pi.sh("find /var/lib/hilo ! -user hilo") == ""


def test_the_date_comes_from_the_clock_chip(pi):
    assert pi.sh("date +%F") == "2040-06-01"
    assert pi.probe("date") == "True"


def test_a_bonnet_is_found_by_a_press_and_plays_the_old_game(pi, old_card):
    pi.pins = {"joystick": JOYSTICK_IN, **ADAFRUIT_BONNET.buttons.fitted}
    pi.press("joystick")
    pi.until("grep -q bonnet /var/lib/hilo/found-build.txt")
    reference = ReferenceTable.at_go_on(pi, ADAFRUIT_BONNET)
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


def test_the_owners_menu_copies_the_records_in_imagers_time_zone(pi):
    pi.sh("systemctl restart hilo")
    reference = ReferenceTable.at_go_on(pi, ADAFRUIT_BONNET)
    reference.open_owners_menu()
    reference.choose("Copy the records")
    reference.go_to("The HILO drive")
    pi.press("guess")
    pi.until(f"ls '/boot/firmware/{FOLDER}'/hilo-backup*.zip")
    pi.until("findmnt -no options /boot/firmware | grep -q ^ro,")
    (copied := pi.card.folder / "copied").mkdir()
    pi.card.mtools("mcopy", f"::{FOLDER}/hilo-*", copied)
    files = {file.suffix: file for file in copied.iterdir()}
    assert files.keys() == {".jsonl", ".csv", ".xlsx", ".zip"}
    assert 'time_zone = "Europe/London"' in check_backup(files[".zip"]).settings


def test_it_joins_imagers_wifi_in_imagers_country(pi):
    radios(pi, "router", LION, PASSWORD, IN_2042)
    assert state_once(pi, "192.168.77.50") == NetworkState(True, "192.168.77.50", LION)
    assert "country GB" in pi.sh("iw reg get")


def test_ssh_takes_imagers_key_and_the_table_has_imagers_name(pi):
    pi.sh("install -m 600 /boot/firmware/laptop /run/laptop")
    options = "-o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null"
    ssh = f"ip netns exec bar ssh -q {options} -i /run/laptop root@192.168.77.50"
    assert pi.sh(f"{ssh} hostname") == "snug"
    note_once(pi, "ssh root@snug.local")

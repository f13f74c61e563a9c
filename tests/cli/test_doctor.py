import json
import os
import subprocess
import sys

import pytest

from hilo_device.errors import HiloError
from hilo_device.hal.events import DieShaken
from hilo_device.selftest import standalone
from hilo_device.selftest import standalone as terminal
from hilo_device.settings.loading import settings_for_table
from hilo_device.sim.device import MockDevice
from hilo_device.storage.journal import Journal
from tests.support import people as do
from tests.support.running import hilo
from tests.support.usb import Device

PAIRED = tuple(f"AA:BB:CC:DD:EE:0{die}" for die in range(3))
SETTINGS = '[reader]\nkind = "table"\n[tv]\nenabled = false\n'


@pytest.fixture
def examine(tmp_path, monkeypatch):
    """Run the command, and give its status and its checks by part."""
    monkeypatch.setattr("hilo_device.selftest.computer.SENSORS", tmp_path)

    def run(*flags, settings=SETTINGS):
        (config := tmp_path / "hilo.toml").write_text(settings)
        ran = hilo("doctor", "--json", "--config", config, "--data", tmp_path / "data", *flags)
        said = json.loads(ran.out)
        assert said["ok"] == (ran.status == 0)
        return ran.status, {check["part"]: check for check in said["checks"]}

    return run


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    monkeypatch.setattr("hilo_device.hal.gpio.DEVICES", tmp_path)


@pytest.fixture
def pi(mocker):
    """A header of mock pins, and a self-test in a hurry. Gives the devices that were opened."""
    devices = []

    def open_parts(settings, clock, post):
        devices.append(MockDevice(settings, clock, post, threaded=False))
        return devices[-1].parts

    mocker.patch("hilo_device.cli.run.open_parts", open_parts)
    mocker.patch("hilo_device.hal.gpio.find_chip", return_value=0)
    mocker.patch("hilo_device.hal.gpio.chip_label", return_value="pinctrl-bcm2835")
    mocker.patch("hilo_device.selftest.scenes.UNDER_LOAD", 0)
    mocker.patch("hilo_device.selftest.questions.SelfTestScene.timeout", 0.01)
    return devices


def test_on_a_laptop_it_points_to_the_simulator_and_leaves_nothing(examine, laptop, tmp_path):
    status, checks = examine()
    assert (status, checks["Settings"]["state"]) == (1, "verified")
    assert "hilo sim" in checks["GPIO"]["mend"]
    assert not (tmp_path / "data").exists()


def test_it_shows_what_a_reader_said_that_it_could_not_read(examine, laptop, mocker):
    mocker.patch("hilo_device.selftest.standalone.LISTEN_FOR", 0.3)
    mocker.patch("hilo_device.hal.readers.plain.QUIET", 0)
    device = Device()
    device.say(b"Dice 1: 2, Dice 2: 4, Dice 3: 5\r\n")
    reader = examine(settings=f'[reader]\nkind = "plain"\nport = "{device.path}"')[1]["Dice reader"]
    device.unplug()
    assert (reader["state"], "Dice 1: 2, Dice 2: 4" in reader["seen"]) == ("fault", True)
    assert 'format = "labelled"' in reader["mend"]


def test_an_empty_data_folder_stays_empty(examine, laptop, tmp_path):
    (data := tmp_path / "data").mkdir()
    assert examine()[1]["Storage"]["state"] == "verified"
    assert not list(data.iterdir())


def test_it_tries_the_dice_that_were_paired_at_the_table(
    examine, laptop, start_hilo_table, tmp_path, mocker
):
    pixels = '[reader]\nkind = "pixels"'
    with start_hilo_table(pixels, data=tmp_path / "data") as table:
        do.become_owner(table)
        do.choose(table, "Pair the dice")
        do.post(table, *(DieShaken(address, "Pixel") for address in PAIRED))
    opened = mocker.patch.object(standalone, "open_reader", side_effect=HiloError("no bleak"))
    assert "bluetooth" in examine(settings=pixels)[1]["Dice reader"]["mend"]
    assert opened.call_args.args[0].pixels == PAIRED


def test_a_mistake_in_the_settings_is_named_by_its_line(examine, pi):
    status, checks = examine(settings=f"{SETTINGS}[buttons]\nguess = 2")
    assert (status, checks["Settings"]["state"]) == (1, "fault")
    assert "line 6" in checks["Settings"]["seen"]


def test_a_running_table_is_not_disturbed(examine, pi, tmp_path):
    running = Journal(tmp_path / "data")
    status, checks = examine()
    running.close()
    assert (status, pi, checks["Storage"]["state"]) == (1, [], "verified")
    assert "systemctl stop hilo" in checks["GPIO"]["mend"]


def test_pins_that_cannot_be_had_are_a_fault(examine, pi, mocker):
    busy = HiloError("Cannot use the GPIO pins: busy. Stop it.")
    mocker.patch("hilo_device.cli.run.open_parts", side_effect=busy)
    gpio = examine()[1]["GPIO"]
    assert (gpio["state"], gpio["mend"]) == ("fault", "Stop it.")


def test_with_nobody_there_it_claims_only_what_it_verified(examine, pi, tmp_path):
    status, checks = examine()
    left = [part for part, check in checks.items() if check["state"] == "unconfirmed"]
    assert status == 0
    assert left == ["LOWER button", "GUESS button", "HIGHER button", "Display picture"]
    assert "no faults, 4 to confirm" in (tmp_path / "data/doctor.txt").read_text()
    assert pi[0].picture().getbbox() is None


def test_a_person_answers_by_button_and_by_keyboard(examine, pi, mocker):
    keyboard, typing = os.pipe()
    mocker.patch.object(terminal, "sys").stdin.fileno.return_value = keyboard

    def person(text, **_):
        if "Press LOWER" in text:
            pi[0].push("lower")
        elif "Press GUESS" in text:
            pi[0].release("lower")
            os.write(typing, b"y\nn\n")  # only a press can pass a button
        elif "Press HIGHER" in text:
            os.write(typing, b"\n")
        elif "frame" in text:
            os.write(typing, b"Yes\r\n")

    mocker.patch.object(terminal, "print", person, create=True)
    status, checks = examine("--ask")
    os.close(typing)
    asked = ("LOWER button", "GUESS button", "HIGHER button", "Display picture")
    states = [checks[part]["state"] for part in asked]
    assert (status, states) == (1, ["verified", "fault", "unconfirmed", "confirmed"])


def test_a_dip_under_load_is_not_forgotten(examine, pi, mocker):
    mocker.patch("hilo_device.selftest.computer.undervoltage", side_effect=[True, False])
    mocker.patch("hilo_device.selftest.scenes.scene_for", return_value=None)
    assert examine("--ask")[1]["Power"]["state"] == "fault"


def test_an_ordinary_start_loads_none_of_the_self_test():
    probe = (
        "import sys, hilo_device.cli.run\n"
        "print(*[m for m in sys.modules if m.startswith('hilo_device.selftest')])"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == ""


def test_a_guessed_encoding_is_reported_and_is_no_fault(examine, laptop, tmp_path):
    (file := tmp_path / "old.toml").write_bytes('players = ["Zoë", "Bo"]'.encode("cp1252"))
    settings = examine("--config", file)[1]["Settings"]
    assert settings["state"] == "verified"
    assert "encoding was guessed" in settings["seen"]


def test_with_an_emptied_settings_file_it_tests_the_build_that_the_table_plays_on(tmp_path):
    file, data = tmp_path / "hilo.toml", tmp_path / "data"
    file.write_text('build = "bar"')
    settings_for_table(file, data)
    file.write_text("")
    assert standalone.settings_in_force(file, data).build == "bar"

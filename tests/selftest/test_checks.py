"""Each check, against a made-up /sys, a real folder, or a bus that answers as told."""

import errno
from dataclasses import replace

import pytest
from luma.core.error import DeviceNotFoundError

from hilo_device.errors import HiloError
from hilo_device.hal.events import ReaderStatus
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.readers.declaration import ReaderSettings
from hilo_device.selftest import computer, extras, panel
from hilo_device.selftest.checks import Check, save
from hilo_device.settings.model import BAR, BASIC, Sound
from hilo_device.settings.parsing import parse_settings
from hilo_device.storage.journal import Journal
from hilo_device.texts.camera import describe
from hilo_device.vision.findings import Focus, Resolution


def by_part(checks):
    return {check.part: check for check in checks}


@pytest.mark.parametrize(("alarm", "state"), [("0", "verified"), ("1", "fault"), (None, "skipped")])
def test_undervoltage_is_read_from_the_sensor_of_that_name(tmp_path, monkeypatch, alarm, state):
    monkeypatch.setattr(computer, "SENSORS", tmp_path)
    for number, (name, value) in enumerate({"other": "1", "rpi_volt": alarm}.items()):
        if value:
            (sensor := tmp_path / f"hwmon{number}").mkdir()
            (sensor / "name").write_text(f"{name}\n")
            (sensor / "in0_lcrit_alarm").write_text(f"{value}\n")
    assert computer.power(computer.undervoltage()).state == state


def test_storage_is_tried_and_left_as_it_was(tmp_path):
    assert computer.storage(tmp_path / "not" / "yet").state == "verified"
    assert not list(tmp_path.iterdir())
    Journal(tmp_path).close()
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert computer.storage(tmp_path).state == "verified"
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_damaged_database_is_a_fault(tmp_path):
    Journal(tmp_path).close()
    stored = tmp_path / "hilo.db"
    stored.write_bytes(stored.read_bytes()[:4096] + b"\xff" * 8192)
    assert "data damaged" in computer.storage(tmp_path).seen


@pytest.mark.parametrize(
    ("code", "fix"), [(errno.ENOSPC, "Wipe"), (errno.EROFS, "new card"), (errno.EACCES, "user")]
)
def test_a_failing_card_gets_the_fix_for_its_fault(tmp_path, mocker, code, fix):
    mocker.patch("os.fsync", side_effect=OSError(code, ""))
    check = computer.storage(tmp_path)
    assert check.state == "fault"
    assert fix in check.fix


def test_a_display_at_the_other_address_is_found(mocker):
    open_i2c = mocker.patch("hilo_device.hal.oled.buses.open_i2c")
    display = by_part(panel.displays(BASIC, {Part.DISPLAY: Fault.UNPLUGGED}, mock=False))["Display"]
    assert display.fix == "Under [display] in hilo.toml, set address = 0x3D"
    open_i2c.assert_called_once_with(None, 0x3D)
    open_i2c.return_value.command.side_effect = DeviceNotFoundError()
    display = by_part(panel.displays(BASIC, {Part.DISPLAY: Fault.UNPLUGGED}, mock=False))["Display"]
    assert "SDA to header pin 3, SCL to header pin 5" in display.fix


def test_a_bus_that_is_off_is_one_fault_for_both_panels():
    off = dict.fromkeys((Part.DISPLAY, Part.POD), Fault.I2C_OFF)
    faults = [c for c in panel.displays(BAR, off, mock=False) if c.state == "fault"]
    assert [fault.part for fault in faults] == ["I2C bus"]
    assert "dtparam=i2c_arm=on" in faults[0].fix


def test_the_bus_gives_its_speed(tmp_path, monkeypatch):
    monkeypatch.setattr("hilo_device.hal.oled.buses.I2C_ADAPTERS", tmp_path)
    (node := tmp_path / "i2c-1/device/of_node").mkdir(parents=True)
    (node / "clock-frequency").write_bytes(b"\x00\x06\x1a\x80")
    assert "400 kHz" in by_part(panel.displays(BASIC, {}, mock=False))["I2C bus"].seen


def test_an_spi_panel_cannot_answer_so_is_never_verified():
    checks = by_part(panel.displays(parse_settings('[display]\nbus = "spi"'), {}, mock=False))
    assert list(checks) == ["SPI bus", "Display picture"]
    assert "DC to header pin 18" in checks["Display picture"].fix


@pytest.mark.parametrize(
    ("kind", "opened", "status", "state", "fix"),
    [
        ("keyed", False, None, "skipped", ""),
        ("auto", True, ReaderStatus("missing", Fault.UNPLUGGED), "skipped", ""),
        ("auto", True, ReaderStatus("missing", Fault.NO_HEARTBEAT), "fault", "flash-dice"),
        ("auto", True, ReaderStatus("missing", Fault.NO_PORT_PERMISSION), "fault", "dialout"),
        ("pico", True, ReaderStatus("missing", Fault.UNPLUGGED), "fault", "USB"),
        ("pico", True, ReaderStatus("refused", Fault.COCKED_DIE), "verified", ""),
        ("plain", False, None, "fault", "port"),
        ("pixels", True, ReaderStatus("missing", Fault.NOT_PAIRED), "fault", "Pair"),
        ("camera", True, None, "fault", "camera"),
    ],
)
def test_readers(kind, opened, status, state, fix):
    check = next(extras.reader(ReaderSettings(kind), opened, status))
    assert check.state == state
    assert fix in check.fix


def test_the_cameras_aim_becomes_checks(mocker):
    seen = [Resolution(640, 480), Focus(False)]
    mocker.patch("hilo_device.hal.readers.camera.aim", return_value=seen)
    assert list(extras.inspect_reader(ReaderSettings("camera"), None)) == [
        Check("Camera", "verified", "640x480."),
        Check("Camera focus", "fault", "Blurred.", describe(Focus(False)).advice),
    ]


def test_a_tv_and_a_speaker_that_do_not_open_say_why(mocker):
    mocker.patch("hilo_device.hal.hdmi.connected_screens", return_value=["card0-HDMI-A-1"])
    mocker.patch("hilo_device.hal.hdmi.video_driver", side_effect=HiloError("no KMS"))
    mocker.patch("hilo_device.hal.speaker.sound_card", side_effect=HiloError("no ALSA"))
    settings = replace(BASIC, sound=Sound(speaker=True))
    faults = extras.try_opening(settings, with_tv=True)
    (tv,) = extras.tv(settings, faults[Part.TV], mock=False)
    (sound,) = extras.sound(settings, faults[Part.SPEAKER])
    assert (tv.state, sound.state) == ("fault", "fault")
    assert "no KMS" in tv.seen
    assert "no ALSA" in sound.seen


def test_a_report_that_cannot_be_left_is_only_logged(tmp_path, caplog):
    (file := tmp_path / "file").touch()
    save(file, "text")
    assert "Cannot leave" in caplog.text

import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from hilo_device.errors import HiloError
from hilo_device.hal.clock import SystemClock
from hilo_device.hal.events import ReaderStatus
from hilo_device.hal.faults import Fault
from hilo_device.hal.readers.declaration import Advice, Declaration, ReaderSettings
from hilo_device.hal.readers.kinds import READERS, open_reader
from hilo_device.schema import Section, checks, setting
from hilo_device.selftest import extras
from hilo_device.settings.errors import SettingsError
from hilo_device.settings.parsing import parse_settings
from hilo_device.settings.writing import as_toml, template
from tests.support.usb import Bus


@pytest.mark.parametrize("kind", ["table", "keyed"])
def test_some_kinds_have_no_reader(kind):
    assert open_reader(ReaderSettings(kind), SystemClock(), print) is None


@pytest.mark.parametrize("kind", ["auto", "pico"])
def test_absent_dice_are_looked_for_in_a_thread_that_ends_on_closing(mocker, kind):
    Bus(mocker)
    events, before = SimpleQueue(), set(threading.enumerate())
    with closing(open_reader(ReaderSettings(kind), SystemClock(), events.put)):
        assert events.get(timeout=30) == ReaderStatus("missing", Fault.UNPLUGGED)
        [thread] = set(threading.enumerate()) - before
    thread.join(30)
    assert not thread.is_alive()


def test_a_plain_reader_needs_a_port():
    with pytest.raises(HiloError, match="needs its port"):
        open_reader(ReaderSettings("plain"), SystemClock(), print)


@pytest.mark.parametrize(
    ("kind", "module", "extra"), [("pixels", "bleak", "bluetooth"), ("camera", "cv2", "camera")]
)
def test_a_missing_extra_is_named(mocker, kind, module, extra):
    mocker.patch.dict(sys.modules, {module: None})
    with pytest.raises(HiloError, match=rf"pip install '\.\[{extra}\]'"):
        open_reader(ReaderSettings(kind), SystemClock(), print)


def test_the_camera_is_given_its_settings(mocker):
    pytest.importorskip("cv2")
    camera, clock = mocker.patch("hilo_device.hal.readers.camera.CameraReader"), SystemClock()
    open_reader(
        ReaderSettings("camera", options={"camera": "pi", "keep_pictures": "~/dice"}), clock, print
    )
    camera.assert_called_once_with("pi", clock, print, Path.home() / "dice")


def imported_by_a_table_with(settings):
    code = (
        "import sys, hilo_device.cli.run\n"
        "from hilo_device.settings.parsing import parse_settings\n"
        "from hilo_device.hal.readers.kinds import declaration\n"
        f"declaration(parse_settings({settings!r}).reader.kind)\n"
        "print(*sys.modules)"
    )
    return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        ("", ["pico"]),
        ('reader.kind = "table"', []),
        ('reader = {kind = "camera", camera = "pi"}', ["camera"]),
    ],
)
def test_only_the_chosen_reader_is_imported(settings, wanted):
    loaded = imported_by_a_table_with(settings)
    assert [kind for kind in READERS if f"hilo_device.hal.readers.{kind}" in loaded] == wanted
    assert not {"asyncio", "bleak", "cv2", "numpy", "serial"} & loaded


def test_a_file_with_every_setting_loads_no_readers_library():
    loaded = imported_by_a_table_with(as_toml(parse_settings("")))
    assert not {"asyncio", "bleak", "cv2", "numpy", "serial"} & loaded


def test_a_new_reader_is_one_file_and_one_line(mocker):
    class CupSettings(Section):
        level: int = setting(3, checks.Whole(1, 9), "How hard the cup is shaken.")

    cup = Declaration(
        open=lambda settings, clock, post: f"a cup at {settings.of(CupSettings).level}",
        settings=CupSettings,
        advice=Advice(cannot_start="Install it.", missing="Find the cup.", misread="Wipe it."),
    )
    mocker.patch.dict(sys.modules, {"hilo_device.hal.readers.cup": SimpleNamespace(READER=cup)})
    mocker.patch.dict(READERS, cup="a dice cup")
    assert "# How hard the cup is shaken.\n#level = 3" in template()
    with pytest.raises(SettingsError, match="level is 1 to 9"):
        parse_settings("reader.level = 10")
    settings = replace(parse_settings("reader.level = 7").reader, kind="cup")
    assert open_reader(settings, SystemClock(), print) == "a cup at 7"
    assert next(extras.reader(settings, True, None)).fix == "Find the cup."

"""What `hilo run` may import before its first frame. On a Pi, imports are most of the wait.

If this fails for a new module, import it in the function that first needs it. List it here only
if the basic build cannot show its first screen without it.
"""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import no_pi
from benchmarks.home_table import at_home
from hilo_device.registry import KINDS
from hilo_device.settings.model import BASIC
from hilo_device.settings.writing import as_toml, template

pytest.importorskip("gpiod", reason="`hilo run` needs Linux's GPIO library")

# By package. Of a game, only its `__init__.py` and its settings may be loaded.
OUR_MODULES = {
    "": "dates durable errors frozen names registry textfile",
    "app": "board_finder damage devices host keeping loop outputs parts phones self_test start tv",
    "cli": "collector commands options output run",
    "console": "board console context dialogs flow public scene screens",
    "console.scenes": "home idle switch_on",
    "engine": "feats log moves play rules",
    "games": "",
    "hal": """
        buttons clock controls date debounce drives events fault_reporter faults gpio
        gpio_pins image hdmi lamps network ports root_requests
    """,
    "hal.oled": "buses controllers driver packing",
    "hal.readers": "declaration kinds pico serial_port sockets",
    "mqtt": "status",
    "owner": "access jobs",
    "schema": "checks",
    "settings": "errors last_good loading model overrides parsing pins syntax",
    "storage": """
        background_writer codec database faults folder journal last_game losses reading snapshot
    """,
    "table": """
        authority change commands ending figures game_logic groups house_records left_out limits
        nights notes notices outcome owner people phones pin presence scoring seating seats sips
        standings state table timekeeping views
    """,
    "texts": "faults feats owner seats",
    "views": "",
    "views.oled": "art bars bitmaps bodies canvas fonts",
    "vision": "findings",
    "web": "status",
    "words": "happenings",
}
# To check a key under [reader], the reader that declares it must be loaded.
OTHER_READERS = {
    f"hilo_device.hal.readers.{name}" for name in ("camera", "pixels", "plain", "plain_formats")
}
LIBRARIES = "charset_normalizer, gpiod, gpiozero, luma.oled.device, msgspec, smbus2"
STAND_INS = {"benchmarks", "lgpio"}
SLOW_STANDARD_MODULES = {
    *("asyncio", "concurrent", "difflib", "hashlib", "http", "ssl", "tarfile", "unittest"),
    *("urllib.request", "xml", "zoneinfo"),
}

UNTIL_THE_FIRST_FRAME = """
import os, sys
from benchmarks import launch

stop = os._exit
os._exit = lambda status: (print(*sys.modules, flush=True), stop(status))
launch.main("start", *sys.argv[1:])
"""


def modules_printed(program, *words):
    command = [sys.executable, "-c", program, *map(str, words)]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True, timeout=60)
    return set(printed.splitlines()[-1].split())


def top_levels(modules):
    return {name.partition(".")[0] for name in modules}


def allowed():
    listed = OUR_MODULES | {f"games.{kind}": "settings" for kind in KINDS}
    for package, names in listed.items():
        yield (package := f"hilo_device.{package}".rstrip("."))
        yield from (f"{package}.{name}" for name in names.split())


@pytest.mark.parametrize(
    ("toml", "also"),
    [(template(), set()), (as_toml(BASIC), OTHER_READERS)],
    ids=["the template", "every key set"],
)
def test_the_first_frame_loads_only_what_it_needs(tmp_path, toml, also):
    (config := tmp_path / "hilo.toml").write_text(toml, encoding="utf-8")
    devices, data = no_pi.make_devices(tmp_path / "dev"), at_home(tmp_path / "data")
    run = ("run", "--config", config, "--data", data)
    loaded = modules_printed(UNTIL_THE_FIRST_FRAME, devices, *run)
    ours = {name for name in loaded if name.startswith("hilo_device")}
    assert "hilo_device.console.scenes.home" in ours
    assert ours - {*allowed(), *also} == set()

    of_libraries = modules_printed(f"import sys, {LIBRARIES}; print(*sys.modules)")
    extra = loaded - ours - of_libraries
    assert extra & SLOW_STANDARD_MODULES == set()
    assert top_levels(extra) - top_levels(of_libraries) - sys.stdlib_module_names == STAND_INS

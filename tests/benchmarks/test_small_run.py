"""Each part of `make bench`, as small as it goes, so that its hooks keep working.

No figure is held to a target here.
"""

import json
import subprocess
import sys
from importlib import import_module

import pytest

from benchmarks import full_store, games, no_pi
from benchmarks.__main__ import PARTS, ROOT
from benchmarks.figures import table
from benchmarks.home_table import at_home
from benchmarks.setting import Setting
from hilo_device.settings.model import BASIC
from hilo_device.settings.writing import as_toml

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux"),
    pytest.mark.filterwarnings("ignore::DeprecationWarning"),
]

ONE_GAME = {"GAMES": {"Hi-Lo": games.stewards_game}}  # the shortest; test_figures.py plays the rest
SMALLEST = {
    "latency": ONE_GAME | {"menus": lambda hands, _: hands.press("higher")},
    "history": {"ROUNDS": 2, "RESUMES": 1, "MOVES": 1},
    "full_store": ONE_GAME | {"STORED": 2, "GAMES_A_NIGHT": 1, "STARTS": 1, "ENDINGS": 1},
    "exports": {"GAMES": 2, "TIMES": 1, "REPEATS": 1, "COMMANDS": ("stats",)},
    "tv": ONE_GAME | {"ROUNDS": 1, "PLAYERS": (), "LARGEST": (320, 180), "FRAME": 1},
    "phones": {"ROUNDS": 0, "RUNS": 1, "TAPS": 2, "TURNS": 1, "PRESSES": 2},
    "downloads": {"languages": lambda: ("en",)},
    "browser": {"REVEALS": 1, "TAPS": 1, "REVEAL_MS": 300, "SLOWED": 1},
}


@pytest.fixture
def setting(tmp_path):
    return Setting(tmp_path, BASIC.display, no_pi.make_devices(tmp_path / "dev"))


@pytest.mark.parametrize(
    "part",
    [
        pytest.param(part, marks=[pytest.mark.browser] if part == "browser" else [])
        for part in PARTS
        if part != "process"
    ],
)
def test_a_part_gives_its_figures(part, setting, mocker):
    module = import_module(f"benchmarks.{part}")
    if part == "browser" and not module.CHROMIUM:
        pytest.skip("needs Chromium")
    if part == "exports":  # it stores its games as that part does
        mocker.patch.multiple(full_store, **SMALLEST["full_store"])
    mocker.patch.multiple(module, **SMALLEST[part])
    mocker.patch.multiple(games, ROUNDS=1, PLAYERS=2)
    figures = list(module.measure(setting))
    assert any(figure.met is not None and figure.ours > 0 for figure in figures)
    assert len(table(figures).splitlines()) == 2 + len({figure.what for figure in figures})


def test_a_launched_table_plays_idles_and_plays_again(setting):
    """The rest of "process" is starting, which "full_store" does too."""
    (config := setting.scratch / "hilo.toml").write_text(as_toml(BASIC))
    small = (
        "import sys; from benchmarks import games, launch; "
        "games.GAMES.pop('Hi-Lo'); games.GAMES.pop('Casino Game'); games.ROUNDS = 1; "
        "launch.REPEATS = 2; launch.main(*sys.argv[1:])"
    )
    data = at_home(setting.scratch / "data")
    run = "night", setting.devices, "run", "--config", config, "--data", data
    peaks = json.loads(subprocess.check_output([sys.executable, "-c", small, *run], cwd=ROOT))
    assert len(peaks) == 2
    assert 0 < peaks[0] <= peaks[1]

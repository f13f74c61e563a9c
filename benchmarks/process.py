"""Start-up and memory of the real `hilo run`, in a process of its own.

A start has a full hilo.toml, and is timed to the first frame's last byte. For memory, that process
plays a game of each kind, is left until it blanks, and then plays them all nine times more.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median

from PIL import Image

from benchmarks.figures import Figure
from benchmarks.home_table import at_home
from benchmarks.setting import Setting
from benchmarks.wires import wire_seconds
from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.oled.controllers import SIZE
from hilo_device.hal.oled.driver import Oled
from hilo_device.hal.oled.model import OledModel
from hilo_device.settings.model import BASIC, Panel
from hilo_device.settings.writing import as_toml

ROOT = Path(__file__).parent.parent
STARTS = 21
PATIENCE = 900  # seconds, for the slowest Pi to play them all
WATCHDOG_USEC = "30000000"  # as systemd/hilo.service sets it
# Like ours, it is timed to the moment that it is ready, and not to its exit.
BASELINE = "import gpiozero, luma.oled.device, time; print(time.monotonic())"


def measure(setting: Setting) -> Iterator[Figure]:
    config = setting.scratch / "hilo.toml"
    config.write_text(as_toml(replace(BASIC, display=setting.panel)))
    launch = ["-m", "benchmarks.launch"]
    data = at_home(setting.scratch / "data")
    run = [setting.devices or "", "run", "--config", config, "--data", data]
    env = {**os.environ, "WATCHDOG_USEC": WATCHDOG_USEC}
    # Both sides start from compiled bytecode, as an installed table does.
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    env["PYTHONPYCACHEPREFIX"] = str(setting.scratch / "bytecode")

    def python(*words: object) -> str:
        command = [sys.executable, *map(str, words)]
        return subprocess.check_output(command, env=env, cwd=ROOT, text=True, timeout=PATIENCE)

    def start_ms(*words: object) -> float:
        began = time.monotonic()
        return (float(python(*words).split()[0]) - began) * 1000

    starts = [
        (start_ms(*launch, "start", *run), start_ms("-c", BASELINE)) for _ in range(STARTS + 1)
    ]
    ours, theirs = map(median, zip(*starts[1:], strict=True))
    modelled = setting.devices is not None
    if modelled:
        ours += wire_seconds(_first_frame_bytes(setting.panel)) * 1000
    what = "Start to the first frame, median"
    yield Figure(what, "ms", ours, theirs, most_ratio=2, samples=STARTS, modelled=modelled)

    # Compiling would add to the peak, and an installed table does none.
    python("-m", "compileall", "-q", "hilo_device")
    python("-c", "import benchmarks.games, benchmarks.hands")
    first, *_, last = (peak / 1e6 for peak in json.loads(python(*launch, "night", *run)))
    yield Figure("Peak memory over a game of each kind", "MB", first, most=40)
    yield Figure("Peak memory over ten games of each kind", "MB", last, first, most_ratio=1.1)


def _first_frame_bytes(panel: Panel) -> int:
    model = OledModel(panel.controller)
    oled = Oled(lambda: model, panel.controller, panel.rotate, VirtualClock(), print)
    oled.show(None)
    oled.show(Image.new("1", SIZE))
    return model.bytes_sent

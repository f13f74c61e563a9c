"""Ordinary failures end in one line and a status, with real streams and signals."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.storage.sample import CARDS, DICE, fill
from tests.support.running import hilo

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")

LONG = "n" * 300
PRINTING = [
    "config",
    "config --template",
    "wiring",
    "export --data data",
    "export --csv --data data",
    "stats --data data",
    "odds",
    "advise",
    "simulate cards --games 2",
    "sim --script /dev/null",
    "doctor --data data",
]
WITH_A_PATH = [
    "config {}",
    "wiring --config {}",
    "export --data {}",
    "stats --data {}",
    "replay {}",
    "odds --config {}",
    "advise --config {}",
    "simulate cards --games 2 --plot {}/plot.png",
    "sim --script {}",
    "sim --script /dev/null --frames {}/frames",
    "dice watch --config {}",
    "dice photo {}",
]


@pytest.fixture(autouse=True)
def in_a_folder_with_games(tmp_path, monkeypatch):
    fill(tmp_path / "data", CARDS, DICE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))


def shell(line):
    command = ["sh", "-c", f'"$0" -m hilo_device {line}', sys.executable]
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)


@pytest.mark.soak
@pytest.mark.parametrize(
    ("redirect", "cause"), [(">/dev/full", "no space left on device"), (">&-", "is closed")]
)
def test_output_that_cannot_be_written(count, redirect, cause):
    for command in count(["export --data data"], PRINTING):
        ran = shell(f"{command} {redirect}")
        assert (ran.returncode, ran.stderr.count("\n")) == (2, 1), (command, ran.stderr)
        assert cause in ran.stderr


@pytest.mark.soak
def test_closed_input(count):
    for command in count(["replay -"], ["replay -", "config -", "sim --script -"]):
        ran = shell(f"{command} <&-")
        assert (ran.returncode, ran.stderr.count("\n")) == (2, 1), (command, ran.stderr)
        assert "closed" in ran.stderr


@pytest.mark.parametrize("redirect", ["2>&-", "2>/dev/full"])
def test_a_message_with_nowhere_to_go_stays_out_of_the_output(redirect):
    ran = shell(f"replay none.json {redirect}")
    assert (ran.returncode, ran.stdout) == (2, "")


@pytest.mark.parametrize("command", WITH_A_PATH)
@pytest.mark.parametrize(
    "path", [LONG, "loop", "data/hilo.db/in", "locked/in"], ids=lambda p: p[:6]
)
def test_a_path_that_cannot_be_used(command, path, monkeypatch):
    Path("loop").symlink_to("loop")
    for owner, name in ((os, "stat"), (os, "mkdir"), (Path, "open")):  # root may read anything

        def guarded(target, *args, real=getattr(owner, name), **options):  # noqa: B008
            if str(target).startswith("locked/"):
                raise PermissionError(errno.EACCES, "Permission denied", str(target))
            return real(target, *args, **options)

        monkeypatch.setattr(owner, name, guarded)
    ran = hilo(*command.format(path).split())
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert path[:20] in ran.err or "extra" in ran.err


@pytest.mark.parametrize(
    "name", [f"{LONG}.png", "folder.png", "full.png", "full.pdf", "full.svg"], ids=lambda n: n[-10:]
)
def test_a_plot_that_cannot_be_written(name):
    pytest.importorskip("matplotlib")
    Path("folder.png").mkdir()
    if name.startswith("full"):
        Path(name).symlink_to("/dev/full")
    ran = hilo("simulate", "cards", "--games", 2, "--plot", name)
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert name in ran.err


@pytest.mark.parametrize(
    "module", ["argparse", "hilo_device.records", "hilo_device.storage.salvage"]
)
def test_ctrl_c_during_an_import(module):
    Path("data/hilo.db").write_text("damaged")
    program = f"""
import signal, sys
sys.addaudithook(
    lambda event, args: event == "import" and args[0] == {module!r}
    and signal.raise_signal(signal.SIGINT)
)
signal.signal(signal.SIGINT, signal.default_int_handler)
import hilo_device.__main__
"""
    command = [sys.executable, "-c", program, "export", "--data", "data"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (130, "")

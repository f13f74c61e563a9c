import os
import signal
import subprocess
import sys

import pytest

from hilo_device.cli import main
from hilo_device.hal.events import Gesture
from hilo_device.sim.device import MockDevice
from hilo_device.storage.journal import Journal
from tests.sim.test_kit import PEDAL


@pytest.fixture(autouse=True)
def _own_signals():
    kept = {n: signal.getsignal(n) for n in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)}
    yield
    for number, handler in kept.items():
        signal.signal(number, handler)


def test_with_no_gpio_it_fails_and_never_falls_back_to_mocks(tmp_path):
    probe = (
        "import sys, hilo_device.cli as cli; sys.modules['lgpio'] = None\n"
        "status = cli.main(['run', '--data', 'games'])\n"
        "print(*{'pygame', 'numpy', 'bleak', 'cv2', 'hilo_device.sim'} & sys.modules.keys())\n"
        "sys.exit(status)"
    )
    environment = {**os.environ, "GPIOZERO_PIN_FACTORY": "mock"}
    done = subprocess.run(
        [sys.executable, "-c", probe], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout.strip()) == (2, "")
    assert "hilo sim" in done.stderr


def test_a_second_table_is_refused_before_it_touches_a_pin(tmp_path, mocker, capsys):
    open_parts = mocker.patch("hilo_device.cli.run.open_parts")
    first = Journal(tmp_path)
    assert main(["run", "--data", str(tmp_path)]) == 2
    first.close()
    assert str(tmp_path) in capsys.readouterr().err
    open_parts.assert_not_called()


def test_sigterm_during_a_peek_blanks_the_card(tmp_path, mocker):
    devices, lit = [], []

    def open_parts(settings, clock, post):
        devices.append(MockDevice(settings, clock, post, threaded=False))
        post(Gesture("higher", "press", clock.now() + 30))  # from "In a bar" to "At home"
        for tap in range(1, 6):
            post(Gesture("guess", "press", clock.now() + 60 * tap))
            post(Gesture("guess", "release", clock.now() + 60 * tap))
        post(Gesture("peek", "press", clock.now() + 600))
        devices[0].watch(stop_once_lit)
        return devices[0].parts

    def stop_once_lit():
        if not lit and devices[0].picture("pod").getbbox():
            lit.append(True)
            signal.raise_signal(signal.SIGTERM)

    mocker.patch("hilo_device.cli.run.open_parts", open_parts)
    notify = mocker.patch("hilo_device.app.host.notify")
    settings = tmp_path / "hilo.toml"
    settings.write_text('build = "bar"\n[reader]\nkind = "table"\n[tv]\nenabled = false')
    assert main(["run", "--config", str(settings), "--data", str(tmp_path)]) == 0
    assert lit
    assert devices[0].picture("pod").getbbox() is None
    assert [call.args[0] for call in notify.call_args_list] == ["READY=1", "STOPPING=1"]


@pytest.fixture
def run_with_input(tmp_path, mocker):
    """Runs the table on mock pins until it is ready, and then calls `ready(device)` and stops."""

    def run(source, ready=None):
        devices = []

        def open_parts(settings, clock, post):
            devices.append(MockDevice(settings, clock, post, threaded=False))
            return devices[0].parts

        def notify(message):
            if message == "READY=1":
                ready(devices[0])
                signal.raise_signal(signal.SIGTERM)

        mocker.patch("hilo_device.cli.run.open_parts", open_parts)
        mocker.patch("hilo_device.app.host.notify", notify)
        (tmp_path / "hilo.toml").write_text('build = "basic"\n[tv]\nenabled = false')
        if source:
            (tmp_path / "pedal.py").write_text(source)
        places = ["--config", tmp_path, "--data", tmp_path, "--input", tmp_path / "pedal.py"]
        return main(["run", *map(str, places)])

    return run


def test_the_manuals_pedal_works_a_button(run_with_input):
    down = []

    def tread(device):
        for move in (device.pins.pin(26).drive_low, device.pins.pin(26).drive_high):
            move()
            down.append(device.parts.buttons.is_down("guess"))

    assert (run_with_input(PEDAL, tread), down) == (0, [True, False])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "there is no Python file"),
        ("def connect(", "pedal.py: SyntaxError"),
        ("pass", "no function connect"),
        ("def connect(buttons): pass", "must return a list"),
        ("def connect(buttons): buttons.tap('fire')", "no button is called 'fire'"),
    ],
)
def test_a_broken_input_is_named(run_with_input, capsys, source, cause):
    assert run_with_input(source) == 2
    assert cause in capsys.readouterr().err

import select
import signal
import subprocess
import sys
import termios
from contextlib import contextmanager

import pytest

from hilo_device.cli import main
from hilo_device.hal.readers.declaration import ReaderSettings
from hilo_device.hal.readers.pico import frame
from tests.support.usb import Device


@pytest.fixture
def device():
    device = Device()
    yield device
    device.unplug()


@contextmanager
def watching(*words):
    command = [sys.executable, "-m", "hilo_device", "dice", "watch", *words]
    # A shell starts a background job with SIGINT ignored. A child inherits that, but not a handler.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        watch = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    finally:
        signal.signal(signal.SIGINT, inherited)
    with watch:
        try:
            yield watch
        finally:
            watch.kill()


def test_a_plain_readers_rolls_are_printed_as_they_come(device):
    with watching("--reader", "plain", "--port", device.path, "--json") as watch:
        assert watch.stderr.readline() == b"reader ready\n"
        device.say(b"2,4,5\nAT\r9,9,9\n6 1 1\n")
        assert watch.stdout.readline() == b'{"white": [2, 4], "red": 5}\n'
        assert watch.stdout.readline() == b'{"white": [6, 1], "red": 1}\n'
        watch.send_signal(signal.SIGINT)
        assert watch.wait(30) == 130
        assert watch.stderr.read() == b"reader refused: not three dice\nreader ready\n"


def test_what_is_not_understood_is_shown_with_the_setting_that_reads_it(device):
    with watching("--reader", "plain", "--port", device.path, "--baud", "9600") as watch:
        assert watch.stderr.readline() == b"reader ready\n"
        assert termios.tcgetattr(device.far_end)[4] == termios.B9600
        device.say(b'{"dice":[2,4,5]}\n')
        assert watch.stderr.readline() == b"reader not understood: rolls in another format\n"
        assert watch.stderr.readline() == b'  heard: {"dice":[2,4,5]}\n'
        assert b'format = "json"' in watch.stderr.readline()
    with watching("--reader", "plain", "--port", device.path, "--format", "json") as watch:
        assert watch.stderr.readline() == b"reader ready\n"
        device.say(b'{"dice":[2,4,5]}\n')
        assert watch.stdout.readline() == b"white 2 4, red 5\n"


def test_our_dice_are_acknowledged_and_not_armed(device, tmp_path):
    config = tmp_path / "hilo.toml"
    config.write_text(f'[reader]\nkind = "pico"\nport = "{device.path}"\n')
    boot = "0badcafe"
    lines = frame("HELLO", 1, boot, 1, 7, "settled") + frame("ROLL", boot, 1, 7, 2, 4, 5, "drawn")
    with watching("--config", config) as watch:
        while not select.select([device.far_end], [], [], 0.25)[0]:
            assert watch.poll() is None
            device.say(lines)
        assert watch.stdout.readline() == b"white 2 4, red 5\n"
        assert set(device.heard().splitlines(keepends=True)) == {frame("ACK", boot, 1)}


def test_settings_with_no_reader_are_explained(tmp_path, capsys):
    config = tmp_path / "hilo.toml"
    config.write_text('[reader]\nkind = "keyed"\n')
    assert main(["dice", "watch", "--config", str(config)]) == 2
    assert "--reader" in capsys.readouterr().err


def test_another_kind_of_reader_does_not_inherit_the_port(tmp_path, mocker):
    config = tmp_path / "hilo.toml"
    config.write_text('[reader]\nkind = "plain"\nport = "/dev/ttyUSB0"\n')
    opened = mocker.patch("hilo_device.cli.watch.open_reader", side_effect=KeyboardInterrupt)
    main(["dice", "watch", "--config", str(config), "--reader", "pico"])
    assert opened.call_args.args[0] == ReaderSettings("pico")

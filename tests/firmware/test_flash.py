import os
import select
import subprocess
import sys
from contextlib import closing

import pytest

from firmware.dice_reader import flash
from tests.firmware.rig import MICROPYTHON, NO_MICROPYTHON
from tests.support.usb import ARDUINO_USB, Bus, Device


@pytest.fixture
def bus(mocker):
    with closing(Bus(mocker)) as bus:
        mocker.patch.object(flash, "comports", bus.listing)
        bus.plug(ARDUINO_USB)
        yield bus


@pytest.fixture
def mpremote(mocker):
    return mocker.patch("subprocess.run", return_value=mocker.Mock(returncode=0))


def test_the_firmware_goes_to_the_pico_with_main_last(bus, mpremote):
    pico = bus.plug()
    flash.main([])
    words = mpremote.call_args.args[0]
    assert words[words.index("connect") + 1] == pico.path
    copied = [word[1:-3] for word in words if word.startswith(":")]
    assert copied == ["dice", "fair", "leds", "outbox", "pins", "sensor", "wire", "main"]


@pytest.mark.parametrize(("picos", "advice"), [(0, "BOOTSEL"), (2, "PORT=")])
def test_it_never_guesses_the_device(bus, mpremote, picos, advice):
    for _ in range(picos):
        bus.plug()
    with pytest.raises(SystemExit, match=advice):
        flash.main([])
    mpremote.assert_not_called()


def test_dice_that_are_running_get_advice(bus, mpremote):
    mpremote.return_value.returncode = 1
    with pytest.raises(SystemExit, match="hold their button"):
        flash.main([bus.plug().path])


@pytest.mark.skipif(not MICROPYTHON, reason=f"{NO_MICROPYTHON}, whose prompt stands in for a Pico")
def test_the_real_mpremote_copies_every_file_to_micropythons_prompt(tmp_path):
    pytest.importorskip("mpremote")
    prompt, port = Device(), Device()
    other_end = {prompt.far_end: port.far_end, port.far_end: prompt.far_end}
    tty = prompt.near_end
    pico = subprocess.Popen([MICROPYTHON], stdin=tty, stdout=tty, stderr=tty, cwd=tmp_path)
    flashing = subprocess.Popen([sys.executable, flash.__file__, port.path])
    while flashing.poll() is None:
        for end in select.select(other_end, [], [], 0.05)[0]:
            os.write(other_end[end], os.read(end, 4096))
    pico.kill()
    pico.wait()
    prompt.unplug()
    port.unplug()
    assert flashing.returncode == 0
    for path in flash.board_files():
        assert (tmp_path / path.name).read_bytes() == path.read_bytes()


def test_an_old_micropython_is_refused(mocker):
    mocker.patch("sys.implementation.version", (1, 27, 0))
    with pytest.raises(OSError, match=r"1\.28 or later"):
        exec(flash.CHECK)

"""The electronic dice by themselves."""

import itertools
import os
import random
import re
import subprocess

import pytest

from firmware.dice_reader import fair, pins
from firmware.dice_reader.flash import board_files
from hilo_device.hal.readers.pico import Hello, RollMessage, frame, parse
from tests.firmware.rig import FIRMWARE, MICROPYTHON, NO_MICROPYTHON, Board


def said(data, kind):
    return [message for message in map(parse, data.splitlines()) if isinstance(message, kind)]


def rolls_after(board, levels, ms_each):
    """The rolls made by putting these levels on the tilt switch."""
    board.run(1000)
    for level in levels:
        board.inputs[pins.SHAKE] = level
        board.run(ms_each)
    board.run(1500)
    return len(board.drawn)


def test_entropy_maps_to_rolls_exactly_uniformly():
    def outcome(byte):
        try:
            return fair.roll(lambda _, source=iter([byte]): [next(source)])  # noqa: B008
        except StopIteration:
            return None  # it asked for another byte

    rolls = sorted(filter(None, map(outcome, range(256))))
    assert rolls == list(itertools.product(range(1, 7), repeat=3))


def test_a_rejected_byte_leaves_no_mark_on_the_roll():
    for rejected, byte in itertools.product(range(216, 256), range(216)):
        source = iter([[rejected], [byte], [byte]])
        assert fair.roll(lambda _, s=source: next(s)) == fair.roll(lambda _, s=source: next(s))


def test_it_compiles_for_the_board(tmp_path):
    mpy_cross = pytest.importorskip("mpy_cross")
    for path in board_files():
        compiled = tmp_path / f"{path.stem}.mpy"
        assert mpy_cross.run("-march=armv6m", "-o", str(compiled), str(path)).wait() == 0
        assert compiled.read_bytes().startswith(b"M")


@pytest.mark.skipif(not MICROPYTHON, reason=f"{NO_MICROPYTHON}, so the firmware ran on CPython")
def test_the_interpreter_is_micropython():
    name = subprocess.check_output(
        [MICROPYTHON, "-c", "import sys; print(sys.implementation.name)"]
    )
    assert name.strip() == b"micropython"


def test_the_leds_tumble_and_then_show_the_roll_that_is_sent(tmp_path):
    board = Board(tmp_path, seed=None, pace=20)
    board.run(100)
    assert board.shown == ("dash",) * 3
    faces = set()
    while len(faces) < 6:
        board.hold()
        tumbling = set()
        for _ in range(4):
            board.run(100)
            tumbling.add(board.shown)
        board.hold(False)
        roll = said(board.run(1300), RollMessage)[0]
        os.write(board.usb, frame("ACK", roll.receipt))
        board.run(100)
        assert len(tumbling) == 4
        assert board.shown == (*roll.white, roll.red)
        faces |= set(board.shown)
    board.power_off()


def test_a_shake_is_one_roll_however_long(board):
    assert rolls_after(board, [0, 1] * 20, 80) == 1


@pytest.mark.parametrize(
    ("levels", "ms_each"),
    [([0, 1], 200), ([0, 1] * 6, 5), ([0, 1] * 6, 400)],
    ids=["tipped", "knocked", "passed round"],
)
def test_less_than_a_shake_is_no_roll(board, levels, ms_each):
    assert rolls_after(board, levels, ms_each) == 0


@pytest.mark.parametrize(("ms", "rolls"), [(2, 0), (30, 1), (25_000, 1)])
def test_a_spike_is_no_press_and_a_stuck_button_is_one(board, ms, rolls):
    board.pace = 1 if ms < 100 else 50
    board.run(100)
    board.hold()
    board.run(ms)
    board.hold(ms > 10_000)
    board.run(1500)
    assert len(board.drawn) == rolls


def test_the_heartbeat_comes_every_second_as_the_ticks_wrap(board):
    beats = said(board.run(5500), Hello)
    assert beats == [Hello(beats[0].boot, 0, 0, "settled")] * 6


def test_each_boot_has_its_own_identity(tmp_path):
    boots = set()
    for _ in range(3):
        board = Board(tmp_path, seed=None)
        boots.add(said(board.run(100), Hello)[0].boot)
        board.power_off()
    assert len(boots) == 3


def test_holding_the_button_at_power_on_leaves_it_open(board):
    board.hold()
    assert board.run(100) == b""
    assert board.shown == ("open",) * 3
    assert not board.report["running"]
    assert (board.report["interrupt"], board.report["watchdog"]) == (3, None)


def test_no_bytes_stop_it_or_starve_the_watchdog(board, count):
    boot = said(board.run(100), Hello)[0].boot
    assert board.report["interrupt"] == -1
    chance = random.Random(4)
    words = ["ARM", "ACK", "ROLL", "HELLO", boot, "", "-1", "1.5", "0x10", "9" * 40, "é", "*"]
    for _ in range(count(60, 3000)):
        noise = [
            bytes(range(256)),
            chance.randbytes(chance.randrange(400)),
            b"\x03\x04\x01AT+GCAP\r",
            b"HILO " + chance.randbytes(20) + b"\n",
            b"\n" + frame(*chance.choices(words, k=chance.randrange(6))),
            b"\n" + frame("ARM", boot, *chance.sample([1, chance.choice(words[5:])], 2)),
            b"\n" + frame("ARM", boot, 1, 7).replace(b" 7 ", b" 8 "),
        ]
        os.write(board.usb, b"".join(chance.sample(noise, 4)))
        assert all(hello.ticket == 0 for hello in said(board.run(200), Hello))
    os.write(board.usb, b"\n" + frame("ARM", boot, 1, 7))
    assert said(board.run(200), Hello)[-1] == Hello(boot, 1, 7, "settled")
    assert board.report["unfed"] <= board.pace < board.report["watchdog"] <= 8388


def test_an_old_order_or_one_for_another_boot_is_ignored(board):
    boot = said(board.run(100), Hello)[0].boot
    os.write(board.usb, frame("ARM", boot, 2, 7) + frame("ARM", boot, 1, 0))
    os.write(board.usb, frame("ARM", "00000000", 3, 8))
    assert {hello.ticket for hello in said(board.run(2000), Hello)} == {7}


def test_the_lines_in_the_protocol_page_are_good_ones():
    page = (FIRMWARE.parents[1] / "docs/developers/protocol.md").read_text(encoding="utf-8")
    lines = re.findall(r"^(reader|table) +(HILO .* \*[0-9a-f]{8})", page, re.MULTILINE)
    assert len(lines) > 5
    for speaker, line in lines:
        assert frame(*line.split()[1:-1]).decode().strip() == line
        assert speaker == "table" or parse(line.encode())


def test_no_pin_has_two_jobs():
    used = [*itertools.chain(*pins.DICE), pins.BUTTON, pins.SHAKE]
    assert len(set(used)) == len(used)
    assert set(used) <= set(range(23))

import os
import select
import subprocess
import sys
from pathlib import Path

import pytest

from hilo_device.console.board import Board
from hilo_device.errors import HiloError
from hilo_device.settings.model import BASIC
from hilo_device.sim.terminal import Terminal, braille, half_blocks, run_terminal
from tests.sim.bare_table import BareTable
from tests.support.panels import block


@pytest.fixture
def sim():
    return BareTable()


@pytest.fixture
def terminal(sim):
    return Terminal(sim)


def type_in(sim, terminal, *keys, seconds=0.3):
    for key in keys:
        terminal.key(key, sim.clock.time)
    sim.run(terminal.advance, seconds)


def test_pixels_become_the_right_dots_and_blocks():
    corners = block(127, 63, 1, 1, on=block(0, 0, 3, 3))
    assert (braille(corners)[0][:2], braille(corners)[15][63]) == ("⠿⠇", "⢀")
    blocks = half_blocks(corners)
    assert (blocks[0][:4], blocks[1][:4], blocks[31][127]) == ("███ ", "▀▀▀ ", "▄")


@pytest.mark.parametrize(("columns", "rows", "width"), [(80, 24, 66), (66, 23, 66), (130, 39, 130)])
def test_it_fits_the_terminal_whatever_the_names(sim, terminal, columns, rows, width):
    sim.board = Board("\x1b[2J\n" + "名" * 200, "x" * 500)
    lines = terminal.lines(columns, rows)
    assert len(lines) <= rows
    assert len(lines[1]) == width
    assert all(line.isprintable() and len(line) + line.count("名") <= columns for line in lines)


def test_an_accent_that_joins_its_letter_takes_no_column(sim, terminal):
    sim.board = Board("q\u0301" * 66)
    assert sim.board.headline in terminal.lines(66, 23)


def test_a_small_terminal_is_told_the_size_it_needs(terminal):
    assert "66x23" in terminal.lines(40, 10)[0]


def test_the_pod_takes_the_frame_while_it_is_lit(sim, terminal):
    assert "pod" not in terminal.lines(80, 24)[0]
    sim.device.parts.pod.show(block(0, 0, 2, 4))
    title, first, *_ = terminal.lines(80, 24)
    assert "Dealer's pod" in title
    assert first.startswith("│⣿")


def test_keys_tap_and_throw(sim, terminal):
    type_in(sim, terminal, "KEY_RIGHT", " ", "T", *"245")
    assert sim.gestures == ["press higher", "release higher", "press guess", "release guess"]
    assert sim.throws == [(None, None), ((2, 4), 5)]
    assert "Dice: white 2 and 4, red 5" in terminal.lines(80, 24)
    type_in(sim, terminal, " ")
    assert not any("Dice:" in line for line in terminal.lines(80, 24))


def test_up_is_higher_in_play_and_goes_up_a_menu(sim, terminal):
    type_in(sim, terminal, "KEY_UP")
    sim.board = Board("Menu", choices=(("Undo", ""), ("Quit", "")), chosen=0)
    type_in(sim, terminal, "KEY_UP", "KEY_DOWN")
    assert sim.gestures[::2] == ["press higher", "press lower", "press higher"]


def test_a_hold_lasts_until_the_next_key_and_is_never_a_tap(sim, terminal):
    type_in(sim, terminal, "p", "KEY_RESIZE", seconds=3)
    assert sim.gestures == ["press peek", "hold peek"]
    type_in(sim, terminal, "p", "h", "h", seconds=1)
    assert sim.gestures[2:] == ["release peek", "press guess", "hold guess", "release guess"]


def test_a_forgotten_hold_ends_before_it_is_called_stuck(sim, terminal):
    type_in(sim, terminal, "h", seconds=25)
    assert sim.gestures[-1] == "release guess"


def test_a_button_that_is_not_fitted_is_neither_shown_nor_held():
    terminal = Terminal(BareTable(BASIC))
    terminal.key("p", 0)
    assert "PEEK" not in "".join(terminal.lines(80, 24))


def test_key_repeat_does_not_run_on_after_the_key_is_let_go(sim, terminal):
    type_in(sim, terminal, *["KEY_LEFT"] * 100, seconds=0.6)
    assert sim.gestures[-1] == "release lower"
    made = list(sim.gestures)
    type_in(sim, terminal, seconds=2)
    assert sim.gestures == made


def test_no_terminal_points_to_scripts(sim, mocker):
    mocker.patch("sys.stdin", mocker.Mock(isatty=lambda: False))
    with pytest.raises(HiloError, match="--script"):
        run_terminal(sim)


def test_a_crash_leaves_a_real_terminal_as_it_was():
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    before = termios.tcgetattr(theirs)
    code = (
        "from tests.sim.bare_table import BareTable as Table\n"
        "from hilo_device.sim.terminal import run_terminal\n"
        "Table.throw = lambda *_: 1 / 0\n"
        "run_terminal(Table())"
    )
    settings = {"TERM": "xterm", "LC_ALL": "C.UTF-8", "LINES": "24", "COLUMNS": "80"}
    with subprocess.Popen(
        [sys.executable, "-c", code],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        cwd=Path(__file__).parents[2],
        env=os.environ | settings,
    ) as child:

        def read_to(text):
            seen = b""
            while text not in seen:
                assert select.select([ours], [], [], 30)[0], seen
                seen += os.read(ours, 4096)

        try:
            read_to(b"quits")
            assert termios.tcgetattr(theirs) != before
            os.write(ours, b"t")
            read_to(b"ZeroDivisionError")
        finally:
            child.kill()
    assert termios.tcgetattr(theirs) == before
    os.close(ours)
    os.close(theirs)

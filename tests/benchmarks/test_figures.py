"""The benchmark's own arithmetic. Nothing here is timed."""

import json
from random import Random

import pytest
from PIL import Image

from benchmarks import games, wires
from benchmarks.__main__ import PAGE
from benchmarks.figures import Figure, percentile, table, with_report
from hilo_device.hal.oled.model import OledModel
from hilo_device.settings.model import BASIC
from hilo_device.sim.driver import TableDriver


@pytest.mark.parametrize(
    ("target", "met"),
    [
        ({"most_ratio": 0.25}, True),
        ({"most_ratio": 0.24}, False),
        ({"most": 10}, True),
        ({"most": 9.9}, False),
        ({"most": 0}, False),
        ({"least": 10}, True),
        ({"least": 10.1}, False),
        ({}, None),
    ],
)
def test_a_figure_is_held_to_its_target(target, met):
    written = json.loads(json.dumps(Figure("Wait", "ms", 10, 40, **target).as_json()))
    assert (written["ratio"], written["met"]) == (0.25, met)


def test_a_percentile_is_one_of_the_values():
    assert percentile(range(200, 0, -1), 99) == 198
    assert percentile([3, 9, 1], 99) == 9


def test_the_table_shows_a_miss_and_what_is_modelled():
    text = table([Figure("Wait", "ms", 21, 37.5, most_ratio=0.4, modelled=True)])
    cells = [cell.strip() for cell in text.splitlines()[-1].strip("|").split("|")]
    assert cells == ["Wait †", "21.0 ms", "37.5 ms", "0.56x", "0.4x", "NO"]


def test_a_new_report_replaces_the_last_in_the_manual():
    page = PAGE.read_text("utf-8")
    assert with_report(with_report(page, "OLD"), "NEW") == with_report(page, "NEW") != page


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_stock_frame_is_1034_bytes_and_23_ms(mocker):
    model = OledModel()
    wire = wires.Wire(model)
    stock = wires.stock_oled(wire, BASIC.display)
    mocker.patch.object(wires, "time").monotonic.return_value = 100.0
    wire.bytes_sent = wire.free_at = model.bytes_sent = 0
    stock.display(Image.new("1", (128, 64)))
    assert wire.bytes_sent == model.bytes_sent == 1034
    assert wire.free_at == pytest.approx(100 + 1034 * 9 / 400_000)


@pytest.mark.parametrize(
    ("game", "cursors"),
    [
        (games.menus, {"menu"}),
        (games.hi_lo, {"menu", "guess"}),
        (games.casino_game, {"menu", "bet spot", "stake"}),
    ],
)
def test_the_games_move_every_cursor(game, cursors, mocker):
    mocker.patch.object(games, "ROUNDS", 2)
    moved = set()

    class Watched(TableDriver):
        def down(self, button):
            moved.add(games.cursor_moved_by(self, button))
            super().down(button)

    with Watched(BASIC) as played:
        played.wait(1)
        game(played, Random(0))
    assert moved - {None} == cursors

"""The board against its references, which are kept small: few colours, and 640x360."""

import os
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageFilter

from hilo_device.views.tv import still
from tests.support.pictures import REFERENCES
from tests.views.tv.boards import BOARDS
from tests.views.tv.played import EVERY_BOARD, board_named, celebrating

SMALL = (640, 360)
ALLOWED = 40  # of 255: more than a palette and another FreeType cost, less than one wrong digit


def worst_difference(picture, path):
    with Image.open(path) as reference:
        assert picture.size == reference.size
        pair = [each.convert("RGB").filter(ImageFilter.BoxBlur(1)) for each in (picture, reference)]
    return ImageChops.difference(*pair).convert("L").getextrema()[1]


def check(picture, path, colours):
    if os.environ.get("HILO_NEW_PICTURES"):
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.quantize(colours, Image.Quantize.FASTOCTREE).save(path, optimize=True)
    assert worst_difference(picture, path) <= ALLOWED, f"differs from {path}"


@pytest.mark.parametrize("name", EVERY_BOARD)
def test_each_state(name):
    check(still(board_named(name), SMALL), REFERENCES / "tv" / f"{name}.png", 96)


def test_a_big_win_while_it_is_celebrated():
    check(celebrating("big-win", 1.2, SMALL), REFERENCES / "tv" / "big-win-moving.png", 192)


def test_one_wrong_digit_would_be_noticed():
    board = BOARDS["dice-2"]
    wrong = replace(board, game=replace(board.game, bank=8))
    assert worst_difference(still(wrong, SMALL), REFERENCES / "tv" / "dice-2.png") > ALLOWED


@pytest.mark.parametrize(
    ("size", "box"), [((320, 240), (0, 30, 320, 210)), ((420, 180), (50, 0, 370, 180))]
)
def test_other_shapes_get_black_bars(size, box):
    picture = still(BOARDS["cards-2"], size)
    assert picture.getbbox() == box
    assert picture.crop(box).resize((16, 9)).tobytes() == pytest.approx(
        still(BOARDS["cards-2"], (320, 180)).resize((16, 9)).tobytes(), abs=8
    )

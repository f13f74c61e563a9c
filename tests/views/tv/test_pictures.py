"""The board against its references, which are kept small: few colours, and mostly 640x360."""

import os
from dataclasses import replace
from pathlib import Path

import pygame
import pytest
from PIL import Image, ImageChops, ImageFilter

from hilo_device.views.tv import BoardPainter, still
from tests.support.pictures import REFERENCES
from tests.views.tv.boards import BOARDS
from tests.views.tv.played import EVERY_BOARD, board_named

DOCS = Path(__file__).parents[3] / "docs" / "pictures"
IN_THE_DOCS = {"cards-8": (1280, 720), "big-win": (1280, 720), "dice-full-mat": (1920, 1080)}
SMALL = (640, 360)
ALLOWED = 40  # of 255: more than a palette and another FreeType cost, less than one wrong digit


def worst_difference(picture, path):
    with Image.open(path) as reference:
        assert picture.size == reference.size
        pair = [each.convert("RGB").filter(ImageFilter.BoxBlur(1)) for each in (picture, reference)]
    return ImageChops.difference(*pair).convert("L").getextrema()[1]


def check(picture, path, colours):
    size = picture.size
    if os.environ.get("HILO_NEW_PICTURES"):
        path.parent.mkdir(parents=True, exist_ok=True)
        method = Image.Quantize.FASTOCTREE if size == SMALL else Image.Quantize.MAXCOVERAGE
        picture.quantize(colours, method, kmeans=0 if size == SMALL else 3).save(
            path, optimize=True
        )
    assert worst_difference(picture, path) <= ALLOWED, f"differs from {path}"


@pytest.mark.parametrize("name", EVERY_BOARD)
def test_each_state(name):
    check(still(board_named(name), SMALL), REFERENCES / "tv" / f"{name}.png", 96)


def celebrating(name, seconds, size):
    board, painter, surface = board_named(name), BoardPainter(size), pygame.Surface(size, depth=32)
    painter.paint(surface, replace(board, podium=None, big_win=False), 0)
    painter.paint(surface, board, 0)
    painter.paint(surface, board, seconds)
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))


def test_a_big_win_while_it_is_celebrated():
    check(celebrating("big-win", 1.2, SMALL), REFERENCES / "tv" / "big-win-moving.png", 192)


def test_the_ending_in_the_docs():
    check(celebrating("podium-6", 4.45, (1280, 720)), DOCS / "tv-ending.png", 256)


@pytest.mark.parametrize(("name", "size"), IN_THE_DOCS.items())
def test_the_pictures_in_the_docs(name, size):
    check(still(board_named(name), size), DOCS / f"tv-{name}.png", 256)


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

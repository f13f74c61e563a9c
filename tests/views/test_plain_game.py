"""A game needs no pictures of its own."""

from typing import NamedTuple

import pytest

from hilo_device import registry
from hilo_device.console.board import Board
from hilo_device.views.oled import OledPictures, art
from hilo_device.views.tv import still
from hilo_device.views.tv.art import text_image
from hilo_device.views.tv.game import Frame
from hilo_device.views.tv.painter import pieces
from hilo_device.views.tv.props import die
from tests.support.text_faults import tv_faults


class Coins(NamedTuple):
    players: tuple[str, ...] = ("Ann", "Bo", "Cy")


def board(**more):
    return Board("Bo: heads or tails?", game=Coins(), player="Bo", **more)


def words(board):
    draw_text = text_image("", 1, (0, 0, 0), "bold").draw
    return [p.art.args[0] for p in pieces(Frame(board)) if p.art.draw is draw_text]


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({}, "Bo: heads or tails?"),
        ({"detail": "The last one was heads."}, "The last one was heads."),
        ({"choices": (("Heads", ""),), "chosen": 0}, "Heads"),
        ({"choices": (("Ann", "3"), ("Bo", "12")), "result": True, "big_win": True}, "12"),
    ],
)
def test_the_tv_shows_its_words_and_its_players(more, expected):
    shown = words(board(**more))
    assert {"Bo: heads or tails?", "Ann", "Bo", "Cy", expected} <= set(shown)
    assert shown.count(expected) == 1
    assert not list(tv_faults(board(**more)))


def test_the_tv_lights_whoever_is_to_move():
    others = Board("Bo: heads or tails?", game=Coins(), player="Cy")
    assert still(board(), (320, 180)).tobytes() != still(others, (320, 180)).tobytes()


def test_the_title_shows_only_the_games_that_are_listed(mocker):
    def dice_on_show():
        return sum(piece.art.draw is die(1, False, 1).draw for piece in pieces(Frame(Board(""))))

    assert dice_on_show() == 3
    mocker.patch.object(registry, "KINDS", ("cards",))
    assert dice_on_show() == 0


def test_a_poster_shows_a_games_emblem_or_else_the_cup(mocker):
    pictures = OledPictures({}, emblem=lambda canvas: canvas.fill(2, 3, 10, 10))
    mocker.patch.object(registry, "has", lambda kind, part: kind == "coins")
    mocker.patch.object(registry, "load", return_value=pictures)
    assert art.icon("coins").getbbox() == (2, 3, 12, 13)
    assert art.icon("bare").tobytes() == art.icon("cup").tobytes()

"""Each check finds its fault, and the views take up the slack before there is one."""

from dataclasses import replace

import pytest

from hilo_device.console import screens as s
from hilo_device.console.board import Board
from hilo_device.games.dice.bodies import Wager
from hilo_device.views.oled import draw, draw_peek, lay_out
from hilo_device.views.tv import still
from hilo_device.words import speaking
from tests.support import pseudo
from tests.support.text_faults import drawn_text, oled_faults, tv_faults
from tests.views.tv.boards import BOARDS

SCREEN = s.Screen("Menu", s.Poster(None, "Hi-Lo", "Guess the card"), ("◀", "Play", "▶"))
UNKNOWN = "\U0010fffd"  # for private use, so in no font


def kinds(faults):
    return [fault.partition(":")[0] for fault in faults]


@pytest.mark.parametrize(
    ("change", "found"),
    [
        ({}, []),
        ({"title": f"Menu {UNKNOWN}"}, ["no glyph"]),
        ({"title": "Menu " * 9}, ["cut"]),
        ({"who": "W" * 30}, ["cut"]),
        ({"body": s.Poster(None, "", "word " * 40)}, ["cut"]),
        ({"keys": ("Backwards", "Play this game again", "Forwards")}, ["cut"] * 3),
        ({"body": Wager("hi", "1000000000:1", "100%", None, "")}, ["overlap"]),
        ({"title": "", "badges": ("W" * 12,) * 2}, ["off the screen"]),
    ],
)
def test_the_oleds_faults_are_found(change, found):
    assert kinds(oled_faults(SCREEN._replace(**change))) == found


@pytest.mark.parametrize(
    ("change", "found"),
    [
        ({}, []),
        ({"headline": f"Menu {UNKNOWN}"}, ["no glyph"]),
        ({"headline": "Menu " * 40}, ["cut"]),
        ({"keys": ("a", "b", "c"), "buttons": ("W" * 30, "B", "C")}, ["cut", "overlap"]),
    ],
)
def test_the_tvs_faults_are_found(change, found):
    assert sorted(set(kinds(tv_faults(replace(Board("Menu"), **change))))) == found


def test_text_is_listed_whole():
    long = "Menu " * 40
    assert set(drawn_text(SCREEN._replace(title=long))) == {long, *SCREEN.body[1:3], *SCREEN.keys}
    assert long in drawn_text(Board(long))


@pytest.mark.parametrize(
    "change",
    [
        {"title": "Wähle ein Spiel für den ganzen Tisch und alle Gäste"},
        {"notice": "Wähle ein Spiel für den ganzen Tisch und alle Gäste"},
        {"body": s.Poster("cards", "Hi-Lo", "Errate die Karte, die der Geber in seiner Hand hält")},
        {"body": s.Listing((("Namen und Bots neu benennen", ""),), 0)},
        {"keys": ("◀", "Noch einmal spielen", "▶")},
    ],
)
def test_a_long_translation_is_set_smaller_and_not_cut(change, pseudo_language):
    screen = SCREEN._replace(**change)
    with speaking(pseudo_language):
        assert oled_faults(screen) == []
        assert max(lay_out(screen).written, key=lambda each: len(each.text)).font == "tiny"


@pytest.mark.parametrize("name", BOARDS)
def test_the_tv_adds_no_english_of_its_own(name, pseudo_language):
    board = replace(BOARDS[name], language=pseudo_language)
    given = pseudo.plain_words(repr((board.headline, board.detail, board.keys, board.buttons)))
    given += pseudo.plain_words(repr((board.choices, board.status, board.seats, "HI-LO")))
    given += pseudo.plain_words(" ".join(board.game.players if board.game else ()))
    assert set(pseudo.plain_words(" ".join(drawn_text(board)))) <= set(given)


def test_cards_change_their_letters_with_the_language(pseudo_language):
    def pictures(language):
        with speaking(language):
            king = draw_peek(s.Peek(12, 0, False)).crop((24, 6, 59, 49))
            ace = draw(SCREEN._replace(body=s.Poster("cards", "")))
        fan = still(Board("", language=language), (320, 180))
        return king.tobytes(), ace.tobytes(), fan.tobytes()

    english, other = pictures("en"), pictures(pseudo_language)
    assert [a == b for a, b in zip(english, other, strict=True)] == [False] * 3
    assert pictures("en") == english

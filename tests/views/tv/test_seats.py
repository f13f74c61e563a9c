"""A seat looks the same everywhere, and like no other."""

from dataclasses import replace
from itertools import combinations

import pytest
from PIL import ImageChops, ImageStat

from hilo_device.console.screens import SYMBOL_LETTERS
from hilo_device.table.seats import SYMBOLS, Seat
from hilo_device.views.tv import lettering, shapes, theme
from hilo_device.views.tv.art import badge, text_image
from hilo_device.views.tv.game import Frame
from hilo_device.views.tv.painter import pieces
from hilo_device.views.tv.props import chip
from tests.views.tv.boards import BOARDS


def drawn(board, kind):
    return [piece for piece in pieces(Frame(board)) if piece.art.draw is kind.draw]


def renamed(board):
    """Everyone is called Sam, and the symbols run backwards."""
    players = enumerate(board.game.players)
    seats = {player: Seat(player, "Sam", 7 - number) for number, player in players}
    return replace(board, headline="", seats=seats)


def test_every_symbol_has_its_own_colour_and_its_own_shape_even_when_small():
    assert len(set(theme.SEAT_COLOURS)) == len(shapes.SEAT_SYMBOLS) == len(SYMBOLS)
    for one, other in combinations((shapes.mask(each, 9) for each in shapes.SEAT_SYMBOLS), 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).sum[0] / 255 > 35  # pixels


@pytest.mark.parametrize("name", ["cards-8", "dice-8", "dice-win", "dice-full-mat"])
def test_a_seat_shows_its_name_and_symbol_and_never_its_id(name):
    board = renamed(BOARDS[name])
    players = board.game.players
    said = [piece.art.args[0] for piece in drawn(board, text_image("", 1, theme.INK, "bold"))]
    assert said.count("Sam") >= len(players)
    assert not [text for text in said for player in players if text.startswith(player[:4])]
    symbols = [piece.art.args[0] for piece in drawn(board, badge(0, 1))]
    assert symbols == [board.seats[player].symbol for player in players]


def test_a_chip_has_its_seats_symbol_wherever_the_seat_is():
    [stake] = drawn(renamed(BOARDS["dice-2"]), chip(0, "", 1, False))  # the second seat's
    assert stake.art.args[:2] == (6, "5")


@pytest.mark.parametrize("symbol", range(len(SYMBOLS)))
def test_a_symbol_in_text_is_drawn_in_its_colour(symbol, system_fonts):
    system_fonts()
    line = text_image(f"1 {SYMBOL_LETTERS[symbol]}Ann", 48, theme.IVORY, "bold")
    colours = {colour for _, colour in line.draw(1, *line.args).getcolors(100_000)}
    assert colours & {(*each, 255) for each in theme.SEAT_COLOURS} == {
        (*theme.SEAT_COLOURS[symbol], 255)
    }


def test_the_spellers_signs_need_no_system_font(system_fonts):
    system_fonts()
    assert [letter for letter, _ in lettering.drawn_letters("A ⌫ ✓␣", 40, "slab")] == [*"⌫✓␣"]

"""Boards that a table really showed, while people played at its buttons."""

from dataclasses import replace
from functools import cache

import pygame
from PIL import Image

from hilo_device.hal.events import BUTTONS
from hilo_device.settings.model import BASIC
from hilo_device.settings.overrides import with_value
from hilo_device.sim.driver import TableDriver
from hilo_device.views.tv import BoardPainter
from tests.support import people as do
from tests.views.tv.boards import BOARDS

SIX = ("Sarah", "Mike", "Jess", "Tom", "Priya", "Dave")
LONG = (*SIX[:4], "Maximiliana Feathers", "Maximiliana Feather", "Дмитрий", "Nguyễn Thị Ánh")
SIDE_BETS = ("skip-odd", "red-5", "odd", "doubles", "straight", "red-5", "no-lo", "red-5")


def _table(names, reader="table", **dice):
    settings = with_value(replace(BASIC, players=names), "reader.kind", reader)
    for key, value in dice.items():
        settings = with_value(settings, f"dice.{key}", value)
    return TableDriver(settings)


def _until(table, shown):
    for _ in range(600):
        if shown(table.board):
            return table.board
        table.wait(2)
    raise AssertionError(f"stuck at {table.headline}")


def _to_the_last_card(table):
    while not table.board.podium:
        if "stuck" in table.headline:
            do.choose(table, "Play on")
        do.play_turn(table)
    table.wait(3)
    return table.board


def _press(table, key):
    table.press(BUTTONS[table.board.keys.index(key)])


def _two_at_cards():
    with _table(SIX[:2]) as table:
        do.start_cards(table, 2)
        while not any(award.new_record for award in _to_the_last_card(table).podium.awards):
            _press(table, "Rematch")
        yield "podium-2", table.board


def _six_at_cards():
    with _table(SIX) as table:
        do.start_cards(table, 6)
        yield "podium-6", _to_the_last_card(table)
        _press(table, "Finish")
        yield "records", _until(table, lambda board: board.records)


def _seats():
    with _table(SIX) as table:
        do.start_cards(table, len(SIX))
        do.miss(table)
        table.press("guess")
        do.pick_rank(table, 1 if do.hidden(table) != 1 else 2)
        yield "cards-countdown", _until(table, lambda board: board.countdown)
        table.wait(30)
        do.menu(table, "Seats")
        yield "seats", table.board
        do.choose(table, "Tom", "Change name", "Edit the name")
        table.press("lower", "lower", "lower")
        yield "speller", table.board
        table.press("higher", "higher", "higher")
        yield "speller-commands", table.board


def _casino(names=LONG):
    with _table(names, "keyed", form="casino", rounds=5) as table:
        do.start_dice(table, len(names))
        for seat in range(len(names)):
            do.bet(table, ("hi", "lo", "in")[seat % 3])
            if seat == len(names) - 1:
                yield "offered-blocks", table.board
                table.press("higher")
                yield "offered-rows", table.board
                table.hold("guess")
            do.bet(table, SIDE_BETS[seat])
            table.press("guess")
        table.press("guess")
        for number, faces in enumerate(((2, 5, 3), (4, 4, 1), (2, 4, 6), (1, 3, 5), (1, 2, 5))):
            table.press("guess")
            do.key_in(table, *faces)
            table.wait(3)
            if number == 3:
                yield "big-win", table.board
            table.press("guess")
            if number == 3:
                yield "last-round", table.board
        table.wait(3)
        yield "podium-8", table.board


def _all_bet_alike(names=LONG):
    with _table(names, rounds=5) as table:
        do.start_dice(table, len(names))
        do.bet_and_lock(table, *[("hi", None)] * len(names))
        table.press("guess")
        table.wait(3)
        table.press("lower")
        yield "offered-main", table.board
        do.bet_and_lock(table, *[("hi", None)] * len(names))
        while not table.board.podium:
            table.wait(3)
            table.press("guess")
        table.wait(3)
        yield "podium-shared", table.board


def _stopped():
    with _table(()) as table:
        do.start_cards(table, 4)
        for _ in range(5):
            do.play_turn(table)
        do.menu(table, "End the game")
        table.press("guess")
        yield "podium-stopped", table.board


GAMES = {
    _two_at_cards: ("podium-2",),
    _six_at_cards: ("podium-6", "records"),
    _seats: ("cards-countdown", "seats", "speller", "speller-commands"),
    _casino: ("offered-blocks", "offered-rows", "big-win", "last-round", "podium-8"),
    _all_bet_alike: ("offered-main", "podium-shared"),
    _stopped: ("podium-stopped",),
}
PLAYED = {name: game for game, names in GAMES.items() for name in names}
EVERY_BOARD = (*BOARDS, *PLAYED)


@cache
def _play(game):
    return dict(game())


def board_named(name):
    """Each game is played once, when one of its boards is first wanted."""
    return BOARDS[name] if name in BOARDS else _play(PLAYED[name])[name]


def celebrating(name, seconds, size):
    board, painter, surface = board_named(name), BoardPainter(size), pygame.Surface(size, depth=32)
    painter.paint(surface, replace(board, podium=None, big_win=False), 0)
    painter.paint(surface, board, 0)
    painter.paint(surface, board, seconds)
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))

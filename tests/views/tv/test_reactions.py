from dataclasses import replace

import pygame
import pytest

from hilo_device.console.board import Board, Reaction
from hilo_device.table.seats import Seat
from hilo_device.views.tv import BoardPainter
from hilo_device.views.tv.reactions import SECONDS
from hilo_device.web.state import FACES

SIZE, QUIET = (480, 270), Board("Choose a game")


def reacting(face):
    return replace(QUIET, reactions=(Reaction(face, Seat("Ann", "Ann", 3), 1),))


def frames(*steps):
    painter, surface = BoardPainter(SIZE), pygame.Surface(SIZE, depth=32)
    for board, now in steps:
        painter.paint(surface, board, now)
        yield pygame.image.tobytes(surface, "RGB"), painter.moving


@pytest.mark.parametrize("face", FACES)
def test_a_reaction_shows_once_and_leaves_no_trace(face):
    board = reacting(face)
    steps = (QUIET, 0), (board, 1), (board, 2), (board, 1 + SECONDS), (replace(board), 9)
    before, _, during, after, later = frames(*steps)
    assert during[0] != before[0]
    assert during[1]
    assert before == after == later


def test_a_tv_that_is_plugged_in_later_shows_no_old_reaction():
    board = reacting("wow")
    assert list(frames((board, 0), (board, 1))) == list(frames((QUIET, 0), (QUIET, 1)))

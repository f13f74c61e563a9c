"""Hi-Lo-In on the TV: the mat, the tray and the seats put together, and a big win's banner."""

from collections.abc import Iterator
from dataclasses import replace

from hilo_device.console.board import Board
from hilo_device.games.dice.rules import DiceGame
from hilo_device.games.dice.tv import mat, tray
from hilo_device.games.dice.tv.tray import THROW
from hilo_device.views.tv.art import tag
from hilo_device.views.tv.compositor import Piece, pop, progress
from hilo_device.views.tv.fireworks import fireworks
from hilo_device.views.tv.frame import Box, Frame, Layout
from hilo_device.views.tv.seats import symbol_of
from hilo_device.views.tv.theme import GOLD, MIDDLE, WINE
from hilo_device.words import say

# Over the tray, so that the mat stays visible.
_CHOICE_BOX = Box((tray.X, tray.Y + 12), tray.WIDTH, tray.HEIGHT + 24)


def layout(frame: Frame, game: DiceGame, before: Board | None) -> Layout:
    thrown = None
    if frame.animation == THROW and game.last and before and isinstance(before.game, DiceGame):
        # Keep the earlier board until the dice land, so that nothing gives the roll away.
        thrown, game, frame = game.last.roll, before.game, replace(frame, board=before)
    table = (*mat.pieces(frame, game), *tray.pieces(frame, game, thrown))
    return Layout(frame.board, table, mat.seating(frame, game), None if thrown else _CHOICE_BOX)


SECONDS = 4.0
BURSTS = ((960, 460), (420, 400), (1500, 400), (700, 320), (1240, 560), (330, 560), (960, 380))


def big_win(board: Board, age: float) -> Iterator[Piece]:
    game = board.game
    if age >= SECONDS or not (isinstance(game, DiceGame) and game.last and game.players):
        return
    gains = {player: game.last.net(player) for player in game.players}
    best = [symbol_of(board, player) for player in gains if gains[player] == max(gains.values())]
    yield from fireworks(age, SECONDS, BURSTS, best)
    size = pop(progress(age, 0, 0.35)) * (1 - progress(age, 2.2, 0.2))
    # Translators: on the TV, in huge letters. At most 16 letters.
    yield Piece(tag(say("BIG WIN!"), 170, GOLD, WINE, "star"), MIDDLE, 480, zoom=size)

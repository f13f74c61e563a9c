"""Hi-Lo-In on the TV: the mat, the tray and the seats put together, and a big win's banner."""

from collections.abc import Iterator
from dataclasses import replace

from hilo_device.console.board import Board
from hilo_device.games.dice.bodies import mat_of
from hilo_device.games.dice.rules import DiceGame
from hilo_device.games.dice.tv import mat, tray
from hilo_device.games.dice.tv.tray import PAY, THROW
from hilo_device.views.tv.art import fireworks, tag
from hilo_device.views.tv.captions import without_pointers
from hilo_device.views.tv.compositor import Piece, pop, progress
from hilo_device.views.tv.game import Animation, Box, Frame, GameLayers, TvPictures
from hilo_device.views.tv.props import die
from hilo_device.views.tv.seats import symbol_of
from hilo_device.views.tv.theme import GOLD, MIDDLE, WINE
from hilo_device.words import say

# A single choice, such as a stake, is drawn over the dice tray so that the mat stays visible.
_CHOICE_BOX = Box((tray.X, tray.Y + 12), tray.WIDTH, tray.HEIGHT + 24)
_BURSTS = ((960, 460), (420, 400), (1500, 400), (700, 320), (1240, 560), (330, 560), (960, 380))


class DicePictures(TvPictures[DiceGame]):
    big_win_seconds = 4.0

    def layout(self, frame: Frame, game: DiceGame, before: Board | None) -> GameLayers:
        thrown = None
        if frame.animation == THROW and game.last and before and isinstance(before.game, DiceGame):
            # Keep the earlier board until the dice land, so that nothing gives the roll away.
            thrown, game, frame = game.last.roll, before.game, replace(frame, board=before)
        board = frame.board
        if mat_of(board).offered:
            board = replace(board, keys=without_pointers(board.keys))
        table = (*mat.pieces(frame, game), *tray.pieces(frame, game, thrown))
        return GameLayers(board, table, mat.seating(frame, game), None if thrown else _CHOICE_BOX)

    def emblem(self, x: float) -> Iterator[Piece]:
        for across, y, pips, angle in ((-122, 552, 2, 12), (122, 552, 6, -14), (0, 540, 4, 3)):
            yield Piece(die(pips, across == 0, 100), x + across, y, angle=angle)

    def result_id(self, game: DiceGame) -> object:
        return game.last and (game.last, game.rounds)

    def animation_between(
        self, before: Board, old: DiceGame, board: Board, new: DiceGame
    ) -> Animation | None:
        if not board.result:
            return None
        dice_were_on_show = mat_of(before).reading or before.result
        next_round = new.rounds == old.rounds + 1
        return THROW if next_round and not dice_were_on_show else PAY

    def big_win(self, board: Board, game: DiceGame, age: float) -> Iterator[Piece]:
        if age >= self.big_win_seconds or not (game.last and game.players):
            return
        gains = {player: game.last.net(player) for player in game.players}
        best = [symbol_of(board, each) for each in gains if gains[each] == max(gains.values())]
        yield from fireworks(age, self.big_win_seconds, _BURSTS, best)
        size = pop(progress(age, 0, 0.35)) * (1 - progress(age, 2.2, 0.2))
        # Translators: on the TV, in huge letters. At most 16 letters.
        yield Piece(tag(say("BIG WIN!"), 170, GOLD, WINE, "star"), MIDDLE, 480, zoom=size)


PICTURES = DicePictures()

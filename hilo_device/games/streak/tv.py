"""Streak on the TV: the card between the run and tonight's best, over the cards that have gone."""

from collections.abc import Iterator

from hilo_device.console.board import Board
from hilo_device.games.streak.bodies import Figures, card_at
from hilo_device.games.streak.rules import RANKS, StreakGame
from hilo_device.texts.seats import rank_sign, suit_of
from hilo_device.views.tv import seats
from hilo_device.views.tv.art import label, tag
from hilo_device.views.tv.compositor import Piece, progress
from hilo_device.views.tv.game import Animation, Box, Frame, GameLayers, TvPictures
from hilo_device.views.tv.props import TURN_OVER, back, face, place, turning
from hilo_device.views.tv.theme import FELT_PRINT, GOLD, IVORY, MIDDLE, NIGHT
from hilo_device.words import say

REVEAL = Animation("reveal", TURN_OVER)
LARGE, SMALL = 280, 88  # the widths of cards
CARD_Y, PILES_Y = 450, 750


class StreakPictures(TvPictures[StreakGame]):
    def layout(self, frame: Frame, game: StreakGame, before: Board | None) -> GameLayers:
        board = frame.board
        return GameLayers(
            board, _table(frame, game), _seats(board, game), Box((MIDDLE, 520), 860, 330)
        )

    def result_id(self, game: StreakGame) -> object:
        return game.last, game.seen

    def animation_between(
        self, before: Board, old: StreakGame, board: Board, new: StreakGame
    ) -> Animation | None:
        return REVEAL if board.result else None


def _figures(board: Board) -> Figures:
    return board.body if isinstance(board.body, Figures) else Figures()


def _table(frame: Frame, game: StreakGame) -> Iterator[Piece]:
    figures, share = _figures(frame.board), progress(frame.seconds_into(REVEAL), 0, TURN_OVER)
    for x, figure, words, ink in (
        (400, figures.run, say("Run"), GOLD),
        (2 * MIDDLE - 400, figures.best, say("Best tonight"), IVORY),
    ):
        yield label(str(figure), (x, CARD_Y - 30), 300, ink, 440, "slab")
        yield label(words.upper(), (x, CARD_Y + 140), 48, FELT_PRINT, 440)
    seen = game.seen if game.runner or game.over or frame.board.result else ()
    if len(seen) > 1:
        yield Piece(face(*card_at(game, 1), LARGE), MIDDLE - 170, CARD_Y, zoom=0.7, angle=10)
    top = face(*card_at(game), LARGE) if seen else back(LARGE, "")
    yield turning(back(LARGE, ""), top, (MIDDLE + 50 * (len(seen) > 1), CARD_Y), share)
    for rank in RANKS:
        x, count = MIDDLE + (rank - 7) * 104, (seen if share >= 1 else seen[:-1]).count(rank)
        pile = face(rank, suit_of(rank, count), SMALL) if count else place(SMALL, rank_sign(rank))
        yield Piece(pile, x, PILES_Y)
        if count > 1:
            yield Piece(
                tag(f"\N{MULTIPLICATION SIGN}{count}", 28, IVORY, NIGHT, None), x, PILES_Y + 60
            )


def _seats(board: Board, game: StreakGame) -> Iterator[Piece]:
    if len(game.players) > 1:
        for player, slot in zip(game.players, seats.row(len(game.players)), strict=True):
            lit, symbol = player == board.player, seats.symbol_of(board, player)
            run = _figures(board).run if lit else game.runs.get(player, "")
            yield from seats.nameplate(slot, board.name(player), str(run), "", lit, symbol)


PICTURES = StreakPictures()

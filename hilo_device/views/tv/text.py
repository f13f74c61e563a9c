"""The words that a board puts on the TV, read back from its pieces."""

from hilo_device.console.board import Board
from hilo_device.views.tv import theme
from hilo_device.views.tv.art import tag, text_image
from hilo_device.views.tv.compositor import Piece
from hilo_device.views.tv.game import Frame
from hilo_device.views.tv.painter import pieces

LABEL = text_image("", 1, theme.INK, "bold").draw
TAG = tag("", 1, theme.INK, theme.INK, None).draw


def text_of(piece: Piece) -> str:
    """As it is shown, so perhaps cut short. Empty if the piece is a picture."""
    return str(piece.art.args[0]) if piece.art.draw in (LABEL, TAG) else ""


def drawn_text(board: Board) -> list[str]:
    """Every string, uncut, but for those on cards, dice and chips."""
    return [piece.uncut or text_of(piece) for piece in pieces(Frame(board)) if text_of(piece)]

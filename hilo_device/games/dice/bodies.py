"""What Hi-Lo-In's scenes put on the OLED and the TV, as data. `oled.py` and `tv/` draw it."""

from typing import NamedTuple

from hilo_device.console.board import Board, BoardBody
from hilo_device.console.screens import Faces, Rows


class Wager(NamedTuple):
    """A spot on the mat, and one player's stake on it."""

    spot: str
    pays: str
    chance: str
    stake: int | None  # None until the spot is chosen
    note: str


class Slip(NamedTuple):
    """All of one player's bets."""

    bets: tuple[str, ...]
    total: int
    hint: str = ""


class Paid(NamedTuple):
    """A roll, a word for its outcome, and what each player won or lost."""

    faces: Faces
    word: str
    rows: Rows


class Mat(BoardBody):
    """What the TV shows beyond the game itself."""

    cursor: str | None = None  # the spot being chosen
    offered: tuple[tuple[str, ...], ...] = ()  # for each button, the spots that it leads to
    reading: Faces | None = None  # dice that were read or keyed in, and are not yet paid

    def choice(self) -> str:
        return self.cursor or ""


def mat_of(board: Board) -> Mat:
    return board.body if isinstance(board.body, Mat) else Mat()

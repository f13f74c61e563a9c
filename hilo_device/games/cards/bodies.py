"""What Hi-Lo's scenes put on the OLED and the TV, as data. `oled.py` and `tv/` draw it."""

from collections.abc import Mapping
from dataclasses import field
from typing import NamedTuple

from hilo_device.console.board import Board, BoardBody
from hilo_device.games.cards.rules import CardGame


class Piles(NamedTuple):
    """The 13 piles of played cards, in a horseshoe round the rank that is being chosen."""

    game: CardGame
    cursor: int | None  # a rank; 0 is "none of these", and None shows the back of the card
    ranks: tuple[int, ...]  # the ranks that can be chosen
    warning: str = ""
    chance: str = ""  # that the rank at the cursor hits
    best: int | None = None  # the rank that the coach advises
    dealer: str = ""  # the dealer's symbol and name


class HigherOrLower(NamedTuple):
    """The question to the dealer: the hidden card's back, beside the guess."""

    guess: int
    hint: str
    countdown: int | None = None


class Reveal(NamedTuple):
    """The card turned over, beside who owes what."""

    card: int
    suit: int
    news: str
    loser: str
    verb: str
    owes: str
    turning: int = 0  # frames until the card lies face up


class Horseshoe(BoardBody):
    """What the TV shows beyond the game itself."""

    cursor: int | None = None  # the rank being chosen
    units: Mapping[str, str] = field(default_factory=dict)  # by player: "sips" or "points"
    sips: Mapping[str, int] = field(default_factory=dict)  # how much of each total was sips

    def choice(self) -> str:
        return str(self.cursor or "")


def horseshoe_of(board: Board) -> Horseshoe:
    return board.body if isinstance(board.body, Horseshoe) else Horseshoe()

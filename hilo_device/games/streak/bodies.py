"""What Streak's scenes put on the OLED and the TV, as data."""

from typing import NamedTuple

from hilo_device.console.board import BoardBody
from hilo_device.games.streak.rules import StreakGame
from hilo_device.texts.seats import suit_of


class FaceUp(NamedTuple):
    """The card, between the run and tonight's best."""

    card: tuple[int, int] | None  # None between runs
    run: int
    best: int
    turning: int = 0  # frames until the card lies face up


class Gone(NamedTuple):
    """The cards that have gone, by rank."""

    game: StreakGame


class Figures(BoardBody):
    run: int = 0
    best: int = 0


def card_at(game: StreakGame, back: int = 0) -> tuple[int, int]:
    """The rank and suit of the card that is face up, or of one so many turns back."""
    seen = game.seen[: len(game.seen) - back]
    return seen[-1], suit_of(seen[-1], seen.count(seen[-1]))

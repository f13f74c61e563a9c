"""The parts of commands that belong to one game, in a folder for each."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hilo_device.games.cards import cli as cards
from hilo_device.games.dice import cli as dice


class Report(NamedTuple):
    game_text: Callable[[Any], str]
    stats_text: Callable[[dict[str, Any]], str]


# By the name that a record's "game" key gives.
REPORTS = {
    "cards": Report(cards.game_text, cards.stats_text),
    "dice": Report(dice.game_text, dice.stats_text),
}

"""The format that is written, and the two games by their names in a record."""

from typing import Any

from hilo_device.records import cards, dice
from hilo_device.records.base import GameFormat

FORMAT = 3
GAMES: dict[str, GameFormat[Any]] = {"cards": cards.GAME_FORMAT, "dice": dice.GAME_FORMAT}

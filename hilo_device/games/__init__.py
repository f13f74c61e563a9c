"""The rules of both games: pure, with no I/O, clock or randomness of their own."""

from hilo_device.engine.rules import IllegalMove
from hilo_device.games.cards.rules import HOUSE_RULES, CardGame, CardRules
from hilo_device.games.dice.advice import odds
from hilo_device.games.dice.rules import DiceGame, DiceRules
from hilo_device.games.dice.spots import Roll

Game = CardGame | DiceGame

__all__ = [
    "HOUSE_RULES",
    "CardGame",
    "CardRules",
    "DiceGame",
    "DiceRules",
    "IllegalMove",
    "Roll",
    "odds",
]

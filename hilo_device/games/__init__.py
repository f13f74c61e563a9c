"""The games, one in each folder, and the public names of their rules.

A name is imported when it is first used, so that loading one game does not load the others.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hilo_device.engine.rules import IllegalMove

if TYPE_CHECKING:
    from hilo_device.games.cards.rules import HOUSE_RULES, CardGame, CardRules
    from hilo_device.games.dice.advice import odds
    from hilo_device.games.dice.rules import DiceGame, DiceRules
    from hilo_device.games.dice.spots import Roll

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

_MODULES = {
    "HOUSE_RULES": "cards.rules",
    "CardGame": "cards.rules",
    "CardRules": "cards.rules",
    "DiceGame": "dice.rules",
    "DiceRules": "dice.rules",
    "Roll": "dice.spots",
    "odds": "dice.advice",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

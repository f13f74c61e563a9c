"""The list of games. Each is a folder in `hilo_device/games`, loaded a part at a time."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal, NamedTuple

# In the order of the first screen. A name is also stored, as the kind of a game's first move.
KINDS: tuple[str, ...] = ("cards", "dice", "streak")

Part = Literal[
    "moves",
    "table",
    "scenes",
    "settings",
    "oled",
    "tv",
    "phone",
    "records",
    "sheet",
    "cli",
    "simulate",
    "mqtt",
]

# The one object that each part exports. Its type belongs to the package that uses it.
_EXPORTS: dict[Part, str] = {
    "moves": "LOG",
    "table": "LOGIC",
    "scenes": "SCENES",
    "settings": "SECTION",
    "oled": "PICTURES",
    "tv": "PICTURES",
    "phone": "PAGE",
    "records": "FORMAT",
    "sheet": "SHEET",
    "cli": "COMMANDS",
    "simulate": "SIMULATIONS",
    "mqtt": "EVENTS",
}


class Cover(NamedTuple):
    """How a game is offered before any of its parts is loaded. Its `__init__.py` has `COVER`."""

    title: str
    icon: str  # the name of one of the OLED's icons
    summary: str  # one sentence, marked with `lazy_text`
    played_with: str  # such as "cards", marked with `lazy_text`
    # With this sentence the game starts at one press, for one passer-by. A second poster, which
    # bears the sentence, sets it up for a group.
    in_turns: str = ""


@cache
def cover(kind: str) -> Cover:
    found: Cover = import_module(f"hilo_device.games.{kind}").COVER
    return found


@cache
def load(kind: str, part: Part) -> Any:
    """Import one part of a game, the first time that it is needed."""
    return getattr(import_module(_module(kind, part)), _EXPORTS[part])


@cache
def has(kind: str, part: Part) -> bool:
    """Every game has `moves`, `table` and `scenes`. The other parts are optional."""
    return find_spec(_module(kind, part)) is not None


def each(part: Part) -> Iterator[tuple[str, Any]]:
    """That part of every game that has it, with the game's name."""
    return ((kind, load(kind, part)) for kind in KINDS if has(kind, part))


def kind_of(value: object) -> str | None:
    """The game in whose folder this value's class is defined, if any."""
    module = f"{type(value).__module__}."
    return next((kind for kind in KINDS if module.startswith(f"hilo_device.games.{kind}.")), None)


def _module(kind: str, part: Part) -> str:
    if kind not in KINDS:
        raise LookupError(f"there is no game called {kind!r}")
    return f"hilo_device.games.{kind}.{part}"

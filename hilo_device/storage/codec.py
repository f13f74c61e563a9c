"""Moves as they are stored: a kind, and the fields as JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from hilo_device.engine.log import KINDS
from hilo_device.engine.moves import Move, Opened
from hilo_device.engine.rules import IllegalMove

JSON: TypeAlias = "bool | int | float | str | Sequence[JSON] | Mapping[str, JSON] | None"

_NAMES = {kind: name for name, kind in KINDS.items()}

# What decoding or replaying a garbled move can raise.
GARBLED = (IllegalMove, ValueError, TypeError, LookupError, AttributeError, ArithmeticError)


class Entry(NamedTuple):
    date: float
    kind: str
    fields: str
    date_is_true: bool = False

    @property
    def opens(self) -> bool:
        return issubclass(KINDS.get(self.kind, Move), Opened)

    @property
    def closes(self) -> bool:
        return self.kind in ("closed", END.kind)


# Not a move: it marks the end of a game that was never closed, so that lost moves are missed.
END = Entry(0.0, "end", "")


def encode(move: Move, date: float, date_is_true: bool = False) -> Entry:
    return Entry(date, _NAMES[type(move)], to_json(vars(move)), date_is_true)


def decode(entry: Entry) -> Move:
    return KINDS[entry.kind].from_fields(_with_tuples(from_json(entry.fields)))


def _plain(value: object) -> object:
    if is_dataclass(value):
        return vars(value)
    if isinstance(value, Fraction):
        return value.as_integer_ratio()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} cannot be stored")


to_json = json.JSONEncoder(separators=(",", ":"), default=_plain).encode


def as_text(notes: Mapping[str, JSON]) -> dict[str, str]:
    return {key: to_json(value) for key, value in notes.items()}


def from_json(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError as error:
        raise ValueError("nested too deeply") from error


def _with_tuples(value: Any, depth: int = 0) -> Any:
    if depth > 8:
        raise ValueError("nested too deeply")
    if isinstance(value, list):
        return tuple(_with_tuples(item, depth + 1) for item in value)
    if isinstance(value, dict):
        return {key: _with_tuples(item, depth + 1) for key, item in value.items()}
    return value

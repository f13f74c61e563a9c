"""Moves as they are stored: a kind, and the fields as JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import msgspec

from hilo_device.engine.moves import Move
from hilo_device.engine.play import move_named, name_of
from hilo_device.engine.rules import IllegalMove
from hilo_device.registry import KINDS

JSON: TypeAlias = "bool | int | float | str | Sequence[JSON] | Mapping[str, JSON] | None"

# What decoding or replaying a garbled move can raise.
GARBLED = (
    IllegalMove,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    msgspec.DecodeError,
)


class Entry(NamedTuple):
    date: float
    kind: str
    fields: str
    date_is_true: bool = False

    @property
    def opens(self) -> bool:
        return self.kind in KINDS

    @property
    def closes(self) -> bool:
        return self.kind in ("closed", END.kind)


# Not a move. It is written after the last move of a game that was never closed, so that a reader
# can tell that game from one whose last moves were lost to damage.
END = Entry(0.0, "end", "")


def encode(move: Move, date: float, date_is_true: bool = False) -> Entry:
    return Entry(date, name_of(type(move)), to_json(move), date_is_true)


def decode(entry: Entry) -> Move:
    return _decoder(entry.kind).decode(entry.fields)


@cache
def _decoder(name: str) -> msgspec.json.Decoder[Move]:
    # The hook gets the one type in moves that msgspec lacks: a Fraction, stored as two integers.
    return msgspec.json.Decoder(move_named(name), dec_hook=lambda _, ratio: Fraction(*ratio))


def _plain(value: object) -> object:
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.asdict(value)
    if is_dataclass(value):
        return vars(value)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Fraction):
        return value.as_integer_ratio()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} cannot be stored")


to_json = json.JSONEncoder(separators=(",", ":"), default=_plain).encode


def as_text(notes: Mapping[str, object]) -> dict[str, str]:
    return {key: _note_text(note) for key, note in notes.items()}


def _note_text(note: object) -> str:
    # msgspec is ten times quicker at the standings, which every game's end rewrites. It refuses a
    # lone surrogate, so it gets only structs, whose names have been checked.
    return msgspec.json.encode(note).decode() if isinstance(note, msgspec.Struct) else to_json(note)


def from_json(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError as error:
        raise ValueError("nested too deeply") from error

"""Strict reading of a JSON object: every key known, and every value of its type."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeVar

from hilo_device.engine.rules import IllegalMove
from hilo_device.textfile import nearest

_T = TypeVar("_T")

_KINDS = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place before any error message, as in "turn 4: ..."."""
    try:
        yield
    except IllegalMove as error:
        raise IllegalMove(f"{place}: {error}") from None


def shown(value: object) -> str:
    """A value for a message: short, and with no terminal control characters."""
    if isinstance(value, str):
        text = value if len(value) <= 40 else value[:40] + "..."
        return json.dumps(text, ensure_ascii=not text.isprintable())
    if value is None or isinstance(value, bool | int | float):
        return json.dumps(value)
    return _KINDS.get(type(value), f"a {type(value).__name__}")


def of_kind(value: object, kind: type[_T], what: str) -> _T:
    # isinstance would accept true as a whole number.
    if type(value) is not kind:
        raise IllegalMove(f"{what} must be {_KINDS[kind]}, not {shown(value)}")
    return value


def one_of(word: object, choices: Collection[str], what: str) -> str:
    if isinstance(word, str) and word in choices:
        return word
    if isinstance(word, str) and (near := nearest(word, choices)):
        hint = f'did you mean "{near}"?'
    else:
        hint = f"expected one of: {', '.join(choices) or 'none'}"
    raise IllegalMove(f"unknown {what} {shown(word)}; {hint}")


class Fields:
    """An object that may have these keys and no others. A key with no default must be there."""

    def __init__(self, value: object, what: str, keys: Collection[str]) -> None:
        self._values: dict[str, Any] = of_kind(value, dict, what)
        for key in self._values:
            one_of(key, keys, "key")

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def any(self, key: str) -> object:
        if key not in self._values:
            raise IllegalMove(f'"{key}" is missing')
        return self._values[key]

    def get(self, key: str, kind: type[_T], default: _T | None = None) -> _T:
        if default is not None and key not in self:
            return default
        return of_kind(self.any(key), kind, f'"{key}"')

    def optional(self, key: str, kind: type[_T]) -> _T | None:
        return self.get(key, kind) if key in self else None

    def each(self, key: str, kind: type[_T], optional: bool = False) -> list[_T]:
        items = self.get(key, list, [] if optional else None)
        return [of_kind(item, kind, f'each of "{key}"') for item in items]

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> Any:
        """One of `choices`. Typed as Any, so that callers can pass it on as a Literal."""
        return one_of(self.get(key, str, default), choices, key)

    def date(self, key: str) -> datetime | None:
        text = self.optional(key, str)
        try:
            return None if text is None else datetime.fromisoformat(text)
        except ValueError:
            raise IllegalMove(
                f'"{key}" must be a time such as "2026-03-14T21:05:00Z", not {shown(text)}'
            ) from None

"""Bases for immutable values. Both are much quicker to define than a frozen dataclass."""

from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, field, fields
from typing import Any, ClassVar, dataclass_transform

import msgspec


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class FrozenStruct(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The usual base. msgspec can check such a value when it arrives as JSON.

    It is five times quicker to define than a named tuple, which is for values that are unpacked,
    changed with `_replace` or stored as lists.
    """


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    """For a value that needs `dataclasses.replace`, `asdict` or metadata on its fields.

    The methods below are shared, because generating them for each class slows start-up.
    Every field is compared and printed, unless the class overrides that.
    """

    _fields: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works one out, which is slow
        made: Any = dataclass(init=False, eq=False, repr=False)(cls)
        cls._fields = {each.name: each for each in fields(made)}

    def __init__(self, *values: object, **named: object) -> None:
        given = dict(zip(self._fields, values, strict=False), **named)
        if len(given) != len(values) + len(named) or not given.keys() <= self._fields.keys():
            raise TypeError(
                f"{type(self).__name__} takes only {', '.join(self._fields)}, once each"
            )
        for name, each in self._fields.items():
            self.__dict__[name] = given[name] if name in given else _default(each)

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({shown})"


def _default(of: Field[Any]) -> object:
    if of.default is not MISSING:
        return of.default
    if of.default_factory is MISSING:
        raise TypeError(f"{of.name} must be given")
    return of.default_factory()

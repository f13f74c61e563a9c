"""Bases for immutable values. Both are much quicker to define than a frozen dataclass."""

from dataclasses import FrozenInstanceError, dataclass, field
from typing import dataclass_transform

import msgspec


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class FrozenStruct(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The usual base. msgspec can check such a value when it arrives as JSON."""


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    """For a value that needs `dataclasses.replace`, `asdict` or metadata on its fields.

    The methods below are shared, because generating them for each class slows start-up.
    Every field is compared and printed. A class that must leave one out is a plain dataclass.
    """

    def __init_subclass__(cls) -> None:
        dataclass(eq=False, repr=False)(cls)

    def __setattr__(self, name: str, value: object) -> None:
        if name in self.__dict__:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        self.__dict__[name] = value

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

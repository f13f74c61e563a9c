"""Settings changed on the device, laid over those from hilo.toml.

Each change remembers what the file said at the time, and lapses when the file says otherwise:
whichever the owner changed last wins.
"""

from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter
from typing import Any

from hilo_device.errors import HiloError
from hilo_device.settings.model import Settings
from hilo_device.words import languages

Changes = Mapping[str, Any]  # "dice.form": [the file's value, the device's value]


def value_of(settings: Settings, key: str) -> Any:
    return attrgetter(key)(settings)


def with_value(settings: Settings, key: str, value: Any) -> Settings:
    table, _, name = key.partition(".")
    inner = replace(getattr(settings, table), **{name: value}) if name else value
    return replace(settings, **{table: inner})


def with_change(settings: Settings, changes: Changes, key: str, value: Any) -> Changes:
    return {**changes, key: [_in_file(settings, key), _stored(value)]}


def current(settings: Settings, changes: Changes) -> Changes:
    """The changes that the file has not overruled since."""
    kept = {}
    for key, change in changes.items():
        try:
            was, value = change
            # Before format 3 the default was 0 rounds. Its change to 10 is not the owner's doing.
            old_default = (key, was) == ("dice.rounds", 0) and settings.dice.rounds in (0, 10)
            if was == _in_file(settings, key) or old_default:
                kept[key] = [_in_file(settings, key), value]
        except (AttributeError, LookupError, TypeError, ValueError):
            continue  # a damaged note must not keep the table from starting
    return kept


def applied(settings: Settings, changes: Changes) -> Settings:
    changed = settings
    for key, (_, value) in current(settings, changes).items():
        changed = with_value(changed, key, tuple(value) if isinstance(value, list) else value)
    try:
        _ = changed.cards.rules, changed.dice.rules
    except (HiloError, LookupError, TypeError):  # say, a new min_stake above the device's max
        changed = replace(changed, cards=settings.cards, dice=settings.dice)
    known = changed.language == settings.language or changed.language in languages()
    return changed if known else replace(changed, language=settings.language)


def _in_file(settings: Settings, key: str) -> Any:
    """No limit on rounds is None, so that a 0 can only be the old default."""
    value = _stored(value_of(settings, key))
    return value or None if key == "dice.rounds" else value


def _stored(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value

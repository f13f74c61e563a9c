"""Settings changed on the device, laid over those from hilo.toml.

Each change remembers what the file said at the time, and lapses when the file says otherwise:
whichever the owner changed last wins.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hilo_device.errors import HiloError
from hilo_device.settings.model import BASIC, Settings, declared
from hilo_device.words import languages

Changes = Mapping[str, Any]  # "sound.volume": [the file's value, the device's value]


def value_of(settings: Settings, key: str) -> Any:
    heading, _, name = key.rpartition(".")
    return getattr(settings.section(heading) if heading else settings, name)


def with_value(settings: Settings, key: str, value: Any) -> Settings:
    heading, _, name = key.rpartition(".")
    if not heading:
        return replace(settings, **{name: value})
    return settings.with_section(heading, replace(settings.section(heading), **{name: value}))


def overruled_note(settings: Settings, key: str) -> str:
    """The note to show if other keys make this one's usual notes untrue, or else ""."""
    heading, setting = key.rpartition(".")[0], declared(key)
    return setting.overruled(settings.section(heading)) if heading and setting else ""


def with_change(settings: Settings, changes: Changes, key: str, value: Any) -> Changes:
    return {**changes, key: [_in_file(settings, key), _stored(value)]}


def current(settings: Settings, changes: Changes) -> Changes:
    """The changes that the file has not overruled since."""
    kept = {}
    for key, change in changes.items():
        try:
            was, value = change
            if was == _in_file(settings, key) or _only_default_changed(settings, key, was):
                kept[key] = [_in_file(settings, key), value]
        except (AttributeError, LookupError, TypeError, ValueError):
            continue  # a damaged note must not keep the table from starting
    return kept


def applied(settings: Settings, changes: Changes) -> Settings:
    changed = settings
    for key, (_, value) in current(settings, changes).items():
        changed = with_value(changed, key, tuple(value) if isinstance(value, list) else value)
    for kind, game in changed.games.items():
        try:
            _ = game.rules
        except (HiloError, LookupError, TypeError):
            # The file was edited, and no longer goes with the device's changes: it wins.
            changed = changed.with_section(kind, settings.section(kind))
    known = changed.language == settings.language or changed.language in languages()
    return changed if known else replace(changed, language=settings.language)


def _only_default_changed(settings: Settings, key: str, was: Any) -> bool:
    """An earlier release noted its default, and a new default is no edit by the owner."""
    former = _former_default(key)
    defaults = (former, value_of(BASIC, key))
    return former is not None and was == former and value_of(settings, key) in defaults


def _in_file(settings: Settings, key: str) -> Any:
    """The file's value, as a change notes it.

    A value equal to the former default is noted as None, to tell it from an earlier release's note.
    """
    value = _stored(value_of(settings, key))
    return None if value == _former_default(key) else value


def _former_default(key: str) -> object:
    setting = declared(key)
    return setting.former_default if setting else None


def _stored(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value

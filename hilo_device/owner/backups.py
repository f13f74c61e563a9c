"""Making and restoring a backup, with the settings that were in force.

A backup may be restored to a different table, so that table keeps its own hardware and networks.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hilo_device.errors import HiloError
from hilo_device.settings import overrides
from hilo_device.settings.errors import NamesLeftOut, SettingsError
from hilo_device.settings.model import HARDWARE, Settings, all_keys
from hilo_device.settings.parsing import parse_settings
from hilo_device.settings.writing import for_backup
from hilo_device.storage import backup, restoring
from hilo_device.storage.backup import Backup
from hilo_device.storage.folder import Folder
from hilo_device.storage.snapshot import Snapshot

# The settings that a restore leaves alone: hardware, and networks (a backup has no passwords).
_OF_THE_CARD = {
    *HARDWARE,
    *("build", "reader", "tv", "sound.buzzer", "sound.speaker"),
    *("wifi", "mqtt", "phones.port", "owner"),
}


def back_up(data: Path, target: Path, file_settings: Settings) -> Backup:
    """The backup holds `file_settings`, with any changes that were made at the table."""
    in_force = _in_force(file_settings, Snapshot(data).stored_notes())
    return backup.write_backup(data, target, for_backup(in_force))


def restore(source: Path, data: Path, own: Settings | None, from_card: bool = False) -> Backup:
    """The backup's settings are laid over the table's `own`, as if changed at the table.

    If `own` is None, the table has no hilo.toml yet, and the caller writes one from the result.
    A backup with no PIN leaves the table's PIN in place, unless it comes `from_card`.
    """
    text = None

    def amend(settings: str | None, notes: dict[str, Any]) -> dict[str, Any]:
        lock = {} if from_card or notes.get("pin") else _lock_of(data)
        return lock | changed_settings(settings, notes)

    def changed_settings(settings: str | None, notes: dict[str, Any]) -> dict[str, Any]:
        nonlocal text
        if settings is None:
            return {}
        wanted = _in_force(_parsed(settings, source, data), notes)
        text = for_backup(wanted)
        changes: dict[str, Any] = {}
        for key in _keys_of_play():
            value = overrides.value_of(wanted, key)
            if own and value != overrides.value_of(own, key):
                changes = dict(overrides.with_change(own, changes, key, value))
        return {"settings": changes} if changes or notes.get("settings") else {}

    restored = restoring.restore_backup(source, data, amend)
    return restored._replace(settings=text)


def _lock_of(data: Path) -> dict[str, Any]:
    """The notes that keep a bar's menu shut. A table that cannot be read may be a bar's."""
    if not Folder(data).current.exists():
        return {}
    try:
        notes = Snapshot(data).stored_notes()
    except HiloError:
        return {"place": "bar"}
    if not (notes.get("pin") or notes.get("place") == "bar"):
        return {}
    return {"place": "bar"} | {k: notes[k] for k in ("pin", "reset-pin-obeyed") if k in notes}


def _in_force(file_settings: Settings, notes: dict[str, Any]) -> Settings:
    changes = notes.get("settings")
    return overrides.applied(file_settings, changes if isinstance(changes, dict) else {})


def _parsed(text: str, source: Path, data: Path) -> Settings:
    try:
        return parse_settings(text)
    except NamesLeftOut as error:
        return error.settings
    except SettingsError as error:
        cause = f"its settings have a mistake: {error.cause}"
        raise HiloError(f"cannot restore {source} to {data}: {cause}") from error


def _keys_of_play() -> Iterator[str]:
    for key in all_keys():
        if not {key, key.partition(".")[0]} & _OF_THE_CARD:
            yield key

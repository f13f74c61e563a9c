"""Restores a backup that was put on the HILO drive, before the table starts."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import count
from pathlib import Path

from hilo_device import durable
from hilo_device.app.board_finder import BoardFinder
from hilo_device.errors import HiloError
from hilo_device.hal.drives import FOLDER
from hilo_device.owner.backups import restore as restore_with_settings
from hilo_device.settings import loading
from hilo_device.settings.model import Settings
from hilo_device.storage.faults import describe
from hilo_device.storage.reading import stored_games
from hilo_device.storage.restoring import GAMES_FILES
from hilo_device.system.card import DATA, Card, put

NOTE = "restore.txt"
SPARE_SETTINGS = "hilo-from-backup.toml"


def restore(card: Card, data: Path = DATA) -> None:
    if backups := _backups_on(card):
        card.note(NOTE, _restore(backups, card, data))


def _backups_on(card: Card) -> list[Path]:
    """ZIP files, the folders that a laptop unpacks them to, and what is in such a folder."""
    found = [file for file in card.files("*.zip") if not file.match("hilo-table-*-upgrade*")]
    for name in GAMES_FILES:
        found += card.files(name)
        for file in (*card.path.glob(f"*/{name}"), *card.path.glob(f"*/*/{name}")):
            top = file.relative_to(card.path).parts[0]
            if top != FOLDER and not top.startswith((".", "$")):  # skip a laptop's trash folders
                found.append(card.path / top)
    return list(dict.fromkeys(found))


def _restore(backups: list[Path], card: Card, data: Path) -> list[str]:
    file = backups[0]
    # A ZIP file and its unpacked folder count as one backup.
    if any(other != file.with_suffix("") for other in backups[1:]):
        names = ", ".join(each.name for each in backups)
        return [f"Nothing was restored, as there was more than one backup here: {names}."]
    own, mistake = loading.settings_for_table(card.path, None)
    edited = bool(own != Settings() or own.describes_hardware or mistake)
    try:
        with _as_owner_of(data):
            if any(stored_games(data)):
                return [
                    f"{file.name} was not restored, as this card already holds games.",
                    "To go back to the backup, flash the card again and copy the backup on to it.",
                ]
            # Mark the card as new before it holds games, so that the table will still detect its
            # hardware.
            BoardFinder(Settings(), data)
            backup = restore_with_settings(file, data, own if edited else None, from_card=True)
    except HiloError as error:
        cause = str(error).removeprefix(f"cannot restore {file} to {data}: ")
        return [f"{file.name} was not restored: {cause}."]
    with card.writable():
        settings = _put_settings(backup.settings, card, edited)
        moved = [_archive(each) for each in backups]
    return [
        f"{file.name} was restored: {backup.games_text}.",
        *(f"The backup was not complete. {describe(loss)}" for loss in backup.losses),
        settings,
        f"The backup was moved to {moved[0].relative_to(card.path)}.",
    ]


@contextmanager
def _as_owner_of(folder: Path) -> Iterator[None]:
    """Act as the folder's owner rather than as root.

    The table can then open the new files, and a symbolic link in the folder cannot misuse root's
    rights.
    """
    owner, user, group = folder.stat(), os.geteuid(), os.getegid()
    os.setegid(owner.st_gid)
    os.seteuid(owner.st_uid)
    try:
        yield
    finally:
        os.seteuid(user)
        os.setegid(group)


def _put_settings(text: str | None, card: Card, edited: bool) -> str:
    if text is None:
        return "It held no settings."
    if not edited:
        put(BytesIO(text.encode()), loading.find_settings(card.path) or card.path / loading.NAME)
        return f"Its settings are in {loading.NAME}."
    put(BytesIO(text.encode()), card.path / SPARE_SETTINGS)
    return (
        f"Its settings are in force, and can be read in {SPARE_SETTINGS}. "
        f"{loading.NAME} was kept, and still chooses the hardware and the networks."
    )


def _archive(file: Path) -> Path:
    """Move a backup into a folder, under an unused name, so that it is not restored again."""
    folder = file.with_name(FOLDER)
    durable.make_folder(folder)
    names = (file.name if n == 1 else f"{file.stem} {n}{file.suffix}" for n in count(1))
    target = next(folder / name for name in names if not (folder / name).exists())
    durable.rename(file, target)
    durable.sync(file.parent)
    return target

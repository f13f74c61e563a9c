"""Restoring a backup of any release: as it was made, unpacked, or zipped again."""

import os
import shutil
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePath, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from hilo_device import durable
from hilo_device.errors import HiloError
from hilo_device.storage import database, salvage
from hilo_device.storage.backup import LOG, SETTINGS, Backup
from hilo_device.storage.codec import GARBLED, JSON, Entry, as_text, from_json
from hilo_device.storage.database import Connection, Head
from hilo_device.storage.faults import FAULTS, Damaged, InUse, NewerData, OlderData, is_damage
from hilo_device.storage.folder import SCRATCH_PREFIX, Folder
from hilo_device.storage.last_game import read_notes, read_summary
from hilo_device.storage.reading import verify

GAMES_FILES = (LOG, database.NAME)  # a backup of format 2, or a data folder, has the second
MAX_FILES = 1000  # in the folder or the ZIP file
MAX_GAMES_SIZE, MAX_SETTINGS_SIZE, MAX_LINE = 2**35, 2**20, 2**23  # bytes, unpacked

# zipfile raises RuntimeError for a file with a password or an unknown compression.
_NOT_A_BACKUP = (BadZipFile, zlib.error, EOFError, RuntimeError, *GARBLED)

# Takes a backup's settings and notes, and returns the notes to change as it is restored.
Amend = Callable[[str | None, dict[str, JSON]], dict[str, JSON]]


class _Refused(Exception):
    """A backup that cannot be used. The message says why, in words for the user."""


class _File(NamedTuple):
    size: int
    open: Callable[[], IO[bytes]]


def check_backup(source: Path) -> Backup:
    """Raises `HiloError` unless every move and note in it is sound."""
    with _explained(f"cannot check {source}"), TemporaryDirectory() as scratch:
        return _unpack(source, Folder(Path(scratch)), None)


def restore_backup(source: Path, folder: Path, amend: Amend | None = None) -> Backup:
    """Replace a stopped table's database with a backup. The old database is kept beside it.

    After a power cut, the folder holds either the old data or the new.
    """
    with _explained(f"cannot restore {source} to {folder}"), ExitStack() as after:
        data = Folder(folder)
        for missing in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
            after.callback(_remove_if_empty, missing)
        after.callback(data.release)
        data.claim()
        with TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=folder) as name:
            scratch = Folder(Path(name))
            backup = _unpack(source, scratch, amend)
            if sys.platform != "win32" and os.geteuid() == 0:  # the table cannot open root's files
                owner = folder.stat()
                os.chown(scratch.database, owner.st_uid, owner.st_gid, follow_symlinks=False)
            if data.current.exists():
                data.ensure_database()
            data.offer(scratch.database)
        if data.database.exists():
            data.set_aside(data.unused_name("replaced"))
        data.swap()
    return backup


def _unpack(source: Path, scratch: Folder, amend: Amend | None) -> Backup:
    try:
        with ExitStack() as opened:
            files = _files_in(source, opened)
            name = _games_file(files)
            with _open(files, name, MAX_GAMES_SIZE) as stream:
                if name.name.lower() == LOG:
                    with scratch.next_database() as new:
                        settings = _read_log(stream, new)
                    scratch.swap()
                else:
                    _copy(stream, scratch.database)
                    settings = _read_beside_database(files, name, scratch)
        try:
            verify(scratch.path)
        except OlderData:
            if salvage.rebuild(scratch, damaged=False):
                raise Damaged from None
        with closing(database.open_to_write(scratch.database)) as connection:
            summary, notes = read_summary(connection), read_notes(connection)
            if changed := as_text(amend(settings, notes) if amend else {}):
                total = sum((summary.sums | database.note_sums(changed)).values())
                head = summary.head._replace(commit=summary.head.commit + 1, notes=total)
                with connection:
                    database.insert_notes(connection, changed, head)
            database.empty_log(connection)  # closing does this too, but hides a failure
    except _NOT_A_BACKUP as error:
        raise Damaged from error
    return Backup(summary.head.game, [loss for loss in summary.losses if loss.anything], settings)


def _files_in(source: Path, opened: ExitStack) -> dict[PurePath, _File]:
    """The files in a folder or a ZIP file. If it only wraps a ZIP file, the files in that."""
    if source.is_dir():
        paths = list(islice(source.rglob("*"), MAX_FILES + 1))
        files = _on_disk(paths)
    elif source.name.lower() in GAMES_FILES:
        source.stat()
        files = _on_disk([source, database.log_of(source), source.with_name(SETTINGS)])
    else:
        files = _in_zip(opened.enter_context(source.open("rb")))
    zips = [name for name in files if name.suffix.lower() == ".zip"]
    if zips and not any(name.name.lower() in GAMES_FILES for name in files):
        if len(zips) > 1:
            raise _Refused("it holds more than one ZIP file; choose one of them")
        return _in_zip(opened.enter_context(_open(files, zips[0], MAX_GAMES_SIZE)))
    return files


def _on_disk(paths: list[Path]) -> dict[PurePath, _File]:
    _check_count(len(paths))
    files = (path for path in paths if path.is_file() and not path.name.startswith("."))
    return {path: _File(path.stat().st_size, partial(_open_on_disk, path)) for path in files}


def _open_on_disk(path: Path) -> IO[bytes]:
    return path.open("rb")


def _in_zip(stream: IO[bytes]) -> dict[PurePath, _File]:
    archive = ZipFile(stream)
    _check_count(len(archive.infolist()))
    # Names in a ZIP file may use either kind of slash. Names that start with a dot are skipped,
    # because a Mac adds a hidden "._" file beside each real one.
    members = {PureWindowsPath(member.filename): member for member in archive.infolist()}
    return {
        name: _File(member.file_size, partial(archive.open, member))
        for name, member in members.items()
        if not name.name.startswith(".") and member.file_size
    }


def _check_count(files: int) -> None:
    if files > MAX_FILES:
        raise _Refused(f"it holds more than {MAX_FILES:,} files, so it is not a backup")


def _games_file(files: dict[PurePath, _File]) -> PurePath:
    names = [name for name in files if name.name.lower() in GAMES_FILES]
    if len(names) > 1:
        raise _Refused("it holds more than one backup; choose one of them")
    if not names:
        raise Damaged
    return names[0]


def _open(files: dict[PurePath, _File], name: PurePath, most: int) -> IO[bytes]:
    if files[name].size > most:
        raise _Refused(f"its {name.name} is larger than {most // 2**20:,} MiB")
    return files[name].open()


def _read_log(stream: IO[bytes], new: Connection) -> str | None:
    """Fill an empty database, and return the settings."""
    lines = iter(partial(stream.readline, MAX_LINE), b"")
    first = next(lines, b"")
    header, checksum = from_json(first.decode()), zlib.crc32(first)
    if header["format"] > database.FORMAT:
        raise NewerData
    notes: dict[str, str] = {}
    for line in lines:
        match from_json(line.decode()):
            case [int(game), int(start), list(moves)]:
                rows = ((game, step, Entry(*move)) for step, move in enumerate(moves, start))
                database.insert_moves(new, rows)
            case {"notes": dict(notes)}:
                pass
            case {"checksum": int(expected)} if expected == checksum and not stream.read(1):
                game, step, _ = database.last_move(new)
                head = Head(1, game, step, sum(database.note_sums(notes).values()))
                database.insert_notes(new, notes, head)
                return None if header["settings"] is None else str(header["settings"])
            case _:
                break
        checksum = zlib.crc32(line, checksum)
    raise Damaged


def _read_beside_database(
    files: dict[PurePath, _File], name: PurePath, scratch: Folder
) -> str | None:
    """Copy the database's log, if a whole data folder was given, and return the settings."""
    if (log := name.with_name(f"{name.name}-wal")) in files:
        with _open(files, log, MAX_GAMES_SIZE) as stream:
            _copy(stream, database.log_of(scratch.database))
    if (settings := name.with_name(SETTINGS)) not in files:
        return None
    with _open(files, settings, MAX_SETTINGS_SIZE) as stream:
        return stream.read().decode("utf-8-sig")


def _copy(stream: IO[bytes], target: Path) -> None:
    target.touch(durable.PRIVATE_FILE)
    with target.open("wb") as file:
        shutil.copyfileobj(stream, file)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except InUse:
        raise
    except NewerData as error:
        raise NewerData(f"{failure}: it is from a newer Hi-Lo Table") from error
    except (_Refused, *FAULTS) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        cause = "it is damaged, or is not a backup" if is_damage(error) else cause
        raise HiloError(f"{failure}: {cause}") from error

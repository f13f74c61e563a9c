"""The file that keeps what was worked out from each finished game, such as its record.

The moves alone are the truth. A value is ignored unless it is sound, was made by this same code,
and was made from exactly the moves that are stored. So the file is never synced or backed up, and
any failure only means that the work is done again.
"""

import logging
import os
import shutil
import sqlite3
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from hilo_device import durable
from hilo_device.storage import database
from hilo_device.storage.codec import Entry
from hilo_device.storage.faults import FAULTS
from hilo_device.storage.folder import Folder
from hilo_device.storage.stamp import CODE_STAMP

SPARE = 2**26  # bytes of the disk that are left for moves, besides the room that a repair needs
BATCH = 200  # values in one commit

_SET_UP = """
    PRAGMA journal_mode = MEMORY;
    PRAGMA synchronous = OFF;
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS kept (name, game, checksum, value, PRIMARY KEY (name, game));
"""
_FIND = "SELECT checksum, value FROM kept WHERE name = ? AND game = ?"

log = logging.getLogger(__name__)


def fingerprint(game: int, entries: Sequence[Entry]) -> int:
    """Stands for these moves, under this number, as this code reads them."""
    return database.digest([game, entries], CODE_STAMP)


class Cache:
    """Open it before reading any game.

    A wipe deletes the file last of all, so wiped games can then only be put in a deleted file.
    """

    def __init__(self, folder: Path, write: bool = True) -> None:
        self._folder = Folder(folder)
        self._connection: database.Connection | None = None
        self._waiting: list[tuple[str, int, int, bytes]] = []
        self.writable = False
        path = self._folder.cache
        with self._expendable():
            self.writable = write and _is_ours(folder) and self._make_room()
            if self.writable:
                path.touch(durable.PRIVATE_FILE)
            self._connection = database.connect(path, "mode=rw" if self.writable else "mode=ro")
            self._connection.executescript("PRAGMA cell_size_check = ON; PRAGMA cache_size = 64")
            if self.writable:
                self._connection.executescript(_SET_UP)

    def get(self, name: str, game: int, fingerprint: int) -> bytes | None:
        match self._row(_FIND, name, game):
            case (checksum, bytes(packed)) if checksum == _checksum(name, packed, fingerprint):
                return zlib.decompress(packed)
        return None

    def put(self, name: str, game: int, fingerprint: int, value: bytes) -> None:
        if self.writable and len(packed := zlib.compress(value)) <= database.MAX_VALUE:
            self._waiting.append((name, game, _checksum(name, packed, fingerprint), packed))
        if len(self._waiting) >= BATCH:
            self._commit()

    def last_game(self, name: str) -> int:
        """The last that has a value of this name, sound or not. 0 if none has."""
        match self._row("SELECT max(game) FROM kept WHERE name = ?", name):
            case (int(game),):
                return game
        return 0

    def forget_after(self, game: int) -> None:
        """There may be fewer games than there were, as after a restore."""
        if self.writable and self._connection:
            with self._expendable(), self._connection as connection:
                connection.execute("DELETE FROM kept WHERE game > ?", [game])

    def close(self) -> None:
        self._commit()
        self._disconnect()

    def _row(self, query: str, *values: object) -> object:
        if self._connection:
            with self._expendable():
                return self._connection.execute(query, values).fetchone()
        return None

    def _commit(self) -> None:
        rows, self._waiting = self._waiting, []
        if rows and self._connection:
            with self._expendable(), self._connection as connection:
                self.writable = self._make_room()
                if self.writable:
                    connection.executemany("REPLACE INTO kept VALUES (?, ?, ?, ?)", rows)
                    # A damaged index can hide a row, however often it is written.
                    found = (connection.execute(_FIND, row[:2]).fetchone() for row in rows)
                    if any(kept != row[2:] for kept, row in zip(found, rows, strict=True)):
                        raise sqlite3.DatabaseError("a value does not read back")

    def _make_room(self) -> bool:
        """Whether the disk has room to spare. If not, the file is deleted: the moves come first."""
        needed = self._folder.current.stat().st_size + SPARE
        if shutil.disk_usage(self._folder.path).free >= needed:
            return True
        self._folder.cache.unlink(missing_ok=True)
        return False

    @contextmanager
    def _expendable(self) -> Iterator[None]:
        """After a failure, do without the file. Unless it was only in use, start it afresh."""
        try:
            yield
        except (*FAULTS, UnicodeDecodeError) as error:  # SQLite may quote garbled bytes
            log.debug("Doing without %s: %s", self._folder.cache, error)
            in_use = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            spoilt = self.writable and not in_use
            self._disconnect()
            if spoilt:
                with suppress(OSError):
                    self._folder.cache.unlink()

    def _disconnect(self) -> None:
        connection, self._connection, self.writable = self._connection, None, False
        if connection:
            connection.close()


def _checksum(name: str, packed: bytes, fingerprint: int) -> int:
    return zlib.crc32(name.encode() + packed, fingerprint)


def _is_ours(folder: Path) -> bool:
    """Root must leave no file in a table's folder, as the table could not open it."""
    owned = sys.platform == "win32" or folder.stat().st_uid == os.geteuid()
    return owned and os.access(folder, os.W_OK)

"""The data folder: one table at a time, and a swap of its database that survives a power cut."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Literal

from hilo_device import durable
from hilo_device.storage import database
from hilo_device.storage.database import Connection, Head
from hilo_device.storage.faults import InUse

SCRATCH_PREFIX = "hilo.scratch-"  # starts the name of a backup's or a restore's temporary folder


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / database.NAME
        self.checkpoint = path / "hilo.checkpoint"
        self.cache = path / "hilo.cache.db"
        self._draft = path / "hilo.draft.db"
        self._next = path / "hilo.next.db"  # complete, and about to take the database's place
        self._lock: int | None = None

    def claim(self) -> None:
        """Make the folder if need be, and hold it until `release` or the process ends."""
        durable.make_folder(self.path)
        if self._lock is not None and os.fstat(self._lock).st_nlink:
            return
        self.release()
        self._lock = _lock(self.path)
        remove_workbook_scratch(self.path)  # a power cut may have left some

    def release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def check_writable(self) -> None:
        """Raise now if writing is not allowed. SQLite would complain only at the first move."""
        for path in (self.path, self.database):
            if not os.access(path, os.W_OK):
                read_only = sys.platform != "win32" and os.statvfs(path).f_flag & os.ST_RDONLY
                code = errno.EROFS if read_only else errno.EACCES
                raise OSError(code, os.strerror(code), str(path))

    @property
    def current(self) -> Path:
        """The database, or the one that is taking its place."""
        swapping = not self.database.exists() and self._next.exists()
        return self._next if swapping else self.database

    def ensure_database(self) -> None:
        """Finish a swap that was cut short, or else start an empty database."""
        if self.database.exists():
            return
        if not self._next.exists():
            with self.next_database() as new:
                database.insert_notes(new, {}, Head())
        self.swap()

    @contextmanager
    def next_database(self) -> Iterator[Connection]:
        """Yield a new database to fill. It takes the present one's place only at `swap`."""
        remove(self._draft)
        try:
            self._draft.touch(durable.PRIVATE_FILE)  # SQLite gives its other files the same mode
            with closing(database.connect(self._draft)) as connection:
                connection.executescript(
                    f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {database.SCHEMA}"
                )
                yield connection
                connection.commit()
                # Fetch the result, since SQLite reports a failed write only then.
                connection.execute("PRAGMA journal_mode = WAL").fetchall()
            self.offer(self._draft)
        finally:
            remove(self._draft)

    def offer(self, complete: Path) -> None:
        """Make a finished database, on the same disk, the one that `swap` will put in place."""
        durable.sync(complete)
        durable.rename(complete, self._next)

    def swap(self) -> None:
        """Put the next database in the place of the present one."""
        remove(self.database)
        durable.sync(self.path)  # the old log must never be applied to the new file
        durable.rename(self._next, self.database)

    def unused_name(self, why: Literal["damaged", "replaced"]) -> Path:
        names = (self.path / f"hilo.{why}-{number}.db" for number in count(1))
        return next(name for name in names if not name.exists())

    def set_aside(self, aside: Path) -> None:
        # Copy the write-ahead log before moving the database. Wherever a power cut then leaves the
        # database, its log is beside it.
        if (log := database.log_of(self.database)).exists():
            durable.write(database.log_of(aside), log.read_bytes())
        durable.rename(self.database, aside)

    def remove_leftovers(self) -> None:
        """Delete every copy of the games but the database itself."""
        import shutil  # imported late, to keep start-up quick

        for copies in ("hilo.damaged-*", "hilo.replaced-*", f"{self.checkpoint.name}*"):
            for path in self.path.glob(copies):
                path.unlink()
        for path in self.path.glob(f"{SCRATCH_PREFIX}*"):
            shutil.rmtree(path)
        for path in (self.path / "hilo.scratch.db", self.cache, self._draft, self._next):
            remove(path)


def workbook_scratch(process: int | str) -> str:
    """Starts the name of the folder in which that process makes a workbook."""
    return f"{SCRATCH_PREFIX}workbook-{process}-"


def remove_workbook_scratch(folder: Path, process: int | str = "*") -> None:
    for path in folder.glob(f"{workbook_scratch(process)}*"):
        import shutil  # imported late, to keep start-up quick

        shutil.rmtree(path, ignore_errors=True)


def remove(path: Path) -> None:
    """Delete a database, and then the files that SQLite keeps beside it."""
    for suffix in ("", "-wal", "-shm", "-journal"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def _lock(folder: Path) -> int:
    refusal = InUse(f"another table is using {folder}; stop it, or choose a folder with --data")
    if sys.platform == "win32":
        import msvcrt

        descriptor = os.open(folder / "hilo.lock", os.O_CREAT | os.O_RDWR)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            os.close(descriptor)
            raise refusal from None
    else:
        import fcntl

        # Lock the folder rather than a lock file. That works on a read-only disk, and the lock ends
        # with the process.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            os.close(descriptor)
            raise refusal if isinstance(error, BlockingIOError) else error from None
    return descriptor

"""What goes wrong with a disk or a database, and what a repair could not bring back."""

import errno
import sqlite3
from typing import NamedTuple

from hilo_device.errors import HiloError
from hilo_device.hal.faults import Fault
from hilo_device.storage.codec import from_json, to_json


class StorageFault(HiloError):
    fault = Fault.DISK_ERROR


class InUse(StorageFault):
    fault = Fault.DATA_IN_USE


class NewerData(StorageFault):
    fault = Fault.DATA_TOO_NEW


class OlderData(StorageFault):
    """The database has an older format, and must be converted before it is used."""


class Damaged(StorageFault):
    fault = Fault.DATA_DAMAGED


# Every error that storage can raise. UnicodeDecodeError is one because SQLite's messages may quote
# bytes from a damaged file.
FAULTS = (StorageFault, OSError, sqlite3.Error, UnicodeDecodeError)

_BY_ERRNO = {
    errno.ENOSPC: Fault.DISK_FULL,
    errno.EDQUOT: Fault.DISK_FULL,
    errno.EROFS: Fault.DISK_READ_ONLY,
    errno.EACCES: Fault.NO_PERMISSION,
    errno.EPERM: Fault.NO_PERMISSION,
    errno.ENAMETOOLONG: Fault.CANNOT_OPEN_DATA,
    errno.ELOOP: Fault.CANNOT_OPEN_DATA,
    errno.EEXIST: Fault.NOT_A_FOLDER,
    errno.ENOTDIR: Fault.NOT_A_FOLDER,
}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: Fault.DISK_FULL,
    sqlite3.SQLITE_READONLY: Fault.DISK_READ_ONLY,
    sqlite3.SQLITE_BUSY: InUse.fault,
    sqlite3.SQLITE_CANTOPEN: Fault.CANNOT_OPEN_DATA,
    sqlite3.SQLITE_CORRUPT: Damaged.fault,
    sqlite3.SQLITE_NOTADB: Damaged.fault,
    sqlite3.SQLITE_TOOBIG: Damaged.fault,
    sqlite3.SQLITE_CONSTRAINT: Damaged.fault,
    sqlite3.SQLITE_ERROR: Damaged.fault,  # a table or a column has gone
}


def fault_of(error: BaseException) -> Fault:
    if isinstance(error, StorageFault):
        return error.fault
    if isinstance(error, UnicodeDecodeError):
        return Damaged.fault
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0, StorageFault.fault)
    code = getattr(error, "sqlite_errorcode", 0)
    if code == sqlite3.SQLITE_IOERR_SHMSIZE:
        return Fault.DISK_FULL
    return _BY_SQLITE_CODE.get(code & 0xFF, StorageFault.fault)


def is_damage(error: BaseException) -> bool:
    return fault_of(error) is Damaged.fault


MAX_LISTED = 500  # games in one loss
MAX_REMEMBERED = 100  # losses


class Loss(NamedTuple):
    games: tuple[int, ...] = ()  # the numbers of the games that lost moves, up to MAX_LISTED
    total: int = 0  # how many games lost moves
    in_play: bool = False  # the unfinished game lost moves, and so has been ended
    latest: bool = False  # newer games may have been lost with no trace
    notes: bool = False
    kept_as: str = ""  # the damaged file's name, once it has been set aside
    told: bool = False  # the table showed this loss and play went on, so it is not shown again

    @property
    def anything(self) -> bool:
        return bool(self.total or self.latest or self.notes)

    def with_game(self, game: int) -> "Loss":
        if game in self.games:
            return self
        return self._replace(games=(*self.games, game)[:MAX_LISTED], total=self.total + 1)


UNKNOWN = Loss(latest=True, notes=True)


def losses_text(losses: list[Loss]) -> str:
    return to_json([loss._asdict() for loss in losses[-MAX_REMEMBERED:]])


def losses_from(text: str) -> list[Loss]:
    return [Loss(**{**loss, "games": tuple(loss["games"])}) for loss in from_json(text)]


def describe(loss: Loss) -> str:
    """The loss in English, for the log and the command line."""
    lost = []
    if loss.games:
        more = f" and {loss.total - len(loss.games)} more" if loss.total > len(loss.games) else ""
        numbers = ", ".join(map(str, sorted(loss.games)))
        lost.append(f"moves of game{'s' * (loss.total > 1)} {numbers}{more}")
    if loss.latest:
        lost.append("any later moves and games")
    if loss.notes:
        lost.append("some of the table's notes (PIN, settings, sip counts or records)")
    what = f"Lost: {'; '.join(lost)}." if lost else "Nothing was lost."
    return f"{what} The damaged file is kept as {loss.kept_as}." if loss.kept_as else what

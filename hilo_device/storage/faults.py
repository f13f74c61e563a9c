"""What goes wrong with a disk or a database."""

import errno
import sqlite3

from hilo_device.errors import HiloError
from hilo_device.hal.faults import Fault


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

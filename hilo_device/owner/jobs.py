"""What an owner can do at a running table, with no screens. The menu and the page both call this.

Jobs that only change the table's state, such as striking a name or starting a new night, are
commands in `table/owner.py`. Those that need no running table are in `owner/backups.py`.
"""

import os
import threading
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from hilo_device.dates import local
from hilo_device.frozen import FrozenStruct
from hilo_device.hal.date import Date, DateResult, DateSet
from hilo_device.hal.drives import CopyEnded, CopyResult, Drive, Drives
from hilo_device.hal.events import Message, Post
from hilo_device.hal.ports import Clock
from hilo_device.mqtt.status import BrokerStatus
from hilo_device.owner.access import OwnerAccess
from hilo_device.storage.background_writer import BackgroundWriter
from hilo_device.table import pin
from hilo_device.table.owner import Figures
from hilo_device.table.state import TableState
from hilo_device.table.table import Table

if TYPE_CHECKING:  # imported when first used, to keep them out of the table's start-up
    from hilo_device.owner.files import FileJob, FileKind, Made
    from hilo_device.owner.upgrades import Upgrades


class NoFiles(Enum):
    """Why the owner's files could not be made."""

    NO_DATA = auto()
    CANNOT_MAKE = auto()


class Copy(FrozenStruct):
    """A copy of the records and a backup to a drive."""

    drive: Drive
    result: CopyResult | NoFiles | None = None  # None until it has ended
    damaged: bool = False  # some games are missing or cut short


class FilesMade(Message):
    made: "Made"


class PageRequest(Message):
    """Something that the owner's page wants done on the loop's thread."""

    run: Callable[[], None]


OwnerNews = DateSet | CopyEnded | FilesMade | PageRequest


def removable_names(figures: Figures, broker: BrokerStatus) -> list[str]:
    """The names that the owner may strike: this table's, and those on other tables' records."""
    return sorted({*figures.names, *broker.names}, key=str.casefold)


class OwnerJobs:
    """No method waits. A slow job posts `OwnerNews` to the loop, which passes it to `take`."""

    def __init__(
        self,
        table: Table,
        clock: Clock,
        post: Post,
        date: Date | None = None,
        drives: Drives | None = None,
        data: Path | None = None,
        writer: BackgroundWriter | None = None,
        threaded: bool = True,
    ) -> None:
        self._table, self._clock, self.post, self._threaded = table, clock, post, threaded
        self._date, self._drives, self._data, self._writer = date, drives, data, writer
        self._job: FileJob | None = None
        # A copy has ended once both are known: how making the files went, and how writing did.
        self._made: Made | None = None
        self._written: CopyResult | None = None
        self._wipe_batch: int | None = None  # while the disk has yet to answer a wipe
        self._run_id = os.urandom(3).hex()
        self.access = OwnerAccess(clock.now)
        self.upgrades: Upgrades | None = None  # only the image has them
        self.copy: Copy | None = None  # the latest
        self.date_result: DateResult | None = None  # of the latest request, once it is answered

    def date(self) -> float:
        return self._clock.date()

    def date_is_true(self) -> bool:
        return self._date is not None and self._date.is_true()

    def set_date(self, date: float) -> None:
        self.date_result = None
        if self._date:
            self._date.set(date)
        else:
            self.post(DateSet(DateResult.FAILED))

    def start_copy(self, drive: Drive) -> None:
        from hilo_device.owner.files import COPIED

        if self.copy and self.copy.result is None:
            return
        # The SD card has little room, so its files get no date and each copy replaces the last.
        job = self.file_job(self._table.state, COPIED, dated=drive is Drive.USB_STICK)
        if not (job and (drives := self._drives)):
            self.copy = Copy(drive, NoFiles.CANNOT_MAKE if job else NoFiles.NO_DATA)
            return
        self._job, self._made, self._written, self.copy = job, None, None, Copy(drive)

        def run() -> None:
            made = job.run(lambda files: drives.copy(job.names, files, drive), self._threaded)
            self.post(FilesMade(made))

        if self._threaded:
            threading.Thread(target=run, name="owner's files", daemon=True).start()
        else:
            run()

    def file_job(
        self, state: TableState, kinds: tuple["FileKind", ...], dated: bool
    ) -> "FileJob | None":
        """A job that will make these files when it is run. None if this table stores nothing."""
        from hilo_device.owner.files import FileJob, FileKind, FileOrder, file_name

        if self._data is None or self._writer is None:
            return None
        venue, notes = state.settings.venue, state.notes
        when = f"night {notes.tonight.number + 1}"
        if self.date_is_true():
            when = local(self.date(), venue.time_zone).date().isoformat()
        # Each table has its own PIN salt, so tables that copy to one stick get different names.
        table = notes.pin.salt[:6] if notes.pin else notes.home_id
        if pin.is_lost(state):  # each start then has games of its own, so replace no other's copy
            table = self._run_id
        names = [file_name(kind, venue.name, table, when * dated) for kind in kinds]
        unsaved, mark = self._writer.copy_marker()
        order = FileOrder(self._data, kinds, state.settings, unsaved, notes.night_and_group)
        return FileJob(order, names, mark if FileKind.BACKUP in kinds else lambda: None)

    def uncopied_games(self) -> int:
        """How many games have moves that are in no backup made from the menu or the page."""
        return self._writer.uncopied_games() if self._writer else 0

    def wipe(self) -> int:
        """Erase the stored games, after `ForgetEveryone`. Returns the writer's batch, or 0."""
        self.access.close()
        self._wipe_batch = self._writer.wipe() if self._writer else 0
        return self._wipe_batch

    def take_wipe_result(self, answered: int) -> bool | None:
        """Whether the disk did a wipe. None unless batch `answered` has just settled that."""
        if self._wipe_batch is None or answered < self._wipe_batch:
            return None
        self._wipe_batch = None
        return not (self._writer and self._writer.unsaved().wiped)

    def take(self, news: OwnerNews) -> Copy | None:
        """Returns the copy, if this news has ended one."""
        match news:
            case DateSet(result):
                self.date_result = result
                self._table.keep_time()
            case PageRequest(run):
                run()
            case CopyEnded(_, written):
                self._written = written
                return self._end_copy()
            case FilesMade(made):
                self._made = made
                return self._end_copy()
        return None

    def close(self) -> None:
        if self._job:
            self._job.discard()

    def _end_copy(self) -> Copy | None:
        from hilo_device.owner.files import Made

        if self._made is None or self._written is None:
            return None
        assert self.copy
        assert self._job
        result = NoFiles.CANNOT_MAKE if self._made is Made.FAILED else self._written
        self.copy = Copy(self.copy.drive, result, self._made is Made.IN_PART)
        if result is CopyResult.COPIED:
            self._job.taken()
        self._job = None
        return self.copy

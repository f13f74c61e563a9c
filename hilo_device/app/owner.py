"""The owner's tools: the date, copies, and the way in to the page. Used on the loop's thread."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from hilo_device.app.devices import Devices
from hilo_device.console.context import Context
from hilo_device.dates import local
from hilo_device.hal.date import DateResult, DateSet
from hilo_device.hal.drives import CopyEnded, CopyResult, Drive
from hilo_device.hal.events import Message
from hilo_device.owner.access import OwnerAccess
from hilo_device.owner.tools import Copy, FileKind, NoFiles
from hilo_device.storage.background_writer import BackgroundWriter
from hilo_device.table.state import TableState
from hilo_device.texts.owner import copy_title
from hilo_device.web.status import QrCode

if TYPE_CHECKING:
    from hilo_device.owner.file_jobs import FileJob
    from hilo_device.owner.files import Made

COPIED = (FileKind.RECORDS, FileKind.CSV, FileKind.BACKUP)


class FilesMade(Message):
    made: "Made"


class PageRequest(Message):
    """Something that the owner's page wants done on the loop's thread."""

    run: Callable[[], None]


OwnerNews = DateSet | CopyEnded | FilesMade | PageRequest


class Owner:
    def __init__(
        self,
        devices: Devices,
        context: Context,
        data: Path | None,
        threaded: bool,
        writer: BackgroundWriter | None = None,
    ):
        self._devices, self._context, self._data, self.threaded = devices, context, data, threaded
        self._writer = writer
        self._job: FileJob | None = None
        # A copy ends when both its maker and its drive have answered.
        self._made: Made | None = None
        self._written: CopyResult | None = None
        self.access = OwnerAccess(devices.clock.now)
        self.copy: Copy | None = None
        self.date_result: DateResult | None = None
        context.owner = self

    def date(self) -> float:
        return self._devices.clock.date()

    def date_is_true(self) -> bool:
        return self._devices.date_is_true()

    def set_date(self, date: float) -> None:
        self.date_result = None
        if self._devices.date:
            self._devices.date.set(date)
        else:
            self._devices.inbox.put(DateSet(DateResult.FAILED))

    def start_copy(self, drive: Drive) -> None:
        if self.copy and self.copy.result is None:
            return
        # The card has little room, so each copy to it replaces the last.
        job = self.file_job(self._context.table.state, COPIED, drive is Drive.USB_STICK)
        if not (job and (drives := self._devices.drives)):
            self.copy = Copy(drive, NoFiles.CANNOT_MAKE if job else NoFiles.NO_DATA)
            return
        self._job, self._made, self._written, self.copy = job, None, None, Copy(drive)

        def run() -> None:
            made = job.run(lambda files: drives.copy(job.names, files, drive), self.threaded)
            self._devices.inbox.put(FilesMade(made))

        if self.threaded:
            threading.Thread(target=run, name="owner's files", daemon=True).start()
        else:
            run()

    def uncopied_games(self) -> int:
        return self._writer.uncopied_games() if self._writer else 0

    def qr_code(self, text: str) -> QrCode:
        from hilo_device.web.invitation import qr_code

        return qr_code(text)

    def file_job(
        self, state: TableState, kinds: tuple[FileKind, ...], dated: bool
    ) -> "FileJob | None":
        """Not yet started. None if this table stores nothing."""
        from hilo_device.owner.file_jobs import FileJob, file_name
        from hilo_device.owner.files import Order

        if self._data is None or self._writer is None:
            return None
        venue, notes = state.settings.venue, state.notes
        when = f"night {notes.tonight.number + 1}"
        if self.date_is_true():
            when = local(self.date(), venue.time_zone).date().isoformat()
        # The PIN's salt differs from table to table, so several can be copied to one stick.
        table = notes.pin.salt[:6] if notes.pin else notes.home_id
        names = [file_name(kind, venue.name, table, when * dated) for kind in kinds]
        unsaved, mark = self._writer.copy_marker()
        order = Order(self._data, kinds, state.settings, unsaved)
        return FileJob(order, names, mark if FileKind.BACKUP in kinds else lambda: None)

    def take(self, news: OwnerNews) -> None:
        context = self._context
        context.now = self._devices.clock.now()
        match news:
            case DateSet(result):
                self.date_result = result
                context.table.keep_time()
            case PageRequest(run):
                run()
            case CopyEnded(_, written):
                self._written = written
                self._end_copy()
            case FilesMade(made):
                self._made = made
                self._end_copy()

    def close(self) -> None:
        if self._job:
            self._job.discard()

    def _end_copy(self) -> None:
        from hilo_device.owner.files import Made

        if self._made is None or self._written is None:
            return
        assert self.copy
        assert self._job
        result = NoFiles.CANNOT_MAKE if self._made is Made.FAILED else self._written
        self.copy = Copy(self.copy.drive, result, self._made is Made.IN_PART)
        if copied := result is CopyResult.COPIED:
            self._job.taken()
        self._job = None
        self._context.announce(copy_title(self.copy), None if copied else "error")

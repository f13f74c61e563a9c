"""What the owner's page keeps between requests: its downloads, self-test and camera picture."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from hilo_device.hal.events import ReaderStatus
from hilo_device.hal.faults import Fault, Part
from hilo_device.owner.files import FileDownload, FileKind
from hilo_device.owner.jobs import OwnerJobs, PageRequest
from hilo_device.table.owner import Figures, figures
from hilo_device.table.state import TableState
from hilo_device.texts.faults import fault_line, reader_detail
from hilo_device.vision.findings import LiveView
from hilo_device.words import deferred, say

Checks = Sequence[tuple[str, str, str, str]]  # each has its part, state, what was seen, and the fix


class PageTools:
    """Requests come on the link's thread, so they read a copy of the state or post to the loop."""

    def __init__(
        self,
        jobs: OwnerJobs,
        state: TableState,
        start_checks: Callable[[], None],
        latest_checks: Callable[[], Sequence[tuple[Any, ...]]],
        live_view: Callable[[], LiveView | None] | None,
        is_mock: bool,
    ) -> None:
        """`latest_checks` returns a new sequence each time that a self-test has ended."""
        self.jobs, self.access, self.is_mock = jobs, jobs.access, is_mock
        self._state, self._live_view = state, live_view
        self._start_checks, self._latest_checks = start_checks, latest_checks
        self._downloads: dict[FileKind, FileDownload] = {}
        self._test_asked = False
        self._checks_before: object = None  # the latest checks when this page's test began
        self.has_camera = self._live_view is not None
        self.faults: Sequence[str] = ()
        self.last_view: LiveView | None = None

    def follow(
        self, state: TableState, faults: Mapping[Part, Fault], reader: ReaderStatus | None
    ) -> None:
        """Called on the loop's thread, whenever the table has published something."""
        lines = [deferred(partial(fault_line, *each)) for each in faults.items()]
        if reader and (reader.state == "missing" or (reader.state == "ready" and reader.detail)):
            lines.append(deferred(partial(_reader_fault, reader)))
        self._state, self.faults = state, lines
        if not self.access.seconds_left:
            self.close()

    def close(self) -> None:
        if self.jobs.upgrades:
            self.jobs.upgrades.end_upload()
        downloads, self._downloads, self.last_view = self._downloads, {}, None
        for download in list(downloads.values()):
            download.discard()

    def figures(self) -> Figures:
        return figures(self._state)

    def set_date(self, date: float) -> None:
        self.jobs.date_result = None  # now, or the page could read the last request's result
        self.jobs.post(PageRequest(partial(self.jobs.set_date, date)))

    def start_self_test(self) -> None:
        def start() -> None:
            self._checks_before, self._test_asked = self._latest_checks(), False
            self._start_checks()

        if self.checks() is not None:
            self._test_asked = True
            self.jobs.post(PageRequest(start))

    def checks(self) -> Checks | None:
        """Empty before the first self-test, and None while one runs."""
        if self._test_asked:
            return None
        if self._checks_before is None:
            return ()
        found = self._latest_checks()
        return None if found is self._checks_before else [check[:4] for check in found]

    def look(self) -> LiveView | None:
        self.last_view = self._live_view() if self._live_view else None
        return self.last_view

    def make(self, kind: FileKind) -> None:
        if old := self._downloads.get(kind):
            if not old.done:
                return
            old.discard()
        if job := self.jobs.file_job(self._state, (kind,), dated=True):
            self._downloads[kind] = FileDownload(job)

    def download(self, kind: FileKind) -> FileDownload | None:
        return self._downloads.get(kind)


def _reader_fault(reader: ReaderStatus) -> str:
    fault = reader_detail(reader) or say("not connected")
    return say("{part}: {fault}", part=say("Dice reader"), fault=fault)

"""The tools of the owner's page. Off the loop's thread, they ask the loop or read copies."""

from collections.abc import Sequence
from functools import partial

from hilo_device.app.devices import Devices
from hilo_device.app.owner import Owner, PageRequest
from hilo_device.app.self_test import LazySelfTest
from hilo_device.console.context import Context
from hilo_device.hal.date import DateResult
from hilo_device.hal.events import ReaderStatus
from hilo_device.owner.file_jobs import Download
from hilo_device.owner.tools import FileKind
from hilo_device.table.figures import Figures, figures
from hilo_device.texts.faults import fault_line, reader_detail
from hilo_device.vision.findings import LiveView
from hilo_device.words import deferred, say

Checks = Sequence[tuple[str, str, str, str]]


class OwnerPage:
    def __init__(self, owner: Owner, devices: Devices, context: Context, self_test: LazySelfTest):
        self._owner, self._devices, self._context = owner, devices, context
        self._self_test, self._state = self_test, context.table.state
        self._live_view = getattr(devices.reader, "live_view", None)
        self._jobs: dict[FileKind, Download] = {}
        self._test_asked = False
        self._checks_before: object = None  # the runner's, when the test began
        self.access, self.is_mock = owner.access, devices.mock
        self.has_camera = self._live_view is not None
        self.faults: Sequence[str] = ()
        self.last_view: LiveView | None = None

    def follow(self) -> None:
        """On the loop's thread, whenever the table has shown something."""
        context, reader = self._context, self._context.reader
        faults = [deferred(partial(fault_line, *each)) for each in context.faults.items()]
        if reader and (reader.state == "missing" or (reader.state == "ready" and reader.detail)):
            faults.append(deferred(partial(_reader_fault, reader)))
        self._state, self.faults = context.table.state, faults
        if not self.access.seconds_left:
            self.close()

    def close(self) -> None:
        jobs, self._jobs, self.last_view = self._jobs, {}, None
        for job in list(jobs.values()):
            job.discard()

    def figures(self) -> Figures:
        return figures(self._state)

    def true_date(self) -> float | None:
        return self._owner.date() if self._owner.date_is_true() else None

    def set_date(self, date: float) -> None:
        self._owner.date_result = None
        self._devices.inbox.put(PageRequest(partial(self._owner.set_date, date)))

    def date_result(self) -> DateResult | None:
        return self._owner.date_result

    def start_self_test(self) -> None:
        def start() -> None:
            runner = self._self_test.runner
            self._checks_before, self._test_asked = runner.checks, False
            runner.examine(self._context.settings, self._context.faults)

        if self.checks() is not None:
            self._test_asked = True
            self._devices.inbox.put(PageRequest(start))

    def checks(self) -> Checks | None:
        if self._test_asked:
            return None
        if self._checks_before is None:
            return ()
        found = self._self_test.runner.checks
        return None if found is self._checks_before else [check[:4] for check in found]

    def look(self) -> LiveView | None:
        self.last_view = self._live_view() if self._live_view else None
        return self.last_view

    def make(self, kind: FileKind) -> None:
        if old := self._jobs.get(kind):
            if not old.done:
                return
            old.discard()
        if job := self._owner.file_job(self._state, (kind,), dated=True):
            self._jobs[kind] = Download(job)

    def job(self, kind: FileKind) -> Download | None:
        return self._jobs.get(kind)


def _reader_fault(reader: ReaderStatus) -> str:
    fault = reader_detail(reader) or say("not connected")
    return say("{part}: {fault}", part=say("Dice reader"), fault=fault)

"""What the owner's page needs beyond the table's views. `app.owner_page` supplies it."""

from collections.abc import Sequence
from typing import Protocol

from hilo_device.hal.date import DateResult
from hilo_device.owner.access import OwnerAccess
from hilo_device.owner.tools import FileKind
from hilo_device.table.figures import Figures
from hilo_device.vision.findings import LiveView


class Job(Protocol):
    done: bool
    failed: bool
    damaged: bool
    name: str
    version: str

    def read(self, start: int, size: int) -> bytes | None:
        """Empty at the end, and None if it is not made yet. Raises `ValueError` if it never is."""


class PageTools(Protocol):
    """Called on the link's thread. Nothing here waits for the loop."""

    access: OwnerAccess
    faults: Sequence[str]
    has_camera: bool
    is_mock: bool
    last_view: LiveView | None

    def figures(self) -> Figures: ...

    def true_date(self) -> float | None: ...

    def set_date(self, date: float) -> None: ...

    def date_result(self) -> DateResult | None: ...

    def start_self_test(self) -> None: ...

    def checks(self) -> Sequence[tuple[str, str, str, str]] | None:
        """Each one's part, state, what was seen, and the fix. None while the test runs."""

    def look(self) -> LiveView | None: ...

    def make(self, kind: FileKind) -> None: ...

    def job(self, kind: FileKind) -> Job | None: ...

"""What the owner's menu needs beyond the table. `app.owner` supplies it."""

from enum import Enum, auto
from typing import NamedTuple, Protocol

from hilo_device.hal.date import DateResult
from hilo_device.hal.drives import CopyResult, Drive
from hilo_device.owner.access import OwnerAccess
from hilo_device.web.status import QrCode


class FileKind(Enum):
    RECORDS = "records"
    CSV = "games"
    BACKUP = "backup"
    FAIRNESS = "fairness"

    @property
    def suffix(self) -> str:
        return {self.RECORDS: ".jsonl", self.CSV: ".csv", self.BACKUP: ".zip"}.get(self, ".json")


class NoFiles(Enum):
    NO_DATA = auto()
    CANNOT_MAKE = auto()


class Copy(NamedTuple):
    drive: Drive
    result: CopyResult | NoFiles | None = None  # None while it goes on
    damaged: bool = False  # some games are missing or cut short


class OwnerTools(Protocol):
    """Nothing here waits."""

    access: OwnerAccess
    copy: Copy | None  # the latest
    date_result: DateResult | None  # of the latest request; None until it is answered

    def date(self) -> float: ...

    def date_is_true(self) -> bool: ...

    def set_date(self, date: float) -> None: ...

    def start_copy(self, drive: Drive) -> None: ...

    def uncopied_games(self) -> int:
        """How many have moves that no backup from the menu or the page holds."""

    def qr_code(self, text: str) -> QrCode: ...

"""How the table asks root for an upgrade of the image. `system.upgrade` does the work."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from pathlib import Path
from typing import IO, NamedTuple

from hilo_device import __version__
from hilo_device.hal import root_requests

FILES = "hilo-table-*-upgrade*"  # a release's file, or the folder that a laptop unpacks it to


class Source(Enum):
    USB_STICK = auto()
    CARD = auto()
    PAGE = auto()


class Held(Enum):
    """A checked version that waits on the records partition, as `offered-1.3.0.zip`."""

    OFFERED = "offered"
    PREVIOUS = "previous"

    def files(self, store: Path) -> list[Path]:
        return list(store.glob(f"{self.value}-*.zip"))

    def version(self, store: Path) -> str | None:
        return next((file.stem.partition("-")[2] for file in self.files(store)), None)


class UpgradeResult(Enum):
    DONE = auto()
    NO_STICK = auto()
    WRONG_FORMAT = auto()  # of the stick
    NO_FILE = auto()
    DAMAGED = auto()
    NOT_AN_UPGRADE = auto()
    TOO_OLD = auto()  # it could not read the stored games
    TOO_NEW = auto()  # it needs a card that is laid out differently
    CARD_FULL = auto()
    RECORDS_FULL = auto()
    FAILED = auto()


class Places(NamedTuple):
    card: Path = Path("/boot/firmware")
    store: Path = Path("/data/upgrade")
    on_trial: Path = Path("/run/initramfs/trial")  # while it exists, initramfs/init may restart
    fell_back: Path = Path("/run/hilo-fell-back")  # names the version whose trial has just failed


PLACES = Places()
Answered = Callable[[UpgradeResult], None]
AskRoot = Callable[[Mapping[str, object], Answered, IO[bytes] | None], None]


def ask_root(request: Mapping[str, object], answered: Answered, file: IO[bytes] | None) -> None:
    """Returns at once. `answered` is called on another thread."""

    def heard(word: str) -> None:
        answered(UpgradeResult.__members__.get(word, UpgradeResult.FAILED))

    root_requests.ask(root_requests.SOCKET, request, heard, file)


def given_files(drive: Path) -> list[Path]:
    """The upgrades at the top of a drive. The last has the highest version."""

    def rank(file: Path) -> tuple[list[int], bool, float]:
        return _numbers(named_version(file)), file.suffix.lower() == ".zip", file.stat().st_mtime

    return sorted(
        (file for file in drive.iterdir() if Path(file.name.lower()).match(FILES)), key=rank
    )


def named_version(file: Path) -> str:
    return file.name.split("-")[2]


def is_older(version: str) -> bool:
    """Than the version that is running."""
    return _numbers(version) < _numbers(__version__)


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdecimal()]

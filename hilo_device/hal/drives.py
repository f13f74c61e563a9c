"""Copying the table's files to where a laptop can read them."""

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import IO, Protocol

from hilo_device.hal import root_requests
from hilo_device.hal.events import Message, Post

FOLDER = "Hi-Lo records"  # on the drive


class Drive(Enum):
    CARD = auto()  # the part of the SD card that a laptop sees as a drive named HILO
    USB_STICK = auto()


class CopyResult(Enum):
    COPIED = auto()  # the files are written, and a USB stick is safe to pull out
    NO_STICK = auto()
    WRONG_FORMAT = auto()  # not FAT, exFAT or NTFS
    READ_ONLY = auto()
    FULL = auto()
    FAILED = auto()


class CopyEnded(Message):
    drive: Drive
    result: CopyResult


class Drives(Protocol):
    def copy(self, names: Sequence[str], files: IO[bytes], to: Drive) -> None:
        """Copy up to 16 files, packed by `hal.parcel`, into `FOLDER`, overwriting older copies.

        It closes `files` and posts `CopyEnded`. A name is ASCII letters, digits, spaces and `._-`.
        """


class SystemDrives:
    def __init__(self, post: Post, root: Path = root_requests.SOCKET) -> None:
        self._post, self._root = post, root

    def copy(self, names: Sequence[str], files: IO[bytes], to: Drive) -> None:
        def answered(word: str) -> None:
            self._post(CopyEnded(to, CopyResult.__members__.get(word, CopyResult.FAILED)))

        request = {"copy": list(names), "to": to.name}
        root_requests.ask(self._root, request, answered, files)


class MockDrives:
    """`files` is what each drive holds, and `results` how a copy to it ends."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self.files: dict[Drive, dict[str, bytes]] = {drive: {} for drive in Drive}
        self.results = dict.fromkeys(Drive, CopyResult.COPIED)

    def copy(self, names: Sequence[str], files: IO[bytes], to: Drive) -> None:
        from hilo_device.hal import parcel  # a table loads it only to copy

        result, contents = self.results[to], [bytearray() for _ in names]
        with files:
            try:
                for number, piece in parcel.pieces(files, len(names)):
                    contents[number] += piece
            except parcel.CutShort:
                result = CopyResult.FAILED
        if result is CopyResult.COPIED:
            self.files[to] |= dict(zip(names, map(bytes, contents), strict=True))
        self._post(CopyEnded(to, result))

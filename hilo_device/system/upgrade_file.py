"""An upgrade's ZIP file: the files of one version, and `version.json` with their hashes."""

import hashlib
import os
import re
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path, PurePosixPath
from typing import IO, Annotated, BinaryIO, cast
from zipfile import BadZipFile, ZipFile

from msgspec import DecodeError, Meta, Struct, json

from hilo_device import __version__, durable
from hilo_device.hal.upgrades import UpgradeResult
from hilo_device.storage.database import FORMAT

MANIFEST, README = "version.json", "README.txt"
LAYOUT = 1  # raise it if a version can no longer be installed by the steps in upgrade.py
# No other file on the card belongs to a version, so an upgrade can replace none of the owner's.
VERSION_FILE = re.compile(r"vmlinuz|initramfs\.gz|(system|table)\.sqfs|bcm[a-z0-9-]{1,60}\.dtb")
NEEDED = {"vmlinuz", "initramfs.gz", "system.sqfs", "table.sqfs"}
MAX_SIZE = 700 << 20  # bytes, unpacked
MAX_MANIFEST = 64 << 10


class Refused(Exception):
    def __init__(self, result: UpgradeResult) -> None:
        super().__init__(result.name)
        self.result = result


class Layout(Struct):
    layout: int


class Manifest(Layout):
    version: Annotated[str, Meta(pattern=r"^[0-9][0-9a-z.+]{0,19}\Z")]
    games_format: int
    files: dict[str, str]  # the SHA-256 of each


class UpgradeFile:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        # A laptop that zips the files again puts them in a folder.
        found = [name for name in archive.namelist() if PurePosixPath(name).name == MANIFEST]
        if len(found) != 1:
            from_1_1 = "table.sqfs" in archive.namelist() and not found
            raise Refused(UpgradeResult.TOO_OLD if from_1_1 else UpgradeResult.NOT_AN_UPGRADE)
        self._folder = found[0].removesuffix(MANIFEST)
        with self._open(MANIFEST) as file:
            text = file.read(MAX_MANIFEST)
        self.size = sum(member.file_size for member in archive.infolist())
        if json.decode(text, type=Layout).layout != LAYOUT or self.size > MAX_SIZE:
            raise Refused(UpgradeResult.TOO_NEW)
        self.manifest = json.decode(text, type=Manifest)
        names = self.manifest.files.keys()
        if not (names >= NEEDED and all(map(VERSION_FILE.fullmatch, names))):
            raise Refused(UpgradeResult.NOT_AN_UPGRADE)
        if self.manifest.games_format < FORMAT:
            raise Refused(UpgradeResult.TOO_OLD)

    def check(self) -> None:
        """Read every byte. The ZIP's own checksums cover the files that have no hash."""
        hashes = {self._folder + name: digest for name, digest in self.manifest.files.items()}
        for member in self._archive.infolist():
            with self._archive.open(member) as file:
                digest = _digest(file)
            if hashes.pop(member.filename, digest) != digest:
                raise Refused(UpgradeResult.DAMAGED)
        if hashes:
            raise Refused(UpgradeResult.DAMAGED)

    def unpack(self, folder: Path) -> None:
        """Write the version's files, and read them back from the card."""
        for name, digest in self.manifest.files.items():
            with self._open(name) as source, (folder / name).open("w+b") as copy:
                shutil.copyfileobj(source, copy)
                copy.flush()
                os.fsync(copy.fileno())
                if sys.platform == "linux":
                    os.posix_fadvise(copy.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
                copy.seek(0)
                if _digest(copy) != digest:
                    raise OSError(f"{name} reads back differently")
        durable.write(folder / MANIFEST, json.encode(self.manifest))

    def readme(self) -> list[str]:
        if self._folder + README not in self._archive.namelist():
            return []
        with self._open(README) as file:
            return file.read(MAX_MANIFEST).decode(errors="replace").splitlines()

    def _open(self, name: str) -> IO[bytes]:
        return self._archive.open(self._folder + name)


@contextmanager
def opened(path: Path) -> Iterator[UpgradeFile]:
    """Raises `Refused` for a file that is not a whole upgrade for this table."""
    with path.open("rb") as file:
        if not b"PK".startswith(file.read(2)):
            raise Refused(UpgradeResult.NOT_AN_UPGRADE)
    try:
        with ZipFile(path) as archive:
            yield UpgradeFile(archive)
    # zipfile raises RuntimeError if a header's flags ask for a password or an unknown method.
    except (BadZipFile, DecodeError, EOFError, RuntimeError, ValueError, zlib.error) as error:
        raise Refused(UpgradeResult.DAMAGED) from error


def version_files(folder: Path) -> list[Path]:
    return sorted(
        file
        for file in folder.glob("*")
        if file.name == MANIFEST or VERSION_FILE.fullmatch(file.name)
    )


def pack(folder: Path, out: BinaryIO) -> None:
    with ZipFile(out, "w", strict_timestamps=False) as archive:
        for file in version_files(folder):
            archive.write(file, file.name)


def describe(folder: Path, version: str = __version__) -> None:
    """Write the manifest of the version in this folder. The image's build calls this."""
    files = {}
    for path in version_files(folder):
        if path.name != MANIFEST:
            with path.open("rb") as file:
                files[path.name] = _digest(file)
    (folder / MANIFEST).write_bytes(json.encode(Manifest(LAYOUT, version, FORMAT, files)))


def _digest(file: IO[bytes]) -> str:
    return hashlib.file_digest(cast("BufferedIOBase", file), "sha256").hexdigest()

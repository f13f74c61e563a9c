"""The boot partition, which a laptop shows as the HILO drive."""

import fcntl
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from hilo_device import durable
from hilo_device.system.programs import run

DATA = Path("/var/lib/hilo")


@dataclass(frozen=True)
class Card:
    path: Path = Path("/boot/firmware")
    lock: Path = Path("/run/hilo-report.lock")  # shared with systemd/report

    def files(self, pattern: str) -> list[Path]:
        """The matching files in any letter case, without the hidden `._` files that a Mac adds."""
        return sorted(
            file
            for file in self.path.iterdir()
            if Path(file.name.lower()).match(pattern) and file.name[0] != "." and file.is_file()
        )

    @contextmanager
    def writable(self) -> Iterator[Path]:
        with self.lock.open("w") as lock, ExitStack() as after:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if os.statvfs(self.path).f_flag & os.ST_RDONLY:
                run("mount", "-o", "remount,rw", self.path)
                after.callback(run, "mount", "-o", "remount,ro", self.path)
            yield self.path

    def note(self, name: str, lines: list[str]) -> None:
        """Write a text file to the card, or delete it if there are no lines.

        A file that is already right is left alone, since a power cut during a write can corrupt the
        card.
        """
        file, text = self.path / name, "".join(f"{line}\n" for line in lines)
        content = text.encode(errors="replace")
        if content == (file.read_bytes() if file.exists() else b""):
            return
        with self.writable():
            if content:
                put(BytesIO(content), file)
            else:
                file.unlink()
                durable.sync(self.path)


def put(source: BinaryIO, target: Path) -> None:
    with drafts([target]) as (file,):
        shutil.copyfileobj(source, file)


@contextmanager
def drafts(targets: Sequence[Path]) -> Iterator[Sequence[BinaryIO]]:
    """Yield a temporary file for each target. They replace the targets once all are written."""
    paths = [target.with_name(f"{target.name}.draft") for target in targets]
    try:
        with ExitStack() as opened:
            yield [opened.enter_context(path.open("wb")) for path in paths]
        for path in paths:
            durable.sync(path)
        for path, target in zip(paths, targets, strict=True):
            durable.rename(path, target)
    finally:
        for path in paths:
            path.unlink(missing_ok=True)

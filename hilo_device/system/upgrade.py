"""The steps of an upgrade that falls back. The power may be cut between any two lines.

The HILO drive has two places for a version: its top, and the folder `second`. One byte of
config.txt chooses between them. A new version goes into the spare place, and the firmware starts it
once from tryboot.txt. Only when its table is ready does that byte change.

The drive has no room for a third version, so files that wait are held on the records partition.

In order: copy the file to /data/upgrade and check it; unpack it into the spare place, read it back
and write tryboot.txt; stop the table, copy its games, set the flag and restart. Once the new
version is kept, the old one moves to /data/upgrade, and going back installs it by the same steps.
"""

import errno
import os
import re
import shutil
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct, json

from hilo_device import durable
from hilo_device.hal.upgrades import Held, UpgradeResult, given_files, named_version
from hilo_device.system import upgrade_file
from hilo_device.system.card import Card, put
from hilo_device.system.upgrade_file import README, Refused

TOP, SECOND = "", "second"
KERNEL_ARGUMENT = f"hilo.folder={SECOND}"  # tells initramfs/init where the firmware found it
# The first letter of this line in config.txt is the switch: with # there, it is a comment.
SWITCH = re.compile(rb"^[o#]s_prefix=second/", re.MULTILINE)
LETTERS = {TOP: b"#", SECOND: b"o"}
SWITCH_LINES = b"\n[all]\n# The table changes the next line at each upgrade.\n#s_prefix=second/\n"
NOTE = "upgrade.txt"
MARGIN = 16 << 20  # bytes that stay free on each partition


class Trial(Struct):
    """Written by the old version and read by the new one, so fields may only be added."""

    version: str
    folder: str
    faults: list[str]  # parts that already failed under the old version


@dataclass(frozen=True)
class Upgrade:
    card: Card
    store: Path
    games: Path
    running: str  # TOP or SECOND

    def receive(self, file: BinaryIO, size: int) -> None:
        """Check an upgrade, and hold it as the one on offer. The HILO drive is not touched."""
        self._receive(partial(_copy_at_most, size, file), size)

    def receive_from(self, drive: Path) -> None:
        """Take the highest version. If it was downloaded twice, either copy will do."""
        if not (found := given_files(drive)):
            raise Refused(UpgradeResult.NO_FILE)
        oldest, *later = (path for path in found if named_version(path) == named_version(found[-1]))
        for path in reversed(later):
            with suppress(Refused):
                return self._receive_path(path)
        return self._receive_path(oldest)

    def install(self, held: Held) -> str:
        """Put a version in the spare place, while the table plays on. Returns its number."""
        self._begin()
        if not (files := held.files(self.store)):
            raise Refused(UpgradeResult.NO_FILE)
        with upgrade_file.opened(files[0]) as new:
            given = given_files(self.card.path)
            if _free(self.card.path) + sum(map(_size, given)) < new.size:
                raise Refused(UpgradeResult.CARD_FULL)
            if _free(self.store) < _size(self.games):
                raise Refused(UpgradeResult.RECORDS_FULL)
            with self.card.writable() as top:
                _remove(*given)
                durable.make_folder(top / self._spare)
                new.unpack(top / self._spare)
                if self._spare == SECOND:
                    line = (top / "cmdline.txt").read_bytes().strip().splitlines()[0]
                    line += f" {KERNEL_ARGUMENT}\n".encode()
                    put(BytesIO(line), top / SECOND / "cmdline.txt")
                config, at = self._config()
                trial = config[:at] + LETTERS[self._spare] + config[at + 1 :]
                put(BytesIO(trial), top / "tryboot.txt")
            return new.manifest.version

    def prepare_trial(self, version: str, faults: Collection[str]) -> None:
        """Once the table has stopped, copy its games: the new version may convert or harm them."""
        copy = shutil.copytree(self.games, self.store / "games", symlinks=True)
        for path in (*copy.rglob("*"), copy):
            if not path.is_symlink():
                durable.sync(path)
        durable.write(self._note("trial"), json.encode(Trial(version, self._spare, [*faults])))

    def settle(self) -> str | None:
        """At power-on, before the games are opened. Returns the version whose trial has failed."""
        if trial := self._read("trial"):
            if trial.folder != self.running:
                if (self.store / "games").exists():
                    _remove(self.games)
                    durable.rename(self.store / "games", self.games)
                durable.rename(self._note("trial"), self._note("failed"))
            elif self._chosen == self.running:
                durable.rename(self._note("trial"), self._note("kept"))
        failed = self._read("failed")
        return failed.version if failed else None

    def keep(self, faults: Collection[str]) -> bool:
        """The table on trial is ready. False if it is worse than the old one, and must go."""
        if self._chosen != self.running:
            trial = self._read("trial")
            if not trial or set(faults) - set(trial.faults):
                return False
            self._choose_running()
        self.settle()
        return True

    def tidy(self) -> None:
        """After a trial or a power cut: hold the replaced version, and empty the spare place."""
        if self._read("trial"):
            return
        self._choose_running()  # the firmware starts the top if it finds no kernel in the folder
        _remove(self.store / "games", self._draft)
        if kept := self._read("kept"):
            self._hold_previous()
            self.card.note(NOTE, [f"Version {kept.version} was installed."])
        if failed := self._read("failed"):
            text = f"Version {failed.version} did not start, or the power was cut as it started."
            self.card.note(NOTE, [text, "The table went back to the old one, with all its games."])
        _remove(self._note("kept"), self._note("failed"))
        top = self.card.path
        spare = [top / SECOND] if self._spare == SECOND else upgrade_file.version_files(top)
        if left := [path for path in (top / "tryboot.txt", *spare) if path.exists()]:
            with self.card.writable():
                _remove(*left)
        _remove(self.store / "untidy")

    def _begin(self) -> None:
        if self._read("trial"):
            raise Refused(UpgradeResult.FAILED)
        self.tidy()
        self.store.mkdir(exist_ok=True)
        durable.sync(self.store.parent)
        durable.write(self.store / "untidy", b"")  # hilo-upgrade.service looks for this

    def _receive_path(self, path: Path) -> None:
        if path.is_dir():
            self._receive(partial(upgrade_file.pack, path), _size(path))
        else:
            with path.open("rb") as file:
                self.receive(file, _size(path))

    def _receive(self, write: Callable[[BinaryIO], None], size: int) -> None:
        if size > upgrade_file.MAX_SIZE:
            raise Refused(UpgradeResult.NOT_AN_UPGRADE)
        self._begin()
        _remove(*Held.OFFERED.files(self.store))
        previous, short = Held.PREVIOUS.files(self.store), size - self._room
        if short > sum(map(_size, previous)):
            raise Refused(UpgradeResult.RECORDS_FULL)
        if short > 0:
            _remove(*previous)
        self._hold(write, Held.OFFERED)
        _remove(self.store / "untidy")

    def _hold(self, write: Callable[[BinaryIO], None], held: Held) -> None:
        with self._draft.open("wb") as draft:
            write(draft)
        durable.sync(self._draft)
        try:
            with upgrade_file.opened(self._draft) as file:
                file.check()
        except OSError as error:
            if error.errno != errno.EINVAL:  # a garbled header led to a place before the start
                raise
            raise Refused(UpgradeResult.DAMAGED) from error
        durable.rename(self._draft, self.store / f"{held.value}-{file.manifest.version}.zip")

    def _hold_previous(self) -> None:
        for offered in Held.OFFERED.files(self.store):
            with suppress(Refused), upgrade_file.opened(offered) as file:
                if lines := file.readme():
                    self.card.note(README, lines)
        _remove(*Held.OFFERED.files(self.store), *Held.PREVIOUS.files(self.store))
        old = self.card.path / self._spare
        if sum(map(_size, upgrade_file.version_files(old))) < self._room:
            with suppress(Refused):  # it is damaged, or could not read the games as they are now
                self._hold(partial(upgrade_file.pack, old), Held.PREVIOUS)
        _remove(self._draft)

    def _config(self) -> tuple[bytes, int]:
        """config.txt, and where its switch is. A card gets the switch at its first upgrade."""
        path = self.card.path / "config.txt"
        while not (switch := SWITCH.search(text := path.read_bytes())):
            with path.open("ab") as config:
                config.write(SWITCH_LINES)
            durable.sync(path)
        return text, switch.start()

    def _choose_running(self) -> None:
        if self._chosen == self.running:
            return
        with self.card.writable() as top:
            _, at = self._config()
            # In place: FAT has no journal, so a rename takes several writes, and this takes one.
            with (top / "config.txt").open("r+b", buffering=0) as config:
                config.seek(at)
                config.write(LETTERS[self.running])
                os.fsync(config.fileno())

    @property
    def _chosen(self) -> str:
        switch = SWITCH.search((self.card.path / "config.txt").read_bytes())
        return SECOND if switch and switch[0].startswith(LETTERS[SECOND]) else TOP

    @property
    def _spare(self) -> str:
        return SECOND if self.running == TOP else TOP

    @property
    def _room(self) -> int:
        """For held files. It leaves enough for a copy of the games."""
        return _free(self.store) - _size(self.games)

    @property
    def _draft(self) -> Path:
        return self.store / "draft"

    def _note(self, stage: str) -> Path:
        """One file follows a trial, and is renamed from "trial" to "kept" or "failed"."""
        return self.store / f"{stage}.json"

    def _read(self, stage: str) -> Trial | None:
        note = self._note(stage)
        return json.decode(note.read_bytes(), type=Trial) if note.exists() else None


def _copy_at_most(size: int, source: BinaryIO, target: BinaryIO) -> None:
    while piece := source.read(min(size, 1 << 20)):
        size -= target.write(piece)


def _size(path: Path) -> int:
    return sum(each.lstat().st_size for each in (path.rglob("*") if path.is_dir() else [path]))


def _free(path: Path) -> int:
    return shutil.disk_usage(path).free - MARGIN


def _remove(*paths: Path) -> None:
    for path in filter(Path.exists, paths):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
        durable.sync(path.parent)

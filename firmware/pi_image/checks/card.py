"""A memory card with the built image on it, as a laptop would see it."""

import json
import os
import subprocess
import zipfile
from pathlib import Path

from firmware.pi_image.pi_firmware import Start, choose_files
from hilo_device import __version__

CACHE = Path(os.environ.get("IMAGE_CACHE", "/var/cache/hilo-image"))
DIST = Path(__file__).parents[3] / "dist"
IMAGE = DIST / f"hilo-table-{__version__}.img.zip"
UPGRADE = DIST / f"hilo-table-{__version__}-upgrade.zip"
CARD_SIZE = 2 << 30  # QEMU wants a power of two
SECTOR = 512
# Each board's device tree, and the nearest machine that QEMU has
BOARDS = {
    "bcm2837-rpi-zero-2-w": "raspi3ap",
    "bcm2837-rpi-3-a-plus": "raspi3ap",
    "bcm2837-rpi-3-b": "raspi3b",
    "bcm2837-rpi-3-b-plus": "raspi3b",
    "bcm2711-rpi-4-b": "raspi4b",
    "bcm2711-rpi-400": "raspi4b",
}


def run(*command: object, cwd: Path | None = None) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, cwd=cwd)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done.stdout.strip()


class Card:
    def __init__(self, folder: Path, zipped: Path = IMAGE) -> None:
        """Flash an image."""
        self.folder = folder
        self.path = folder / "card.img"
        with zipfile.ZipFile(zipped) as archive, self.path.open("wb") as card:
            (name,) = archive.namelist()
            with archive.open(name) as image:
                while block := image.read(1 << 20):
                    if block.count(0) == len(block):
                        card.seek(len(block), os.SEEK_CUR)
                    else:
                        card.write(block)
            self.image_size = card.tell()
            card.truncate(CARD_SIZE)
        self.partitions = json.loads(run("sfdisk", "-J", self.path))["partitiontable"]["partitions"]
        self.boot_at, self.records_at = (part["start"] * SECTOR for part in self.partitions)

    def mtools(self, tool: str, *arguments: object) -> str:
        return run(tool, "-i", f"{self.path}@@{self.boot_at}", *arguments)

    def names(self) -> set[str]:
        return {line.removeprefix("::/") for line in self.mtools("mdir", "-b").splitlines()}

    def fetch(self, name: str) -> Path:
        self.mtools("mcopy", "-n", f"::{name}", copy := self.folder / Path(name).name)
        return copy

    def start(self, tree: str, tryboot: bool = False) -> Start:
        """The files that the firmware would start."""
        paths = self.mtools("mdir", "-b", "-/").splitlines()
        return choose_files(self.read, lambda name: f"::/{name}" in paths, f"{tree}.dtb", tryboot)

    def read(self, name: str) -> str:
        return self.fetch(name).read_text()

    def write(self, name: str, content: bytes) -> None:
        (self.folder / name).write_bytes(content)
        self.copy(self.folder / name)

    def copy(self, *files: Path) -> None:
        self.mtools("mcopy", "-o", *files, "::")

    def upgrade(self) -> None:
        with zipfile.ZipFile(UPGRADE) as archive:
            archive.extractall(self.folder / "upgrade")
        self.copy(*(self.folder / "upgrade").iterdir())

    def replace_records(self, folder: Path) -> None:
        """Make the records partition afresh, with this folder's files in it."""
        place, size = f"offset={self.records_at}", f"{self.partitions[1]['size'] // 2}k"
        run("mke2fs", "-qF", "-t", "ext4", "-b", 4096, "-d", folder, "-E", place, self.path, size)

    def damage_records(self, size: int) -> None:
        """Overwrite the start of the partition, superblock first."""
        with self.path.open("r+b") as card:
            card.seek(self.records_at)
            for _ in range(size // 4096):
                card.write(b"\xa5" * 4096)

    def boot_partition_digest(self) -> str:
        return run("sh", "-c", f"head -c {self.records_at} '{self.path}' | cksum")

"""The image's card as folders, with tiny versions on it, started by a model of the firmware."""

import io
import tempfile
import zipfile
from pathlib import Path

import pytest

pytest.importorskip("fcntl", reason="root's jobs run only on Linux")

from firmware.pi_image.pi_firmware import choose_files
from hilo_device.hal.upgrades import Places, UpgradeResult
from hilo_device.system import upgrade_file, upgrade_service
from hilo_device.system.card import Card
from hilo_device.system.upgrade import KERNEL_ARGUMENT, SECOND, TOP, Upgrade

FLASHED = Path(__file__).parents[2] / "firmware/pi_image/card"
TREE = "bcm2837-rpi-3-b.dtb"
FILES = (*sorted(upgrade_file.NEEDED), TREE)
OWNERS_EDIT = b"hdmi_force_hotplug=1\r\n[pi4]\r\narm_boost=1"


def release(version, changes=None, folder=""):
    """An upgrade's bytes. `changes` replaces files after they were hashed; None removes one."""
    with tempfile.TemporaryDirectory() as made:
        for name in FILES:
            Path(made, name).write_text(f"{name} of {version}")
        Path(made, "README.txt").write_text(f"Read about {version}\n")
        upgrade_file.describe(Path(made), version)
        files = {file.name: file.read_bytes() for file in Path(made).iterdir()}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            if (content := (changes or {}).get(name, bytes)(content)) is not None:
                archive.writestr(folder + name, content)
    return packed.getvalue()


class ImageCard:
    def __init__(self, folder):
        self.folder, self.top, self.games = folder, folder / "HILO", folder / "data/hilo"
        self.places = Places(self.top, folder / "data/upgrade", folder / "trial", folder / "fell")
        self.commands = []
        self.upgrade = None

    def flash(self, version):
        self.games.mkdir(parents=True)
        zipfile.ZipFile(io.BytesIO(release(version))).extractall(self.top)
        (self.top / "config.txt").write_bytes((FLASHED / "config.txt").read_bytes() + OWNERS_EDIT)
        (self.top / "cmdline.txt").write_bytes((FLASHED / "cmdline.txt").read_bytes())
        (self.top / "hilo.toml").write_text("# The owner's\n")
        self.start()
        return self

    def give(self, version, content=None):
        file = self.top / f"hilo-table-{version}-upgrade.zip"
        file.write_bytes(release(version) if content is None else content)

    def start(self):
        """Power on, as far as the table's start. Returns the version, which must be whole."""
        tryboot, self.commands = (upgrade_service.TRYBOOT,) in self.commands, []
        start = choose_files(self.read, lambda name: (self.top / name).exists(), TREE, tryboot)
        running = SECOND if KERNEL_ARGUMENT in self.read(start.cmdline).split() else TOP
        used = [*start[:3], *(Path(running, name) for name in ("system.sqfs", "table.sqfs"))]
        (version,) = {self.read(name).partition(" of ")[2] for name in used}
        self.upgrade = Upgrade(
            Card(self.top, self.folder / "lock"), self.places.store, self.games, running
        )
        for lost in (self.places.on_trial, self.places.fell_back):
            lost.unlink(missing_ok=True)
        if tryboot:
            self.places.on_trial.touch()
        elif (self.places.store / "untidy").exists():
            upgrade_service.settle(self.upgrade, self.places)
        return version

    def tidy(self):
        if (self.places.store / "untidy").exists():
            upgrade_service.tidy(self.upgrade, self.places)

    def read(self, name):
        return (self.top / name).read_text()

    def answer(self, request, file=None):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(upgrade_service, "run", lambda *command: self.commands.append(command))
            return upgrade_service.answer(request, file, self.upgrade, self.places)

    def check(self):
        return self.answer({"upgrade": "check", "from": "CARD"})

    def install(self, held="offered", faults=()):
        return self.answer({"upgrade": "install", "held": held, "faults": [*faults]})

    def keep(self, faults=()):
        return self.answer({"upgrade": "keep", "faults": [*faults]})

    def upgrade_to(self, version):
        self.give(version)
        assert self.check() is self.install() is UpgradeResult.DONE
        assert self.start() == version
        assert self.keep() is UpgradeResult.DONE
        self.tidy()

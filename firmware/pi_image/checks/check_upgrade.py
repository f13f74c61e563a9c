"""Upgrades in QEMU. The firmware's choice of files is `pi_firmware`'s, and the rest is real."""

import json
import os
import shutil
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from firmware.pi_image import splash
from firmware.pi_image.checks.card import IMAGE, UPGRADE, Card, run
from firmware.pi_image.checks.check_boards import RECOMMENDED, check_ready_with_both_buses
from firmware.pi_image.checks.emulator import (
    SPI_LISTENER,
    Pi,
    PiWithScreen,
    PiWithWaveshareHat,
    add_test_files,
)
from firmware.pi_image.checks.reference_table import ReferenceTable, records_of
from hilo_device import __version__
from hilo_device.settings.model import WAVESHARE_HAT
from hilo_device.system.upgrade_file import describe

FROM_1_1 = Path(__file__).parents[3] / "tests/storage/format-2"  # games that version 1.1 stored
OWNERS_EDIT = "hdmi_force_hotplug=1\n"
SETTINGS = b'build = "waveshare-oled-hat"\n'
RELEASED = os.environ.get("RELEASED_IMAGE")
GOOD, BAD = "9.0.0", "9.0.1"
HARMS_THE_GAMES = "#!/bin/sh\necho converted >/var/lib/hilo/hilo.db\nsync\nexit 1\n"
GPIO_LEVELS = 0x3F200034


def used_card(folder, image):
    card = Card(folder, image)
    shutil.copytree(FROM_1_1, folder / "records/hilo")
    card.replace_records(folder / "records")
    card.write("config.txt", (card.read("config.txt") + OWNERS_EDIT).encode())
    add_test_files(card)
    return card


def check_nothing_is_lost(pi):
    then = map(json.loads, (FROM_1_1 / "export.jsonl").read_text().splitlines())
    now = map(json.loads, pi.sh("hilo export").splitlines())
    for old, new in zip(then, now, strict=True):
        assert {key: new[key] for key in old} == old | {"format": new["format"]}
    assert OWNERS_EDIT in pi.card.read("config.txt")
    assert pi.card.fetch("hilo.toml").read_bytes() == SETTINGS


def test_damaged_files_are_reported_on_a_waveshare_hat(tmp_path):
    card = Card(tmp_path)
    card.write("table.sqfs", b"")
    wanted = b"".join(sent for _, sent in splash.spi_writes(splash.picture("damaged")))

    def on_the_wire():
        lines = (tmp_path / "buses.log").read_text().split("\n")[:-1]
        return bytes(int(line.split()[-1], 16) for line in lines if "m25p80_transfer" in line)

    with Pi(card, *SPI_LISTENER, tree=RECOMMENDED) as pi:
        pi.wait_for(lambda: on_the_wire() == wanted, "the picture on SPI", seconds=20)
        levels = int(pi.monitor(f"xp /1wx {GPIO_LEVELS:#x}").split(": ")[-1].split()[0], 16)
        panel = WAVESHARE_HAT.display
        assert (levels >> panel.spi_reset & 1, levels >> panel.dc & 1) == (1, 0)


def make_release(folder, version, program=None):
    """The built upgrade under another number, and perhaps with another `hilo` program."""
    files, layer = folder / "files", folder / "layer"
    with zipfile.ZipFile(UPGRADE) as archive:
        archive.extractall(files)
    if program:
        run("unsquashfs", "-q", "-n", "-d", layer, files / "table.sqfs")
        (layer / "opt/hilo/bin/hilo").write_text(program)
        run("mksquashfs", layer, files / "table.sqfs", "-noappend", "-quiet", "-comp", "zstd")
    describe(files, version)
    run("zip", "-qj0", made := folder / f"hilo-table-{version}-upgrade.zip", *files.iterdir())
    shutil.rmtree(files)
    return made


class QuickDiskPi(PiWithScreen):
    """The card of QEMU's Pi is too slow for a version to be copied on it."""

    stand_ins = (*Pi.stand_ins, "mock-tryboot.sh")

    def restarts(self):
        """Wait for that. True if the flag for a trial was set."""
        return "tryboot flag is set" in self.read_until("(.*)reboot: Restarting system")[1]

    def install(self, held):
        self.probe("install", held)
        assert self.restarts()

    def wait_until_tidy(self):
        self.until("[ ! -e /data/upgrade/untidy ]")

    def held(self):
        return self.sh("ls /data/upgrade").split()


@contextmanager
def running(card, version, *devices, tryboot=False):
    """A start that ends in a ready table of this version, with every game."""
    with QuickDiskPi(card, *devices, tryboot=tryboot) as pi:
        pi.wait_until_ready()
        folder = "second/" * ("hilo.folder=second" in pi.sh("cat /proc/cmdline"))
        assert json.loads(card.read(f"{folder}version.json"))["version"] == version
        assert pi.sh("cat /sys/block/loop0/loop/backing_file").endswith(f"/{folder}system.sqfs")
        check_nothing_is_lost(pi)
        yield pi


def test_a_trial_whose_table_never_starts_is_ended_after_four_minutes(tmp_path):
    class Stuck(QuickDiskPi):
        more_arguments = "systemd.mask=hilo.service"

    card = Card(tmp_path)
    add_test_files(card)
    card.write("tryboot.txt", (config := card.read("config.txt")).encode())
    card.write("config.txt", f"{config}\n[all]\nos_prefix=second/\n".encode())
    with Stuck(card, tryboot=True) as pi:
        restart = pi.read_until(r"\[ *(\d+)\.\d+\] reboot: Restarting system")
    assert 240 <= int(restart[1]) < 250


class TestTrials:
    """One card; each test follows on from the last, and ends with a restart or a power cut."""

    @pytest.fixture(scope="class")
    @classmethod
    def card(cls, tmp_path_factory):
        card = used_card(tmp_path_factory.mktemp("trials"), Path(RELEASED or IMAGE))
        card.write("hilo.toml", SETTINGS)
        if RELEASED:
            card.upgrade()
        card.copy(make_release(tmp_path_factory.mktemp("bad"), BAD, HARMS_THE_GAMES))
        return card

    @pytest.mark.skipif(not RELEASED, reason="set RELEASED_IMAGE to hilo-table-1.1.0.img.zip")
    def test_a_card_of_1_1_starts_on_copied_files_and_the_power_is_cut_as_it_takes_the_next(
        self, card
    ):
        with PiWithWaveshareHat(card, RECOMMENDED) as pi:
            check_ready_with_both_buses(pi)
            check_nothing_is_lost(pi)
            pi.monitor("trace-event bcm2835_mbox_property on")
            pi.sh("/usr/local/lib/hilo/tryboot")
            assert "tag:0x00038064 in_sz:4" in (card.folder / "buses.log").read_text()
            reference = ReferenceTable(pi, records_of(pi), WAVESHARE_HAT, offered=BAD)
            reference.check_same_picture()
            pi.press("guess")
            pi.until("[ -s /data/upgrade/draft ]")
            pi.sh("sync /data/upgrade && [ -e /data/upgrade/draft ]")

    def test_a_file_on_the_hilo_drive_is_installed(self, card):
        with running(card, __version__) as pi:
            pi.wait_until_tidy()
            assert pi.sh("ls /data/upgrade 2>/dev/null; true") == ""
            assert pi.probe("check", "CARD") == "DONE"
            pi.install("offered")

    def test_its_table_fails_and_the_pi_restarts(self, card):
        with QuickDiskPi(card, tryboot=True) as pi:
            assert not pi.restarts()
        records = f"{card.path}?offset={card.records_at}"
        assert run("debugfs", "-R", "cat hilo/hilo.db", records) == "converted"

    def test_the_old_version_is_back_and_the_power_is_cut_as_it_installs_from_a_stick(
        self, card, tmp_path
    ):
        run("mkfs.vfat", "-C", stick := tmp_path / "stick.img", 400_000)
        run("mcopy", "-i", stick, make_release(tmp_path, GOOD), "::")
        usb = ("-drive", f"if=none,id=stick,format=raw,file={stick}", "-device", "qemu-xhci")
        with running(card, __version__, *usb, "-device", "usb-storage,drive=stick") as pi:
            assert pi.sh("cat /run/hilo-fell-back") == BAD
            pi.wait_until_tidy()
            assert f"{BAD} did not start" in card.read("upgrade.txt")
            assert pi.probe("check", "USB_STICK") == "DONE"
            pi.probe("install", "offered")
            pi.sh("until [ -s /boot/firmware/second/system.sqfs ]; do sleep 0.1; done; sleep 0.3")
        assert "tryboot.txt" not in card.names()

    def test_the_drive_is_repaired_and_the_file_need_not_be_given_again(self, card):
        with running(card, __version__) as pi:
            assert "Dirty bit is set" in pi.sh("dmesg")
            pi.wait_until_tidy()
            assert pi.held() == [f"offered-{GOOD}.zip"]
            pi.install("offered")

    def test_a_good_version_is_kept_and_the_power_is_cut_as_it_tidies(self, card):
        with running(card, GOOD, tryboot=True) as pi:
            pi.sh("[ ! -e /run/initramfs/trial ] && [ -e /data/upgrade/untidy ]")

    def test_it_starts_again_and_the_owner_asks_to_go_back(self, card):
        with running(card, GOOD) as pi:
            pi.wait_until_tidy()
            assert pi.held() == [f"previous-{__version__}.zip"]
            assert "system.sqfs" not in card.names()
            pi.install("previous")

    def test_a_power_cut_during_a_trial_ends_it(self, card):
        with QuickDiskPi(card, tryboot=True) as pi:
            pi.sh("until [ -e /run/hilo ]; do sleep 0.1; done; [ -e /run/initramfs/trial ]")
        with running(card, GOOD) as pi:
            assert pi.sh("cat /run/hilo-fell-back") == __version__
            pi.install("previous")

    def test_a_power_cut_just_before_a_trial_ends_it_too(self, card):
        with running(card, GOOD) as pi:  # the flag does not outlast the power
            assert pi.sh("cat /run/hilo-fell-back") == __version__
            pi.install("previous")

    def test_the_previous_version_is_back(self, card):
        with running(card, __version__, tryboot=True) as pi:
            pi.wait_until_tidy()
            assert pi.held() == [f"previous-{GOOD}.zip"]
        assert card.start("bcm2837-rpi-3-b").kernel == "vmlinuz"

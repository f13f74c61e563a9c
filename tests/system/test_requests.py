"""The table's ports and root's answers, over a real socket. No test here sets the date."""

import errno
import socket
import tempfile
from io import BytesIO
from pathlib import Path
from queue import SimpleQueue

import pytest

from hilo_device.hal import parcel
from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.date import DateResult, DateSet, MockDate, SystemDate
from hilo_device.hal.drives import FOLDER, CopyEnded, CopyResult, Drive, MockDrives, SystemDrives
from hilo_device.system import requests


@pytest.fixture
def root():
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{folder}/root")
        listener.listen()
        listener.settimeout(30)
        yield listener


@pytest.fixture
def inbox():
    return SimpleQueue()


@pytest.fixture
def copy(root, card, inbox):
    def copy(files, cut=None):
        drives = SystemDrives(inbox.put, Path(root.getsockname()))
        with tempfile.TemporaryFile() as file:
            file.write(packed(files).getvalue()[:cut])
            file.seek(0)
            drives.copy(list(files), file, Drive.CARD)
            with root.accept()[0] as table:
                requests.answer(table, card)
            return inbox.get(timeout=30).result

    return copy


def packed(files):
    with parcel.packing(out := BytesIO(), len(files)) as targets:
        for target, content in zip(targets, files.values(), strict=True):
            target.write(content)
    out.seek(0)
    return out


def held(card):
    return {file.name: file.read_bytes() for file in (card.path / FOLDER).glob("*")}


def test_files_reach_their_own_folder_and_never_the_boot_files(copy, card):
    files = {"games.csv": b"a,b\n", "config.txt": bytes(300_000)}
    assert copy(files) is CopyResult.COPIED
    assert held(card) == files
    assert {file.name for file in card.path.iterdir()} == {FOLDER, "hilo.toml"}


def test_a_name_that_the_drive_may_not_take_is_refused(copy, card):
    assert copy({"games 20:15.csv": b""}) is CopyResult.FAILED
    assert held(card) == {}


def test_a_full_drive_keeps_the_last_copy(copy, card, mocker):
    copy({"backup.zip": b"old"})
    mocker.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "full"))
    assert copy({"backup.zip": b"new"}) is CopyResult.FULL
    assert held(card) == {"backup.zip": b"old"}


@pytest.mark.parametrize("cut", [0, 7, -5, -1])
def test_files_that_were_not_made_whole_keep_the_last_copy(copy, card, cut):
    copy({"backup.zip": b"old"})
    assert copy({"backup.zip": b"new", "games.csv": b"a"}, cut) is CopyResult.FAILED
    assert held(card) == {"backup.zip": b"old"}


@pytest.mark.parametrize("date", [0, 5e9, float("nan")])
def test_an_impossible_date_is_refused(root, card, inbox, mocker, date):
    ran = mocker.patch.object(requests, "run")
    SystemDate(inbox.put, Path(root.getsockname())).set(date)
    with root.accept()[0] as table:
        requests.answer(table, card)
    assert inbox.get(timeout=30) == DateSet(DateResult.OUT_OF_RANGE)
    ran.assert_not_called()


def test_with_no_service_each_request_fails_and_says_so(inbox, tmp_path):
    SystemDate(inbox.put, tmp_path / "none").set(1.8e9)
    assert inbox.get(timeout=30) == DateSet(DateResult.FAILED)
    SystemDrives(inbox.put, tmp_path / "none").copy([], packed({}), Drive.USB_STICK)
    assert inbox.get(timeout=30) == CopyEnded(Drive.USB_STICK, CopyResult.FAILED)


def test_the_date_is_true_once_any_source_has_left_its_mark(inbox, tmp_path):
    date = SystemDate(inbox.put, marks=[tmp_path / "network", tmp_path / "chip"])
    assert not date.is_true()
    (tmp_path / "chip").touch()
    assert date.is_true()


def test_the_mocks_answer_as_the_real_ones_do(inbox):
    date = MockDate(inbox.put, clock := VirtualClock())
    date.set(0)
    assert (inbox.get().result, date.is_true()) == (DateResult.OUT_OF_RANGE, False)
    date.set(1.9e9)
    assert (inbox.get().result, date.is_true(), clock.date()) == (DateResult.SET, True, 1.9e9)
    (drives := MockDrives(inbox.put)).copy(["a.csv"], packed({"a.csv": b"a"}), Drive.CARD)
    assert (inbox.get().result, drives.files[Drive.CARD]) == (CopyResult.COPIED, {"a.csv": b"a"})


def part(path, fstype, size=8, parttype=None, mounted=None):
    kind = {"fstype": fstype, "parttype": parttype}
    return {"path": path, "size": size, "mountpoints": [mounted], **kind}


def usb(*partitions):
    return {"tran": "usb", "size": 9, "children": partitions}


def test_the_stick_is_chosen_from_all_that_lsblk_lists(card):
    own = usb(part("/dev/sda1", "vfat", 99, mounted=str(card.path)))
    empty_reader = {"tran": "usb"} | part("/dev/sdb", None, 0)
    efi = part("/dev/sdc1", "vfat", 1, requests.EFI_PARTITION)

    def chosen(*disks):
        try:
            return requests.choose_partition([own, empty_reader, *disks], card)
        except requests.CopyRefused as refusal:
            return refusal.result

    assert chosen() is CopyResult.NO_STICK
    assert chosen(usb(efi, part("/dev/sdc2", "apfs"))) is CopyResult.WRONG_FORMAT
    assert chosen(usb(efi, part("/dev/sdc2", "exfat"))) == ("/dev/sdc2", "exfat")
    assert chosen({"tran": "usb"} | part("/dev/sdc", "ntfs")) == ("/dev/sdc", "ntfs3")

"""Answers one request from the table, as `hal.root_requests` sends it."""

import errno
import json
import logging
import os
import re
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, BinaryIO

from hilo_device import durable
from hilo_device.hal import parcel
from hilo_device.hal.date import DATES, FROM_CHIP_OR_OWNER, DateResult
from hilo_device.hal.drives import FOLDER, CopyResult, Drive
from hilo_device.hal.root_requests import MAX_FILES, MAX_SIZE
from hilo_device.hal.upgrades import UpgradeResult
from hilo_device.system.card import Card, drafts
from hilo_device.system.programs import attempt, run

ON_THE_IMAGE = Path("/etc/hilo-system")
FILE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9 ._-]{0,99}")
DRIVERS = {"vfat": "vfat", "exfat": "exfat", "ntfs": "ntfs3"}
EFI_PARTITION = "c12a7328-f81f-11d2-ba4b-00a0c93ec93b"  # a Mac hides one on sticks that it formats
CAUSES = {errno.ENOSPC: CopyResult.FULL, errno.EROFS: CopyResult.READ_ONLY}

log = logging.getLogger(__name__)


class CopyRefused(Exception):
    def __init__(self, result: CopyResult) -> None:
        self.result = result


def answer(table: socket.socket, card: Card) -> None:
    message, descriptors, _, _ = socket.recv_fds(table, MAX_SIZE, 1)
    with ExitStack() as opened:
        files = [opened.enter_context(os.fdopen(number, "rb")) for number in descriptors]
        result: DateResult | CopyResult | UpgradeResult
        match json.loads(message):
            case {"date": int(date) | float(date)}:
                result = set_date(date)
            case {"copy": list(names), "to": str(drive)} if files:
                result = copy(names, files[0], Drive[drive], card)
            case {"upgrade": _} as request if ON_THE_IMAGE.exists():
                from hilo_device.system import upgrade_service

                with upgrade_service.locked(card) as upgrade:
                    result = upgrade_service.answer(request, next(iter(files), None), upgrade)
            case _:
                return
    table.sendall(result.name.encode())


def set_date(date: float) -> DateResult:
    if not DATES.start <= date < DATES.stop:
        return DateResult.OUT_OF_RANGE
    run("date", "--set", f"@{date:.3f}")
    FROM_CHIP_OR_OWNER.touch()
    kept = attempt("/usr/local/lib/hilo/clock", "save") is not None
    return DateResult.SET_AND_KEPT if kept else DateResult.SET


def copy(names: list[str], files: BinaryIO, drive: Drive, card: Card) -> CopyResult:
    if len(names) > MAX_FILES or not all(map(FILE_NAME.fullmatch, names)):
        return CopyResult.FAILED
    try:
        with card.writable() if drive is Drive.CARD else mounted_stick(card) as top:
            durable.make_folder(top / FOLDER)
            with drafts([top / FOLDER / name for name in names]) as targets:
                for number, piece in parcel.pieces(files, len(names)):
                    targets[number].write(piece)
    except CopyRefused as refusal:
        return refusal.result
    except OSError as error:
        log.warning("Cannot copy: %s", error)
        return CAUSES.get(error.errno or 0, CopyResult.FAILED)
    return CopyResult.COPIED


@contextmanager
def mounted_stick(card: Card) -> Iterator[Path]:
    attempt("udevadm", "settle", "--timeout=10")
    columns = "NAME,PATH,TRAN,SIZE,FSTYPE,PARTTYPE,MOUNTPOINTS"
    disks = json.loads(run("lsblk", "--json", "--bytes", "--output", columns))["blockdevices"]
    device, driver = choose_partition(disks, card)
    top = Path(mkdtemp(dir="/run"))
    with ExitStack() as after:
        after.callback(top.rmdir)
        run("mount", "-t", driver, "-o", "nosuid,nodev,noexec", device, top)
        after.callback(run, "umount", top)
        yield top


def choose_partition(disks: list[dict[str, Any]], card: Card) -> tuple[str, str]:
    """The largest USB partition in lsblk's list that a laptop can read, and its driver."""
    partitions = []
    for disk in disks:
        own = disk.get("children", [disk])
        runs_the_pi = any(str(card.path) in partition["mountpoints"] for partition in own)
        if disk["tran"] == "usb" and disk["size"] and not runs_the_pi:
            partitions += own
    if not partitions:
        raise CopyRefused(CopyResult.NO_STICK)
    readable = [p for p in partitions if p["fstype"] in DRIVERS and p["parttype"] != EFI_PARTITION]
    if not readable:
        raise CopyRefused(CopyResult.WRONG_FORMAT)
    largest = max(readable, key=lambda partition: partition["size"])
    return largest["path"], DRIVERS[largest["fstype"]]

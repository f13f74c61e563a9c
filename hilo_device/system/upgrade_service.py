"""Runs the steps of an upgrade on the image: for the table's requests, and at power-on."""

import fcntl
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from hilo_device.hal.drives import CopyResult
from hilo_device.hal.upgrades import PLACES, Held, Places, UpgradeResult
from hilo_device.system.card import Card
from hilo_device.system.programs import run
from hilo_device.system.requests import CopyRefused, mounted_stick
from hilo_device.system.upgrade import KERNEL_ARGUMENT, SECOND, TOP, Upgrade
from hilo_device.system.upgrade_file import Refused

TRYBOOT = "/usr/local/lib/hilo/tryboot"

log = logging.getLogger(__name__)


@contextmanager
def locked(card: Card) -> Iterator[Upgrade]:
    running = SECOND if KERNEL_ARGUMENT in Path("/proc/cmdline").read_text().split() else TOP
    with Path("/run/hilo-upgrade.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield Upgrade(card, PLACES.store, PLACES.store.with_name("hilo"), running)


def settle(upgrade: Upgrade, places: Places = PLACES) -> None:
    if version := upgrade.settle():
        places.fell_back.write_text(version)


def tidy(upgrade: Upgrade, places: Places = PLACES) -> None:
    if not places.on_trial.exists():
        upgrade.tidy()


def answer(
    request: dict[str, Any], file: BinaryIO | None, upgrade: Upgrade, places: Places = PLACES
) -> UpgradeResult:
    try:
        _serve(request, file, upgrade, places)
    except Refused as refusal:
        result = refusal.result
    except CopyRefused as refusal:
        no_stick = refusal.result is CopyResult.NO_STICK
        result = UpgradeResult.NO_STICK if no_stick else UpgradeResult.WRONG_FORMAT
    except OSError as error:
        log.warning("Cannot upgrade: %s", error)
        result = UpgradeResult.FAILED
    else:
        return UpgradeResult.DONE
    with suppress(OSError):
        tidy(upgrade, places)
    return result


def _serve(
    request: dict[str, Any], file: BinaryIO | None, upgrade: Upgrade, places: Places
) -> None:
    match request:
        case {"upgrade": "check", "from": "CARD"}:
            upgrade.receive_from(upgrade.card.path)
        case {"upgrade": "check", "from": "USB_STICK"}:
            with mounted_stick(upgrade.card) as stick:
                upgrade.receive_from(stick)
        case {"upgrade": "check", "from": "PAGE", "size": int(size)} if file and size >= 0:
            upgrade.receive(file, size)
        case {"upgrade": "install", "held": "offered" | "previous" as held, "faults": list(faults)}:
            version = upgrade.install(Held(held))
            try:
                run("systemctl", "stop", "hilo")
                upgrade.prepare_trial(version, faults)
                run(TRYBOOT)
            finally:
                run("systemctl", "reboot")
        case {"upgrade": "keep", "faults": list(faults)} if upgrade.keep(faults):
            places.on_trial.unlink(missing_ok=True)
            run("systemctl", "restart", "--no-block", "hilo-upgrade")
        case _:
            raise Refused(UpgradeResult.FAILED)

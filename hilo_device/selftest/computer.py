"""The Pi itself: its settings, its storage and its supply."""

import os
import shutil
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from hilo_device.hal.faults import Fault
from hilo_device.hal.image import cure
from hilo_device.selftest.checks import Check
from hilo_device.settings import errors
from hilo_device.settings.errors import NamesLeftOut, SettingsError
from hilo_device.settings.loading import find_settings, overlooked_files, settings_for_table
from hilo_device.settings.model import Build
from hilo_device.storage import database
from hilo_device.storage.faults import FAULTS, Damaged, fault_of
from hilo_device.texts.faults import fault_name
from hilo_device.words import deferred, phrase, sentences

SENSORS = Path("/sys/class/hwmon")
LEAST_FREE = 5_000_000  # bytes: room for the database's log, and for many evenings

_STORAGE_FIXES = {
    # Translators: "Wipe the data" as you translate it in the menu.
    Fault.DISK_FULL: phrase("In the owner's menu, choose Copy the records, then Wipe the data."),
    Fault.NO_PERMISSION: cure(
        phrase("The folder must belong to the table's user. From a shell, test as root.")
    ),
    Fault.NOT_A_FOLDER: cure(phrase("Name a folder with --data.")),
    Fault.DATA_TOO_NEW: cure(
        phrase("Install the newer Hi-Lo Table again."),
        image=phrase("Install the newer version again, with Upgrade in the owner's menu."),
    ),
    Fault.DATA_DAMAGED: phrase(
        "Start the table: it saves what it can still read. Then replace the SD card."
    ),
}
_CARD_FIX = phrase(
    "Restart the table, which repairs the SD card. If the fault stays, flash a new card."
)


def settings(config: Path | None, build: Build | None = None) -> Check:
    """Check the settings file. `build` is the hardware in use, if the table detected it itself."""
    loaded, problem = settings_for_table(config, data=None)
    if isinstance(problem, SettingsError):
        fix = sentences(
            phrase("Correct line {line}, and restart.", line=problem.line)
            if problem.line
            else phrase("Correct the file, and restart."),
            phrase("Until then that name is left out.")
            if isinstance(problem, NamesLeftOut)
            else phrase("Until then, the table uses the last settings that worked."),
        )
        return Check(phrase("Settings"), "fault", errors.explained(problem, f"{problem}."), fix)
    if advice := overlooked_files(config):
        seen = phrase("There is another settings file.")
        return Check(phrase("Settings"), "fault", seen, sentences(*advice))
    file = find_settings(config)
    build = build or loaded.build
    if file:
        found = phrase("{file} has no mistakes. The build is {build}.", file=file, build=build)
    else:
        found = phrase(
            "There is no hilo.toml, so the defaults apply. The build is {build}.", build=build
        )
    if problem:
        guessed = phrase("Its encoding was guessed: if names look odd, save it as UTF-8.")
        found = sentences(found, guessed)
    return Check(phrase("Settings"), "verified", found)


def storage(folder: Path | None, fault: Fault | None = None) -> Check:
    """Check the data folder, changing no game. `fault` is one that the running table has met."""
    if folder is None:
        return Check(phrase("Storage"), "skipped", phrase("This table stores nothing."))
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(bytes(4096))
            os.fsync(trial.fileno())
        free = shutil.disk_usage(nearest).free
        _read_through(folder / database.NAME)
    except FAULTS as error:
        fault = fault_of(error)
    else:
        fault = fault or (Fault.DISK_FULL if free < LEAST_FREE else None)
    if fault:
        fix = _STORAGE_FIXES.get(fault, _CARD_FIX)
        return Check(
            phrase("Storage"),
            "fault",
            deferred(lambda: f"{folder}: {fault_name(fault)}."),
            fix,
        )
    return Check(
        phrase("Storage"),
        "verified",
        phrase("{folder} can be written, with {size} MB free.", folder=folder, size=free // 10**6),
    )


def _read_through(path: Path) -> None:
    if path.exists():
        with closing(database.open_to_read(path)) as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise Damaged


def undervoltage() -> bool | None:
    """Whether the supply dipped in the kernel's last two seconds. None without a sensor."""
    for name in SENSORS.glob("*/name"):
        with suppress(OSError):
            if name.read_text().strip() == "rpi_volt":
                return name.with_name("in0_lcrit_alarm").read_text().strip() != "0"
    return None


def power(dipped: bool | None) -> Check:
    if dipped is None:
        return Check(
            phrase("Power"), "skipped", phrase("This computer has no voltage sensor (rpi_volt).")
        )
    if dipped:
        fix = phrase(
            "Use the supply made for this Pi (5.1 V, 2.5 A or more) and a short, thick "
            "cable. Look for a short on header pins 2 and 4, the 5 V line."
        )
        # Translators: The Pi's power supply.
        return Check(phrase("Power"), "fault", phrase("The supply voltage is too low."), fix)
    return Check(
        phrase("Power"), "verified", phrase("The voltage stayed high enough during the test.")
    )

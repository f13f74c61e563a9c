"""What the owner reads about dates, nights and copies."""

from datetime import date

from hilo_device.dates import local
from hilo_device.hal.date import DateResult
from hilo_device.hal.drives import FOLDER, CopyResult, Drive
from hilo_device.hal.faults import Fault, Part
from hilo_device.owner.jobs import Copy, NoFiles
from hilo_device.table.nights import NO_READER, Night
from hilo_device.texts.faults import fault_line
from hilo_device.words import ENGLISH, language, lazy_text, say

DATE_RESULTS = {
    DateResult.SET: lazy_text(
        "The date is set. With no clock chip, it is lost when the power goes."
    ),
    DateResult.SET_AND_KEPT: lazy_text("The date is set, and the clock chip will keep it."),
    DateResult.OUT_OF_RANGE: lazy_text("The date was not set: it must be from 2025 to 2099."),
    DateResult.FAILED: lazy_text("The date was not set. Only an installed table can set it."),
}
COPY_FAULTS = {
    CopyResult.NO_STICK: lazy_text("No USB stick was found. Plug one in, and try again."),
    CopyResult.WRONG_FORMAT: lazy_text("Format the stick as FAT, exFAT or NTFS, and try again."),
    CopyResult.READ_ONLY: lazy_text("The drive is read-only."),
    CopyResult.FULL: lazy_text("The drive is full. Make room on it, and try again."),
    CopyResult.FAILED: lazy_text("The drive could not be written. Try another."),
    NoFiles.NO_DATA: lazy_text("This table stores no games."),
    NoFiles.CANNOT_MAKE: lazy_text("The games could not be read. Run the self-test."),
}
DAMAGE = lazy_text("Some games are missing or cut short.")


def day(when: date) -> str:
    if language() == ENGLISH:
        return f"{when:%a} {when.day} {when:%b %Y}"
    # Translators: a date in figures.
    return say("{day}/{month}/{year}", day=f"{when:%d}", month=f"{when:%m}", year=when.year)


def month(number: int) -> str:
    return f"{date(2000, number, 1):%B}" if language() == ENGLISH else str(number)


def twelve_hour(hour: int) -> str:
    return f"{hour % 12 or 12} {'ap'[hour // 12]}m" if language() == ENGLISH else ""


def moment(when: float, zone: str | None) -> str:
    there = local(when, zone)
    return f"{day(there)}, {there:%H:%M}"


def night_title(night: Night, zone: str | None) -> str:
    when = night.day(zone)
    return day(when) if when else say("Night {number}", number=night.number + 1)


def night_faults(night: Night) -> list[str]:
    lines = []
    for each in night.faults:
        if each == NO_READER:
            lines.append(
                say("{part}: {fault}", part=say("Dice reader"), fault=say("not connected"))
            )
        elif each.part in Part.__members__ and each.fault in Fault.__members__:
            lines.append(fault_line(Part[each.part], Fault[each.fault]))
    return lines


def hour_span(hour: int) -> str:
    return f"{hour:02}:00-{hour + 1:02}:00"


def copy_title(copy: Copy) -> str:
    if copy.result is None:
        return say("Copying…")
    if copy.result is not CopyResult.COPIED:
        return say("Not copied")
    return say("Copied in part") if copy.damaged else say("Records copied")


def copy_text(copy: Copy) -> str:
    if copy.result is None:
        return say("Leave the power on. You can play meanwhile.")
    if copy.result is not CopyResult.COPIED:
        return say(COPY_FAULTS[copy.result])
    if copy.damaged:
        return say("See {folder}. {damage}", folder=FOLDER, damage=say(DAMAGE))
    if copy.drive is Drive.USB_STICK:
        return say('They are in "{folder}". Pull the stick out.', folder=FOLDER)
    return say('They are in "{folder}" on the HILO drive.', folder=FOLDER)

"""Time zones. Dates are stored in UTC, and shown as the venue's clocks show them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo

NIGHT_ENDS_AFTER = 6 * 3600  # seconds with no play
DAY_STARTS_AT = 5  # o'clock; a game before then belongs to the evening before

_OFFSET = r"UTC([+-])(0?\d|1[0-4])(?::(00|30|45))?"
_NAME = r"([A-Za-z][\w+-]*/){0,2}[A-Za-z][\w+-]*"


def zone_of(name: str) -> tzinfo:
    """For "Europe/London", "UTC" or "UTC+5:30". Raises `LookupError` for an unknown one."""
    if name == "UTC":
        return UTC
    if offset := re.fullmatch(_OFFSET, name, re.ASCII):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    if not re.fullmatch(_NAME, name, re.ASCII):
        raise LookupError(name)
    # Browsers give old names, such as Europe/Kiev, which Debian's zone files lack. zoneinfo then
    # finds them in the tzdata package.
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (OSError, ValueError) as error:
        raise LookupError(name) from error


def is_fixed_offset(name: str) -> bool:
    """Whether this is a zone such as "UTC+2", which names no place and so has no summer time."""
    return name.startswith(("UTC+", "UTC-", "Etc/GMT+", "Etc/GMT-"))


def same_clocks(one: str, other: str, date: float) -> bool:
    """Whether two zones agree for a year from `date`, as two names of one zone do."""
    days = (date + day * 86400 for day in range(366))
    return all(local(day, one).utcoffset() == local(day, other).utcoffset() for day in days)


def offset_name(minutes: int) -> str:
    hours, rest = divmod(abs(minutes), 60)
    ahead = f"{'-' if minutes < 0 else '+'}{hours}" + (f":{rest}" if rest else "")
    return f"UTC{ahead}" if minutes else "UTC"


def local(date: float, zone: str | None) -> datetime:
    """The date and time in that zone. With no zone, this computer's own is used."""
    return datetime.fromtimestamp(date, UTC).astimezone(zone_of(zone) if zone else None)

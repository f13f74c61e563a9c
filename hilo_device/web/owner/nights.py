"""The nights' figures as JSON, for the owner's page."""

from collections.abc import Sequence

from hilo_device.link import Json
from hilo_device.registry import KINDS, cover
from hilo_device.table.nights import Night
from hilo_device.table.owner import Figures
from hilo_device.texts.owner import night_faults, night_title
from hilo_device.words import language

MOST_BESIDE = 4  # earlier nights that last night is compared with


class _PastNights:
    """Caches the descriptions of past nights, as an open page asks for them every few seconds."""

    _kept: tuple[object, list[Json]] = None, []

    def described(self, nights: Sequence[Night], zone: str | None) -> list[Json]:
        if (kept := self._kept)[0] != (asked := (nights, zone, language())):
            self._kept = kept = asked, [_night(night, zone) for night in nights]
        return kept[1]


_PAST_NIGHTS = _PastNights()


def nights_of(figures: Figures, zone: str | None) -> Json:
    tonight, *past = figures.nights
    nights, last = [_night(tonight, zone), *_PAST_NIGHTS.described(past, zone)], figures.last_night
    weeks = [] if last is None else _same_weekday(nights, last)
    before = [] if last is None else range(last + 1, len(nights))
    return {
        "nights": nights,
        "lastNight": last,
        "opensOn": figures.opens_on,
        "beside": list((weeks or before)[:MOST_BESIDE]),
        "besideWeeks": bool(weeks),
    }


def _same_weekday(nights: Sequence[Json], last: int) -> list[int]:
    """A Friday is best compared with earlier Fridays. With no dates, there are none."""
    day, earlier = (
        nights[last]["ordinal"],
        ((at, each["ordinal"]) for at, each in enumerate(nights)),
    )
    return [at for at, other in earlier if day and other and other < day and (day - other) % 7 == 0]


def _night(night: Night, zone: str | None) -> Json:
    hours, day = night.hours(zone), night.day(zone)
    counted = night.groups or not night.total
    return {
        "title": night_title(night, zone),
        "day": day and day.day,
        "ordinal": day and day.toordinal(),
        "games": night.total,
        "kinds": [(cover(kind).title, night.games.get(kind, 0)) for kind in KINDS],
        "groups": night.groups if counted else None,
        "players": night.players,
        "cameBack": night.came_back if counted else None,
        "champions": night.champions,
        "faults": night_faults(night),
        "hours": [hours[hour] for hour in range(24)],
        "undated": night.undated,
    }

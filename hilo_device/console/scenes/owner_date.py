"""Setting the date with three buttons: a dial for each of its parts, in local time."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta

from hilo_device.console.dialogs import Ask, Pick, Title
from hilo_device.console.scene import Item, Nested, Next, Scene
from hilo_device.console.screens import Dial, Poster, Screen
from hilo_device.dates import local, offset_name, zone_of
from hilo_device.hal.date import DATES, DateResult
from hilo_device.owner.jobs import OwnerJobs
from hilo_device.table.commands import OWNER
from hilo_device.table.owner import ChangeSetting
from hilo_device.texts import owner
from hilo_device.words import key, say

YEARS = range(*(datetime.fromtimestamp(end, UTC).year for end in (DATES.start, DATES.stop)))
# The time zones that are not a whole number of hours from UTC, in minutes.
_PART_HOURS = (-570, -210, -150, 210, 270, 330, 345, 390, 525, 570, 630, 765, 825)
OFFSETS = sorted({*range(-12 * 60, 15 * 60, 60), *_PART_HOURS})  # minutes ahead of UTC


def date_item(menu: Scene, tools: OwnerJobs) -> Item:
    def begin() -> Next:
        return _Steps(menu, tools).first()

    if not tools.date_is_true():
        return Item(say("Date"), begin, say("not set"), say("Games are saved with no date"))
    return Item(say("Date"), begin, note=owner.moment(tools.date(), _zone(menu)))


def _zone(scene: Scene) -> str | None:
    return scene.context.settings.venue.time_zone


class _Steps:
    """Dials for zone, year, month, day, hour and minute. BACK returns to the one before."""

    def __init__(self, menu: Scene, tools: OwnerJobs) -> None:
        self._menu, self._tools, self._zone = menu, tools, _zone(menu)
        self._start = local(tools.date(), self._zone)

    def first(self) -> Scene:
        if self._zone and not self._zone.startswith("UTC"):  # named, such as Europe/Paris: keep it
            return self._part(self._menu, ())

        def picked(at: int) -> Next:
            # A fixed offset has no summer time, so keep the system's zone if it was already right.
            own = _zone(self._menu) is None and OFFSETS[at] == ahead
            self._zone = None if own else offset_name(OFFSETS[at])
            self._start = local(self._tools.date(), self._zone)
            return self._part(scene, ())

        ahead = (self._start.utcoffset() or timedelta()) / timedelta(minutes=1)
        dials = [Dial(offset_name(each), say("In winter, Paris is UTC+1")) for each in OFFSETS]
        scene = Pick(self._menu, say("Time zone"), dials, _nearest(OFFSETS, ahead), picked)
        return scene

    def _part(self, parent: Scene, chosen: tuple[int, ...]) -> Scene:
        def picked(at: int) -> Next:
            parts = (*chosen, values[at])
            return self._part(scene, parts) if len(parts) < 5 else self._confirm(scene, parts)

        title, values, dial = _dials(chosen)
        at = _nearest(values, self._start.timetuple()[len(chosen)])
        scene = Pick(parent, title, [dial(value) for value in values], at, picked)
        return scene

    def _confirm(self, parent: Scene, parts: tuple[int, ...]) -> Scene:
        year, month, day, hour, minute = parts
        zone = zone_of(self._zone) if self._zone else None
        when = datetime(year, month, day, hour, minute, tzinfo=zone)
        context = self._menu.context

        def set_date() -> Next:
            if self._zone != _zone(self._menu):
                context.send(ChangeSetting("venue.time_zone", self._zone), OWNER)
            self._tools.set_date(when.timestamp())
            return DateOutcome(self._menu, self._tools)

        poster = Poster("gear", f"{when:%H:%M}", owner.day(when))
        return Ask(context, parent, Title(say("Set this date?")), poster, set_date)


def _dials(chosen: tuple[int, ...]) -> tuple[str, range, Callable[[int], Dial]]:
    """The title, the values and the dial for the next part of the date, after those `chosen`."""
    match chosen:
        case ():
            return say("Year"), YEARS, lambda year: Dial(str(year))
        case (year,):
            return say("Month"), range(1, 13), lambda m: Dial(owner.month(m), str(year))
        case (year, month):
            last = date(year + month // 12, month % 12 + 1, 1) - timedelta(days=1)
            days = range(1, last.day + 1)
            return say("Day"), days, lambda d: Dial(str(d), owner.day(last.replace(day=d)))
        case (_, _, _):
            return (
                say("Hour"),
                range(24),
                lambda h: Dial(str(h), owner.twelve_hour(h)),
            )
    return say("Minute"), range(60), lambda minute: Dial(str(minute), f"{chosen[3]:02}:{minute:02}")


def _nearest(values: Sequence[int], wanted: float) -> int:
    return min(range(len(values)), key=lambda at: abs(values[at] - wanted))


class DateOutcome(Nested):
    guarded = True

    def __init__(self, menu: Scene, tools: OwnerJobs) -> None:
        super().__init__(menu.context, menu)
        self._tools = tools

    def screen(self) -> Screen:
        result = self._tools.date_result
        failed = result in (DateResult.FAILED, DateResult.OUT_OF_RANGE)
        text = say(owner.DATE_RESULTS[result]) if result else say("Setting the date…")
        poster = Poster("warning" if failed else "gear", "", text)
        return Screen(say("Date"), poster, ("", key("OK"), ""))

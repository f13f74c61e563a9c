"""The data that the owner's page shows: figures, settings, records and faults."""

from collections.abc import Sequence

from hilo_device.link import Json
from hilo_device.mqtt.status import BrokerStatus, SharedRecords, summary
from hilo_device.registry import KINDS, cover
from hilo_device.table.house_records import Records
from hilo_device.table.nights import DAY_STARTS_AT, Night
from hilo_device.texts import feats
from hilo_device.texts.owner import DATE_RESULTS, moment, night_title
from hilo_device.web.owner.settings_form import form
from hilo_device.web.owner.tools import PageTools
from hilo_device.web.questions import Shown
from hilo_device.words import language, say, translate


class _PastNights:
    """Caches the descriptions of past nights, as an open page asks for them every few seconds."""

    _kept: tuple[object, list[Json]] = None, []

    def described(self, nights: Sequence[Night], zone: str | None) -> list[Json]:
        if (kept := self._kept)[0] != (asked := (nights, zone, language())):
            self._kept = kept = asked, [_night(night, zone) for night in nights]
        return kept[1]


_PAST_NIGHTS = _PastNights()


def overview(shown: Shown, tools: PageTools) -> Json:
    figures, zone = tools.figures(), shown.settings.venue.time_zone
    jobs = tools.jobs
    date, result = jobs.date() if jobs.date_is_true() else None, jobs.date_result
    checks = tools.checks()
    tonight, *past = figures.nights
    broker_fault = [summary(shown.broker)] if shown.broker.fault else []
    return {
        "secondsLeft": round(tools.access.seconds_left),
        "venue": shown.settings.venue.name,
        "date": date and moment(date, zone),
        "dateResult": result and say(DATE_RESULTS[result]),
        "openGame": figures.open_game and figures.open_game.value,
        "firstHour": DAY_STARTS_AT,
        "nights": [_night(tonight, zone), *_PAST_NIGHTS.described(past, zone)],
        "settings": form(shown.settings),
        "records": [
            {"title": say("Best tonight"), "feats": _records(figures.records_tonight)},
            {"title": say("Best ever"), "feats": _records(figures.records)},
            *_whole_bar(shown.broker),
        ],
        "faults": [*map(translate, tools.faults), *broker_fault],
        "checks": checks
        and [
            (translate(part), state, translate(seen), translate(fix))
            for part, state, seen, fix in checks
        ],
        "mock": tools.is_mock,
        "camera": tools.has_camera,
    }


def _night(night: Night, zone: str | None) -> Json:
    hours, day = night.hours(zone), night.day(zone)
    return {
        "title": night_title(night, zone),
        "day": day and day.day,
        "games": night.total,
        "kinds": [(cover(kind).title, night.games.get(kind, 0)) for kind in KINDS],
        "players": night.players,
        "hours": [hours[hour] for hour in range(24)],
        "undated": night.undated,
    }


def _whole_bar(broker: BrokerStatus) -> list[Json]:
    lists = feats.shared_lists(broker) if broker.others else ()
    return [{"title": title, "feats": _records(records)} for title, records in lists]


def _records(records: Records | SharedRecords) -> list[Json]:
    return [
        {"title": each[0].title, "holders": [(holder.who, holder.what) for holder in each]}
        for each in feats.holders(records)
    ]

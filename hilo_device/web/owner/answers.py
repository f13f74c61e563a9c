"""What the owner's page may ask. The table checks its token itself, before it reads any more."""

import json
from base64 import b64encode
from collections.abc import Callable

from hilo_device.dates import is_fixed_offset, offset_name, same_clocks, zone_of
from hilo_device.hal.date import DATES, DateResult
from hilo_device.link import Json
from hilo_device.owner.tools import FileKind, NoFiles
from hilo_device.schema import Mistake
from hilo_device.settings.parsing import checked_value
from hilo_device.table.commands import OWNER, Reason, Refusal
from hilo_device.table.owner import ChangeSetting, NewNight, StrikeName
from hilo_device.texts.camera import describe
from hilo_device.texts.owner import COPY_FAULTS, DAMAGE, DATE_RESULTS
from hilo_device.vision.findings import Finding
from hilo_device.web.messages import OwnerLogin, OwnerQuestion
from hilo_device.web.owner.overview import overview
from hilo_device.web.owner.settings_form import FIELDS, explain
from hilo_device.web.owner.tools import PageTools
from hilo_device.web.questions import Order, Shown, field, one_of, optional
from hilo_device.words import ENGLISH, languages, say, speaking, translate

CHUNK = 128 * 1024  # of a download; phones' views go between two


def enter(question: OwnerLogin, shown: Shown) -> Json:
    token = shown.owner and shown.owner.access.enter(question.code)
    if not token:
        raise Refusal(Reason.WRONG_CODE)
    return {"token": token}


def answer(question: OwnerQuestion, shown: Shown) -> Json | Order:
    """`request` is JSON text, as the page sent it."""
    if not (shown.owner and shown.owner.access.admits(question.token)):
        raise Refusal(Reason.WRONG_CODE)
    try:
        request = json.loads(question.request)
    except (RecursionError, ValueError):
        request = None
    if not isinstance(request, dict):
        raise Refusal(Reason.NOT_ALLOWED)
    with speaking(one_of(request, "language", languages()) if "language" in request else ENGLISH):
        return REQUESTS[one_of(request, "do", REQUESTS)](request, shown, shown.owner)


def _set(request: Json, shown: Shown, _: PageTools) -> Json | Order:
    setting = FIELDS[one_of(request, "key", FIELDS)]
    value = setting.value_from(text := field(request, "text", str))
    try:
        checked_value(shown.settings, setting.key, value)
    except Mistake as mistake:
        return {"mistake": explain(setting, text, mistake)}
    return Order(OWNER, ChangeSetting(setting.key, value))


def _strike(request: Json, shown: Shown, tools: PageTools) -> Order:
    figures = tools.figures()
    lists = (*figures.records.values(), *figures.records_tonight.values())
    names = {holder.name for holders in lists for holder in holders} | shown.broker.names
    return Order(OWNER, StrikeName(one_of(request, "name", names)))


def _set_date(request: Json, shown: Shown, tools: PageTools) -> Json | Order:
    """The phone's zone comes too. To replace another, or to lose summer time, needs `takeZone`."""
    date, zone = field(request, "seconds", int), field(request, "zone", str)
    ahead = one_of(request, "minutesAhead", range(-12 * 60, 14 * 60 + 1, 15))
    take, old = optional(request, "takeZone", bool), shown.settings.venue.time_zone
    if date not in DATES:
        return {"mistake": say(DATE_RESULTS[DateResult.OUT_OF_RANGE])}
    try:
        zone_of(zone)
        fixed = is_fixed_offset(zone)
    except LookupError:
        fixed = True
    if fixed:
        zone = offset_name(ahead)
    if take is None:
        if old and same_clocks(old, zone, date):
            take = False
        elif old or fixed:
            return {"zones": {"table": old, "phone": zone, "fixed": fixed}}
        else:
            take = True
    tools.set_date(date)
    return Order(OWNER, ChangeSetting("venue.time_zone", zone)) if take else {}


def _self_test(_: Json, __: Shown, tools: PageTools) -> Json:
    tools.start_self_test()
    return {}


def _look(_: Json, __: Shown, tools: PageTools) -> Json:
    view = tools.look()
    return {"findings": view and [_finding(each) for each in view.findings]}


def _finding(finding: Finding) -> tuple[str, bool, str, str]:
    topic, ok, seen, advice = describe(finding)
    return translate(topic), ok, translate(seen), translate(advice)


def _picture(_: Json, __: Shown, tools: PageTools) -> Json:
    if (view := tools.last_view) is None:
        raise Refusal(Reason.NOT_NOW)
    return {"data": b64encode(view.jpeg).decode()}


def _make(request: Json, shown: Shown, tools: PageTools) -> Json:
    tools.make(_kind(request))
    return _progress(request, shown, tools)


def _progress(request: Json, _: Shown, tools: PageTools) -> Json:
    job = tools.job(_kind(request))
    if job is None or job.failed:
        why = NoFiles.CANNOT_MAKE if job else NoFiles.NO_DATA
        return {"mistake": say(COPY_FAULTS[why])}
    return {"done": job.done, "warning": say(DAMAGE) * job.damaged}


def _read(request: Json, _: Shown, tools: PageTools) -> Json:
    """`version` differs each time that the file is made."""
    job, start = tools.job(_kind(request)), field(request, "from", int)
    if job is None or not job.done or job.failed:
        raise Refusal(Reason.NOT_NOW)
    try:
        data = job.read(start, CHUNK)
    except ValueError:
        raise Refusal(Reason.NOT_NOW) from None
    if data is None:
        return {"wait": True}
    return {"name": job.name, "version": job.version, "data": b64encode(data).decode()}


def _close(_: Json, __: Shown, tools: PageTools) -> Json:
    tools.access.close()
    return {}


def _kind(request: Json) -> FileKind:
    return FileKind(one_of(request, "file", [kind.value for kind in FileKind]))


REQUESTS: dict[str, Callable[[Json, Shown, PageTools], Json | Order]] = {
    "overview": lambda _, shown, tools: overview(shown, tools),
    "set": _set,
    "strike": _strike,
    "new-night": lambda *_: Order(OWNER, NewNight()),
    "set-date": _set_date,
    "self-test": _self_test,
    "look": _look,
    "picture": _picture,
    "make": _make,
    "progress": _progress,
    "read": _read,
    "close": _close,
}

"""The requests of the owner's page, and their answers.

The server is not trusted, so the table checks the page's token before it reads a request.
"""

import json
from base64 import b64encode
from typing import Annotated

from msgspec import Meta, Struct, ValidationError, convert, field

from hilo_device import __version__
from hilo_device.dates import DAY_STARTS_AT, is_fixed_offset, offset_name, same_clocks, zone_of
from hilo_device.hal.date import DATES, DateResult
from hilo_device.hal.upgrades import Held
from hilo_device.link import Json
from hilo_device.mqtt.status import BrokerStatus, SharedRecords, summary
from hilo_device.owner.files import FileKind
from hilo_device.owner.jobs import NoFiles, removable_names
from hilo_device.owner.upgrades import Progress, Stage, Upgrades
from hilo_device.schema import Mistake
from hilo_device.settings.parsing import checked_value
from hilo_device.table.commands import OWNER, Reason, Refusal, require
from hilo_device.table.house_records import Records
from hilo_device.table.owner import ChangeSetting, NewNight
from hilo_device.table.regulars import AllowName, ForgetName, StrikeName
from hilo_device.table.standings import MOST_REGULARS
from hilo_device.texts import feats
from hilo_device.texts.camera import describe
from hilo_device.texts.owner import COPY_FAULTS, DAMAGE, DATE_RESULTS, moment
from hilo_device.texts.upgrades import install_label, progress_text
from hilo_device.vision.findings import Finding
from hilo_device.web.messages import OwnerLogin, OwnerQuestion
from hilo_device.web.owner.nights import nights_of
from hilo_device.web.owner.settings_form import FIELDS, explain, form
from hilo_device.web.owner.tools import PageTools
from hilo_device.web.questions import Order, Shown
from hilo_device.words import ENGLISH, languages, say, speaking, translate

CHUNK = 128 * 1024  # bytes of a download in one answer, so that phones' views are not held up


def enter(question: OwnerLogin, shown: Shown) -> Json:
    token = shown.owner and shown.owner.access.enter(question.code)
    if not token:
        raise Refusal(Reason.WRONG_CODE)
    return {"token": token}


def answer(question: OwnerQuestion, shown: Shown) -> Json | Order:
    if not (shown.owner and shown.owner.access.admits(question.token)):
        raise Refusal(Reason.WRONG_CODE)
    try:
        fields = json.loads(question.request)
        request = convert(fields, REQUESTS[fields["do"]])
    except (KeyError, RecursionError, TypeError, ValidationError, ValueError):
        raise Refusal(Reason.NOT_ALLOWED) from None
    require(request.language in languages(), Reason.NOT_ALLOWED)
    with speaking(request.language):
        return request.answer(shown, shown.owner)


class PageAction(Struct, frozen=True, kw_only=True, rename="camel"):
    """One request from the page. `REQUESTS` gives each its name."""

    language: str = ENGLISH

    def answer(self, shown: Shown, tools: PageTools) -> Json | Order:
        raise NotImplementedError


class GetOverview(PageAction, frozen=True):
    def answer(self, shown: Shown, tools: PageTools) -> Json:
        return overview(shown, tools)


class SaveSetting(PageAction, frozen=True):
    key: str
    text: str  # as typed in the form

    def answer(self, shown: Shown, tools: PageTools) -> Json | Order:
        require(self.key in FIELDS, Reason.NOT_ALLOWED)
        setting, text = FIELDS[self.key], self.text
        value = setting.value_from(text)
        try:
            checked_value(shown.settings, setting.key, value)
        except Mistake as mistake:
            return {"mistake": explain(setting, text, mistake)}
        return Order(OWNER, ChangeSetting(setting.key, value))


class StrikeHolder(PageAction, frozen=True):
    name: str

    def answer(self, shown: Shown, tools: PageTools) -> Order:
        require(self.name in removable_names(tools.figures(), shown.broker), Reason.NOT_ALLOWED)
        return Order(OWNER, StrikeName(self.name))


class ForgetRegular(PageAction, frozen=True):
    name: str

    def answer(self, shown: Shown, tools: PageTools) -> Order:
        require(self.name in tools.figures().names, Reason.NOT_ALLOWED)
        return Order(OWNER, ForgetName(self.name))


class TakeStrikeBack(PageAction, frozen=True):
    name: str

    def answer(self, shown: Shown, tools: PageTools) -> Order:
        require(self.name in tools.figures().struck, Reason.NOT_ALLOWED)
        return Order(OWNER, AllowName(self.name))


class StartNewNight(PageAction, frozen=True):
    def answer(self, shown: Shown, tools: PageTools) -> Order:
        return Order(OWNER, NewNight())


class SetDateFromPhone(PageAction, frozen=True):
    """Takes the phone's time zone too.

    If that would replace a different zone, or is a fixed offset with no summer time, the answer
    lists both zones. The page then asks the owner, and sends this again with `take_zone`.
    """

    seconds: int
    zone: str
    minutes_ahead: Annotated[int, Meta(ge=-12 * 60, le=14 * 60, multiple_of=15)]
    take_zone: bool | None = None

    def answer(self, shown: Shown, tools: PageTools) -> Json | Order:
        date, zone, take = self.seconds, self.zone, self.take_zone
        old = shown.settings.venue.time_zone
        if date not in DATES:
            return {"mistake": say(DATE_RESULTS[DateResult.OUT_OF_RANGE])}
        try:
            zone_of(zone)
            fixed = is_fixed_offset(zone)
        except LookupError:
            fixed = True
        if fixed:
            zone = offset_name(self.minutes_ahead)
        if take is None:
            if old and same_clocks(old, zone, date):
                take = False
            elif old or fixed:
                return {"zones": {"table": old, "phone": zone, "fixed": fixed}}
            else:
                take = True
        tools.set_date(date)
        return Order(OWNER, ChangeSetting("venue.time_zone", zone)) if take else {}


class StartSelfTest(PageAction, frozen=True):
    def answer(self, shown: Shown, tools: PageTools) -> Json:
        tools.start_self_test()
        return {}


class CheckCamera(PageAction, frozen=True):
    def answer(self, shown: Shown, tools: PageTools) -> Json:
        view = tools.look()
        return {"findings": view and [_finding(each) for each in view.findings]}


def _finding(finding: Finding) -> tuple[str, bool, str, str]:
    topic, ok, seen, advice = describe(finding)
    return translate(topic), ok, translate(seen), translate(advice)


class GetPicture(PageAction, frozen=True):
    def answer(self, shown: Shown, tools: PageTools) -> Json:
        if (view := tools.last_view) is None:
            raise Refusal(Reason.NOT_NOW)
        return {"data": b64encode(view.jpeg).decode()}


class GetProgress(PageAction, frozen=True):
    file: FileKind

    def answer(self, shown: Shown, tools: PageTools) -> Json:
        download = tools.download(self.file)
        if download is None or download.failed:
            why = NoFiles.CANNOT_MAKE if download else NoFiles.NO_DATA
            return {"mistake": say(COPY_FAULTS[why])}
        return {"done": download.done, "warning": say(DAMAGE) * download.damaged}


class MakeFile(GetProgress, frozen=True):
    def answer(self, shown: Shown, tools: PageTools) -> Json:
        tools.make(self.file)
        return super().answer(shown, tools)


class ReadFile(PageAction, frozen=True):
    file: FileKind
    start: int = field(name="from")

    def answer(self, shown: Shown, tools: PageTools) -> Json:
        download = tools.download(self.file)
        if download is None or not download.done or download.failed:
            raise Refusal(Reason.NOT_NOW)
        try:
            data = download.read(self.start, CHUNK)
        except ValueError:
            raise Refusal(Reason.NOT_NOW) from None
        if data is None:
            return {"wait": True}
        text = b64encode(data).decode()
        return {"name": download.name, "version": download.version, "data": text}


class BeginUpload(PageAction, frozen=True):
    size: Annotated[int, Meta(ge=0, lt=2**53)]

    def answer(self, shown: Shown, tools: PageTools) -> Json:
        _idle_upgrades(tools).begin_upload(self.size)
        return {}


class UploadPiece(PageAction, frozen=True):
    start: int = field(name="from")
    data: bytes

    def answer(self, shown: Shown, tools: PageTools) -> Json:
        upgrades = tools.jobs.upgrades
        return {"next": upgrades.upload(self.start, self.data) if upgrades else None}


class Install(PageAction, frozen=True):
    held: Held
    version: str  # as the owner saw it

    def answer(self, shown: Shown, tools: PageTools) -> Json:
        upgrades = _idle_upgrades(tools)
        require(upgrades.held(self.held) == self.version, Reason.NOT_NOW)
        upgrades.propose(self.held)
        return {}


def _idle_upgrades(tools: PageTools) -> Upgrades:
    if not (upgrades := tools.jobs.upgrades) or upgrades.busy:
        raise Refusal(Reason.NOT_NOW)
    return upgrades


def _upgrade_status(upgrades: Upgrades) -> Json:
    progress = upgrades.progress
    told = progress != Progress(Stage.RECEIVING)  # the page follows its own upload
    return {
        "version": __version__,
        "held": [
            {"held": held.value, "version": version, "label": install_label(version)}
            for held in Held
            if (version := upgrades.held(held))
        ],
        "busy": upgrades.busy,
        "installing": progress == Progress(Stage.INSTALLING),
        "text": progress_text(progress) if progress and told else "",
    }


class ClosePage(PageAction, frozen=True):
    def answer(self, shown: Shown, tools: PageTools) -> Json:
        tools.access.close()
        return {}


REQUESTS: dict[str, type[PageAction]] = {
    "overview": GetOverview,
    "set": SaveSetting,
    "strike": StrikeHolder,
    "forget": ForgetRegular,
    "allow": TakeStrikeBack,
    "new-night": StartNewNight,
    "set-date": SetDateFromPhone,
    "self-test": StartSelfTest,
    "look": CheckCamera,
    "picture": GetPicture,
    "make": MakeFile,
    "progress": GetProgress,
    "read": ReadFile,
    "begin-upload": BeginUpload,
    "upload": UploadPiece,
    "install": Install,
    "close": ClosePage,
}


def overview(shown: Shown, tools: PageTools) -> Json:
    figures, zone = tools.figures(), shown.settings.venue.time_zone
    jobs = tools.jobs
    date, result = jobs.date() if jobs.date_is_true() else None, jobs.date_result
    checks = tools.checks()
    broker_fault = [summary(shown.broker)] if shown.broker.fault else []
    return {
        "secondsLeft": round(tools.access.seconds_left),
        "venue": shown.settings.venue.name,
        "date": date and moment(date, zone),
        "dateResult": result and say(DATE_RESULTS[result]),
        "openGame": figures.open_game and figures.open_game.value,
        "firstHour": DAY_STARTS_AT,
        **nights_of(figures, zone),
        "settings": form(shown.settings),
        "records": [
            {"title": say("Best tonight"), "feats": _records(figures.records_tonight)},
            {"title": say("Best ever"), "feats": _records(figures.records)},
            *_whole_bar(shown.broker),
        ],
        "names": {"known": figures.names, "struck": figures.struck[::-1], "most": MOST_REGULARS},
        "faults": [*map(translate, tools.faults), *broker_fault],
        "checks": checks
        and [
            (translate(part), state, translate(seen), translate(fix))
            for part, state, seen, fix in checks
        ],
        "upgrade": jobs.upgrades and _upgrade_status(jobs.upgrades),
        "mock": tools.is_mock,
        "camera": tools.has_camera,
    }


def _whole_bar(broker: BrokerStatus) -> list[Json]:
    lists = feats.shared_lists(broker) if broker.others else ()
    return [{"title": title, "feats": _records(records)} for title, records in lists]


def _records(records: Records | SharedRecords) -> list[Json]:
    return [
        {"title": each[0].title, "holders": [(holder.who, holder.what) for holder in each]}
        for each in feats.holders(records)
    ]

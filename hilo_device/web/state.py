"""The table's state as JSON, for the phones' server to hand out.

Every page gets `public`. Each entry of `phones` goes only to that phone, so secrets belong there.
"""

from collections.abc import Set

from hilo_device.link import Json
from hilo_device.settings.model import Settings
from hilo_device.table.ending import TookBack
from hilo_device.table.game_logic import UndoStep
from hilo_device.table.notices import Notice
from hilo_device.table.outcome import Outcome
from hilo_device.table.presence import Presence
from hilo_device.table.seats import Seat
from hilo_device.table.views import SeatView
from hilo_device.texts.feats import record_lists
from hilo_device.texts.seats import is_unnamed
from hilo_device.web.attract import attract_of
from hilo_device.web.game_page import GamePage, game_pages, lobby_choices
from hilo_device.web.questions import Shown
from hilo_device.web.reuse import reuse_last
from hilo_device.web.standings import standings_of
from hilo_device.web.status import PhoneStatus
from hilo_device.words import speaking

# The events that pages announce, each with its "news." key in a words.js.
NEWS: dict[type, str] = {TookBack: "undo"} | {
    event: key for page in game_pages().values() for event, key in page.news.items()
}
FACES = ("laugh", "wow", "cool", "think", "cry")  # each is a picture in page/reactions


def faces(shown: Shown) -> tuple[str, ...]:
    """The reactions that a phone may send."""
    return FACES if shown.settings.phones.reactions else ()


def state_of(shown: Shown, status: PhoneStatus, news: tuple[int, str]) -> Json:
    """`news` is a count of the NEWS events so far, and the latest one's key. A page announces
    that event when it sees the count rise."""
    views, view = shown.views, shown.views.public
    seats = (*view.gathered, *view.away)
    places = {seat.id: place for place, seat in enumerate(seats)}
    playing = view.in_play if not view.outcome else None
    pages = game_pages()
    page = pages.get(view.in_play.kind) if view.in_play else None
    public = {
        "step": view.step,
        "news": news,
        "notices": [_notice(notice) for notice in view.notices],
        "language": shown.settings.language,
        "game": playing and playing.kind,
        "seats": _seats(seats, view.away, view.on_phones, view.on_points),
        "presence": _presence(view.presence, places),
        "host": places.get(view.host or ""),
        "asking": [
            {"id": each.id, "place": places[each.seat], "byHost": views.host_may_give(each.seat)}
            for each in view.asking
            if each.seat
        ],
        "inDoubt": view.group_in_doubt,
        "choices": _choices(pages, shown.settings),
        "ending": view.outcome and _ending(view.outcome, shown),
        "records": [] if playing else _records(shown),
        "reactions": faces(shown),
        "standings": None if playing else standings_of(view),
        "attract": attract_of(shown),
        "resting": shown.attract or shown.asleep,
    }
    for each in pages.values():
        public |= each.always(shown)
    if page:
        public |= page.public(shown, places)
    return {
        "public": public,
        "code": views.phone_code,
        "boards": views.boards,
        "leftOut": views.left_out,
        "shutOut": dict(views.shut_out),
        "requests": {
            each.phone: {"name": each.name, "place": places.get(each.seat or "")}
            for each in views.requests
        },
        "invitation": None if shown.asleep and not shown.attract else _invitation(status),
        "phones": {
            phone: _private(views.of_seat(seat), places[seat], page)
            for phone, seat in views.phones.items()
            if seat in places
        },
    }


@reuse_last()
def _seats(
    seats: tuple[Seat, ...], away: tuple[Seat, ...], on_phones: Set[str], on_points: Set[str]
) -> list[Json]:
    return [
        {
            **_person(seat),
            "bot": seat.bot,
            "away": seat in away,
            "phone": seat.id in on_phones,
            "points": seat.id in on_points,
        }
        for seat in seats
    ]


@reuse_last()
def _choices(pages: dict[str, GamePage], settings: Settings) -> Json:
    return {kind: lobby_choices(page, settings) for kind, page in pages.items()}


def _private(view: SeatView, place: int, page: GamePage | None) -> Json:
    return {
        "place": place,
        "mayUndo": isinstance(view.undo, UndoStep),
        **(page.private(view) if page else {}),
    }


def _presence(presence: Presence, places: dict[str, int]) -> Json:
    return {
        "away": {str(places[seat]): why for seat, why in presence.away.items() if seat in places},
        "countdowns": [[places[seat], left] for seat, left in presence.countdowns.items()],
        "slow": [places[seat] for seat in presence.slow],
        "needed": [places[seat] for seat in presence.needed],
    }


def _person(seat: Seat) -> Json:
    return {"name": seat.name, "symbol": seat.symbol, "unnamed": is_unnamed(seat)}


def _notice(notice: Notice) -> Json:
    by, about = (seat and _person(seat) for seat in (notice.by, notice.about))
    key = notice.what.name + ("" if by else ".table")
    return {"number": notice.number, "key": key, "by": by, "about": about}


def _ending(outcome: Outcome, shown: Shown) -> Json:
    view = shown.views.public
    ranked = {row.seat.id for row in outcome.ranking}
    staying = {seat.id for seat in view.gathered}.difference(view.presence.absent)
    everyone = {seat.id: seat for seat in (*(row.seat for row in outcome.ranking), *view.gathered)}
    return {
        "missing": [_person(s) for s in everyone.values() if not (s.bot or s.id in staying)],
        "game": view.in_play.kind if view.in_play else view.ended,
        "finished": outcome.finished,
        "samePeople": all(seat.id in ranked for seat in view.gathered),
        "ranking": [
            [row.place, _person(row.seat), row.score, row.by_unit] for row in outcome.ranking
        ],
        "awards": [
            [won.feat.value, [_person(seat) for seat in won.seats], won.score, won.house_record]
            for won in outcome.awards
        ],
    }


def _records(shown: Shown) -> list[object]:
    """The record lists, already worded. Only the board shows them, so in the table's language."""
    with speaking(shown.settings.language):
        lists = record_lists(shown.views.public, shown.broker)
    return [
        [each.title, [[r.title, r.what, r.who, r.table] for r in each.records]] for each in lists
    ]


def _invitation(status: PhoneStatus) -> Json | None:
    invitation, hotspot = status.invitation, status.network.hotspot
    return invitation and {**invitation._asdict(), "wifi": hotspot and hotspot._asdict()}

"""What a table tells the broker: its state, its records, and events for the room's lights.

No message may reveal who drank. In a drinking game, a miss, a dealer's name, a count or a game's
ranking would each do so, and so none is published. The standings give only the leaders' points.

The table sends its client a `Greeting` once, `Topics` whenever they change, and an `Announcement`
for each event. The client sends back a `ClientStatus` whenever that changes.
"""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

from msgspec import Struct

from hilo_device import __version__, registry
from hilo_device.dates import NIGHT_ENDS_AFTER
from hilo_device.engine.feats import Feat
from hilo_device.engine.moves import Closed, Move, Opened
from hilo_device.engine.play import recorded_feats
from hilo_device.hal.faults import Fault, Part
from hilo_device.link import Json
from hilo_device.mqtt.status import SharedHolder, SharedRecords
from hilo_device.names import BadName, clean_name
from hilo_device.table.commands import Event
from hilo_device.table.house_records import KEPT, Records
from hilo_device.table.views import PublicView, Views

MAX_SCORE = 999_999_999
MARK_DIGITS = 10
MOST_STANDINGS = 10


class Login(Struct, frozen=True):
    """The [mqtt] settings, and what the client cannot find out for itself."""

    broker: str
    name: str
    username: str
    password: str
    tls: bool
    ca_file: str | None
    home_assistant: bool
    table: str  # its id
    ca: str | None  # the text of `ca_file`

    def __repr__(self) -> str:
        return f"Login({self.broker})"  # keeps the password out of logs


class Greeting(Struct, frozen=True):
    join: Login


class Topics(Struct, frozen=True):
    messages: dict[str, Json]  # payloads, by the last part of their topic
    night: float  # seconds until tonight's records expire, if nobody plays


class Announcement(Struct, frozen=True):
    event: Json


class ClientStatus(Struct, frozen=True):
    connected: bool
    fault: str | None  # the name of a `BrokerFault`
    others: int  # how many other tables' records are known
    tonight: Json  # this and `records` are as `write_records` makes them
    records: Json


class GameEvents(NamedTuple):
    """A game's own events for the room's lights. Its optional `mqtt` part exports one as EVENTS."""

    types: tuple[str, ...]  # every "event_type" that `find` can yield
    # Gets the view after a change while this game is open, and the types of what happened in it.
    find: Callable[[PublicView, set[type]], Iterator[Json]]


def event_types() -> tuple[str, ...]:
    of_games = [name for _, events in registry.each("mqtt") for name in events.types]
    return "game_started", *dict.fromkeys(of_games), "game_over", "record"


def write_records(records: Records | SharedRecords) -> Json:
    return {str(feat): [holder._asdict() for holder in each] for feat, each in records.items()}


def read_records(lists: Any, table: str | None = None) -> SharedRecords:
    """Invalid entries are skipped. `table` is the holders' table; with None, each gives its own."""
    found = {}
    for feat in recorded_feats():
        rows = lists.get(feat.value) if isinstance(lists, dict) else None
        holders = [_holder(feat, row, table) for row in rows[:KEPT]] if type(rows) is list else []
        if any(holders):
            found[feat] = tuple(filter(None, holders))
    return found


def read_name(text: object) -> str | None:
    try:
        return clean_name(text) if isinstance(text, str) else None
    except BadName:
        return None


def mark_of(key: str) -> str:
    """A hash of a struck name's key: other tables can drop the name without being sent it."""
    return hashlib.sha256(key.encode()).hexdigest()[:MARK_DIGITS]


def _holder(feat: Feat, row: Any, table: str | None) -> SharedHolder | None:
    if not isinstance(row, dict):
        return None
    name, score = read_name(row.get("name")), row.get("score")
    table = table or read_name(row.get("table"))
    if name and table and type(score) is int and feat.least <= score <= MAX_SCORE:
        return SharedHolder(name, score, table)
    return None


class TableReport(NamedTuple):
    """All that the retained topics are made from."""

    views: Views
    faults: Mapping[Part, Fault]
    reader: str | None  # the dice reader's state, if there is one
    minute: float = 0  # of the date; setting the date changes it, so tonight's expiry is sent again


def messages_of(report: TableReport, table: str) -> Json:
    """The payloads that the broker should retain, by the last part of their topic."""
    views, view = report.views, report.views.public
    return {
        "state": _state(view, table),
        "health": _health(report),
        "records": {
            "table": table,
            "records": write_records(view.records),
            "struck": sorted(set(map(mark_of, views.struck))),
        },
        "tonight": {"table": table, "records": write_records(view.records_tonight)},
        "standings": {"table": table, "standings": _standings(view)},
    }


def night_lasts(views: Views, date: float) -> float:
    """Seconds until tonight ends, if nobody plays. It is right even if the date was never set."""
    if views.played_at is None:
        return 0
    return NIGHT_ENDS_AFTER - max(0, date - views.played_at)


def _state(view: PublicView, table: str) -> Json:
    play = view.in_play
    activity = "lobby" if view.lobby else "idle"
    if play:
        activity = "over" if play.game.over else "playing"
    return {
        "table": table,
        "activity": activity,
        "game": play.kind if play else view.lobby,
        "people": len(view.seats) - len(view.bots),
        "bots": len(view.bots),
    }


def _standings(view: PublicView) -> list[Json]:
    lines = view.standings.of_night()[:MOST_STANDINGS]
    return [{"place": n.place, "name": n.name, "points": n.points} for n in lines if n.points]


def _health(report: TableReport) -> Json:
    return {
        "ok": not report.faults,
        "faults": {_word(part): _word(fault) for part, fault in report.faults.items()},
        "reader": report.reader,
        "version": __version__,
    }


def _word(member: Enum) -> str:
    return member.name.lower()


def events_of(
    before: PublicView, view: PublicView, happened: Sequence[Event | Move]
) -> Iterator[Json]:
    play, kinds = view.in_play, {type(each) for each in happened}
    if play and registry.has(play.kind, "mqtt"):
        yield from registry.load(play.kind, "mqtt").find(view, kinds)
    if (was := before.in_play) and not was.game.over and (view.outcome or Closed in kinds):
        yield {"event_type": "game_over", "game": was.kind}
        for award in view.outcome.awards if view.outcome else ():
            if award.house_record:
                yield {"event_type": "record", "feat": award.feat.value, "score": award.score}
    if play and any(issubclass(kind, Opened) for kind in kinds):
        yield {"event_type": "game_started", "game": play.kind}

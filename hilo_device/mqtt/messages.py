"""What a table tells the broker: its state, its records, and events for the room's lights.

In Hi-Lo a miss, a dealer, a count and a ranking all tell who drank, so no event has any of them.
"""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

from hilo_device import __version__
from hilo_device.engine.feats import Feat
from hilo_device.engine.moves import Closed, Move, Opened
from hilo_device.games.cards.moves import Revealed
from hilo_device.games.cards.table import CardsView
from hilo_device.games.dice.moves import Corrected, Rolled
from hilo_device.games.dice.scenes.settlement import LONG_ODDS
from hilo_device.games.dice.table import DiceView
from hilo_device.hal.faults import Fault, Part
from hilo_device.link import Json
from hilo_device.mqtt.status import SharedHolder, SharedRecords
from hilo_device.names import BadName, clean_name
from hilo_device.table.commands import Event
from hilo_device.table.groups import NIGHT_ENDS_AFTER
from hilo_device.table.house_records import KEPT, RECORDED, WORTH, Holder
from hilo_device.table.views import PublicView, Views

MAX_SCORE = 999_999_999
MARK_DIGITS = 10


def write_records(records: Mapping[Feat, tuple[Holder | SharedHolder, ...]]) -> Json:
    return {feat.value: [holder._asdict() for holder in each] for feat, each in records.items()}


def read_records(lists: Any, table: str | None = None) -> SharedRecords:
    """With no `table`, each holder names their own. What could be no record is left out."""
    found = {}
    for feat in RECORDED:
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
    """Stands for a struck name's `name_key`, so that the name is not published again."""
    return hashlib.sha256(key.encode()).hexdigest()[:MARK_DIGITS]


def _holder(feat: Feat, row: Any, table: str | None) -> SharedHolder | None:
    if not isinstance(row, dict):
        return None
    name, score = read_name(row.get("name")), row.get("score")
    table = table or read_name(row.get("table"))
    if name and table and type(score) is int and WORTH[feat] <= score <= MAX_SCORE:
        return SharedHolder(name, score, table)
    return None


class Snapshot(NamedTuple):
    views: Views
    faults: Mapping[Part, Fault]
    reader: str | None  # its state
    minute: float = 0  # of the date, so that the night is timed again if that is set


def messages_of(snapshot: Snapshot, table: str) -> Json:
    """By the last part of each topic."""
    views, view = snapshot.views, snapshot.views.public
    return {
        "state": _state(view, table),
        "health": _health(snapshot),
        "records": {
            "table": table,
            "records": write_records(view.records),
            "struck": sorted(set(map(mark_of, views.struck))),
        },
        "tonight": {"table": table, "records": write_records(view.records_tonight)},
    }


def night_lasts(views: Views, date: float) -> float:
    """Seconds more, if nobody plays. Both dates are this table's, so they need not be true."""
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


def _health(snapshot: Snapshot) -> Json:
    return {
        "ok": not snapshot.faults,
        "faults": {_word(part): _word(fault) for part, fault in snapshot.faults.items()},
        "reader": snapshot.reader,
        "version": __version__,
    }


def _word(member: Enum) -> str:
    return member.name.lower()


def events_of(
    before: PublicView, view: PublicView, happened: Sequence[Event | Move]
) -> Iterator[Json]:
    play, kinds = view.in_play, {type(each) for each in happened}
    if isinstance(play, CardsView) and Revealed in kinds:
        turn = play.game.last
        if turn and turn.hit and turn.guesser not in view.bots:
            yield {"event_type": "hit"}
    if isinstance(play, DiceView) and kinds & {Rolled, Corrected}:
        yield from _big_win(play, view.bots)
    if (was := before.in_play) and not was.game.over and (view.outcome or Closed in kinds):
        yield {"event_type": "game_over", "game": was.kind}
        for award in view.outcome.awards if view.outcome else ():
            if award.house_record:
                yield {"event_type": "record", "feat": award.feat.value, "score": award.score}
    if play and any(issubclass(kind, Opened) for kind in kinds):
        yield {"event_type": "game_started", "game": play.kind}


def _big_win(play: DiceView, bots: frozenset[str]) -> Iterator[Json]:
    last, pays = play.game.last, play.game.rules.pays
    if last is None:  # another game has begun since
        return
    wins = [
        (last.net(paid.player), paid.spot)
        for paid in last.payments
        if paid.outcome == "win" and pays(paid.spot) >= LONG_ODDS and paid.player not in bots
    ]
    chips, spot = max(wins, default=(0, ""))
    if chips > 0:
        yield {"event_type": "big_win", "chips": chips, "spot": spot}

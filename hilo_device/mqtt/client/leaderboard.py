"""The whole bar's records. Tables that have heard the same messages make the same lists."""

import json
from typing import NamedTuple

from hilo_device.dates import NIGHT_ENDS_AFTER
from hilo_device.engine.play import recorded_feats
from hilo_device.link import Json
from hilo_device.mqtt.client.topics import KEPT_FOR, ListTopic
from hilo_device.mqtt.messages import MARK_DIGITS, mark_of, read_name, read_records
from hilo_device.mqtt.status import SharedHolder, SharedRecords
from hilo_device.names import name_key
from hilo_device.table.house_records import KEPT
from hilo_device.table.regulars import MOST_STRUCK

MAX_MESSAGE = 8 * 2**10  # bytes
MOST_OTHERS = 100
LONGEST = {"records": KEPT_FOR, "tonight": NIGHT_ENDS_AFTER}  # most seconds to keep a list


class TableList(NamedTuple):
    records: SharedRecords
    marks: dict[str, str]  # each holder's name, and its hash from `mark_of`
    struck: frozenset[str]  # hashes of the names that this table's owner has struck
    heard_at: float
    until: float


class Leaderboard:
    """Times are seconds on the caller's own clock."""

    def __init__(self, table: str) -> None:
        self._table = table
        self._lists: dict[ListTopic, TableList] = {}
        self.changes = 0

    @property
    def others(self) -> set[str]:
        return {topic.table for topic in self._lists} - {self._table}

    @property
    def _struck(self) -> frozenset[str]:
        return frozenset().union(*(each.struck for each in self._lists.values()))

    def put(self, topic: ListTopic, payload: bytes, now: float, lasts: float | None) -> None:
        """An empty or malformed message deletes the list, to agree with tables that join later."""
        others = self.others
        if len(others) >= MOST_OTHERS and topic.table not in (self._table, *others):
            return
        longest = LONGEST[topic.kind]
        found = _read(payload, now, now + (longest if lasts is None else min(lasts, longest)))
        if found:
            self._lists[topic] = found
            self.changes += 1
        elif self._lists.pop(topic, None):
            self.changes += 1

    def forget(self, now: float, unheard_since: float | None = None) -> None:
        """Drop expired lists, and other tables' lists last received before `unheard_since`."""
        for topic, each in list(self._lists.items()):
            missed = unheard_since is not None and each.heard_at < unheard_since
            if each.until <= now or (missed and topic.table != self._table):
                del self._lists[topic]
                self.changes += 1

    def best(self, kind: str) -> SharedRecords:
        """The merged list. Tables' dates may be wrong, so a tie goes to the lower table id."""
        struck = self._struck
        lists = [self._lists[topic] for topic in sorted(self._lists) if topic.kind == kind]
        merged = {}
        for feat in recorded_feats():
            rows = [(h, each.marks[h.name]) for each in lists for h in each.records.get(feat, ())]
            best: dict[str, SharedHolder] = {}
            for holder, mark in sorted(rows, key=lambda row: -row[0].score):
                if mark not in struck:
                    best.setdefault(mark, holder)
            if best:
                merged[feat] = tuple(best.values())[:KEPT]
        return merged

    def without_struck(self, kind: str, message: Json) -> Json:
        """This table's own message, less the names that any table has struck."""
        own, struck = self._lists.get(ListTopic(self._table, kind)), self._struck
        if kind == "standings":
            lines = message[kind]
            return {
                **message,
                kind: [n for n in lines if mark_of(name_key(n["name"])) not in struck],
            }
        if own is None or not (gone := {n for n, mark in own.marks.items() if mark in struck}):
            return message
        kept = {
            feat: [holder for holder in holders if read_name(holder["name"]) not in gone]
            for feat, holders in message["records"].items()
        }
        return {**message, "records": {feat: each for feat, each in kept.items() if each}}


def _read(payload: bytes, now: float, until: float) -> TableList | None:
    if len(payload) > MAX_MESSAGE:
        return None
    try:
        message = json.loads(payload)
    except (RecursionError, ValueError):
        return None
    if not isinstance(message, dict) or not (table := read_name(message.get("table"))):
        return None
    records = read_records(message.get("records"), table)
    marks = {h.name: mark_of(name_key(h.name)) for holders in records.values() for h in holders}
    given = message["struck"][:MOST_STRUCK] if type(message.get("struck")) is list else []
    struck = frozenset(mark for mark in given if type(mark) is str and len(mark) == MARK_DIGITS)
    return TableList(records, marks, struck, now, until)

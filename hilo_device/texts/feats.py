"""Awards and house records, in words."""

from typing import NamedTuple

from hilo_device.engine.feats import Feat
from hilo_device.engine.play import log_of, recorded_feats
from hilo_device.mqtt.status import BrokerStatus, SharedHolder, SharedRecords
from hilo_device.registry import KINDS
from hilo_device.table.house_records import Holder, Records
from hilo_device.table.outcome import Award
from hilo_device.table.seats import Seat
from hilo_device.table.views import PublicView
from hilo_device.texts.seats import seat_names
from hilo_device.words import say


class Honour(NamedTuple):
    """An award, or a house record."""

    title: str  # such as "Hot streak"
    what: str  # such as "4 hits running"
    who: str
    seats: tuple[Seat, ...] = ()  # who won it, if it is an award
    new_record: bool = False
    table: str = ""  # the table that set the record, when several share their records


class Champions(NamedTuple):
    names: tuple[str, ...]  # a tie shares the title
    points: str  # in words; empty if the night is too long ago for them to be known


class RecordList(NamedTuple):
    title: str  # such as "Tonight"
    records: tuple[Honour, ...]


def award(won: Award) -> Honour:
    who = seat_names(won.seats)
    return Honour(
        say(won.feat.label), won.feat.describe(won.score), who, won.seats, won.house_record
    )


def record_lists(view: PublicView, broker: BrokerStatus) -> tuple[RecordList, ...]:
    """This table's records, or those of every table in the bar if others share theirs."""
    own = (say("Best tonight"), view.records_tonight), (say("Best ever"), view.records)
    lists = (_best_of(*each) for each in (shared_lists(broker) if broker.others else own))
    return tuple(each for each in lists if each.records)


def shared_lists(broker: BrokerStatus) -> tuple[tuple[str, SharedRecords], ...]:
    tonight = say("Bar's best tonight"), broker.records_tonight
    return tonight, (say("Bar's best ever"), broker.records)


def holders(records: Records | SharedRecords) -> list[list[Honour]]:
    """For each record, its holder and the runners-up, the best first. Retired ones come last."""
    retired = (feat for kind in KINDS for feat in log_of(kind).retired)
    feats = (feat for feat in (*recorded_feats(), *retired) if feat in records)
    return [[_honour(feat, holder) for holder in records[feat]] for feat in feats]


def _best_of(title: str, records: Records | SharedRecords) -> RecordList:
    best = (_honour(feat, records[feat][0]) for feat in recorded_feats() if feat in records)
    return RecordList(title, tuple(best))


def _honour(feat: Feat, holder: Holder | SharedHolder) -> Honour:
    table = holder.table if isinstance(holder, SharedHolder) else ""
    return Honour(say(feat.label), feat.describe(holder.score), holder.name, table=table)

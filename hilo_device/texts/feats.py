"""Awards and house records, in words."""

from hilo_device.console.board import Honour, RecordList
from hilo_device.engine.feats import Feat
from hilo_device.mqtt.status import BrokerStatus, SharedHolder, SharedRecords
from hilo_device.table.house_records import RECORDED, Holder, Records
from hilo_device.table.outcome import Award
from hilo_device.table.views import PublicView
from hilo_device.texts.seats import holder_name, seat_names
from hilo_device.words import lazy_text, say, say_n

_TITLES = {
    Feat.HIT_RUN: lazy_text("Hot streak"),
    Feat.FIRST_GUESSES: lazy_text("Mind reader"),
    Feat.HITS: lazy_text("Sharp eye"),
    Feat.NEAR_MISSES: lazy_text("So close"),
    Feat.CALLS: lazy_text("Good call"),
    Feat.BEST_WIN: lazy_text("Big win"),
    Feat.LONG_SHOT: lazy_text("Long shot"),
    Feat.WIN_RUN: lazy_text("On a roll"),
}


def _what(feat: Feat, score: int) -> str:
    return {
        Feat.HIT_RUN: say_n("{count} hit running", "{count} hits running", score),
        Feat.FIRST_GUESSES: say_n("{count} first-guess hit", "{count} first-guess hits", score),
        Feat.HITS: say_n("{count} hit in a game", "{count} hits in a game", score),
        Feat.NEAR_MISSES: say_n("{count} miss by one", "{count} misses by one", score),
        Feat.CALLS: say_n("{count} right call", "{count} right calls", score),
        Feat.BEST_WIN: say("+{score} in one round", score=score),
        Feat.LONG_SHOT: say("A win at {score}:1", score=score),
        Feat.WIN_RUN: say_n("{count} win running", "{count} wins running", score),
    }[feat]


def award(won: Award) -> Honour:
    who = seat_names(won.seats)
    return Honour(
        say(_TITLES[won.feat]), _what(won.feat, won.score), who, won.seats, won.house_record
    )


def record_lists(view: PublicView, broker: BrokerStatus) -> tuple[RecordList, ...]:
    """The whole bar's, once another table is known."""
    own = (say("Best tonight"), view.records_tonight), (say("Best ever"), view.records)
    lists = (_best_of(*each) for each in (shared_lists(broker) if broker.others else own))
    return tuple(each for each in lists if each.records)


def shared_lists(broker: BrokerStatus) -> tuple[tuple[str, SharedRecords], ...]:
    tonight = say("Bar's best tonight"), broker.records_tonight
    return tonight, (say("Bar's best ever"), broker.records)


def holders(records: Records | SharedRecords) -> list[list[Honour]]:
    """For each record, everyone who is kept, the best first."""
    feats = (feat for feat in RECORDED if feat in records)
    return [[_honour(feat, holder) for holder in records[feat]] for feat in feats]


def _best_of(title: str, records: Records | SharedRecords) -> RecordList:
    best = (_honour(feat, records[feat][0]) for feat in RECORDED if feat in records)
    return RecordList(title, tuple(each._replace(who=holder_name(each.who)) for each in best))


def _honour(feat: Feat, holder: Holder | SharedHolder) -> Honour:
    table = holder.table if isinstance(holder, SharedHolder) else ""
    return Honour(say(_TITLES[feat]), _what(feat, holder.score), holder.name, table=table)

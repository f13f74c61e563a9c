"""What each game supplies for its records, and helpers for writing their entries."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from hilo_device.engine.moves import Closed, Joined, Left, Move
from hilo_device.records.fields import Fields

Record = dict[str, Any]
Entry = dict[str, Any]  # a turn, a round or an event
Row = dict[str, Any]  # of a spreadsheet, by column

_Game = TypeVar("_Game")


@dataclass(frozen=True)
class Step(Generic[_Game]):
    """One entry of a record, and the game before and after it."""

    kind: str  # "start", "turn", "round", or the name of an event
    number: int  # of the turns or rounds finished, this one included
    entry: Mapping[str, Any]
    before: _Game
    after: _Game


class KeptMove(NamedTuple):
    """A move that has not been undone, and what it adds to the record."""

    move: Move
    entries: list[Entry]


class Totals(Protocol):
    """One game's statistics, over many records."""

    def add(self, steps: Iterable[Step[Any]]) -> None: ...
    def summary(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class GameFormat(Generic[_Game]):
    """How one game's records are replayed, exported and summed up."""

    game_type: type[_Game]
    play_name: str  # "turn" or "round"; the record lists them under the plural
    keys: tuple[str, ...]
    play_keys: tuple[str, ...]
    event_keys: Mapping[str, tuple[str, ...]]
    start: Callable[[Fields], _Game]
    apply_play: Callable[[_Game, Fields], _Game]
    apply_event: Callable[[_Game, str, Fields], _Game]
    name_count: Callable[[_Game], int]  # including players who have left
    result: Callable[[_Game], dict[str, Any]]

    opening_move: type[Move]
    opening_entry: Callable[[Any], Entry]  # takes an `opening_move`
    add_move: Callable[[list[KeptMove], Move, Any, str | None], None]  # takes the play before it

    rows: Callable[[Step[_Game]], list[Row]]
    new_totals: Callable[[], Totals]


def without_none(**values: object) -> Entry:
    return {key: value for key, value in values.items() if value is not None}


def kept_move(move: Move, entry: Entry | None, at: str | None) -> KeptMove:
    return KeptMove(move, [without_none(**entry, at=at)] if entry else [])


def join_event(move: Joined, chips: int | None = None) -> Entry:
    return without_none(
        event="join", player=move.player, chips=chips, left_of=move.after, bot=move.bot or None
    )


def common_event(move: Move) -> Entry | None:
    match move:
        case Joined():
            return join_event(move)
        case Left(player):
            return {"event": "leave", "player": player}
        case Closed():
            return {"event": "close"}
    return None

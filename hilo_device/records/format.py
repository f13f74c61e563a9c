"""What a game supplies so that its records can be written, replayed and summed up.

A record is one JSON object: the game's opening, its turns or rounds, and the events between them,
such as a player joining. A game exports a `GameFormat` as `FORMAT` from its `records.py`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from hilo_device import registry
from hilo_device.engine.moves import Closed, Joined, Left, Move
from hilo_device.records.fields import Fields

VERSION = 3  # written as a record's "format"

Record = dict[str, Any]
Entry = dict[str, Any]  # one turn, round or event of a record
Row = dict[str, Any]  # one row of a spreadsheet, by column
Counts = dict[str, Any]  # what one game adds to the statistics, in JSON's types

# The events that any game can have, with the keys of each.
COMMON_EVENTS: Mapping[str, tuple[str, ...]] = {
    "join": ("player", "left_of", "bot"),
    "leave": ("player",),
    "close": (),
}

_Game = TypeVar("_Game")


@dataclass(frozen=True)
class ReplayStep(Generic[_Game]):
    """One entry of a record, and the game before and after it."""

    kind: str  # "start", "turn", "round", or the name of an event
    number: int  # how many turns or rounds are finished, this one included
    entry: Mapping[str, Any]
    before: _Game
    after: _Game


class KeptMove(NamedTuple):
    """A move that has not been undone, and the entries that it adds to the record."""

    move: Move
    entries: list[Entry]


# Changes the moves kept so far, given the move that asks for the change and that move's time.
Rewrite = Callable[[list[KeptMove], Any, str | None], None]


class Statistics(Protocol):
    """One game's statistics over many records. The summary has at least a count of "games"."""

    def add(self, counts: Counts) -> None: ...
    def summary(self) -> dict[str, Any]: ...


class GameCount:
    """The simplest statistics: how many games were played."""

    def __init__(self) -> None:
        self._games = 0

    def add(self, counts: Counts) -> None:
        self._games += 1

    def summary(self) -> dict[str, Any]:
        return {"games": self._games}


def apply_common_event(game: Any, kind: str, event: Fields) -> Any:
    """Seat or unseat a player with the game's `join` or `leave`. Other events change nothing."""
    if kind == "join":
        return game.join(event.get("player", str), event.optional("left_of", str))
    if kind == "leave":
        return game.leave(event.get("player", str))
    return game


def player_rows(step: ReplayStep[Any]) -> list[Row]:
    """A row for each player at the start, and then one row for each turn, round or event."""
    players = step.after.players if step.kind == "start" else [step.entry.get("player")]
    return [{"player": player} for player in players]


@dataclass(frozen=True, kw_only=True)
class GameFormat(Generic[_Game]):
    """How one game's records are handled. A simple game gives only the fields with no default."""

    game_type: type[_Game]  # the rules' immutable game, which has `players`
    play_name: str = "turn"  # a record lists them under the plural: "turns" or "rounds"

    # Writing a record from the stored moves.
    opening_move: type[Move]
    opening_entry: Callable[[Any], Entry]  # the record's top-level keys, from the opening move
    # The entry for one of the game's own moves, given the play before it. None adds nothing.
    entry: Callable[[Move, Any], Entry | None]
    # Moves that change earlier entries. `Undone` drops its moves unless it is listed here.
    rewrites: Mapping[type[Move], Rewrite] = field(default_factory=dict)
    # Keys and columns that hold players, besides "player", "players", "bots" and "left_of".
    player_keys: tuple[str, ...] = ()
    by_player_keys: tuple[str, ...] = ()  # keys of objects that have a key for each player

    # Replaying a record. A key that is not listed is refused, with the nearest one that is.
    keys: tuple[str, ...]  # the record's top-level keys, the list of turns or rounds included
    play_keys: tuple[str, ...]
    event_keys: Mapping[str, tuple[str, ...]] = field(default_factory=lambda: COMMON_EVENTS)
    start: Callable[[Fields], _Game]
    apply_play: Callable[[_Game, Fields], _Game]
    apply_event: Callable[[_Game, str, Fields], _Game] = apply_common_event
    # How many names the game holds. Replace it if the game remembers players who have left.
    name_count: Callable[[Any], int] = lambda game: len(game.players)
    result: Callable[[_Game], dict[str, Any]]  # what `hilo replay --json` prints

    # The spreadsheet and the statistics.
    columns: tuple[str, ...] = ()  # those that `rows` fills, besides "player"
    rows: Callable[[ReplayStep[_Game]], list[Row]] = player_rows
    count: Callable[[Iterable[ReplayStep[_Game]]], Counts] = lambda steps: {}
    new_totals: Callable[[], Statistics] = GameCount


def formats() -> dict[str, GameFormat[Any]]:
    """The format of each game that has records, by the name in a record's "game"."""
    return dict(registry.each("records"))


def without_none(**values: object) -> Entry:
    return {key: value for key, value in values.items() if value is not None}


def join_event(move: Joined, **more: object) -> Entry:
    return without_none(
        event="join", player=move.player, **more, left_of=move.after, bot=move.bot or None
    )


def common_event(move: Move) -> Entry | None:
    """The entry for a move that any game can have."""
    match move:
        case Joined():
            return join_event(move)
        case Left(player):
            return {"event": "leave", "player": player}
        case Closed():
            return {"event": "close"}
    return None

"""Turns logs of moves into records. Secrets, such as a hidden card, add no entry."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from hilo_device.engine.moves import Move, Opened, Scored, Undone
from hilo_device.engine.play import Play, open_play
from hilo_device.engine.rules import IllegalMove
from hilo_device.records.format import (
    VERSION,
    Entry,
    GameFormat,
    KeptMove,
    Record,
    common_event,
    formats,
    without_none,
)
from hilo_device.storage.codec import GARBLED
from hilo_device.storage.reading import StoredGame

_PLAYER_KEYS = ("players", "bots", "unnamed", "player", "left_of")  # these hold players


class Exported(NamedTuple):
    number: int
    record: Record
    play: Play  # for what a record leaves out, such as units; it may hold the hidden card

    def name(self, player: str) -> str:
        seat = self.play.seats.get(player)
        return seat.name if seat else player

    def bots(self) -> set[str]:
        joined = (event["player"] for event in self.record.get("events", ()) if event.get("bot"))
        return {*self.record.get("bots", ()), *joined}


def opens_game_without_records(move: Move) -> bool:
    """A game need not have records. Exports and statistics then leave it out."""
    return isinstance(move, Opened) and _kind(move) is None


def _kind(opening: Move) -> str | None:
    """The game that this move opens. None if it opens no game that has records."""
    kinds = {each.opening_move: kind for kind, each in formats().items()}
    return kinds.get(type(opening))


def record_of(moves: Sequence[tuple[float, Move]], clock_unset: bool = False) -> Record:
    """The record of a game, finished or not, from its moves and their dates."""
    return _replayed(moves, clock_unset)[0]


def _replayed(moves: Sequence[tuple[float, Move]], clock_unset: bool) -> tuple[Record, Play]:
    kind = _kind(moves[0][1]) if moves else None
    if kind is None:
        raise IllegalMove("a game starts with its opening")
    started, opened = moves[0]
    game_format, play, kept = formats()[kind], open_play(opened), [KeptMove(opened, [])]
    for date, move in moves[1:]:
        before, play = play, play.apply(move)
        if not move.lasting:  # a lasting move, such as a new name, is no part of the play
            _add_move(game_format, kept, move, before, date)
    plays: list[Entry] = []
    events: list[Entry] = []
    for _, entries in kept:
        for entry in entries:
            if "event" in entry:
                events.append({"after": len(plays), **entry})
            else:
                plays.append(entry)
    record = without_none(
        format=VERSION,
        game=kind,
        started=_time(started),
        clock="unset" if clock_unset else None,
        **_standings_entry(moves, play),
        **game_format.opening_entry(opened),
        **{f"{game_format.play_name}s": plays},
        events=events or None,
    )
    names = {player: seat.name for player, seat in play.seats.items() if seat.name != player}
    return _with_names(record, names, game_format) if names else record, play


def _standings_entry(moves: Sequence[tuple[float, Move]], play: Play) -> Entry:
    """What is needed, besides the result, to work out the standings."""
    scored = next((move for _, move in reversed(moves) if isinstance(move, Scored)), None)
    if scored is None:
        return {}
    return {
        "night": scored.night + 1,
        "group": scored.group,
        "unnamed": [player for player, seat in play.seats.items() if seat.kind == "guest"] or None,
        "was": {play.seats[player].name: symbol for player, symbol in scored.was} or None,
    }


def _add_move(
    game_format: GameFormat[Any], kept: list[KeptMove], move: Move, before: object, date: float
) -> None:
    if rewrite := game_format.rewrites.get(type(move)):
        rewrite(kept, move, _time(date))
    elif isinstance(move, Undone):
        del kept[-move.moves :]
    else:
        entry = game_format.entry(move, before) or common_event(move)
        kept.append(KeptMove(move, [without_none(**entry, at=_time(date))] if entry else []))


def _with_names(record: Record, names: Mapping[str, str], game_format: GameFormat[Any]) -> Record:
    """Replace the players' ids, which the moves use, with the names that they had at the end."""
    player_keys = {*_PLAYER_KEYS, *game_format.player_keys}

    def renamed(key: str, value: Any) -> Any:
        if isinstance(value, list):
            return [renamed(key, item) for item in value]
        if isinstance(value, dict) and key in game_format.by_player_keys:
            return {names.get(player, player): item for player, item in value.items()}
        if isinstance(value, dict):
            return {inner: renamed(inner, item) for inner, item in value.items()}
        return names.get(value, value) if key in player_keys else value

    return {key: renamed(key, value) for key, value in record.items()}


def _time(date: float) -> str | None:
    try:
        return datetime.fromtimestamp(date, UTC).isoformat(timespec="seconds")[:-6] + "Z"
    except (OverflowError, OSError, ValueError):  # leave out an impossible date
        return None


def exported(games: Iterable[StoredGame], warn: Callable[[str], None]) -> Iterator[Exported]:
    for game in games:
        if opens_game_without_records(game.moves[0][1]):
            continue
        unset = not all(game.dates_are_true)
        try:
            yield Exported(game.number, *_replayed(game.moves, unset))
        except GARBLED as error:
            warn(f"game {game.number} is damaged, and cut short: {error}")
            if sound := _legal_start(game.moves):
                yield Exported(game.number, *_replayed(sound, unset))


def _legal_start(moves: Sequence[tuple[float, Move]]) -> Sequence[tuple[float, Move]]:
    play: Play | None = None
    for count, (_, move) in enumerate(moves):
        try:
            play = play.apply(move) if play else open_play(move)
        except GARBLED:
            return moves[:count]
    return moves

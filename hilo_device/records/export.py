"""Turn a log of moves into a record. It reads the public game, so no hidden card gets in."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from hilo_device.engine.log import open_play
from hilo_device.engine.moves import Move
from hilo_device.engine.rules import IllegalMove
from hilo_device.records.format import Entry, KeptMove, Record, without_none
from hilo_device.records.formats import FORMAT, games

_PLAYERS = ("players", "dealer", "bots", "player", "left_of")  # keys whose values name players
_BY_PLAYER = ("chips", "calls")  # keys of objects whose own keys do


def record_of(moves: Sequence[tuple[float, Move]], clock_unset: bool = False) -> Record:
    """The record of a game, finished or not, from its moves and their dates."""
    if not moves or type(moves[0][1]) not in {
        each.opening_move: name for name, each in games().items()
    }:
        raise IllegalMove("a game starts with its opening")
    started, opened = moves[0]
    name = {each.opening_move: name for name, each in games().items()}[type(opened)]
    game_format, play, kept = games()[name], open_play(opened), [KeptMove(opened, [])]
    for date, move in moves[1:]:
        before, play = play, play.apply(move)
        if not move.lasting:
            game_format.add_move(kept, move, before, _time(date))
    plays: list[Entry] = []
    events: list[Entry] = []
    for _, entries in kept:
        for entry in entries:
            if "event" in entry:
                events.append({"after": len(plays), **entry})
            else:
                plays.append(entry)
    record = without_none(
        format=FORMAT,
        game=name,
        started=_time(started),
        clock="unset" if clock_unset else None,
        **game_format.opening_entry(opened),
        **{f"{game_format.play_name}s": plays},
        events=events or None,
    )
    names = {player: seat.name for player, seat in play.seats.items() if seat.name != player}
    return _with_names(record, names) if names else record


def _with_names(value: Any, names: Mapping[str, str], key: str = "") -> Any:
    """The log knows players by their ids. A record has the names that they ended with."""
    if isinstance(value, list):
        return [_with_names(item, names, key) for item in value]
    if isinstance(value, dict) and key in _BY_PLAYER:
        return {names.get(player, player): item for player, item in value.items()}
    if isinstance(value, dict):
        return {inner: _with_names(item, names, inner) for inner, item in value.items()}
    return names.get(value, value) if key in _PLAYERS else value


def _time(date: float) -> str | None:
    try:
        return datetime.fromtimestamp(date, UTC).isoformat(timespec="seconds")[:-6] + "Z"
    except (OverflowError, OSError, ValueError):  # leave out an impossible date
        return None

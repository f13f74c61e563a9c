"""Play records through the rules, for their results and statistics."""

import heapq
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from hilo_device.engine.rules import IllegalMove, check_seated
from hilo_device.records.fields import Fields, of_kind, one_of, within
from hilo_device.records.format import VERSION, Counts, GameFormat, Record, ReplayStep, formats

# The most players that one record may name. Every move copies each player's total, so a record
# with no such limit could take hours to replay.
MAX_NAMES = 1000

_KEYS = ("format", "game", "started", "clock", "night", "group", "unnamed", "was", "bots", "events")


def replay(record: Record) -> Any:
    """The game as the record leaves it. Raises `IllegalMove` if it is malformed or illegal."""
    return deque(steps(record), maxlen=1)[0].after


def result_of(game: object) -> dict[str, Any]:
    """What `hilo replay --json` prints."""
    [game_format] = (each for each in formats().values() if isinstance(game, each.game_type))
    return game_format.result(game)


def steps(record: Record) -> Iterator[ReplayStep[Any]]:
    """The opening, then each turn, round and event in the order of play."""
    game_format = _format_of(record)
    fields = Fields(record, "a record", (*_KEYS, *game_format.keys))
    fields.date("started")
    fields.choice("clock", ("unset",), "unset")
    fields.optional("night", int)
    fields.optional("group", int)
    for name in (*fields.get("unnamed", list, []), *fields.get("was", dict, {}).values()):
        of_kind(name, str, 'a name in "unnamed" or "was"')
    game = game_format.start(fields)
    for bot in fields.each("bots", str, optional=True):
        check_seated(game.players, bot)
    step = ReplayStep("start", 0, record, game, game)
    yield step
    for place, kind, number, entry in _in_order(fields, game_format):
        with within(place):
            if step.kind == "close":
                raise IllegalMove("the game has been closed")
            game = _apply(game_format, game, kind, entry)
        step = ReplayStep(kind, number, entry, step.after, game)
        yield step


def _format_of(record: Record) -> GameFormat[Any]:
    # Check the version before the keys. A newer record may have keys that are unknown here,
    # and its reader should be told to update, not that a key is wrong.
    version = of_kind(of_kind(record, dict, "a record").get("format", VERSION), int, '"format"')
    if not 1 <= version <= VERSION:
        advice = "; update Hi-Lo Table" if version > VERSION else ""
        raise IllegalMove(
            f"this version reads records of formats 1 to {VERSION}, not {version}{advice}"
        )
    keys = dict.fromkeys(chain(_KEYS, *(each.keys for each in formats().values())))
    # If "game" is missing, check every key, so that a misspelling of it is pointed out.
    fields = Fields(record, "a record", record if "game" in record else keys)
    return formats()[fields.choice("game", formats())]


def _in_order(record: Fields, game_format: GameFormat[Any]) -> Iterable[tuple[str, str, int, Any]]:
    """(place, kind, number, entry) for each turn or round, with the events in their places."""
    play = game_format.play_name
    entries = record.get(f"{play}s", list)
    plays = ((f"{play} {number}", play, number, entry) for number, entry in enumerate(entries, 1))
    played, latest, events = len(entries), 0, []
    keys = {"event", "after", "at"}.union(*game_format.event_keys.values())
    for index, entry in enumerate(record.get("events", list, []), 1):
        with within(f"event {index}"):
            event = Fields(entry, "an event", sorted(keys))
            kind = one_of(event.get("event", str), game_format.event_keys, "event")
            after = event.get("after", int)
            if not latest <= after <= played:
                raise IllegalMove(
                    f'"after" must be from {latest} to {played}, not {after}: it counts the '
                    f"{play}s played, and events are listed in order"
                )
        latest = after
        when = f"after {play} {after}" if after else f"before {play} 1"
        events.append((f"event {index} ({kind}, {when})", kind, after, entry))
    return heapq.merge(plays, events, key=lambda entry: entry[2])  # a play precedes its events


def _apply(game_format: GameFormat[Any], game: object, kind: str, entry: object) -> Any:
    if kind == game_format.play_name:
        fields = Fields(entry, f"a {kind}", (*game_format.play_keys, "at"))
        game = game_format.apply_play(game, fields)
    else:
        fields = Fields(entry, "an event", ("event", "after", *game_format.event_keys[kind], "at"))
        fields.optional("bot", bool)
        game = game_format.apply_event(game, kind, fields)
    fields.date("at")
    if game_format.name_count(game) > MAX_NAMES:
        raise IllegalMove(f"a record names {MAX_NAMES} players at most")
    return game


def totals_of(games: Iterable[tuple[str, Counts]]) -> dict[str, Any]:
    """What `hilo stats --json` prints, from each game's kind and counts."""
    totals = {name: game_format.new_totals() for name, game_format in formats().items()}
    for kind, counts in games:
        totals[kind].add(counts)
    summaries = {name: each.summary() for name, each in totals.items()}
    return {"games": sum(summary["games"] for summary in summaries.values()), **summaries}

"""Streak's records: export, replay, spreadsheet rows and statistics."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, get_args

from hilo_device.engine.moves import Move
from hilo_device.games.streak.moves import RunBegun, RunPassed, StreakOpened, Turned
from hilo_device.games.streak.rules import Call, StreakGame
from hilo_device.records import format as shared
from hilo_device.records.fields import Fields


def _entry(move: Move, before: object) -> shared.Entry | None:
    match move:
        case Turned(call, card):
            return {"call": call, "card": card}
        case RunBegun(player, card):
            return {"event": "run", "player": player, "card": card}
        case RunPassed(player):
            return {"event": "pass", "player": player}
    return None


def _apply_event(game: StreakGame, kind: str, event: Fields) -> Any:
    if kind == "run":
        return game.deal(event.get("player", str), event.get("card", int))
    if kind == "pass":
        return game.pass_over(event.get("player", str))
    return shared.apply_common_event(game, kind, event)


def _result(game: StreakGame) -> dict[str, Any]:
    winners = [p for p, run in game.runs.items() if game.over and run == max(game.runs.values())]
    return {
        "players": list(game.players),
        "runs": dict(game.runs),
        "over": game.over,
        "winners": winners,
    }


def _rows(step: shared.ReplayStep[StreakGame]) -> list[shared.Row]:
    if step.kind != "turn" or (turn := step.after.last) is None:
        return [row | {"card": step.entry.get("card")} for row in shared.player_rows(step)]
    row = {"player": turn.player, "call": turn.call, "card": step.entry["card"]}
    return [row | {"outcome": turn.verdict, "run": step.after.runs[turn.player]}]


def _count(steps: Iterable[shared.ReplayStep[StreakGame]]) -> shared.Counts:
    *_, last = steps
    return {"calls": last.number, "runs": dict(last.after.runs)}


class StreakTotals:
    def __init__(self) -> None:
        self._counts = Counter(games=0, runs=0, calls=0, right=0)
        self._longest: dict[str, int] = {}

    def add(self, counts: shared.Counts) -> None:
        runs, calls = counts["runs"], counts["calls"]
        self._counts.update(games=1, runs=len(runs), calls=calls, right=sum(runs.values()))
        self._longest |= {p: max(run, self._longest.get(p, 0)) for p, run in runs.items()}

    def summary(self) -> dict[str, Any]:
        return {**self._counts, "longest": dict(sorted(self._longest.items()))}


FORMAT = shared.GameFormat[StreakGame](
    game_type=StreakGame,
    opening_move=StreakOpened,
    opening_entry=lambda opened: {"players": list(opened.players)},
    entry=_entry,
    keys=("players", "turns"),
    play_keys=("call", "card"),
    event_keys={**shared.COMMON_EVENTS, "run": ("player", "card"), "pass": ("player",)},
    start=lambda record: StreakGame.start(record.each("players", str)),
    apply_play=lambda game, t: game.turn(t.choice("call", get_args(Call)), t.get("card", int)),
    apply_event=_apply_event,
    name_count=lambda game: len({*game.players, *game.runs, *game.passed}),
    result=_result,
    columns=("call", "card", "outcome", "run"),
    rows=_rows,
    count=_count,
    new_totals=StreakTotals,
)

"""Records and commands work with whichever games are listed, however little each supplies."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from hilo_device import registry
from hilo_device.engine.moves import Opened
from hilo_device.records.format import GameFormat
from hilo_device.records.spreadsheet import rows_of
from tests.support.records import stats_of
from tests.support.running import hilo


@dataclass(frozen=True)
class Tally:
    players: tuple[str, ...]
    total: int = 0

    def join(self, player, after):
        return replace(self, players=(*self.players, player))


TALLY = GameFormat(
    game_type=Tally,
    opening_move=Opened,
    opening_entry=lambda opened: {},
    entry=lambda move, before: None,
    keys=("players", "turns"),
    play_keys=("points",),
    start=lambda record: Tally(tuple(record.each("players", str))),
    apply_play=lambda game, turn: replace(game, total=game.total + turn.get("points", int)),
    result=vars,
)
RECORD = {
    "game": "tally",
    "players": ["Ann"],
    "turns": [{"points": 2}, {"points": 3}],
    "events": [{"event": "join", "after": 1, "player": "=Bo"}],
}


@pytest.fixture
def only_tally(monkeypatch):
    monkeypatch.setattr(registry, "KINDS", ("tally",))
    monkeypatch.setattr(registry, "has", lambda kind, part: part == "records")
    monkeypatch.setattr(registry, "load", lambda kind, part: TALLY)


@pytest.fixture
def stored(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "storage/format-2/hilo.db", tmp_path)
    return tmp_path


def test_a_game_with_only_the_required_fields_is_replayed_and_summed_up(only_tally):
    report = hilo("replay", "-", stdin=json.dumps(RECORD)).out
    assert report == 'tally\n  players: ["Ann", "=Bo"]\n  total: 5\n'
    assert stats_of([RECORD, RECORD]) == {"games": 2, "tally": {"games": 2}}
    rows = [(row["what"], row["player"]) for row in rows_of(1, RECORD)]
    assert rows == [("start", "Ann"), ("turn", None), ("join", "=Bo"), ("turn", None)]


def test_its_mistakes_name_the_turn_and_the_nearest_key(only_tally):
    ran = hilo("replay", "-", stdin=json.dumps({**RECORD, "turns": [{"pionts": 1}]}))
    assert ran.status == 2
    assert 'turn 1: unknown key "pionts"; did you mean "points"?' in ran.err


def test_only_listed_games_have_commands(monkeypatch):
    monkeypatch.setattr(registry, "KINDS", ("cards",))
    assert hilo("advise").status == 0
    assert "invalid choice" in hilo("odds").err
    assert "dice" not in hilo("simulate", "--help").out


def test_a_game_with_no_records_is_left_out_of_an_export(monkeypatch, stored):
    def exported():
        ran = hilo("export", "--data", stored)
        assert (ran.status, ran.err) == (0, "")
        return {json.loads(line)["game"] for line in ran.out.splitlines()}

    assert exported() == {"cards", "dice"}
    has = registry.has
    monkeypatch.setattr(
        registry, "has", lambda kind, part: (kind, part) != ("dice", "records") and has(kind, part)
    )
    assert exported() == {"cards"}


@pytest.mark.parametrize("command", ["run", "sim"])
def test_playing_loads_no_games_commands_or_records(command):
    program = (
        "import contextlib, sys\n"
        "from hilo_device.cli import main\n"
        f"with contextlib.suppress(SystemExit): main([{command!r}, '--help'])\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    loaded = set(ran.stderr.split())
    assert f"hilo_device.cli.{command}" in loaded
    parts = ("cli", "records", "simulate")
    assert not loaded & {f"hilo_device.games.{k}.{p}" for k in registry.KINDS for p in parts}

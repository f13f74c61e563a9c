"""format-1/ holds data folders that version 1.0 left in the middle of play.

Beside each database are its settings, what the table showed, and what `hilo export` printed.
The folders named "cut" were copied while the table ran, as a power cut leaves them.
"""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from hilo_device.cli import main
from hilo_device.table.commands import BUTTONS
from hilo_device.table.ending import EndGame

FOLDERS = sorted(Path(__file__).with_name("format-1").iterdir())


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def folder(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "data")


def test_the_table_goes_on_from_the_same_move(folder, start_hilo_table):
    shown = json.loads((folder / "shown.json").read_text("utf-8"))
    table = start_hilo_table((folder / "hilo.toml").read_text("utf-8"), data=folder)
    assert table.headline == "Your game was saved"
    table.press("guess")
    state, view = table.loop.table.state, table.loop.table.view.in_play
    game = view.game
    assert table.board.player is None or shown["headline"].startswith(table.board.player)
    if "chips" in shown:
        now = game.chips, game.bets, game.riding, game.locked, game.rounds
        assert now == tuple(shown[key] for key in ("chips", "bets", "riding", "locked", "rounds"))
        return
    assert (state.play.hidden, list(game.guesses)) == (shown["hidden"], shown["guesses"])
    assert (game.drinks, view.units) == (shown["drinks"], shown["units"])
    assert {player: count.sips for player, count in view.counts.items()} == shown["sips"]
    assert table.loop.table.submit(BUTTONS, EndGame())
    tonight = Counter(shown["tab"]) + Counter(shown["sips"])
    assert table.loop.table.state.notes.tab == tonight


def test_a_second_start_finds_nothing_more_to_upgrade(folder, start_hilo_table):
    settings, states = (folder / "hilo.toml").read_text("utf-8"), []
    for _ in range(2):
        table = start_hilo_table(settings, data=folder)
        states.append((table.loop.table.view, table.loop.table.state.notes))
        table.close()
    assert states[0] == states[1]
    assert table.loop.table.serial == 0


def test_its_games_export_as_they_did_with_their_dates_marked(folder, capsys):
    assert main(["export", "--data", str(folder)]) == 0
    then = map(json.loads, (folder / "export.jsonl").read_text("utf-8").splitlines())
    now = map(json.loads, capsys.readouterr().out.splitlines())
    assert list(now) == [record | {"format": 3, "clock": "unset"} for record in then]

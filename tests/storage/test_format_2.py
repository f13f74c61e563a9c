"""format-2/ is the data folder that docs/examples/demo.txt left. Never make it again."""

import json
import shutil
from pathlib import Path

import pytest

from hilo_device.cli import main
from tests.storage.sample import opened_cleanly, reopened
from tests.storage.test_migration import query


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).with_name("format-2"), tmp_path / "data")


def test_its_games_export_as_they_did(folder, capsys):
    assert opened_cleanly(reopened(folder))
    assert main(["export", "--data", str(folder)]) == 0
    then = map(json.loads, (folder / "export.jsonl").read_text("utf-8").splitlines())
    now = map(json.loads, capsys.readouterr().out.splitlines())
    assert list(now) == [record | {"format": 3} for record in then]


def test_the_table_goes_on_with_the_game_of_dice(folder, start_hilo_table):
    table = start_hilo_table((folder / "hilo.toml").read_text("utf-8"), data=folder)
    assert table.headline == "Your game was saved"
    game = table.loop.table.view.in_play.game
    assert (game.rounds, game.chips["Zoë"]) == (1, 130)


def test_the_first_start_raises_the_number_and_changes_no_row(folder):
    def rows():
        return [query(folder, f"SELECT * FROM {name}") for name in ("moves", "notes", "notes_copy")]

    before = rows()
    assert query(folder, "PRAGMA user_version") == [(2,)]
    assert opened_cleanly(reopened(folder))
    assert query(folder, "PRAGMA user_version") == [(3,)]
    assert rows() == before

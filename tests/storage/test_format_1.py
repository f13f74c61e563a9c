"""format-1.db is a database as version 1.0 left it. Every later version must read it as it is."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hilo_device.engine.moves import Closed
from hilo_device.engine.play import replay_moves
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.storage import codec, database
from tests.storage.sample import CARDS, DICE, games_in
from tests.support import people as do


@pytest.fixture
def data(tmp_path):
    shutil.copyfile(Path(__file__).with_name("format-1.db"), tmp_path / database.NAME)
    return tmp_path


def test_its_games_read_back_and_hold_every_kind_of_move_that_it_had(data):
    games = games_in(data)
    assert games[:2] == [CARDS, [*DICE, Closed()]]
    assert [replay_moves(game).closed for game in games] == [True, True, True, False]
    assert len({type(move) for game in games for move in game}) == 17


def test_its_moves_mean_the_same_when_written_again(data):
    with closing(sqlite3.connect(data / database.NAME)) as connection:
        entries = [
            codec.Entry(*row) for row in connection.execute("SELECT date, kind, fields FROM moves")
        ]
    moves = [codec.decode(entry) for entry in entries]
    again = [codec.encode(move, 0.0) for move in moves]
    assert [entry.kind for entry in again] == [entry.kind for entry in entries]
    assert [codec.decode(entry) for entry in again] == moves


def test_a_table_goes_on_from_its_last_game_and_notes(data, start_hilo_table):
    table = start_hilo_table(data=data)
    notes = do.state(table).notes
    assert do.game(table).riding == {"Zoë": {"hi": 6}, "Bo": {"lo": 3}}
    assert do.state(table).settings.of(DiceSettings).starting_chips == 500
    assert (notes.tab, notes.points) == ({"Zoë": 2}, {"Bo"})
    assert [seat.name for seat in notes.group] == ["Zoë", "Bo"]
    table.press("guess")
    table.wait(10)  # the reading 1, 2, 6 was waiting to be paid
    assert do.game(table).chips == {"Zoë": 516, "Bo": 497}
    do.menu(table, "Owner")
    do.enter_pin(table, "1021")
    assert table.headline == "Owner"

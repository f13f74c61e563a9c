import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from hilo_device.engine.moves import Closed
from hilo_device.engine.play import replay_moves
from hilo_device.errors import HiloError
from hilo_device.games.dice.moves import Locked
from hilo_device.hal.faults import Fault
from hilo_device.storage import database
from hilo_device.storage.codec import encode
from hilo_device.storage.journal import Journal
from hilo_device.storage.reading import stored_games
from tests.storage.sample import (
    CARDS,
    DICE,
    contents,
    fill,
    games_in,
    opened_cleanly,
    reopened,
    resumes,
)


def test_an_unfinished_game_and_the_notes_come_back(tmp_path):
    fill(tmp_path, DICE, CARDS[:4], pin="old", tab={"Zoë": 3})
    fill(tmp_path, CARDS[4:6], pin=None)
    journal = reopened(tmp_path)
    assert resumes(journal, CARDS[:6])
    assert (journal.play.hidden, journal.play.game) == (9, replay_moves(CARDS[:6]).game)
    assert journal.notes == {"pin": None, "tab": {"Zoë": 3}}
    assert opened_cleanly(journal)


def test_a_closed_game_is_kept_but_not_offered(tmp_path):
    fill(tmp_path, CARDS)
    assert not reopened(tmp_path).play
    fill(tmp_path, DICE)
    assert games_in(tmp_path) == [CARDS, DICE]


def test_a_jump_of_the_date_keeps_the_order(tmp_path, open_store):
    dates = [1.8e9, 0, 4e9, -5.0]
    store = open_store(tmp_path)
    for move, date in zip([DICE[0], *CARDS[:3]], dates, strict=True):
        store.writer.submit([move], {}, date)
    assert [date for game in stored_games(tmp_path) for date, _ in game.moves] == dates
    store.close()
    assert resumes(reopened(tmp_path), CARDS[:3])


def test_each_move_says_whether_its_date_is_true(tmp_path, open_store):
    store = open_store(tmp_path)
    store.writer.submit(DICE[:1], {}, 5.0)
    store.writer.submit(DICE[1:3], {}, 1.8e9, date_is_true=True)
    assert [game.dates_are_true for game in stored_games(tmp_path)] == [[False, True, True]]


def test_the_log_holds_only_the_game_in_play(tmp_path, open_store):
    store, log = open_store(tmp_path), tmp_path / "hilo.db-wal"
    store.save(*CARDS[:-1])
    assert log.stat().st_size
    store.save(CARDS[-1])
    assert not log.stat().st_size
    store.save(*DICE)
    store.save(pin="new")
    assert not log.stat().st_size


def test_only_the_owner_can_read_the_hidden_card(tmp_path, open_store):
    open_store(tmp_path / "a" / "b").save(*CARDS[:3])
    paths = [tmp_path / "a" / "b", *(tmp_path / "a" / "b").iterdir()]
    assert len(paths) == 4
    assert not any(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO) for path in paths)


def test_a_second_table_is_refused_until_the_first_dies(tmp_path):
    hold = "import sys, pathlib, hilo_device.storage.journal as j\n"
    hold += "j.Journal(pathlib.Path(sys.argv[1])); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, tmp_path], **pipes) as first:
        first.stdout.readline()
        with pytest.raises(HiloError, match="another table is using"):
            Journal(tmp_path)
        first.kill()
    assert opened_cleanly(reopened(tmp_path))


@pytest.mark.parametrize("cut_short", [False, True])
def test_newer_data_is_left_untouched(tmp_path, open_store, cut_short):
    fill(tmp_path / "new", DICE)
    with closing(sqlite3.connect(tmp_path / "new" / database.NAME)) as newer:
        newer.executescript("PRAGMA user_version = 4; ALTER TABLE moves RENAME TO turns")
        shutil.copytree(tmp_path / "new", tmp_path / "cut")  # its format is still in the log
    folder = tmp_path / ("cut" if cut_short else "new")
    before = contents(folder)

    store = open_store(folder)
    store.writer.wipe()
    assert store.journal.fault == Fault.DATA_TOO_NEW
    assert store.save(*CARDS) == store.answers[0].fault == Fault.DATA_TOO_NEW
    store.close()
    with pytest.raises(HiloError, match=r"newer Hi-Lo Table \(format 4"):
        games_in(folder)
    index = {"hilo.db-shm": None}  # holds no data, and any reader rebuilds it
    assert contents(folder) | index == before | index


def test_a_folder_that_appears_late_is_added_to(tmp_path, open_store):
    fill(tmp_path / "away", DICE, pin="kept")
    (tmp_path / "data").touch()
    store = open_store(tmp_path / "data")
    assert store.save(*CARDS[:3]) == Fault.NOT_A_FOLDER
    (tmp_path / "data").unlink()
    (tmp_path / "away").rename(tmp_path / "data")
    assert store.save(*CARDS[3:]) is None
    store.close()
    assert games_in(tmp_path / "data") == [DICE, CARDS]
    assert reopened(tmp_path / "data").notes == {"pin": "kept"}


def test_data_deleted_under_the_table_is_not_called_saved(tmp_path, open_store):
    store = open_store(tmp_path / "data")
    store.save(*CARDS[:3], pin="kept")
    shutil.rmtree(tmp_path / "data")
    assert store.save(CARDS[3]) == Fault.GAME_NOT_STORED
    assert store.save(Closed(), *DICE) is None
    with pytest.raises(HiloError, match="another table"):
        Journal(tmp_path / "data")
    store.close()
    assert games_in(tmp_path / "data") == [DICE]
    assert reopened(tmp_path / "data").notes == {"pin": "kept"}


def test_wiping_leaves_no_trace_of_a_name(tmp_path, open_store):
    fill(tmp_path, CARDS, DICE, pin="kept", tab={"Ann": 3})
    shutil.copy(tmp_path / "hilo.db", tmp_path / "hilo.damaged-1.db")
    store = open_store(tmp_path)
    store.save(Closed(), tab={})
    assert b"Ann" in b"".join(contents(tmp_path).values())
    store.writer.wipe()
    assert store.answers[-1].fault is None
    assert b"Ann" not in b"".join(contents(tmp_path).values())
    assert store.save(*CARDS[:2]) is None
    store.close()
    assert games_in(tmp_path) == [CARDS[:2]]
    assert reopened(tmp_path).notes == {"pin": "kept", "tab": {}}


@pytest.mark.soak
def test_resuming_and_moving_do_the_same_work_however_many_games_are_stored(
    tmp_path, open_store, mocker, count
):
    """Counts SQLite's instructions, which unlike time are the same on every machine."""
    fill(tmp_path / "few", DICE)
    short = [encode(move, 0) for move in (DICE[0], Closed())]
    with closing(Journal(tmp_path / "many")) as many:
        many.write(short * count(1000, 100_000), {})
    fill(tmp_path / "many", DICE)
    instructions, connect = [], database.connect

    def counting(*args):
        connection = connect(*args)
        connection.set_progress_handler(lambda: instructions.append(1), 1)
        return connection

    def work(folder):
        instructions.clear()
        store = open_store(folder)
        assert resumes(store.journal, DICE)
        assert store.save(Locked(43), tab={}) is None
        return len(instructions)

    mocker.patch.object(database, "connect", counting)
    assert 100 < work(tmp_path / "many") <= work(tmp_path / "few") + 5

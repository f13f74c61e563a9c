"""Format 1 becomes format 3 at the first start, whenever the power goes or a call fails."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hilo_device.hal.faults import Fault
from hilo_device.storage.reading import stored_games
from tests.storage.sample import DICE, all_of, games_in, opened_cleanly, reopened
from tests.storage.test_failed_calls import calls_in, needs_strace, trace

HERE = Path(__file__).parent
RELEASED = [HERE / "format-1.db", *sorted((HERE / "format-1").iterdir())]


@pytest.fixture(params=RELEASED, ids=lambda path: path.name)
def released(request, tmp_path):
    folder = tmp_path / "released"
    if request.param.is_dir():
        return shutil.copytree(request.param, folder)
    folder.mkdir()
    shutil.copy(request.param, folder / "hilo.db")
    return folder


def query(folder, sql):
    with closing(sqlite3.connect(f"file:{folder}/hilo.db?mode=ro", uri=True)) as connection:
        return connection.execute(sql).fetchall()


def everything(folder):
    """What an export reads before the table starts, and what the table then finds."""
    games, journal = list(stored_games(folder)), reopened(folder)
    assert opened_cleanly(journal)
    assert list(stored_games(folder)) == games
    return games, all_of(journal.play), journal.notes


def test_every_move_and_note_is_copied_as_it_is(released):
    moves = query(released, "SELECT game, step, date, kind, fields, 0 FROM moves")
    notes = query(released, "SELECT key, value FROM notes")
    assert everything(released)[1]
    columns = "place >> 24, place % (1 << 24), date, kind, fields, date_is_true"
    assert query(released, f"SELECT {columns} FROM moves") == moves
    assert query(released, "SELECT key, value FROM notes WHERE key < '~' ORDER BY key") == notes
    assert query(released, "PRAGMA user_version") == [(3,)]  # which version 1.0 leaves untouched


@pytest.mark.soak
def test_a_cut_before_and_after_each_sync(released, disk, mocker):
    shutil.copytree(released, disk.data)
    disk.remount("ro")  # which writes all of it
    disk.remount("rw")
    cuts, fsync = [], os.fsync

    def cutting(descriptor):
        cuts.append(disk.cut())
        fsync(descriptor)
        cuts.append(disk.cut())

    mocker.patch("os.fsync", cutting)
    reopened(disk.data)
    mocker.stopall()
    assert len(cuts) >= 8
    expected = everything(released)
    for cut in set(cuts):
        with disk.after(cut) as data:
            assert everything(data) == expected


@pytest.mark.soak
@pytest.mark.parametrize("failure", ["error=EIO", "signal=KILL"])
def test_a_failure_at_each_system_call(released, tmp_path, count, failure):
    needs_strace(count)
    start = "import sys, pathlib, hilo_device.storage.journal as j\n"
    program = ["-c", start + "j.Journal(pathlib.Path(sys.argv[1])).close()"]
    clean = shutil.copytree(released, tmp_path / "clean")
    calls, expected = list(calls_in(trace(clean, program=program).stderr)), everything(clean)
    assert len(calls) > 10
    print(f"{len(calls)} calls fail in turn")
    for call, number in calls:
        folder = shutil.copytree(released, tmp_path / f"{call}-{number}")
        run = trace(folder, f"--inject={call}:{failure}:when={number}", program=program)
        assert "INJECTED" in run.stderr or "SIGKILL" in run.stderr, folder
        assert everything(folder) == expected, folder


def test_with_no_room_the_game_resumes_and_is_saved_later(released, tmp_path, open_store, mocker):
    games, play, notes = everything(shutil.copytree(released, tmp_path / "copy"))
    full = mocker.patch("shutil.disk_usage", return_value=mocker.Mock(free=0))
    store = open_store(released)
    assert all_of(store.journal.play) == play
    assert (store.journal.notes, store.journal.losses) == (notes, [])
    assert store.save(*DICE) == Fault.DISK_FULL
    mocker.stop(full)
    assert store.save() is None
    assert games_in(released) == [*([move for _, move in game.moves] for game in games), DICE]

import errno
import threading

import pytest

from hilo_device.engine.moves import Closed
from hilo_device.hal.faults import Fault
from hilo_device.storage import background_writer, database
from tests.storage.sample import CARDS, DATE, DICE, games_in, reopened, resumes

FULL = OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture
def stall(mocker):
    """Each write sets `stall.reached`, and waits for `stall.over`."""
    stall = mocker.Mock(reached=threading.Event(), over=threading.Event())
    insert = database.insert

    def slow(*args):
        stall.reached.set()
        stall.over.wait(60)
        insert(*args)

    mocker.patch.object(database, "insert", slow)
    yield stall
    stall.over.set()


def test_a_stalled_disk_holds_up_no_move_and_answers_all_in_order(tmp_path, open_store, stall):
    store = open_store(tmp_path, threaded=True)
    serials = [store.writer.submit(CARDS[:1], {"step": 0}, DATE)]
    assert stall.reached.wait(60)
    serials += [store.writer.submit([move], {"step": n}, DATE) for n, move in enumerate(CARDS[1:9])]
    assert store.answers == []
    stall.over.set()
    store.close()
    assert store.answers == [background_writer.Saved(serial, None) for serial in serials]
    journal = reopened(tmp_path)
    assert resumes(journal, CARDS[:9])
    assert journal.notes == {"step": 7}


def test_a_wipe_during_a_write_takes_what_came_before_it_only(tmp_path, open_store, stall):
    store = open_store(tmp_path, threaded=True)
    store.writer.submit(CARDS, {}, DATE)
    assert stall.reached.wait(60)
    store.writer.submit(CARDS, {}, DATE)
    store.writer.wipe()
    store.writer.submit(DICE, {}, DATE)
    stall.over.set()
    store.close()
    assert games_in(tmp_path) == [DICE]


def test_closing_does_not_wait_for_a_hung_disk(tmp_path, open_store, stall, mocker):
    mocker.patch.object(background_writer, "CLOSE_WAIT", 0.01)
    store = open_store(tmp_path, threaded=True)
    store.writer.submit(DICE, {}, DATE)
    store.close()
    assert store.answers == []


def test_closing_tries_the_backlog_once_more(tmp_path, open_store, mocker):
    store = open_store(tmp_path)
    mocker.patch.object(database, "insert", side_effect=FULL)
    assert store.save(*DICE) == Fault.DISK_FULL
    mocker.stopall()
    store.close()
    assert games_in(tmp_path) == [DICE]


def test_a_full_backlog_cuts_a_game_short_rather_than_leave_a_gap(tmp_path, open_store, mocker):
    store = open_store(tmp_path)
    mocker.patch.object(background_writer, "MAX_BACKLOG", 20)
    failing = mocker.patch.object(database, "insert", side_effect=FULL)
    assert {store.save(move) for move in CARDS[:25]} == {Fault.DISK_FULL}
    mocker.stop(failing)
    assert {store.save(move, pin="kept") for move in CARDS[25:30]} == {Fault.GAME_NOT_STORED}
    assert store.save(Closed(), *DICE) is None
    store.close()
    assert games_in(tmp_path) == [CARDS[:20], DICE]
    assert reopened(tmp_path).notes == {"pin": "kept"}


def test_a_bug_in_a_write_is_a_fault_like_any_other(tmp_path, open_store, mocker, caplog):
    store = open_store(tmp_path)
    failing = mocker.patch.object(database, "insert", side_effect=KeyError("bug"))
    assert store.save(DICE[0]) == store.save(DICE[1]) == Fault.DISK_ERROR
    assert caplog.text.count("Traceback") == 1
    mocker.stop(failing)
    assert store.save(*DICE[2:]) is None
    assert games_in(tmp_path) == [DICE]


def test_a_note_too_large_to_read_back_is_refused_before_it_blocks_others(tmp_path, open_store):
    store = open_store(tmp_path)
    with pytest.raises(ValueError, match="at most"):
        store.save(DICE[0], essay="x" * database.MAX_VALUE)
    assert store.save(*DICE) is None
    assert games_in(tmp_path) == [DICE]


def test_the_check_of_old_games_stands_aside_for_a_move(tmp_path, open_store, mocker):
    store = open_store(tmp_path)
    wait = mocker.patch.object(store.writer._stop_checking, "wait")

    def verify(_, rest):
        assert not rest()
        store.save(DICE[0])
        assert not rest()
        assert not rest()

    mocker.patch.object(background_writer, "verify", verify)
    store.writer.check()
    waits = [call.args[0] for call in wait.call_args_list]
    assert waits == [0, 0, background_writer.CHECK_AFTER_MOVE, 0]

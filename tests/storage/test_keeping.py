"""Records are made and copied in other processes, while the table plays on."""

import subprocess
import threading
import time

from hilo_device.app.keeping import REST, RecordKeeper
from hilo_device.games.cards.moves import Revealed
from hilo_device.hal.drives import CopyResult, Drive
from hilo_device.records import products
from tests.storage.sample import CARDS, DICE, fill, games_in
from tests.support import people as do
from tests.support.running import hilo


def test_a_resting_table_keeps_its_finished_games(tmp_path, open_store, mocker):
    store, start = open_store(tmp_path), mocker.spy(subprocess, "Popen")
    store.save(*CARDS, *CARDS)
    timer = RecordKeeper(tmp_path, store.writer, 0)
    while timer.due < 3 * REST:
        timer.advance(timer.due)
    assert (start.call_count, start.spy_return.wait(120)) == (1, 0)
    replays = mocker.spy(products, "exported")
    assert len(hilo("export", "--data", tmp_path).out.splitlines()) == 2
    assert not replays.called


def test_it_waits_for_a_rest_and_does_nothing_twice(tmp_path, open_store, mocker):
    start, store = mocker.patch("subprocess.Popen"), open_store(tmp_path)
    keeper = RecordKeeper(tmp_path, store.writer, 0)

    def starts_after(*moves):
        store.save(*moves)
        keeper.advance(now := keeper.due)
        assert keeper.due == now + REST
        return start.call_count

    assert [starts_after(), starts_after(*CARDS), starts_after(*DICE[:3])] == [0, 0, 0]
    assert [starts_after(), starts_after()] == [1, 1]
    start.return_value.poll.return_value = None  # it is still at work
    assert [starts_after(*CARDS), starts_after()] == [1, 1]
    start.return_value.poll.return_value, start.side_effect = 0, OSError("no memory")
    assert [starts_after(), starts_after()] == [2, 2]
    keeper.close()
    assert start.return_value.kill.called


def test_presses_are_served_and_moves_stored_during_a_copy(start_hilo_table, tmp_path, mocker):
    fill(tmp_path, *[CARDS] * 40)  # more than the pipe to the drive can hold
    table = start_hilo_table('players = ["Ann", "Bo"]', data=tmp_path)
    owner, copy = table.loop.owner, table.drives.copy
    begun, go_on = threading.Event(), threading.Event()

    def slow_drive(names, files, to):
        files.peek(1)
        begun.set()
        go_on.wait(120)
        copy(names, files, to)

    mocker.patch.object(table.drives, "copy", slow_drive)
    mocker.patch.object(owner, "_threaded", True)
    owner.start_copy(Drive.USB_STICK)
    try:
        assert begun.wait(120)
        do.start_cards(table)
        for turns in (1, 2):
            do.play_turn(table)
            assert sum(isinstance(move, Revealed) for move in games_in(tmp_path)[40]) == turns
        do.end_game(table)
        assert (owner._job._child.poll(), table.loop.console.context.faults) == (None, {})
    finally:
        go_on.set()
    deadline = time.monotonic() + 120
    while owner.copy.result is None and time.monotonic() < deadline:
        time.sleep(0.02)
        table.wait(0)
    assert (owner.copy.result, owner.copy.damaged) == (CopyResult.COPIED, False)
    files = table.drives.files[Drive.USB_STICK]
    [records] = (content for name, content in files.items() if name.endswith(".jsonl"))
    assert records.decode().splitlines() == hilo("export", "--data", tmp_path).out.splitlines()[:40]

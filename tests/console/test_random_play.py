import gc
import sys
from random import Random

import pytest

from hilo_device.engine.play import replay_moves
from hilo_device.records import replay
from hilo_device.records.export import record_of
from hilo_device.records.replay import result_of
from hilo_device.storage.reading import stored_games
from hilo_device.words import catalogue_of, languages
from tests.support import people as do
from tests.support.monkey import SETTINGS, fiddle, find_way_home, has_a_way_on

pytestmark = pytest.mark.soak


@pytest.mark.parametrize("number", range(len(SETTINGS)))
def test_no_crash_and_no_dead_end(number, start_hilo_table, count):
    rng, scenes = Random(number), set()
    table = start_hilo_table(SETTINGS[number], seed=number)
    for _ in range(count(2, 100)):
        for _ in range(250):
            fiddle(table, rng)
            scenes.add(type(table.loop.console.scene))
            if not table.running:  # it found the owner's menu, and shut down
                table = start_hilo_table(SETTINGS[number], seed=rng.random())
            assert has_a_way_on(table), do.screen(table)
        find_way_home(table)
        assert table.loop.bugs == 0
    assert len(scenes) >= 10


def test_what_is_stored_replays_to_what_the_table_showed(start_hilo_table, tmp_path, count):
    rng = Random(7)
    for night in range(count(4, 100)):
        table = start_hilo_table(SETTINGS[night % len(SETTINGS)], seed=night, data=tmp_path)
        for _ in range(120):
            fiddle(table, rng)
        play = do.state(table).play
        table.close()
        assert table.loop.bugs == 0
        if play:
            *_, stored = stored_games(tmp_path)
            again = replay_moves(move for _, move in stored.moves)
            assert (again.game, vars(again).get("hidden")) == (play.game, vars(play).get("hidden"))
            record = record_of(stored.moves)
            totals = {"cards": "drinks", "dice": "bank", "streak": "runs"}[record["game"]]
            shown = result_of(play.game)[totals]
            if totals != "bank":  # a record calls each seat by the name that it had at the end
                shown = {play.seats[seat].name: total for seat, total in shown.items()}
            assert result_of(replay(record))[totals] == shown


def test_memory_stays_flat(start_hilo_table, tmp_path, count, caplog):
    """Counts live objects, not bytes or seconds, so it says the same on any machine."""
    caplog.set_level("ERROR", "hilo_device")  # pytest would keep a record of each pulled cable
    rng, table = Random(1), start_hilo_table(SETTINGS[1], data=tmp_path)
    do.become_owner(table, "7391")  # or the presses would find Shut down
    find_way_home(table)
    for language in languages()[1:]:  # the presses may choose any catalogue, which is then kept
        catalogue_of(language)
    handle, events = table.loop.console.handle, 0

    def counting(*args):
        nonlocal events
        events += 1
        handle(*args)

    def blocks_after(total):
        while events < total:
            fiddle(table, rng)
            assert table.running
        find_way_home(table)
        gc.collect()
        return sys.getallocatedblocks()

    table.loop.console.handle = counting
    warm = blocks_after(count(400, 200_000))
    # The allowance is for the caches of lettering and advice, which are bounded but fill slowly.
    assert blocks_after(count(1200, 1_000_000)) - warm < 10_000
    assert table.loop.bugs == 0

"""Through the whole table: what it has shown is stored, unless it says that it is not saving."""

import errno
import random
from collections import Counter
from itertools import product

import pytest

from hilo_device.app.outputs import Outputs
from hilo_device.engine.moves import Undone
from hilo_device.engine.play import replay_moves
from hilo_device.games.cards.moves import CardsOpened
from hilo_device.games.dice.moves import DiceOpened
from hilo_device.settings.parsing import parse_settings
from hilo_device.storage import database
from tests.storage.display_recorder import DisplayRecorder, state
from tests.storage.sample import games_in
from tests.support import people as do
from tests.support.monkey import fiddle, find_way_home
from tests.support.sampling import sampled

SETTINGS = parse_settings('build = "bar"\n[dice]\nform = "casino"\nties = "ride"')
START = {"cards": do.start_cards, "dice": do.start_dice}
OPENING = {"cards": CardsOpened, "dice": DiceOpened}


class Lost(AssertionError):
    pass


def cut_the_power(disk, mocker, game, cuts):
    """Play at random, cut as a random move is shown, boot what the disk held, and play on."""
    chance, seen = random.Random(game), Counter()
    moves_to_go, cut = 0, None

    def on_show(shown, _):
        nonlocal moves_to_go, cut
        now = do.state(recorder.table)
        if shown[0] and isinstance(now.play.opened, OPENING[game]):
            moves_to_go -= 1
            if moves_to_go == 0:
                cut = disk.cut(), shown

    recorder = DisplayRecorder(mocker, on_show)
    try:
        table = recorder.switch_on(SETTINGS, disk.data)
        for number in range(cuts):
            moves_to_go, cut = chance.randint(1, 9), None
            while not cut:
                if not table.running:  # the presses found Shut down
                    recorder.switch_off()
                    table = recorder.switch_on(SETTINGS, disk.data, seed=number)
                now = do.state(table)
                if now.play and isinstance(now.play.opened, OPENING[game]):
                    fiddle(table, chance)
                else:
                    find_way_home(table)
                    recorder.switch_off()  # back to the first of the games on offer
                    table = recorder.switch_on(SETTINGS, disk.data, seed=number)
                    START[game](table)
            assert not table.loop.bugs
            image, shown = cut
            recorder.switch_off()
            disk.boot_from(image)
            table = recorder.switch_on(SETTINGS, disk.data, seed=number)
            now = do.state(table)
            if state(now.play, now.notes) != shown:
                raise Lost(f"cut {number} lost what had been shown")
            assert type(table.loop.console.scene).__name__ == "GoOn"
            table.press("guess")
            seen[type(shown[0][0][0]).__name__] += 1
            seen["hidden"] += shown[0][0][2] is not None
            seen["riding"] += bool(getattr(shown[0][0][1], "riding", None))
    finally:
        recorder.switch_off()
    games = games_in(disk.data)
    seen["undone"] = sum(isinstance(move, Undone) for moves in games for move in moves)
    assert all(replay_moves(moves).closed for moves in games[:-1])
    assert not list(disk.data.glob("*damaged*"))
    return seen


@pytest.mark.soak
@pytest.mark.parametrize(("game", "at_stake"), [("cards", "hidden"), ("dice", "riding")])
def test_no_shown_move_is_lost_to_a_power_cut(disk, mocker, count, game, at_stake):
    seen = cut_the_power(disk, mocker, game, cuts := count(3, 150))
    print(game, dict(seen))
    if cuts > 100:  # chance must have reached the cases that matter
        assert seen[at_stake] >= 10
        assert seen["undone"]


def test_control_without_syncing_a_cut_loses_moves(disk, mocker):
    mocker.patch.object(database, "SYNCHRONOUS", "NORMAL")
    with pytest.raises(Lost):
        cut_the_power(disk, mocker, "cards", 1)


def test_control_without_waiting_for_the_disk_a_cut_loses_moves(disk, mocker):
    release = Outputs.release
    mocker.patch.object(Outputs, "release", lambda outputs, _: release(outputs, 10**9))
    with pytest.raises(Lost):
        cut_the_power(disk, mocker, "cards", 1)


def play_cards(table):
    do.start_cards(table, 2)
    do.play_turn(table)


def play_dice(table):
    do.start_dice(table, 1)
    do.bet_and_lock(table, ("hi", None))
    table.roll(3, 4, 3)


@pytest.mark.parametrize(
    ("play", "landed"),
    sampled(
        product([play_cards, play_dice], [False, True]),
        quick=[(play_cards, False), (play_dice, True)],
    ),
)
def test_a_failure_at_each_write(tmp_path, mocker, play, landed):
    """A write that has `landed` is stored, but reported as failed."""
    insert, writes, failing, unsaved = database.insert, 0, 0, []

    def faulty(connection, *args):
        nonlocal writes
        writes += 1
        insert(connection, *args)
        if writes == failing:
            if landed:
                connection.commit()
            raise OSError(errno.EIO, "Input/output error")

    def on_show(shown, screen):
        if "Unsaved" in screen.badges:
            unsaved.append(shown)
        elif shown[0]:
            assert state(replay_moves(games_in(folder)[-1]), shown[1]) == shown

    mocker.patch.object(database, "insert", faulty)
    recorder, evenings = DisplayRecorder(mocker, on_show), []
    while failing <= writes:  # the first evening has no failure
        folder, writes = tmp_path / str(failing), 0
        unsaved.clear()
        try:
            table = recorder.switch_on(SETTINGS, folder)
            play(table)
            assert not table.loop.bugs
            # The move that failed, and the next, which is shown as it catches up.
            assert len(unsaved) in ((1, 2) if failing else (0,))
            if not failing:  # a failure adds a write, which notes the fault for the owner
                last = writes
        finally:
            recorder.switch_off()
        evenings.append(games_in(folder))
        failing, writes = failing + 1, last
    assert len(evenings) > 4
    assert all(evening == evenings[0] for evening in evenings)

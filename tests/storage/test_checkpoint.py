"""A long game resumes from its checkpoint, exactly as it would from its moves alone."""

import logging
import os
import pickle
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

import hilo_device
from hilo_device import durable, registry
from hilo_device.engine.moves import Closed, Seated, Undone
from hilo_device.games.dice.moves import Locked, Staked
from hilo_device.hal.events import BUTTONS
from hilo_device.storage import background_writer, checkpoint, journal, last_game, stamp
from hilo_device.storage.backup import LOG, write_backup
from hilo_device.storage.restoring import restore_backup
from hilo_device.table.commands import BUTTONS as BY_BUTTON
from hilo_device.table.commands import OWNER
from hilo_device.table.ending import Undo
from hilo_device.table.regulars import StrikeName
from tests.storage.sample import (
    CARDS,
    DATE,
    DICE,
    all_of,
    contents,
    fill,
    games_in,
    opened_cleanly,
    reopened,
    resumes,
)
from tests.support import people as do
from tests.support.running import hilo

EVERY = 3
FILE = "hilo.checkpoint"


@pytest.fixture(autouse=True)
def often(mocker):
    mocker.patch.object(journal, "CHECKPOINT_EVERY", EVERY)


@pytest.fixture
def resume(mocker):
    """Opens a folder, and gives its journal and how many moves were replayed for it."""
    decode = mocker.spy(last_game, "decode")

    def resume(folder):
        decode.reset_mock()
        return reopened(folder), decode.call_count

    return resume


@pytest.fixture
def data(tmp_path):
    fill(tmp_path / "data", DICE)
    return tmp_path / "data"


@pytest.mark.soak
@pytest.mark.parametrize("kind", registry.KINDS)
def test_a_power_cut_at_any_step_resumes_what_the_moves_give(
    kind, start_hilo_table, tmp_path, resume, count
):
    undone = struck = 0
    for seed in range(count(1, 5)):
        chance, folder = Random(seed), tmp_path / f"table {seed}"
        table = start_hilo_table('players = ["Ann", "Bo", "Cy"]', data=folder)
        do.set_up(table, kind, players=3)
        do.choose(table, "Start")
        strike_at = chance.randrange(8)
        for step in range(count(35, 150)):
            real, luck = table.loop.table, chance.random()
            if step == strike_at:
                real.submit(OWNER, StrikeName("Bo"))
            elif luck < 0.15:
                real.submit(BY_BUTTON, Undo())
            elif luck < 0.2:
                table.off(0)
            else:
                table.press(
                    "guess" if do.labels(table) or luck < 0.8 else chance.choice(BUTTONS[:3])
                )
            table.wait(1)
            if not (play := do.state(table).play):
                break
            cut, replayed = resume(shutil.copytree(folder, tmp_path / f"cut {seed} {step}"))
            moves = games_in(cut.folder)[-1]
            assert opened_cleanly(cut), (seed, step)
            assert resumes(cut, moves), (seed, step)
            assert all_of(cut.play) == all_of(play), (seed, step)
            assert replayed < EVERY, (seed, step)
            undone += any(isinstance(move, Undone) for move in moves[len(moves) - replayed :])
            struck += any(isinstance(move, Seated) and move.name == "Bo" for move in moves) and all(
                seat.name != "Bo" for seat in cut.play.seats.values()
            )
            shutil.rmtree(cut.folder)
    assert bool(undone) == registry.load(kind, "scenes").has_undo
    assert struck


@pytest.mark.parametrize("game", [CARDS[:12], DICE], ids=["cards", "dice"])
def test_it_may_be_taken_after_any_move(game, tmp_path, resume):
    for taken in range(EVERY, len(game) + 1):
        fill(folder := tmp_path / str(taken), game[:taken])
        saved = (folder / FILE).read_bytes()
        fill(folder, game[taken:])
        (folder / FILE).write_bytes(saved)
        found, replayed = resume(folder)
        assert resumes(found, game)
        assert replayed == len(game) - taken


def test_a_round_of_many_bets_can_all_be_undone_after_it(tmp_path, resume):
    bets = [Staked((("Zoë", "hi", 2 + number % 2),)) for number in range(1200)]
    fill(tmp_path, [DICE[0], *bets])
    fill(tmp_path, [Undone(len(bets))])
    found, replayed = resume(tmp_path)
    assert resumes(found, DICE[:1])
    assert replayed == 1


def assert_rebuilt(data, resume):
    found, replayed = resume(data)
    assert opened_cleanly(found)
    assert resumes(found, DICE)
    assert replayed == len(DICE)
    fill(data)
    found, replayed = resume(data)
    assert resumes(found, DICE)
    assert replayed == 0


def test_a_damaged_one_is_rebuilt(data, resume):
    sound, chance = (data / FILE).read_bytes(), Random(0)
    damaged = [b"", sound[:-1], sound[: len(sound) // 2], bytes(len(sound))]
    for at in (0, sound.index("Zoë".encode()), *chance.sample(range(len(sound)), 10)):
        damaged.append(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :])
    for each in damaged:
        (data / FILE).write_bytes(each)
        assert_rebuilt(data, resume)
    (data / FILE).unlink()
    assert_rebuilt(data, resume)


@pytest.mark.parametrize(
    "changed", ["release", "engine/play.py", "games/dice/rules.py", "records/export.py"]
)
def test_one_from_other_code_is_rebuilt(changed, tmp_path, resume, mocker):
    package = tmp_path / "hilo_device"
    for part in ("engine", "games/dice", "records"):
        shutil.copytree(Path(hilo_device.__file__).parent / part, package / part)
    mocker.patch.object(hilo_device, "__file__", str(package / "__init__.py"))
    mocker.patch.object(checkpoint, "CODE_STAMP", stamp._code_stamp())
    fill(data := tmp_path / "data", DICE)
    if changed == "release":
        mocker.patch.object(hilo_device, "__version__", "99.0.0")
    else:
        (package / changed).write_text("# edited")
    mocker.patch.object(checkpoint, "CODE_STAMP", stamp._code_stamp())
    assert_rebuilt(data, resume)


def test_one_from_another_table_is_rebuilt(data, tmp_path, resume):
    fill(tmp_path / "other", [*DICE[:2], Locked(40), *DICE[3:]])
    shutil.copy(tmp_path / "other" / FILE, data)
    assert_rebuilt(data, resume)


def test_one_from_an_earlier_game_is_not_used(data, resume):
    earlier = (data / FILE).read_bytes()
    fill(data, [Closed()], DICE)
    (data / FILE).write_bytes(earlier)
    assert_rebuilt(data, resume)


@pytest.mark.parametrize("foreign", [len, Path, SystemError])
def test_one_that_holds_anything_but_a_play_is_rebuilt(foreign, data, resume):
    step, digest, _ = pickle.loads((data / FILE).read_bytes()[4:])
    body = pickle.dumps((step, digest, [foreign]))
    (data / FILE).write_bytes(checkpoint._checksum(body) + body)
    assert_rebuilt(data, resume)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET fields = replace(fields, '41', '40')",
        "UPDATE moves SET kind = 'locker'",
        "UPDATE moves SET date = date + 0.000001",
        "UPDATE moves SET date_is_true = 1",
        "UPDATE moves SET checksum = checksum + 1",
        "DELETE FROM moves",
    ],
)
def test_damage_to_a_move_that_it_covers_is_told_at_the_start(damage, data):
    with closing(sqlite3.connect(data / "hilo.db")) as connection, connection:
        assert connection.execute(f"{damage} WHERE fields = '{{\"ticket\":41}}'").rowcount == 1
    found = reopened(data)
    assert [(loss.in_play, list(loss.games)) for loss in found.losses] == [(True, [1])]
    assert found.play is None


def test_it_is_private_and_reaches_no_backup_or_export(tmp_path):
    fill(data := tmp_path / "data", CARDS[:3])
    assert reopened(data).play.hidden == 9
    assert os.name == "nt" or (data / FILE).stat().st_mode & 0o777 == durable.PRIVATE_FILE
    exported, restored = hilo("export", "--data", data).out, set()
    for _ in range(12):
        write_backup(data, backup := tmp_path / "backup.zip")
        with ZipFile(backup) as archive:
            assert archive.namelist() == [LOG]
        restore_backup(backup, data)
        found = reopened(data)
        assert resumes(found, games_in(data)[0])
        restored.add(found.play.hidden)
    assert len(restored) > 1  # each backup drew again, and the old checkpoint brought nothing back
    (data / FILE).unlink()
    assert hilo("export", "--data", data).out == exported


def test_a_wipe_leaves_no_name_in_it(data, open_store, resume):
    store = open_store(data)
    shutil.copy(data / FILE, data / f"{FILE}.draft")  # as a power cut may leave
    store.writer.wipe()
    assert not any(b"Ann" in held for held in contents(data).values())
    store.save(*CARDS[:20])
    store.close()
    assert not any(b"Ann" in held for held in contents(data).values())
    found, replayed = resume(data)
    assert resumes(found, CARDS[:20])
    assert replayed == 0


def test_failing_to_save_it_costs_no_move(tmp_path, open_store, caplog):
    (tmp_path / FILE).mkdir()
    store = open_store(tmp_path)
    with caplog.at_level(logging.WARNING):
        assert [store.save(move) for move in DICE] == [None] * len(DICE)
    assert len(caplog.records) == len(DICE) // EVERY
    store.close()
    assert resumes(reopened(tmp_path), DICE)


def test_the_writer_saves_it_in_a_pause_after_its_answer(tmp_path, open_store, mocker):
    mocker.patch.object(background_writer, "QUIET", 0.01)
    store, saved, answered = open_store(tmp_path, threaded=True), threading.Event(), []
    mocker.patch.object(
        checkpoint, "save", side_effect=lambda *_: (answered.extend(store.answers), saved.set())
    )
    store.writer.submit(DICE, {}, DATE)
    assert saved.wait(60)
    assert [answer.fault for answer in answered] == [None]

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hilo_device.engine.moves import Closed
from hilo_device.games.dice.moves import Locked, Refilled
from hilo_device.hal.faults import Fault
from hilo_device.storage.faults import Loss
from tests.storage.sample import CARDS, DICE, fill, games_in, opened_cleanly, reopened, resumes

PAGE = 4096
GAMES = [CARDS] * 20 + [DICE]
KEPT = "hilo.damaged-1.db"


@pytest.fixture
def path(tmp_path):
    fill(tmp_path / "data", *GAMES, pin="kept")
    return tmp_path / "data" / "hilo.db"


def overwrite(path, at, junk):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(junk)


def edit(path, sql, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        assert connection.execute(sql, values).rowcount


def garble(path, game, step, fields="{}"):
    edit(path, "UPDATE moves SET fields = ? WHERE place = ?", fields, game * 2**24 + step)


@pytest.mark.parametrize(
    ("at", "size"),
    [(0, 16), (18, 1), (0, PAGE), (100, 50), (PAGE - 200, 200)]
    + [(page * PAGE, PAGE) for page in (1, 2, 3)],
)
def test_a_ruined_first_page_root_or_page_of_notes_loses_nothing(path, at, size):
    overwrite(path, at, b"\xff" * size)
    damaged = path.read_bytes()
    journal = reopened(path.parent)
    assert (journal.losses, journal.notes) == ([Loss(kept_as=KEPT)], {"pin": "kept"})
    assert resumes(journal, DICE)
    assert games_in(path.parent) == GAMES
    assert path.with_name(KEPT).read_bytes() == damaged


def test_a_flip_in_the_format_number_is_not_taken_for_a_newer_table(path):
    overwrite(path, 63, bytes([2 | 64]))
    assert resumes(reopened(path.parent), DICE)


def test_a_loss_is_told_at_each_start_until_someone_plays_and_by_every_export(path, caplog):
    garble(path, 21, 9)
    for _ in range(2):
        assert reopened(path.parent).losses == [Loss((21,), 1, in_play=True, kept_as=KEPT)]
    fill(path.parent, DICE)
    assert opened_cleanly(reopened(path.parent))
    caplog.clear()
    assert games_in(path.parent)[20:] == [DICE[:8], DICE]
    assert f"Lost: moves of game 21. The damaged file is kept as {KEPT}." in caplog.text


def test_moves_still_in_the_log_are_saved_too(path, tmp_path, open_store):
    open_store(path.parent).save(Locked(43))
    cut = shutil.copytree(path.parent, tmp_path / "cut")
    overwrite(cut / "hilo.db", 0, b"\xff" * 100)
    assert resumes(reopened(cut), [*DICE, Locked(43)])
    assert (cut / f"{KEPT}-wal").exists()


def test_notes_longer_than_a_page_are_saved_too(path):
    notes = {f"{size}": "x" * size for size in (4000, 4050, 4100, 9000, 100_000)}
    fill(path.parent, **notes)
    overwrite(path, 0, b"\xff" * PAGE)
    assert reopened(path.parent).notes == {"pin": "kept", **notes}


def test_a_file_cut_short_keeps_its_first_games_and_names_the_rest(path):
    path.write_bytes(path.read_bytes()[: -2 * PAGE - 100])
    (loss,) = reopened(path.parent).losses
    first = loss.games[0]
    assert first > 15
    assert loss.games == tuple(range(first, 22))
    assert games_in(path.parent)[: first - 1] == GAMES[: first - 1]


@pytest.mark.parametrize("junk", [b"", b"hello", b"hello" * 5000], ids=len)
def test_each_hopeless_file_is_kept_and_play_starts_afresh(tmp_path, junk):
    for number in (1, 2):
        (tmp_path / "hilo.db").write_bytes(junk)
        assert reopened(tmp_path).losses
        fill(tmp_path, DICE)
        assert games_in(tmp_path) == [DICE]
        assert (tmp_path / f"hilo.damaged-{number}.db").read_bytes() == junk


@pytest.mark.parametrize(
    "fields",
    ['{"ticket":43}', "[" * 100_000, "x" * 3_000_000, None, b"\xff"],
    ids=["legal", "deep", "huge", "null", "blob"],
)
def test_a_changed_move_ends_the_game_just_before_it(path, fields):
    garble(path, 21, 9, fields)
    assert games_in(path.parent) == [*GAMES[:20], DICE[:8]]
    assert not reopened(path.parent).play
    assert games_in(path.parent) == [*GAMES[:20], DICE[:8]]


@pytest.mark.parametrize("game", [1, 2, 3], ids=["closed", "abandoned", "in play"])
def test_the_missing_end_of_a_game_is_noticed(tmp_path, caplog, game):
    fill(tmp_path, CARDS, DICE, DICE)
    edit(tmp_path / "hilo.db", "DELETE FROM moves WHERE place >> 24 = ? AND place % 256 > 4", game)
    assert len(games_in(tmp_path)[game - 1]) == 4
    assert f"Lost: moves of game {game}." in caplog.text


def test_a_move_that_the_rules_refuse_is_damage_too(path):
    fill(path.parent, [Refilled("Nobody", 100)])
    assert reopened(path.parent).losses[0].in_play
    assert games_in(path.parent) == GAMES


def test_a_note_is_lost_only_with_both_its_copies(path):
    edit(path, "UPDATE notes SET value = '\"other\"' WHERE key = 'pin'")
    assert reopened(path.parent).notes == {"pin": "kept"}
    path.write_bytes(path.read_bytes().replace(b'"kept"', b'"kelp"'))
    journal = reopened(path.parent)
    assert (journal.losses[-1].notes, journal.notes) == (True, {})


@pytest.mark.parametrize("threaded", [False, True])
def test_the_check_finds_damage_to_an_old_game_and_play_goes_on(path, open_store, threaded):
    garble(path, 7, 30)
    store = open_store(path.parent, threaded)
    assert opened_cleanly(store.journal)
    store.writer.check()
    assert store.next_answer().loss == Loss((7,), 1, kept_as=KEPT)
    store.writer.submit([Locked(43)], {}, 0)
    assert store.next_answer().fault is None
    assert games_in(path.parent) == [*GAMES[:6], CARDS[:29], *GAMES[7:20], [*DICE, Locked(43)]]


def test_damage_met_in_play_is_set_aside_and_the_game_goes_on(path, open_store):
    store = open_store(path.parent)
    store.journal.close()  # or SQLite answers from its cache
    overwrite(path, 2 * PAGE, b"\xff" * PAGE)
    assert store.save(Locked(43), tab={}) is None
    assert store.answers[-1].loss == Loss(kept_as=KEPT)
    store.close()
    journal = reopened(path.parent)
    assert resumes(journal, [*DICE, Locked(43)])
    assert journal.notes == {"pin": "kept", "tab": {}}


def test_a_game_that_loses_moves_while_in_play_is_not_called_saved(path, open_store):
    store = open_store(path.parent)
    store.journal.close()
    garble(path, 21, 3)
    assert store.save(Locked(43)) == Fault.GAME_NOT_STORED
    assert store.save(Closed(), *CARDS) is None
    assert games_in(path.parent)[20:] == [DICE[:2], CARDS]


def test_with_no_room_to_repair_the_loss_is_told_and_play_is_saved_later(path, open_store, mocker):
    garble(path, 21, 3)
    damaged = path.read_bytes()
    full = mocker.patch("shutil.disk_usage", return_value=mocker.Mock(free=0))
    store = open_store(path.parent)
    assert store.journal.losses == [Loss((21,), 1, in_play=True)]
    assert store.journal.notes == {"pin": "kept"}
    assert store.save(*CARDS) == Fault.DISK_FULL
    assert path.read_bytes() == damaged
    mocker.stop(full)
    assert store.save() is None
    assert games_in(path.parent)[20:] == [DICE[:2], CARDS]


def test_format_1_with_a_ruined_first_page_loses_nothing(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("format-1.db"), tmp_path / "hilo.db"))
    games = games_in(tmp_path)
    overwrite(path, 0, b"\xff" * PAGE)
    assert reopened(tmp_path).losses == [Loss(kept_as=KEPT)]
    assert games_in(tmp_path) == games


@pytest.mark.parametrize("at", [17, 40, 3000, 20_000])
def test_format_1_with_a_flip_in_its_log_is_not_called_safe(tmp_path, at):
    folder = shutil.copytree(Path(__file__).parent / "format-1/dice-locked-cut", tmp_path / "data")
    log = folder / "hilo.db-wal"
    overwrite(log, at, bytes([log.read_bytes()[at] ^ 1]))
    damaged, journal = log.read_bytes(), reopened(folder)
    assert (journal.losses[0].latest, journal.play) == (True, None)
    assert (folder / f"{KEPT}-wal").read_bytes() == damaged

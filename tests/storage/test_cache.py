"""What is kept of finished games saves work, and never changes what an export says."""

import io
import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import openpyxl
import pytest

from hilo_device.engine.moves import Closed, Seated, Undone
from hilo_device.games.cards.moves import Dealt, Guessed
from hilo_device.hal import parcel
from hilo_device.owner.files import COPIED, FileKind, FileOrder, Made, make
from hilo_device.records import products
from hilo_device.records.products import Product, keep_all
from hilo_device.settings.model import Settings
from hilo_device.storage import cache, database
from hilo_device.storage.backup import write_backup
from hilo_device.storage.folder import Folder
from hilo_device.storage.reading import stored_entries
from hilo_device.storage.restoring import restore_backup
from tests.storage.sample import CARDS, DICE, fill
from tests.support.logs import random_log
from tests.support.running import hilo

OLD = Path(__file__).parent
FILES = (FileKind.RECORDS, FileKind.CSV, FileKind.WORKBOOK)


@pytest.fixture
def data(tmp_path):
    fill(tmp_path / "data", CARDS, DICE, CARDS)
    return tmp_path / "data"


@pytest.fixture
def replays(mocker):
    return mocker.spy(products, "exported")


def files_of(data, kinds=FILES, settings=None, made=Made.WHOLE):
    out = io.BytesIO()
    assert make(FileOrder(data, kinds, settings or Settings()), out) is made
    out.seek(0)
    files = dict.fromkeys(kinds, b"")
    for number, piece in parcel.pieces(out, len(kinds)):
        files[kinds[number]] += piece
    if book := files.get(FileKind.WORKBOOK):
        sheets = openpyxl.load_workbook(io.BytesIO(book))
        files[FileKind.WORKBOOK] = {sheet.title: list(sheet.values) for sheet in sheets}
    return files


def printed(data):
    commands = (["export"], ["export", "--csv"], ["stats", "--json"])
    runs = [hilo(*command, "--data", data) for command in commands]
    return [(ran.status, ran.out, ran.err) for ran in runs]


def replayed(data, outputs=printed):
    """The outputs with nothing kept. What was kept is then put back."""
    file = Folder(data).cache
    kept = file.read_bytes()
    file.unlink()
    found = outputs(data)
    file.write_bytes(kept)
    return found


def kept_games(data):
    with closing(sqlite3.connect(Folder(data).cache)) as connection:
        return [game for (game,) in connection.execute("SELECT DISTINCT game FROM kept ORDER BY 1")]


def test_what_is_kept_equals_what_is_replayed(tmp_path, replays, count):
    kinds, seeds = ("cards", "dice", "streak"), range(count(3, 100))
    logs = [[move for move, _ in random_log(kind, seed, 150)] for seed in seeds for kind in kinds]
    for log in (*logs, CARDS):  # together they are more than may wait for the disk
        fill(tmp_path, log)

    def outputs(data):
        return printed(data), files_of(data), files_of(data, (FileKind.FAIRNESS,))

    keep_all(tmp_path)
    assert replays.call_count == len(logs) + 1
    from_kept = outputs(tmp_path)
    assert replays.call_count == len(logs) + 1
    assert from_kept == replayed(tmp_path, outputs)
    assert len(from_kept[0][0][1].splitlines()) == len(logs) + 1


@pytest.mark.parametrize("old", [OLD / "format-2", *sorted((OLD / "format-1").iterdir())])
def test_an_older_releases_games_are_kept_by_their_first_export(old, tmp_path, replays):
    data = shutil.copytree(old, tmp_path / "data")
    first, cold = printed(data), replays.call_count
    assert printed(data) == first
    assert replays.call_count - cold <= len(first)  # the last game may be unfinished


def test_a_game_in_play_is_never_kept(tmp_path, open_store):
    store = open_store(tmp_path)
    store.save(*CARDS, *CARDS[:-1])
    keep_all(tmp_path)
    before = printed(tmp_path)
    assert kept_games(tmp_path) == [1]
    store.save(Undone(2), Seated("Ann", "Anna", 0, "named"), Closed())
    after = printed(tmp_path)
    assert (after != before, after, kept_games(tmp_path)) == (True, replayed(tmp_path), [1, 2])


def test_the_hidden_card_of_an_abandoned_game_changes_nothing_that_is_shown(tmp_path):
    seen = []
    for card in (3, 12):
        fill(data := tmp_path / str(card), [CARDS[0], Dealt(card), Guessed(7)], DICE)
        keep_all(data)
        with closing(sqlite3.connect(Folder(data).cache)) as connection:
            seen.append(connection.execute("SELECT name, game, value FROM kept").fetchall())
        assert Folder(data).cache.stat().st_mode & 0o077 == 0
    assert seen[0] == seen[1] != []


def test_a_new_language_or_time_zone_shows_at_once(data, replays):
    settings = Settings(language="de")
    settings = replace(settings, venue=replace(settings.venue, time_zone="Asia/Tokyo"))
    before = files_of(data)
    after = files_of(data, settings=settings)
    assert replays.call_count == 3
    assert before != after == replayed(data, lambda data: files_of(data, settings=settings))


def test_other_code_works_everything_out_again(data, monkeypatch, replays):
    keep_all(data)
    monkeypatch.setattr(cache, "CODE_STAMP", cache.CODE_STAMP ^ 1)
    keep_all(data)
    assert replays.call_count == 6


def test_keeping_goes_on_from_where_it_stopped(data, mocker):
    keep_all(data)
    fill(data, CARDS)
    read = mocker.spy(database, "read_game")
    keep_all(data)
    assert ([call.args[1] for call in read.call_args_list], kept_games(data)) == (
        [3, 4],
        [1, 2, 3, 4],
    )


@pytest.mark.parametrize("first", [keep_all, printed])
def test_a_restored_backup_shows_its_own_games(data, tmp_path, first):
    keep_all(data)
    fill(tmp_path / "other", DICE, CARDS)
    write_backup(tmp_path / "other", tmp_path / "b.zip")
    restore_backup(tmp_path / "b.zip", data)
    first(data)
    assert (kept_games(data), printed(data)) == ([1, 2], printed(tmp_path / "other"))


def test_a_wipe_leaves_nothing_kept_even_by_an_export_that_was_running(data, open_store):
    store = open_store(data)
    games = products.products(data, stored_entries(data, print), list(Product), print)
    next(games)
    store.writer.wipe()
    assert list(games) == []
    assert not Folder(data).cache.exists()


def test_games_copied_from_memory_are_not_kept(data, open_store, mocker):
    store = open_store(data)
    mocker.patch.object(store.journal, "write", side_effect=OSError("refused"))
    store.save(*CARDS)
    order = FileOrder(data, COPIED, Settings(), store.writer.unsaved())
    assert (make(order, io.BytesIO()), Folder(data).cache.exists()) == (Made.WHOLE, False)


def test_damage_to_what_is_kept_changes_nothing_and_is_mended(data, count, replays):
    def outputs():
        return list(
            products.products(data, stored_entries(data, print), list(Product), pytest.fail)
        )

    expected, file, chance = outputs(), Folder(data).cache, Random(0)
    sound = file.read_bytes()
    used = [at for at, byte in enumerate(sound) if byte]
    spoilt = [b"", sound[:5000], chance.randbytes(9000)]
    for at in chance.sample(used, count(25, 2000)):
        spoilt.append(sound[:at] + bytes([sound[at] ^ 1 << chance.randrange(8)]) + sound[at + 1 :])
    for content in spoilt:
        file.write_bytes(content)
        # Some damage shows only once a value has been written again.
        assert outputs() == outputs() == outputs() == expected
        replays.reset_mock()
        assert (outputs(), replays.call_count) == (expected, 0)


def test_a_value_under_the_wrong_game_or_name_is_not_believed(data):
    expected = printed(data)
    with closing(sqlite3.connect(Folder(data).cache)) as connection, connection:
        first = "SELECT checksum, value FROM kept WHERE name = 'csv' AND game = 1"
        connection.execute(f"UPDATE kept SET (checksum, value) = ({first})")
    assert printed(data) == expected


def test_damage_to_the_moves_is_still_reported(data):
    keep_all(data)
    with closing(sqlite3.connect(data / database.NAME)) as connection, connection:
        connection.execute("UPDATE moves SET date = date + 1 WHERE place = ?", [2**24 + 3])
    assert all("is damaged" in err for _, _, err in printed(data))
    assert printed(data) == replayed(data)


def test_an_illegal_game_is_reported_every_time(tmp_path):
    fill(tmp_path, [*CARDS[:2], Undone(99), Closed()])
    keep_all(tmp_path)
    for _ in range(2):
        assert all("cut short" in err for _, _, err in printed(tmp_path))
        files_of(tmp_path, made=Made.IN_PART)


def test_anothers_folder_is_read_but_never_written(data, monkeypatch, replays):
    with monkeypatch.context() as patch:
        patch.setattr(os, "geteuid", lambda: data.stat().st_uid + 1)
        expected = printed(data)
        assert not Folder(data).cache.exists()
    keep_all(data)
    replays.reset_mock()
    monkeypatch.setattr(os, "geteuid", lambda: data.stat().st_uid + 1)
    assert (printed(data), replays.call_count) == (expected, 0)
    Folder(data).cache.write_bytes(b"garbled" * 99)
    assert (printed(data), Folder(data).cache.read_bytes()) == (expected, b"garbled" * 99)


def test_a_disk_that_is_filling_up_gets_the_room_back(data, mocker):
    expected = printed(data)
    mocker.patch("shutil.disk_usage", return_value=mocker.Mock(free=cache.SPARE))
    keep_all(data)
    assert not Folder(data).cache.exists()
    assert (printed(data), Folder(data).cache.exists()) == (expected, False)


@pytest.mark.parametrize("trouble", ["full", "read-only"])
def test_a_real_disk_that_takes_nothing_is_still_exported(disk, data, trouble):
    expected = printed(data)
    shutil.copytree(data, disk.data, dirs_exist_ok=True)
    disk.fill() if trouble == "full" else disk.remount("ro")
    assert printed(disk.data) == expected


def test_a_file_in_use_is_done_without_and_left_alone(data):
    expected = printed(data)[0][1]
    with closing(sqlite3.connect(Folder(data).cache)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert hilo("export", "--data", data).out == expected
    assert kept_games(data) == [1, 2, 3]

import random
import shutil
import threading
from pathlib import Path
from zipfile import ZipFile

import pytest

from hilo_device.errors import HiloError
from hilo_device.games.dice.moves import Locked
from hilo_device.storage.backup import Backup, write_backup
from hilo_device.storage.reading import stored_games
from hilo_device.storage.restoring import check_backup, restore_backup
from tests.storage.sample import CARDS, DICE, contents, fill, games_in, opened_cleanly, reopened


@pytest.fixture
def backup(tmp_path):
    fill(tmp_path / "old", CARDS, DICE, pin="kept")
    write_backup(tmp_path / "old", tmp_path / "backup.zip", 'build = "bar" # Zoë')
    return tmp_path / "backup.zip"


def test_a_backup_comes_back_on_a_new_card(backup, tmp_path):
    expected = Backup(2, [], 'build = "bar" # Zoë')
    assert check_backup(backup) == restore_backup(backup, tmp_path / "new") == expected
    assert list(stored_games(tmp_path / "new")) == list(stored_games(tmp_path / "old"))
    assert list(contents(tmp_path / "new")) == ["hilo.db"]
    journal = reopened(tmp_path / "new")
    assert (opened_cleanly(journal), journal.notes) == (True, {"pin": "kept"})
    assert not (backup.stat().st_mode | (tmp_path / "new/hilo.db").stat().st_mode) & 0o077


def test_a_backup_made_during_play_is_of_one_commit(tmp_path, open_store):
    store, stop = open_store(tmp_path / "data"), threading.Event()
    store.save(*CARDS, games=1)

    def play():
        for games in range(2, 200):
            if not stop.is_set():
                store.save(*CARDS, games=games)

    (player := threading.Thread(target=play)).start()
    try:
        backups = [write_backup(tmp_path / "data", tmp_path / f"{n}.zip") for n in range(3)]
    finally:
        stop.set()
        player.join()
    assert {(answer.fault, answer.loss) for answer in store.answers} == {(None, None)}
    for number, backup in enumerate(backups):
        restore_backup(tmp_path / f"{number}.zip", tmp_path / "new")
        assert (reopened(tmp_path / "new").notes, backup.losses) == ({"games": backup.games}, [])


def test_what_was_there_is_kept_with_its_log(backup, tmp_path, open_store):
    store = open_store(tmp_path / "playing")
    store.save(*DICE, Locked(43))
    with pytest.raises(HiloError, match="another table is using"):
        restore_backup(backup, tmp_path / "playing")
    folder = shutil.copytree(tmp_path / "playing", tmp_path / "cut")
    restore_backup(backup, folder)
    assert games_in(folder) == [CARDS, DICE]
    for suffix in ("", "-wal"):
        (folder / f"hilo.replaced-1.db{suffix}").replace(folder / f"hilo.db{suffix}")
    assert games_in(folder) == [[*DICE, Locked(43)]]


def test_a_folder_of_format_1_is_backed_up_as_it_reads(tmp_path):
    old = shutil.copytree(Path(__file__).parent / "format-1/dice-locked-cut", tmp_path / "old")
    write_backup(old, tmp_path / "backup.zip")
    assert restore_backup(tmp_path / "backup.zip", tmp_path / "new") == Backup(1, [], None)
    assert games_in(tmp_path / "new") == games_in(old)


def test_a_backup_of_a_damaged_folder_says_what_it_lacks(backup, tmp_path):
    path = tmp_path / "old/hilo.db"
    path.write_bytes(path.read_bytes().replace(b'"mercy":true', b'"mercy":tree'))
    assert write_backup(path.parent, backup).losses[0].games == (1,)
    assert check_backup(backup).losses[0].games == (1,)


def test_a_flipped_bit_is_refused_or_changes_nothing(backup, tmp_path):
    sound, expected, refused = backup.read_bytes(), check_backup(backup), 0
    chance = random.Random(0)
    for at in [*chance.sample(range(len(sound)), 50), *range(-140, 40)]:
        data = bytearray(sound)
        data[at] ^= 1 << chance.randrange(8)
        backup.write_bytes(data)
        try:
            assert check_backup(backup) == expected
        except HiloError:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize("member", ["hilo.db", "photo.jpg"])
def test_another_zip_file_is_refused_and_nothing_changes(backup, tmp_path, member):
    with ZipFile(backup, "w") as archive:
        archive.writestr(member, "hello" * 100)
    before = contents(tmp_path / "old")
    with pytest.raises(HiloError, match="damaged, or is not a backup"):
        restore_backup(backup, tmp_path / "old")
    assert contents(tmp_path / "old") == before


def test_a_missing_file_or_folder_is_named(backup, tmp_path):
    with pytest.raises(HiloError, match=r"none\.zip: No such file"):
        check_backup(tmp_path / "none.zip")
    with pytest.raises(HiloError, match=r"none/backup\.zip: No such file"):
        write_backup(tmp_path / "old", tmp_path / "none/backup.zip")

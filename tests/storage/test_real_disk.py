"""A disk that really is full or read-only, and cuts while the database is being replaced."""

import os

import pytest

from hilo_device.engine.moves import Closed
from hilo_device.hal.faults import Fault
from hilo_device.settings.loading import settings_for_table
from hilo_device.settings.model import BAR
from hilo_device.storage.backup import write_backup
from hilo_device.storage.restoring import restore_backup
from tests.storage.sample import CARDS, DICE, fill, games_in, reopened, resumes


def test_a_disk_that_fills_and_is_cleared(disk, open_store):
    store = open_store(disk.data)
    store.save(*CARDS[:3])
    ballast = disk.fill()
    assert Fault.DISK_FULL in {store.save(move) for move in CARDS[3:9]}
    ballast.unlink()
    os.sync()
    assert store.save(*CARDS[9:]) is None
    with disk.after(disk.cut()) as data:
        assert games_in(data) == [CARDS]


def test_a_full_disk_still_resumes_and_can_be_wiped(disk, open_store):
    fill(disk.data, *[CARDS] * 40, DICE, pin="kept")
    disk.fill()
    store = open_store(disk.data)
    assert resumes(store.journal, DICE)
    assert store.save(Closed()) == Fault.DISK_FULL
    assert len(games_in(disk.data)) == 41
    store.writer.wipe()
    assert store.save(*DICE) is None
    store.close()
    assert (games_in(disk.data), reopened(disk.data).notes) == ([DICE], {"pin": "kept"})


@pytest.mark.parametrize("left", ["closed", "cut", "cut without its index"])
def test_a_read_only_disk_resumes_and_catches_up_when_mended(disk, open_store, left):
    store = open_store(disk.data)
    store.save(*CARDS[:4])
    cut = disk.cut()
    store.close()
    if left != "closed":
        disk.boot_from(cut)
    if left == "cut without its index":
        (disk.data / "hilo.db-shm").unlink()
    disk.remount("ro")
    store = open_store(disk.data)
    assert store.journal.fault == Fault.DISK_READ_ONLY
    assert games_in(disk.data) == [CARDS[:4]]
    assert resumes(store.journal, CARDS[:4])
    assert store.save(CARDS[4]) == Fault.DISK_READ_ONLY
    disk.remount("rw")
    assert store.save(*CARDS[5:]) is None
    assert games_in(disk.data) == [CARDS]


@pytest.mark.parametrize("work", ["wipe", "repair", "restore"])
def test_a_cut_at_each_step_of_replacing_the_database(disk, open_store, mocker, tmp_path, work):
    fill(disk.data, CARDS, DICE, pin="kept")
    if work == "repair":
        with (disk.data / "hilo.db").open("r+b") as file:
            file.write(b"damage")
            file.flush()
            os.fsync(file.fileno())
    fill(tmp_path / "other", DICE, pin="kept")
    write_backup(tmp_path / "other", tmp_path / "backup.zip")
    cuts, fsync = [], os.fsync
    mocker.patch("os.fsync", lambda descriptor: (fsync(descriptor), cuts.append(disk.cut())))
    if work == "restore":
        restore_backup(tmp_path / "backup.zip", disk.data)
    store = open_store(disk.data)
    if work == "wipe":
        store.writer.wipe()
    mocker.stopall()
    found = []
    for cut in cuts:
        with disk.after(cut) as data:
            assert reopened(data).notes == {"pin": "kept"}
            found.append(games_in(data))
    assert len(found) >= 4
    assert all(games in ([CARDS, DICE], found[-1]) for games in found)
    assert found[-1] == {"wipe": [], "repair": [CARDS, DICE], "restore": [DICE]}[work]


def test_the_last_good_settings_survive_a_cut(disk, tmp_path):
    file = tmp_path / "hilo.toml"
    for text in ("# the defaults", 'build = "bar"', "?"):
        file.write_text(text)
        settings_for_table(file, disk.data)
    with disk.after(disk.cut()) as data:
        assert settings_for_table(file, data)[0] == BAR

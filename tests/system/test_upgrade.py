"""The steps of an upgrade, on folders. The firmware is a model, and so is a power cut."""

import io
import os
import shutil
import zipfile
from contextlib import contextmanager

import pytest

from hilo_device.hal.upgrades import Held
from hilo_device.hal.upgrades import UpgradeResult as Result
from hilo_device.storage.database import FORMAT
from hilo_device.system import upgrade
from tests.support.image_card import OWNERS_EDIT, ImageCard, release

GAMES = {"hilo.db": b"every game", "hilo.db-wal": b"the last turn"}
CONVERTED = {"hilo.db": b"every game and the last turn, converted"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def store_games(card, games):
    for name in contents(card.games):
        (card.games / name).unlink()
    for name, content in games.items():
        with (card.games / name).open("wb", buffering=0) as file:
            file.write(content)
            os.fsync(file.fileno())


def held(card):
    return [each.version(card.places.store) for each in Held]


@pytest.fixture
def card(tmp_path):
    card = ImageCard(tmp_path / "card").flash("1.2.0")
    store_games(card, GAMES)
    return card


@contextmanager
def power_cuts(folder):
    """Yields a list of the states in which a power cut could leave the folder.

    One is taken at each change to the disk. What was written and not yet synced is then either all
    there, or half there.
    """
    states = []
    synced = {path.stat().st_ino: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    def cut():
        whole, torn = contents(folder), {}
        for name, content in whole.items():
            old = synced.get((folder / name).stat().st_ino, b"")
            if len(old) == len(content):  # written in place, within one sector
                torn[name] = old
            else:
                kept = len(old) if content.startswith(old) else 0
                torn[name] = content[: (kept + len(content)) // 2]
        states.extend(state for state in (whole, torn) if state not in states)

    def watched(name, real):
        def step(*args, **options):
            cut()
            if name == "fsync":
                inode = os.fstat(args[0]).st_ino
                for path in folder.rglob("*"):
                    if path.is_file() and path.stat().st_ino == inode:
                        synced[inode] = path.read_bytes()
            else:
                real(*args, **options)
                alive = {path.stat().st_ino for path in folder.rglob("*")}
                for inode in synced.keys() - alive:
                    del synced[inode]

        return step

    with pytest.MonkeyPatch.context() as patch:
        for name in ("fsync", "replace", "unlink", "rmdir"):
            patch.setattr(os, name, watched(name, getattr(os, name)))
        yield states
        cut()


@pytest.mark.parametrize("earlier", [[], ["1.2.1"]], ids=["from the top", "from the folder"])
@pytest.mark.parametrize("ready", [True, False], ids=["kept", "failed"])
def test_a_power_cut_at_any_step_leaves_a_whole_version_and_its_games(
    card, tmp_path, earlier, ready, monkeypatch, count
):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    for version in earlier:
        card.upgrade_to(version)
    old = card.start()
    card.give("1.3.0")
    with power_cuts(card.folder) as states:
        assert card.check() is card.install() is Result.DONE
        assert card.start() == "1.3.0"
        store_games(card, CONVERTED)
        if ready:
            assert card.keep() is Result.DONE
        else:
            assert card.start() == old
        card.tidy()

    started = set()
    for state in states[:: -count(5, 1)]:
        for name, content in state.items():
            (file := tmp_path / "cut" / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        after = ImageCard(tmp_path / "cut")
        started.add(version := after.start())
        after.tidy()
        assert after.start() == version
        assert contents(after.games) == {old: GAMES, "1.3.0": CONVERTED}[version]
        assert OWNERS_EDIT in (after.top / "config.txt").read_bytes()
        assert after.read("hilo.toml") == "# The owner's\n"
        assert len(list(after.top.rglob("system.sqfs"))) == 1
        if version == old:  # the file need not be given again
            assert held(after)[0] == "1.3.0" or after.check() is Result.DONE
        else:
            assert held(after) == [None, old]
        after.upgrade_to("1.4.0")
        assert after.start() == "1.4.0"
        shutil.rmtree(after.folder)
    assert started == ({old, "1.3.0"} if ready else {old})
    assert len(states) > 30


def test_a_kept_upgrade_leaves_room_for_the_next_and_the_owner_can_go_back(card):
    card.upgrade_to("1.3.0")
    names = {"README.txt", "cmdline.txt", "config.txt", "hilo.toml", "second", "upgrade.txt"}
    assert {path.name for path in card.top.iterdir()} == names
    assert card.read("README.txt") == "Read about 1.3.0\n"
    assert (card.start(), held(card)) == ("1.3.0", [None, "1.2.0"])

    store_games(card, since := {"hilo.db": b"and those played since"})
    assert card.install("previous") is Result.DONE
    assert (card.start(), card.keep()) == ("1.2.0", Result.DONE)
    card.tidy()
    assert (card.start(), held(card), contents(card.games)) == ("1.2.0", [None, "1.3.0"], since)


def test_a_failed_trial_is_told_once_and_can_be_tried_again(card):
    card.give("1.3.0")
    assert card.check() is card.install() is Result.DONE
    assert [command[-1] for command in card.commands][::2] == ["hilo", "reboot"]
    assert [card.start(), card.start()] == ["1.3.0", "1.2.0"]
    assert card.places.fell_back.read_text() == "1.3.0"
    card.tidy()
    assert "1.3.0 did not start" in card.read("upgrade.txt")
    card.start()
    assert not card.places.fell_back.exists()
    assert (card.install(), card.start()) == (Result.DONE, "1.3.0")


@pytest.mark.parametrize(("before", "kept"), [([], False), (["DISPLAY"], True)])
def test_a_version_is_not_kept_if_it_loses_a_part_that_worked(card, before, kept):
    card.give("1.3.0")
    assert card.check() is card.install(faults=before) is Result.DONE
    card.start()
    assert (card.keep(["DISPLAY"]) is Result.DONE) == kept
    assert card.places.on_trial.exists() != kept
    assert card.start() == ("1.3.0" if kept else "1.2.0")


def test_a_version_that_cannot_mount_the_records_is_not_kept(card):
    card.give("1.3.0")
    assert card.check() is card.install() is Result.DONE
    card.start()
    card.places.store.rename(card.folder / "unmounted")
    assert (card.keep(), card.start()) == (Result.FAILED, "1.2.0")


def test_a_card_mended_from_a_laptop_upgrades_again(card):
    card.upgrade_to("1.3.0")
    shutil.rmtree(card.top / "second")
    zipfile.ZipFile(io.BytesIO(release("1.3.0"))).extractall(card.top)
    assert card.start() == "1.3.0"
    card.give("1.4.0")
    assert card.check() is card.install() is Result.DONE
    assert [card.start(), card.start()] == ["1.4.0", "1.3.0"]


def manifest(old, new):
    return release("1.3.0", {"version.json": lambda text: text.replace(old.encode(), new.encode())})


BAD_FILES = {
    "empty": (b"", Result.DAMAGED),
    "half": (release("1.3.0")[:700], Result.DAMAGED),
    "a flipped byte": (release("1.3.0").replace(b"about", b"abort"), Result.DAMAGED),
    "zipped with a wrong file": (release("1.3.0", {"vmlinuz": bytes.upper}), Result.DAMAGED),
    "a file missing": (release("1.3.0", {"vmlinuz": lambda _: None}), Result.DAMAGED),
    "a web page": (b"<html>Not found", Result.NOT_AN_UPGRADE),
    "another ZIP file": (
        release("1", {"version.json": lambda _: None}, "x"),
        Result.NOT_AN_UPGRADE,
    ),
    "version 1.1": (release("1.1.0", {"version.json": lambda _: None}), Result.TOO_OLD),
    "older games": (manifest(f'_format":{FORMAT}', '_format":2'), Result.TOO_OLD),
    "another layout": (manifest('"layout":1,"version"', '"layout":2,"name"'), Result.TOO_NEW),
    "an owner's file": (manifest("bcm2837-rpi-3-b.dtb", "config.txt"), Result.NOT_AN_UPGRADE),
    "a path as its version": (manifest("1.3.0", "../1"), Result.DAMAGED),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(card, name):
    content, cause = BAD_FILES[name]
    card.give("1.3.0", content)
    before = contents(card.top)
    assert (card.check(), card.install()) == (cause, Result.NO_FILE)
    assert (contents(card.top), contents(card.places.store), card.commands) == (before, {}, [])


def test_no_flipped_byte_gets_a_wrong_file_past_the_check(card, monkeypatch, count):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    good = release("1.3.0")
    for at in range(0, len(good), count(11, 3)):
        card.give("1.3.0", good[:at] + bytes([good[at] ^ 0x41]) + good[at + 1 :])
        if (result := card.check()) is Result.DONE:  # the byte was in a date, or the like
            with zipfile.ZipFile(*Held.OFFERED.files(card.places.store)) as archive:
                assert archive.read("vmlinuz") == b"vmlinuz of 1.3.0"
        assert result is not Result.FAILED


def test_the_highest_version_is_taken_however_a_laptop_has_packed_it(card):
    card.give("1.9.0")
    card.give("1.10.0", release("1.10.0", folder="zipped again/"))
    (card.top / "._hilo-table-2.0.0-upgrade.zip").touch()
    assert (card.check(), held(card)[0]) == (Result.DONE, "1.10.0")
    unpacked = card.top / "hilo-table-1.11.0-upgrade"
    zipfile.ZipFile(io.BytesIO(release("1.11.0"))).extractall(unpacked)
    assert card.check() is card.install() is Result.DONE
    assert card.start() == "1.11.0"


@pytest.mark.parametrize("cut_short", ["upgrade.zip", "upgrade (1).zip"])
def test_of_two_downloads_the_whole_one_is_taken(card, cut_short):
    card.give("1.2.5")
    for name in ("upgrade.zip", "upgrade (1).zip"):
        content = release("1.3.0")[: 700 if name == cut_short else None]
        (card.top / f"hilo-table-1.3.0-{name}").write_bytes(content)
    assert (card.check(), held(card)[0]) == (Result.DONE, "1.3.0")


def test_a_full_partition_is_named_before_anything_changes(card, monkeypatch):
    card.upgrade_to("1.3.0")
    card.give("1.4.0")
    before, free = contents(card.top), {card.places.store: -1000, card.top: -10_000}
    monkeypatch.setattr(upgrade, "_free", free.get)
    assert (card.check(), held(card)) == (Result.RECORDS_FULL, [None, "1.2.0"])
    free[card.places.store] = 1000  # enough, without the previous version
    assert (card.check(), held(card)) == (Result.DONE, ["1.4.0", None])
    assert (card.install(), contents(card.top)) == (Result.CARD_FULL, before)

"""A backup put on the HILO drive."""

import shutil
from pathlib import Path

import pytest

from hilo_device.app import board_finder
from hilo_device.cli import main
from hilo_device.games.cards.settings import CardSettings
from hilo_device.hal.drives import FOLDER, Drive
from hilo_device.settings.writing import template
from hilo_device.storage.backup import write_backup
from hilo_device.storage.reading import stored_games
from hilo_device.system.restore import restore
from hilo_device.table.commands import OWNER
from hilo_device.table.owner import ChangeSetting
from tests.support import people as do

DEMO = Path(__file__).parents[2] / "docs/examples/demo.txt"
SETTINGS = 'players = ["Zoë", "Bo"]\n'


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    assert main(["sim", "--script", str(DEMO), "--data", str(folder)]) == 0
    assert list(stored_games(folder))
    return folder


@pytest.fixture
def data(tmp_path, card, played):
    """A new card's, with a backup on its drive."""
    (card.path / "hilo.toml").write_text(template(), "utf-8")
    (card.path / "hilo-table-1.0-upgrade.zip").write_text("left after an upgrade")
    write_backup(played, card.path / "Friday.ZIP", SETTINGS)
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


def note(card):
    return (card.path / "restore.txt").read_text()


def test_it_is_restored_once_with_its_settings(card, data, played):
    restore(card, data)
    first = note(card)
    restore(card, data)
    assert note(card) == first
    assert first.startswith("Friday.ZIP was restored")
    assert list(stored_games(data)) == list(stored_games(played))
    assert (card.path / "hilo.toml").read_text("utf-8").endswith(SETTINGS)
    assert (card.path / FOLDER / "Friday.ZIP").exists()
    assert (data / board_finder.NOTE).exists()  # so a ready-made board is still looked for


@pytest.mark.parametrize("edited", ['build = "basic"\n', "a mistake\n"])
def test_settings_that_were_edited_on_the_new_card_stay(card, data, edited):
    (card.path / "hilo.toml").write_text(edited)
    restore(card, data)
    assert (card.path / "hilo.toml").read_text() == edited
    assert (card.path / "hilo-from-backup.toml").read_text("utf-8").endswith(SETTINGS)
    assert "hilo-from-backup.toml" in note(card)


def test_it_never_replaces_games(card, data, played):
    restore(card, played)
    assert "already holds games" in note(card)
    assert (card.path / "Friday.ZIP").exists()


def test_a_backup_that_is_cut_short_or_one_of_two_is_left_where_it_is(card, data):
    backup = card.path / "Friday.ZIP"
    (other := card.path / "Monday.zip").write_bytes(backup.read_bytes()[:-100])
    restore(card, data)
    assert "more than one" in note(card)
    backup.unlink()
    restore(card, data)
    assert note(card) == "Monday.zip was not restored: it is damaged, or is not a backup.\n"
    assert (other.exists(), list(stored_games(data))) == (True, [])


@pytest.mark.parametrize("zip_too", [False, True])
def test_the_folder_that_a_laptop_unpacked_is_restored_once(card, data, played, zip_too):
    shutil.unpack_archive(card.path / "Friday.ZIP", card.path / "Friday", "zip")
    if not zip_too:
        (card.path / "Friday.ZIP").unlink()
    for _ in range(2):
        restore(card, data)
        assert " was restored" in note(card)
    assert list(stored_games(data)) == list(stored_games(played))


@pytest.mark.parametrize(("file", "build"), [('build = "bar"\n', "bar"), ("", "basic")])
def test_the_settings_in_force_come_back(card, data, tmp_path, start_hilo_table, file, build):
    old = f'{SETTINGS}cards.nightly_cap = 20\nvenue.name = "Crown"\n'
    table = start_hilo_table(old, data=tmp_path / "old")
    assert table.loop.table.submit(OWNER, ChangeSetting("cards.nightly_cap", 8))
    do.become_owner(table)
    do.choose(table, "Copy the records", "The HILO drive")
    (backup,) = (each for name, each in table.drives.files[Drive.CARD].items() if ".zip" in name)
    (card.path / "Friday.ZIP").write_bytes(backup)
    (card.path / "hilo.toml").write_text(file)
    restore(card, data)
    new = start_hilo_table((card.path / "hilo.toml").read_text("utf-8"), data=data)
    settings = do.state(new).settings
    assert (settings.build, settings.of(CardSettings).nightly_cap) == (build, 8)
    assert (settings.venue.name, settings.players) == ("Crown", ("Zoë", "Bo"))

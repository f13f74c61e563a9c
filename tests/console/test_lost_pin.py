"""Only the card opens a bar's menu without its PIN."""

from io import BytesIO
from shutil import rmtree
from zipfile import ZipFile

import pytest

from hilo_device.hal.drives import Drive
from hilo_device.owner.backups import restore
from hilo_device.settings.model import Settings
from hilo_device.storage.backup import write_backup
from hilo_device.table.commands import BUTTONS, Reason, Refused
from hilo_device.table.pin import SetPin
from tests.console.test_first_start import QUESTION, RESET, at_home, behind_owner, in_a_bar
from tests.console.test_first_start import switch_on as switch_on
from tests.support import people as do


def garble(database):
    database.write_bytes(b"noise" * 4000)


def empty(database):
    database.write_bytes(b"")


def make_unopenable(database):
    database.unlink()
    database.mkdir()


def past_warnings(table):
    for _ in range(3):
        if table.headline not in ("Choose a game", QUESTION):
            table.press("guess")
            table.wait(1)
    return table


@pytest.mark.parametrize("spoil", [garble, empty, make_unopenable])
def test_a_bar_that_cannot_read_its_pin_plays_with_the_menu_shut(switch_on, tmp_path, spoil):
    in_a_bar(switch_on()).close()
    spoil(tmp_path / "data/hilo.db")
    for _ in range(2):
        table = past_warnings(switch_on())
        assert table.loop.table.submit(BUTTONS, SetPin("1234")) == Refused(Reason.NOT_ALLOWED)
        do.start_cards(table)
        assert behind_owner(table) == "The PIN is lost"
        assert "reset_pin" in table.board.detail
        table.press("guess")
        do.choose(table, "End the game")
        table.press("guess", "guess")
    assert past_warnings(switch_on(RESET)).headline == QUESTION


def make_uncreatable(database):
    rmtree(database.parent)
    database.parent.touch()


@pytest.mark.parametrize("spoil", [make_unopenable, make_uncreatable])
def test_games_that_are_only_in_memory_can_be_copied_with_no_pin(switch_on, tmp_path, spoil):
    in_a_bar(switch_on()).close()
    spoil(tmp_path / "data/hilo.db")
    names = set()
    for _ in range(2):
        table = past_warnings(switch_on('[wifi]\nname = "Bar"\npassword = "open sesame"'))
        do.start_cards(table)
        do.play_turn(table)
        assert behind_owner(table) == "The PIN is lost"
        assert "Copy the records" in table.board.detail
        table.press("guess")
        do.choose(table, "Copy the records", "A USB stick")
        files = table.drives.files[Drive.USB_STICK]
        names |= set(files)
    assert len(names) == 2 * 4  # no copy replaces an earlier one
    [backup] = (data for name, data in files.items() if name.endswith(".zip"))
    with ZipFile(BytesIO(backup)) as archive:
        assert not any(b"sesame" in archive.read(name) for name in archive.namelist())
    turn = do.game(table).last
    (tmp_path / "copy.zip").write_bytes(backup)
    restore(tmp_path / "copy.zip", tmp_path / "new", Settings(), True)
    assert do.game(switch_on(folder="new")).last == turn


@pytest.mark.parametrize("pin_is_lost", [False, True])
def test_a_table_that_is_saving_lets_no_guest_copy(switch_on, tmp_path, pin_is_lost):
    in_a_bar(switch_on()).close()
    if pin_is_lost:
        garble(tmp_path / "data/hilo.db")
    table = past_warnings(switch_on())
    do.start_cards(table)
    table.hold("guess")
    assert {"Owner", "Copy the records"} & set(do.labels(table)) == {"Owner"}


@pytest.mark.parametrize(("from_card", "opens"), [(False, "Owner's PIN"), (True, "Owner")])
def test_a_homes_backup_opens_a_bar_only_from_the_card(switch_on, tmp_path, from_card, opens):
    at_home(switch_on(folder="home"))
    write_backup(tmp_path / "home", tmp_path / "backup.zip")
    in_a_bar(switch_on()).close()
    restore(tmp_path / "backup.zip", tmp_path / "data", Settings(), from_card)
    assert behind_owner(switch_on()) == opens


def test_the_question_is_for_staff_and_wrong_pins_point_to_the_card(switch_on):
    table = switch_on()
    assert "Owner or staff" in do.screen(table).body.note
    do.menu(in_a_bar(table), "Owner")
    for _ in range(3):
        do.enter_pin(table, "1000")
        do.choose(table, "Owner")
    assert table.headline == "Wrong PIN"
    assert "reset_pin in hilo.toml" in table.board.detail

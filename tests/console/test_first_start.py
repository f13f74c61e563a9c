"""A guest cannot take over a new table."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest

from hilo_device.cli import main
from hilo_device.hal.drives import Drive
from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.driver import TableDriver
from hilo_device.storage.backup import write_backup
from hilo_device.storage.restoring import restore_backup
from hilo_device.table.commands import BUTTONS, OWNER, Actor, Reason, Refused, Role
from hilo_device.table.ending import EndGame
from hilo_device.table.owner import ChangeSetting, ForgetEveryone
from hilo_device.table.phones import Sit
from hilo_device.table.pin import ChooseHome, SetPin
from tests.support import people as do

QUESTION = "Where is this table?"
RESET = "[owner]\nreset_pin = true"


@pytest.fixture
def switch_on(tmp_path):
    """Cuts the power of the last table, and starts a real one on its card."""
    with ExitStack() as running:

        def start(settings="", new=True, folder="data"):
            running.close()
            table = TableDriver(parse_settings(settings), tmp_path / folder, None, new=new)
            running.enter_context(table).wait(3)
            return table

        yield start


def in_a_bar(table, pin="1021"):
    do.choose(table, "In a bar")
    do.enter_pin(table, pin * 2)
    return table


def at_home(table):
    do.choose(table, "At home")
    return table


def behind_owner(table):
    do.menu(table, "Owner")
    return table.headline


def test_a_bar_chooses_its_pin_at_once_and_is_not_asked_again(switch_on):
    table = switch_on()
    assert do.screen(table).title == table.headline == QUESTION
    assert in_a_bar(table).headline == "Choose a game"
    assert behind_owner(table) == "Owner's PIN"
    table = switch_on()
    assert behind_owner(table) == "Owner's PIN"
    do.enter_pin(table, "1021")
    assert table.headline == "Owner"


def test_a_home_has_an_open_menu_until_someone_sets_a_pin(switch_on):
    assert at_home(switch_on()).headline == "Choose a game"
    table = switch_on()
    assert behind_owner(table) == "Owner"
    do.choose(table, "Set a PIN")
    do.enter_pin(table, "1021" * 2)
    assert "Change the PIN" in do.labels(table)
    assert behind_owner(switch_on()) == "Owner's PIN"


def test_guess_alone_leads_to_a_pin_and_never_past_it(switch_on):
    table = switch_on()
    table.press(*["guess"] * 5)
    assert (table.headline, do.screen(table).notice) == ("Choose a PIN", "0000 is too easy")
    table.press(*["guess"] * 40)
    assert table.headline == "Choose a PIN"


def test_0000_is_refused_as_a_changed_pin_too(switch_on):
    table = in_a_bar(switch_on())
    pin = do.state(table).notes.pin
    do.menu(table, "Owner")
    do.enter_pin(table, "1021")
    do.choose(table, "Change the PIN")
    do.enter_pin(table, "0000" * 2)
    for bad in ("0000", "", "123", "12345", "12a4"):
        assert table.loop.table.submit(OWNER, SetPin(bad)) == Refused(Reason.BAD_SETTING)
    assert do.state(table).notes.pin == pin


@pytest.mark.parametrize("digits", ["", "10", "1021", "1021102", "10211022"])
def test_the_question_outlasts_a_power_cut_and_pins_that_differ(switch_on, digits):
    table = switch_on()
    do.choose(table, "In a bar")
    do.enter_pin(table, digits)
    assert switch_on().headline == switch_on(new=False).headline == QUESTION


def test_the_question_outlasts_walking_away_and_is_never_replaced_by_a_demo(switch_on, count):
    table, seen = switch_on(), set()
    table.press("guess", "higher", "guess")
    table.watch = lambda: seen.add(table.headline)
    table.wait(count(1, 24) * 3600)
    table.press("guess")
    assert table.headline == QUESTION
    assert seen == {"Choose a PIN", QUESTION, ""}


def test_meddling_reaches_nothing_before_an_answer(switch_on):
    chance = Random(0)
    for card in range(8):
        table = switch_on('build = "bar"', folder=str(card))
        for _ in range(60):
            if not table.loop.table.view.first_start:
                break
            scene = type(do.scene(table)).__name__
            assert scene in ("FirstStart", "EnterPin", "Pick")
            table.hold(chance.choice(do.BUTTONS), chance.choice((0.08, 0.08, 1, 6)))
        assert not table.loop.bugs


def test_the_question_can_be_read_in_another_language(switch_on):
    table = switch_on()
    do.choose(table, "Language")
    do.dial(table, "Deutsch")
    assert table.loop.table.view.first_start
    assert table.headline == "Wo steht der Tisch?"


def test_phones_and_the_owners_page_wait_for_the_answer(switch_on):
    table = switch_on("phones.enabled = true")
    core = table.loop.table
    assert not do.views(table).phone_code  # so no server is started
    for actor, command in (
        (Actor(Role.GUEST, phone="p"), Sit(core.state.notes.phone_code, "Zed")),
        (OWNER, ForgetEveryone()),
        (OWNER, ChangeSetting("cards.nightly_cap", 0)),
    ):
        assert core.submit(actor, command) == Refused(Reason.NOT_NOW)
    in_a_bar(table)
    assert do.views(table).phone_code
    assert core.submit(BUTTONS, ChooseHome()) == Refused(Reason.NOT_NOW)


def test_the_self_test_comes_back_to_the_question(switch_on):
    table = switch_on()
    console = table.loop.console
    console.scene = table.loop.self_test.button_held(console.scene, {"guess"})
    table.press("guess")
    assert console.scene.exclusive
    table.wait(3600)
    table.press("guess")
    assert table.headline == QUESTION


@pytest.mark.parametrize(("answer", "opens"), [(in_a_bar, "Owner's PIN"), (at_home, "Owner")])
def test_a_wipe_keeps_the_answer(switch_on, answer, opens):
    table = answer(switch_on(RESET))
    if behind_owner(table) == "Owner's PIN":
        do.enter_pin(table, "1021")
    do.choose(table, "Wipe the data")
    table.press("guess")
    assert do.screen(table).notice == "The data is wiped"
    assert behind_owner(switch_on(RESET)) == opens


@pytest.mark.parametrize("answer", [in_a_bar, at_home])
def test_reset_pin_asks_again_but_only_once(switch_on, answer):
    answer(switch_on())
    assert switch_on(RESET).headline == switch_on().headline == QUESTION
    in_a_bar(switch_on(RESET), "2000")
    assert behind_owner(switch_on(RESET)) == "Owner's PIN"  # the line was left in
    switch_on()
    assert switch_on(RESET).headline == QUESTION


def test_an_upgraded_table_with_no_pin_asks_and_keeps_its_game(switch_on):
    table = switch_on(new=False)
    do.start_cards(table)
    do.hit(table)
    before = do.game(table), do.hidden(table)
    table = switch_on()
    assert table.headline == QUESTION
    assert table.loop.table.submit(BUTTONS, EndGame()) == Refused(Reason.NOT_NOW)
    table.wait(200)
    table.press("guess")
    assert in_a_bar(table).headline == "Your game was saved"
    assert (do.game(table), do.hidden(table)) == before


def test_the_last_releases_table_is_asked_as_it_has_no_pin(switch_on, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "storage/format-2", tmp_path / "data")
    assert switch_on().headline == QUESTION
    assert at_home(switch_on()).headline == "Your game was saved"


def test_a_pin_from_version_1_0_stands_and_nothing_is_asked(switch_on, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(Path(__file__).parents[1] / "storage/format-1.db", tmp_path / "data/hilo.db")
    table = switch_on()
    assert table.headline == "Your game was saved"
    assert behind_owner(table) == "Owner's PIN"


@pytest.mark.parametrize(
    ("answer", "first"), [(in_a_bar, "Choose a game"), (lambda table: table, QUESTION)]
)
def test_a_restore_brings_the_backups_pin_or_its_question(switch_on, tmp_path, answer, first):
    pin = do.state(answer(switch_on(folder="old"))).notes.pin
    write_backup(tmp_path / "old", tmp_path / "backup.zip")
    at_home(switch_on()).close()
    restore_backup(tmp_path / "backup.zip", tmp_path / "data")
    table = switch_on()
    assert (table.headline, do.state(table).notes.pin) == (first, pin)


def test_two_homes_name_their_copies_differently(switch_on):
    names = set()
    for folder in "ab":
        table = at_home(switch_on(folder=folder))
        do.menu(table, "Owner", "Copy the records", "The HILO drive")
        names.add(frozenset(table.drives.files[Drive.CARD]))
    assert len(names) == 2


@pytest.mark.parametrize(("flags", "first"), [(["--new"], QUESTION), ([], "Choose a game")])
def test_the_simulator_asks_only_when_new(tmp_path, capsys, flags, first):
    (script := tmp_path / "script.txt").write_text("wait 1")
    assert main(["sim", "--script", str(script), *flags]) == 0
    assert first in capsys.readouterr().out.splitlines()[0]

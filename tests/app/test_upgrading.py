"""An owner upgrades from the buttons and from the page. Root's side is real, on folders."""

import json
import threading
from functools import partial

import pytest

from hilo_device.app import upgrades
from hilo_device.errors import HiloError
from hilo_device.hal.upgrades import Held, Source
from hilo_device.owner.jobs import PageRequest
from hilo_device.settings.model import BASIC
from hilo_device.sim.driver import TableDriver
from hilo_device.storage.database import FORMAT
from tests.support import people as do
from tests.support.image_card import ImageCard, release
from tests.support.served import Served, until
from tests.web.owner import Visitor, new_code


@pytest.fixture
def card(tmp_path, monkeypatch):
    monkeypatch.setattr(upgrades, "FIRST_REPORTS", 0)
    return ImageCard(tmp_path).flash("1.2.0")


def switch_on(card, waiting=None):
    """With a `waiting` list, root answers only when the test calls what is put there."""

    def ask(request, answered, file):
        def answer():
            answered(card.answer(request, file))

        answer() if waiting is None else waiting.append(answer)

    table = TableDriver(BASIC, card.games)
    upgrades.start_upgrades(table.loop, ask, card.places)
    table.wait(1)
    return table


def test_a_file_on_the_card_is_offered_needs_the_pin_and_is_kept(card):
    with switch_on(card) as table:
        do.become_owner(table, "1021")
    card.give("1.3.0")
    with switch_on(card, root := []) as table:
        assert "Version 1.3.0 is on the SD card" in table.board.detail
        table.press("guess")
        do.enter_pin(table, "1020")
        assert not root
    with switch_on(card, root) as table:
        table.press("guess")
        do.enter_pin(table, "1021")
        table.wait(10 * 60)
        assert "Checking" in do.screen(table).body.text
        root.pop()()
        table.wait(20)
        assert "Install version 1.3.0?" in do.screen(table).body.text
        table.press("guess")
        root.pop()()
        table.wait(1)
        assert "restart by itself" in do.screen(table).body.text
    assert card.start() == "1.3.0"
    with switch_on(card) as table:
        assert table.headline == "Installed"
        assert table.loop.table.view.has_pin
    assert card.start() == "1.3.0"


def test_the_menu_names_a_bad_file_and_goes_back_a_version(card, monkeypatch):
    monkeypatch.setattr("hilo_device.hal.upgrades.__version__", "1.3.0")
    card.upgrade_to("1.3.0")
    card.start()
    with switch_on(card) as table:
        do.menu(table, "Owner", "Upgrade", "The HILO drive")
        assert "No upgrade was found" in do.screen(table).body.text
        table.press("guess")
        do.choose(table, "Go back to 1.2.0")
        assert "Go back to the older 1.2.0?" in do.screen(table).body.text
        table.press("lower")
        assert not card.commands
        do.choose(table, "Go back to 1.2.0")
        table.press("guess")
    assert card.start() == "1.2.0"


@pytest.mark.parametrize(("version", "offered"), [("0.9.9", False), ("10.0.0", True)])
def test_only_a_newer_version_is_offered_at_the_start(card, version, offered):
    card.give(version)
    with switch_on(card) as table:
        assert (table.headline == "Upgrade") is offered


def test_a_version_that_cannot_read_the_games_falls_back_and_the_old_one_says_so(card):
    with switch_on(card) as table:
        do.start_cards(table)
        hidden = do.hidden(table)
    card.give("1.3.0")
    card.check(), card.install(), card.start()
    with (card.games / "hilo.db").open("r+b") as database:
        database.seek(63)  # SQLite's user_version
        database.write(bytes([FORMAT + 1]))
    with TableDriver(BASIC, card.games) as table, pytest.raises(HiloError, match="STORAGE"):
        upgrades.start_upgrades(table.loop, lambda r, a, f: a(card.answer(r, f)), card.places)
    assert card.start() == "1.2.0"
    with switch_on(card) as table:
        assert "Version 1.3.0 did not start" in table.board.detail
        assert do.hidden(table) == hidden


def serve_upgrades(table, card):
    def ask(request, answered, file):
        def answer():
            with one_at_a_time:
                result = card.answer(request, file)
            if file:
                file.close()
            answered(result)

        threading.Thread(target=answer).start()

    one_at_a_time = threading.Lock()
    start = partial(upgrades.start_upgrades, table.loop, ask, card.places)
    table.loop.devices.inbox.put(PageRequest(start))
    until(lambda: table.loop.owner.upgrades)


def say_yes_at(table, card):
    until(lambda: table.headline == "Upgrade")
    assert not card.commands
    table.wait(0.5)  # a press that comes sooner is taken for a double tap
    table.press("guess")


@pytest.fixture
def with_a_file(card):
    """A bar's table that has gone dark while a file was sent."""
    with switch_on(card) as table:
        do.become_owner(table, "1021")
    with switch_on(card) as table:
        card.give("1.3.0")
        table.loop.owner.upgrades.check(Source.CARD)
        table.wait(3600)
        yield table


def propose(table):
    table.loop.owner.upgrades.propose(Held.OFFERED)
    table.wait(1)
    assert "Install version 1.3.0?" in do.screen(table).body.text


def test_the_page_cannot_install_without_the_pin_at_the_table(with_a_file, card):
    propose(table := with_a_file)
    table.wait(3600)  # nobody answers
    table.press("guess")
    assert table.headline != "Upgrade"
    propose(table)
    propose(table)
    table.press("lower")
    assert table.headline != "Upgrade"
    propose(table)
    table.press("guess")
    do.enter_pin(table, "1020")
    assert not card.commands
    propose(table)
    table.press("guess")
    do.enter_pin(table, "1021")
    assert card.start() == "1.3.0"


def test_a_file_that_is_swapped_after_the_question_is_not_installed(with_a_file, card):
    propose(table := with_a_file)
    table.press("guess")
    table.loop.owner.upgrades.check(Source.CARD)  # its version is the same
    do.enter_pin(table, "1021")
    assert table.headline == "Not upgraded"
    assert not card.commands


def test_the_page_sends_a_file_in_pieces_even_after_a_try_that_was_left(card):
    file = release("1.3.0", {"README.txt": lambda text: text * 30_000})
    with Served("") as table:
        serve_upgrades(table, card)
        assert Visitor(table).send("/owner/upgrade/0", b"PK").status == 403
        (owner := Visitor(table)).enter(new_code(table))

        def send(start):
            response = owner.send(f"/owner/upgrade/{start}", file[start : start + 60 * 1024])
            return json.loads(response.body)["next"]

        owner.ask("begin-upload", size=len(file))
        assert send(0) == send(0) == 60 * 1024  # a piece that comes twice is taken once
        owner.ask("begin-upload", size=len(file))
        start = 0
        while start is not None:
            start = send(start)
        until(lambda: not owner.ask("overview")["upgrade"]["busy"])
        status = owner.ask("overview")["upgrade"]
        assert ([file["label"] for file in status["held"]], status["text"]) == (
            ["Install 1.3.0"],
            "",
        )
        assert owner.tries("install", held="offered", version="1.2.9").status == 404
        owner.ask("install", held="offered", version="1.3.0")
        say_yes_at(table, card)
        until(lambda: ("systemctl", "reboot") in card.commands)
    assert card.start() == "1.3.0"

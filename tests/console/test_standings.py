"""Standings, initials and the owner's names, on three buttons."""

import pytest

from hilo_device.app.devices import Submission
from hilo_device.games import Roll
from hilo_device.games.dice.commands import KeyInRoll
from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.driver import TableDriver
from hilo_device.table.commands import BUTTONS, OWNER
from hilo_device.table.regulars import StrikeName
from tests.support import people as do


@pytest.fixture
def table():
    """At the end of a round in which Fish, who has no name, beat Rude."""
    settings = 'players = ["Rude"]\n[dice]\nrounds = 1\n[reader]\nkind = "keyed"'
    with TableDriver(parse_settings(settings)) as table:
        do.start_dice(table, 2)
        do.bet_and_lock(table, ("hi", 5), ("hi", 10))
        do.post(table, Submission(BUTTONS, KeyInRoll(Roll((1, 2), 6))))
        while not table.board.podium:
            table.press("guess")
        table.wait(6)
        yield table


def test_the_ending_waits_for_initials_and_then_shows_who_leads(table):
    table.wait(20)
    assert do.screen(table).keys == ("Rematch", "Initials", "Skip")
    table.press("guess", *["lower"] * 9, "higher")
    assert (do.screen(table).title, do.screen(table).body.note) == (
        "This group",
        "Fish takes the lead!",
    )
    assert do.rows(table) == {"1 Fish": "+1 = 1", "2 Rude": "0"}
    table.press("lower")
    assert do.game(table).rounds == 0
    assert do.state(table).notes.records["best-win"][0] == ("AAA", 30)


def test_the_owner_strikes_a_name_and_takes_it_back(table):
    table.press("higher", "guess")
    do.menu(table, "Owner", "Names", "Ban a name", "Rude")
    assert do.screen(table).body.text == "Its points and records go for good."
    table.press("guess")
    assert do.rows(table) == {
        **{"Ban a name": "0", "Forget a name": "0", "Banned names": "1", "Back": ""}
    }
    do.choose(table, "Banned names", "Rude")
    assert do.screen(table).body.text == "Points and records do not come back."
    table.press("guess")
    assert do.state(table).notes.struck == ()


@pytest.mark.parametrize("idle", [0, 125])
def test_a_name_struck_from_the_page_leaves_the_screens_at_once(table, idle):
    def shows_it():
        shown = repr((do.screen(table), table.board.podium, table.board.records))
        return "Rude" in shown.replace("id='Rude'", "")  # a seat's id is never drawn

    table.press("higher")
    if idle:
        table.wait(100)
        for _ in range(idle):
            if not (table.board.records and shows_it()):
                table.wait(1)
    assert shows_it()
    do.post(table, Submission(OWNER, StrikeName("Rude")))
    for _ in range(10):
        assert not shows_it()
        table.wait(1)

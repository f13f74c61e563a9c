"""Pages close, dawdle and take breaks, over real sockets and in Chromium."""

import pytest
from playwright.sync_api import expect

from hilo_device.table import presence
from tests.support.served import until


@pytest.fixture(autouse=True)
def short_waits(mocker):
    """These tables run in real time. The true waits are tested in virtual time."""
    mocker.patch.object(presence, "AWAY_AFTER", 4)
    mocker.patch.object(presence, "SLOW_AFTER", 6)


def start(table, phone, game):
    """Di hosts from a bare socket. In Hi-Lo she deals, so the second to sit guesses first."""
    host = phone(table, "Di")

    def begin():
        host.connect()  # it sends no pings, so it may have been dropped while the browsers opened
        host.does("start", game=game, choices={}, bots=0, first=0)

    return host, begin


def test_the_table_hears_of_a_socket_that_closes_and_of_its_return(serve, phone):
    table = serve()
    di, begin = start(table, phone, "cards")
    bo, _ = phone(table, "Bo"), phone(table, "Cy")
    begin()
    bo.drop()
    di.sees(lambda view: view["presence"]["countdowns"] == [[1, 2]])
    di.sees(lambda view: view["presence"]["away"] == {"1": "asleep"})
    assert di.view["turn"]["guesser"] == 2
    bo.connect()
    assert bo.sees(lambda view: not view["presence"]["away"])["me"]["place"] == 1


def test_hi_lo_goes_on_past_a_closed_page_a_break_and_a_leaver(serve, phone, browse):
    table = serve()
    _, begin = start(table, phone, "cards")
    tia, ann = browse(table, "Tia"), browse(table, "Ann")
    begin()
    tia.reads("Your guess")
    address = tia.page.url
    tia.page.close()
    ann.reads("No phone: Tia. Play goes on in").reads("Your guess")
    assert table.game.guesser == "Ann"
    tia.context.new_page().goto(address)
    until(lambda: not table.state.notes.away)
    ann.tap("Menu").reads("Miss more than two of your turns").tap("Take a break")
    ann.reads("You are on a break")
    assert table.game.guesser == "Tia"
    ann.tap("I'm back").reads("Still waiting for Tia").tap("Go on without").reads("Your guess")
    ann.tap("Menu", "Leave the game", "Sure")
    until(lambda: table.game.players == ("Di", "Tia"))


def test_hi_lo_in_locks_its_bets_without_a_closed_page(serve, phone, browse):
    table = serve('[reader]\nkind = "table"')
    di, begin = start(table, phone, "dice")
    tia, ann = browse(table, "Tia"), browse(table, "Ann")
    begin()
    di.does("stakes", stakes={"hi": 3}).does("ready", on=True)
    ann.tap("Pass")
    tia.page.close()
    ann.reads("No phone: Tia. Play goes on in")
    until(lambda: table.game.locked)
    expect(ann.page.locator(".seats")).to_contain_text("away")
    ann.tap("Roll")
    until(lambda: table.game.rounds == 1)

"""Pages close, dawdle and take breaks, over real sockets and in Chromium."""

import pytest
from playwright.sync_api import expect

from hilo_device.games.cards.commands import Answer, Guess, StartCards
from hilo_device.games.dice.commands import Ready, RollDice, SetStakes, StartDice
from hilo_device.table import presence
from hilo_device.table.ending import EndGame, Rematch
from hilo_device.table.phones import AddSeat, StartGame
from tests.support.served import until
from tests.web.test_strangers import photograph, press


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


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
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
    ann.tap("Menu").reads("Skip more than two of your turns").tap("Take a break")
    ann.reads("You are on a break")
    assert table.game.guesser == "Tia"
    ann.tap("I'm back").reads("Still waiting for Tia").tap("Go on without them").reads("Your guess")
    ann.tap("Menu", "Leave the game", "Sure")
    until(lambda: table.game.players == ("Di", "Tia"))


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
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


class OverASocket:
    def __init__(self, request, table, name):
        self.phone = request.getfixturevalue("phone")(table, name)
        self.close, self.open = self.phone.drop, self.phone.connect
        self.stay = self.open  # it sends no pings, so the server would drop it in time

    def hears_that_tia_is_away(self):
        self.phone.sees(lambda view: view["presence"]["away"] == {"0": "asleep"})

    def sits_again(self):
        self.phone.does("sit", name="Tia")


class InChromium:
    def __init__(self, request, table, name):
        request.getfixturevalue("slow")
        self.guest = request.getfixturevalue("browse")(table, name)
        self.address = self.guest.page.url

    def close(self):
        self.guest.page.close()

    def open(self):
        self.guest.page = self.guest.context.new_page()
        self.guest.page.goto(self.address)

    def stay(self):
        """A browser keeps its own socket alive."""

    def hears_that_tia_is_away(self):
        self.guest.goes_on_to("away")
        expect(self.guest.page.locator(".seats .tagged")).to_contain_text("Tia")

    def sits_again(self):
        self.guest.tap("Sit down")


def wrong_guess(table):
    return Guess(next(rank for rank in table.game.possible if rank != table.state.play.hidden))


def hi_lo_stages(table, third):
    """Each step leads to a stage, and yields how to tell that play has gone on without Tia."""
    for stage in ("first guess", "second guess", "dealer's answer"):
        dealer = "Tia" if stage == "dealer's answer" else third
        press(table, StartGame("cards", StartCards(dealer)))
        if stage != "first guess":
            press(table, wrong_guess(table))
        if stage == "second guess":
            press(table, Answer(None))
        yield lambda: table.game.guesser == "Ann" and table.game.awaits_guess


def hi_lo_in_stages(table, third):
    def bet(*seats):
        for seat in seats:
            press(table, SetStakes(seat, {"hi": 3}))
            press(table, Ready(seat))

    for stage in ("no bet", "not ready", "result"):
        press(table, StartGame("dice", StartDice()))
        if stage == "not ready":
            press(table, SetStakes("Tia", {"lo": 3}))
        if stage == "result":
            bet("Tia", "Ann", third)
            press(table, RollDice())
        bet("Ann", third)
        yield lambda: table.game.locked and "Tia" not in table.game.bets


@pytest.mark.parametrize("stages", [hi_lo_stages, hi_lo_in_stages])
@pytest.mark.parametrize("page", [OverASocket, pytest.param(InChromium, marks=pytest.mark.browser)])
def test_play_goes_on_whenever_a_page_is_closed(serve, request, mocker, page, stages):
    mocker.patch.object(presence, "AWAY_AFTER", 1)
    table = serve('[reader]\nkind = "keyed"')
    tia, ann = page(request, table, "Tia"), page(request, table, "Ann")
    press(table, AddSeat())
    third = table.state.notes.group[2].id

    def close_tias_page():
        ann.stay()
        tia.close()
        until(lambda: table.state.phone_is_gone("Tia"))

    for has_gone_on in stages(table, third):
        close_tias_page()
        ann.hears_that_tia_is_away()
        until(has_gone_on)
        tia.open()
        until(lambda: table.state.is_there("Tia"))
        press(table, EndGame())

    # On the ending, and then in the lobby, she is left out of the next game until she taps.
    start_command = StartCards() if stages is hi_lo_stages else StartDice()
    for next_game in (Rematch(), StartGame(table.state.ended.kind, start_command)):
        close_tias_page()
        press(table, next_game)
        assert set(table.game.players) == {"Ann", third}
        tia.open()
        tia.sits_again()
        until(lambda: "Tia" in table.state.notes.phones.values())
        press(table, EndGame())


def test_a_bet_stands_if_its_page_closes_after_the_lock(serve, phone):
    table = serve('[reader]\nkind = "table"')
    tia, ann = phone(table, "Tia"), phone(table, "Ann")
    tia.does("start", game="dice", choices={}, bots=0)
    for each in (tia, ann):
        each.catch_up(table)
        each.does("stakes", stakes={"hi": 3}).does("ready", on=True)
    tia.drop()
    until(lambda: table.state.phone_is_gone("Tia"))
    ann.catch_up(table)
    ann.does("roll")
    assert (table.game.rounds, table.game.chips["Tia"]) == (1, table.game.chips["Ann"])


def test_phones_get_the_dealers_countdown(serve, phone):
    table = serve()
    ann = phone(table, "Ann")
    press(table, AddSeat())
    press(table, StartGame("cards", StartCards(table.state.notes.group[1].id)))
    press(table, wrong_guess(table))
    first = ann.sees(lambda view: view.get("countdown"))["countdown"]
    assert ann.sees(lambda view: view["countdown"] != first)["countdown"] < first


def test_phones_hear_that_the_table_is_idle_and_that_it_has_woken(serve, phone):
    table = serve("[idle]\nmove_after = 5")
    ann = phone(table, "Ann")
    assert not ann.view["resting"]
    ann.sees(lambda view: view["resting"])
    table.press("guess")
    ann.sees(lambda view: not view["resting"])


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
def test_notices_take_turns_and_leave_the_headline_clear(serve, phone, browse):
    table = serve()
    ann = browse(table, "Ann", size=(320, 568), language="de")
    bo, _ = phone(table, "Bartholomew"), phone(table, "Cy")
    press(table, StartGame("cards", StartCards("Ann")))
    bo.does("break")
    notice = ann.page.locator(".happenings p")
    for key in ("BREAK", "PASSED_OVER"):
        expect(notice).to_have_text([ann.say(f"notice.{key}", name="Bartholomew")])
        box = notice.bounding_box()
        assert box["y"] + box["height"] <= ann.page.locator("h1").bounding_box()["y"]
    photograph(ann, "notice")

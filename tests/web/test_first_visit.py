"""What guests who have read nothing must be shown, and what must not get in their way."""

from playwright.sync_api import expect

from hilo_device.app.devices import Submission
from hilo_device.games.cards.commands import Answer, Guess
from hilo_device.games.dice.commands import KeyInRoll
from hilo_device.games.dice.spots import Roll
from hilo_device.table import presence
from hilo_device.table.commands import BUTTONS
from hilo_device.table.ending import EndGame
from tests.support.served import until

KEYED = '[reader]\nkind = "keyed"\n[dice]\n'
LO = Roll((3, 5), 1)


def at_the_buttons(table, command):
    table.loop.devices.inbox.put(Submission(BUTTONS, command))


def throw(table, roll):
    until(lambda: table.game.locked)
    at_the_buttons(table, KeyInRoll(roll))


def box(guest, selector):
    return guest.page.locator(selector).first.bounding_box()


def bottom(guest, selector):
    found = box(guest, selector)
    return found["y"] + found["height"]


def test_a_host_who_missed_the_rematch_returns_by_the_bare_address(serve, browse):
    table = serve(f"{KEYED}rounds = 5")
    ann, bo = browse(table, "Ann"), browse(table, "Bo")
    ann.tap("Hi-Lo-In", "Start", "Hi:", "Ready")
    bo.tap("Pass")
    throw(table, LO)
    ann.reads("Not this time")
    at_the_buttons(table, EndGame())
    bo.goes_on_to("Not ranked: Bo (made no bet")
    ann.page.goto("about:blank")
    bo.reads("Not here for the next game: Ann.")
    bo.tap("Rematch").reads("Place your bets")
    ann.page.goto(f"http://hilo.test:{table.port}/")
    ann.tap("Sit down").reads("Place your bets").tap("Menu").reads("End the game")
    expect(ann.page.locator("header bdi")).to_have_text("Ann")


def test_the_casino_game_is_in_sight_and_says_when_side_bets_go_back(slow, serve, browse):
    ann = browse(serve(KEYED), "Ann", size=(375, 553)).tap("Hi-Lo-In")
    assert bottom(ann, "select") <= box(ann, "footer")["y"]
    ann.page.locator("select").first.select_option(index=1)
    ann.tap("Options")
    expect(ann.page.locator(".rest select").first).to_be_in_viewport()
    ann.tap("Start", "Hi:", "Odd:", "Lower the bet on Hi").reads("Your side bets came back too")


def test_only_somebody_who_is_ready_hurries_the_rest_and_the_mat_stays(slow, serve, browse, mocker):
    mocker.patch.object(presence, "SLOW_AFTER", 1)
    table = serve(KEYED)
    ann, bo = browse(table, "Ann"), browse(table, "Bo", size=(320, 600))
    ann.tap("Hi-Lo-In", "Start")
    until(lambda: [wait.slow for wait in table.state.waits.values()] == [True, True])
    bo.tap("Hi:")
    until(lambda: table.game.bets)
    expect(bo.page.locator(".banner")).to_have_count(0)
    before = box(bo, "[data-spot=hi]")
    ann.tap("Pass")
    bo.reads("The others are waiting")
    assert box(bo, "[data-spot=hi]") == before


def test_a_refill_is_said_to_count_against_you(slow, serve, browse):
    table = serve(f"{KEYED}starting_chips = 10")
    ann = browse(table, "Ann").tap("Hi-Lo-In", "Start", "Hi:", "Hi:", "Ready")
    throw(table, LO)
    ann.reads("Not this time").goes_on_to("Refills count against you.")
    ann.tap("Take 10 free chips").reads("\N{MINUS SIGN}10 in all")


def test_reactions_and_notices_keep_to_the_top_bar(slow, serve, browse):
    table = serve()
    ann, bo = browse(table, "Ann"), browse(table, "Bo")
    ann.tap("Start")
    bo.tap("React", "Wow!")
    assert bottom(ann, ".reactions figure") <= bottom(ann, "header")
    ann.tap("Menu", "Take a break").reads("Ann is on a break")
    assert bottom(ann, ".happenings") <= box(ann, ".banner")["y"]


def test_a_place_among_fewer_than_are_playing_is_explained(slow, serve, browse, phone):
    table = serve()
    ann, _ = browse(table, "Ann"), phone(table, "Bo")
    ann.tap("Start")
    until(lambda: table.state.play)

    def hit():
        last = table.game.last
        at_the_buttons(table, Guess(table.state.play.hidden))
        at_the_buttons(table, Answer("right"))
        until(lambda: table.game.last is not last)

    hit()
    cy = browse(table, "Cy")
    hit()
    ann.reads("of the 2 who can win")
    cy.reads("Not ranked, as you joined late")

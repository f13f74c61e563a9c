"""Whole games in Chromium at a phone's size, beside the table's own buttons."""

import re

import pytest
from playwright.sync_api import expect

from hilo_device.games.cards.rules import RANK_NAMES, true_answer
from tests.support import people as do
from tests.support.served import until

ROLLS_ITSELF = '[reader]\nkind = "table"'
SAYS = {None: "Correct", "higher": "Higher", "lower": "Lower"}


def at_the_buttons(table, asked):
    """Wait for the OLED to ask this, pressing on past a result."""

    def ready():
        if table.board.result:
            table.press("guess")
        return asked in table.headline

    until(ready)
    table.wait(0.4)  # sooner would be a double tap


def play_turn(table, guests, real_card=None):
    """A seat with no guest is played with the buttons."""
    before = table.game
    guesser, dealer = guests.get(before.guesser), guests.get(before.dealer)
    card = real_card or table.state.play.hidden

    def guess():
        rank = table.game.middle
        if guesser:
            guesser.goes_on_to("Guess again" if table.game.told else "Your guess").pile(rank)
        else:
            at_the_buttons(table, " than " if table.game.told else "guess the card")
            table.press("guess")
        return rank

    first = guess()
    until(lambda: table.game.guesses)
    if dealer:
        dealer.goes_on_to("Is your card higher or lower?")
        assert real_card or dealer.peek() == card
        dealer.tap(SAYS[true_answer(first, card)])
    else:
        until(lambda: "higher or lower?" in table.headline)  # the guess has ended any result
        table.wait(0.4)
        table.press(true_answer(first, card) or "guess")
    if first != card:
        until(lambda: table.game.told)
        guess()
        if real_card:
            dealer.reads("Tap your card's pile").pile(card)
    until(lambda: sum(table.game.left) < sum(before.left))


@pytest.mark.soak
def test_hi_lo(serve, browse, long):
    table = serve()
    guests = {name: browse(table, name) for name in ("Ann", "Bo")}
    ann, bo = guests.values()
    assert ann.page.evaluate("isSecureContext") is False
    ann.tap("Add a player").reads("Sun").choose(**{"First dealer": "Ann"}).tap("Start")
    until(lambda: table.state.play)
    play_turn(table, guests)
    bo.goes_on_to("Call the card").pile(table.state.play.hidden).reads("You have called")
    play_turn(table, guests)
    bo.reads("You called it!")
    bo.tap("Menu").page.get_by_role("switch", name="points").tap()
    until(lambda: table.state.notes.points == {"Bo"})
    bo.tap("Back to the game")
    while long and not table.game.over:
        if table.loop.table.view.in_play.offering_to_stop:
            if dealer := guests.get(table.game.dealer):
                dealer.goes_on_to("You are stuck").tap("Play on")
            else:
                at_the_buttons(table, "is stuck")
                table.press("guess")
            until(lambda: not table.loop.table.view.in_play.offering_to_stop)
        play_turn(table, guests)
    if long:
        bo.goes_on_to(f"{', '.join(table.game.winners)} win").reads("That was the last card")
        ann.goes_on_to("Rematch").tap("Rematch")
        bo.reads("39 cards left")


@pytest.mark.soak
def test_hi_lo_in(serve, browse, long):
    table = serve(f"{ROLLS_ITSELF}\n[dice]\nrounds = 2")
    ann, bo = browse(table, "Ann"), browse(table, "Bo", size=(320, 568))
    ann.tap("Add a player").reads("Sun").tap("Hi-Lo-In").choose(Game="Casino: 19 bets")
    ann.choose(Rounds="5" if long else "2").tap("Start")
    ann.tap("Doubles:").reads("Bet on Lo, In or Hi first")
    ann.tap("Hi:", "Hi:", "Doubles:")
    bo.tap("Lo:").reads("You have 94").tap("Clear").reads("You have 100").tap("In:", "Ready")
    expect(bo.button("Hi:")).to_have_attribute("aria-label", re.compile("Ann has 12"))
    at_the_buttons(table, "Sun")
    table.press("guess", "guess", "guess")
    bets = {"Ann": {"hi": 12, "doubles": 6}, "Bo": {"in": 6}, "Sun": {"hi": 6}}
    for played in range(table.game.rules.rounds):
        if played:
            press_same(table)
            ann.goes_on_to(f"Round {played + 1}").tap("Repeat")
            bo.goes_on_to(f"Round {played + 1}").tap("Repeat", "Ready")
        ann.tap("Ready")
        bo.tap("Roll")
        until(lambda played=played: table.game.rounds > played)
        assert table.game.previous == bets
    winners = table.game.winners
    ann.goes_on_to(f"{', '.join(winners)} win").tap("New game")
    bo.goes_on_to("Ann can start the next game")


def press_same(table):
    until(lambda: do.screen(table).keys[1] == "Same")
    table.wait(0.4)
    table.press("guess")


@pytest.mark.soak
@pytest.mark.usefixtures("slow")
def test_a_real_deck_a_late_guest_and_a_watcher(serve, browse):
    table = serve()
    guests = {name: browse(table, name) for name in ("Ann", "Bo")}
    ann, bo = guests.values()
    ann.choose(Deck="Real cards", **{"First dealer": "Ann"}).tap("Start").reads("Lay out one card")
    watcher = browse(table).tap("Just watch").reads("Bo guesses")
    bo.pile(2).tap("Undo").reads("Lay out").pile(7)
    cy = browse(table)
    cy.page.get_by_label("Your name").fill("Cy")
    cy.tap("Sit down").reads("You sit down when this turn ends")
    ann.tap("Higher")
    bo.pile(13)
    ann.reads("Tap your card's pile").pile(9)
    watcher.reads("Bo drinks 4 sips").goes_on_to("38 cards left")
    expect(cy.page.locator("header bdi")).to_have_text("Cy")
    expect(watcher.button(f"{RANK_NAMES[5]},")).to_be_disabled()
    play_turn(table, guests | {"Cy": cy}, real_card=1)
    assert table.game.left[0] == 2

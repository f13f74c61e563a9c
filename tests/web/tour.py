"""Every screen of the page, in turn."""

import re

from hilo_device.app.devices import Submission
from hilo_device.table.commands import BUTTONS
from hilo_device.table.ending import EndGame
from tests.support.served import until

LONG = "Bartholomew Fitzgerald-Montgomery III"


def screens(table, browse, phone, size, board_size=(1280, 720)):
    stranger = browse(table, size=size, path="/")
    say = stranger.say
    start = say("lobby.start")

    def spots(*ids):
        return [say("dice.spot", spot=say[f"spot.{each}"]) for each in ids]

    def form(name):
        return {say["option.dice.form"]: say[f"option.dice.form.{name}"]}

    def purse(count):
        return re.compile(
            say("dice.purse").pattern.replace(".+", say("chips", count=count).pattern)
        )

    yield "code", stranger.reads(say("status.code"))
    board = browse(table, size=board_size, path=f"/board/{table.code}").reads(say("board.scan"))
    ann = browse(table, size=size).reads(say("join.title"))
    yield "join", ann
    yield "no-name", ann.tap(say("join.sit")).reads(say("join.blank"))
    ann.sit("Ann").tap(say("lobby.addSeat"))
    bo = browse(table, size=size).reads(say("join.takeOver"))
    yield "take-over", bo
    bo.sit(LONG)
    cy = browse(table, "Cy", size=size)
    ann.tap(say("lobby.remove", name=say["symbol.1"])).reads("Cy").choose(
        **{say["lobby.dealer"]: "Ann"}
    )
    yield "host", ann
    yield "waiting", cy
    yield "board-lobby", board

    ann.tap(start)
    bo.reads(say("cards.guess.you")).tap(say("menu"))
    yield "menu", bo
    bo.page.get_by_role("switch", name=say("menu.coach")).tap()
    yield "rules", bo.tap(say("menu.rules"))
    yield "guess", bo.tap(say("menu.back"))
    yield "call", cy.pile(3).reads(say("cards.called"))
    card = table.state.play.hidden
    first, second = (1, 2) if card > 2 else (13, 12)
    bo.pile(first)
    yield "answer", ann.reads(say("cards.answer"))
    ann.tap(say("cards.said.higher" if card > first else "cards.said.lower"))
    yield "second-guess", bo.reads(say("cards.higher.you" if card > first else "cards.lower.you"))
    bo.pile(second)
    yield "reveal", bo.reads(say("cards.missedBy"))
    yield "reveal-dealer", ann.reads(say("cards.drinks"))
    yield "board-cards", board.reads(say("cards.drinks"))
    yield "totals", cy.tap(say("menu"), say("menu.totals"))
    bo.goes_on_to(say("cards.left", count=38))
    table.loop.devices.inbox.put(Submission(BUTTONS, EndGame()))
    yield "stopped", ann.goes_on_to(say("ending.stopped"))

    ann.tap(say("ending.newGame"), "Hi-Lo-In").choose(**form("casino"))
    yield "rename", ann.tap(say("menu.rename"))
    ann.tap(say("back"))
    others = [phone(table, name) for name in ("Di", "Ed", "Flo", "Gus", "Hal")]
    ann.tap(start)
    until(lambda: table.state.play)
    for at, other in enumerate(others):
        other.catch_up(table)
        stakes = {"hi": 6, "straight": 10, f"red-{at + 1}": 2}
        other.does("stakes", stakes=stakes).does("ready", on=True)
    bo.goes_on_to(say("dice.bet")).tap(say("dice.pass"))
    cy.tap(say("menu.back")).goes_on_to(say("dice.bet"))
    yield "ready", cy.tap(*spots("in"), say("dice.ready")).reads(say("dice.youAreReady"))
    yield "mat", ann.tap(*spots("hi", "lo", "straight", "odd")).reads(purse(76))
    ann.tap(*spots("no-hi", "no-lo", "no-in", "doubles", "even", "skip-odd", "skip-even"))
    yield "many-bets", ann.reads(purse(34))
    ann.tap(say("dice.ready"))
    yield "locked", ann.reads(say("dice.locked"))
    second = say("dice.roundOf", number=2, rounds=10)
    yield "roll", ann.tap(say("dice.rollInstead")).reads(say("reveal.yourTurn"))
    yield "paid", ann.goes_on_to(second)
    yield "board-dice", board.reads(second)
    yield "dice-rules", cy.tap(say("menu"), say("menu.rules"))
    yield (
        "ending",
        ann.tap(say("menu"), say("host.end"), say("sure")).reads(say("ending.by.dice")),
    )
    yield "board-ending", board.reads(say("ending.by.dice"))
    ann.tap(say("ending.newGame")).choose(**form("steward")).tap(start)
    yield "steward", ann.tap(*spots("in")).reads(purse(95))
    yield "two-of-three", ann.tap(*spots("hi", "lo")).reads(say("dice.twoOfThree"))

    ann.tap(say("menu"), say("host.end"), say("sure"), say["game.streak"])
    yield "streak-lobby", ann.reads(say("streak.lesson.call"))
    yield "streak-ready", ann.tap(start).reads(say("streak.yours"))
    yield "streak-run", ann.tap(say("streak.begin")).reads(say("streak.ask"))
    yield "streak-watching", bo.goes_on_to(say("streak.toCome"))
    yield "board-streak", board.reads(say("streak.toCome"))
    while table.game.runner:
        seen = len(table.game.seen)
        ann.tap(say("streak.higher"))
        until(lambda seen=seen: len(table.game.seen) != seen or not table.game.runner)
    yield "streak-out", ann.reads(say("streak.wrong"))

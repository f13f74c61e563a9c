"""The buttons keep their place, whatever phones do."""

from itertools import count, cycle

import pytest

from hilo_device.app.devices import Submission
from hilo_device.games.cards.commands import Answer, Guess, StartCards
from hilo_device.games.cards.rules import CardRules
from hilo_device.games.dice.commands import SetStakes, StartDice
from hilo_device.table.commands import Actor, Role
from hilo_device.table.ending import EndGame, Rematch
from hilo_device.table.phones import RemoveSeat, Sit, StartGame
from hilo_device.table.presence import Quit, TakeBreak
from tests.console.test_phones import ON, send, sit
from tests.support import people as do
from tests.support.pictures import assert_picture, sheet_of

NAMED = f'players = ["Ann", "Bo", "Cy"]\n{ON}'
GAMES = pytest.mark.parametrize("start", [do.start_cards, do.start_dice])


def notes(table):
    return do.state(table).notes


def cursor(table):
    return do.labels(table)[do.screen(table).body.chosen]


@GAMES
def test_coming_and_going_moves_no_cursor_and_closes_no_menu(start_hilo_table, start):
    table = start_hilo_table(NAMED)
    start(table)
    table.press("higher")
    scene, at = do.scene(table), do.scene(table).at
    send(sit(table, "Zed"), "Zed", Quit("Zed"))
    assert (do.scene(table), scene.at) == (scene, at)
    do.menu(table, "Seats")
    table.press("lower")
    sit(table, "Zed")
    assert (cursor(table), "Zed" in do.labels(table)) == ("Back", True)
    send(table, "Zed", Quit("Zed"))
    assert cursor(table) == "Back"


def test_a_phone_that_sits_or_leaves_does_not_close_the_ending(start_hilo_table):
    table = sit(start_hilo_table(NAMED), "Ann", "Bo")
    send(table, "Ann", StartGame("cards", StartCards("Ann", CardRules(quick=True))))
    for _ in range(13):
        send(table, "Bo", Guess(do.hidden(table)))
        send(table, "Ann", Answer(None))
    table.wait(2)
    table.press("guess")
    table.wait(2)
    ending = do.scene(table)
    assert (ending.is_ending, do.game(table).over) == (True, True)
    sit(table, "Zed")
    send(table, "Bo", RemoveSeat("Bo"))
    assert (do.scene(table), table.board.headline) == (ending, "Game over: Bo wins!")
    table.press("lower")
    assert do.game(table).players == ("Ann", "Zed")


def coming_and_going(table, phones):
    code = notes(table).phone_code
    for phone in phones:
        yield Actor(Role.GUEST, phone=phone), Sit(code, "Zed")
        yield Actor(Role.SEAT, "Zed", phone), Quit("Zed")


def meddle(table, moves, seconds):
    """At the 30 messages a second that the server lets through."""
    for _ in range(round(seconds * 30)):
        table.loop.devices.inbox.put(Submission(*next(moves)))
        table.wait(1 / 30)


def shut_out_in_four_presses(table, moves):
    code = notes(table).phone_code
    meddle(table, moves, 0.1)
    for button, seconds in (("guess", 1), ("lower", 0.1), ("guess", 0.1), ("guess", 0.1)):
        table.down(button)
        meddle(table, moves, seconds)
        table.up(button)
        meddle(table, moves, 0.5)
    assert notes(table).phone_code != code
    assert ("Zed" in notes(table).phones.values(), table.loop.bugs) == (False, 0)


@GAMES
@pytest.mark.parametrize("disguised", [False, True])
def test_a_phone_that_sits_and_leaves_is_shut_out(start_hilo_table, start, disguised):
    table = sit(start_hilo_table(NAMED), "Ann")
    table.wait(61)
    start(table)
    phones = (f"z{n}" for n in count()) if disguised else cycle(["z"])
    shut_out_in_four_presses(table, coming_and_going(table, phones))
    assert notes(table).phones == {"Ann": "Ann"}


@pytest.mark.parametrize(("kind", "start"), [("cards", StartCards()), ("dice", StartDice())])
def test_a_host_who_starts_and_ends_games_is_shut_out(start_hilo_table, kind, start):
    table = sit(start_hilo_table(ON), "Zed", "Ann")
    send(table, "Zed", StartGame(kind, start))
    zed = Actor(Role.SEAT, "Zed", "Zed")
    shut_out_in_four_presses(table, cycle([(zed, EndGame()), (zed, Rematch())]))
    assert notes(table).phones == {"Ann": "Ann"}


def test_the_table_is_asked_for_a_seat_and_answers_when_it_is_ready(start_hilo_table):
    table = start_hilo_table(NAMED)
    do.start_cards(table)
    scene = do.scene(table)
    sit(table, "Ann")
    assert (do.scene(table), table.board.detail) == (scene, "A phone asks for a seat: Ann")
    table.wait(10)
    assert ("Seat?" in do.screen(table).badges, len(table.board.status)) == (True, 1)
    do.menu(table, "Seat: Ann?")
    table.press("higher")
    assert (notes(table).phones, notes(table).requests) == ({}, ())
    do.menu(sit(table, "Ann"), "Seat: Ann?")
    table.press("guess")
    assert notes(table).phones == {"Ann": "Ann"}


def test_the_tv_dims_an_away_seat_and_keeps_the_notice_large(start_hilo_table):
    table = sit(start_hilo_table(ON), "Ann", "Bo")
    send(table, "Ann", StartGame("dice", StartDice()))
    send(table, "Bo", TakeBreak("Bo"))
    table.wait(5)
    assert (table.board.detail, table.board.away) == ("Bo is on a break", {"Bo"})
    table.wait(2)
    assert table.board.detail == "Waiting for Ann."


def test_the_tv_says_who_ended_the_game_in_its_own_language(start_hilo_table):
    table = sit(start_hilo_table(f'language = "de"\n{ON}'), "Ann", "Bo")
    send(table, "Ann", StartGame("dice", StartDice()))
    send(table, "Bo", SetStakes("Bo", {"hi": 1}))
    send(table, "Ann", EndGame())
    table.press("higher")
    table.wait(3)
    assert table.board.detail == "Ann hat das Spiel beendet"
    table.wait(4)
    assert "beendet" not in table.board.detail


@GAMES
def test_strangers_who_come_straight_after_a_game_find_new_group_in_set_up(start_hilo_table, start):
    table = sit(start_hilo_table(ON), "Zed", "Yan")
    table.wait(1)
    start(table)
    do.end_game(table)
    table.wait(60)
    do.set_up(table, "cards")
    assert "Zed" in do.screen(table).body.note
    do.choose(table, "New group")
    do.dial(table, 2)
    assert (cursor(table), do.screen(table).body.note) == ("Start", "Heart, Fish")
    assert (do.state(table).play, notes(table).phones) == (None, {})


def test_the_screens_look_as_they_should(start_hilo_table):
    table, pictures = start_hilo_table(NAMED), {}
    do.start_cards(table)
    sit(table, "Zed", "Ann")
    pictures["asked"] = table.picture()
    table.wait(3)
    pictures["badge"] = table.picture()
    table.hold("guess")
    for name, button in (("menu", "higher"), ("question", "guess"), ("given", "guess")):
        table.press(button)
        pictures[name] = table.picture()
    do.menu(table, "Block a phone")
    pictures["which"] = table.picture()
    do.choose(table, "Zed")
    pictures["shut out"] = table.picture()
    assert_picture(sheet_of(pictures), "oled/meddling")

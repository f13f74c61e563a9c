"""What the OLED and the TV show while play waits, and breaks at the buttons."""

import pytest

from hilo_device.app.devices import Submission
from hilo_device.games.cards.commands import Guess, StartCards
from hilo_device.games.cards.scenes.turn import DEALER_HAS
from hilo_device.games.dice.commands import StartDice
from hilo_device.table.commands import BOT, Actor, Role
from hilo_device.table.phones import AddSeat, Sit, StartGame
from hilo_device.table.presence import Connected, TakeBreak
from tests.support import people as do

NAMED = 'players = ["Ann", "Bo", "Cy"]\n'


def send(table, name, command):
    do.post(table, Submission(Actor(Role.SEAT, name, name), command))


def on_phones(start_hilo_table, names, settings=""):
    table = start_hilo_table(f"[phones]\nenabled = true\n{settings}")
    for name in names:
        sit = Sit(do.state(table).notes.phone_code, name)
        do.post(table, Submission(Actor(Role.GUEST, phone=name), sit))
    return table


def only_connected(table, *names):
    do.post(table, Submission(BOT, Connected(frozenset(names))))


@pytest.mark.parametrize("idle", ["", "[idle]\nmove_after = 5\nblank_after = 10"])
def test_both_screens_count_down_and_then_play_goes_on(start_hilo_table, idle):
    table = on_phones(start_hilo_table, ["Ann", "Bo", "Cy"], idle)
    send(table, "Ann", StartGame("cards", StartCards("Ann")))
    table.wait(12)
    only_connected(table, "Ann", "Cy")
    table.wait(14.7)
    assert do.screen(table).notice == "5 s, no phone: Bo"
    assert table.board.detail == "No phone: Bo. Play goes on in 5 s."
    table.wait(5.2)
    assert (table.board.player, table.board.detail) == ("Cy", "Bo misses a turn")
    assert "Away: Bo" in table.board.status


def test_a_dealer_whose_page_is_closed_is_waited_for_only_once(start_hilo_table):
    table = on_phones(start_hilo_table, ["Ann", "Bo", "Cy"])
    send(table, "Ann", StartGame("cards", StartCards("Ann")))
    only_connected(table, "Bo", "Cy")
    send(table, "Bo", Guess(do.hidden(table)))
    table.wait(20)
    send(table, "Cy", Guess(do.hidden(table)))
    count = do.views(table).public.in_play.counts["Ann"]
    assert (do.game(table).last.guesser, count.sips) == ("Cy", 0)


def test_a_countdown_leaves_the_header_and_cursor_to_someone_betting_here(start_hilo_table):
    table = on_phones(start_hilo_table, ["Ann"])
    send(table, "Ann", AddSeat())
    send(table, "Ann", StartGame("dice", StartDice()))
    table.wait(3)
    table.press("higher")
    body = do.screen(table).body
    only_connected(table)
    table.wait(9.7)
    assert (do.screen(table).notice, do.screen(table).badges[-1]) == ("", "…10")
    table.wait(11)
    assert (do.screen(table).body, do.state(table).notes.away) == (body, {"Ann": "asleep"})


def test_bots_wait_while_the_only_person_is_on_a_break(start_hilo_table):
    table = on_phones(start_hilo_table, ["Ann"])
    send(table, "Ann", StartGame("cards", StartCards("Ann")))
    send(table, "Ann", TakeBreak("Ann"))
    table.wait(60)
    assert (do.game(table).guesses, do.screen(table).notice) == ((), "Waiting for players")
    do.menu(table, "Seats", "Ann", "Back in the game")
    table.wait(2)
    assert do.game(table).guesses


def test_the_buttons_offer_a_break_in_mid_turn_and_say_what_it_can_cost(start_hilo_table):
    table = start_hilo_table(NAMED)
    do.start_cards(table)
    do.pick_rank(table, 1 if do.hidden(table) > 1 else 2)
    table.press("higher")
    table.wait(3)
    do.menu(table, "Seats", "Bo")
    table.press(*["higher"] * do.labels(table).index("Take a break"))
    assert do.screen(table).body.note == "Miss 3 turns: you cannot win"
    do.choose(table, "Take a break")
    assert table.headline == "Cy: guess the card"


def test_the_table_answers_for_a_dealer_however_soon_it_would_go_idle(start_hilo_table):
    table = start_hilo_table(f'build = "bar"\n{NAMED}[idle]\nmove_after = 10')
    do.start_cards(table)
    do.pick_rank(table, 1 if do.hidden(table) > 1 else 2)
    table.wait(DEALER_HAS - 1.5)
    assert table.board.countdown == 2
    table.wait(2)
    assert do.game(table).told

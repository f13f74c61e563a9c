"""What the OLED and the TV show while play waits, and breaks at the buttons."""

import pytest

from hilo_device.games.cards.scenes.turn import DEALER_HAS
from tests.support import people as do


@pytest.mark.parametrize("idle", ["", "[idle]\nmove_after = 5\nblank_after = 10"])
def test_both_screens_count_down_and_then_play_goes_on(start_hilo_table, idle):
    table = start_hilo_table(idle)
    _, bo, _ = map(table.phone, ["Ann", "Bo", "Cy"])
    table.start_game("cards", ["Ann", "Bo", "Cy"])
    table.wait(12)
    bo.sleep()
    table.wait(15.2)
    assert do.screen(table).notice == "5 s, no phone: Bo"
    assert table.board.detail == "No phone: Bo. Play goes on in 5 s."
    table.wait(5.2)
    assert (table.board.player, table.board.detail) == ("Cy", "Bo misses a turn")
    assert "Away: Bo" in table.board.status


def test_a_dealer_whose_page_is_closed_is_waited_for_only_once(start_hilo_table):
    table = start_hilo_table("")
    ann, bo, cy = map(table.phone, ["Ann", "Bo", "Cy"])
    table.stack_deck(4, 9)
    table.start_game("cards", ["Ann", "Bo", "Cy"])
    ann.sleep()
    bo.play("guess", rank=4)
    table.wait(20)
    cy.play("guess", rank=9)
    count = do.views(table).public.in_play.counts["Ann"]
    assert (do.game(table).last.guesser, count.sips) == ("Cy", 0)


def test_a_countdown_leaves_the_header_and_cursor_to_someone_betting_here(start_hilo_table):
    table = start_hilo_table("")
    ann = table.phone("Ann")
    table.start_game("dice", ["Ann", "Bo"])
    table.wait(3)
    table.press("higher")
    body = do.screen(table).body
    ann.sleep()
    table.wait(10.2)
    assert (do.screen(table).notice, do.screen(table).badges[-1]) == ("", "…10")
    table.wait(11)
    assert (do.screen(table).body, do.state(table).notes.away) == (body, {"Ann": "asleep"})


def test_bots_wait_while_the_only_person_is_on_a_break(start_hilo_table):
    table = start_hilo_table("")
    ann = table.phone("Ann")
    table.start_game("cards", ["Ann"])
    ann.play("break")
    table.wait(60)
    assert (do.game(table).guesses, do.screen(table).notice) == ((), "Waiting for players")
    do.menu(table, "Seats", "Ann", "Back in the game")
    table.wait(2)
    assert do.game(table).guesses


def test_the_buttons_offer_a_break_in_mid_turn_and_say_what_it_can_cost(start_hilo_table):
    table = start_hilo_table("")
    table.stack_deck(13)
    table.start_game("cards", ["Ann", "Bo", "Cy"])
    table.press("guess")
    table.press("higher")
    table.wait(3)
    do.menu(table, "Seats", "Bo")
    table.press(*["higher"] * do.labels(table).index("Take a break"))
    assert do.screen(table).body.note == "Skip 3 turns: you cannot win"
    do.choose(table, "Take a break")
    assert table.headline == "Cy: guess the card"


def test_the_table_answers_for_a_dealer_however_soon_it_would_go_idle(start_hilo_table):
    table = start_hilo_table('build = "bar"\n[idle]\nmove_after = 10')
    table.stack_deck(13)
    table.start_game("cards")
    table.press("guess")
    table.wait(DEALER_HAS - 1.5)
    assert table.board.countdown == 2
    table.wait(2)
    assert do.game(table).told

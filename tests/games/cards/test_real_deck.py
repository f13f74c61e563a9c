from random import Random

import pytest

from hilo_device.games import CardGame
from hilo_device.games.cards.rules import RANKS
from tests.support import people as do


@pytest.fixture
def table(hilo_table):
    do.start_cards(hilo_table, real=True)
    return hilo_table


def play(table, card):
    """The cursor's guesses against this card, up to the next turn."""
    guesses = []
    while len(guesses) < 2 and card not in guesses:
        guesses.append(table.board.body.cursor)
        table.press("guess")
        do.answer(table, guesses[-1], card)
    if card in guesses:
        table.press("guess")
    else:
        do.pick_rank(table, card)
    table.press("guess")
    return guesses


def test_a_whole_game_agrees_with_the_rules(table):
    deck = [*RANKS] * 3
    Random(5).shuffle(deck)
    game = CardGame.start(do.game(table).players, "Heart")
    for card in deck:
        if "stuck" in table.headline:
            do.choose(table, "Play on")
        assert do.hidden(table) is None
        game = game.play_turn(card, play(table, card))
    assert do.game(table) == game
    assert "Game over" in table.headline


def test_right_asks_again(table):
    table.press("guess", "guess", "lower")
    assert "higher or lower?" in table.headline
    assert do.game(table).last is None


def test_an_impossible_answer_can_be_given_again(table):
    do.pick_rank(table, 13)
    table.press("higher")
    do.choose(table, "Answer again")
    table.press("lower")
    assert do.game(table).told == "lower"


def test_a_wrong_first_answer_starts_the_turn_again(table):
    table.press("guess", "higher")
    do.pick_rank(table, 8)
    table.press("lower")
    do.choose(table, "Start the turn again")
    table.press("guess")
    assert table.headline == "Fish: guess the card"
    assert do.game(table).possible == tuple(RANKS)


def test_a_card_from_a_closed_pile_leads_to_a_recount(table):
    for _ in range(3):
        play(table, 13)
    table.press("guess", "higher")
    do.pick_rank(table, 12)
    table.press("higher")
    do.choose(table, "Fix the piles")
    do.pick_rank(table, 13)
    do.pick_rank(table, 12)
    table.press("guess")
    assert do.game(table).left[-2:] == (2, 1)
    play(table, 13)
    assert do.game(table).last.card == 13

"""Hi-Lo, through commands alone."""

from random import Random

from hilo_device.games import CardGame
from hilo_device.games.cards.commands import (
    Answer,
    Bluffed,
    CallCard,
    Concede,
    Guess,
    PlayBot,
    PlayOn,
    ShowCard,
    StartCards,
)
from hilo_device.games.cards.rules import RANKS, true_answer
from hilo_device.games.cards.table import secrets_of
from hilo_device.table.commands import BOT, BUTTONS, Reason
from hilo_device.table.ending import EndGame, Undo
from hilo_device.table.seating import Join, Leave, OpenLobby
from tests.support.core import Core


def test_a_whole_game_with_each_seat_acting_for_itself():
    core, cards = Core(seed=3), []
    core.do("Ann", OpenLobby("cards", 4), StartCards())
    owed = dict.fromkeys(core.game.players, 0)
    while not core.game.over:
        game = core.game
        card, guess = secrets_of(core.table.view_of(game.dealer)).card, game.middle
        core.do(game.guesser, Guess(guess))
        core.do(game.dealer, Answer(true_answer(guess, card) or "right"))
        if guess != card:
            core.do(game.guesser, Guess(guess := core.game.middle))
        cards.append(card)
        owed[game.dealer if guess == card else game.guesser] += abs(card - guess) or card
    assert (sorted(cards), core.game.drinks) == (sorted([*RANKS] * 3), owed)
    core.do("Bo", EndGame())
    assert core.play is None


def test_a_whole_game_with_real_cards_agrees_with_the_rules():
    core, deck = Core().start_cards(deck="real"), [*RANKS] * 3
    Random(5).shuffle(deck)
    game = CardGame.start(core.game.players, "Ann")
    for card in deck:
        core.do(game.guesser, Guess(core.game.middle))
        if told := true_answer(core.game.guesses[0], card):
            core.do(game.dealer, Answer(told))
            core.do(game.guesser, Guess(core.game.middle))
        assert core.card is None
        guesses = core.game.guesses
        core.do(game.dealer, ShowCard(card))
        game = game.play_turn(card, guesses)
    assert core.game == game
    assert game.over


def test_a_false_answer_is_announced_and_the_true_one_counts():
    core = Core().start_cards()
    guess = 1 if core.card > 1 else 13
    core.do("Bo", Guess(guess))
    assert Bluffed(true_answer(guess, core.card)) in core.do("Ann", Answer("right")).events
    assert core.card in core.game.possible


def test_the_tables_card_cannot_be_probed_by_naming_it():
    core = Core().start_cards()
    core.do("Bo", Guess(core.card))
    assert {core.refusal("Ann", ShowCard(rank)) for rank in RANKS} == {Reason.AGAINST_THE_RULES}


def test_one_person_gets_two_bots_which_nobody_else_can_play():
    core = Core().start_cards(1)
    assert [seat.bot for seat in core.view.seats] == [False, True, True]
    assert core.refusal(BUTTONS, Guess(7)) is Reason.NOT_YOUR_SEAT
    core.do(BOT, PlayBot())
    assert len(core.game.guesses) == 1


def test_the_stuck_dealer_may_play_on_and_give_up_later():
    core = Core().start_cards()
    assert core.refusal("Ann", Concede(mercy=True)) is Reason.AGAINST_THE_RULES
    while not core.play.offering_to_stop:
        core.hit()
    game = core.game
    core.do("Ann", PlayOn())
    assert not core.play.offering_to_stop
    core.do("Ann", Concede(mercy=False))
    assert (sum(core.play.owed), core.game.over) == (game.deck_sum, True)


def test_seats_join_and_leave_only_between_turns_and_keep_their_totals():
    core = Core().start_cards()
    owed = sum(core.miss())
    core.do(BUTTONS, Join("Di", after="Ann"))
    core.do("Bo", Leave("Bo"))
    core.do("Ann", Leave("Ann"))
    assert (core.game.players, core.game.dealer, core.game.misses) == (("Di", "Cy"), "Di", 0)
    assert core.refusal("Cy", Leave("Cy")) is Reason.TOO_FEW_SEATS
    core.do(BUTTONS, Join("Bo"), Guess(7))
    assert core.game.drinks["Bo"] == owed > 0
    assert core.refusal(BUTTONS, Join("Ed")) is Reason.NOT_NOW


def test_only_the_guesser_takes_back_a_guess_and_the_card_stays():
    core = Core().start_cards()
    card = core.card
    core.do("Bo", Guess(7))
    assert core.refusal("Cy", Undo()) is Reason.NOT_YOUR_SEAT
    core.do("Bo", Undo())
    assert (core.game.guesses, core.card) == ((), card)


def test_undo_past_an_answer_is_no_free_retry():
    core, cards = Core().start_cards(), set()
    for _ in range(8):
        cards.add(core.card)
        core.do(BUTTONS, Guess(7), Answer(None))
        assert core.view.undo.recorded
        assert core.refusal("Bo", Undo()) is Reason.NOT_YOUR_SEAT
        core.do(BUTTONS, Undo())
    assert (len(cards) > 3, sum(core.game.left)) == (True, 39)


def test_a_new_seat_neither_redraws_the_card_nor_brings_a_shown_one_back():
    core, cards = Core().start_cards(), set()
    first = core.card
    for _ in range(6):
        card = core.card
        core.do(BUTTONS, Join())
        assert core.card == card
        core.hit()
        core.do(BUTTONS, Undo(), Undo())
        assert len(core.game.players) == 3
        cards.add(core.card)
    assert len(cards - {first}) > 1


def test_a_new_dealer_gets_a_fresh_card_and_undo_gives_the_old_one_back_to_its_own_dealer():
    core, second = Core().start_cards(), set()
    first = core.card
    for _ in range(8):
        core.do("Ann", Leave("Ann"))
        second.add(core.card)
        core.do(BUTTONS, Undo())
        assert (core.game.dealer, core.card) == ("Ann", first)
    assert len(second) > 3


def test_calls_are_private_until_the_reveal_and_change_no_count():
    core, twin = Core().start_cards(4), Core().start_cards(4)
    card = core.card
    core.do("Cy", CallCard(card))
    core.do("Di", CallCard(card % 13 + 1))
    assert {core.refusal(seat, CallCard(5)) for seat in ("Ann", "Bo")} == {Reason.AGAINST_THE_RULES}
    assert (
        secrets_of(core.table.view_of("Cy")).call,
        secrets_of(core.table.view_of("Bo")).call,
    ) == (card, None)
    assert (core.play.callers, core.play.last_calls) == ({"Cy", "Di"}, {})
    core.hit(), twin.hit()
    assert (core.game, core.play.right_calls["Cy"], core.play.right_calls["Di"]) == (
        twin.game,
        1,
        0,
    )
    core.do(BUTTONS, Undo())
    assert (core.play.callers, core.play.right_calls["Cy"]) == (frozenset(), 0)

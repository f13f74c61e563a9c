from dataclasses import replace

import pytest

from hilo_device.games import HOUSE_RULES, CardGame, CardRules, IllegalMove

MISS = 2, [7, 4]  # costs the guesser 2
OTHER_MISS = 13, [7, 10]  # 3
HIT = 7, [7]


def start(players="ABCD", rules="published"):
    return CardGame.start(list(players), "A", HOUSE_RULES[rules])


def after(*turns, game=None):
    game = game or start()
    for card, guesses in turns:
        game = game.play_turn(card, guesses)
    return game


def with_only(*ranks):
    return replace(start(), left=tuple(2 if rank in ranks else 0 for rank in range(1, 14)))


def seats(game):
    return game.dealer, game.guesser, game.misses


def test_one_of_each_rank_starts_face_up_and_the_dealers_left_guesses():
    game = CardGame.start(["A", "B", "C"], "C")
    assert (sum(game.left), game.deck_sum, game.guesser) == (39, 273, "A")
    assert {game.pile(rank) for rank in range(1, 14)} == {1}


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ("A", "2 to 8"),
        ("ABCDEFGHI", "2 to 8"),
        ("ABA", "has a seat already"),
        ("BC", "A has no seat"),
        (["A", " "], "1 to 40"),
        (["A", "x" * 41], "1 to 40"),
        (["A", "B\x1b[2J"], "control character"),
    ],
)
def test_impossible_seats_are_refused(players, cause):
    with pytest.raises(IllegalMove, match=cause):
        start(players)


@pytest.mark.parametrize("guesses", [[9], [7, 9]])
def test_a_hit_on_either_guess_costs_the_dealer_the_rank(guesses):
    assert after((9, guesses)).drinks == {"A": 9, "B": 0, "C": 0, "D": 0}


def test_a_miss_costs_the_guesser_the_distance_from_the_second_guess():
    assert after((9, [7, 13])).drinks == {"A": 0, "B": 4, "C": 0, "D": 0}


def test_the_second_miss_running_drinks_and_takes_the_deck():
    assert (start().miss_passes_deck, after(MISS).miss_passes_deck) == (False, True)
    game = after(MISS, OTHER_MISS)
    assert (game.drinks["C"], game.last.deck_to, *seats(game)) == (3, "C", "C", "D", 0)


def test_a_hit_ends_the_run_of_misses_and_the_guess_passes_over_the_dealer():
    assert seats(after(MISS, HIT, MISS)) == ("A", "B", 1)


def test_with_two_players_one_guessers_two_misses_pass_the_deck():
    assert seats(after(MISS, MISS, game=start("AB"))) == ("B", "A", 0)


def test_a_pile_of_four_closes_its_rank():
    game = after(HIT, HIT, HIT)
    assert game.pile(7) == 4
    assert 7 not in game.possible
    with pytest.raises(IllegalMove, match="Seven cannot be guessed: that rank is closed"):
        game.guess(7)


@pytest.mark.parametrize("rank", [3, 7])
def test_the_answer_rules_out_second_guesses(rank):
    game = start().guess(7).answer("higher")
    assert game.possible == (8, 9, 10, 11, 12, 13)
    with pytest.raises(IllegalMove, match="the answer was higher than Seven"):
        game.guess(rank)


def test_the_cursor_starts_on_the_lower_of_two_middles():
    assert start().middle == 7
    assert start().guess(7).answer("lower").middle == 3
    assert with_only(1, 2, 12, 13).middle == 2


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda g: g.answer("higher"), "after the first guess"),
        (lambda g: g.reveal(7), "only after a guess"),
        (lambda g: g.guess(True), "a rank is"),
        (lambda g: g.guess(7).guess(8), "has not answered"),
        (lambda g: g.guess(7).reveal(8), "followed by a second"),
        (lambda g: g.guess(13).answer("higher"), "no card higher than King"),
        (lambda g: g.guess(7).answer("lower").answer("lower"), "answers once"),
        (lambda g: g.guess(7).answer("lower").reveal(3), "only after a guess"),
        (lambda g: g.guess(7).answer("lower").guess(3).reveal(9), "the answer was lower"),
        (lambda g: g.guess(7).join("E"), "between turns"),
        (lambda g: g.guess(7).leave("D"), "between turns"),
        (lambda g: g.give_up(), "not stuck"),
        (lambda g: g.show_mercy(), "not stuck"),
        (lambda g: g.recount(5, 6), "no Five has been played"),
        (lambda g: g.leave("B").leave("C").leave("D"), "2 to 8"),
    ],
)
def test_a_move_out_of_its_place_is_refused(move, cause):
    with pytest.raises(IllegalMove, match=cause):
        move(start())


def test_the_game_ends_with_the_39th_card():
    turns = [(card, [card]) for card in range(1, 14)] * 3
    assert not after(*turns[:-1]).over
    assert after(*turns).ending == "last-card"
    with pytest.raises(IllegalMove, match="over"):
        after(*turns, HIT)


def test_three_open_ranks_bring_the_offer_which_is_never_forced():
    assert not with_only(1, 2, 5, 13).stuck
    stuck = with_only(2, 5, 13)
    assert stuck.stuck
    assert not stuck.play_turn(5, [5]).over
    gave_up, spared = stuck.give_up(), stuck.show_mercy()
    assert (gave_up.ending, gave_up.drinks["A"], sum(gave_up.left)) == ("gave-up", 40, 0)
    assert (spared.ending, spared.drinks) == ("mercy", stuck.drinks)


def test_a_player_who_leaves_and_comes_back_keeps_their_total():
    game = after(MISS).leave("B")
    assert (game.players, game.drinks["B"]) == (("A", "C", "D"), 2)
    game = game.join("B", after="C").join("E")
    assert (game.players, game.drinks["B"], game.drinks["E"]) == (tuple("ACBDE"), 2, 0)


def test_a_leaving_dealer_passes_the_deck_left_and_the_run_restarts():
    assert seats(after(MISS).leave("A")) == ("B", "C", 0)
    assert seats(start().leave("A")) == ("B", "C", 0)


def test_a_leaving_guesser_passes_the_guess_left_over_the_dealer():
    assert seats(after(HIT, MISS).leave("D")) == ("A", "B", 1)


def test_a_recount_fixes_the_piles_and_restarts_the_turn():
    game = after(HIT, HIT, HIT).guess(5).recount(found=7, missing=8)
    assert (game.pile(7), game.pile(8), game.guesses, game.drinks["A"]) == (3, 2, (), 21)


def test_a_full_deck_has_52_cards_and_an_empty_layout():
    game = start(rules="full-deck")
    assert (sum(game.left), game.pile(1)) == (52, 0)
    assert 7 in after(HIT, HIT, HIT, game=game).possible


def test_under_three_misses_the_deck_goes_to_the_dealers_left():
    game = after(MISS, MISS, game=start("ABCDE", "three-misses"))
    assert seats(game) == ("A", "D", 2)
    assert seats(after(MISS, game=game)) == ("B", "E", 0)


@pytest.mark.parametrize(
    ("rules", "costs"),
    [
        ("screw-the-dealer", [10, 5]),
        ("six-three", [6, 3]),
        ("five-three", [5, 3]),
        ("four-two", [4, 2]),
    ],
)
def test_a_fixed_penalty_depends_on_which_guess_hit(rules, costs):
    game = start(rules=rules)
    assert [game.play_turn(13, guesses).drinks["A"] for guesses in ([13], [7, 13])] == costs


@pytest.mark.parametrize(
    "rule",
    [
        {"misses_to_pass": 0},
        {"deck_passes_to": "right"},
        {"dealer_pays": (5,)},
        {"dealer_pays": (5, -1)},
    ],
)
def test_impossible_house_rules_are_refused(rule):
    with pytest.raises(IllegalMove):
        CardRules(**rule)

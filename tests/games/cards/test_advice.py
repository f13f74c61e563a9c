from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hilo_device.games import HOUSE_RULES, CardGame, IllegalMove
from hilo_device.games.cards.advice import AIMS, best_guess, best_plan, hit_chance
from tests.cases.reading import cases

FULL = (3,) * 13
decks = st.tuples(*[st.integers(0, 3)] * 13).filter(any)
small_decks = st.dictionaries(st.integers(0, 12), st.integers(1, 3), min_size=1, max_size=6).map(
    lambda counts: tuple(counts.get(place, 0) for place in range(13))
)
house_rules = st.sampled_from(["published", "screw-the-dealer"]).map(HOUSE_RULES.get)


def game_with(left, rules=HOUSE_RULES["published"]):
    return replace(CardGame.start(["Ann", "Bo"], "Ann", rules), left=left)


def played(game, first, lower, higher):
    """A plan's hit chance and expected drinks, from playing it against every card."""
    hit = own = dealer = Fraction(0)
    for card in game.open_ranks:
        guesses = [first] if card == first else [first, lower if card < first else higher]
        after = game.play_turn(card, guesses)
        chance = Fraction(game.left[card - 1], sum(game.left))
        hit += chance * after.last.hit
        own += chance * after.drinks["Bo"]
        dealer += chance * after.drinks["Ann"]
    return hit, own, dealer


def every_plan(game):
    for first in game.open_ranks:
        lowers = [rank for rank in game.open_ranks if rank < first] or [None]
        highers = [rank for rank in game.open_ranks if rank > first] or [None]
        yield from product([first], lowers, highers)


@pytest.mark.parametrize("case", cases("advice"))
def test_each_plan_is_worth_what_the_worked_example_says(case):
    for aim, worth in case["best"].items():
        plan = best_plan(case["left"], aim)
        expected = tuple(Fraction(worth[key]) for key in ("hit", "own", "dealer"))
        assert (plan.hit, plan.own, plan.dealer) == expected
        game = game_with(tuple(case["left"]))
        assert played(game, plan.first, plan.if_lower, plan.if_higher) == expected


@settings(max_examples=10)
@given(small_decks, house_rules)
def test_no_plan_beats_the_best(left, rules):
    game = game_with(left, rules)
    worths = [played(game, *plan) for plan in every_plan(game)]
    wants = {
        "safe": lambda w: (w[0], -w[1], w[2]),
        "sober": lambda w: (-w[1], w[0], w[2]),
        "mean": lambda w: (w[2], w[0], -w[1]),
    }
    for aim, want in wants.items():
        plan = best_plan(left, aim, rules)
        assert (plan.hit, plan.own, plan.dealer) == max(worths, key=want)


@given(decks, st.sampled_from(list(AIMS)))
def test_guess_by_guess_follows_the_plan(left, aim):
    game, plan = game_with(left), best_plan(left, aim)
    assert best_guess(game, aim) == plan.first
    for told, second in (("lower", plan.if_lower), ("higher", plan.if_higher)):
        if second:
            assert best_guess(game.guess(plan.first).answer(told), aim) == second


@given(decks)
def test_the_best_hit_chance_is_the_safe_plans(left):
    game = game_with(left)
    assert max(hit_chance(game, rank) for rank in game.possible) == best_plan(left, "safe").hit


def test_on_a_full_deck_two_to_queen_hit_three_times_in_thirteen():
    chances = [hit_chance(game_with(FULL), rank) * 13 for rank in range(1, 14)]
    assert chances == [2, *[3] * 11, 2]


def test_a_second_guess_counts_only_the_cards_the_answer_left():
    game = game_with((3,) * 10 + (1, 0, 2)).guess(10).answer("higher")
    assert [hit_chance(game, rank) for rank in (9, 11, 12, 13)] == [
        0,
        Fraction(1, 3),
        0,
        Fraction(2, 3),
    ]


@pytest.mark.parametrize(
    ("left", "aim", "cause"),
    [
        ((3,) * 12, "safe", "13 counts"),
        ((0,) * 13, "safe", "no card is left"),
        ((4,) + (3,) * 12, "safe", "Ace: the deck holds 0 to 3"),
        ((3,) * 12 + (-1,), "safe", "King"),
        (FULL, "kind", "safe, sober, mean"),
    ],
)
def test_an_impossible_question_is_refused(left, aim, cause):
    with pytest.raises(IllegalMove, match=cause):
        best_plan(left, aim)

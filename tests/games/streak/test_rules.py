import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product

import pytest

from hilo_device.cli import main
from hilo_device.engine.rules import IllegalMove
from hilo_device.games.streak.rules import StreakGame
from hilo_device.games.streak.simulate import STRATEGIES, run_length
from hilo_device.records.replay import replay, result_of
from tests.support.records import stats_of

SMALL = (1, 1, 2, 2, 3, 4)
ORDERS = sorted(set(permutations(SMALL)))


def by_hand(cards, calls):
    """The run, and how many cards were seen."""
    run = 0
    for seen, (old, new, call) in enumerate(zip(cards, cards[1:], calls, strict=False), 2):
        if new != old and (new > old) != (call == "higher"):
            return run, seen
        run += new != old
    return run, len(cards)


def test_every_order_of_a_small_deck_against_every_sequence_of_calls():
    for cards, calls in product(ORDERS, product(("higher", "lower"), repeat=len(SMALL) - 1)):
        game = StreakGame.start(["Ann"], SMALL).deal("Ann", cards[0])
        for call, card in zip(calls, cards[1:], strict=True):
            game = game if game.over else game.turn(call, card)
        assert (game.runs["Ann"], len(game.seen), game.over) == (*by_hand(cards, calls), True)


@cache
def expected_run(up, left, counting):
    """By probability alone, with no deck to play through."""
    known = left if counting else SMALL
    higher = sum(card > up for card in known) >= sum(card < up for card in known)
    return sum(
        Fraction((card != up) + expected_run(card, left[:at] + left[at + 1 :], counting), len(left))
        for at, card in enumerate(left)
        if card == up or (card > up) == higher
    )


def test_the_simulated_players_get_the_exact_mean_run():
    means = {}
    for name, strategy in STRATEGIES.items():
        means[name] = Fraction(sum(run_length(order, strategy) for order in ORDERS), len(ORDERS))
        starts = [(up, SMALL[:at] + SMALL[at + 1 :]) for at, up in enumerate(SMALL)]
        exact = sum(expected_run(*start, name == "counting") for start in starts) / len(SMALL)
        assert means[name] == exact
    assert means["counting"] > means["not_counting"]


def test_simulate_gives_the_lengths_of_both_players_runs(capsys):
    assert main(["simulate", "streak", "--games", "300", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    for player in (printed["counting"], printed["not_counting"]):
        runs = list(Counter(dict(enumerate(player["lengths"]))).elements())
        assert (len(runs), sum(runs) / 300) == (300, player["mean_run"])


def record(*turns, second_run=None):
    events = [{"after": 0, "event": "run", "player": "Ann", "card": 7}]
    if second_run:
        events.append({"after": second_run[0], "event": "run", "player": second_run[1], "card": 7})
    turns = [{"call": call, "card": card} for call, card in turns]
    return {"game": "streak", "players": ["Ann", "Bo"], "turns": turns, "events": events}


def test_a_record_gives_its_runs_winners_and_statistics():
    game = record(("higher", 9), ("lower", 9), ("lower", 13), ("lower", 8), second_run=(3, "Bo"))
    assert result_of(replay(game)) == {
        "players": ["Ann", "Bo"],
        "runs": {"Ann": 1, "Bo": 0},
        "over": True,
        "winners": ["Ann"],
    }
    totals = {"games": 2, "runs": 4, "calls": 8, "right": 2, "longest": {"Ann": 1, "Bo": 0}}
    assert stats_of([game, game])["streak"] == totals


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (record(*[("lower", 7)] * 4), "turn 4: the deck has no 7 left"),
        (record(("lower", 14)), "turn 1: the deck has no 14"),
        (record(("lower", 9), ("lower", 2)), "turn 2: no run is under way"),
        (record(("hihger", 9)), 'did you mean "higher"'),
        (record(("lower", 9), second_run=(1, "Ann")), "Ann cannot begin a run now"),
        (record(("lower", 2), second_run=(1, "Bo")), "Bo cannot begin a run now"),
    ],
)
def test_an_illegal_record_is_refused_with_its_cause(game, message):
    with pytest.raises(IllegalMove, match=message):
        replay(game)

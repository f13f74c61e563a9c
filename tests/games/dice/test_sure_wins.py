"""Bets that together cannot lose: which payouts make them, and the rule that bars them."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from hilo_device.engine.play import replay_moves
from hilo_device.games import DiceGame, DiceRules, IllegalMove, Roll
from hilo_device.games.dice.advice import allows_sure_win, bot_stakes
from hilo_device.games.dice.moves import DiceOpened, Staked
from hilo_device.games.dice.spots import EVERY_ROLL, MAIN_SPOTS, RED_FACES, SPOTS
from hilo_device.records import replay

BARRED = DiceRules(sure_wins=False)
RIDING = DiceRules("casino", "ride", sure_wins=False)
GENEROUS_REDS = replace(RIDING, payouts=dict.fromkeys(RED_FACES, Fraction(7)))
TIE = Roll((2, 4), 4)


def holding(rules, **stakes):
    game = DiceGame.start({"Ann": 100}, rules)
    for spot, stake in stakes.items():
        game = game.bet("Ann", spot, stake)
    return game


def paying(*pays):
    return replace(BARRED, payouts=dict(zip(MAIN_SPOTS, map(Fraction, pays), strict=True)))


def test_the_library_plays_as_published():
    game = holding(DiceRules(), hi=30, lo=30, **{"in": 30})
    assert {game.settle(roll).standing("Ann") for roll in EVERY_ROLL} == {0, 30, 60}
    assert game.rules.rounds is None


@pytest.mark.parametrize(
    ("rules", "two"),
    [
        (BARRED, True),
        (RIDING, True),
        (replace(BARRED, paytable="balanced"), False),
        (replace(RIDING, paytable="balanced"), False),
        (paying(2, 2, 2), False),  # covering only breaks even
        (paying(2, 2, "201/100"), True),
        (paying(1, 9, 9), True),  # though not with equal stakes
    ],
)
def test_the_payouts_decide_whether_a_third_main_bet_is_taken(rules, two):
    game = holding(rules, hi=3, lo=3)
    assert allows_sure_win(replace(rules, sure_wins=True)) is two
    if two:
        with pytest.raises(IllegalMove, match="two of hi, lo and in"):
            game.set_stake("Ann", "in", 3)
    else:
        assert game.bet("Ann", "in", 3).staked("Ann") == 9


def test_riding_bets_count_for_players_and_bots():
    game = holding(RIDING, hi=3, lo=3).settle(TIE)
    with pytest.raises(IllegalMove):
        game.bet("Ann", "in", 3)
    chosen = {
        spot for seed in range(60) for spot in bot_stakes(game, "Ann", Random(seed).randrange)
    }
    assert chosen & set(MAIN_SPOTS) == {"hi", "lo"}


def test_repeating_stops_at_two():
    game = holding(BARRED, hi=3, lo=3).settle(TIE).bet("Ann", "in", 3)
    assert game.repeatable("Ann") == {"hi": 3}


def test_one_move_may_swap_a_main_bet_in_any_order():
    two = Staked((("Ann", "hi", 3), ("Ann", "lo", 3)))
    swap = Staked((("Ann", "in", 3), ("Ann", "hi", 0)))
    play = replay_moves([DiceOpened({"Ann": 100}, BARRED), two, swap])
    assert play.game.bets == {"Ann": {"lo": 3, "in": 3}}


def test_a_sure_win_on_the_houses_side_bets_is_refused_however_it_is_reached():
    five = holding(GENEROUS_REDS, hi=3, **{f"red-{face}": 3 for face in range(1, 6)})
    with pytest.raises(IllegalMove, match="sure win"):
        five.bet("Ann", "red-6", 3)
    risky = five.bet("Ann", "odd", 20).bet("Ann", "red-6", 3)
    with pytest.raises(IllegalMove, match="sure win"):
        risky.set_stake("Ann", "odd", 0)


def test_a_record_is_held_to_the_rule_only_if_it_carries_it():
    bets = [{"player": "Ann", "on": spot, "stake": 30} for spot in MAIN_SPOTS]
    record = {"game": "dice", "form": "steward", "chips": {"Ann": 100}}
    record["rounds"] = [{"bets": bets, "white": [1, 2], "red": 6}]
    assert replay(record).chips == replay(record | {"format": 2}).chips == {"Ann": 130}
    with pytest.raises(IllegalMove, match="round 1: Ann may hold two"):
        replay(record | {"format": 3, "sure_wins": False})


@pytest.mark.parametrize(
    ("left_out", "rolls"),
    [
        ("hi", [(1, 4, 1), (2, 3, 3), (2, 4, 5), (2, 5, 2), (2, 5, 6), (3, 4, 4)]),
        ("lo", [(1, 4, 4), (2, 4, 1), (2, 5, 5), (2, 5, 6), (3, 5, 2), (4, 6, 3)]),
        ("in", [(1, 4, 1), (2, 5, 3), (2, 5, 4), (2, 5, 5), (2, 5, 6), (3, 5, 2)]),
    ],
)
def test_any_stakes_on_two_main_bets_and_the_printed_side_bets_can_lose(left_out, rolls):
    """No spot gains over these six rolls and each main bet loses, so any mix loses on one."""
    for name in set(RIDING.spots) - {left_out}:
        outcomes = [SPOTS[name].outcome(Roll((a, b), red)) for a, b, red in rolls]
        total = sum(RIDING.net(name, 6, outcome) for outcome in outcomes)
        assert total < 0 if SPOTS[name].main else total <= 0, name

from fractions import Fraction
from itertools import permutations, product

import pytest

from hilo_device.games import DiceGame, DiceRules, IllegalMove, Roll, odds
from hilo_device.games.dice.spots import SPOTS, parse_payout

HI, LO, TIE = Roll((2, 4), 6), Roll((2, 4), 1), Roll((2, 4), 4)
CASINO, RIDE = DiceRules("casino"), DiceRules("casino", "ride")
EVERY_ROLL = [Roll((a, b), red) for a, b, red in product(range(1, 7), repeat=3)]


def mat(rules=CASINO, chips=100, **stakes):
    game = DiceGame.start({"Ann": chips, "Bo": 100}, rules)
    for spot, stake in stakes.items():
        game = game.bet("Ann", spot.replace("_", "-"), stake)
    return game


@pytest.mark.parametrize(
    ("dice", "winners"),
    [
        ((2, 4, 5), "hi red-5"),
        ((5, 4, 3), "lo no-in red-3 straight"),
        ((1, 6, 2), "in no-hi no-lo red-2"),  # 6 and 1 are not adjacent, and straights do not wrap
        ((5, 6, 1), "lo no-hi no-in red-1"),
        ((3, 3, 3), "no-in doubles red-3 odd"),
        ((2, 2, 6), "hi no-in doubles red-6 even"),
        ((5, 1, 3), "in no-lo red-3 odd skip-straight skip-odd"),
        ((6, 4, 2), "lo no-hi red-2 even skip-straight skip-even"),
    ],
)
def test_the_spots_that_win_are_called_with_nobody_seated(dice, winners):
    game = DiceGame.start({}, CASINO).settle(Roll(dice[:2], dice[2]))
    assert game.last.winners == tuple(winners.split())


def test_skip_odd_is_exactly_one_three_five():
    wins = {(*roll.white, roll.red) for roll in EVERY_ROLL if SPOTS["skip-odd"].wins(roll)}
    assert wins == set(permutations((1, 3, 5)))


@pytest.mark.parametrize("form", ["steward", "casino"])
@pytest.mark.parametrize("paytable", ["printed", "balanced"])
def test_settling_all_216_rolls_pays_each_spot_its_edge(form, paytable):
    rules = DiceRules(form, paytable=paytable)
    game = mat(rules, 1000, **dict.fromkeys(rules.spots, 30))
    payments = [payment for roll in EVERY_ROLL for payment in game.settle(roll).last.payments]
    for spot in rules.spots:
        net = sum(payment.net for payment in payments if payment.spot == spot)
        assert Fraction(net, 30 * 216) == odds(rules, spot).player_edge
        assert paytable == "printed" or net <= 0


@pytest.mark.parametrize("form", ["steward", "casino"])
def test_equal_stakes_on_the_printed_main_bets_cannot_lose(form):
    game = mat(DiceRules(form), **{"hi": 3, "lo": 3, "in": 3})
    assert min(game.settle(roll).standing("Ann") for roll in EVERY_ROLL) == 0


def test_a_win_pays_profit_and_stake_from_the_bank():
    game = mat(DiceRules(), hi=5, lo=2).settle(HI)
    assert (game.chips["Ann"], game.bank, game.last.net("Ann"), game.bets) == (113, -13, 13, {})


def test_a_stake_is_paid_as_one_sum_rounded_down():
    assert mat(hi=1).bet("Ann", "hi", 1).settle(HI).standing("Ann") == 5


def test_arithmetic_is_exact_past_the_reach_of_floats():
    stake = 3 * 10**20 + 3
    assert mat(chips=stake, hi=stake).settle(HI).standing("Ann") == 8 * 10**20 + 8


def test_stakes_are_stepped_so_that_nothing_is_rounded():
    rules = DiceRules("casino", min_stake=4, max_stake=12)
    assert list(rules.stakes("hi", 100)) == [6, 9, 12]
    assert list(rules.stakes("no-in", 9)) == [4, 6, 8]
    assert list(DiceRules("casino", max_stake=2).stakes("hi", 100)) == [1, 2]


def test_a_tie_returns_main_bets_and_settles_side_bets():
    assert mat(hi=3, red_4=1, doubles=2).settle(TIE).chips["Ann"] == 103


def test_a_riding_bet_is_locked_may_be_added_to_and_backs_side_bets():
    game = mat(RIDE, hi=3).settle(TIE)
    assert (game.chips["Ann"], game.riding) == (97, {"Ann": {"hi": 3}})
    with pytest.raises(IllegalMove, match="riding"):
        game.set_stake("Ann", "hi", 0)
    assert game.bet("Ann", "red-6", 1).bet("Ann", "hi", 3).settle(HI).standing("Ann") == 21


def test_a_riding_bet_is_returned_on_leaving_and_on_closing():
    game = mat(RIDE, hi=3).settle(TIE)
    for ended in (game.leave("Ann"), game.close()):
        assert (ended.chips["Ann"], ended.riding, ended.bets) == (100, {}, {})


def test_withdrawing_the_last_main_bet_withdraws_the_side_bets():
    game = mat(hi=3, lo=3, odd=1).set_stake("Ann", "hi", 0)
    assert game.bets == {"Ann": {"lo": 3, "odd": 1}}
    game = game.set_stake("Ann", "lo", 0)
    assert (game.bets, game.chips["Ann"]) == ({}, 100)


def test_repeating_tops_up_and_does_not_double_a_riding_bet():
    assert mat(RIDE, hi=3, odd=2).settle(TIE).repeatable("Ann") == {"odd": 2}


def test_repeating_skips_what_the_player_cannot_afford():
    game = mat(chips=17, hi=9, odd=1, **{"in": 3}).settle(LO)
    assert game.repeatable("Ann") == {"in": 3, "odd": 1}
    assert mat(chips=12, hi=9, odd=1).settle(LO).repeatable("Ann") == {}


def test_a_refill_is_for_a_broke_player_and_counts_against_them():
    game = mat(chips=6, hi=6)
    assert not game.broke("Ann")  # she may yet take it back
    game = game.settle(LO).refill("Ann", 50)
    assert (game.chips["Ann"], game.standing("Ann"), game.refills) == (50, -6, {"Ann": 1})


def test_a_player_who_comes_back_has_their_old_purse():
    game = mat(hi=6).settle(LO).leave("Ann").join("Cy", 40).join("Ann", 500, after="Bo")
    assert (game.players, game.chips) == (("Bo", "Ann", "Cy"), {"Ann": 94, "Bo": 100, "Cy": 40})


def test_the_houses_own_payout_overrules_the_paytable():
    rules = DiceRules(payouts={"hi": parse_payout("5 : 2")})
    assert mat(rules, hi=2).settle(HI).standing("Ann") == 5


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda: mat(DiceRules(), hi=1, odd=1), "Steward's Game has none"),
        (lambda: mat(odd=1), "needs a main bet"),
        (lambda: mat(hi=1).bet("Bo", "odd", 1), "Bo needs a main bet"),
        (lambda: mat(hi=101), "100 chips left"),
        (lambda: mat(hi=0), "1 or more"),
        (lambda: mat(hi=1.0), "whole number"),
        (lambda: mat(middle=1), "no spot"),
        (lambda: mat(DiceRules(min_stake=5), hi=4), "under the limit"),
        (lambda: mat(DiceRules(max_stake=5), hi=4).bet("Ann", "hi", 2), "over the limit"),
        (lambda: mat().bet("Cy", "hi", 1), "no seat"),
        (lambda: mat().lock().bet("Ann", "hi", 1), "locked"),
        (lambda: mat().close().settle(HI), "over"),
        (lambda: mat().refill("Ann", 100), "no refill"),
        (lambda: DiceRules("steward", "ride"), "ride only in the Casino"),
        (lambda: DiceRules(min_stake=5, max_stake=4), "below the smallest"),
        (lambda: Roll((0, 1), 1), "1 to 6"),
        (lambda: parse_payout("3:0"), "1 to 999"),
    ],
)
def test_what_the_rules_forbid_is_refused(move, cause):
    with pytest.raises(IllegalMove, match=cause):
        move()

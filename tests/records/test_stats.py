from random import Random

import pytest

from hilo_device.games.dice.records import p_value
from tests.support.records import stats_of


def verdicts(rolls, source):
    rounds = [{"white": list(roll[:2]), "red": roll[2], "source": source} for roll in rolls]
    stats = stats_of([{"game": "dice", "form": "steward", "chips": {}, "rounds": rounds}])
    return [die["verdict"] for die in stats["dice"]["faces"][source].values()]


def fair_rolls():
    random = Random(1)
    return [random.choices(range(1, 7), k=3) for _ in range(300)]


def test_hits_and_time_with_the_deck_are_counted_by_player():
    played = [(7, [7], "21:00:30"), (9, [7, 9], "21:01:00"), (2, [7, 4], "23:00:00")]
    played += [(2, [7, 4], "23:00:15"), (5, [5], "23:00:35")]
    record = {"game": "cards", "players": ["Ann", "Bo"], "dealer": "Ann"}
    record["started"] = "2026-03-14T21:00:00Z"
    record["turns"] = [{"card": c, "guesses": g, "at": f"2026-03-14T{t}Z"} for c, g, t in played]
    assert stats_of([record, record])["cards"] == {
        **{"games": 2, "finished": 0, "turns": 10, "hits": 6},
        "players": {
            "Ann": {"games": 2, "turns": 2, "hits": 2, "first_guess_hits": 2}
            | {"turns_dealt": 8, "longest_deal": 4, "seconds_dealing": 150},
            "Bo": {"games": 2, "turns": 8, "hits": 4, "first_guess_hits": 2}
            | {"turns_dealt": 2, "longest_deal": 1, "seconds_dealing": 40},
        },
    }


def test_chips_count_refills_and_faces_count_the_corrected_roll():
    round_ = {"bets": [{"player": "Ann", "on": "hi", "stake": 5}], "white": [2, 4], "red": 1}
    round_ |= {"source": "keyed", "misread": [{"white": [2, 4], "red": 6, "source": "sensed"}]}
    record = {"game": "dice", "form": "steward", "chips": {"Ann": 5}, "rounds": [round_]}
    record["events"] = [{"after": 1, "event": "refill", "player": "Ann", "chips": 100}]
    dice = stats_of([record])["dice"]
    assert dice["players"]["Ann"] == {
        "games": 1,
        "rounds": 1,
        "banked": 0,
        "staked": 5,
        "net": -5,
        "refills": 1,
    }
    assert dice["faces"]["sensed"]["red"] == {
        "counts": [1, 0, 0, 0, 0, 0],
        "p": None,
        "verdict": "too few rolls",
    }


@pytest.mark.parametrize(("chi_squared", "p"), [(1.145, 0.95), (11.070, 0.05), (20.515, 0.001)])
def test_p_matches_the_tables_for_five_degrees_of_freedom(chi_squared, p):
    apart = round((chi_squared * 10**8 / 2) ** 0.5)
    assert p_value([10**8 + apart, 10**8 - apart, *[10**8] * 4]) == pytest.approx(p, rel=0.005)


def test_fair_dice_pass_and_a_loaded_one_is_picked_out():
    rolls = fair_rolls()
    assert verdicts(rolls, "sensed") == ["looks fair"] * 4
    for roll in rolls[::5]:
        roll[2] = 6
    assert verdicts(rolls, "sensed") == [*["looks fair"] * 3, "suspect"]


@pytest.mark.parametrize("source", ["keyed", "sensed"])
def test_fair_whites_given_lower_first_are_not_called_loaded(source):
    rolls = [[*sorted(roll[:2]), roll[2]] for roll in fair_rolls()]
    assert verdicts(rolls, source) == [*["judged together"] * 2, *["looks fair"] * 2]

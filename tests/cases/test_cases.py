"""Every worked example, through the command line."""

import json

import pytest

from tests.cases.reading import case_name, cases
from tests.support.running import hilo

CAUSES = {
    "fifth-card-of-a-rank": "turn 4: Five cannot be the card: that rank is closed",
    "guess-of-a-closed-rank": "turn 4: Five cannot be guessed: that rank is closed",
    "second-guess-against-the-answer": "turn 1: Three cannot be guessed: the answer was higher",
    "second-guess-after-a-hit": "turn 1: the first guess was right",
    "third-guess": "turn 1: a turn has two guesses at most",
    "rank-fourteen": "turn 1: a rank is 1 (Ace) to 13 (King), not 14",
    "one-player": "seats 2 to 8 players, not 1",
    "side-bet-in-the-stewards-game": "round 1: doubles is a side bet",
    "side-bet-without-a-main-bet": "round 1: Ann needs a main bet",
    "riding-in-the-stewards-game": "ride only in the Casino Game",
    "stake-over-the-purse": "round 1: Ann cannot stake 60 with 40 chips left",
    "negative-stake": "round 1: bet 1: a stake is 1 chip or more, not -3",
    "die-shows-seven": "round 1: a die shows 1 to 6, not 7",
}


@pytest.mark.parametrize("case", cases("cards") + cases("dice"), ids=case_name)
def test_a_record_gives_its_result(case):
    result = hilo("replay", "-", "--json", stdin=json.dumps(case["record"])).json
    assert {key: result[key] for key in case["result"]} == case["result"]


@pytest.mark.parametrize("case", cases("refused"), ids=case_name)
def test_an_illegal_record_is_refused_for_its_own_fault(case):
    ran = hilo("replay", "-", "--json", stdin=json.dumps(case["record"]))
    assert (ran.status, ran.out) == (2, "")
    assert CAUSES[case["name"]] in ran.err


@pytest.mark.parametrize("case", cases("odds"))
def test_odds(case):
    assert (
        hilo("odds", "--form", case["form"], "--paytable", case["paytable"], "--json").json == case
    )


@pytest.mark.parametrize("case", cases("advice"))
def test_advice(case):
    advice = hilo("advise", "--left", ",".join(map(str, case["left"])), "--json").json
    for plan in advice["best"].values():
        del plan["first"], plan["if_lower"], plan["if_higher"]
    assert advice == case

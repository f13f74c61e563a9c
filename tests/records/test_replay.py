from copy import deepcopy
from itertools import permutations

import pytest

from hilo_device.games import IllegalMove
from hilo_device.records import replay
from hilo_device.records.replay import MAX_NAMES

TURN = {"card": 9, "guesses": [7, 13], "at": "2026-03-14T21:00:00Z"}
JOIN = {"after": 1, "event": "join", "player": "Cy", "left_of": "Ann", "bot": True}
CARDS = {"game": "cards", "players": ["Ann", "Bo"], "dealer": "Ann", "turns": [TURN]}
BET = {"player": "Ann", "on": "hi", "stake": 3}
ROUND = {"bets": [BET], "white": [2, 4], "red": 5}
DICE = {"game": "dice", "form": "casino", "chips": {"Ann": 100}, "rounds": [ROUND]}
CLOSE = {"after": 0, "event": "close"}


def test_events_happen_after_the_turn_that_they_name():
    game = replay(CARDS | {"turns": [TURN] * 3, "events": [JOIN | {"left_of": "Bo"}]})
    assert (game.dealer, game.drinks) == ("Bo", {"Ann": 0, "Bo": 8, "Cy": 4})


def test_the_order_of_a_rounds_bets_does_not_matter():
    bets = [BET | {"stake": 1}, BET | {"stake": 2}, BET | {"on": "red-5"}]
    records = [DICE | {"rounds": [ROUND | {"bets": list(b)}]} for b in permutations(bets)]
    assert {replay(record | {"min_stake": 3}).bank for record in records} == {-23}


def test_physical_chips_need_no_seats_or_bets():
    game = replay(DICE | {"chips": {}, "rounds": [{"white": [2, 4], "red": 3}]})
    assert game.last.winners == ("in", "red-3", "straight")


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ([CARDS], "a record must be an object, not a list"),
        ({}, '"game" is missing'),
        ({"Game": "cards"}, 'unknown key "Game"; did you mean "game"?'),
        (CARDS | {"game": "card"}, 'did you mean "cards"?'),
        (CARDS | {"format": 4, "new": 1}, "formats 1 to 3, not 4; update"),
        (CARDS | {"dealr": "Ann"}, 'unknown key "dealr"; did you mean "dealer"?'),
        (CARDS | {"chips": {}}, 'unknown key "chips"; expected one of: format, game'),
        (CARDS | {"dealer": "\x1b[2J"}, r"'\x1b[2J' has a control character"),
        (CARDS | {"\x1b[2J": 1}, r'unknown key "\u001b[2J"'),
        (CARDS | {"bots": ["Cy"]}, "Cy has no seat"),
        (CARDS | {"started": "Friday"}, '"started" must be a time'),
        (CARDS | {"rules": "sixthree"}, 'did you mean "six-three"?'),
        (CARDS | {"rules": {"ful_deck": True}}, 'rules: unknown key "ful_deck"; did you mean'),
        (CARDS | {"rules": {"dealer_pays": [1]}}, "two numbers"),
        (CARDS | {"turns": [TURN, {"card": 9, "guess": [9]}]}, 'turn 2: unknown key "guess"; did'),
        (CARDS | {"turns": [TURN | {"card": True}]}, '"card" must be a whole number, not true'),
        (CARDS | {"turns": [TURN | {"guesses": [9.0]}]}, "whole number, not 9.0"),
        (CARDS | {"turns": [TURN | {"guesses": []}]}, "turn 1: the card is shown only after"),
        (CARDS | {"turns": [TURN | {"guesses": [7]}]}, "turn 1: a wrong first guess"),
        (CARDS | {"events": [JOIN | {"after": 2}]}, 'event 1: "after" must be from 0 to 1'),
        (CARDS | {"events": [JOIN, CLOSE]}, 'event 2: "after" must be from 1 to 1'),
        (CARDS | {"events": [JOIN | {"found": 1}]}, '(join, after turn 1): unknown key "found"'),
        (CARDS | {"events": [CLOSE | {"event": "giveup"}]}, 'did you mean "give-up"?'),
        (CARDS | {"events": [CLOSE | {"event": "mercy"}]}, "before turn 1): the dealer is not"),
        (CARDS | {"events": [CLOSE | {"event": "undo", "turns": -1}]}, "0 or more turns"),
        (CARDS | {"events": [CLOSE]}, "turn 1: the game has been closed"),
        (DICE | {"payouts": {"high": "2:1"}}, 'payouts: unknown spot "high"; did you mean "hi"?'),
        (DICE | {"payouts": {"hi": "2"}}, "payouts: a payout is two numbers"),
        (DICE | {"max_stake": 2}, "round 1: 3 on hi is over the limit of 2"),
        (DICE | {"chips": {"Ann": "100"}}, 'chips of "Ann" must be a whole number, not "100"'),
        (DICE | {"rounds": [ROUND | {"white": [1, 2, 3]}]}, "round 1: a roll has two white"),
        (DICE | {"rounds": [ROUND | {"bets": [BET, BET | {"stake": -1}]}]}, "round 1: bet 2: a"),
        (
            DICE
            | {"rounds": [ROUND | {"misread": [{"white": [1, 1], "red": 1, "source": "table"}]}]},
            "only a keyed-in or sensed roll",
        ),
        (
            DICE | {"events": [{"after": 1, "event": "refill", "player": "Ann", "chips": 5}]},
            "(refill, after round 1): Ann can still cover",
        ),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(record, message):
    with pytest.raises(IllegalMove) as refusal:
        replay(record)
    assert message in str(refusal.value)


def test_there_is_a_limit_to_the_names_in_a_record():
    events = []
    for number in range(MAX_NAMES):
        seat = {"after": 0, "player": f"Guest {number}"}
        events += [seat | {"event": "join"}, seat | {"event": "leave"}]
    with pytest.raises(IllegalMove, match="1000 players at most"):
        replay(CARDS | {"events": events})


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key), value[key]
            yield from places(value[key], (*path, key))


@pytest.mark.parametrize(
    "record",
    [
        CARDS
        | {"format": 1, "deck": "real", "bots": ["Bo"], "events": [JOIN]}
        | {"rules": {"full_deck": True, "misses_to_pass": 3, "dealer_pays": [2, 1]}},
        DICE
        | {"ties": "ride", "payouts": {"hi": "2:1"}, "min_stake": 1, "max_stake": 9}
        | {"rounds": [ROUND | {"source": "keyed", "misread": [{"white": [1, 1], "red": 1}]}]}
        | {"events": [JOIN | {"chips": 5}]},
    ],
    ids=["cards", "dice"],
)
def test_any_value_of_another_type_is_refused(record):
    replay(record)
    for path, right in places(record):
        for wrong in (None, True, 1, 1.0, "1", [1], {"1": 1}):
            if type(wrong) is type(right):
                continue
            inner = spoilt = deepcopy(record)
            for key in path[:-1]:
                inner = inner[key]
            inner[path[-1]] = wrong
            with pytest.raises(IllegalMove):
                replay(spoilt)

import json

import pytest
from hypothesis import given

from hilo_device.engine.moves import Closed, Joined, Scored, Undone
from hilo_device.engine.play import stored_moves
from hilo_device.games import HOUSE_RULES, CardRules, DiceRules, IllegalMove, Roll
from hilo_device.games.cards.moves import Answered, CardsOpened, Dealt, Guessed, Revealed
from hilo_device.games.dice.moves import Corrected, DiceOpened, Locked, Rolled, Staked
from hilo_device.games.dice.spots import parse_payout
from hilo_device.records import replay
from hilo_device.records.export import record_of
from hilo_device.records.replay import result_of
from hilo_device.records.spreadsheet import rows_of
from hilo_device.registry import KINDS
from tests.support.logs import dated, random_log, seeds
from tests.support.records import stats_of

CARDS = CardsOpened(("Ann", "Bo"), "Ann", CardRules())
TURN = Dealt(9), Guessed(7), Answered("higher"), Guessed(13), Revealed(9)
DICE = DiceOpened({"Ann": 10}, DiceRules("casino", "ride"))
BET = Staked((("Ann", "hi", 3),)), Locked(1)
HI, LO, TIE = Roll((2, 4), 6), Roll((2, 4), 1), Roll((2, 4), 4)


def exported(*moves):
    return json.loads(json.dumps(record_of(dated(*moves))))


def untimed(entries):
    return [{key: value for key, value in entry.items() if key != "at"} for entry in entries]


@pytest.mark.soak
@given(seeds)
def test_any_card_game_replays_to_what_the_table_showed(seed):
    moves, plays = zip(*random_log("cards", seed), strict=True)
    record, shown = exported(*moves), plays[-1].game
    assert result_of(replay(record)) == result_of(shown)
    assert replay(record).rules == shown.rules
    assert sum(row.get("owed", 0) for row in rows_of(1, record)) == sum(shown.drinks.values())


@pytest.mark.soak
@given(seeds)
def test_any_dice_game_replays_to_what_the_table_showed(seed):
    moves, plays = zip(*random_log("dice", seed), strict=True)
    record, shown = exported(*moves), plays[-1].game
    # Bets of the round in progress are not in the record, so there they are still in the purse.
    purses = {
        player: purse + shown.staked(player) - sum(shown.riding.get(player, {}).values())
        for player, purse in shown.chips.items()
    }
    assert result_of(replay(record)) == result_of(shown) | {"chips": purses}
    assert (replay(record).rules, replay(record).recent) == (shown.rules, shown.recent)
    assert sum(row.get("net", 0) for row in rows_of(1, record)) == -shown.bank
    assert stats_of([record])["dice"]["bank"] == shown.bank


@pytest.mark.soak
@given(seeds)
def test_any_game_of_streak_replays_to_what_the_table_showed(seed):
    moves, plays = zip(*random_log("streak", seed), strict=True)
    assert result_of(replay(exported(*moves))) == result_of(plays[-1].game)


def test_the_random_logs_reach_every_move_and_event():
    logs = [random_log(kind, seed) for kind in KINDS for seed in range(32)]
    assert {type(move) for log in logs for move, _ in log} == {
        move for _, move in stored_moves()
    } - {Scored}  # the table adds it
    records = [exported(*(move for move, _ in log)) for log in logs]
    events = {event["event"] for record in records for event in record.get("events", [])}
    assert events == {
        "join",
        "leave",
        "recount",
        "undo",
        "give-up",
        "mercy",
        "refill",
        "close",
        "pass",
        "ride",
        "run",
    }


def test_a_card_record_in_full():
    opened = CardsOpened(("Ann", "Bo"), "Ann", HOUSE_RULES["six-three"], "real", ("Bo",))
    assert exported(opened, *TURN[1:], Joined("Cy", "Ann", bot=True), Closed()) == {
        "format": 3,
        "game": "cards",
        "started": "2026-03-14T21:00:00Z",
        "rules": "six-three",
        "deck": "real",
        "players": ["Ann", "Bo"],
        "dealer": "Ann",
        "bots": ["Bo"],
        "turns": [{"card": 9, "guesses": [7, 13], "at": "2026-03-14T21:00:40Z"}],
        "events": [
            {"after": 1, "event": "join", "player": "Cy", "left_of": "Ann", "bot": True}
            | {"at": "2026-03-14T21:00:50Z"},
            {"after": 1, "event": "close", "at": "2026-03-14T21:01:00Z"},
        ],
    }


def test_a_dice_record_names_its_payouts_and_limits():
    rules = DiceRules(payouts={"hi": parse_payout("5:2")}, min_stake=2, max_stake=20)
    record = exported(DiceOpened({}, rules))
    assert (record["payouts"], record["min_stake"], record["max_stake"]) == ({"hi": "5:2"}, 2, 20)


@pytest.mark.parametrize("tail", [[], [Closed()], [Undone(1)]])
@pytest.mark.parametrize("made", range(4))
def test_a_record_is_the_same_whichever_card_is_hidden(made, tail):
    one, other = (
        exported(CARDS, *TURN, Dealt(card), *TURN[1 : 1 + made], *tail) for card in (8, 13)
    )
    assert one == other
    assert len(one["turns"]) == 1


def test_an_undo_is_noted_only_if_it_took_back_an_answer_or_a_reveal():
    assert "events" not in exported(CARDS, *TURN[:4], Undone(1))
    past_answer = exported(CARDS, *TURN[:4], Undone(4))
    assert untimed(past_answer["events"]) == [{"after": 0, "event": "undo", "turns": 0}]


def test_a_later_undo_does_not_wipe_the_note_of_an_earlier_one():
    record = exported(CARDS, *TURN, *TURN, *TURN, Undone(5), Undone(5))
    assert len(record["turns"]) == 1
    assert untimed(record["events"]) == [{"after": 1, "event": "undo", "turns": 1}] * 2


def test_a_corrected_round_keeps_each_misreading_and_drops_what_followed():
    rolled = Rolled(LO, "sensed"), Joined("Bo", chips=5), Corrected(TIE), Corrected(HI)
    record = exported(DICE, *BET, *rolled)
    assert "events" not in record
    [round_] = record["rounds"]
    assert (round_["red"], round_["source"]) == (6, "keyed")
    assert [(r["red"], r["source"]) for r in round_["misread"]] == [(1, "sensed"), (4, "keyed")]


def test_a_round_lists_only_what_was_added_to_a_riding_bet():
    more = Staked((("Ann", "hi", 9),)), Locked(2), Rolled(HI, "table")
    record = exported(DICE, *BET, Rolled(TIE, "table"), *more)
    assert record["rounds"][1]["bets"] == [{"player": "Ann", "on": "hi", "stake": 6}]


@pytest.mark.parametrize("date", [0, -5e10, 4e9, 1e18, float("inf"), float("nan")])
def test_no_jump_of_the_date_spoils_a_record(date):
    record = record_of([*dated(CARDS, *TURN), *[(date, move) for move in TURN]])
    assert replay(record).drinks == {"Ann": 0, "Bo": 8}
    assert stats_of([record])["cards"]["players"]["Ann"]["seconds_dealing"] == 50


def test_a_log_without_its_opening_is_refused():
    with pytest.raises(IllegalMove, match="opening"):
        record_of(dated(*TURN))

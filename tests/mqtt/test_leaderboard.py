"""Whatever is published, the lists hold only what could be records."""

import json
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hilo_device.dates import NIGHT_ENDS_AFTER
from hilo_device.games.dice.moves import DiceFeat
from hilo_device.mqtt.client.leaderboard import MAX_MESSAGE, MOST_OTHERS, Leaderboard
from hilo_device.mqtt.client.topics import ListTopic, list_topic
from hilo_device.mqtt.messages import MAX_SCORE
from hilo_device.names import clean_name


def put(board, table, *holders, kind="records", now=0, lasts=None, **more):
    rows = [{"name": name, "score": score} for name, score in holders]
    payload = json.dumps({"table": table, "records": {"best-win": rows}, **more}).encode()
    board.put(ListTopic(table, kind), payload, now, lasts)


def best(board, kind="records"):
    return [tuple(holder) for holder in board.best(kind).get(DiceFeat.BEST_WIN, ())]


def test_the_order_of_arrival_does_not_matter():
    lists = [("a", ("Ann", 5), ("Bo", 4)), ("b", ("Cy", 5), ("Di", 1)), ("c", ("ANN", 5))]
    for order in permutations(lists):
        board = Leaderboard(order[0][0])
        for each in order:
            put(board, *each)
        assert best(board) == [("Ann", 5, "a"), ("Cy", 5, "b"), ("Bo", 4, "a")]


@pytest.mark.parametrize(
    "holder",
    [
        *((name, 9) for name in ("", " ", "x" * 41, "a\u202eb", "a\0", "\ud800", 7, None)),
        *(("Bo", score) for score in (0, -1, MAX_SCORE + 1, 9.5, float("inf"), "9", True, None)),
    ],
    ids=ascii,
)
def test_a_bad_holder_is_left_out_and_the_rest_stay(holder):
    board = Leaderboard("own")
    put(board, "a", holder, ("Ann", 5))
    assert best(board) == [("Ann", 5, "a")]


@pytest.mark.parametrize(
    "payload", [b"", b"[]", b"{}", b"\xff", b"[" * 8000, b"9" * 8000, b'{"table": "\\u202e"}']
)
def test_a_malformed_message_takes_the_list_away(payload):
    board = Leaderboard("own")
    put(board, "a", ("Ann", 5))
    board.put(ListTopic("a", "records"), payload, 0, None)
    assert not board.others


def test_sizes_and_counts_are_limited():
    board = Leaderboard("own")
    put(board, "large", ("Bo", 900), more="x" * MAX_MESSAGE)
    put(board, "long", ("A", 1), ("B", 1), ("C", 1), ("Fourth", 900))
    for number in range(2 * MOST_OTHERS):
        put(board, f"t{number}", ("Ann", number))
    put(board, "own", ("Cy", 500))
    assert len(board.others) == MOST_OTHERS
    assert best(board)[:2] == [("Cy", 500, "own"), ("Ann", MOST_OTHERS - 2, f"t{MOST_OTHERS - 2}")]
    assert not list_topic(f"hilo/{'x' * 33}/records")


@pytest.mark.parametrize(("lasts", "ends"), [(60, 60), (None, NIGHT_ENDS_AFTER), (2**31, 21600)])
def test_tonight_runs_out(lasts, ends):
    board = Leaderboard("own")
    put(board, "a", ("Ann", 5), kind="tonight", now=1000, lasts=lasts)
    board.forget(1000 + ends - 1)
    assert best(board, "tonight") == [("Ann", 5, "a")]
    board.forget(1000 + ends)
    assert best(board, "tonight") == []


ANYTHING = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["name", "score", "best-win"]), inner)
    ),
    max_leaves=8,
)
ROWS = st.lists(st.fixed_dictionaries({"name": st.text(), "score": st.integers()}) | ANYTHING)


@pytest.mark.soak
@given(records=st.fixed_dictionaries({"best-win": ROWS}) | ANYTHING, struck=ANYTHING)
def test_any_json(records, struck):
    board = Leaderboard("own")
    put(board, "a", records=records, struck=struck)
    for name, score, _ in best(board):
        assert clean_name(name) == name
        assert 1 <= score <= MAX_SCORE

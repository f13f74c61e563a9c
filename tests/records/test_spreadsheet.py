import pytest

from hilo_device.records.spreadsheet import as_text, rows_of


def filled(row):
    return {column: value for column, value in row.items() if value is not None}


@pytest.mark.parametrize(
    "name", ["=1+1", "+44", "-Bo", "@Ann", " =A1", "007", "1e5", "3/4", "true", "May 5", "'Arry"]
)
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Zoë", "Player 1", "May", "李明", "Jean-Luc", "Truely"])
def test_an_ordinary_name_is_left_alone(name):
    assert as_text(name) == name


def test_a_semicolon_cannot_start_a_formula():
    assert as_text("Bo;=1+1") == "Bo;'=1+1"


def test_a_turn_is_a_row_after_one_for_each_seat():
    turns = [{"card": 9, "guesses": [7, 13], "at": "2026-03-14T21:00:00Z"}]
    record = {"game": "cards", "players": ["=A", "007"], "dealer": "=A", "turns": turns}
    *seats, turn = rows_of(4, record)
    assert [(row["what"], row["player"]) for row in seats] == [("start", "=A"), ("start", "007")]
    assert filled(turn) == {
        **{"game": 4, "kind": "cards", "time": "2026-03-14T21:00:00Z", "number": 1, "what": "turn"},
        **{"player": "007", "dealer": "=A", "first_guess": 7, "second_guess": 13, "card": 9},
        **{"outcome": "miss", "owed_by": "007", "owed": 4},
    }


def test_each_bet_is_a_row_and_so_is_a_roll_with_none():
    bets = [{"player": "Ann", "on": spot, "stake": 2} for spot in ("hi", "lo")]
    rounds = [{"bets": bets, "white": [2, 4], "red": 5}, {"white": [1, 1], "red": 3}]
    record = {"game": "dice", "form": "steward", "chips": {"Ann": 10}, "rounds": rounds}
    columns = "number", "red", "spot", "outcome", "net", "chips"
    assert [tuple(map(row.get, columns)) for row in rows_of(1, record)] == [
        (0, None, None, None, None, 10),
        (1, 5, "hi", "win", 6, 14),
        (1, 5, "lo", "loss", -2, 14),
        (2, 3, None, None, None, None),
    ]

import csv
import json
from contextlib import closing

import pytest

from hilo_device.engine.moves import Closed
from hilo_device.games import CardRules, DiceRules, Roll
from hilo_device.games.cards.moves import Answered, CardsOpened, Dealt, Guessed, Revealed
from hilo_device.games.dice.moves import DiceOpened, Locked, Rolled, Staked
from hilo_device.records import reading
from hilo_device.storage.codec import encode
from hilo_device.storage.journal import Journal
from tests.support.logs import dated
from tests.support.running import hilo

CARDS = CardsOpened(("Zoë", '=B, "o"'), "Zoë", CardRules())
TURN = Dealt(9), Guessed(7), Answered("higher"), Guessed(13), Revealed(9)
DICE = DiceOpened({"Zoë": 10}, DiceRules())
ROUND = Staked((("Zoë", "hi", 2),)), Locked(1), Rolled(Roll((2, 4), 6), "table")


def store(journal, *moves):
    journal.write([encode(move, date) for date, move in dated(*moves)], {})


@pytest.fixture
def journal(tmp_path):
    """A table that is still running, in the middle of its second game."""
    with closing(Journal(tmp_path)) as journal:
        store(journal, DICE, *ROUND * 2, Closed(), CARDS, *TURN, Dealt(11), Guessed(7))
        yield journal


def test_an_export_replays_to_the_tables_totals(journal, tmp_path):
    exported = hilo("export", "--data", tmp_path).out
    dice, cards = map(json.loads, hilo("replay", "-", "--json", stdin=exported).out.splitlines())
    assert (dice["chips"], dice["over"]) == ({"Zoë": 22}, True)
    assert (cards["drinks"], sum(cards["left"])) == ({"Zoë": 0, '=B, "o"': 4}, 38)


def test_csv_is_marked_as_utf_8_once_and_keeps_names_as_text(journal, tmp_path):
    out = hilo("export", "--csv", "--data", tmp_path).out
    assert out.rindex("\ufeff") == 0
    rows = list(csv.DictReader(out[1:].splitlines()))
    assert " ".join(row["what"] for row in rows) == "start round round close start start turn"
    assert (rows[-1]["dealer"], rows[-1]["owed_by"]) == ("Zoë", '\'=B, "o"')


def test_a_game_with_an_impossible_move_is_kept_up_to_that_move(journal, tmp_path):
    store(journal, CARDS, *TURN, Revealed(5), *TURN, DICE, *ROUND)
    ran = hilo("export", "--data", tmp_path)
    *_, damaged, later = map(json.loads, ran.out.splitlines())
    assert (len(damaged["turns"]), len(later["rounds"])) == (1, 1)
    assert "game 3 is damaged" in ran.err


def test_stats_for_people_and_for_programs(journal, tmp_path):
    stats = hilo("stats", "--data", tmp_path, "--json").json
    assert (stats["games"], stats["cards"]["turns"], stats["dice"]["bank"]) == (2, 1, -12)
    lines = [" ".join(line.split()) for line in hilo("stats", "--data", tmp_path).out.splitlines()]
    assert {
        "Hi-Lo: 1 game (0 finished), 1 turn, 0 hits",
        "Zoë 1 0 - - 1 1 0.8 min",
        "Zoë 1 2 4 +12 0",
        "Red 0 0 0 0 0 2 - too few rolls",
    } <= set(lines)


def test_a_table_that_has_not_been_played_has_nothing_to_show(tmp_path):
    ran = hilo("export", "--data", tmp_path)
    assert (ran.status, ran.out) == (0, "")
    assert "no games are stored" in ran.err
    assert "No games are stored" in hilo("stats", "--data", tmp_path).out
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", ["export", "stats"])
def test_a_mistyped_folder_is_not_taken_for_an_empty_one(command, tmp_path):
    ran = hilo(command, "--data", tmp_path / "typo")
    assert ran.status == 2
    assert "there is no folder" in ran.err


@pytest.mark.soak
@pytest.mark.parametrize("long", ["game", "file"])
def test_a_very_long_export_replays(tmp_path, count, mocker, long):
    limit = count(10_000, reading.MAX_BYTES)
    mocker.patch.object(reading, "MAX_BYTES", limit)
    rounds, games = (limit // 120, 1) if long == "game" else (20, limit // 2400)
    with closing(Journal(tmp_path)) as journal:
        store(journal, *(DICE, *ROUND * rounds, Closed()) * games)
    exported = hilo("export", "--data", tmp_path).out
    assert len(exported) > limit
    results = hilo("replay", "-", "--json", stdin=exported).out.splitlines()
    assert [json.loads(line)["chips"] for line in results] == [{"Zoë": 10 + 6 * rounds}] * games

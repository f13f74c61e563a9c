import subprocess
import sys

import pytest

from hilo_device.engine.moves import Opened
from hilo_device.engine.play import log_of, stored_moves
from hilo_device.registry import KINDS
from hilo_device.storage.codec import GARBLED, Entry, decode, encode
from hilo_device.table.game_logic import logic_of
from hilo_device.table.notes import Notes


def test_no_two_moves_or_feats_share_a_stored_name():
    moves = [name for name, _ in stored_moves()]
    feats = [feat for kind in KINDS for feat in log_of(kind).feats]
    assert (len(set(moves)), len(set(feats))) == (len(moves), len(feats))


@pytest.mark.parametrize("kind", KINDS)
def test_a_game_has_one_name_in_all_its_parts(kind):
    log = log_of(kind)
    assert [name for name, move in log.moves.items() if issubclass(move, Opened)] == [kind]
    assert log.play.kind == logic_of(kind).kind == kind


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("guessed", '{"rank":"7"}'),
        ("guessed", '{"rank":7,"more":1}'),
        ("guessed", "{}"),
        ("guessed", "[" * 100_000),
        ("answered", '{"told":"sideways"}'),
        ("rolled", '{"roll":{"white":[1,7],"red":2},"source":"table"}'),
        ("dice", '{"chips":{},"rules":{"payouts":{"hi":[1,0]}}}'),
        ("no-such-move", "{}"),
    ],
    ids=lambda value: value[:30],
)
def test_a_malformed_move_is_garbled(kind, fields):
    with pytest.raises(GARBLED):
        decode(Entry(0, kind, fields))


def test_a_house_payout_is_stored_as_two_integers():
    move = decode(Entry(0, "dice", '{"chips":{"Zoë":5},"rules":{"payouts":{"hi":[8,3]}}}'))
    assert move.rules.payouts["hi"] * 3 == 8
    assert '"payouts":{"hi":[8,3]}' in encode(move, 0).fields


def test_the_records_of_a_game_that_is_not_installed_are_kept():
    notes = Notes.from_stored({"records": {"bullseyes": [["Ann", 3]]}})
    assert notes.records == {"bullseyes": (("Ann", 3),)}


def test_importing_the_table_and_its_storage_loads_no_games_moves():
    code = "import sys, hilo_device.table.table, hilo_device.storage.journal; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "hilo_device.table.table" in loaded
    assert not {f"hilo_device.games.{kind}.moves" for kind in KINDS}.intersection(loaded)

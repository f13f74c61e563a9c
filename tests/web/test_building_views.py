"""The phones' view is built early and from reused parts, which must change nothing they see."""

import select
import threading
from contextlib import suppress
from random import Random
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from hilo_device.app import loop
from hilo_device.engine.rules import IllegalMove
from hilo_device.games.dice.phone import PAGE
from hilo_device.games.dice.rules import DiceGame, DiceRules
from hilo_device.games.dice.spots import EVERY_ROLL
from hilo_device.games.dice.table import DiceView
from hilo_device.storage.journal import Journal
from hilo_device.table.views import SeatView
from hilo_device.web import host
from hilo_device.web.reuse import reuse_last
from tests.support.served import PATIENCE, until


def test_only_the_latest_results_are_reused_and_only_for_equal_arguments():
    built = []

    @reuse_last(2)
    def total(stakes):
        built.append(stakes["hi"])
        return sum(stakes.values())

    assert [total({"hi": stake}) for stake in (1, 1, 2, 1, 3, 1)] == [1, 1, 2, 1, 3, 1]
    assert built == [1, 2, 3, 1]


def test_a_view_is_built_while_its_move_is_stored_and_sent_only_afterwards(
    serve, phone, tmp_path, mocker
):
    mocker.patch.object(loop, "SLOW_DISK_AFTER", 2 * PATIENCE)
    build = mocker.spy(host, "state_of")
    table = serve(data=tmp_path)
    ann = phone(table).does("sit", name="Ann")
    until(lambda: not table.loop.saving)
    disk_answers, write = threading.Event(), Journal.write

    def slow_write(*args):
        kept = write(*args)
        disk_answers.wait(PATIENCE)
        return kept

    mocker.patch.object(Journal, "write", slow_write)
    ann.socket.send(ann.message("rename", name="Bo"))
    until(lambda: "Bo" in str(build.spy_return["public"]["seats"]))
    while select.select([ann.socket], [], [], 0.1)[0]:
        ann.receive()
    assert ann.view["seats"][0]["name"] == "Ann"
    disk_answers.set()
    ann.sees(lambda view: view["seats"][0]["name"] == "Bo")


@pytest.mark.parametrize("bank", ["table", "players"])
def test_what_a_seat_can_afford_is_as_the_whole_game_says(bank):
    chance, seen = Random(3), set()
    rules = DiceRules("casino", "ride", sure_wins=False, bank=bank)
    game = DiceGame.start({"Ann": 30, "Bo": 60, "Cy": 400}, rules)
    for _ in range(300):
        if game.locked:
            game = game.settle(chance.choice(EVERY_ROLL))
        elif chance.random() < 0.15:
            game = game.lock()
        else:
            bet = chance.choice(game.bettors), chance.choice(rules.spots[:6]), chance.randrange(20)
            with suppress(IllegalMove):
                game = game.set_stake(*bet)
        public = SimpleNamespace(in_play=Mock(DiceView, game=game))
        for seat in game.players:
            own = PAGE.private(SeatView(public, seat, None, None))
            repeat = {} if game.locked else game.repeatable(seat, like=game.last_bets.get(seat))
            assert (own["repeat"], own["broke"]) == (repeat, game.broke(seat))
            seen |= {key for key in ("repeat", "broke") if own[key]}
    assert seen == {"repeat", "broke"}

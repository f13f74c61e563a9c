"""The owner's figures are true during a game, and at once after it."""

from hilo_device.table.commands import BUTTONS, OWNER
from hilo_device.table.ending import EndGame
from hilo_device.table.owner import NewNight, OpenGame, figures
from hilo_device.table.regulars import StrikeName
from tests.support.core import Core


def played_out(core):
    while not core.game.over:
        core.hit()


def test_a_game_counts_while_its_ending_is_still_up_and_only_once():
    core = Core()
    core.start_cards()
    played_out(core)
    at_once = figures(core.table.state)
    assert (at_once.open_game, at_once.nights[0].total, at_once.nights[0].players) == (None, 1, 3)
    assert at_once.records
    core.do(BUTTONS, EndGame())
    assert figures(core.table.state) == at_once


def test_a_name_can_be_struck_while_the_ending_is_up():
    core = Core()
    core.start_cards()
    played_out(core)

    def holders():
        return {each.name for held in figures(core.table.state).records.values() for each in held}

    core.do(OWNER, StrikeName(name := min(holders())))
    assert name not in holders()


def test_a_game_in_play_at_a_new_night_is_counted_in_the_old_one():
    core = Core()
    core.start_cards()
    assert figures(core.table.state).open_game is OpenGame.UNPLAYED
    core.hit()
    assert figures(core.table.state).open_game is OpenGame.TONIGHT
    core.do(OWNER, NewNight())
    assert figures(core.table.state).open_game is OpenGame.EARLIER
    played_out(core)
    assert [night.total for night in figures(core.table.state).nights] == [0, 1]


def test_a_new_night_takes_nothing_from_a_game_whose_ending_is_up():
    core = Core()
    core.start_cards()
    played_out(core)
    core.do(OWNER, NewNight())
    now = figures(core.table.state)
    assert ([night.total for night in now.nights], now.records_tonight) == ([0, 1], {})
    assert now.records

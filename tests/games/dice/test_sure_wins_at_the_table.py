"""The default dice game can be lost, and ends; the house rules that say otherwise."""

import pytest

from hilo_device.games.dice.commands import RepeatRound, SetStakes, StartDice
from hilo_device.games.dice.moves import DiceFeat
from hilo_device.games.dice.rules import DiceRules
from hilo_device.games.dice.table import DiceReason
from hilo_device.records import replay
from hilo_device.settings.parsing import parse_settings
from hilo_device.table.commands import BUTTONS
from hilo_device.table.ending import EndGame, Rematch
from hilo_device.table.seating import OpenLobby
from hilo_device.web.owner.settings_form import form
from tests.support import people as do
from tests.support.core import Core
from tests.table.test_endings import record

COVER = {"hi": 30, "lo": 30, "in": 30}


def test_by_default_a_seat_holds_two_can_lose_and_plays_ten_rounds():
    core = Core().start_dice(1)
    assert core.refusal("Ann", SetStakes("Ann", COVER)) is DiceReason.SURE_WIN
    core.bet(Ann={"hi": 3, "lo": 3}).lock()
    for _ in range(9):
        core.throw(1, 6, 3)
        core.do(BUTTONS, RepeatRound())
    core.throw(1, 6, 3)
    assert (core.game.over, core.game.chips) == (True, {"Ann": 40})
    assert (record(core)["format"], record(core)["sure_wins"]) == (3, False)
    assert replay(record(core)).rules == core.game.rules


@pytest.mark.parametrize(
    ("settings", "stakes", "recorded"),
    [
        ("", {"hi": 30}, True),
        ("sure_wins = true", COVER, False),
        ("sure_wins = true", {"hi": 30}, False),
        ('sure_wins = true\npaytable = "balanced"', {"hi": 30}, True),
    ],
)
def test_a_game_that_allows_a_sure_win_sets_no_record(settings, stakes, recorded):
    core = Core(f"[dice]\n{settings}").start_dice(1).bet(Ann=stakes).lock()
    core.throw(1, 2, 6)
    core.do(BUTTONS, EndGame())
    notes = core.table.state.notes
    assert (DiceFeat.BEST_WIN in notes.records, DiceFeat.BEST_WIN in notes.records_tonight) == (
        recorded,
    ) * 2


def test_the_buttons_and_the_tv_say_why_the_third_is_closed(hilo_table):
    table = hilo_table
    do.start_dice(table, 1)
    do.bet(table, "hi")
    table.press("higher", "lower", "guess", "higher")
    assert do.screen(table).keys == ("Lo", "Why?", "Hi")
    assert table.board.body.offered == (("lo",), (), ("hi",))
    assert "could never lose" in table.board.detail
    table.press("guess")
    assert "could never lose" in do.screen(table).body.text
    table.wait(1)
    table.press("guess")
    assert set(do.game(table).bets["Heart"]) == {"hi", "lo"}
    assert do.screen(table).keys == ("Lo", "Back", "Hi")
    table.press("guess")
    assert do.screen(table).keys[1] == "Done"


@pytest.mark.parametrize("allowed", [False, True])
def test_a_rematch_of_an_older_game_has_sure_wins_only_if_the_house_does(allowed):
    core = Core(f"dice.sure_wins = {str(allowed).lower()}")
    core.do(BUTTONS, OpenLobby("dice", 1), StartDice(DiceRules()), EndGame(), Rematch())
    assert core.game.rules == DiceRules(sure_wins=allowed)


def test_a_game_with_real_chips_has_no_last_round():
    core = Core().start_dice(0)
    for _ in range(12):
        core.lock().throw(1, 6, 3)
    assert (core.game.rounds, core.game.over) == (12, False)


@pytest.mark.parametrize(
    ("settings", "key", "note"),
    [
        ("", "dice.sure_wins", "Only two of Hi, Lo and In"),
        ("dice.sure_wins = true", "dice.sure_wins", "House records do not count"),
        ('dice.paytable = "balanced"', "dice.sure_wins", "No effect with these payouts"),
        ("", "cards.unit", "Anyone can choose points"),
        ("cards.lock_points = true", "cards.unit", "Ignored: Points only is on"),
    ],
)
def test_the_owners_form_says_when_a_setting_has_no_effect(settings, key, note):
    groups = form(parse_settings(settings))
    assert {f["key"]: f["note"] for group in groups for f in group["fields"]}[key] == note

"""Hi-Lo-In, through commands alone."""

from random import Random

from hilo_device.games import DiceGame, Roll
from hilo_device.games.dice.commands import (
    MOST_CHANGES,
    BeginThrow,
    CorrectRoll,
    KeyInRoll,
    Lock,
    RepeatRound,
    ReportThrow,
    RollDice,
    SetDone,
    SetStakes,
    StartDice,
    TakeRefill,
)
from hilo_device.games.dice.table import DiceReason
from hilo_device.table.commands import BUTTONS, READER, Reason
from hilo_device.table.ending import EndGame, Undo
from hilo_device.table.seating import AddBot, OpenLobby
from tests.support.core import Core

CASINO = '[dice]\nform = "casino"\nties = "ride"\n'
HI = Roll((1, 2), 6)


def locked(settings=""):
    return Core(settings).start_dice(2).bet(Ann={"hi": 3}, Bo={"lo": 3}).lock()


def test_a_whole_game_with_seats_betting_in_any_order():
    house = "starting_chips = 500\nrounds = 0\nsure_wins = true"
    core, chance = Core(CASINO + house).start_dice(4), Random(1)
    game = DiceGame.start(core.game.given, core.game.rules)
    for _ in range(30):
        for seat in chance.sample(game.players, 4):
            spot = chance.choice(("hi", "lo", "in"))
            stakes = {spot: min(60, game.stake(seat, spot) + 3), "odd": 1}
            core.bet(**{seat: stakes})
            for spot, total in stakes.items():
                game = game.set_stake(seat, spot, total)
        core.do(seat, Lock(), RollDice())
        game = game.settle(core.game.last.roll)
        assert (core.game.chips, core.game.riding) == (game.chips, game.riding)
    core.do(BUTTONS, EndGame())
    assert core.play is None


def test_the_last_seat_betting_first_skips_nobody():
    core = Core().start_dice().bet(Cy={"hi": 3})
    assert core.play.waiting_for == ("Ann", "Bo")
    assert core.refusal("Cy", Lock()) is DiceReason.OTHERS_BETTING
    core.do("Cy", SetDone("Cy", False))
    assert core.play.waiting_for == ("Ann", "Bo", "Cy")


def test_bets_do_not_make_each_other_late_but_the_next_round_does():
    core = Core().start_dice()
    step = core.view.step
    core.bet(Ann={"hi": 3})
    assert core.view.step == step
    core.lock()
    assert core.refusal("Bo", SetStakes("Bo", {"lo": 1})) is DiceReason.BETS_LOCKED
    core.throw(1, 2, 6)
    assert core.refusal("Bo", SetStakes("Bo", {"lo": 1}), step) is Reason.TOO_LATE


def test_a_seat_takes_back_its_own_bet_and_leaves_the_others():
    core = Core().start_dice().bet(Ann={"hi": 3}).bet(Ann={"in": 1}, Bo={"lo": 2}, Cy={"lo": 4})
    assert core.view.undo.seat == "Cy"
    core.do("Ann", Undo())
    assert core.game.bets == {"Ann": {"hi": 3}, "Bo": {"lo": 2}, "Cy": {"lo": 4}}
    assert core.play.waiting_for == ("Ann",)
    core.do("Ann", Undo())
    assert core.refusal("Ann", Undo()) is Reason.NOTHING_TO_UNDO
    core.restart()
    assert core.game.bets == {"Bo": {"lo": 2}, "Cy": {"lo": 4}}


def test_the_buttons_undo_the_lock_and_then_each_bet():
    core, seen = locked(), []
    for _ in range(3):
        core.do(BUTTONS, Undo())
        seen.append((core.game.locked, *core.game.chips.values()))
    assert seen == [(False, 97, 97), (False, 97, 100), (False, 100, 100)]


def test_bots_bet_once_a_round_and_undo_passes_over_them():
    core = Core()
    core.do(BUTTONS, OpenLobby("dice", 1), AddBot(), StartDice())
    bets = core.bet(Ann={"in": 2}).game.bets
    core.do("Ann", SetDone("Ann", False), SetDone("Ann"))
    assert (core.game.bets, len(bets)) == (bets, 2)
    core.do(BUTTONS, Undo())
    assert not core.game.bets


def test_a_lock_that_is_undone_takes_its_ticket_with_it():
    core = locked()
    stale = core.play.ticket
    core.do(BUTTONS, Undo())
    assert core.refusal(READER, ReportThrow(HI, stale)) is DiceReason.BETS_OPEN
    assert core.lock().refusal(READER, ReportThrow(HI, stale)) is DiceReason.THROWN_TOO_EARLY


def test_once_dice_are_thrown_the_lock_stands():
    core = locked()
    core.do(READER, BeginThrow())
    assert core.refusal(BUTTONS, Undo()) is DiceReason.DICE_THROWN


def test_ending_the_game_does_not_refund_a_throw_that_was_read():
    core = locked()
    core.throw(2, 3, 6, confirm=True)
    assert core.refusal(BUTTONS, RollDice()) is DiceReason.THROWN_ALREADY
    core.do(BUTTONS, EndGame())
    assert core.table.state.ended.play.game.recent == (Roll((2, 3), 6),)


def test_a_misread_is_corrected_but_a_roll_by_the_table_stands():
    core = locked()
    core.throw(2, 3, 6)
    core.do(BUTTONS, CorrectRoll(Roll((2, 3), 1)))
    assert (core.game.chips, core.game.rounds) == ({"Ann": 97, "Bo": 109}, 1)
    core.do(BUTTONS, RepeatRound(), RollDice())
    assert core.refusal(BUTTONS, CorrectRoll(HI)) is DiceReason.ROLL_STANDS
    assert core.refusal(BUTTONS, Undo()) is DiceReason.ROLL_STANDS


def test_only_the_buttons_key_dice_in_and_not_on_a_table_that_rolls_for_itself():
    assert locked().refusal("Ann", KeyInRoll(HI)) is Reason.NOT_ALLOWED
    assert locked('[reader]\nkind = "table"').refusal(BUTTONS, KeyInRoll(HI)) is Reason.NOT_ALLOWED


def test_a_repeat_stops_at_whoever_is_out_of_chips_and_the_standings_count_the_refill():
    core = locked("[dice]\nstarting_chips = 3")
    core.throw(1, 2, 6)
    core.do(BUTTONS, RepeatRound())
    assert (core.game.locked, core.play.waiting_for) == (False, ("Bo",))
    core.do("Bo", TakeRefill("Bo"))
    assert (core.game.chips["Bo"], core.game.standing("Bo")) == (3, -3)


def test_a_seat_changes_its_bets_only_so_often_in_a_round():
    core = Core().start_dice(2)
    core.do("Bo", SetStakes("Bo", {"lo": 1}))
    for change in range(MOST_CHANGES // 2):
        core.do("Ann", SetStakes("Ann", {"hi": 1 + change % 2}), SetDone("Ann"))
        core.do("Ann", SetDone("Ann", False))
    core.restart()
    more = SetStakes("Ann", {"hi": 9})
    assert core.refusal("Ann", more) is DiceReason.TOO_MANY_CHANGES
    core.do("Ann", SetDone("Ann"))
    assert core.refusal("Ann", SetDone("Ann", False)) is DiceReason.TOO_MANY_CHANGES
    core.do("Bo", Undo())
    assert core.game.bets == {"Ann": {"hi": 2}}
    core.do(BUTTONS, more, Lock(), RollDice())
    core.do("Ann", SetStakes("Ann", {"lo": 1}))

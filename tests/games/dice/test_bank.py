"""The bank goes round the players: in the rules, at the table, and in records."""

from collections import Counter
from random import Random

import pytest

from hilo_device.errors import HiloError
from hilo_device.games import DiceGame, DiceRules, IllegalMove, Roll
from hilo_device.games.dice import commands as dice
from hilo_device.games.dice.spots import EVERY_ROLL
from hilo_device.games.dice.table import DiceReason
from hilo_device.records import replay
from hilo_device.table import presence
from hilo_device.table.commands import BUTTONS, Reason, at_seat
from hilo_device.table.ending import EndGame, Rematch, Undo
from hilo_device.table.seating import AddBot, Join, Leave, OpenLobby
from tests.support import people as do
from tests.support.core import NAMES, Core
from tests.support.monkey import fiddle, has_a_way_on
from tests.support.sampling import sampled
from tests.table.test_endings import record
from tests.table.test_presence import Bar, phone

HI, LO, TIE = Roll((1, 2), 6), Roll((5, 6), 1), Roll((2, 4), 4)
IN_TURN = '[dice]\nbank = "players"\n'
RIDING = IN_TURN + 'form = "casino"\nties = "ride"\n'


def start(players=3, **rules):
    return DiceGame.start(dict.fromkeys(NAMES[:players], 100), DiceRules(bank="players", **rules))


def test_the_banker_does_not_bet_pays_from_their_purse_and_may_go_below_zero():
    with pytest.raises(IllegalMove, match="the banker does not bet"):
        start().bet("Ann", "hi", 1)
    game = start().bet("Bo", "hi", 60).bet("Cy", "lo", 10).settle(HI)
    assert (game.chips, game.bank, game.banker) == ({"Ann": -70, "Bo": 280, "Cy": 90}, 0, "Bo")
    assert game.last.net("Ann") == -170


@pytest.mark.parametrize(("players", "length"), [(2, 10), (3, 12), (4, 12), (5, 10), (8, 16)])
def test_ten_rounds_are_made_up_to_whole_laps(players, length):
    game, bankers = start(players, rounds=10), []
    while not game.over:
        assert game.length == length
        bankers.append(game.banker)
        game = game.settle(HI)
    assert (bankers, game.length) == (list(NAMES[:players]) * (length // players), length)


def test_the_bank_stays_and_the_match_goes_on_while_a_bet_rides():
    game = start(2, rounds=2, form="casino", ties="ride").settle(TIE).bet("Ann", "hi", 3)
    game = game.settle(TIE)
    assert (game.banker, game.over, game.length) == ("Bo", False, 3)
    assert game.settle(HI).winners == ("Ann",)


def test_a_leaving_banker_returns_every_stake_and_still_owes_the_turn():
    game = start(form="casino", ties="ride").bet("Bo", "hi", 3).bet("Cy", "lo", 3).settle(TIE)
    game = game.leave("Ann")
    assert (game.banker, game.bets, set(game.chips.values())) == ("Bo", {}, {100})
    assert game.join("Ann", 100, after="Bo").settle(HI).banker == "Ann"


def test_whoever_leaves_to_miss_their_turn_cannot_win():
    game = start(rounds=2).bet("Cy", "hi", 9).settle(HI).settle(HI).leave("Cy")
    assert (game.over, game.winners) == (True, ("Bo",))


def test_one_seat_is_told_why_not_and_two_must_stay():
    core = Core(IN_TURN)
    core.do(BUTTONS, OpenLobby("dice", 1))
    assert core.refusal(BUTTONS, dice.StartDice()) is DiceReason.TOO_FEW_TO_BANK
    assert core.start_dice(2).refusal(BUTTONS, Leave("Bo")) is Reason.TOO_FEW_SEATS
    core.do(BUTTONS, presence.TakeBreak("Bo"), EndGame())
    assert core.refusal(BUTTONS, Rematch()) is DiceReason.TOO_FEW_TO_BANK
    assert core.start_dice(0).game.banker is None  # real chips need no banker


def test_only_the_banker_throws_unless_away_and_a_break_does_not_dodge_the_bank():
    core = Core(IN_TURN).start_dice()
    assert core.refusal("Ann", dice.SetStakes("Ann", {"hi": 1})) is DiceReason.BANKER_DOES_NOT_BET
    core.bet(Bo={"hi": 5}).lock()
    assert core.refusal("Bo", dice.RollDice()) is DiceReason.BANKER_THROWS
    core.do("Ann", presence.TakeBreak("Ann"))
    core.do("Bo", dice.RollDice())
    assert core.game.last.banker == "Ann"


def test_play_goes_on_without_a_banker_who_is_slow_to_throw_or_gone():
    bar = Bar("dice", 2, IN_TURN)
    bar.do(phone("Bo"), dice.SetStakes("Bo", {"hi": 5}), dice.Ready("Bo"))
    bar.wait(29)
    assert bar.refusal(phone("Bo"), presence.GoOnWithout("Ann")) is Reason.TOO_LATE
    bar.wait(1)
    bar.do(phone("Bo"), presence.GoOnWithout("Ann"))
    bar.close_page("Bo")
    bar.do(phone("Ann"), dice.Ready("Ann"))
    bar.wait(20)
    bar.do(phone("Ann"), dice.RollDice())
    assert (bar.game.rounds, bar.game.last.banker) == (2, "Bo")


def test_bots_bank_in_their_turn_and_bet_against_a_person_who_banks():
    bar = Bar("dice", 1, IN_TURN + "rounds = 5", bots=2)
    while not bar.game.over:
        bar.do(phone("Ann"), dice.Lock() if bar.game.banker == "Ann" else dice.Ready("Ann"))
        assert set(bar.game.bets) == set(bar.game.bettors) - {"Ann"}
        bar.do(phone("Ann"), dice.RollDice())
    assert bar.game.rounds == 6


def test_a_match_at_the_buttons_says_who_banks_and_what_they_paid(start_hilo_table):
    table = start_hilo_table('players = ["Ann", "Bo"]\n[dice]\nrounds = 2')
    do.set_up(table, "dice", 2)
    do.choose(table, "Bank")
    do.choose(table, "Start")
    do.bet_and_lock(table, ("hi", 5))
    assert table.board.headline == "Ann, you throw!"
    table.roll(1, 2, 6)
    assert table.board.detail.endswith("Ann pays 15. Bo banks next. Next is the last round!")
    assert [net for _, net in do.screen(table).body.rows] == ["+15", "-15"]


def test_passing_moves_the_bank_on_but_with_nobody_to_bet_the_game_waits():
    core = Core(IN_TURN).start_dice(2)
    core.do("Bo", dice.Ready("Bo"))
    core.do("Ann", dice.RollDice(), presence.TakeBreak("Ann"))
    assert (core.game.banker, core.view.presence.needed) == ("Bo", ("Ann",))
    assert core.refusal("Bo", dice.Lock()) is DiceReason.NO_BETS


def test_same_again_repeats_the_last_bankers_own_bets_or_asks_for_their_first():
    core = Core(IN_TURN).start_dice().bet(Bo={"hi": 2}, Cy={"lo": 3}).lock()
    core.throw(1, 2, 6)
    core.do(BUTTONS, dice.RepeatRound())
    assert core.play.waiting_for == ("Ann",)
    core.bet(Ann={"in": 4}).lock().throw(1, 2, 6)
    core.do(BUTTONS, dice.RepeatRound())
    assert (core.game.bets, core.game.locked) == ({"Ann": {"in": 4}, "Bo": {"hi": 2}}, True)


def test_one_refill_clears_a_debt():
    core = Core(IN_TURN).start_dice().bet(Bo={"hi": 60}, Cy={"hi": 60}).lock()
    core.throw(1, 2, 6)
    core.do("Ann", dice.TakeRefill("Ann"))
    assert (core.game.chips["Ann"], core.game.standing("Ann")) == (100, -360)


def test_fixing_a_roll_moves_the_bank_back_or_ends_the_match():
    core = Core(RIDING + "rounds = 2").start_dice(2).bet(Bo={"hi": 3}).lock()
    core.throw(1, 2, 6)
    core.do(BUTTONS, dice.CorrectRoll(TIE))
    assert (core.game.banker, core.game.chips["Ann"]) == ("Ann", 100)
    core.lock().throw(5, 6, 1)
    core.bet(Ann={"hi": 3}).lock().throw(2, 4, 4)
    core.do(BUTTONS, Join("Cy"), dice.CorrectRoll(LO))
    assert (core.game.over, core.game.chips) == (True, {"Ann": 100, "Bo": 100})


def test_a_record_names_each_banker_and_a_wrong_one_is_refused():
    core = Core(IN_TURN).start_dice().bet(Bo={"hi": 5}).lock()
    core.throw(1, 2, 6)
    written = record(core)
    assert (written["bank"], written["rounds"][0]["banker"]) == ("players", "Ann")
    written["rounds"][0]["banker"] = "Cy"
    with pytest.raises(HiloError, match="round 1: Ann has the bank"):
        replay(written)


def meddle(core, chance):
    """One command, sensible or not."""
    seat = chance.choice(core.game.players)
    stakes = {chance.choice(core.game.rules.spots[:5]): chance.choice((0, 3, 30, 60))}
    own = [*[dice.SetStakes(seat, stakes), dice.Ready(seat)] * 6, dice.TakeRefill(seat), Undo()]
    own += [presence.TakeBreak(seat), *[presence.ComeBack(seat)] * 3, dice.RollDice()]
    buttons = [*[dice.Lock(), dice.KeyInRoll(chance.choice(EVERY_ROLL))] * 3, dice.RepeatRound()]
    buttons += [Join(chance.choice(NAMES)), Leave(seat), Undo(), dice.CorrectRoll(TIE)]
    buttons.append(chance.choice((AddBot(), presence.Quit(seat), dice.CorrectRoll(HI))))
    command = chance.choice(own + buttons)
    core.clock.time += 1
    core.table.submit(BUTTONS if command in buttons else at_seat(seat), command)


@pytest.mark.parametrize("seed", sampled(range(12), quick=range(5)))
def test_whatever_people_do_standings_add_up_to_zero_and_replay_agrees(seed):
    chance = Random(seed)
    core = Core((IN_TURN, RIDING)[seed % 2] + '[reader]\nkind = "keyed"', seed)
    core.start_dice(2 + seed % 5)
    first, stayed, banked, game = core.game.players, set(core.game.players), {}, core.game
    for step in range(3000):
        meddle(core, chance)
        if core.play is None:  # the last person left
            return
        game = core.game
        assert sum(map(game.standing, game.chips)) == game.bank == 0
        assert game.banker in game.players
        assert game.banker not in game.bets
        stayed &= set(game.players)
        if last := game.last:
            rode = game.rules.ties == "ride" and last.roll.tie and last.payments
            banked[game.rounds] = None if rode else last.banker
        if step % 100 == 99:
            core.restart()
            assert core.game == game
        if game.over:
            break
    assert game.over, f"{first} never finished"
    turns = Counter(banked.values())
    assert len({turns[player] for player in stayed}) <= 1
    replayed = replay(record(core))
    assert sorted(map(replayed.standing, replayed.chips)) == sorted(map(game.standing, game.chips))
    assert (replayed.over, replayed.rounds) == (True, game.rounds)


@pytest.mark.soak
@pytest.mark.parametrize("settings", [IN_TURN, RIDING + '[reader]\nkind = "keyed"'])
def test_random_presses_meet_no_crash_and_no_dead_end(settings, start_hilo_table, count):
    for seed in range(count(1, 30)):
        chance, table = Random(seed), start_hilo_table(settings, seed=seed)
        do.start_dice(table, 2 + seed % 3)
        for _ in range(200):
            fiddle(table, chance)
            if not table.running:  # it found the owner's menu, and shut down
                break
            assert has_a_way_on(table), do.screen(table)
        assert table.loop.bugs == 0

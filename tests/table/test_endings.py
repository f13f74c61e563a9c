"""Winners, awards, rematches and house records."""

from hilo_device.games import Roll
from hilo_device.games.cards.commands import CallCard
from hilo_device.games.dice.commands import CorrectRoll, RepeatRound, SetStakes
from hilo_device.games.dice.moves import DiceFeat
from hilo_device.records import replay
from hilo_device.records.export import record_of
from hilo_device.records.replay import result_of
from hilo_device.table.commands import BUTTONS, OWNER, Reason
from hilo_device.table.ending import EndGame, Rematch
from hilo_device.table.owner import ForgetEveryone, NewNight
from hilo_device.table.regulars import StrikeName
from hilo_device.table.seating import Join, Leave, Rename
from tests.support.core import Core

MATCH = '[dice]\nform = "casino"\nties = "ride"\nrounds = 2'


def record(core):
    return record_of([(0.0, move) for move in core.store.games[-1]])


def places(core):
    return [(row.place, row.seat.name) for row in core.view.outcome.ranking]


def test_hi_lo_is_won_by_those_who_owe_least_and_sat_through_it_all():
    core = Core().start_cards(4)
    core.hit()
    core.do(BUTTONS, Join("Ed"), Leave("Di"))
    assert result_of(replay(record(core)))["winners"] == []
    while not core.game.over:
        core.hit()
    assert places(core) == [(1, "Bo"), (1, "Cy"), (3, "Ann"), (None, "Di"), (None, "Ed")]
    assert (result_of(replay(record(core)))["winners"], record(core)["format"]) == (["Bo", "Cy"], 3)


def test_a_game_of_hi_lo_that_is_stopped_has_leaders_but_no_winner():
    core = Core().start_cards()
    core.hit()
    core.do(BUTTONS, EndGame())
    assert (core.view.outcome.finished, len(core.view.outcome.leaders)) == (False, 2)


def played_match():
    core = Core(MATCH).start_dice(2).bet(Ann={"hi": 6, "skip-even": 2}, Bo={"lo": 3}).lock()
    core.throw(2, 4, 6)
    assert core.game.last_round
    core.do(BUTTONS, RepeatRound())
    core.throw(2, 3, 3)
    return core


def test_a_match_ends_by_itself_with_riding_stakes_returned():
    core = played_match()
    assert (core.game.over, core.game.chips) == (True, {"Ann": 184, "Bo": 97})
    assert core.refusal("Bo", SetStakes("Bo", {"lo": 3})) is Reason.NOT_NOW
    awards = {award.feat: award.score for award in core.view.outcome.awards}
    assert awards == {DiceFeat.BEST_WIN: 86, DiceFeat.LONG_SHOT: 35}
    core.do(BUTTONS, CorrectRoll(Roll((2, 3), 1)))
    assert (core.game.over, core.game.chips["Bo"]) == (True, 105)


def test_a_match_and_calls_are_in_their_records():
    match, cards = played_match(), Core().start_cards()
    match.do(BUTTONS, EndGame())
    cards.do("Cy", CallCard(3))
    cards.hit()
    assert (record(match)["match"], record(cards)["turns"][0]["calls"]) == (2, {"Cy": 3})


def test_a_record_has_the_names_that_seats_ended_with():
    core = Core(MATCH).start_dice(2).bet(Ann={"hi": 3}).lock()
    core.throw(1, 2, 6)
    core.do(BUTTONS, Rename("Ann", "hi"), Rename("Bo", "Ann"), Join("Bo", "Ann"), EndGame())
    result = result_of(replay(record(core)))
    assert (result["chips"], result["winners"]) == ({"hi": 108, "Ann": 100, "Bo": 100}, ["hi"])


def test_a_rematch_has_the_same_seats_and_rules():
    core = played_match()
    core.do(BUTTONS, Rename("Bo", "Zed"))
    seats, rules = core.view.seats, core.game.rules
    core.do("Bo", Rematch())
    assert (core.view.seats, core.game.rules, core.game.rounds) == (seats, rules, 0)
    assert core.refusal("Bo", Rematch()) is Reason.NOT_HOST


def test_records_are_kept_up_as_games_end_and_outlast_a_restart_and_the_night():
    core = played_match()
    assert not core.view.records
    core.do(BUTTONS, Rematch())
    core.bet(Bo={"hi": 60}).lock().throw(1, 2, 6)
    core.do(BUTTONS, EndGame())
    assert core.view.outcome.awards[0].house_record
    core.store.games.clear()
    core.restart()
    best = {DiceFeat.BEST_WIN: (("Bo", 160), ("Ann", 86))}
    assert core.view.records == core.view.records_tonight == best
    core.do(OWNER, NewNight())
    assert (core.view.records, core.view.records_tonight) == (best, {})
    core.do(OWNER, ForgetEveryone())
    assert "Bo" not in str(core.store.notes)


def test_a_struck_name_leaves_the_records_and_stays_off_them():
    core = played_match()
    core.do(BUTTONS, Rematch())
    core.do(OWNER, StrikeName("ANN"))
    core.bet(Ann={"hi": 6}, Bo={"hi": 3}).lock().throw(1, 2, 6)
    core.do(BUTTONS, EndGame())
    assert core.view.records == {DiceFeat.BEST_WIN: (("Bo", 8),)}

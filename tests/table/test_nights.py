"""The owner's figures, and what a date that jumps does to the night."""

from datetime import date

import pytest

from hilo_device.storage.codec import to_json
from hilo_device.table import nights
from hilo_device.table.commands import BUTTONS, OWNER
from hilo_device.table.ending import EndGame
from hilo_device.table.groups import NewGroup, SameGroup
from hilo_device.table.owner import ForgetEveryone, NewNight
from hilo_device.table.seating import OpenLobby, Rename
from tests.support.core import Core

HOUR, YEAR = 3600, 365 * 86400
EVENING = 1_814_475_600  # 21:00 UTC on Thursday 1 July 2027


@pytest.fixture
def core():
    core = Core()
    core.clock.date_at_zero, core.date_is_true = EVENING, True
    return core


def play(core, people=3):
    core.start_cards(people).hit()
    core.do(BUTTONS, EndGame())


def test_games_and_people_are_counted_once_and_outlast_the_power(core):
    play(core, 3)
    play(core, 4)
    core.start_dice(2).bet(Ann={"hi": 3}, Bo={"lo": 3}).lock().throw(1, 2, 3)
    core.bet(Ann={"hi": 3}).do(BUTTONS, EndGame())
    core.start_cards(6).do(BUTTONS, EndGame())  # nothing was played
    core.restart()
    (tonight,) = core.table.nights
    assert (tonight.games, tonight.players) == ({"cards": 2, "dice": 1}, 4)


def test_the_next_group_are_other_people_unless_they_have_the_same_name(core):
    play(core, 2)
    for _ in range(2):
        core.clock.time += 600
        core.do(BUTTONS, NewGroup())
        core.start_cards(2).do(BUTTONS, Rename(core.view.seats[0].id, "ann"))
        core.hit()
        core.do(BUTTONS, EndGame())
    assert core.table.nights[0].players == 4  # Ann, Bo and two strangers


@pytest.mark.parametrize(
    ("zone", "hours", "day"),
    [
        ("UTC", {21: 2, 1: 1}, 1),
        ("Europe/London", {22: 2, 2: 1}, 1),
        ("Asia/Kathmandu", {2: 1, 3: 1, 7: 1}, 1),
        ("Pacific/Auckland", {9: 2, 13: 1}, 2),
    ],
)
def test_hours_and_days_are_local(core, zone, hours, day):
    for minutes in (0, 20, 260):
        core.clock.time = minutes * 60
        play(core)
    (night,) = core.table.nights
    assert (night.hours(zone), night.day(zone)) == (hours, date(2027, 7, day))


def test_an_untrue_date_gives_no_hour_and_no_day(core):
    core.date_is_true = False
    play(core)
    (night,) = core.table.nights
    assert (night.total, night.undated, night.hours("UTC"), night.day("UTC")) == (1, 1, {}, None)


def test_a_game_left_at_closing_time_belongs_to_that_night(core):
    core.start_cards().hit()
    core.clock.time += 20 * HOUR
    core.do(BUTTONS, NewGroup())
    play(core, 2)
    tonight, before = core.table.nights
    assert (before.total, before.players, before.hours("UTC")) == (1, 3, {21: 1})
    assert (tonight.total, tonight.players, tonight.hours("UTC")) == (1, 2, {17: 1})


def test_the_figures_are_bounded_and_are_wiped(core):
    for _ in range(nights.MOST_QUARTERS + 5):
        core.clock.time += nights.QUARTER
        play(core, 2)
    assert len(core.table.nights[0].quarters) == nights.MOST_QUARTERS
    for _ in range(nights.NIGHTS_KEPT + 5):
        core.do(OWNER, NewNight(), NewNight())
        play(core, 2)
    assert len(core.table.nights) == nights.NIGHTS_KEPT + 1
    assert "Ann" not in to_json(core.store.notes["past-nights"])
    core.do(OWNER, ForgetEveryone())
    assert core.table.nights == (nights.Night(),)


@pytest.mark.parametrize("jump", [YEAR, -YEAR])
@pytest.mark.parametrize("still_true", [True, False])
def test_setting_the_date_and_restarting_keeps_the_night(core, jump, still_true):
    core.date_is_true = False
    play(core)
    core.clock.date_at_zero += jump
    core.date_is_true = True
    core.table.keep_time()
    core.date_is_true = still_true
    core.restart()
    assert core.table.state.notes.night == 0
    assert core.table.state.notes.tab


def test_a_first_true_date_at_start_up_keeps_the_night(core):
    core.date_is_true = False
    play(core)
    core.clock.date_at_zero, core.date_is_true = EVENING + YEAR, True
    core.restart()
    core.table.note_activity()
    assert core.table.state.notes.night == 0


@pytest.mark.parametrize(("hours_off", "night"), [(1, 0), (20, 1)])
def test_the_networks_date_tells_how_long_the_table_was_off(core, hours_off, night):
    play(core)
    core.date_is_true = False
    core.restart()
    core.clock.date_at_zero, core.date_is_true = EVENING + hours_off * HOUR, True
    core.table.note_activity()
    core.table.note_activity()
    assert core.table.state.notes.night == night


def totals(core):
    return [night.total for night in core.table.nights]


def idle(core, hours):
    for _ in range(round(hours * 60)):
        core.clock.time += 60
        core.table.keep_time()


def test_idle_hours_add_up_across_restarts_and_then_nothing_more_is_written():
    core = Core()
    play(core)
    for hours in (2, 3.9):
        idle(core, hours)
        core.clock.date_at_zero += YEAR  # untrue, so it says nothing
        core.restart()
    assert totals(core) == [1]
    idle(core, 0.2)
    assert totals(core) == [0, 1]
    batches = core.store.batches
    idle(core, 8)
    assert core.store.batches == batches


@pytest.mark.parametrize(("true", "figures"), [(False, [0, 1]), (True, [1])])
def test_a_new_group_begins_a_night_only_if_the_time_off_is_unknown(core, true, figures):
    core.start_dice(2).bet(Ann={"hi": 3}, Bo={"lo": 3}).lock().throw(1, 2, 3)
    core.date_is_true = true
    core.restart()
    assert core.view.may_say_new_night is not true
    core.do(BUTTONS, NewGroup())
    assert (totals(core), bool(core.view.records_tonight)) == (figures, true)
    assert core.view.records


@pytest.mark.parametrize("played_on", [True, False])
def test_a_game_left_from_last_night_sets_a_best_tonight_only_if_it_is_played_on(core, played_on):
    core.start_dice(2).bet(Ann={"hi": 3}, Bo={"lo": 3}).lock().throw(1, 2, 3)
    core.clock.time += 20 * HOUR
    if played_on:
        core.bet(Ann={"hi": 5}, Bo={"lo": 5}).lock().throw(1, 2, 4)
        core.restart()
    core.do(BUTTONS, EndGame())
    assert (bool(core.view.records), bool(core.view.records_tonight)) == (True, played_on)


def test_once_the_same_people_have_played_on_the_next_group_is_part_of_their_night():
    core = Core().start_cards()
    core.hit()
    core.restart()
    core.do(BUTTONS, SameGroup())
    core.hit()
    core.clock.time += 600
    core.do(BUTTONS, NewGroup())
    assert totals(core) == [1]


@pytest.mark.parametrize(("hours_off", "figures"), [(5.5, [2]), (20, [1, 1])])
def test_a_date_that_comes_in_the_middle_of_a_game_ends_only_an_old_night(core, hours_off, figures):
    play(core)
    core.date_is_true = False
    core.restart()
    core.clock.time += HOUR
    core.start_cards().hit()
    core.clock.date_at_zero, core.date_is_true = EVENING + hours_off * HOUR, True
    core.hit()
    core.do(BUTTONS, EndGame())
    assert totals(core) == figures


@pytest.mark.parametrize("jump", [YEAR, -YEAR])
def test_a_true_date_that_is_corrected_ends_nothing(core, jump):
    play(core)
    core.restart()
    core.clock.date_at_zero += jump
    core.do(BUTTONS, OpenLobby("cards", 3))
    core.restart()
    assert (totals(core), bool(core.table.state.notes.tab)) == ([1], True)
    core.clock.date_at_zero += 6 * HOUR
    core.restart()
    assert (totals(core), core.table.state.notes.tab) == ([0, 1], {})

"""Sips, points and the nightly cap. Results are (sips, points)."""

import pytest

from hilo_device.games.cards.commands import Answer, ChooseUnit, Guess, StartCards
from hilo_device.table.commands import BUTTONS, OWNER
from hilo_device.table.ending import EndGame, Undo
from hilo_device.table.groups import NewGroup
from hilo_device.table.owner import ChangeSetting, NewNight
from hilo_device.table.pin import SetPin
from hilo_device.table.seating import Join, Leave, OpenLobby, Rename
from hilo_device.table.sips import total
from tests.support.core import Core

TENS = '[cards]\npreset = "screw-the-dealer"\n'  # every first-guess hit costs the dealer ten
CAPPED = TENS + "nightly_cap = 14\n"


def test_the_cap_changes_the_unit_and_never_the_count():
    core = Core(CAPPED).start_cards()
    assert [core.hit() for _ in range(3)] == [(10, 0), (4, 6), (0, 10)]
    assert (core.play.counts["Ann"], core.play.units["Ann"]) == ((14, 16), "points")


def test_the_cap_is_on_by_default():
    core = Core(TENS).start_cards()
    assert [core.hit() for _ in range(4)][-1] == (6, 4)


def test_the_cap_holds_across_games_until_six_idle_hours():
    core = Core(CAPPED).start_cards()
    core.hit()
    core.do(BUTTONS, EndGame())
    assert core.start_cards().hit() == (4, 6)
    core.clock.date_at_zero += 10**8  # the date jumps; the night goes on
    core.clock.time += 5 * 3600
    assert core.hit() == (0, 10)
    core.clock.time += 6 * 3600
    assert [core.hit(), core.hit()] == [(10, 0), (4, 6)]


def test_switching_unit_changes_only_what_is_still_to_come():
    core = Core(CAPPED).start_cards()
    core.hit()
    for unit, owed in (("points", (0, 10)), ("sips", (4, 6))):
        core.do("Ann", ChooseUnit("Ann", unit))
        assert core.hit() == owed
    assert (core.play.counts["Ann"], core.play.units["Bo"]) == ((14, 16), "sips")


def test_the_owner_starts_a_new_night_in_the_middle_of_a_game():
    core = Core(CAPPED).start_cards()
    core.hit(), core.hit()
    core.do(OWNER, NewNight())
    assert (core.hit(), core.play.counts["Ann"]) == ((10, 0), (24, 6))


@pytest.mark.parametrize(
    ("key", "value", "owed"),
    [
        ("nightly_cap", 5, (0, 10)),
        ("nightly_cap", 12, (2, 8)),
        ("nightly_cap", 18, (8, 2)),
        ("nightly_cap", 0, (10, 0)),
        ("lock_points", True, (0, 10)),
        ("unit", "points", (4, 6)),
        ("preset", "four-two", (4, 6)),
    ],
)
def test_only_the_cap_and_points_only_change_the_turn_in_play(key, value, owed):
    """The owner's page promises this, above its settings."""
    core = Core(CAPPED).start_cards()
    core.hit()
    core.do(core.game.guesser, Guess(core.card))
    core.do(OWNER, ChangeSetting(f"cards.{key}", value))
    assert core.play.counts["Ann"] == (10, 0)
    core.do("Ann", Answer("right"))
    assert core.play.owed == owed


def test_a_table_locked_to_points_counts_no_sips():
    assert Core(CAPPED + "lock_points = true").start_cards(unit="sips").hit() == (0, 10)


def test_a_seat_on_points_is_not_told_to_drink_after_an_undo():
    core = Core(TENS).start_cards()
    core.hit()
    core.do("Ann", ChooseUnit("Ann", "points"))
    core.do(BUTTONS, Undo())
    assert (core.hit(), core.play.counts["Ann"]) == ((0, 10), (0, 10))


@pytest.mark.parametrize("edited", [TENS + "nightly_cap = 0", TENS + "lock_points = true", TENS])
def test_editing_the_settings_rewrites_no_sips(edited):
    core = Core(CAPPED).start_cards()
    core.hit(), core.hit(), core.hit()
    core.restart(edited)
    assert core.play.counts["Ann"] == (14, 16)


def test_undo_into_last_night_does_not_raise_tonights_cap():
    core = Core(CAPPED).start_cards()
    core.hit()
    core.do(OWNER, NewNight())
    core.do(BUTTONS, Undo())
    assert [core.hit(), core.hit()] == [(10, 0), (4, 6)]


def at_the_cap(pin=True):
    core = Core(CAPPED)
    if pin:
        core.do(BUTTONS, SetPin("1234"))
    core.start_cards().hit(), core.hit()
    core.do(BUTTONS, EndGame(), OpenLobby("cards", 3))
    return core


def owed_by(core, name):
    dealer = next(seat.id for seat in core.view.seats if seat.name == name)
    core.do(BUTTONS, StartCards(dealer))
    return core.hit()


@pytest.mark.parametrize(
    ("tricks", "name"),
    [
        ([Rename("Ann", "Zed")], "Zed"),
        ([Rename("Ann", None)], "Heart"),
        ([Leave("Ann"), Join("ANN")], "ANN"),
        ([Leave("Ann"), Join("Zed")], "Zed"),
        ([Leave("Ann"), Join()], "Heart"),
        ([Leave("Ann"), Rename("Bo", "Ann")], "Ann"),
        ([Rename("Ann", "Zed"), OpenLobby("cards", 3)], "Zed"),
    ],
)
def test_the_cap_follows_the_seat(tricks, name):
    core = at_the_cap()
    core.do(BUTTONS, *tricks)
    assert owed_by(core, name) == (0, 10)


def test_a_rename_in_the_middle_of_a_game_keeps_the_cap():
    core = Core(CAPPED).start_cards()
    core.hit()
    core.do("Ann", Rename("Ann", "Zed"))
    assert core.hit() == (4, 6)


def new_group(core):
    core.clock.time += 600
    core.do(BUTTONS, NewGroup(), OpenLobby("cards", 3))
    assert [seat.name for seat in core.view.seats] == ["Heart", "Fish", "Sun"]


@pytest.mark.parametrize("pin", [True, False])
@pytest.mark.parametrize("restart", [True, False])
@pytest.mark.parametrize("alias", ["Ann", "Zed", None])
def test_a_name_keeps_its_sips_through_renaming_restarts_and_new_groups(pin, restart, alias):
    core = at_the_cap(pin)
    core.do(BUTTONS, Rename("Ann", alias))
    if restart:
        core.restart()
    new_group(core)
    core.do(BUTTONS, Rename("Fish", "ann"))
    assert owed_by(core, "ann") == (0, 10)


def test_an_unnamed_seat_keeps_its_sips_while_its_group_stays():
    core = Core(CAPPED)
    new_group(core)
    assert owed_by(core, "Heart") == (10, 0)
    core.do(BUTTONS, EndGame())
    core.restart()
    assert core.start_cards().hit() == (4, 6)
    new_group(core)
    assert owed_by(core, "Heart") == (10, 0)


def test_a_name_that_is_given_up_in_a_game_takes_its_sips_along_and_they_count_once():
    core = Core(CAPPED).start_cards()
    core.hit()
    core.do("Ann", Rename("Ann", "Zed"), Rename("Ann", "Ann"))
    assert core.hit() == (4, 6)
    core.do("Ann", Rename("Ann", None))
    new_group(core)
    core.do(BUTTONS, Rename("Sun", "Ann"))
    assert owed_by(core, "Ann") == (0, 10)


def test_someone_who_gives_their_name_late_adds_this_games_sips_to_it():
    core = Core(TENS + "nightly_cap = 24").start_cards()
    core.hit()
    new_group(core)
    owed_by(core, "Heart")
    core.do(BUTTONS, Rename("Heart", "Ann"))
    assert core.hit() == (4, 6)


@pytest.mark.parametrize("put_away", [True, False])
def test_each_players_sips_go_six_hours_after_their_own_last(put_away):
    core = Core(CAPPED).start_cards()
    core.hit(), core.hit()
    core.clock.time += 3 * 3600
    core.hit()  # points, which are no sip
    guesser, (sips, _) = core.game.guesser, core.miss()
    if put_away:
        core.do(BUTTONS, EndGame())
    core.restart()
    core.clock.time += 3 * 3600 - 60
    core.table.keep_time()
    assert total(core.table.state, "Ann") == 14
    core.clock.time += 60
    core.table.keep_time()
    assert [total(core.table.state, p) for p in ("Ann", guesser)] == [0, sips]
    assert (core.start_cards() if put_away else core).hit() == (10, 0)
    assert len(core.table.nights) == 1


@pytest.mark.parametrize(("true", "owed"), [(True, (10, 0)), (False, (0, 10))])
def test_only_a_true_date_counts_the_hours_spent_off(true, owed):
    core = at_the_cap()
    core.date_is_true = True
    core.table.keep_time()
    core.clock.date_at_zero += 6 * 3600
    core.date_is_true = true
    core.restart()
    assert core.start_cards().hit() == owed


@pytest.mark.parametrize(
    ("true", "hours_off", "left"), [(None, 20, 6), (False, 20, 6), (True, 2, 4), (True, 7, 0)]
)
def test_sips_stored_by_earlier_releases_count_as_drunk_at_their_last_move(true, hours_off, left):
    core = Core(CAPPED)
    played_at = core.clock.date() - hours_off * 3600
    core.store.notes = {"tab": {"Ann": 14}, "played-at": played_at, "played-at-is-true": true}
    core.date_is_true = True
    core.restart()
    core.restart()
    for hours in range(7):
        assert bool(core.table.state.notes.tab) is (hours < left)
        core.clock.time += 3600
        core.table.keep_time()

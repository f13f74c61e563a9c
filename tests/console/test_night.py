"""Sips, points, the nightly cap, and idling."""

from collections import Counter
from itertools import product

import pytest

from hilo_device.cli import main
from tests.support import people as do
from tests.support.sampling import sampled

# Every first-guess hit costs the dealer ten.
CAPPED = '[cards]\npreset = "screw-the-dealer"\nnightly_cap = 14\n'


def hit(table):
    do.hit(table)
    owes = do.screen(table).body.owes
    table.press("guess")
    return owes


def test_the_cap_changes_the_unit_and_never_the_count(start_hilo_table):
    table = start_hilo_table(CAPPED)
    do.start_cards(table)
    assert [hit(table) for _ in range(3)] == ["10 sips", "4 sips +6 pts", "10 points"]
    do.menu(table, "Totals")
    assert do.rows(table)["Heart"] == "14+16p"
    assert table.board.body.units["Heart"] == "points"


def test_a_seat_or_the_whole_table_plays_for_points(start_hilo_table):
    table = start_hilo_table(CAPPED)
    do.start_cards(table)
    do.menu(table, "Seats", "Heart", "Play for points", "Back", "Back to the game")
    assert hit(table) == "10 points"
    assert table.board.body.units["Fish"] == "sips"


def test_the_owner_starts_a_new_night_in_the_middle_of_a_game(start_hilo_table):
    table = start_hilo_table(CAPPED)
    do.start_cards(table)
    hit(table)
    hit(table)
    do.become_owner(table)
    do.choose(table, "New night")
    table.press("guess")
    do.choose(table, "Close this menu")
    assert hit(table) == "10 sips"
    do.menu(table, "Totals")
    assert do.rows(table)["Heart"] == "24+6p"


def test_a_table_locked_to_points_offers_no_sips(start_hilo_table):
    table = start_hilo_table(CAPPED + "lock_points = true")
    do.set_up(table, "cards")
    assert "Play for" not in dict(do.screen(table).body.rows)
    do.choose(table, "Start")
    assert hit(table) == "10 points"


def test_an_idle_table_moves_then_goes_dark_and_the_waking_press_does_nothing_else(hilo_table):
    table = hilo_table
    do.start_cards(table)
    table.wait(5)
    playing = table.picture().tobytes()
    table.wait(120)
    pictures = {playing}
    for _ in range(5):
        pictures.add(table.picture().tobytes())
        table.wait(3)
    assert len(pictures) == 6
    table.wait(600)
    lit = Counter()
    for _ in range(200):  # a dark table shows that it is on, and wears no pixel
        pixels = [at for at, on in enumerate(table.picture().convert("L").tobytes()) if on]
        assert (0 < len(pixels) < 150, table.lit) == (True, frozenset())
        lit.update(pixels)
        table.wait(60)
    assert max(lit.values()) <= 200 * 0.1
    table.press("guess")
    assert table.headline == "Is this your game?"
    table.press("guess")
    assert table.picture().tobytes() == playing


def test_attract_mode_plays_both_games_and_keeps_nothing(start_hilo_table, tmp_path, mocker):
    table = start_hilo_table('build = "bar"\n[sound]\nspeaker = true', data=tmp_path)
    submit = mocker.spy(table.loop.writer, "submit")
    table.wait(134)
    assert table.board.demo
    assert table.board.game.last
    table.wait(30)
    assert table.board.game.rounds >= 1
    table.press("guess")
    assert (table.headline, submit.call_count, do.cues(table)) == ("Choose a game", 0, [])


@pytest.mark.parametrize("game", ["Hi-Lo", "Hi-Lo-In"])
def test_a_lesson_runs_by_itself_in_about_a_minute(hilo_table, game):
    hilo_table.press("lower", "lower", "guess")
    do.choose(hilo_table, game)
    hilo_table.wait(50)
    assert hilo_table.board.demo
    hilo_table.wait(17)
    assert hilo_table.headline == "Choose a game"


OFFER = "Is it a new night?"


def reach_the_cap(table):
    """Returns what the dealer owed for two hits."""
    do.start_cards(table)
    owed = [hit(table), hit(table)]
    do.end_game(table)
    return owed


def totals(table):
    return [night.total for night in table.loop.table.nights]


@pytest.fixture(params=["1021", ""], ids=["pin", "no pin"])
def pin(request):
    return request.param


@pytest.fixture
def clockless(start_hilo_table, tmp_path, pin):
    table = start_hilo_table('players = ["Ann", "Bo", "Cy"]\n' + CAPPED, 0, tmp_path, no_clock=True)
    if pin:
        do.become_owner(table, pin)
        do.choose(table, "Close this menu")
    return table


def test_three_nights_with_no_clock_and_an_owner_who_says_so(clockless, pin):
    table = clockless
    for _ in range(3):
        assert reach_the_cap(table) == ["10 sips", "4 sips +6 pts"]
        table.off(20)
        assert table.headline == OFFER
        table.wait(1800)  # the offer waits
        table.press("guess")
        do.choose(table, "New night")
        do.enter_pin(table, pin)
        table.press("guess")
    assert (table.headline, totals(table)) == ("Choose a game", [0, 1, 1, 1])


@pytest.mark.parametrize("pin", sampled(["1021", ""], quick=["1021"]))
def test_three_nights_with_no_clock_and_no_owner(clockless):
    """The table is on for an hour before each evening's game, and for five and a half after."""
    table = clockless
    for _ in range(3):
        table.wait(3600)
        table.press("guess")
        assert reach_the_cap(table) == ["10 sips", "4 sips +6 pts"]
        table.wait(5.5 * 3600)
        table.off(17.5)
    assert totals(table) == [1, 1, 1]


def test_three_nights_of_new_groups_with_no_clock(clockless):
    table = clockless
    reach_the_cap(table)
    for _ in range(2):
        table.off(23)
        table.press("guess", "guess", "lower", "guess", "guess")
        assert hit(table) == "10 sips"
        do.end_game(table)
    assert (totals(table), do.state(table).notes.tab["Ann"]) == ([1, 1, 1], 14)


def test_no_two_presses_after_a_restart_clear_the_sips(clockless):
    reach_the_cap(clockless)
    for presses in product(("lower", "guess", "higher"), repeat=2):
        clockless.off(0)
        clockless.press(*presses)
        assert do.state(clockless).notes.tab == {"Ann": 14}


@pytest.mark.parametrize("pin", ["1021"])
def test_a_wrong_pin_starts_no_night_and_the_open_game_goes_on(clockless):
    table = clockless
    do.start_cards(table)
    hit(table)
    table.off(20)
    do.choose(table, "New night")
    do.enter_pin(table, "1111")
    table.press("guess")
    assert table.headline == "Your game was saved"
    table.press("guess", "guess")
    assert hit(table) == "4 sips +6 pts"


def test_the_date_carries_on_from_the_last_write_and_a_true_one_ends_the_offer(clockless):
    table, evening = clockless, 1_900_000_000
    table.date.set(evening)
    reach_the_cap(table)
    table.wait(100)
    table.off(20)
    assert (table.headline, table.date.is_true()) == (OFFER, False)
    assert 0 < table.clock.date() - evening < 60
    table.date.set(evening + 20 * 3600)
    table.wait(130)
    table.press("guess")
    assert (table.headline, totals(table)) == ("Choose a game", [0, 1])
    assert not do.state(table).notes.tab


@pytest.mark.parametrize(
    ("options", "first"), [(["--no-clock"], OFFER), ([], "Your game was saved")]
)
def test_a_script_switches_off_at_the_wall(tmp_path, capsys, options, first):
    script = tmp_path / "night.txt"
    script.write_text("press guess\nwait 3\n" * 8 + "off 20\n")
    assert main(["sim", "--script", str(script), "--seed", "1", *options]) == 0
    assert first in capsys.readouterr().out.splitlines()[-1]


def new_group_at_once(table):
    table.press("guess", "higher")


def end_it(table):
    table.wait(1)
    table.press("lower")
    table.wait(1)
    table.press("guess", "guess")


def new_night(table):
    do.choose(table, "New night")
    table.press("guess")


def new_night_and_end_it(table):
    new_night(table)
    end_it(table)


def new_night_and_new_group(table):
    new_night(table)
    table.press("higher")


def end_it_and_new_group(table):
    table.press("guess")
    end_it(table)


@pytest.mark.parametrize("pin", [""])
@pytest.mark.parametrize(
    "arrive",
    [new_group_at_once, new_night_and_end_it, new_night_and_new_group, end_it_and_new_group],
)
def test_yesterdays_unfinished_game_is_not_counted_tonight(clockless, arrive):
    table = clockless
    do.start_cards(table)
    hit(table)
    table.off(20)
    arrive(table)
    assert table.headline == "Choose a game"
    table.press("guess")
    if do.screen(table).title == "Who is playing?":
        table.press("lower")  # a new group
    table.press("guess")
    assert (totals(table), do.state(table).notes.records_tonight) == ([0, 1], {})


@pytest.mark.parametrize("pin", [""])
def test_a_cap_that_was_carried_over_says_once_how_it_is_cleared(clockless):
    table = clockless
    do.start_cards(table)
    hit(table)
    hit(table)
    assert table.headline != "Sip limit reached"
    table.off(20)
    table.press("guess", "guess", "guess")
    assert table.headline == "Sip limit reached"
    assert "the owner starts a new night" in table.board.detail
    table.press("guess")
    assert hit(table) == "10 points"
    assert table.headline != "Sip limit reached"

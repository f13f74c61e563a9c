import pytest

from hilo_device.games.streak.table import BeginRun, CallNext, StartStreak
from hilo_device.storage.backup import write_backup
from hilo_device.storage.restoring import restore_backup
from hilo_device.table.commands import BUTTONS, Reason
from hilo_device.table.presence import ComeBack, TakeBreak
from hilo_device.table.seating import OpenLobby
from tests.support import people as do
from tests.support.core import Core


@pytest.fixture
def deal(mocker):
    """deal(*cards): these are turned next, and then Sevens."""
    return lambda *cards: mocker.patch(
        "hilo_device.table.change.Change.draw", side_effect=[*cards, 7, 7]
    )


def walk_up(table):
    table.press("higher", "higher", "guess")


def call(table, *buttons):
    for button in buttons:
        table.press(button)
        table.wait(2.5)


def figures(table):
    return do.screen(table).body.run, do.screen(table).body.best


def test_one_press_starts_a_run_and_one_more_starts_the_next(hilo_table, deal):
    deal(5, 9, 9, 2)
    walk_up(hilo_table)
    call(hilo_table, "higher", "higher")
    assert (do.screen(hilo_table).title, figures(hilo_table)) == ("Equal. Next card?", (1, 1))
    hilo_table.press("guess")
    assert do.screen(hilo_table).body.game.seen == (5, 9, 9)
    call(hilo_table, "higher")
    assert do.screen(hilo_table).keys == ("Again", "Finish", "")
    hilo_table.press("lower")
    assert (do.screen(hilo_table).title, do.game(hilo_table).seen) == ("Higher or lower?", (7,))


def test_nothing_gives_the_card_away_while_it_turns_and_late_calls_are_dropped(hilo_table, deal):
    deal(5, 9, 3, 1)
    walk_up(hilo_table)
    hilo_table.down("higher")
    hilo_table.wait(0.1)
    assert (hilo_table.headline, figures(hilo_table)) == ("Higher than 5?", (0, 0))
    hilo_table.up("higher")
    hilo_table.wait(1)
    call(hilo_table, "lower")
    hilo_table.press("higher", "lower", "lower")
    hilo_table.wait(2)
    assert do.screen(hilo_table).keys == ("Again", "Initials", "Skip")


@pytest.mark.parametrize("signs", [True, False])
def test_a_record_asks_for_initials_and_stays_tonights_best_without(hilo_table, deal, signs):
    deal(5, 9, 3, 1)
    walk_up(hilo_table)
    call(hilo_table, "higher", "lower", "higher")
    if signs:
        hilo_table.press("guess", *["lower"] * 9)
    hilo_table.press("lower")
    view = do.views(hilo_table).public
    assert figures(hilo_table) == (0, 2)
    assert view.records_tonight["streak-run"] == (("AAA" if signs else "???", 2),)
    assert ("streak-run" in view.records) == signs


def test_a_passer_by_leaves_the_group_as_it_was(start_hilo_table, deal):
    table = start_hilo_table('players = ["Ann", "Bo"]')
    do.start_dice(table)
    do.end_game(table)
    before = do.state(table).notes
    deal(5, 2)
    walk_up(table)
    assert do.state(table).seats[0] not in before.group
    call(table, "higher")
    table.press("guess")
    after = do.state(table).notes
    assert (after.group, after.standings) == (before.group, before.standings)
    table.press("guess")
    assert do.screen(table).body.text == "Ann, Bo"  # "Same people?"


def test_a_passer_by_at_a_table_with_no_clock_is_asked_nothing(start_hilo_table, deal):
    table = start_hilo_table("", no_clock=True)
    deal(5, 2)
    walk_up(table)
    call(table, "higher")
    table.press("guess")
    assert table.headline == "Choose a game"


def test_a_power_cut_as_the_card_turns_is_no_retry(start_hilo_table, deal, tmp_path):
    table = start_hilo_table("", data=tmp_path)
    deal(5, 2)
    walk_up(table)
    table.press("higher")
    table.off(0)
    table.press("guess")
    table.wait(3)
    assert (table.headline, do.game(table).seen) == ("A run of 0", (5, 2))


def test_a_run_that_goes_on_from_a_backup_sets_no_record(start_hilo_table, deal, tmp_path):
    table = start_hilo_table("", data=tmp_path / "first")
    deal(5, 9, 3, 1)
    walk_up(table)
    call(table, "higher", "lower")
    write_backup(tmp_path / "first", tmp_path / "backup.zip")
    restore_backup(tmp_path / "backup.zip", tmp_path / "second")
    table = start_hilo_table("", data=tmp_path / "second")
    table.wait(1)
    call(table, "guess", "higher")
    assert (table.headline, do.screen(table).keys[1]) == ("A run of 2", "Finish")


@pytest.fixture
def group():
    core = Core()
    core.do(BUTTONS, OpenLobby("streak", 3), StartStreak())
    return core


def test_a_group_takes_one_run_each_and_scores_in_the_standings(group, deal):
    deal(5, 2, 5, 9, 2, 5, 2)
    assert group.refusal("Bo", BeginRun()) is Reason.NOT_YOUR_SEAT
    for player, calls in (("Ann", 1), ("Bo", 2), ("Cy", 1)):
        group.do(player, BeginRun(), *[CallNext("higher")] * calls)
    points = {line.name: line.points for line in group.view.standings.of_group()}
    assert points == {"Bo": 2, "Ann": 0, "Cy": 0}


def test_a_short_break_keeps_the_run_and_a_long_one_loses_it(group, deal):
    deal(5, 2, 5, 2)
    group.do(BUTTONS, TakeBreak("Ann"), TakeBreak("Cy"))
    group.do("Bo", BeginRun())
    group.do("Ann", ComeBack("Ann"))
    group.do("Bo", CallNext("higher"))
    group.do("Ann", BeginRun(), CallNext("higher"))
    places = {row.seat.id: row.place for row in group.view.outcome.ranking}
    assert places == {"Ann": 1, "Bo": 1, "Cy": None}

"""A regulars' night as the players see it: their cards, the champion, and a record."""

import pytest

from hilo_device.console.scenes.home import ways_to_play
from hilo_device.games.dice.commands import StartDice
from hilo_device.storage.backup import write_backup
from hilo_device.storage.restoring import restore_backup
from hilo_device.table.commands import BUTTONS, OWNER
from hilo_device.table.ending import EndGame, Rematch
from hilo_device.table.owner import NewNight
from hilo_device.table.regulars import SeatRegulars
from hilo_device.table.seating import AddBot
from tests.console.test_morning import SETTINGS, a_game, send, two_nights
from tests.support import people as do
from tests.support.core import Core
from tests.table.test_standings import ONE_ROUND, seat, win


def card(standings, name):
    regular = standings.regular(name)
    return regular.wins, regular.games


def test_a_card_counts_a_shared_win_and_no_game_that_was_stopped_early():
    core = Core(ONE_ROUND)
    seat(core, "dice", ["Ann", "Bo", "Cy"])
    win(core, 2, 2, 2)
    assert len(core.view.outcome.leaders) == 3
    core.do(BUTTONS, Rematch())
    win(core, 3, 2, 1)
    core.do(BUTTONS, EndGame())
    core.start_cards(3).miss()
    core.do(BUTTONS, EndGame())
    assert [card(core.view.standings, name) for name in ("Ann", "Bo")] == [(2, 2), (1, 2)]


def test_the_best_of_the_people_has_not_won_if_a_bot_has():
    core = Core(ONE_ROUND)
    core.do(BUTTONS, SeatRegulars("dice", ("Ann", "Bo")), AddBot(), StartDice())
    core.bet(Ann={"lo": 50}, Bo={"lo": 60}).lock().throw(1, 2, 6)
    assert [seat.bot for seat in core.view.outcome.leaders] == [True]
    assert card(core.view.standings, "Ann") == (0, 1)


def test_a_run_alone_is_neither_won_nor_lost(hilo_table):
    hilo_table.stack_deck(5, 2)
    hilo_table.start_game("streak", ["Ann"])
    hilo_table.press("higher")
    assert card(do.views(hilo_table).public.standings, "Ann") == (0, 0)


def test_regulars_are_offered_as_they_last_sat_whoever_won():
    core = Core(ONE_ROUND)
    seat(core, "dice", ["Amy", "Bo", "Cy"])
    win(core, 3, 1, 2)
    assert [each.name for each in core.view.standings.regulars] == ["Amy", "Bo", "Cy"]


def test_a_new_night_says_what_it_does_and_crowns_the_champion(start_hilo_table, tmp_path):
    table = start_hilo_table(SETTINGS, data=tmp_path, no_clock=True)
    send(table, *a_game("Ann", "Bo", "Cy"), *a_game("Ann", "Bo", "Cy"))
    table.off(20)
    table.wait(2)
    assert do.screen(table).body.note == "The standings are kept"
    table.press("higher")
    assert do.screen(table).body.note == "Ends the night's standings"
    table.press("guess")
    assert do.screen(table).body.text == "The champion is crowned. The standings start again."
    table.wait(1)
    table.press("guess")
    table.wait(1)
    for panel in ("display", "tv"):
        for words in ("Champion of the night", "Ann", "4 points"):
            assert words in table.text(panel)
    table.press("guess")
    assert do.screen(table).title == "Choose a game"


def test_the_question_speaks_of_sips_once_someone_has_drunk(start_hilo_table, tmp_path):
    table = start_hilo_table("", data=tmp_path, no_clock=True)
    table.stack_deck(7)
    table.start_game("cards", ["Ann", "Bo"])
    table.press("guess")
    table.wait_until(lambda: table.state.scores["Ann"] == 7)
    table.off(20)
    assert do.screen(table).body.note == "Standings and sips are kept"


def test_a_backup_restores_the_standings_the_regulars_and_the_ladder(start_hilo_table, tmp_path):
    old = start_hilo_table(SETTINGS, data=tmp_path / "old", no_clock=True)
    two_nights(old)
    before = do.views(old).public.standings
    old.off()
    write_backup(tmp_path / "old", tmp_path / "backup.zip")
    restore_backup(tmp_path / "backup.zip", tmp_path / "new")
    new = start_hilo_table(SETTINGS, data=tmp_path / "new", no_clock=True)
    after = do.views(new).public.standings
    assert after == before
    leaders = (after.of_group(), after.of_night(), after.ladder())
    assert [(lines[0].name, lines[0].points) for lines in leaders] == [
        ("Ed", 1),
        ("Di", 2),
        ("Ann", 4),
    ]
    assert (after.regular("Ann").titles, after.regular("Bo").nights) == (1, 2)
    send(new, NewNight(), actor=OWNER)
    assert [night.champions for night in new.loop.table.nights[1:]] == [("Di",), ("Ann",)]


def test_the_list_of_bets_gives_the_banks_gain_in_that_round(start_hilo_table):
    table = start_hilo_table('[reader]\nkind = "table"')
    table.fix_rolls((2, 4, 5), (2, 4, 1))
    table.start_game("dice", ["Ann"], rounds=2)
    ann = table.phone("Ann")
    for _ in range(2):
        ann.play("stakes", stakes={"hi": 5})
        ann.play("ready", on=True)
        ann.play("roll")
        table.wait(3)
    table.press("higher")
    assert (table.state.game.bank, do.screen(table).title) == (-10, "Bets paid. Bank +5")


@pytest.mark.parametrize(("players", "told"), [(3, True), (5, False)])
def test_the_set_up_says_when_laps_add_rounds(start_hilo_table, players, told):
    table = start_hilo_table('[dice]\nrounds = 5\nbank = "players"')
    do.set_up(table, "dice", players)
    notes = [item.note for item in do.scene(table).items()]
    assert notes.count("6 rounds: all bank equally") == 2 * told
    do.choose(table, "Start")
    assert table.state.game.length == 5 + told


def test_the_demo_names_no_button(hilo_table):
    seen = set()
    for _ in range(240):
        hilo_table.wait(1)
        if hilo_table.board.demo:
            seen.add(hilo_table.board.detail)
    assert "Dice are ready" in seen
    assert not any("GUESS" in detail for detail in seen)


def test_a_lone_record_is_called_one_and_shows_its_initials(hilo_table):
    table = hilo_table
    table.stack_deck(1, 2, 3, 4, 5, 6, 2)
    table.press(*["higher"] * ways_to_play().index(("streak", True)), "guess")
    table.wait(1)
    for _ in range(6):
        table.press("higher")
        table.wait(1)
    table.wait(3)
    assert do.screen(table).title == "Tonight's record!"
    table.press("guess")
    table.wait(1)
    table.press(*["lower"] * 9)
    for _ in range(2):
        assert "Record holder: AAA" in table.text()
        assert "Record holder: AAA" in table.text("tv")
        table.wait(5)


def test_a_resumed_run_shows_its_length_at_once(start_hilo_table, tmp_path):
    table = start_hilo_table("", data=tmp_path)
    table.stack_deck(2, 5, 9)
    table.start_game("streak", ["Ann"])
    table.press("higher", "higher")
    table.off()
    table.wait(1)
    table.down("guess")
    table.wait(0.05)
    table.up("guess")
    table.wait(0.1)
    assert do.screen(table).body.run == 2


def test_every_seat_begins_with_a_score(hilo_table):
    hilo_table.start_game("cards", ["Ann", "Bo"])
    assert hilo_table.state.scores == {"Ann": 0, "Bo": 0}

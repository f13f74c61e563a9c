"""Nobody can cheat: a seeded search for a way, and each way that once worked."""

import pkgutil
from importlib import import_module
from importlib.util import find_spec

import pytest

import hilo_device.table
from hilo_device.games.cards import fair_seats, sips
from hilo_device.games.cards.moves import CardPlay, Dealt
from hilo_device.games.dice import commands
from hilo_device.records.export import record_of
from hilo_device.registry import KINDS
from hilo_device.storage.reading import stored_games
from hilo_device.table import phones
from hilo_device.table.change import Command
from hilo_device.table.notes import Notes
from tests.support import cheats
from tests.support import people as do

THREE = 'build = "bar"\nplayers = ["Ann", "Bo", "Cy"]\n'


@pytest.mark.soak
def test_no_way_to_guess_a_seen_card_or_to_drink_past_a_limit(tmp_path, count):
    cheats.try_cards(tmp_path, range(count(3, 150)))


@pytest.mark.soak
def test_no_way_to_take_back_a_bet_once_dice_are_thrown(tmp_path, count):
    cheats.try_dice(tmp_path, range(count(3, 300)))


@pytest.mark.soak
def test_no_command_lets_a_phone_guess_or_call_a_card_that_it_was_sent(count):
    accepted = cheats.try_every_command(range(count(2, 125)))
    assert len(accepted) > len(cheats.COMMANDS) / 2


def test_the_search_sends_every_command():
    """A new command needs a line in `cheats.COMMANDS`."""
    found = pkgutil.walk_packages(hilo_device.table.__path__, "hilo_device.table.")
    of_games = [f"hilo_device.games.{k}.{part}" for k in KINDS for part in ("commands", "table")]
    names = [*(each.name for each in found), *filter(find_spec, of_games)]
    things = [thing for name in names for thing in vars(import_module(name)).values()]
    kinds = {thing for thing in things if isinstance(thing, type) and issubclass(thing, Command)}
    assert kinds - {Command} == set(cheats.COMMANDS)


SEEN = cheats.GuessedASeenCard, cheats.CalledASeenCard


def test_control_the_search_finds_a_phone_that_changes_seats(mocker):
    mocker.patch.object(fair_seats, "_may_hold", return_value=True)
    with pytest.raises(SEEN):
        cheats.try_every_command(range(40))


def test_control_the_search_finds_ties_that_a_restart_forgets(mocker):
    read = Notes.from_stored
    mocker.patch.object(Notes, "from_stored", lambda stored: read({**stored, "ties": []}))
    search = cheats.AnyCommand
    habits = search.change_seats, search.dealer_sneaks_off, search.play_on
    mocker.patch.object(search, "HABITS", [(habit, 1) for habit in habits])
    with pytest.raises(SEEN):
        cheats.try_every_command(range(40))


def test_control_the_search_finds_a_dealer_who_can_fish_for_a_card(mocker):
    def deal_again(self, change):
        if (play := change.state.play) and getattr(play, "hidden", None):
            change.make(Dealt(play.game.middle))

    mocker.patch.object(phones.FreeSeat, "apply", deal_again)
    with pytest.raises(cheats.FishedForACard):
        cheats.try_every_command(range(40))


def test_control_the_search_finds_a_card_that_a_new_dealer_inherits(tmp_path, mocker):
    mocker.patch.object(CardPlay, "card_is_secret", property(lambda play: bool(play.hidden)))
    with pytest.raises(cheats.GuessedASeenCard):
        cheats.try_cards(tmp_path, range(40))


def test_control_the_search_finds_a_choice_of_points_that_is_forgotten(tmp_path, mocker):
    mocker.patch.object(sips, "on_points", return_value=False)
    with pytest.raises(cheats.ToldToDrink):
        cheats.try_cards(tmp_path, range(40))


def test_control_the_search_finds_a_throw_that_is_forgotten(tmp_path, mocker):
    mocker.patch.object(commands.BeginThrow, "apply")
    with pytest.raises(cheats.TookBackABet):
        cheats.try_dice(tmp_path, range(40))


def undo_events(table, folder):
    table.close()
    [game] = stored_games(folder)
    return [event for event in record_of(game.moves).get("events", []) if event["event"] == "undo"]


@pytest.mark.parametrize("answer", ["lower", "higher", "guess"])
def test_an_answered_real_guess_is_taken_back_only_on_the_record(
    start_hilo_table, tmp_path, answer
):
    table = start_hilo_table(THREE, data=tmp_path)
    do.start_cards(table, real=True)
    table.press("guess", "higher", "guess", answer, "back", "back")
    assert (table.headline, do.game(table).guesses) == ("Undo the turn?", (7, 10))
    table.press("guess")
    assert table.board.detail == "Ann shuffles the card back in, and draws another."
    assert (do.game(table).guesses, len(undo_events(table, tmp_path))) == ((), 1)


def test_an_unanswered_real_guess_is_still_a_slip(start_hilo_table, tmp_path):
    table = start_hilo_table(THREE, data=tmp_path)
    do.start_cards(table, real=True)
    table.press("guess", "higher", "guess", "back")
    assert (do.game(table).guesses, undo_events(table, tmp_path)) == ((7,), [])


def test_a_new_dealer_of_real_cards_is_told_to_draw_again(start_hilo_table):
    table = start_hilo_table(THREE)
    do.start_cards(table, real=True)
    do.menu(table, "Seats", "Ann", "Leave the game")
    assert table.board.detail == "Bo shuffles the card back in, and draws another."


def test_dice_that_are_being_keyed_in_were_thrown(start_hilo_table):
    table = start_hilo_table('[reader]\nkind = "keyed"')
    do.start_dice(table, 1)
    do.bet_and_lock(table, ("hi", 3))
    table.press("guess", "guess")
    table.hold("guess"), table.hold("guess")
    do.menu(table, "Undo")
    assert (do.screen(table).notice, do.game(table).locked) == ("The dice are thrown", True)


def test_betting_resumes_at_the_seat_where_it_stopped(start_hilo_table, tmp_path):
    table = start_hilo_table(THREE, data=tmp_path)
    do.start_dice(table, 3)
    do.bet(table, "hi")
    table.press("guess", "lower", "guess")  # Ann is done, and Bo passes
    table.close()
    table = start_hilo_table(THREE, data=tmp_path)
    table.press("guess")
    assert table.board.player == "Cy"

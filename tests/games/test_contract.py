"""What every game must do. These tests play by pressing what the screen offers, so a new game
needs no edit here."""

import json
import shutil
import subprocess
import sys
from collections import Counter
from io import BytesIO
from pathlib import Path
from random import Random
from unittest.mock import patch

import msgspec
import openpyxl
import pytest

import hilo_device
from hilo_device import registry
from hilo_device.engine.play import log_of, replay_moves, stored_moves
from hilo_device.hal.drives import Drive
from hilo_device.hal.events import BUTTONS
from hilo_device.records.export import record_of
from hilo_device.records.replay import replay
from hilo_device.storage.reading import stored_games
from hilo_device.table.game_logic import UndoStep
from hilo_device.table.views import Views
from hilo_device.web.questions import Shown
from hilo_device.web.state import state_of
from hilo_device.web.status import PhoneStatus
from tests.support import people as do
from tests.support.running import hilo

MOST_PRESSES = 2000
every_game = pytest.mark.parametrize("kind", registry.KINDS)


@pytest.fixture
def table(kind, start_hilo_table, tmp_path):
    """Three people have just begun this game, on the basic build."""
    table = start_hilo_table("", data=tmp_path)
    do.set_up(table, kind, players=3)
    do.choose(table, "Start")
    assert do.state(table).play.kind == kind
    return table


def steps(table, most=None):
    """Press offered buttons at random, mostly GUESS. Yields whenever the game has moved on."""
    chance, taken = Random(0), 0
    for _ in range(MOST_PRESSES):
        before = do.state(table).play
        if before.game.over or taken == most:
            return
        screen = do.screen(table)
        offered = [button for button, key in zip(BUTTONS[:3], screen.keys, strict=True) if key]
        if not offered:
            table.wait(1)
        elif "guess" in offered and (do.labels(table) or chance.random() < 0.7):
            table.press("guess")
        else:
            table.press(chance.choice(offered))
        if do.state(table).play is not before:
            taken += 1
            yield
    pytest.fail(f"the game has not ended, at {do.screen(table)}")


def play_on(table, most=None):
    for _ in steps(table, most):
        pass


def stored_log(table):
    [game] = stored_games(table.data)
    return game.moves


def position(table):
    """The game, and what each player alone knows of it."""
    game = do.game(table)
    return game, [do.views(table).of_seat(player).private for player in game.players]


def test_stored_move_names_are_unique():
    names, moves = zip(*stored_moves(), strict=True)
    assert [each for each, count in Counter(names + moves).items() if count > 1] == []
    assert set(registry.KINDS) <= set(names)  # an opening is stored under its game's name


@every_game
def test_it_is_played_to_a_winner_and_its_record_replays(kind, table):
    play_on(table)
    outcome = do.views(table).public.outcome
    assert outcome.finished
    assert outcome.leaders
    log = stored_log(table)
    assert replay_moves(move for _, move in log).game == do.game(table)
    if registry.has(kind, "records"):
        assert replay(json.loads(json.dumps(record_of(log)))) == do.game(table)


@every_game
def test_its_turns_are_in_the_workbook(table, kind, tmp_path):
    if not registry.has(kind, "records"):
        pytest.skip("it keeps no records")
    play_on(table, 40)
    assert hilo("export", "--data", table.data, "--xlsx", tmp_path / "games.xlsx").status == 0
    book, title = openpyxl.load_workbook(tmp_path / "games.xlsx"), registry.cover(kind).title
    assert book["Games"]["C2"].value == title
    assert book[title]["C2"].value == 1
    assert bool(book["Scores"]["F2"].value) == registry.has(kind, "sheet")


@every_game
@pytest.mark.parametrize("most", [40, None], ids=["in play", "over"])
def test_the_workbook_has_an_open_game_in_tonight(table, kind, most, tmp_path):
    if not registry.has(kind, "records"):
        pytest.skip("it keeps no records")
    play_on(table, most)
    assert hilo("export", "--data", table.data, "--xlsx", tmp_path / "games.xlsx").status == 0
    do.become_owner(table)
    do.choose(table, "Copy the records", "A USB stick")
    files = table.drives.files[Drive.USB_STICK]
    [copy] = (BytesIO(files[name]) for name in files if name.endswith(".xlsx"))
    for book in map(openpyxl.load_workbook, (tmp_path / "games.xlsx", copy)):
        assert (book["Nights"]["A2"].value, book["Games"]["D2"].value) == (1, 1)


@every_game
def test_it_waits_for_people_who_walk_away(table):
    play_on(table, 5)
    table.wait(60)  # a move that the table makes by itself has time to finish
    before = position(table)
    table.wait(600)
    table.press("guess")  # this press only wakes the screen
    assert position(table) == before
    play_on(table, 5)
    assert position(table) != before


@every_game
def test_a_player_leaves_and_returns(table):
    for _ in steps(table):
        view = do.views(table).public
        if view.may_leave and do.game(table).last:
            break
    else:
        pytest.skip("this game keeps its seats to the end")
    seat = view.seat(min(view.may_leave))
    do.menu(table, "Seats")
    do.choose(table, seat.name, "Leave the game")
    assert seat.id not in do.game(table).players
    play_on(table, 8)
    for _ in steps(table):
        if do.views(table).public.seats_may_change:
            break
    do.menu(table, "Seats", "Someone joins")
    do.choose(table, seat.name)
    table.press("guess")  # sit where the table suggests
    assert seat.id in do.game(table).players
    play_on(table, 5)


@every_game
def test_undo_returns_to_an_earlier_position(kind, table):
    undone = 0
    for _ in steps(table, 30):
        step = do.views(table).public.undo
        if isinstance(step, UndoStep) and undone < 3 and do.screen(table).has_menu:
            before = do.state(table).play
            do.menu(table, step.what.label)
            table.press(*["guess"] * step.recorded)
            assert do.state(table).play is not before
            assert do.game(table) in [play.game for play in before.before.history()]
            assert replay_moves(move for _, move in stored_log(table)).game == do.game(table)
            undone += 1
    assert bool(undone) == registry.load(kind, "scenes").has_undo


@every_game
def test_a_restart_at_any_step_loses_nothing(table, count):
    for _ in steps(table, count(25, None)):
        before = position(table)
        if do.game(table).over:
            break
        table.off(0)
        assert position(table) == before
        table.press("guess")  # yes, carry on with the game


@every_game
@pytest.mark.parametrize("button", ["lower", "guess"])
def test_a_restart_says_that_a_finished_game_is_over(table, button):
    play_on(table)
    outcome = do.views(table).public.outcome
    table.off(0)
    screen = do.screen(table)
    assert (screen.body.word, screen.body.text) == ("Game over", "It has ended. Go on to see how.")
    table.press(button)
    assert bool(do.state(table).play) == (button == "guess")
    assert do.views(table).public.outcome == outcome


def seen(table, play, log):
    """What each audience would be shown if the table held this play, by the audience's name."""
    real = table.loop.table
    phones = {f"phone of {player}": player for player in play.game.players}
    notes = msgspec.structs.replace(real.state.notes, phones=phones)
    views = Views(real.state._replace(play=play, notes=notes))
    state = real.state._replace(play=play)
    with patch.multiple(real, _state=state, _views=Views(state)):
        output = table.loop.console.output()
    pages = state_of(Shown(views, table.settings), PhoneStatus(), (0, ""))
    own_pages = pages.pop("phones")
    public = {"view": views.public, "OLED": output.screen, "TV": output.board, "pages": pages}
    public |= {"lamps": output.lamps, "logs": repr(play)}
    if registry.has(play.kind, "records"):
        public["record"] = record_of(log)
    return public, {seat: (views.of_seat(seat)[2:], own_pages[p]) for p, seat in phones.items()}


def leaks(table, kind):
    """Who could tell the game's secrets from others, at any step of its first few turns.

    The game itself supplies the other secrets, as it does for a backup. One seat may know them.
    """
    found, compared = set(), 0
    for _ in steps(table, 20):
        log = stored_log(table)
        moves = [move for _, move in log]
        public, private = seen(table, replay_moves(moves), log)
        for _ in range(4):
            others = log_of(kind).replace_secrets(moves)
            other_log = [(date, others.get(at, move)) for at, (date, move) in enumerate(log)]
            if other_log == list(log):
                continue
            compared += 1
            play = replay_moves(move for _, move in other_log)
            other_public, other_private = seen(table, play, other_log)
            found |= {name for name in public if public[name] != other_public[name]}
            if sum(private[seat] != other_private[seat] for seat in private) > 1:
                found.add("other seats")
    assert compared or not any(move.secret for move in moves), "no secret was ever replaced"
    return found


@every_game
def test_no_secret_shows(kind, table):
    assert leaks(table, kind) == set()


@pytest.mark.parametrize("kind", ["cards"])
def test_the_search_for_secrets_finds_a_card_that_is_shown(kind, table, mocker):
    logic, scenes = registry.load(kind, "table"), registry.load(kind, "scenes")
    private = logic.private
    mocker.patch.object(logic, "private", lambda state, _: private(state, state.play.game.dealer))
    mocker.patch.object(scenes, "badges", lambda context: (str(context.table.state.play.hidden),))
    assert leaks(table, kind) >= {"OLED", "other seats"}


HI_LO_ALONE = """
from hilo_device import registry
from hilo_device.sim.driver import TableDriver
from hilo_device.views.tv import still

with TableDriver() as table:
    for _ in range(400):
        table.press("guess")
        if table.board.podium:
            break
        if table.board.result:
            result = table.board
    assert table.board.podium.winners, table.headline
    assert table.picture().getbbox()
    assert all(still(board, (320, 180)).getbbox() for board in (result, table.board))
print(registry.__file__)
"""


def test_hi_lo_plays_with_every_other_game_deleted(tmp_path):
    package = tmp_path / "hilo_device"
    shutil.copytree(Path(hilo_device.__file__).parent, package)
    for kind in set(registry.KINDS) - {"cards"}:
        shutil.rmtree(package / "games" / kind)
    listed, every_name = package / "registry.py", repr(registry.KINDS).replace("'", '"')
    assert every_name in listed.read_text()
    listed.write_text(listed.read_text().replace(every_name, '("cards",)'))
    ran = subprocess.run(
        [sys.executable, "-c", HI_LO_ALONE], cwd=tmp_path, capture_output=True, text=True
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.splitlines()[-1] == str(listed)

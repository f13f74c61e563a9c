"""What the console gives a game that writes only the scenes it must, and when it loads them."""

import subprocess
import sys

import pytest

from hilo_device import registry
from hilo_device.console.game_scenes import GameScenes
from hilo_device.games.cards.scenes import SCENES
from tests.support import people as do


class Bare(GameScenes):
    kind, ranked_by = "cards", "Lowest total wins"
    start_command, scene = SCENES.start_command, SCENES.scene


@pytest.fixture
def table(mocker, start_hilo_table):
    load, bare = registry.load, Bare()
    mocker.patch.object(
        registry, "load", lambda *part: bare if part == ("cards", "scenes") else load(*part)
    )
    return start_hilo_table()


def test_the_default_set_up_starts_the_game(table):
    table.press("guess", "guess")
    assert table.headline == "Hi-Lo"
    assert do.labels(table) == ["Start", "Names and bots", "New group", "Back"]
    table.press("guess")
    assert table.headline.endswith("guess the card")


def test_the_menu_offers_no_undo_and_no_totals(table):
    table.press("guess", "guess", "guess")
    table.hold("guess")
    assert do.labels(table)[:3] == ["Back to the game", "Seats", "How to play"]


def test_the_default_lesson_is_the_games_summary(table):
    table.press("guess", "guess", "guess")
    do.menu(table, "How to play")
    assert (table.headline, table.board.detail) == ("Hi-Lo", "Guess the dealer's hidden card.")


def test_the_owner_is_offered_no_empty_list_of_settings(table):
    do.menu(table, "Owner")
    assert [label for label in do.labels(table) if "settings" in label] == ["Hi-Lo-In settings"]


def test_attract_mode_shows_the_cover_in_place_of_a_demo(table):
    table.wait(130)
    assert (table.board.attract, table.board.detail) == (True, "Guess the dealer's hidden card.")
    table.wait(30)
    assert table.board.game  # the next game has a demo


def test_the_first_screen_loads_no_games_scenes_and_no_menu():
    program = (
        "import sys; from hilo_device.sim.driver import TableDriver\n"
        "with TableDriver() as table: print(table.headline, *sys.modules, sep='\\n')"
    )
    ran = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    headline, *modules = ran.stdout.splitlines()
    scenes = {name for name in modules if name.startswith("hilo_device") and ".scenes." in name}
    assert headline == "Choose a game"
    assert scenes == {f"hilo_device.console.scenes.{n}" for n in ("home", "idle", "switch_on")}

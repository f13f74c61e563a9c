"""The table's language is chosen in the menu or in the settings."""

from hilo_device.storage.reading import stored_games
from hilo_device.words import ENGLISH, say, speaking
from tests.support import people as do


def test_the_menu_changes_the_language_at_once_for_good_and_changes_no_stored_game(
    start_hilo_table, tmp_path
):
    table = start_hilo_table("", data=tmp_path)
    do.start_cards(table)
    before = [game.moves for game in stored_games(tmp_path)]
    do.menu(table, "Language")
    do.dial(table, "Deutsch")
    with speaking("de"):
        german = say("{name}: guess the card", name=say("Fish"))
    assert table.headline == german != "Fish: guess the card"
    table.close()
    assert [game.moves for game in stored_games(tmp_path)] == before
    assert start_hilo_table("", data=tmp_path).board.language == "de"


def test_the_settings_choose_it_and_english_is_the_default(start_hilo_table):
    assert [start_hilo_table(text).board.language for text in ("", 'language = "uk"')] == [
        ENGLISH,
        "uk",
    ]

"""Whichever card is hidden, all that the room can see or hear is the same."""

import pickle

import pytest

from hilo_device.games.cards.rules import RANKS
from hilo_device.records.export import record_of
from hilo_device.storage.reading import stored_games
from hilo_device.views.tv import still
from tests.support import people as do

COACHED = "\n[cards]\ncoach = true\n[sound]\n"
BUILDS = {
    "basic": COACHED + "speaker = true",
    "bar": 'build = "bar"' + COACHED,
}


@pytest.fixture
def evening_with(start_hilo_table, tmp_path, caplog):
    """Play with this card hidden, and return every public output with its time."""

    def play(build, card, presses):
        caplog.clear()
        folder = tmp_path / f"{card}"
        table, seen = start_hilo_table(BUILDS[build], data=folder), []

        def watch():
            peek = do.peek(table)
            panels = [p for p in ("display", "pod") if not peek or peek.on_pod != (p == "pod")]
            pictures = [table.picture(panel).tobytes() for panel in panels]
            heard = table.device.tone, do.cues(table)
            seen.append((table.clock.now(), pictures, table.lit, heard, table.board))

        table.stack_deck(card, card)
        do.start_cards(table)
        table.watch = watch
        presses(table)
        table.close()
        return seen, [record_of(game.moves) for game in stored_games(folder)], caplog.text

    return play


def up_to_the_answer(table):
    table.press("higher", "lower")
    do.menu(table, "Totals")
    table.press("guess")
    do.choose(table, "Back to the game")
    table.hold("peek", 0.3)
    table.press("guess")
    table.hold("guess", 1.5)
    table.wait(5)


@pytest.mark.parametrize("build", BUILDS)
def test_nothing_differs_before_the_answer(build, evening_with, count):
    cards = count((1, 7, 8, 13), RANKS)
    first, *others = (evening_with(build, card, up_to_the_answer) for card in cards)
    assert len(first[0]) > 50
    assert all(other == first for other in others)


def up_to_the_second_guess(table):
    table.press("guess", "higher", "higher", "lower", "lower")
    table.hold("peek", 0.3)


def test_after_the_answer_only_the_answer_shows(evening_with):
    runs = {card: evening_with("bar", card, up_to_the_second_guess) for card in (2, 8, 10, 13)}
    assert runs[8] == runs[10] == runs[13] != runs[2]
    boards = [runs[card][0][-1][-1] for card in (8, 13)]
    assert pickle.loads(pickle.dumps(boards[0])) == boards[1]
    assert still(boards[0], (320, 180)).tobytes() == still(boards[1], (320, 180)).tobytes()


@pytest.mark.parametrize(("build", "panel"), [("basic", "display"), ("bar", "pod")])
def test_a_peek_shows_the_card_only_while_it_is_held(build, panel, start_hilo_table):
    table = start_hilo_table(BUILDS[build])
    do.start_cards(table)
    table.press("guess")
    table.hold("guess")  # the words change once the dealer has looked
    before = table.picture(panel).tobytes()
    do.cues(table)
    table.down("guess")
    table.wait(0.6)
    assert table.picture(panel).tobytes() != before
    assert do.cues(table) == (["peek"] if build == "basic" else [])
    table.up("guess")
    table.wait(0.02)
    assert table.picture(panel).tobytes() == before
    assert "higher or lower?" in table.headline


def test_a_pod_that_fails_mid_peek_does_not_put_the_card_on_the_shared_screen(hilo_table):
    do.start_cards(hilo_table)
    hilo_table.press("guess")
    hilo_table.unplug("pod")
    hilo_table.down("peek")
    hilo_table.wait(3)
    assert do.peek(hilo_table).on_pod
    hilo_table.up("peek")
    hilo_table.wait(0.1)
    hilo_table.down("peek")
    hilo_table.wait(0.1)
    assert not do.peek(hilo_table).on_pod


def test_a_jammed_peek_button_lets_go_and_blocks_no_other(hilo_table):
    do.start_cards(hilo_table)
    hilo_table.down("peek")
    hilo_table.wait(31)
    assert hilo_table.picture("pod").getbbox() is None
    assert "PEEK button: stuck" in hilo_table.board.status
    hilo_table.press("higher")
    assert hilo_table.board.body.cursor == 8

"""The quick game of 13 cards, the dealer's early look, and what the lesson says of sips."""

import json
from itertools import product
from random import Random

import pytest

from benchmarks.presses import hi_lo
from hilo_device.games import IllegalMove
from hilo_device.games.cards import rules as card_rules
from hilo_device.games.cards.records import FORMAT
from hilo_device.games.cards.rules import RANKS, CardGame, CardRules
from hilo_device.games.cards.scenes.setup import lesson
from hilo_device.games.cards.simulate import STRATEGIES, CardSimulation, _ways, extreme_game
from hilo_device.records.export import record_of
from hilo_device.records.replay import replay
from hilo_device.storage.reading import stored_games
from tests.support import people as do

QUICK = CardRules(quick=True)


def hit_all(rules, cards):
    game = CardGame.start(("Ann", "Bo"), "Ann", rules)
    for card in cards:
        game = game.play_turn(card, [card])
    return game


def start(table, item):
    do.set_up(table, "cards")
    do.choose(table, item)


@pytest.mark.parametrize("rules", [QUICK, CardRules(full_deck=True, quick=True)])
def test_it_ends_with_the_thirteenth_card(rules):
    almost = hit_all(rules, RANKS[:12])
    assert (almost.over, almost.to_play) == (False, 1)
    game = almost.play_turn(1, [1])
    assert (game.ending, game.to_play, game.winners) == ("last-card", 0, ("Bo",))
    with pytest.raises(IllegalMove, match="over"):
        game.guess(7)


@pytest.mark.parametrize(
    ("settings", "item", "cards"),
    [
        ("", "Start", 39),
        ("", "Quick game", 13),
        ("cards.quick = true", "Start", 13),
        ("cards.quick = true", "Whole game", 39),
    ],
)
def test_both_lengths_are_offered(settings, item, cards, start_hilo_table):
    table = start_hilo_table(settings)
    do.set_up(table, "cards")
    assert do.labels(table)[do.screen(table).body.chosen] == "Start"
    assert do.rows(table)[item] == f"{cards} cards"
    do.choose(table, item)
    assert do.game(table).to_play == cards


@pytest.mark.parametrize("seed", range(2))
def test_it_takes_at_most_42_presses(seed):
    assert 29 <= hi_lo("Quick game", seed) <= 42


def test_it_outlasts_a_power_cut_and_replays_from_its_record(start_hilo_table, tmp_path):
    table = start_hilo_table("", data=tmp_path)
    start(table, "Quick game")
    for _ in range(5):
        do.play_turn(table)
    table.close()
    table = start_hilo_table("", data=tmp_path)
    assert "8 cards left" in table.board.detail
    while not do.game(table).over:
        table.press("guess")
        table.wait(2)
    played = do.game(table)
    table.close()
    record = json.loads(json.dumps(record_of(next(iter(stored_games(tmp_path))).moves)))
    assert len(record["turns"]) == 13
    assert FORMAT.result(replay(record)) == FORMAT.result(played)


def test_its_first_guesses_count_as_a_whole_games_do(start_hilo_table):
    feats = []
    for item in ("Start", "Quick game"):
        table = start_hilo_table("")
        start(table, item)
        for _ in range(13):
            do.pick_rank(table, card := do.hidden(table))
            do.answer(table, card, card)
            table.press("guess")
        feats.append(do.state(table).play.feats)
        table.close()
    assert feats[0] == feats[1]
    assert feats[1].sets_records


@pytest.mark.parametrize("most", [False, True])
def test_the_bounds_of_a_short_game_agree_with_trying_every_deal(most, mocker):
    mocker.patch.object(card_rules, "QUICK_CARDS", 4)
    best, totals = max if most else min, []
    for cards in product((1, 2, 3, 11, 12, 13), repeat=4):
        if len(set(cards)) > 1:
            still = [tuple(r for r in RANKS if cards[:at].count(r) < 3) for at in range(4)]
            totals.append(
                sum(best(_ways(QUICK, *each))[0] for each in zip(cards, still, strict=True))
            )
    game = CardGame.start(("Ann", "Bo"), "Ann", QUICK)
    for card, guesses in extreme_game(QUICK, most):
        game = game.play_turn(card, guesses)
    assert game.over
    assert sum(game.drinks.values()) == best(totals)


@pytest.mark.parametrize(("rules", "sips"), [(CardRules(), 150), (QUICK, 40)])
def test_the_lesson_says_what_a_game_comes_to(rules, sips, hilo_table):
    games, random = CardSimulation(rules, 5, STRATEGIES["middle"]), Random(0)
    for _ in range(200):
        games.play(random)
    assert games.turns == 200 * rules.cards
    assert games.totals.mean == pytest.approx(sips, rel=0.15)
    pages = lesson(do.scene(hilo_table).context)
    text = " ".join(f"{page.title} {page.board.detail}" for page in pages)
    assert "1 oz" in text
    assert f"bout {sips}" in text


@pytest.mark.parametrize("build", ["bar", "waveshare-oled-hat"])
def test_peek_shows_the_card_before_the_first_guess(build, start_hilo_table):
    table = start_hilo_table(f'build = "{build}"')
    do.start_cards(table)
    table.down("peek")
    table.wait(0.1)
    assert do.peek(table)[0] == do.hidden(table)
    assert do.peek(table).on_pod == (build == "bar")


def test_with_three_buttons_the_dealer_looks_from_the_menu(start_hilo_table):
    table = start_hilo_table("")
    do.start_cards(table)
    table.press("higher")
    do.menu(table, "Look at the card")
    table.press("guess")
    assert (do.peek(table), do.screen(table).notice) == (None, "Hold it longer to peek")
    table.down("guess")
    table.wait(1)
    assert do.peek(table)[0] == do.hidden(table)
    table.up("guess")
    table.wait(0.1)
    assert do.peek(table) is None
    table.press("guess")
    assert (table.board.body.cursor, do.game(table).guesses) == (8, ())


def test_a_look_that_is_left_open_goes_back_to_the_guesser(start_hilo_table):
    table = start_hilo_table("")
    do.start_cards(table)
    do.menu(table, "Look at the card")
    table.wait(16)
    assert "guess the card" in table.headline

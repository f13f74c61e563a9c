from dataclasses import replace
from random import Random

import pytest

from hilo_device.games import HOUSE_RULES, CardGame, DiceGame, DiceRules, Roll
from hilo_device.games.cards.advice import best_guess, bot_guess
from hilo_device.games.cards.rules import true_answer
from hilo_device.games.dice.advice import bot_stakes
from hilo_device.games.dice.spots import SPOTS


@pytest.mark.parametrize("preset", ["published", "screw-the-dealer"])
def test_bots_play_a_whole_game_of_legal_guesses(preset):
    random, rules = Random(1), HOUSE_RULES[preset]
    game = CardGame.start(["Ann", "Bo", "Cy"], "Ann", rules)
    deck = list(range(1, 14)) * rules.per_rank
    random.shuffle(deck)
    for card in deck:
        game = game.guess(bot_guess(game, random.randrange))
        if told := true_answer(game.guesses[0], card):
            game = game.answer(told)
            game = game.guess(bot_guess(game, random.randrange))
        game = game.reveal(card)
    assert game.over


def test_a_bot_plays_safe_when_a_miss_would_bring_it_the_deck():
    left = (1, 0, 0, 3, 3, 3, 1, 1, 0, 1, 3, 1, 2)
    game = replace(CardGame.start(["Ann", "Bo"], "Ann"), left=left)
    randrange = Random(1).randrange
    assert len({bot_guess(game, randrange) for _ in range(30)}) > 1
    at_risk = replace(game, misses=1)
    assert {bot_guess(at_risk, randrange) for _ in range(30)} == {best_guess(game, "safe")}


@pytest.mark.parametrize(
    "rules",
    [
        DiceRules(),
        DiceRules("casino", "ride", max_stake=6),
        DiceRules("casino", "ride", "balanced", min_stake=10, max_stake=60),
        DiceRules("casino", min_stake=1, max_stake=2),
    ],
)
def test_a_bot_stakes_legally_for_as_long_as_it_has_chips(rules):
    random = Random(2)
    game, seen = DiceGame.start({"Bot": 40}, rules), set()
    for _ in range(100):
        if game.broke("Bot"):
            assert game.riding or bot_stakes(game, "Bot", random.randrange) == {}
            game = game.refill("Bot", 40)
        for spot, total in bot_stakes(game, "Bot", random.randrange).items():
            assert total > game.stake("Bot", spot)
            assert total in rules.stakes(spot, total)
            game = game.set_stake("Bot", spot, total)
            seen.add(SPOTS[spot].main)
        assert game.has_main_bet("Bot")
        white, other, red = random.choices(range(1, 7), k=3)
        game = game.settle(Roll((white, other), red))
    assert seen == {True, rules.form == "steward"}

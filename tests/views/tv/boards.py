"""A board for each state of the TV, made by playing the real rules."""

import random
from dataclasses import replace

from hilo_device.console.board import Board
from hilo_device.games.cards.bodies import Horseshoe
from hilo_device.games.cards.rules import PUBLISHED, CardGame, CardRules, true_answer
from hilo_device.games.dice.bodies import Mat
from hilo_device.games.dice.rules import DiceGame, DiceRules
from hilo_device.games.dice.spots import Roll
from hilo_device.table.seats import Seat

EIGHT = (
    "Ann",
    "Bo",
    "Zoë",
    "Дмитрий",
    "Nguyễn Thị Ánh",
    "Ελένη",
    "Maximiliana Featherstonehaugh",
    "Cy",
)
FOUR = ("Ann", "Bo", "Cy", "Dee")
CHOOSING = ("◀", "Guess", "▶")
NEXT = ("", "Next", "")
CASINO = DiceRules("casino", "ride")
ROLLS = (Roll((2, 5), 6), Roll((4, 4), 1), Roll((1, 6), 3), Roll((3, 5), 5), Roll((6, 2), 1))


def cards(players, turns, rules=PUBLISHED, seed=3):
    """A game after so many turns of guessing the middle."""
    game, chance = CardGame.start(players, players[0], rules), random.Random(seed)
    for _ in range(turns):
        card = chance.choices(range(1, 14), game.left)[0]
        game = game.guess(game.middle)
        if told := true_answer(game.guesses[0], card):
            game = game.answer(told)
            game = game.guess(game.middle)
        game = game.reveal(card)
    return game


def dice(players, rules=None, rolls=ROLLS):
    """A game in which everyone has bet on each of these rolls."""
    game = DiceGame.start(dict.fromkeys(players, 500), rules)
    for roll in rolls:
        for seat, player in enumerate(players):
            game = game.bet(player, ("hi", "lo", "in")[seat % 3], 3)
        game = game.settle(roll)
    return game


def with_bets(game, share, seed=1):
    chance = random.Random(seed)
    for seat, player in enumerate(game.players):
        game = game.bet(player, ("hi", "lo", "in")[seat % 3], 6)
        for spot in game.rules.spots:
            if chance.random() < share:
                game = game.bet(player, spot, chance.choice((3, 6, 12, 30)))
    return game


def guessing(game, units=(), **more):
    headline = f"{game.guesser}, guess the card"
    return Board(
        headline,
        keys=CHOOSING,
        game=game,
        player=game.guesser,
        body=Horseshoe(game.middle, dict(units)),
        **more,
    )


def result(game, headline="Result"):
    return Board(headline, keys=NEXT, game=game, result=True)


def betting(game, **more):
    player = game.players[0]
    return Board(
        f"{player}, place your bets", keys=("◀", "Bet", "▶"), game=game, player=player, **more
    )


def _boards():
    four, eight = cards(FOUR, 9), cards(EIGHT, 26)
    passing = four if four.misses else four.play_turn(2, (7, 4))
    passed = passing.play_turn(13, (7, 9))
    hit = four.play_turn(12, (12,))
    over = cards(FOUR, 39)
    steward = with_bets(dice(FOUR), 0.3)
    casino = with_bets(dice(FOUR, CASINO), 0.14)
    full = with_bets(dice(EIGHT, CASINO), 1)
    riding = casino.settle(Roll((3, 4), 4))
    games = ("Hi-Lo (cards)", "Hi-Lo-In (dice)", "How to play", "Players", "Settings")
    return {
        "title": Board("Press any button to play", "Two games, for 2 to 8 players"),
        "home": Board(
            "Choose a game",
            keys=("▲", "Choose", "▼"),
            choices=tuple((game, "") for game in games),
            chosen=0,
        ),
        "dial": Board("How many?", "players", ("◀", "OK", "▶"), choices=(("5", ""),), chosen=0),
        "cards-2": guessing(cards(("Ann", "Bo"), 0)),
        "cards-8": guessing(
            eight.guess(eight.middle).answer("higher"),
            detail="Jack hits 20%. Best: King.",
            units={"Bo": "points"},
            seats={"Cy": Seat("Cy", "Cy (bot)", 2)},
        ),
        "cards-answer": Board(
            f"{four.dealer}, higher or lower?",
            keys=("Lower", "Right", "Higher"),
            game=four.guess(7),
            player=four.dealer,
            status=("Pod unplugged", "Not saving", "LOWER button stuck"),
        ),
        "cards-hit": result(hit, f"{hit.last.loser} drinks 12"),
        "cards-pass": result(passed, f"{passed.last.loser} drinks 4 and takes the deck"),
        "cards-full-deck": guessing(cards(FOUR[:3], 6, CardRules(True, 3)), demo=True),
        "cards-menu": replace(
            guessing(four),
            headline="Menu",
            choices=tuple((f"Choice {n}", str(n % 3 or "")) for n in range(14)),
            chosen=6,
        ),
        "cards-over": Board(
            "That was the last card",
            keys=NEXT,
            game=over,
            choices=tuple((name, f"{count} sips") for name, count in over.drinks.items()),
        ),
        "dice-2": betting(dice(("Ann", "Bo"), rolls=()).bet("Bo", "hi", 5), body=Mat("in")),
        "dice-8": result(with_bets(dice(EIGHT), 0.8).settle(Roll((2, 6), 4)), "In wins"),
        "dice-done": betting(steward, choices=(("Done", ""),)),
        "dice-locked": Board("Throw the dice", game=steward.lock(), status=("Dice ready",)),
        "dice-reading": Board("And the red die?", game=steward.lock(), body=Mat(reading=(3, 5, 0))),
        "dice-win": result(casino.settle(Roll((1, 3), 5)), "Hi wins"),
        "dice-tie": result(riding, "A tie: main bets ride"),
        "dice-riding": betting(riding, body=Mat("red-3")),
        "dice-full-mat": betting(full, body=Mat("doubles")),
        "dice-own-chips": result(dice((), CASINO).settle(Roll((6, 4), 2)), "Lo wins"),
    }


BOARDS = _boards()

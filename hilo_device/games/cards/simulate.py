"""`hilo simulate cards` and `hilo simulate bounds`: what a game of Hi-Lo costs its players."""

import argparse
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Any

from tqdm import tqdm

from hilo_device.cli.distribution import Distribution
from hilo_device.cli.output import columns
from hilo_device.cli.simulate import (
    Simulation,
    add_simulation_options,
    distribution_entries,
    distribution_text,
    print_report,
)
from hilo_device.games.cards.advice import best_guess, bot_guess
from hilo_device.games.cards.cli import add_card_rules, card_rules, card_rules_text
from hilo_device.games.cards.records import rules_entry
from hilo_device.games.cards.rules import RANKS, CardGame, CardRules, true_answer

Turn = tuple[int, tuple[int, ...]]  # the card, and the guesses


def extreme_game(rules: CardRules, most: bool) -> list[Turn]:
    """The turns of a game that costs the most, or the least, that any game can.

    What a card can cost depends only on which ranks still have cards left, and each such rank
    only adds choices. So every card but the last of each rank is best played at the start. That
    leaves only the order in which the ranks run out to search: 8,192 sets of ranks.
    """
    best: Callable[..., Any] = max if most else min
    every, spare = tuple(RANKS), rules.per_rank - 1

    def turn(card: int, ranks: tuple[int, ...]) -> tuple[int, Turn]:
        cost, guesses = best(_ways(rules, card, ranks))
        return cost, (card, guesses)

    early = {card: [turn(card, every)] * spare for card in RANKS}

    @cache
    def search(ranks: tuple[int, ...]) -> tuple[int, list[Turn], list[Turn]]:
        """With only these ranks left to run out: the cost, the early turns and the closing ones."""
        room = rules.cards - rules.per_rank * (len(RANKS) - len(ranks))
        games: list[tuple[int, list[Turn], list[Turn]]] = []
        if room <= spare * len(ranks):  # the game can end with all these ranks still open
            turns = sorted((each for card in ranks for each in early[card]), reverse=most)[:room]
            games.append((sum(cost for cost, _ in turns), [each for _, each in turns], []))
        for place, card in enumerate(ranks if room >= rules.per_rank else ()):
            (cost, first), (closing, last) = early[card][0], turn(card, ranks)
            later, start, end = search(ranks[:place] + ranks[place + 1 :])
            games.append((cost * spare + closing + later, [first] * spare + start, [last, *end]))
        found: tuple[int, list[Turn], list[Turn]] = best(games)
        return found

    _, start, end = search(every)
    return start + end


def _ways(
    rules: CardRules, card: int, ranks: tuple[int, ...]
) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each cost that `card` can have, with guesses that give it."""
    yield rules.hit_cost(card, 1), (card,)
    lowest, highest = ranks[0], ranks[-1]
    for second in ranks:
        cost = abs(second - card) or rules.hit_cost(card, 2)
        # A first guess must leave the card and the second guess on one side of it.
        if lowest not in (card, second):
            yield cost, (lowest, second)
        elif highest not in (card, second):
            yield cost, (highest, second)


Strategy = Callable[[CardGame, Random], int]


def _middle(game: CardGame, random: Random) -> int:
    possible = game.possible
    return possible[(len(possible) - random.getrandbits(1)) // 2]  # either of two middles


def _upper_middle(game: CardGame, _: Random) -> int:
    possible = game.possible
    return possible[len(possible) // 2]


STRATEGIES: dict[str, Strategy] = {
    "middle": _middle,
    "lower-middle": lambda game, _: game.middle,
    "upper-middle": _upper_middle,
    "random": lambda game, random: random.choice(game.possible),
    "safe": lambda game, _: best_guess(game, "safe"),
    "sober": lambda game, _: best_guess(game, "sober"),
    "mean": lambda game, _: best_guess(game, "mean"),
    "bot": lambda game, random: bot_guess(game, random.randrange),
}


@dataclass
class CardSimulation:
    """Plays games, and keeps their totals."""

    rules: CardRules
    players: int
    strategy: Strategy
    # What the whole table owed in each game, and what its worst-off player owed.
    totals: Distribution = field(default_factory=Distribution)
    worst: Distribution = field(default_factory=Distribution)
    turns: int = 0
    hits: int = 0
    passes: int = 0

    def play(self, random: Random) -> CardGame:
        """Shuffle, and play one more game."""
        seats = [f"Seat {seat}" for seat in range(1, self.players + 1)]
        game, choose = CardGame.start(seats, seats[0], self.rules), self.strategy
        deck = [*RANKS] * self.rules.per_rank
        random.shuffle(deck)
        for card in deck[: self.rules.cards]:
            dealer = game.dealer
            game = game.guess(guess := choose(game, random))
            if told := true_answer(guess, card):
                game = game.answer(told)
                game = game.guess(guess := choose(game, random))
            game = game.reveal(card)
            self.hits += guess == card
            self.passes += game.dealer != dealer
        self.turns += self.rules.cards
        self.totals.add(sum(game.drinks.values()))
        self.worst.add(max(game.drinks.values()))
        return game


def _configure(parser: argparse.ArgumentParser) -> None:
    add_simulation_options(parser, "2000", fewest=2, players=5, strategies=list(STRATEGIES))
    add_card_rules(parser)


def _simulate(args: argparse.Namespace) -> None:
    rules, random, games = card_rules(args), Random(args.seed), args.games or 2000
    results = CardSimulation(rules, args.players, STRATEGIES[args.strategy])
    for _ in tqdm(range(games), unit=" games", leave=False, disable=None):
        results.play(random)
    totals, worst = results.totals, results.worst
    summary = {
        "rules": rules_entry(rules),
        **distribution_entries(totals, "total"),
        "mean_worst": worst.mean,
        "worst_over_30": worst.share_over(30),
        "worst_over_50": worst.share_over(50),
        "hit_rate": results.hits / results.turns,
        "mean_passes": results.passes / games,
    }
    over = f"over 30 in {worst.share_over(30):.1%} of games, over 50 in {worst.share_over(50):.1%}"
    rows = [
        ("The table owes", distribution_text(totals)),
        ("The worst-off owes", f"{worst.mean:.1f} on average; {over}"),
        ("Hits", f"{results.hits / results.turns:.1%} of turns"),
        ("The deck passes", f"{results.passes / games:.1f} times a game"),
    ]
    title = f"Hi-Lo, {card_rules_text(rules)}"
    print_report(args, title, summary, columns(rows, "<<"), totals, "What the table owes in a game")


def _bounds(args: argparse.Namespace) -> None:
    rules, players = card_rules(args), ["Seat 1", "Seat 2"]
    found: dict[str, Any] = {}
    for bound in ("least", "most"):
        turns = extreme_game(rules, most=bound == "most")
        game = CardGame.start(players, players[0], rules)
        for card, guesses in turns:
            game = game.play_turn(card, guesses)
        found[bound] = sum(game.drinks.values())
        found[f"{bound}_record"] = {
            "game": "cards",
            "rules": rules_entry(rules),
            "players": players,
            "dealer": players[0],
            "turns": [{"card": card, "guesses": guesses} for card, guesses in turns],
        }
    text = f"a game costs the table from {found['least']} to {found['most']}"
    print(json.dumps(found) if args.json else f"Hi-Lo, {card_rules_text(rules)}: {text}")


SIMULATIONS = (
    Simulation(
        name="cards",
        summary="what a game of Hi-Lo costs the table and its worst-off player",
        configure=_configure,
        run=_simulate,
        examples=(
            "--games 20000 --players 5 --strategy middle",
            "--rules screw-the-dealer --plot totals.png",
        ),
        strategies={
            "middle": "guesses the middle possible rank, and tosses a coin between two",
            "lower-middle, upper-middle": "does the same, but always takes that one of the two",
            "random": "guesses any possible rank",
            "safe, sober, mean": "follows `hilo advise`, which is about ten times slower",
        },
        note="Card games run to the last card.",
    ),
    Simulation(
        name="bounds",
        summary="the least and the most that any game of Hi-Lo can cost",
        configure=add_card_rules,
        run=_bounds,
    ),
)

"""Hi-Lo on the command line: the options that choose its rules, and its printed reports."""

import argparse
from dataclasses import replace
from typing import Any

from hilo_device.cli.options import between, named_settings, numbers, rules_group
from hilo_device.cli.output import columns, counted, player_label
from hilo_device.games.cards.records import rules_entry
from hilo_device.games.cards.rules import HOUSE_RULES, RANKS, CardGame, CardRules
from hilo_device.texts.seats import rank_sign


def add_card_rules(parser: argparse.ArgumentParser) -> None:
    group = rules_group(parser)
    group.add_argument(
        "--rules", choices=HOUSE_RULES, metavar="PRESET", help=f"one of: {', '.join(HOUSE_RULES)}"
    )
    group.add_argument(
        "--full-deck", action=argparse.BooleanOptionalAction, help="all 52 cards, no layout"
    )
    group.add_argument(
        "--misses-to-pass", type=between(1, 9), metavar="N", help="misses that pass the deck"
    )
    group.add_argument("--deck-passes-to", choices=("guesser", "left"), help="who then deals")
    group.add_argument(
        "--dealer-pays", type=numbers, metavar="A,B", help="for a first and a second-guess hit"
    )


def card_rules(args: argparse.Namespace) -> CardRules:
    rules = HOUSE_RULES.get(args.rules, named_settings(args).cards.rules)
    own = {key: getattr(args, key) for key in vars(rules) if getattr(args, key) is not None}
    return replace(rules, **own)


def card_rules_text(rules: CardRules) -> str:
    name = rules_entry(rules)
    return f"{name if isinstance(name, str) else 'house'} rules"


_ENDINGS = {
    "last-card": "over, with the last card played",
    "gave-up": "over, as the dealer gave up",
    "mercy": "over, as the dealer was shown mercy",
    None: "unfinished",
}


def game_text(game: CardGame) -> str:
    rows = [(player_label(player, game.players), owed) for player, owed in game.drinks.items()]
    lines = [
        f"Hi-Lo: {_ENDINGS[game.ending]}",
        columns([("Player", "Owes"), *rows, ("Total", sum(game.drinks.values()))], "<>"),
    ]
    if not game.over:
        risk = "; a miss passes the deck" if game.miss_passes_deck else ""
        lines += [
            f"{game.dealer} deals and {game.guesser} guesses{risk}.",
            columns([("Rank", *map(rank_sign, RANKS)), ("Left", *game.left)], "<" + ">" * 13),
        ]
    return "\n".join(lines)


def stats_text(cards: dict[str, Any]) -> str:
    title = (
        f"Hi-Lo: {counted(cards['games'], 'game')} ({cards['finished']:,} finished), "
        f"{counted(cards['turns'], 'turn')}, {counted(cards['hits'], 'hit')}"
    )
    heading = ("Player", "Games", "Turns", "Hits", "At once", "Dealt", "Longest deal", "With deck")
    rows = [
        (
            *(name, player["games"], player["turns"]),
            _share(player["hits"], player["turns"]),
            _share(player["first_guess_hits"], player["turns"]),
            *(player["turns_dealt"], player["longest_deal"]),
            f"{player['seconds_dealing'] / 60:.1f} min",
        )
        for name, player in cards["players"].items()
    ]
    return f"{title}\n{columns([heading, *rows], '<>>>>>>>')}"


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "-"

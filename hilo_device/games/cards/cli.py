"""Hi-Lo on the command line: the options for its rules, its reports, and `hilo advise`."""

import argparse
import json
from dataclasses import replace
from typing import Any

from hilo_device.cli.game_commands import GameCommands, Subcommand
from hilo_device.cli.options import between, named_settings, numbers, rules_group
from hilo_device.cli.output import columns, counted, player_label
from hilo_device.games.cards.advice import AIMS, Plan, best_plan
from hilo_device.games.cards.records import rules_entry
from hilo_device.games.cards.rules import HOUSE_RULES, RANK_NAMES, RANKS, CardGame, CardRules
from hilo_device.games.cards.settings import CardSettings
from hilo_device.texts.seats import rank_sign


def add_card_rules(parser: argparse.ArgumentParser) -> None:
    group = rules_group(parser)
    group.add_argument(
        "--rules", choices=HOUSE_RULES, metavar="PRESET", help=f"one of: {', '.join(HOUSE_RULES)}"
    )
    group.add_argument(
        "--full-deck",
        action=argparse.BooleanOptionalAction,
        help="deal all 52 cards, with none laid out first",
    )
    group.add_argument(
        "--misses-to-pass", type=between(1, 9), metavar="N", help="misses before the deck passes"
    )
    group.add_argument(
        "--deck-passes-to", choices=("guesser", "left"), help="who the deck passes to"
    )
    group.add_argument(
        "--dealer-pays",
        type=numbers,
        metavar="A,B",
        help="what the dealer owes for a hit on the first and the second guess",
    )
    group.add_argument("--quick", action=argparse.BooleanOptionalAction, help="end after 13 cards")


def card_rules(args: argparse.Namespace) -> CardRules:
    rules = HOUSE_RULES.get(args.rules, named_settings(args).of(CardSettings).rules)
    own = {key: getattr(args, key) for key in vars(rules) if getattr(args, key) is not None}
    return replace(rules, **own)


def card_rules_text(rules: CardRules) -> str:
    name = rules_entry(replace(rules, quick=False))
    return f"{name if isinstance(name, str) else 'house'} rules{', quick' if rules.quick else ''}"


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


_ADVISE_HELP = """\
Print the best two guesses of a Hi-Lo turn, for each of three aims.

safe   the best chance of a hit
sober  the least for the guesser to drink
mean   the most for the dealer to drink

Ties go to the most hits, then the least for the guesser, then the most for the dealer.

hilo advise --left 1,0,0,3,3,3,1,1,0,1,3,1,2
"""


def _configure_advise(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--left",
        type=numbers,
        metavar="COUNTS",
        help="how many of each rank are unseen, from Ace to King (default: a fresh deck)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with exact fractions")
    add_card_rules(parser)


def _print_advice(args: argparse.Namespace) -> int:
    rules = card_rules(args)
    left = args.left or (rules.per_rank,) * len(RANKS)
    plans = {aim: best_plan(left, aim, rules) for aim in AIMS}
    if args.json:
        print(json.dumps({"left": left, "best": {aim: _plan_entry(p) for aim, p in plans.items()}}))
        return 0
    heading = ("Aim", "Guess", "If lower", "If higher", "Hit", "Guesser owes", "Dealer owes")
    rows = [(aim, *_plan_cells(plan)) for aim, plan in plans.items()]
    print(f"{counted(sum(left), 'card')} left, {card_rules_text(rules)}")
    print(columns([heading, *rows], "<<<<>>>"))
    return 0


def _plan_entry(plan: Plan) -> dict[str, object]:
    return {
        "hit": str(plan.hit),
        "own": str(plan.own),
        "dealer": str(plan.dealer),
        "first": plan.first,
        "if_lower": plan.if_lower,
        "if_higher": plan.if_higher,
    }


def _plan_cells(plan: Plan) -> list[str]:
    guesses = [RANK_NAMES[g] if g else "-" for g in (plan.first, plan.if_lower, plan.if_higher)]
    return [
        *guesses,
        f"{float(plan.hit):.1%}",
        f"{float(plan.own):.2f}",
        f"{float(plan.dealer):.2f}",
    ]


COMMANDS = GameCommands(
    subcommands={
        "advise": Subcommand(
            "print the best Hi-Lo guesses for the cards left",
            _ADVISE_HELP,
            _configure_advise,
            _print_advice,
        )
    },
    game_text=game_text,
    stats_text=stats_text,
)

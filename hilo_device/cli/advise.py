"""Print the best two guesses of a Hi-Lo turn, for each of three aims.

safe   the best chance of a hit
sober  the least for the guesser to drink
mean   the most for the dealer to drink

Ties go to the most hits, then the least for the guesser, then the most for the dealer.

hilo advise --left 1,0,0,3,3,3,1,1,0,1,3,1,2
"""

import argparse
import json

from hilo_device.cli.options import numbers
from hilo_device.cli.output import columns, counted
from hilo_device.games.cards.advice import AIMS, Plan, best_plan
from hilo_device.games.cards.cli import add_card_rules, card_rules, card_rules_text
from hilo_device.games.cards.rules import RANK_NAMES, RANKS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--left",
        type=numbers,
        metavar="COUNTS",
        help="how many of each rank are unseen, from Ace to King (default: a fresh deck)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with exact fractions")
    add_card_rules(parser)


def run(args: argparse.Namespace) -> int:
    rules = card_rules(args)
    left = args.left or (rules.per_rank,) * len(RANKS)
    plans = {aim: best_plan(left, aim, rules) for aim in AIMS}
    if args.json:
        print(json.dumps({"left": left, "best": {aim: _entry(p) for aim, p in plans.items()}}))
        return 0
    heading = ("Aim", "Guess", "If lower", "If higher", "Hit", "Guesser owes", "Dealer owes")
    rows = [(aim, *_cells(plan)) for aim, plan in plans.items()]
    print(f"{counted(sum(left), 'card')} left, {card_rules_text(rules)}")
    print(columns([heading, *rows], "<<<<>>>"))
    return 0


def _entry(plan: Plan) -> dict[str, object]:
    return {
        "hit": str(plan.hit),
        "own": str(plan.own),
        "dealer": str(plan.dealer),
        "first": plan.first,
        "if_lower": plan.if_lower,
        "if_higher": plan.if_higher,
    }


def _cells(plan: Plan) -> list[str]:
    guesses = [RANK_NAMES[g] if g else "-" for g in (plan.first, plan.if_lower, plan.if_higher)]
    return [
        *guesses,
        f"{float(plan.hit):.1%}",
        f"{float(plan.own):.2f}",
        f"{float(plan.dealer):.2f}",
    ]

"""Print the payout, chance and edge of each Hi-Lo-In bet, counted over all 216 rolls.

The edge is the player's expected profit for each chip and roll.

  hilo odds --form casino --paytable balanced
  hilo odds --pays hi=2:1 --pays lo=2:1
  hilo odds --config hilo.toml
"""

import argparse
import json

from hilo_device.cli.options import named_settings
from hilo_device.cli.output import columns, percent
from hilo_device.games.dice.advice import odds
from hilo_device.games.dice.cli import add_dice_rules, dice_rules, dice_rules_entry, dice_rules_text
from hilo_device.games.dice.spots import payout_text
from hilo_device.texts.seats import spot_meaning


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, with exact fractions")
    add_dice_rules(parser, ties=False)


def run(args: argparse.Namespace) -> int:
    rules = dice_rules(args, named_settings(args))
    bets = {spot: odds(rules, spot) for spot in rules.spots}
    if args.json:
        entries = {
            spot: {
                "pays": payout_text(bet.pays),
                "wins": bet.wins,
                "ties": bet.ties,
                "losses": bet.losses,
                "player_edge": str(bet.player_edge),
            }
            for spot, bet in bets.items()
        }
        print(json.dumps({**dice_rules_entry(rules), "odds": entries}))
        return 0
    rows = [
        (
            spot,
            spot_meaning(spot),
            payout_text(bet.pays),
            *(bet.wins, bet.ties, bet.losses),
            f"{float(bet.chance):.1%}",
            percent(bet.player_edge) if bet.player_edge else "fair",
        )
        for spot, bet in bets.items()
    ]
    heading = ("Spot", "Wins when", "Pays", "Win", "Tie", "Lose", "Chance", "Edge")
    print(f"{dice_rules_text(rules)}, in 216 rolls")
    print(columns([heading, *rows], "<<>>>>>>"))
    favourable = [spot for spot, bet in bets.items() if bet.player_edge > 0]
    print(
        f"Favours the player: {', '.join(favourable)}."
        if favourable
        else "No bet favours the player."
    )
    if rules.covering_wins:
        held = "a seat holds two of them" if rules.two_of_three else "the game sets no record"
        print(f"Covering hi, lo and in is a sure win, so {held}.")
    return 0

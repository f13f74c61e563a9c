"""Play many seeded games by the real rules, to see what a rule, strategy or paytable does.

hilo simulate cards --games 20000 --players 5 --strategy middle
hilo simulate cards --rules screw-the-dealer --plot totals.png
hilo simulate dice --form casino --paytable balanced
hilo simulate bounds

With each --strategy, every player does this:

  middle                      guesses the middle possible rank, and tosses a coin between two
  lower-middle, upper-middle  does the same, but always takes that one of the two
  random                      guesses any possible rank
  safe, sober, mean           follows `hilo advise`, which is about ten times slower
  every-spot                  puts the smallest stake on every spot that purse and rules allow
  main, hi, lo, in            puts it on the three main bets, or on that one
  bot                         plays as the table's bots do

Card games run to the last card. In dice games a player who runs out takes a refill. Limits so
tight that winnings are rounded down pull the edge seen below the exact one.
"""

import argparse

from hilo_device.cli import distribution
from hilo_device.games.cards import simulate as cards
from hilo_device.games.dice import simulate as dice


def configure(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(
        title="what to play", dest="kind", metavar="{cards,dice,bounds}", required=True
    )

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        kind = kinds.add_parser(name, help=summary, description=f"Show {summary}.")
        kind.add_argument("--json", action="store_true", help="print the summary as JSON")
        return kind

    cards.configure(add("cards", "what a game of Hi-Lo costs the table and its worst-off player"))
    dice.configure(add("dice", "what each Hi-Lo-In bet returns, beside its exact edge"))
    cards.configure_bounds(add("bounds", "the least and the most that any game of Hi-Lo can cost"))


def run(args: argparse.Namespace) -> int:
    if args.plot:
        distribution.check_plot(args.plot)
    args.simulate(args)
    return 0

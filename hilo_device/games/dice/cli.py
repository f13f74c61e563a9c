"""Hi-Lo-In on the command line: the options for its rules, its reports, and `hilo odds`."""

import argparse
import json
from dataclasses import replace
from typing import Any, get_args

from hilo_device.cli.game_commands import GameCommands, Subcommand
from hilo_device.cli.options import named_settings, rules_group
from hilo_device.cli.output import columns, counted, percent, player_label
from hilo_device.errors import HiloError
from hilo_device.games.dice.advice import odds
from hilo_device.games.dice.records import SUSPECT_BELOW
from hilo_device.games.dice.rules import DiceGame, DiceRules, Form, Paytable, Ties
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.games.dice.spot_names import spot_meaning
from hilo_device.games.dice.spots import FACES, SPOTS, parse_payout, payout_text
from hilo_device.records.fields import one_of
from hilo_device.settings.model import Settings


def add_dice_rules(parser: argparse.ArgumentParser, ties: bool) -> None:
    group = rules_group(parser)
    group.add_argument("--form", choices=get_args(Form), help="default: steward")
    group.add_argument("--paytable", choices=get_args(Paytable), help="default: printed")
    if ties:
        group.add_argument("--ties", choices=get_args(Ties), help="default: return")
    group.add_argument(
        "--pays",
        action="append",
        default=[],
        metavar="SPOT=A:B",
        help="a payout of your own, such as hi=5:2; may be repeated",
    )


def dice_rules(args: argparse.Namespace, settings: Settings) -> DiceRules:
    dice = settings.of(DiceSettings)
    # Odds and simulations are of a player against the table.
    rules = replace(
        dice, form=args.form or dice.form, paytable=args.paytable or dice.paytable, bank="table"
    ).rules
    payouts = dict(rules.payouts)
    for text in args.pays:
        spot, equals, pays = text.partition("=")
        if not equals:
            raise HiloError(f"--pays takes a spot and its payout, as in hi=5:2, not {text!r}")
        payouts[one_of(spot.strip(), SPOTS, "spot")] = parse_payout(pays)
    return replace(rules, ties=getattr(args, "ties", None) or rules.ties, payouts=payouts)


def dice_rules_text(rules: DiceRules) -> str:
    form = "Steward's" if rules.form == "steward" else "Casino"
    own = " with the house's own payouts" if rules.payouts else ""
    return f"{form} Game, {rules.paytable} paytable{own}"


def dice_rules_entry(rules: DiceRules) -> dict[str, object]:
    own = {spot: payout_text(pays) for spot, pays in rules.payouts.items()}
    return {"form": rules.form, "paytable": rules.paytable, **({"payouts": own} if own else {})}


_SOURCES = {
    "table": "The table's own rolls",
    "firmware": "The electronic dice",
    "keyed": "Rolls entered by hand",
    "sensed": "Dice read by a sensor",
}
_DICE = {"white_1": "White 1", "white_2": "White 2", "whites": "Both whites", "red": "Red"}


def game_text(game: DiceGame) -> str:
    title = f"Hi-Lo-In: {counted(game.rounds, 'round')}{', closed' if game.over else ''}"
    if not game.chips:
        return f"{title}, with physical chips"
    rows: list[tuple[object, ...]] = [("Player", "Chips", "Profit", "Refills", "Riding")]
    for player, purse in game.chips.items():
        riding = ", ".join(f"{n} on {spot}" for spot, n in game.riding.get(player, {}).items())
        refills = game.refills.get(player, 0)
        rows.append(
            (
                player_label(player, game.players),
                purse,
                f"{game.standing(player):+}",
                refills,
                riding,
            )
        )
    if game.banker is None:
        rows.append(("The bank", "", f"{game.bank:+}", "", ""))
    else:
        title += "; the players banked in turn" if game.over else f"; {game.banker} has the bank"
    return f"{title}\n{columns(rows, '<>>><')}"


def stats_text(dice: dict[str, Any]) -> str:
    parts = [_chips(dice)]
    parts += [_faces(source, faces) for source, faces in dice["faces"].items()]
    if dice["faces"]:
        parts.append(
            "p is the chance that a fair die gives counts this uneven; "
            f"below {SUSPECT_BELOW} is suspect."
        )
    return "\n\n".join(parts)


def _chips(dice: dict[str, Any]) -> str:
    title = f"Hi-Lo-In: {counted(dice['games'], 'game')}, {counted(dice['rounds'], 'round')}"
    if not dice["players"]:
        return title
    rows = [
        ("Player", "Games", "Rounds", "Staked", "Profit", "Refills"),
        *(
            (name, p["games"], p["rounds"], p["staked"], f"{p['net']:+}", p["refills"])
            for name, p in dice["players"].items()
        ),
        ("The bank", "", "", "", f"{dice['bank']:+}", ""),
    ]
    banked = [f"{name} {p['banked']}" for name, p in dice["players"].items() if p["banked"]]
    bankers = f"\nRounds as banker: {', '.join(banked)}" if banked else ""
    return f"{title}\n{columns(rows, '<>>>>>')}{bankers}"


def _faces(source: str, dice: dict[str, Any]) -> str:
    rows = [
        (
            _DICE[name],
            *die["counts"],
            "-" if die["p"] is None else f"{die['p']:.3f}",
            die["verdict"],
        )
        for name, die in dice.items()
    ]
    table = columns([("Die", *FACES, "p", ""), *rows], "<>>>>>>><")
    return f"{_SOURCES[source]}: {counted(sum(dice['red']['counts']), 'roll')}\n{table}"


_ODDS_HELP = """\
Print the payout, chance and edge of each Hi-Lo-In bet, counted over all 216 rolls.

The edge is the player's expected profit for each chip and roll.

  hilo odds --form casino --paytable balanced
  hilo odds --pays hi=2:1 --pays lo=2:1
  hilo odds --config hilo.toml
"""


def _configure_odds(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, with exact fractions")
    add_dice_rules(parser, ties=False)


def _print_odds(args: argparse.Namespace) -> int:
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


COMMANDS = GameCommands(
    subcommands={
        "odds": Subcommand(
            "print the payout, chance and edge of each bet",
            _ODDS_HELP,
            _configure_odds,
            _print_odds,
        )
    },
    game_text=game_text,
    stats_text=stats_text,
)

"""Replays a Hi-Lo-In record: its opening, a round, and the events between rounds."""

from collections import Counter
from typing import Any, get_args

from hilo_device.games import DiceGame, DiceRules, IllegalMove, Roll
from hilo_device.games.dice.moves import CORRECTABLE, Source
from hilo_device.games.dice.rules import Form, Paytable, Ties
from hilo_device.games.dice.spots import SPOTS, parse_payout
from hilo_device.records.fields import Fields, of_kind, one_of, shown, within

_RULE_KEYS = ("form", "ties", "paytable", "payouts", "min_stake", "max_stake", "match", "sure_wins")
KEYS = (*_RULE_KEYS, "chips", "rounds")
_ROLL_KEYS = ("white", "red", "source")
PLAY_KEYS = ("bets", *_ROLL_KEYS, "misread")
EVENT_KEYS = {
    "join": ("player", "chips", "left_of", "bot"),
    "leave": ("player",),
    "refill": ("player", "chips"),
    "close": (),
}


def start(record: Fields) -> DiceGame:
    payouts = {}
    for spot, pays in record.get("payouts", dict, {}).items():
        with within("payouts"):
            payouts[one_of(spot, SPOTS, "spot")] = parse_payout(of_kind(pays, str, shown(spot)))
    rules = DiceRules(
        record.choice("form", get_args(Form)),
        record.choice("ties", get_args(Ties), "return"),
        record.choice("paytable", get_args(Paytable), "printed"),
        payouts,
        record.get("min_stake", int, 1),
        record.optional("max_stake", int),
        record.optional("match", int),
        record.get("sure_wins", bool, True),
    )
    chips = {
        of_kind(player, str, "a name"): of_kind(purse, int, f"the chips of {shown(player)}")
        for player, purse in record.get("chips", dict).items()
    }
    return DiceGame.start(chips, rules)


def apply_play(game: DiceGame, round_: Fields) -> DiceGame:
    stakes: Counter[tuple[str, str]] = Counter()
    for number, value in enumerate(round_.get("bets", list, []), 1):
        with within(f"bet {number}"):
            bet = Fields(value, "a bet", ("player", "on", "stake"))
            if (stake := bet.get("stake", int)) < 1:
                raise IllegalMove(f"a stake is 1 chip or more, not {stake}")
            stakes[bet.get("player", str), one_of(bet.get("on", str), SPOTS, "spot")] += stake
    # Summed, and main bets first, so that the order in which they are written does not matter.
    for player, spot in sorted(stakes, key=lambda bet: not SPOTS[bet[1]].main):
        game = game.draft(player, spot, game.stake(player, spot) + stakes[player, spot])
    for player in game.bets:
        game = game.checked(player)
    for value in round_.get("misread", list, []):
        with within("misread"):
            misread = Fields(value, "a roll", _ROLL_KEYS)
            _roll(misread)
            if misread.get("source", str, "keyed") not in CORRECTABLE:
                raise IllegalMove("only a keyed-in or sensed roll can be corrected")
    return game.settle(_roll(round_))


def apply_event(game: DiceGame, kind: str, event: Fields) -> DiceGame:
    if kind == "close":
        return game if game.over else game.close()
    player = event.get("player", str)
    if kind == "join":
        return game.join(player, event.get("chips", int), event.optional("left_of", str))
    if kind == "refill":
        return game.refill(player, event.get("chips", int))
    return game.leave(player)


def result(game: DiceGame) -> dict[str, Any]:
    """What `hilo replay --json` prints."""
    return {
        "chips": dict(game.chips),
        "riding": {player: dict(stakes) for player, stakes in game.riding.items()},
        "bank": game.bank,
        "standings": {player: game.standing(player) for player in game.chips},
        "refills": dict(game.refills),
        "over": game.over,
        "players": list(game.players),
        "winners": list(game.winners),
    }


def _roll(roll: Fields) -> Roll:
    roll.choice("source", get_args(Source), "keyed")
    white = roll.each("white", int)
    if len(white) != 2:
        raise IllegalMove(f"a roll has two white dice, not {len(white)}")
    return Roll((white[0], white[1]), roll.get("red", int))

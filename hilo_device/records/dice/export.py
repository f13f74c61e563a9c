"""Turns Hi-Lo-In's moves into the entries of a record."""

from hilo_device.games import DiceGame, Roll
from hilo_device.games.dice.moves import Corrected, DiceOpened, Refilled, Rolled
from hilo_device.games.dice.play import DicePlay
from hilo_device.games.dice.spots import payout_text
from hilo_device.games.moves import Joined, Move, Undone
from hilo_device.records.base import Entry, KeptMove
from hilo_device.records.entries import common_event, join_event, kept_move


def opening_entry(opened: DiceOpened) -> Entry:
    rules = opened.rules
    return {
        "form": rules.form,
        "ties": rules.ties,
        "paytable": rules.paytable,
        "payouts": {spot: payout_text(pays) for spot, pays in rules.payouts.items()} or None,
        "min_stake": rules.min_stake,
        "max_stake": rules.max_stake,
        "match": rules.rounds,
        "sure_wins": None if rules.sure_wins else False,
        "chips": dict(opened.chips),
        "bots": list(opened.bots) or None,
    }


def add_move(kept: list[KeptMove], move: Move, before: DicePlay, at: str | None) -> None:
    if isinstance(move, Undone):
        del kept[-move.moves :]
    elif isinstance(move, Corrected):
        _correct(kept, move.roll)
    else:
        kept.append(kept_move(move, _entry(move, before.game), at))


def _entry(move: Move, before: DiceGame) -> Entry | None:
    match move:
        case Rolled(roll, source):
            return {"bets": _new_bets(before), **_dice(roll), "source": source}
        case Joined():
            return join_event(move, move.chips)
        case Refilled(player, chips):
            return {"event": "refill", "player": player, "chips": chips}
    return common_event(move)


def _new_bets(game: DiceGame) -> list[Entry]:
    """The bets on the mat, without those riding from the round before."""
    return [
        {"player": player, "on": spot, "stake": stake}
        for player, stakes in game.bets.items()
        for spot, total in stakes.items()
        if (stake := total - game.riding_stake(player, spot))
    ]


def _correct(kept: list[KeptMove], roll: Roll) -> None:
    while not isinstance(kept[-1].move, Rolled):
        kept.pop()
    [round_] = kept[-1].entries
    round_.setdefault("misread", []).append({k: round_[k] for k in ("white", "red", "source")})
    round_.update(_dice(roll), source="keyed")


def _dice(roll: Roll) -> Entry:
    return {"white": list(roll.white), "red": roll.red}

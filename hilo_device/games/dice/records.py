"""Hi-Lo-In's records: export, replay, spreadsheet rows, and statistics on chips and fair dice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import erfc, exp, pi, sqrt
from typing import Any, get_args

from hilo_device.engine.moves import Joined, Move
from hilo_device.engine.rules import IllegalMove
from hilo_device.games.dice.moves import (
    CORRECTABLE,
    Corrected,
    DiceOpened,
    DicePlay,
    Refilled,
    RodeAgain,
    Rolled,
    Source,
)
from hilo_device.games.dice.rules import Bank, DiceGame, DiceRules, Form, Paytable, Ties
from hilo_device.games.dice.spots import FACES, SPOTS, Roll, parse_payout, payout_text
from hilo_device.records.fields import Fields, of_kind, one_of, shown, within
from hilo_device.records.format import (
    Counts,
    Entry,
    GameFormat,
    KeptMove,
    ReplayStep,
    Row,
    join_event,
    without_none,
)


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
        "bank": None if rules.bank == "table" else rules.bank,
        "chips": dict(opened.chips),
        "bots": list(opened.bots) or None,
    }


def _entry(move: Move, before: DicePlay) -> Entry | None:
    match move:
        case Rolled(roll, source):
            game = before.game
            return without_none(
                banker=game.banker, bets=_new_bets(game), **_dice(roll), source=source
            )
        case Joined():
            return join_event(move, chips=move.chips)
        case RodeAgain(player):
            return {"event": "ride", "player": player}
        case Refilled(player, chips):
            return {"event": "refill", "player": player, "chips": chips}
    return None


def _new_bets(game: DiceGame) -> list[Entry]:
    """The bets on the mat, without those riding from the round before."""
    return [
        {"player": player, "on": spot, "stake": stake}
        for player, stakes in game.bets.items()
        for spot, total in stakes.items()
        if (stake := total - game.riding_stake(player, spot))
    ]


def _correct(kept: list[KeptMove], correction: Corrected, _at: str | None) -> None:
    """Give the last round its corrected roll, and keep the wrong one under "misread"."""
    while not isinstance(kept[-1].move, Rolled):
        kept.pop()
    [round_] = kept[-1].entries
    round_.setdefault("misread", []).append({k: round_[k] for k in ("white", "red", "source")})
    round_.update(_dice(correction.roll), source="keyed")


def _dice(roll: Roll) -> Entry:
    return {"white": list(roll.white), "red": roll.red}


_RULE_KEYS = ("form", "ties", "paytable", "payouts", "min_stake", "max_stake", "match", "sure_wins")
KEYS = (*_RULE_KEYS, "bank", "chips", "rounds")
_ROLL_KEYS = ("white", "red", "source")
PLAY_KEYS = ("banker", "bets", *_ROLL_KEYS, "misread")
EVENT_KEYS = {
    "join": ("player", "chips", "left_of", "bot"),
    "leave": ("player",),
    "ride": ("player",),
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
        record.choice("bank", get_args(Bank), "table"),
    )
    chips = {
        of_kind(player, str, "a name"): of_kind(purse, int, f"the chips of {shown(player)}")
        for player, purse in record.get("chips", dict).items()
    }
    return DiceGame.start(chips, rules)


def apply_play(game: DiceGame, round_: Fields) -> DiceGame:
    if (named := round_.optional("banker", str)) not in (None, game.banker):
        raise IllegalMove(f"{game.banker or 'the table'} has the bank, not {shown(named)}")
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
    if kind == "ride":
        return game.ride_again(player)
    if kind == "refill":
        return game.refill(player, event.get("chips", int))
    return game.leave(player)


def result(game: DiceGame) -> dict[str, Any]:
    """What `hilo replay --json` prints."""
    return {
        "chips": dict(game.chips),
        "riding": {player: dict(stakes) for player, stakes in game.riding.items()},
        "bank": game.bank,
        **without_none(banker=game.banker),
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


def rows(step: ReplayStep[DiceGame]) -> list[Row]:
    game = step.after

    def seat(player: str) -> Row:
        return {"player": player, "chips": game.chips[player]}

    if step.kind != "round" or game.last is None:
        players = [step.entry["player"]] if "player" in step.entry else game.players
        return [seat(player) for player in players]
    roll = game.last.roll
    dice = {
        "white_1": roll.white[0],
        "white_2": roll.white[1],
        "red": roll.red,
        "source": step.entry.get("source"),
    }
    paid = [
        dice
        | seat(p.player)
        | {"spot": p.spot, "stake": p.stake, "outcome": p.outcome, "net": p.net}
        for p in game.last.payments
    ]
    if banker := game.last.banker:
        paid.append(dice | seat(banker) | {"spot": "bank", "net": game.last.bank_net})
    return paid or [dice]


FEWEST_ROLLS = 30  # the chi-squared test needs at least five rolls expected on each face
# A dozen dice may be tested at once, so the usual 0.05 would often accuse a fair one.
SUSPECT_BELOW = 0.001


def p_value(counts: Sequence[int]) -> float | None:
    """The chance that a fair die gives six counts at least this uneven; None for too few rolls."""
    if sum(counts) < FEWEST_ROLLS:
        return None
    expected = sum(counts) / len(FACES)
    x = sum((count - expected) ** 2 / expected for count in counts)
    # The tail of the chi-squared distribution with five degrees of freedom.
    return min(1.0, erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3))


@dataclass
class FaceCounts:
    """The faces of three dice from one source."""

    keyed: bool
    dice: tuple[list[int], ...] = field(default_factory=lambda: ([0] * 6, [0] * 6, [0] * 6))
    # Holds True once the lower white has come first, and False once the higher one has.
    rising: set[bool] = field(default_factory=set)

    def add(self, roll: Roll) -> None:
        for counts, face in zip(self.dice, roll.white_then_red, strict=True):
            counts[face - 1] += 1
        if roll.white[0] != roll.white[1]:
            self.rising.add(roll.white[0] < roll.white[1])

    def summary(self) -> dict[str, dict[str, Any]]:
        first, second, red = self.dice
        # People and cameras cannot tell the whites apart, and tend to give the lower one first.
        # That would make two fair dice look loaded, so such whites are judged only together.
        apart = not self.keyed and len(self.rising) != 1
        return {
            "white_1": _judged(first, apart),
            "white_2": _judged(second, apart),
            "whites": _judged([a + b for a, b in zip(first, second, strict=True)]),
            "red": _judged(red),
        }


def _judged(counts: list[int], alone: bool = True) -> dict[str, Any]:
    p = p_value(counts) if alone else None
    if p is None:
        verdict = "too few rolls" if alone else "judged together"
    else:
        verdict = "suspect" if p < SUSPECT_BELOW else "looks fair"
    return {"counts": counts, "p": p, "verdict": verdict}


@dataclass
class _DicePlayer:
    games: int = 0
    rounds: int = 0  # those in which the player had a stake on the mat
    banked: int = 0  # rounds as the banker
    staked: int = 0
    net: int = 0
    refills: int = 0


def count(steps: Iterable[ReplayStep[DiceGame]]) -> Counts:
    players: defaultdict[str, _DicePlayer] = defaultdict(_DicePlayer)
    rolls = []
    for step in steps:
        game = step.after
        if step.kind == "round" and game.last:
            # A corrected roll counts under the source of its first reading.
            source = (step.entry.get("misread") or [step.entry])[0].get("source", "keyed")
            rolls.append([source, *game.last.roll.white_then_red])
            if game.last.banker:
                players[game.last.banker].banked += 1
            for player, stakes in game.previous.items():
                players[player].rounds += 1
                players[player].staked += sum(stakes.values())
    for player in game.chips:
        totals = players[player]
        totals.games, totals.net = 1, game.standing(player)
        totals.refills = game.refills.get(player, 0)
    return {
        "game": {"games": 1, "rounds": game.rounds, "bank": game.bank},
        "players": {name: vars(player) for name, player in players.items()},
        "rolls": rolls,
    }


class DiceTotals:
    def __init__(self) -> None:
        self._counts = Counter(games=0, rounds=0, bank=0)
        self._players: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._faces: dict[str, FaceCounts] = {}

    def add(self, counts: Counts) -> None:
        self._counts.update(counts["game"])
        for name, more in counts["players"].items():
            self._players[name].update(more)
        for source, first, second, red in counts["rolls"]:
            self._add_roll(source, Roll((first, second), red))

    def summary(self) -> dict[str, Any]:
        names = sorted(self._players, key=str.casefold)
        return {
            **self._counts,
            "players": {name: dict(self._players[name]) for name in names},
            "faces": {source: faces.summary() for source, faces in sorted(self._faces.items())},
        }

    def _add_roll(self, source: str, roll: Roll) -> None:
        if source not in self._faces:
            self._faces[source] = FaceCounts(keyed=source == "keyed")
        self._faces[source].add(roll)


FORMAT = GameFormat[DiceGame](
    game_type=DiceGame,
    play_name="round",
    keys=KEYS,
    play_keys=PLAY_KEYS,
    event_keys=EVENT_KEYS,
    start=start,
    apply_play=apply_play,
    apply_event=apply_event,
    name_count=lambda game: len(game.chips),
    result=result,
    opening_move=DiceOpened,
    opening_entry=opening_entry,
    entry=_entry,
    rewrites={Corrected: _correct},
    player_keys=("banker",),
    by_player_keys=("chips",),
    columns=("white_1", "white_2", "red", "source", "spot", "stake", "outcome", "net", "chips"),
    rows=rows,
    count=count,
    new_totals=DiceTotals,
)

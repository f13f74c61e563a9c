"""Hi-Lo-In on phones: the commands that a page may send, and the view that it is sent."""

from collections.abc import Mapping, Sequence
from math import lcm
from typing import ClassVar

from hilo_device.engine.rules import MAX_SEATS
from hilo_device.games.dice import commands
from hilo_device.games.dice.advice import odds
from hilo_device.games.dice.rules import DiceGame, DiceRules, Settlement, Stakes
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.games.dice.spots import MAIN_SPOTS, PLACES, SPOTS
from hilo_device.games.dice.table import DiceView
from hilo_device.hal.events import ReaderStatus
from hilo_device.link import Json
from hilo_device.settings.model import Settings
from hilo_device.table.change import Command
from hilo_device.table.commands import BaseReason, Reason, require
from hilo_device.table.views import SeatView
from hilo_device.texts.faults import reader_detail
from hilo_device.web.game_page import GamePage, PageCommand, Sender
from hilo_device.web.questions import Shown
from hilo_device.web.reuse import reuse_last
from hilo_device.words import languages, speaking

MANY_CHIPS = 1_000_000  # more than any spot takes, so that only the spot's own limit applies


class _Stakes(PageCommand, frozen=True):
    stakes: dict[str, int]

    def for_table(self, sender: Sender) -> Command:
        require(self.stakes.keys() <= SPOTS.keys(), Reason.NOT_ALLOWED)
        return commands.SetStakes(sender.seat, self.stakes)


class _Ready(PageCommand, frozen=True):
    on: bool

    def for_table(self, sender: Sender) -> Command:
        return commands.Ready(sender.seat) if self.on else commands.SetDone(sender.seat, False)


class _Refill(PageCommand, frozen=True):
    def for_table(self, sender: Sender) -> Command:
        return commands.TakeRefill(sender.seat)


class _Lock(PageCommand, frozen=True):
    def for_table(self, sender: Sender) -> Command:
        return commands.Lock()


class _Roll(PageCommand, frozen=True):
    def for_table(self, sender: Sender) -> Command:
        return commands.RollDice()


class DicePage(GamePage):
    commands: ClassVar = {
        "stakes": _Stakes,
        "ready": _Ready,
        "refill": _Refill,
        "lock": _Lock,
        "roll": _Roll,
    }

    def options(self, settings: Settings) -> Sequence[str]:
        return (
            "dice.form",
            "dice.ties",
            "dice.paytable",
            "dice.rounds",
            "dice.bank",
            "dice.sure_wins",
        )

    def start(self, settings: Settings, first: str | None) -> Command:
        return commands.StartDice(settings.of(DiceSettings).rules)

    def public(self, shown: Shown, places: dict[str, int]) -> Json:
        view = shown.views.public.in_play
        assert isinstance(view, DiceView)
        game, rules = view.game, view.game.rules
        spots = _in_order(rules)
        return {
            "mat": _mat(rules, game.length),
            "round": {
                "played": game.rounds,
                "locked": game.locked,
                "waitingFor": [places[player] for player in view.waiting_for],
                "showing": view.showing_result,
                "thrown": view.throw_begun,
                "keyed": shown.settings.reader.kind == "keyed",
                "realDice": shown.real_dice,
                "reading": view.reading and view.reading.white_then_red,
                "bank": game.bank,
                "banker": places.get(game.banker or ""),
                "thrower": places.get(view.thrower or ""),
                "mayLock": view.may_lock,
            },
            "reader": shown.reader and _reader(shown.reader, shown.early_throw),
            "bets": _rows(game.bets, places, spots),
            "riding": _rows(game.riding, places, spots),
            "purses": [[game.chips[player], game.standing(player)] for player in places],
            "refills": [game.refills.get(player, 0) for player in places],
            "roll": game.last and _roll(game.last, places, spots),
        }

    def private(self, view: SeatView) -> Json:
        play, seat = view.public.in_play, view.seat
        assert isinstance(play, DiceView)
        game = play.game
        last = game.last_bets.get(seat, {})
        stakes, riding = game.bets.get(seat), game.riding.get(seat)
        to_repeat = {} if game.locked or game.over else last
        return {
            **_last_round(seat, game.rules, last, game.last),
            **_means(seat, game.chips[seat], stakes, riding, to_repeat, game.rules, game.banker),
            "refill": play.refill_for(seat),
        }


PAGE = DicePage()


@reuse_last()
def _in_order(rules: DiceRules) -> list[str]:
    return [spot for spot in PLACES if spot in rules.spots]


@reuse_last()
def _mat(rules: DiceRules, rounds: int | None) -> Json:
    return {
        "spots": [_spot(rules, spot) for spot in _in_order(rules)],
        "chips": _rack(rules),
        "ties": rules.ties,
        "rounds": rounds,
        "twoOfThree": rules.two_of_three,
    }


@reuse_last(MAX_SEATS)
def _last_round(
    seat: str, rules: DiceRules, stakes: Mapping[str, int], settled: Settlement | None
) -> Json:
    payments = settled.payments if settled else ()
    nets = {paid.spot: paid.net for paid in payments if paid.player == seat}
    spots = _in_order(rules)
    return {
        "last": [stakes.get(spot, 0) for spot in spots],
        "paid": [nets.get(spot, 0) for spot in spots],
    }


@reuse_last(2 * MAX_SEATS)
def _means(
    seat: str,
    purse: int,
    stakes: Mapping[str, int] | None,
    riding: Mapping[str, int] | None,
    to_repeat: Mapping[str, int],
    rules: DiceRules,
    banker: str | None,
) -> Json:
    """What a seat can afford. The other seats are left out, so that their bets change nothing."""
    bets, rides = ({seat: own} if own else {} for own in (stakes, riding))
    alone = DiceGame(rules, (seat,), {seat: purse}, {}, bets=bets, riding=rides, banker=banker)
    return {"repeat": alone.repeatable(seat, like=to_repeat), "broke": alone.broke(seat)}


def _rack(rules: DiceRules) -> list[int]:
    """The chips on offer. Every main bet takes each of them as it is, with nothing to round."""
    step = lcm(*(rules.stakes(spot, MANY_CHIPS).step for spot in MAIN_SPOTS))
    return [1, 5, 10, 25] if step == 1 else [step * times for times in (1, 2, 4, 10)]


def _reader(status: ReaderStatus, early: BaseReason | None) -> Json:
    """What is wrong is given in every language, as each phone has its own."""
    detail = {}
    for language in languages() if status.detail else ():
        with speaking(language):
            detail[language] = reader_detail(status)
    return {"state": status.state, "detail": detail, "early": early and early.name}


def _spot(rules: DiceRules, spot: str) -> Json:
    chances, stakes = odds(rules, spot), rules.stakes(spot, MANY_CHIPS)
    return {
        "id": spot,
        "main": SPOTS[spot].main,
        "pays": chances.pays.as_integer_ratio(),
        "chance": round(100 * chances.chance),
        "stakes": [stakes[0], stakes.step, stakes[-1]],
    }


def _rows(stakes: Stakes, places: dict[str, int], spots: Sequence[str]) -> list[list[int]]:
    rows = (stakes.get(player, {}) for player in places)
    return [[row.get(spot, 0) for spot in spots] for row in rows]


@reuse_last()
def _roll(last: Settlement, places: dict[str, int], spots: Sequence[str]) -> Json:
    return {
        "faces": last.roll.white_then_red,
        "won": [at for at, spot in enumerate(spots) if spot in last.winners],
        "nets": [last.net(player) if last.involves(player) else None for player in places],
        "banker": places.get(last.banker or ""),
    }

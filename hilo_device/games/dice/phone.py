"""Hi-Lo-In's view for a page, and the commands that its moves stand for."""

from collections.abc import Sequence

from hilo_device.games.dice import commands
from hilo_device.games.dice.advice import odds
from hilo_device.games.dice.commands import RollDice
from hilo_device.games.dice.rules import DiceGame, DiceRules, Stakes
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.games.dice.spots import COLUMNS, PLACES, SPOTS
from hilo_device.games.dice.table import DiceView
from hilo_device.link import Json
from hilo_device.settings.model import Settings
from hilo_device.table.change import Command
from hilo_device.table.commands import Reason, Refusal, require
from hilo_device.table.views import SeatView
from hilo_device.web.game_page import GamePage
from hilo_device.web.questions import Shown, field

NO_LIMIT = 1_000_000


class DicePage(GamePage):
    kind = "dice"
    _mat: tuple[DiceRules | None, list[Json]] = None, []

    def options(self, settings: Settings) -> Sequence[str]:
        return "dice.form", "dice.ties", "dice.paytable", "dice.rounds", "dice.sure_wins"

    def start(self, settings: Settings, dealer: str | None) -> Command:
        return commands.StartDice(settings.of(DiceSettings).rules)

    def public(self, shown: Shown, places: dict[str, int]) -> Json:
        view = shown.views.public.in_play
        assert isinstance(view, DiceView)
        game, rules = view.game, view.game.rules
        spots = [spot for spot in PLACES if spot in rules.spots]
        return {
            "mat": {
                "spots": self._spots(rules, spots),
                "ties": rules.ties,
                "rounds": rules.rounds,
                "twoOfThree": rules.two_of_three,
                "refill": view.refill,
            },
            "round": {
                "played": game.rounds,
                "locked": game.locked,
                "waitingFor": [places[player] for player in view.waiting_for],
                "showing": view.showing_result,
                "thrown": view.throw_begun,
                "realDice": shown.real_dice,
                "reading": view.reading and view.reading.white_then_red,
                "bank": game.bank,
            },
            "bets": _rows(game.bets, places, spots),
            "purses": [[game.chips[player], game.standing(player)] for player in places],
            "roll": _last_roll(game, places, spots),
        }

    def private(self, view: SeatView) -> Json:
        play, seat = view.public.in_play, view.seat
        assert isinstance(play, DiceView)
        game = play.game
        may_bet = not (game.locked or game.over)
        return {
            "riding": game.riding.get(seat, {}),
            "repeat": game.repeatable(seat) if may_bet else {},
            "broke": game.broke(seat),
        }

    def command(self, move: Json, seat: str, is_host: bool) -> Command:
        match move.get("do"):
            case "stakes":
                stakes = field(move, "stakes", dict)
                require(stakes.keys() <= SPOTS.keys(), Reason.NOT_ALLOWED)
                return commands.SetStakes(seat, {spot: field(stakes, spot, int) for spot in stakes})
            case "ready" if field(move, "on", bool):
                return commands.Ready(seat)
            case "ready":
                return commands.SetDone(seat, False)
            case "refill":
                return commands.TakeRefill(seat)
            case "lock":
                return commands.Lock()
            case "roll":
                return RollDice()
            case "finish":
                require(is_host, Reason.NOT_ALLOWED)
                return commands.EndOpenGame()
        raise Refusal(Reason.NOT_NOW)

    def _spots(self, rules: DiceRules, spots: Sequence[str]) -> list[Json]:
        """Worked out once a game, and not for every bet."""
        if (mat := self._mat)[0] is not rules:
            self._mat = mat = rules, [_spot(rules, spot) for spot in spots]
        return mat[1]


def _spot(rules: DiceRules, spot: str) -> Json:
    chances, stakes = odds(rules, spot), rules.stakes(spot, NO_LIMIT)
    return {
        "id": spot,
        "main": SPOTS[spot].main,
        "span": PLACES[spot].span,
        "side": PLACES[spot].column * 2 // COLUMNS,
        "pays": chances.pays.as_integer_ratio(),
        "chance": round(100 * chances.chance),
        "stakes": [stakes[0], stakes.step, stakes[-1]],
    }


def _rows(stakes: Stakes, places: dict[str, int], spots: Sequence[str]) -> list[list[int]]:
    return [[stakes.get(player, {}).get(spot, 0) for spot in spots] for player in places]


def _last_roll(game: DiceGame, places: dict[str, int], spots: Sequence[str]) -> Json | None:
    if (last := game.last) is None:
        return None
    return {
        "faces": last.roll.white_then_red,
        "won": [at for at, spot in enumerate(spots) if spot in last.winners],
        "nets": [last.net(player) if player in game.previous else None for player in places],
    }

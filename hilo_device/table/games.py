"""The two games. No other shared file of the core names both."""

from hilo_device.games.cards.moves import CardPlay
from hilo_device.games.cards.table import CardLogic
from hilo_device.games.dice.moves import DicePlay
from hilo_device.games.dice.table import DiceLogic
from hilo_device.table.commands import Reason, Refusal
from hilo_device.table.game_logic import GameLogic
from hilo_device.table.state import GameKind, TableState

_BY_PLAY: dict[type, GameLogic] = {CardPlay: CardLogic(), DicePlay: DiceLogic()}
LOGIC: dict[GameKind, GameLogic] = {logic.kind: logic for logic in _BY_PLAY.values()}


def logic_in_play(state: TableState) -> GameLogic:
    if state.play is None:
        raise Refusal(Reason.NOT_NOW)
    return _BY_PLAY[type(state.play)]

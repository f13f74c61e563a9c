"""The two games. No other shared file of the console names both."""

from hilo_device.console.context import Context
from hilo_device.console.game_screens import GameScreens
from hilo_device.games.cards.scenes import CardScreens
from hilo_device.games.dice.scenes import DiceScreens
from hilo_device.table.state import GameKind

GAMES: tuple[GameScreens, ...] = (CardScreens(), DiceScreens())


def game_of(kind: GameKind) -> GameScreens:
    return next(game for game in GAMES if game.kind == kind)


def game_in_play(context: Context) -> GameScreens | None:
    in_play = context.view.in_play
    return game_of(in_play.kind) if in_play else None

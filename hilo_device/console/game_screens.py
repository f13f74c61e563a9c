"""What the shared scenes need to know of each game."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.options import Option
from hilo_device.console.scene import Item, Next, Scene
from hilo_device.console.scenes.ending import Ending
from hilo_device.console.scenes.pages import Page, TotalsPage
from hilo_device.console.scenes.setup import Setup
from hilo_device.console.screens import Dial, Poster
from hilo_device.engine.moves import Move, Opened
from hilo_device.settings.model import Settings
from hilo_device.table.commands import Event
from hilo_device.table.state import GameKind


class GameScreens:
    """One game's side of the console."""

    kind: ClassVar[GameKind]
    poster: ClassVar[Poster]  # on the first screen; its word is the game's name
    played_with: ClassVar[str]
    few_players: ClassVar[Mapping[int, Dial]]  # each count below two that it allows
    owner_options: ClassVar[Sequence[Option]]
    if_ended: ClassVar[str]  # what becomes of a game that is ended early
    has_units: ClassVar[bool] = False  # seats choose between sips and points

    def set_up(self, parent: Scene) -> Setup:
        raise NotImplementedError

    def ending(self, context: Context) -> Ending:
        raise NotImplementedError

    def lesson(self, context: Context) -> Sequence[Page]:
        raise NotImplementedError

    def demo(self, settings: Settings, bots: tuple[str, ...]) -> Opened:
        raise NotImplementedError

    # The rest are called only while this game is in play.

    def scene(self, context: Context, resuming: bool) -> Scene:
        """The scene that the game calls for now."""
        raise NotImplementedError

    def react(self, context: Context, event: Event | Move) -> Scene | None:
        """Sound and announce what just happened, whoever did it. May give a scene that shows it."""
        raise NotImplementedError

    def progress(self, context: Context) -> str:
        raise NotImplementedError

    def totals(self, context: Context) -> Sequence[TotalsPage]:
        raise NotImplementedError

    def early_menu_items(self, menu: Scene) -> list[Item]:
        return []

    def late_menu_items(self, menu: Scene) -> list[Item]:
        return []

    def instead_of_undo(self, context: Context) -> tuple[str, Next] | None:
        """A label and a scene, if something else can be fixed when nothing can be undone."""
        return None

    def badges(self, context: Context) -> tuple[str, ...]:
        return ()

    def complete_board(self, context: Context, board: Board) -> Board:
        return board

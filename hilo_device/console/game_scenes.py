"""What the console asks of a game. Each game's `scenes` part exports one of these as `SCENES`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from hilo_device import registry
from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.dialogs import cover_poster
from hilo_device.console.scene import Item, Next, Scene
from hilo_device.console.scenes.ending import Ending
from hilo_device.console.scenes.pages import LessonPage, TotalsPage
from hilo_device.console.scenes.setup import Setup
from hilo_device.console.screens import Dial
from hilo_device.engine.moves import Move, Opened
from hilo_device.hal.events import ReaderStatus, Thrown
from hilo_device.settings.model import Settings
from hilo_device.table.change import Command
from hilo_device.table.commands import Event
from hilo_device.table.seats import Seat
from hilo_device.words import lazy_text, say


class GameScenes(ABC):
    """A game must give `kind`, `ranked_by`, `start_command` and `scene`. The rest have defaults."""

    kind: ClassVar[str]  # its name in `registry.KINDS`
    ranked_by: ClassVar[str]  # the heading of the final ranking, such as "Lowest total wins"
    # What "How many are playing?" shows for each number below two that the game allows.
    few_players: ClassVar[Mapping[int, Dial]] = {1: Dial("1", lazy_text("player alone"))}
    # Shown when someone is asked to confirm that the game should end early.
    if_ended: ClassVar[str] = lazy_text("The totals so far are kept.")
    # Beside "Take a break" and "Leave the game": what being away can cost.
    if_away: ClassVar[str] = lazy_text("Totals are kept")
    owner_options: ClassVar[Sequence[str]] = ()  # the settings that the owner's menu offers
    has_undo: ClassVar[bool] = False  # the table's menu offers Undo

    @property
    def cover(self) -> registry.Cover:
        return registry.cover(self.kind)

    # Before and after a game.

    @abstractmethod
    def start_command(self, settings: Settings) -> Command:
        """The command that starts a game with those seated in the lobby."""

    def set_up(self, parent: Scene) -> Setup:
        """The menu that follows "How many are playing?"."""
        return Setup(parent, self)

    def lesson(self, context: Context) -> Sequence[LessonPage]:
        """The pages of "How to play"."""
        title, text = self.cover.title, say(self.cover.summary)
        return [LessonPage(title, cover_poster(self.kind)._replace(word=""), Board(title, text))]

    def demo(self, settings: Settings, bots: tuple[str, ...]) -> Opened | None:
        """The first move of a game among `bots`, for attract mode. None shows the cover instead."""
        return None

    def ending(self, context: Context) -> Ending:
        return Ending(context, say(self.ranked_by), self.score_text)

    def score_text(self, score: int) -> str:
        return str(score)

    def owner_items(self, menu: Scene) -> list[Item]:
        """What the game adds to the owner's menu, besides its settings."""
        return []

    def seat_note(self, context: Context, seat: Seat) -> str:
        """A word beside a person's name in the list of seats."""
        return ""

    def seat_commands(self, context: Context, seat: Seat) -> list[tuple[str, Command]]:
        """What the game adds to the menu of a person's seat: a label and a command for each."""
        return []

    # The rest are called only while this game is in play.

    @abstractmethod
    def scene(self, context: Context, resuming: bool) -> Scene:
        """The scene for the game as it stands, which is `ending` once the game is over.

        `resuming` is true when the players come back after a restart or a long pause.
        """

    def react(self, context: Context, event: Event | Move) -> Scene | None:
        """Sound and announce what just happened, whoever did it. May give a scene that shows it."""
        return None

    def progress(self, context: Context) -> str:
        """How far the game has got, shown under "Go on?" after a restart."""
        return self.cover.title

    def totals(self, context: Context) -> Sequence[TotalsPage]:
        """The scores so far. With no pages, the menu offers no Totals."""
        return ()

    def early_menu_items(self, menu: Scene) -> list[Item]:
        """What the game adds to the table's menu, above Seats."""
        return []

    def late_menu_items(self, menu: Scene) -> list[Item]:
        """What the game adds to the table's menu, below Seats."""
        return []

    def instead_of_undo(self, context: Context) -> tuple[str, Next] | None:
        """A label and a scene, if something else can be fixed when nothing can be undone."""
        return None

    def badges(self, context: Context) -> tuple[str, ...]:
        """A few letters each, for the corner of the OLED."""
        return ()

    def complete_board(self, context: Context, board: Board) -> Board:
        """Add what the TV shows of this game in every scene."""
        return board

    def ticket(self, context: Context) -> int | None:
        """The number that a dice reader must put on the next throw. None asks for no throw."""
        return None

    def on_throw(self, context: Context, throw: Thrown) -> None:
        """A dice reader has reported a throw."""
        return

    def on_reader_status(
        self, context: Context, status: ReaderStatus, before: ReaderStatus | None
    ) -> None:
        """The dice reader has come, gone, or seen the dice move."""
        return

"""A scene is one screen, with what each button does there."""

from collections.abc import Callable, Collection
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeAlias

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.screens import Dial, Listing, Poster, Screen, Tally
from hilo_device.engine.rules import Game
from hilo_device.hal.events import Button, DieShaken, Event
from hilo_device.table.change import Command
from hilo_device.table.commands import BUTTONS, Actor

IN_USE_FOR = 10.0  # seconds after a press


class Go(Enum):
    """Places that any scene can go to, without knowing the scenes there."""

    ON = auto()  # whatever the game calls for now; with no game, the first screen
    RESUME = auto()  # as ON, but a result that was the last move is shown again
    MENU = auto()
    UNDO = auto()
    SELF_TEST = auto()


Next: TypeAlias = "Scene | Go | None"  # None stays in the same scene


class Item(NamedTuple):
    """A line of a menu."""

    label: str
    action: Callable[[], Next]
    value: str = ""
    note: str = ""


class Scene:
    timeout: float | None = None  # seconds without a press until `on_timeout`
    guarded = False  # a press just after it appears is a double tap, and is ignored
    repeats = True  # holding LOWER or HIGHER moves again and again
    owners_only = False  # closed when the table goes idle, so that it is not left open for guests
    outlasts_moves = False  # it stays open while the game moves on behind it
    stays_while_used = False  # the same, but only while someone is pressing its buttons
    is_ending = False  # it shows who won, so closing the game from here shows no second ending
    has_menu = False  # holding GUESS opens the menu
    may_go_back = True  # BACK does something
    may_peek = False  # PEEK shows `hidden_card`
    hold_peeks = False  # holding GUESS peeks, instead of calling `on_hold`
    exclusive = False  # it gets all input in `on_event`, and no idle timer ever closes it
    # If set, that scene is shown in place of this one, which keeps only the lamps and the buzzer.
    runs_behind: "Scene | None" = None
    lamps: frozenset[Button] | None = None  # None lights the buttons that do something
    pod: Screen | None = None  # for the dealer's own small OLED
    countdown: int | None = None  # seconds until the table moves for a player; phones show it too

    def __init__(self, context: Context) -> None:
        self.context = context
        self._step = context.view.step

    @property
    def stale(self) -> bool:
        """The game has moved on, so this scene no longer applies."""
        context = self.context
        in_use = self.stays_while_used and context.now < context.pressed_at + IN_USE_FOR
        return not (self.outlasts_moves or in_use) and self._step != context.view.step

    def keep_place(self) -> None:
        """A phone has changed something. Keep the cursor on what it was on."""

    def screen(self) -> Screen:
        """For the OLED."""
        raise NotImplementedError

    def board(self) -> Board:
        """For the TV. By default it says what the OLED says; override it to show more.

        The console adds the game, the buttons' labels and the faults.
        """
        screen = self.screen()
        title = screen.title
        match screen.body:
            case Listing(rows, chosen, note):
                return Board(title, note, choices=rows, chosen=chosen)
            case Tally(rows, note):
                return Board(title, note, choices=rows)
            case Dial(value, note):
                return Board(title, note[:1].upper() + note[1:], choices=((value, ""),), chosen=0)
            case Poster() as poster:
                return poster_board(title, poster)
        return Board(title)

    def game_on_show(self) -> Game | None:
        in_play = self.context.view.in_play
        return in_play.game if in_play else None

    def hidden_card(self) -> tuple[int, int] | None:
        """The rank and suit that a peek shows."""
        return None

    def menu_items(self) -> list[Item]:
        """What the menu offers only when it is opened from here."""
        return []

    def send(self, command: Command, actor: Actor = BUTTONS) -> Next:
        """Go on with the game if the command is accepted, and otherwise stay and say why."""
        return Go.ON if self.context.send(command, actor) else None

    def on_arrow(self, step: int) -> Next:
        """LOWER is -1 and HIGHER is +1."""
        return None

    def on_repeat(self, step: int) -> Next:
        """LOWER or HIGHER is still held."""
        return self.on_arrow(step)

    def on_peek(self) -> None:
        """The dealer is being shown the card."""

    def on_select(self) -> Next:
        """A tap on GUESS."""
        return None

    def on_hold(self) -> Next:
        return Go.MENU if self.has_menu else self.on_back()

    def on_back(self) -> Next:
        return None

    def on_timeout(self) -> Next:
        return None

    def on_die_shaken(self, die: DieShaken) -> Next:
        return None

    def on_event(self, event: Event) -> Next:
        return None


class GameScene(Scene):
    """A step of a game: holding GUESS opens the menu, and BACK undoes."""

    has_menu = True

    def on_back(self) -> Next:
        return Go.UNDO


class Nested(Scene):
    """A scene opened from another. BACK returns there, and by default so does GUESS."""

    def __init__(self, context: Context, parent: Scene | Go) -> None:
        super().__init__(context)
        self.parent = parent
        self.owners_only |= isinstance(parent, Scene) and parent.owners_only
        self.outlasts_moves |= self.owners_only

    def on_select(self) -> Next:
        return self.on_back()

    def on_back(self) -> Next:
        return self.parent


def poster_board(title: str, poster: Poster) -> Board:
    return Board(title, poster.text, choices=((poster.word, ""),) if poster.word else ())


def stepped(at: int, step: int, count: int) -> int:
    return max(0, min(count - 1, at + step))


def arrows(at: int, count: int, select: str) -> tuple[str, str, str]:
    """Keys for a row with two ends: an arrow shows only while there is more that way."""
    return "◀" if at > 0 else "", select, "▶" if at < count - 1 else ""


class SelfTestScenes(Protocol):
    """The ways into the self-test. Each gives a scene that returns to `parent` when it ends."""

    def from_menu(self, parent: Scene) -> Scene: ...

    def button_held(self, parent: Scene, held: Collection[Button]) -> Scene:
        """These buttons were down at power-on."""

    def no_display(self, parent: Scene) -> Scene:
        """No display answers at start-up. This scene is never shown: it flashes and beeps."""

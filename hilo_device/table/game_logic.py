"""What the shared commands need to know of each game."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import ClassVar, NamedTuple

from hilo_device.engine.log import AnyPlay
from hilo_device.engine.moves import Opened
from hilo_device.frozen import Frozen
from hilo_device.games import Game
from hilo_device.table.change import Change
from hilo_device.table.commands import Reason
from hilo_device.table.outcome import Outcome
from hilo_device.table.seats import Seat
from hilo_device.table.state import GameKind, TableState


class Undoable(Enum):
    GUESS = auto()
    ANSWER = auto()
    CARD = auto()
    TURN = auto()
    REAL_TURN = auto()  # the dealer must draw another card
    RECOUNT = auto()
    ENDING = auto()
    BET = auto()
    LOCK = auto()
    REFILL = auto()
    JOINING = auto()
    LEAVING = auto()


class UndoStep(NamedTuple):
    """What undo would take back."""

    what: Undoable
    seat: str | None  # whose move it was; None if it was the whole table's
    moves: int  # how far back in the log it lies
    recorded: bool = False  # the players have learnt something since, so the record will say so


class GameView(Frozen):
    """The public side of a game in play. Each game adds its own fields."""

    kind: ClassVar[GameKind]

    game: Game
    showing_result: bool  # the last thing that happened was a reveal or a roll
    runs: Mapping[str, int]  # each seat's present run of hits or wins


class GameLogic:
    """One game's side of the core. Each method is called only while that game is in play."""

    kind: ClassVar[GameKind]
    fewest_seats: ClassVar[int]
    practice_bots: ClassVar[int] = 0  # given to someone who plays alone

    def view(self, state: TableState) -> GameView:
        raise NotImplementedError

    def hidden_card(self, state: TableState, seat: str) -> int | None:
        """What this seat may see and the others may not."""
        return None

    def call(self, state: TableState, seat: str) -> int | None:
        """What this seat has called the hidden card."""
        return None

    def position(self, state: TableState) -> object:
        """Changes whenever commands that were sent earlier must be refused as late."""
        raise NotImplementedError

    def make_automatic_moves(self, change: Change) -> None:
        """Such as the deal and the bots' bets. Called after every command."""

    def outcome(self, state: TableState) -> Outcome:
        """As things stand."""
        raise NotImplementedError

    def again(self, change: Change, ended: AnyPlay, seats: Sequence[Seat]) -> Opened:
        """The opening of a rematch."""
        raise NotImplementedError

    def everyone(self, state: TableState) -> tuple[str, ...]:
        """All who have sat in this game, those who left included."""
        raise NotImplementedError

    def between_turns(self, state: TableState) -> bool:
        raise NotImplementedError

    def takes_bots(self, state: TableState) -> bool:
        return True

    def starting_chips(self, state: TableState) -> int:
        return 0

    def left(self, change: Change, before: TableState) -> None:
        """Someone has just left."""

    def undo_step(self, state: TableState, seat: str | None) -> UndoStep | Reason:
        """What undo would take back for this seat, or with None for the whole table."""
        raise NotImplementedError

    def undo(self, change: Change, step: UndoStep) -> None:
        raise NotImplementedError

    def before_closing(self, change: Change) -> None:
        """Settle whatever must not be lost with the game."""

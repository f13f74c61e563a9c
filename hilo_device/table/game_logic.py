"""How a game plugs into the table: its `table` part exports a `GameLogic` as `LOGIC`."""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum
from typing import ClassVar

from hilo_device import registry
from hilo_device.engine.moves import Opened, Undone
from hilo_device.engine.play import Play
from hilo_device.engine.rules import Game
from hilo_device.frozen import FrozenStruct
from hilo_device.table.change import Change
from hilo_device.table.commands import BaseReason, Reason, Refusal
from hilo_device.table.outcome import Outcome
from hilo_device.table.seats import Seat
from hilo_device.table.state import TableState
from hilo_device.words import lazy_text


class Undoable(Enum):
    """A kind of step that undo takes back, with its words. A game lists its own in a subclass."""

    def __init__(self, label: str, done: str, question: str = "", warning: str = "") -> None:
        self.label, self.done = label, done  # in the menu, and announced afterwards
        self.question, self.warning = question, warning  # asked first, if the step is `recorded`


class SeatChange(Undoable):
    JOINING = lazy_text("Undo joining"), lazy_text("Undone: joining")
    LEAVING = lazy_text("Undo leaving"), lazy_text("Undone: leaving")


class UndoStep(FrozenStruct):
    """What undo would take back."""

    what: Undoable
    seat: str | None  # whose move it was; None if it was the whole table's
    moves: int  # how far back in the log it lies
    recorded: bool = False  # the players have learnt something since, so exports note the undo


class GameView(FrozenStruct):
    """The public side of a game in play. Each game adds its own fields."""

    kind: ClassVar[str]

    game: Game
    showing_result: bool  # the last thing that happened was the result of a turn or round
    runs: Mapping[str, int]  # each seat's present run of hits or wins


class GameLogic:
    """One game's side of the table. Each method is called only while that game is in play.

    A game must write the first three methods. The defaults for the rest suit a game with fixed
    seats, and no bots, undo, sips or private views.
    """

    kind: ClassVar[str]  # the game's name in the registry
    fewest_seats: ClassVar[int] = 1
    has_bots: ClassVar[bool] = False
    practice_bots: ClassVar[int] = 0  # given to someone who plays alone
    keeps_unsigned_best: ClassVar[bool] = False  # tonight's best stands even with no initials
    # The reason to give when a change would make these keys of hilo.toml contradict each other.
    clashing_settings: ClassVar[Mapping[object, BaseReason]] = {}

    def view(self, state: TableState) -> GameView:
        raise NotImplementedError

    def outcome(self, state: TableState) -> Outcome:
        """The ranking and awards if the game were to end now."""
        raise NotImplementedError

    def again(self, change: Change, ended: Play, seats: Sequence[Seat]) -> Opened:
        """The opening move of a rematch."""
        raise NotImplementedError

    def private(self, state: TableState, seat: str) -> object:
        """What this seat may see and the others may not."""
        return None

    def position(self, state: TableState) -> object:
        """A value that changes whenever commands sent earlier must be refused as late."""
        return state.play and state.play.game

    def make_automatic_moves(self, change: Change) -> None:
        """Called after every command, for moves that nobody chooses, such as a deal."""

    def before_closing(self, change: Change) -> None:
        """Settle whatever must not be lost when the game is closed."""

    def upgrade(self, change: Change, play: Play) -> None:
        """At start-up: add the moves that an earlier format did not log. `play` is as stored."""

    # Seats

    def everyone(self, state: TableState) -> tuple[str, ...]:
        """All who have sat in this game, those who left included."""
        return tuple(state.play.seats) if state.play else ()

    def between_turns(self, state: TableState) -> bool:
        """Whether people may join or leave now."""
        return False

    def fewest_to_go_on(self, state: TableState) -> int:
        """The seats that must stay, for a game whose chosen rules may need more than usual."""
        return self.fewest_seats

    def takes_bots(self, state: TableState) -> bool:
        return self.has_bots

    def starting_chips(self, state: TableState) -> int:
        """For someone who joins."""
        return 0

    def left(self, change: Change, before: TableState) -> None:
        """Called when someone has just left."""

    def holds_secret(self, state: TableState, seat: str) -> bool:
        """Whether a phone that took this seat now would see something that players must not."""
        return False

    def require_host_may_end(self, state: TableState) -> None:
        """Raise `Refusal` if ending the game now would let the host escape a loss."""

    def admit_phone(self, state: TableState, phone: str, seat: str) -> None:
        """Raise `Refusal` if the phone knows something that makes this seat unfair."""

    def watch_phones(self, change: Change) -> None:
        """Called after every command, to note what `admit_phone` will need to know."""

    # Presence. Who is away is in `state.notes.away`, for `make_automatic_moves` to act on.

    def awaited(self, state: TableState) -> Sequence[str]:
        """The seats whose move it is. Each is timed, and may become slow or away."""
        return ()

    def can_go_on_without(self, state: TableState, seat: str) -> bool:
        """Whether the game has a way to go on, if this awaited seat is slow."""
        return True

    def go_on_without(self, change: Change, seat: str) -> None:
        """Pass over this awaited seat once. A game that has `awaited` must write it."""
        raise NotImplementedError

    def went_away(self, change: Change, seat: str) -> None:
        """Called once when a seat has become away, or has left."""

    def lets_leavers_go(self, state: TableState) -> bool:
        """Whether to unseat now those who left at a moment when the rules did not allow it."""
        return self.between_turns(state)

    # Undo

    def undo_step(self, state: TableState, seat: str | None) -> UndoStep | BaseReason:
        """What undo would take back for this seat, or with None for the whole table."""
        return Reason.NOTHING_TO_UNDO

    def undo(self, change: Change, step: UndoStep) -> None:
        change.make(Undone(step.moves, step.recorded))

    # Sips

    def sips(self, state: TableState) -> dict[str, int]:
        """The sips from this game that count towards the nightly cap, for those who have any."""
        return {}

    def forget_sips(self, change: Change, players: Collection[str]) -> None:
        """Stop counting what these players have drunk so far towards their cap."""


def logic_of(kind: str) -> GameLogic:
    logic: GameLogic = registry.load(kind, "table")
    return logic


def logic_in_play(state: TableState) -> GameLogic:
    if state.play is None:
        raise Refusal(Reason.NOT_NOW)
    return logic_of(state.play.kind)

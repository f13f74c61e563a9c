"""The base of all commands, and the working copy of the table's state that a command changes."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Literal

from msgspec.structs import replace

from hilo_device.engine.moves import Move, Opened
from hilo_device.engine.play import open_play
from hilo_device.engine.rules import Randrange, pick
from hilo_device.frozen import FrozenStruct
from hilo_device.table.commands import Actor, Event, Reason, Refusal, Role, require
from hilo_device.table.limits import Limit
from hilo_device.table.notices import NOTICES_KEPT, Happening, Notice
from hilo_device.table.seats import Seat
from hilo_device.table.state import TableState

Drawable = Literal["card", "die"]
# Gives the next card or face from among the choices, or None to leave it to chance.
FixedDraws = Callable[[Drawable, Sequence[int]], int | None]


class Change:
    """A working copy of the state. The table keeps it only if the whole command succeeds."""

    def __init__(
        self,
        state: TableState,
        actor: Actor,
        randrange: Randrange,
        now: float,
        fixed: FixedDraws | None = None,
    ) -> None:
        self.state, self.actor, self.randrange, self.now = state, actor, randrange, now
        self.before, self._fixed = state, fixed
        self.moves: list[Move] = []
        self.events: list[Event | Move] = []

    def make(self, move: Move) -> None:
        """Apply a move to the game, and queue it to be stored."""
        if isinstance(move, Opened):
            play = open_play(move)
        elif self.state.play:
            play = self.state.play.apply(move)
        else:
            raise Refusal(Reason.NOT_NOW)
        self.update(play=None if play.closed else play)
        self.moves.append(move)
        if not (move.secret or move.lasting):
            self.events.append(move)

    def draw(self, what: Drawable, choices: Sequence[int]) -> int:
        """A card's rank or a die's face, at random unless a test has fixed it."""
        fixed = self._fixed(what, choices) if self._fixed else None
        return pick(choices, self.randrange) if fixed is None else fixed

    def update(self, **fields: Any) -> None:
        self.state = self.state._replace(**fields)

    def note(self, **fields: Any) -> None:
        """Change the notes, which are stored."""
        self.update(notes=replace(self.state.notes, **fields))

    def tell(self, what: Happening, about: str | None = None) -> None:
        """Tell everyone that the sender did this, to the seat `about`."""
        told = self.state.notices
        number = told[-1].number + 1 if told else 1
        notice = Notice(number, what, self.known_seat(self.actor.seat), self.known_seat(about))
        self.update(notices=(*told, notice)[-NOTICES_KEPT:])
        self.events.append(notice)

    def known_seat(self, player: str | None) -> Seat | None:
        """It is found even if this command has just removed it, or closed its game."""
        before = self.before
        seats = (*self.state.seats, *before.seats, *self.state.notes.group, *before.notes.group)
        return next((seat for seat in seats if seat.id == player), None)

    def require_seat(self, player: str) -> None:
        """Refuse unless the sender may play this seat: their own, or any but a bot's by button."""
        seat = next((seat for seat in self.state.seats if seat.id == player), None)
        if seat is None:
            raise Refusal(Reason.NO_SUCH_SEAT)
        require(self.actor.seat in (None, player) and not seat.bot, Reason.NOT_YOUR_SEAT)


class Command(FrozenStruct):
    roles: ClassVar[tuple[Role, ...]] = (Role.SEAT, Role.BUTTONS)  # who may send it
    host_only: ClassVar[bool] = False  # of the seats, only the host's may
    limit: ClassVar[Limit | None] = None  # on how often a phone may

    def apply(self, change: Change) -> None:
        """Make the change, or raise `Refusal` or `IllegalMove`."""
        raise NotImplementedError

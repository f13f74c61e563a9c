"""A game is stored as a log of moves. Undo, resume and export all read that log.

Every game uses these moves, and adds its own in its folder. Moves are stored on owners' disks, so
none may change its meaning, and a new move or field needs a new database format.
"""

from typing import ClassVar, Literal

from hilo_device.frozen import FrozenStruct


class Move(FrozenStruct):
    secret: ClassVar[bool] = False  # holds what some player must not know, so is never announced
    lasting: ClassVar[bool] = False  # undo neither counts it nor takes it back

    def __repr__(self) -> str:
        return f"{type(self).__name__}(...)" if self.secret else super().__repr__()


class Opened(Move):
    """The first move of a game."""


class Seated(Move):
    """Gives a player a name and symbol, or changes them. Other moves hold only the id, `player`."""

    lasting = True

    player: str
    name: str
    symbol: int
    kind: Literal["named", "guest", "bot"]


class Joined(Move):
    player: str
    after: str | None = None
    chips: int = 0
    bot: bool = False


class Left(Move):
    player: str


class Undone(Move):
    """Undo this many moves, not counting those already undone."""

    moves: int
    recorded: bool = False  # the undone moves gave something away, so exports note the undo


class Scored(Move):
    """The game went into the standings of this night and this group, as the table numbers them."""

    lasting = True

    night: int
    group: int
    was: tuple[tuple[str, str], ...] = ()  # players, each with the symbol they last played under


class Restored(Move):
    """The game goes on from a backup, so what follows may be a second try."""

    lasting = True


class Closed(Move):
    """The table closed the game, finished or not."""

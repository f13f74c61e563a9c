"""What the log holds, and so what undo, resume and export work from.

These moves belong to both games; each game's folder has its own. They are all stored, so none may
change its meaning, and a new move or field needs a new format number.
"""

from typing import Any, ClassVar, Literal, Self

from hilo_device.frozen import Frozen


class Move(Frozen):
    secret: ClassVar[bool] = False  # it holds the hidden card, or a private call
    lasting: ClassVar[bool] = False  # undo neither counts it nor takes it back

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        """The move that has these plain values, as they come from JSON."""
        return cls(**fields)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(...)" if self.secret else super().__repr__()


class Opened(Move):
    """The first move of a game."""


class Seated(Move):
    """What a player is called and shown as. Every other move knows them by `player` alone."""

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
    recorded: bool = False  # the players had learnt something, so the record says so


class Closed(Move):
    """The table closed the game, finished or not."""

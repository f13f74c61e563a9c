"""A game in play: the result of its moves so far, linked to the earlier results for undo."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from hilo_device.engine.feats import NO_FEATS, Feats
from hilo_device.engine.moves import Closed, Joined, Left, Move, Seated, Undone
from hilo_device.engine.rules import Game, IllegalMove, changed


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Play:
    """The public `game`, and any secrets beside it. Screens get the game, never the play."""

    kind: ClassVar[str]  # the game's name in the registry
    KEPT_BY_UNDO: ClassVar[tuple[str, ...]] = ("seats",)  # fields that undo does not rewind

    game: Game
    move: Move  # the latest move, not counting those marked `lasting`
    bots: frozenset[str]
    before: Self | None = None  # the play before `move`, to which undo returns
    closed: bool = False
    feats: Feats = NO_FEATS
    seats: Mapping[str, Seated] = field(default_factory=dict)

    @classmethod
    def open(cls, move: Any) -> Self:
        """The play after the game's own kind of `Opened` move."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.game!r})"

    def apply(self, move: Move) -> Self:
        if self.closed:
            raise IllegalMove("the game has been closed")
        if isinstance(move, Undone):
            return self._undo(move.moves)
        if isinstance(move, Seated):
            return changed(self, seats={**self.seats, move.player: move})
        return self._apply(move)

    def history(self) -> Iterator[Self]:
        """This play and those before it, newest first."""
        play: Self | None = self
        while play:
            yield play
            play = play.before

    @property
    def irreversible(self) -> bool:
        """The move that led here can never be undone."""
        return False

    def _apply(self, move: Move) -> Self:
        """Apply one of the game's own moves, or `Joined`, `Left` or `Closed`."""
        raise NotImplementedError

    def _then(self, move: Move, game: object, **changes: object) -> Self:
        """The play after `move`, which led to `game`. Undo can take it back."""
        bots = self.bots
        if isinstance(move, Joined) and move.bot:
            bots |= {move.player}
        elif isinstance(move, Left):
            bots -= {move.player}
        closed = isinstance(move, Closed)
        fields = {"move": move, "game": game, "before": self, "bots": bots, "closed": closed}
        return changed(self, **fields | changes)

    def _back_to(self, earlier: Self) -> Self:
        return changed(earlier, **{name: getattr(self, name) for name in self.KEPT_BY_UNDO})

    def _undo(self, count: int) -> Self:
        if count < 1:
            raise IllegalMove("undo takes back at least one move")
        play = self
        for _ in range(count):
            if play.irreversible:
                raise IllegalMove("a move that is final stands")
            if play.before is None:
                raise IllegalMove("there is nothing more to undo")
            play = play.before
        return self._back_to(play)

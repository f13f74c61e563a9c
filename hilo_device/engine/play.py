"""A game in play: its moves applied one by one, with the way back that undo needs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Self, TypeVar

from hilo_device.engine.feats import NO_FEATS, Feats
from hilo_device.engine.moves import Closed, Joined, Left, Move, Seated, Undone
from hilo_device.engine.rules import IllegalMove, changed

_Game = TypeVar("_Game", covariant=True)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Play(Generic[_Game]):
    """The public `game`, and any secret beside it. Hand outputs the game, never the play."""

    KEPT_BY_UNDO: ClassVar[tuple[str, ...]] = ("seats",)

    game: _Game
    move: Move  # the one that led here, lasting moves apart
    bots: frozenset[str]
    before: Self | None = None
    closed: bool = False
    feats: Feats = NO_FEATS
    seats: Mapping[str, Seated] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.game!r})"

    def apply(self, move: Move) -> Self:
        if self.closed:
            raise IllegalMove("the game has been put away")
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
        raise NotImplementedError

    def _then(self, move: Move, game: object, **changes: object) -> Self:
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
                raise IllegalMove("a roll stands")
            if play.before is None:
                raise IllegalMove("there is nothing more to undo")
            play = play.before
        return self._back_to(play)

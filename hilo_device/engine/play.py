"""A game in play, the names under which its moves are stored, and replaying them from a log."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Self

from hilo_device import registry
from hilo_device.engine.feats import NO_FEATS, Feat, Feats
from hilo_device.engine.moves import (
    Closed,
    Joined,
    Left,
    Move,
    Opened,
    Restored,
    Scored,
    Seated,
    Undone,
)
from hilo_device.engine.rules import Game, IllegalMove, changed
from hilo_device.frozen import FrozenStruct


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Play:
    """The public `game`, and any secrets beside it. Screens get the game, never the play."""

    kind: ClassVar[str]  # the game's name in the registry
    KEPT_BY_UNDO: ClassVar[tuple[str, ...]] = ("seats", "retried")  # undo does not rewind these

    game: Game
    move: Move  # the latest move, not counting those marked `lasting`
    bots: frozenset[str]
    before: Self | None = None  # the play before `move`, to which undo returns
    closed: bool = False
    feats: Feats = NO_FEATS
    seats: Mapping[str, Seated] = field(default_factory=dict)
    retried: bool = False  # a move was undone, or may have been, after its result was known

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
            return changed(self._undo(move.moves), retried=self.retried or move.recorded)
        if isinstance(move, Restored):
            return changed(self, retried=True)
        if isinstance(move, Scored):
            return self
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
    def sets_records(self) -> bool:
        """A house record comes only from a game that could have gone wrong."""
        return self.feats.sets_records and not self.retried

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


SHARED_MOVES: Mapping[str, type[Move]] = {
    "seated": Seated,
    "joined": Joined,
    "left": Left,
    "undone": Undone,
    "scored": Scored,
    "restored": Restored,
    "closed": Closed,
}


class GameLog(FrozenStruct):
    """What a game's `moves` part exports as `LOG`."""

    play: type[Play]
    # By stored name, which is unique among all games. The opening has the game's own name.
    # A new move or field needs a new database format, so that older releases leave the file alone.
    moves: Mapping[str, type[Move]]
    feats: Sequence[Feat] = ()  # of two equally good awards, the earlier is given
    recorded: Sequence[Feat] = ()  # the feats that have a house record, in the order shown
    retired: Sequence[Feat] = ()  # earlier releases kept records of these; only the owner sees them
    # For a backup of an unfinished game: moves to put in place of those that hold its secrets,
    # by their index in the log. The log must still replay afterwards.
    replace_secrets: Callable[[Sequence[Move]], Mapping[int, Move]] = lambda moves: {}
    records_after_restore: bool = True  # a game that goes on from a backup may still set a record


def log_of(kind: str) -> GameLog:
    log: GameLog = registry.load(kind, "moves")
    return log


def stored_moves() -> Iterator[tuple[str, type[Move]]]:
    """Every class of move, with its stored name. A game is loaded only when it is reached."""
    yield from SHARED_MOVES.items()
    for kind in registry.KINDS:
        yield from log_of(kind).moves.items()


@cache
def move_named(name: str) -> type[Move]:
    for stored, move in stored_moves():
        if stored == name:
            return move
    raise LookupError(f"there is no move called {name!r}")


@cache
def name_of(move: type[Move]) -> str:
    return next(name for name, each in stored_moves() if each is move)


@cache
def recorded_feats() -> tuple[Feat, ...]:
    """The feats of every game that have a house record."""
    return tuple(feat for kind in registry.KINDS for feat in log_of(kind).recorded)


def open_play(move: Move | None) -> Play:
    if not isinstance(move, Opened):
        raise IllegalMove("a game starts with its opening")
    return log_of(name_of(type(move))).play.open(move)


def replay_moves(moves: Iterable[Move]) -> Play:
    play = open_play(next(rest := iter(moves), None))
    for move in rest:
        play = play.apply(move)
    return play

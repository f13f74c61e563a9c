"""The names under which moves are stored, and replaying a log of any game."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from hilo_device import registry
from hilo_device.engine.feats import Feat
from hilo_device.engine.moves import Closed, Joined, Left, Move, Opened, Seated, Undone
from hilo_device.engine.play import Play
from hilo_device.engine.rules import IllegalMove

SHARED_MOVES: Mapping[str, type[Move]] = {
    "seated": Seated,
    "joined": Joined,
    "left": Left,
    "undone": Undone,
    "closed": Closed,
}


class GameLog(NamedTuple):
    """What a game's `moves` part exports as `LOG`."""

    play: type[Play]
    # By stored name, which is unique among all games. The opening has the game's own name.
    # A new move or field needs a new database format, so that older releases leave the file alone.
    moves: Mapping[str, type[Move]]
    feats: Sequence[Feat] = ()  # of two equally good awards, the earlier is given
    recorded: Sequence[Feat] = ()  # the feats that have a house record, in the order shown
    # For a backup of an unfinished game: moves to put in place of those that hold its secrets,
    # by their index in the log. The log must still replay afterwards.
    replace_secrets: Callable[[Sequence[Move]], Mapping[int, Move]] = lambda moves: {}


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

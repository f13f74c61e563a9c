"""Reading the stored games, while the table plays or not, without changing anything."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from hilo_device.engine.moves import Move
from hilo_device.errors import HiloError
from hilo_device.storage import database
from hilo_device.storage.codec import END, GARBLED, Entry, decode
from hilo_device.storage.database import Connection
from hilo_device.storage.faults import (
    FAULTS,
    Damaged,
    Loss,
    NewerData,
    OlderData,
    describe,
    is_damage,
)
from hilo_device.storage.folder import Folder
from hilo_device.storage.last_game import Summary, read_summary

log = logging.getLogger(__name__)

_T = TypeVar("_T")


class StoredGame(NamedTuple):
    number: int
    moves: Sequence[tuple[float, Move]]  # each with its date; the hidden card is among them
    dates_are_true: Sequence[bool]  # for each move, whether its date is known to be true


def stored_games(folder: Path, warn: Callable[[str], None] = log.warning) -> Iterator[StoredGame]:
    """Each game, oldest first. `warn` is called for each loss to damage."""
    return readable(folder, stored_entries(folder, warn), warn)


def stored_entries(folder: Path, warn: Callable[[str], None]) -> Iterator[tuple[int, list[Entry]]]:
    """Each game's number and its moves as stored. After the last, `warn` is told of any loss."""
    path = folder / database.NAME
    with explained(path), Walk(folder) as walk:
        try:
            for number in count(1):
                if (entries := walk.game(number)) is None:
                    break
                yield number, entries
            losses = walk.summary().losses
        except FileNotFoundError:
            return  # nothing has been played here
    for loss in losses:
        if not loss.kept_as:
            warn(f"{path} is damaged. {describe(loss)}")
        elif loss.anything:
            warn(f"{path} was damaged, and repaired. {describe(loss)}")


def readable(
    folder: Path, games: Iterable[tuple[int, Sequence[Entry]]], warn: Callable[[str], None]
) -> Iterator[StoredGame]:
    for number, entries in games:
        game, whole = decoded(number, entries)
        if not whole:
            warn(f"{folder / database.NAME} is damaged. {describe(Loss().with_game(number))}")
        if game.moves:
            yield game


def decoded(number: int, entries: Sequence[Entry]) -> tuple[StoredGame, bool]:
    """The game up to its first unreadable move, and whether every move was readable."""
    moves, whole = [], True
    try:
        for entry in entries:
            if entry.kind != END.kind:
                moves.append((entry.date, decode(entry)))
    except GARBLED:
        whole = False
    return StoredGame(number, moves, [entry.date_is_true for entry in entries[: len(moves)]]), whole


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a failure to read a database into a message."""
    try:
        yield
    except NewerData:
        raise
    except PermissionError as error:
        raise HiloError(f"no permission to read {path}; on a table, use sudo") from error
    except FAULTS as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise HiloError(f"cannot read {path}: {cause}") from error


def verify(folder: Path, stop: Callable[[], bool] = lambda: False) -> None:
    """Raises one of `FAULTS` unless every move, note and page is sound. `stop` ends it early."""
    with closing(_View(folder)) as view:
        for game in count(1):
            connection, summary = view.state()
            if game > summary.head.game:
                break
            steps, closed = 0, False  # counted, as a long game's moves would fill the memory
            for entry in database.sound_entries(connection, game):
                steps, closed = steps + 1, entry.closes
            if not (steps >= summary.head.step if game == summary.head.game else closed):
                raise Damaged(f"game {game} is garbled")
            if stop():
                return
        if view.state()[0].execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Damaged("the database's pages are garbled")


class Walk(ExitStack):
    """Reads from the file as far as it is sound, and then from a repaired copy.

    No transaction stays open between games, so a slow reader never holds the table up.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = Folder(folder)
        self._view = self.enter_context(closing(_View(folder)))
        self._copy: tuple[Connection, Summary] | None = None

    def summary(self) -> Summary:
        return self._read(lambda _, summary: summary)

    def game(self, number: int) -> list[Entry] | None:
        """The moves of the game with this number, or None if there is no such game yet."""
        return self._read(lambda connection, summary: _read_game(connection, summary, number))

    def _read(self, read: Callable[[Connection, Summary], _T]) -> _T:
        if not self._copy:
            try:
                return read(*self._view.state())
            except FAULTS as error:
                damaged = is_damage(error)
                if not (damaged or isinstance(error, OlderData)):
                    raise
            from hilo_device.storage import salvage  # imported late, to keep start-up quick

            self._view.close()
            copy = self.enter_context(salvage.temporary_copy(self._folder.current, damaged))
            self._copy = copy, read_summary(copy)
        return read(*self._copy)


def _read_game(connection: Connection, summary: Summary, game: int) -> list[Entry] | None:
    if game > summary.head.game:
        return None
    entries = database.read_game(connection, game)
    if not database.is_whole(entries, game, summary.head):
        raise Damaged(f"game {game} is garbled")
    return entries


class _View:
    """A connection that is opened again when a table starts, stops or wipes the file under it."""

    def __init__(self, folder: Path) -> None:
        self._folder = Folder(folder)
        self._state: tuple[Connection, Summary] | None = None
        self._seen: object = None

    def state(self) -> tuple[Connection, Summary]:
        path = self._folder.current
        stat = path.stat()
        seen = (stat.st_ino, stat.st_mtime_ns, database.log_of(path).exists())
        if self._state is None or seen != self._seen:
            self.close()
            if not os.access(path, os.R_OK):  # SQLite would not say why it cannot open it
                raise PermissionError
            connection = database.open_to_read(path)
            try:
                self._state, self._seen = (connection, read_summary(connection, path)), seen
            except BaseException:
                connection.close()
                raise
        return self._state

    def close(self) -> None:
        if self._state:
            self._state[0].close()
            self._state = None

"""What a table needs in order to go on: the last game, if it is unfinished, and the notes."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from hilo_device.engine.moves import Move
from hilo_device.engine.play import Play, open_play
from hilo_device.storage import database
from hilo_device.storage.codec import GARBLED, JSON, Entry, decode, from_json
from hilo_device.storage.database import (
    HEAD,
    LOSSES,
    NOTE_TABLES,
    Connection,
    Head,
    newest_head,
    read_log,
)
from hilo_device.storage.faults import Damaged, Loss, OlderData, losses_from


class Summary(NamedTuple):
    head: Head
    notes: dict[str, str]  # the table's notes, without the head and the losses
    losses: list[Loss]
    sums: dict[str, int]  # the checksum of each note, apart from the head
    closed: bool  # the last game has ended


def read_summary(connection: Connection, path: Path | None = None) -> Summary:
    """Read the notes and the end of the moves. Raises `Damaged` unless they match the head.

    The head is a note that every commit writes, with the last move's place and a sum over the other
    notes. Given `path`, this also checks that SQLite read its write-ahead log to the end.
    """
    if database.format_of(connection) == 1:
        raise OlderData("the database is of format 1")
    # The log is read first, as a table that is playing may add to it.
    logged = newest_head(read_log(database.log_of(path))) if path else None
    connection.execute("SAVEPOINT summary")
    try:
        first, second = (database.notes(connection, table) for table in NOTE_TABLES)
        game, step, closed = database.last_move(connection)
    finally:
        if connection.in_transaction:
            connection.execute("RELEASE summary")
    notes = {key: note.value for key, note in first.items()}
    head = newest_head(notes.pop(HEAD, "").encode())
    sums = database.note_sums(notes)
    if first != second or not head or head[1:] != (game, step, sum(sums.values())):
        raise Damaged("the notes or the last move are not as they were written")
    # A power cut can leave one half-written commit in the log, which SQLite rightly ignores. If it
    # ignored two or more, it stopped at damage.
    if logged and logged.commit > head.commit + 1:
        raise Damaged("the log is garbled")
    losses = losses_from(notes.pop(LOSSES, "[]"))
    return Summary(head, notes, losses, sums, closed)


def read_notes(connection: Connection) -> dict[str, JSON]:
    """The table's notes, from a database of any format."""
    from hilo_device.storage import format_1  # imported late, to keep start-up quick

    old = database.format_of(connection) == 1
    notes = format_1.read_notes(connection)[0] if old else read_summary(connection).notes
    return {key: from_json(value) for key, value in notes.items()}


class Replayed(NamedTuple):
    """The first moves of a stored game, and where they lead."""

    game: int
    step: int = 0
    digest: int = 0  # of those moves' rows
    play: Play | None = None

    def on_to(self, last: int, connection: Connection) -> "Replayed":
        """Check and apply the moves up to step `last`. Raises `Damaged` unless all are sound."""
        game, step, digest, play = self
        for rows in database.game_rows(connection, game, step, last):
            digest = database.digest(rows, digest)
            for place, *values in rows:
                row, step = database.sound_move(place, values), step + 1
                if not row or row[:2] != (game, step):
                    raise Damaged("the last game is garbled")
                try:
                    move = decode(row[2])
                    play = play.apply(move) if play else open_play(move)
                except GARBLED:
                    raise Damaged("the last game breaks the rules") from None
        if step != last:
            raise Damaged("the last game lacks moves")
        return Replayed(game, step, digest, play)


def replay(entries: Iterable[Entry]) -> tuple[list[Move], Play | None]:
    """The moves as far as the rules accept them, and where they lead."""
    moves: list[Move] = []
    play: Play | None = None
    for entry in entries:
        try:
            move = decode(entry)
            play = play.apply(move) if play else open_play(move)
        except GARBLED:
            break
        moves.append(move)
    return moves, play

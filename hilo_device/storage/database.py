"""The SQLite file: its format, how it is opened, and the queries."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import msgspec

from hilo_device.storage.codec import Entry
from hilo_device.storage.faults import FAULTS, Damaged, NewerData, is_damage

NAME = "hilo.db"
FORMAT = 3
# These formats have the same tables; 3 only adds kinds of move, fields and notes.
SAME_TABLES = (2, FORMAT)
MAX_VALUE = 2**20  # bytes in one move or note
SYNCHRONOUS = "FULL"  # with NORMAL, a power cut could lose the latest commits

# A note is a keyed value, such as the PIN. Each is stored twice, in case one page is damaged.
NOTE_TABLES = ("notes", "notes_copy")
HEAD, LOSSES = "~head", "~losses"  # keys of the notes that storage keeps for its own use

# `place` orders the moves by game and then step, so the last game is found quickly however many
# came before. The other columns have no type, because SQLite would convert a value to its column's
# type and its checksum would no longer match.
_TABLES = [
    "CREATE TABLE moves (place INTEGER PRIMARY KEY, date, kind, fields, date_is_true, checksum)",
    *(f"CREATE TABLE {table} (key, written, checksum, value)" for table in NOTE_TABLES),
]
SCHEMA = f"PRAGMA page_size = 4096; PRAGMA user_version = {FORMAT}; {'; '.join(_TABLES)};"
_STEPS = 2**24  # a move's place is game * _STEPS + step

# A head starts with a control character that JSON always escapes, so a player's name cannot be
# mistaken for one when a file's raw bytes are searched.
_HEAD_PATTERN = re.compile(rb"(\x1ehead (\d{1,20}) (\d{1,20}) (\d{1,20}) (\d{1,20})) ([0-9a-f]{8})")

Connection = sqlite3.Connection
Row = tuple[int, int, Entry]  # game, step and move


class Note(NamedTuple):
    written: int  # the number of the commit that wrote it
    value: str


class Head(NamedTuple):
    """A note that every commit writes. It says what the database should hold, to show damage."""

    commit: int = 0
    game: int = 0  # `game` and `step` give the last stored move
    step: int = 0
    notes: int = 0  # the sum of the other notes' checksums

    @property
    def text(self) -> str:
        """The head as stored, with its own checksum so that it can be found in a damaged file."""
        fields = "\x1ehead {} {} {} {}".format(*self)
        return f"{fields} {crc32(fields.encode()):08x}"


def newest_head(data: bytes) -> Head | None:
    found = _HEAD_PATTERN.findall(data)
    sound = (numbers for text, *numbers, checksum in found if crc32(text) == int(checksum, 16))
    return max((Head(*map(int, numbers)) for numbers in sound), default=None)


def read_log(log: Path) -> bytes:
    try:
        return log.read_bytes()
    except FileNotFoundError:
        return b""


def log_of(path: Path) -> Path:
    """SQLite's write-ahead log, which holds the latest commits."""
    return path.with_name(f"{path.name}-wal")


def connect(path: Path, options: str = "mode=rw") -> Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    # One thread at a time uses a connection, though not always the one that opened it.
    connection = sqlite3.connect(uri, timeout=0.5, uri=True, check_same_thread=False)
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 2 * MAX_VALUE)
    connection.text_factory = _text
    return connection


def open_to_write(path: Path) -> Connection:
    connection = connect(path)
    try:
        connection.executescript(f"""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = {SYNCHRONOUS};
            PRAGMA fullfsync = ON;
            PRAGMA cell_size_check = ON;
            PRAGMA secure_delete = FAST;
            PRAGMA cache_size = 64;
            PRAGMA wal_autocheckpoint = 200;
            PRAGMA journal_size_limit = 1000000;
            SELECT 1 FROM notes LIMIT 1;  -- opens the log now, rather than during the first move
        """)
        if format_of(connection) != FORMAT:  # so that an older release refuses the file
            connection.execute(f"PRAGMA user_version = {FORMAT}")
    except BaseException:
        connection.close()
        raise
    return connection


def open_to_read(path: Path) -> Connection:
    """Open a database of a format we know, changing nothing in it. The disk may be read-only."""
    if not log_of(path).exists():
        return _checked(connect(path, "mode=ro&immutable=1"), path)
    try:
        return _checked(connect(path, "mode=ro"), path)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF not in _NO_INDEX:
            raise
    # SQLite could not create the write-ahead log's index file, as on a read-only disk. No table can
    # be writing then, so use the exclusive mode that keeps the index in memory.
    connection = connect(path, "mode=ro&vfs=unix-none")
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return _checked(connection, path)


_NO_INDEX = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR)


def _checked(connection: Connection, path: Path) -> Connection:
    try:
        connection.execute("PRAGMA cell_size_check = ON")
        found = format_of(connection)
        # A format number above ours means a newer release, or a flipped bit. It is taken for damage
        # only if it is one bit away from a format that we know, the tables are ours, and it is not
        # the very next format, which a newer release is likely to have written.
        flipped = found > FORMAT + 1 and any(
            (found ^ ours).bit_count() == 1 for ours in SAME_TABLES
        )
        if found > FORMAT and not (flipped and _has_our_tables(connection)):
            raise NewerData(
                f"{path} is from a newer Hi-Lo Table (format {found}; this one reads {FORMAT})"
            )
        if found not in (SAME_TABLES if _has_our_tables(connection) else (1,)):
            raise Damaged(f"{path} is not a Hi-Lo Table database")
    except BaseException:
        connection.close()
        raise
    return connection


def _text(data: bytes) -> str:
    # Replace bytes that are not UTF-8. By default sqlite3 raises an error that quotes the text,
    # which could put the hidden card in the log.
    return data.decode(errors="replace")


def format_of(connection: Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _has_our_tables(connection: Connection) -> bool:
    found = connection.execute("SELECT rootpage, sql FROM sqlite_master").fetchall()
    return found == list(enumerate(_TABLES, 2))


def check_header(path: Path) -> None:
    """Raise `Damaged` if the fixed bytes of SQLite's file header are wrong.

    SQLite would read such a file, and fail or misplace a page only when writing. Call this with no
    connection open: closing any descriptor drops all of the process's locks on the file.
    """
    with path.open("rb") as file:
        header = file.read(100)
    if header[18:24] != bytes([2, 2, 0, 64, 32, 32]) or any(header[52:56] + header[64:68]):
        raise Damaged("the database's header is garbled")


def empty_log(connection: Connection) -> bool:
    """Move the log's commits into the main file. False if a reader is in the way."""
    (patience,) = connection.execute("PRAGMA busy_timeout").fetchone()
    connection.execute("PRAGMA busy_timeout = 20")
    try:
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        connection.execute(f"PRAGMA busy_timeout = {patience}")


def checksum(*values: object) -> int:
    return crc32(ascii(values).encode())


def sound_move(place: int, values: Sequence[Any]) -> Row | None:
    """The move in a row of `moves`, or None if its checksum is wrong. `values` follow `place`."""
    if len(values) != 5 or checksum(place, *values[:4]) != values[4]:
        return None
    return place // _STEPS, place % _STEPS, Entry(values[0], values[1], values[2], bool(values[3]))


def sound_note(values: Sequence[Any]) -> tuple[str, Note] | None:
    if len(values) != 4 or checksum(values[0], values[1], values[3]) != values[2]:
        return None
    return values[0], Note(values[1], values[3])


def note_sums(notes: Mapping[str, str]) -> dict[str, int]:
    """Each note's checksum. The head holds their sum, which shows if a note has gone missing."""
    return {key: checksum(key, value) for key, value in notes.items()}


def insert(
    connection: Connection, rows: Iterable[Row], notes: Mapping[str, str], head: Head
) -> None:
    insert_moves(connection, rows)
    insert_notes(connection, notes, head)


def insert_notes(connection: Connection, notes: Mapping[str, str], head: Head) -> None:
    stored = [
        (key, head.commit, checksum(key, head.commit, value), value)
        for key, value in {**notes, HEAD: head.text}.items()
    ]
    for table in NOTE_TABLES:
        connection.executemany(f"DELETE FROM {table} WHERE key = ?", (row[:1] for row in stored))
        connection.executemany(f"INSERT INTO {table} VALUES (?, ?, ?, ?)", stored)


def insert_moves(connection: Connection, rows: Iterable[Row]) -> None:
    values = (
        (game * _STEPS + step, float(date), kind, fields, int(date_is_true))
        for game, step, (date, kind, fields, date_is_true) in rows
    )
    # REPLACE, because a commit that reported failure may have reached the disk all the same.
    connection.executemany(
        "REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?)", ((*row, checksum(*row)) for row in values)
    )


def delete_after(connection: Connection, game: int, step: int, later_games: bool = False) -> None:
    end = 2**63 - 1 if later_games else (game + 1) * _STEPS
    query = "DELETE FROM moves WHERE place > ? AND place < ?"
    connection.execute(query, (game * _STEPS + step, end))


def notes(connection: Connection, table: str) -> dict[str, Note]:
    rows = connection.execute(f"SELECT key, written, checksum, value FROM {table}").fetchall()
    found = dict(filter(None, map(sound_note, rows)))
    if len(found) < len(rows):
        raise Damaged("a note is garbled")
    return found


def last_move(connection: Connection) -> tuple[int, int, bool]:
    """The game and step of the newest move, and whether it ends its game."""
    row = connection.execute("SELECT * FROM moves ORDER BY place DESC LIMIT 1").fetchone()
    if row is None:
        return 0, 0, True
    if not (move := sound_move(row[0], row[1:])):
        raise Damaged("the last move is garbled")
    return move[0], move[1], move[2].closes


def read_game(connection: Connection, game: int) -> list[Entry]:
    return list(sound_entries(connection, game))


def sound_entries(connection: Connection, game: int) -> Iterator[Entry]:
    """A game's moves as far as its end, or the first gap or damage."""
    query = "SELECT * FROM moves WHERE place > ? AND place < ? ORDER BY place"
    try:
        rows = connection.execute(query, (game * _STEPS, (game + 1) * _STEPS))
        # This is `sound_move` spelt out, as a call for each move would slow every export.
        for place, row in enumerate(rows, game * _STEPS + 1):
            if len(row) != 6 or row[0] != place or checksum(*row[:5]) != row[5]:
                break
            yield Entry(row[1], row[2], row[3], bool(row[4]))
    except FAULTS as error:
        if not is_damage(error):
            raise


def game_rows(connection: Connection, game: int, after: int, last: int) -> Iterator[list[Any]]:
    """The rows of a game between two steps, unchecked, and a few hundred at a time."""
    query = "SELECT * FROM moves WHERE place > ? AND place <= ? ORDER BY place"
    cursor = connection.execute(query, (game * _STEPS + after, game * _STEPS + last))
    while rows := cursor.fetchmany(256):
        yield rows


def digest(rows: Sequence[Any], so_far: int) -> int:
    """A running checksum of whole rows. It is several times quicker than checking each row."""
    return crc32(msgspec.json.Encoder().encode_lines(rows), so_far)


def is_whole(entries: Sequence[Entry], game: int, head: Head) -> bool:
    if game == head.game:
        return len(entries) >= head.step
    return bool(entries) and entries[-1].closes

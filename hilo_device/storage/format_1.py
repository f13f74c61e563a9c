"""Reading format 1, which has no checksums: only damage that breaks a row's form is noticed."""

import shutil
import struct
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from hilo_device.storage import database, pages
from hilo_device.storage.codec import GARBLED, Entry, from_json
from hilo_device.storage.database import Connection
from hilo_device.storage.faults import FAULTS, Damaged, is_damage

SCHEMA = """
PRAGMA page_size = 4096;
PRAGMA user_version = 1;
CREATE TABLE moves (
    game INTEGER, step INTEGER, date REAL, kind TEXT, fields TEXT, PRIMARY KEY (game, step)
) WITHOUT ROWID;
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID;
"""
MAX_SKIPPED = 5000  # how many unreadable games in a row are skipped before giving up


@contextmanager
def opened(path: Path) -> Iterator[tuple[Connection, bool]]:
    """A connection, and whether the file's first page is sound."""
    with ExitStack() as stack:
        try:
            connection = stack.enter_context(closing(database.open_to_read(path)))
            connection.execute(
                "SELECT game, step, date, kind, fields, key, value FROM moves, notes LIMIT 0"
            )
            sound = True
        except FAULTS as error:
            if not is_damage(error):
                raise
            copy = Path(stack.enter_context(TemporaryDirectory()), database.NAME)
            connection, sound = (
                stack.enter_context(closing(_with_new_first_page(path, copy))),
                False,
            )
        yield connection, sound


def _with_new_first_page(path: Path, copy: Path) -> Connection:
    """Open a copy of the file with a new first page.

    SQLite cannot read a file whose first page is damaged. That page holds only the header and the
    schema, which are the same in every database of format 1, so it can be made again.
    """
    with closing(database.connect(copy, "mode=rwc")) as empty:
        empty.executescript(f"{SCHEMA} PRAGMA journal_mode = WAL;")
    first_page = bytearray(copy.read_bytes()[: pages.PAGE])
    first_page[28:32] = bytes(4)  # with no page count, SQLite goes by the file's length
    shutil.copyfile(path, copy)
    with copy.open("r+b") as file:
        file.write(first_page)
    if database.log_of(path).exists():
        shutil.copyfile(database.log_of(path), database.log_of(copy))
    connection = database.connect(copy)
    connection.executescript("PRAGMA writable_schema = ON; PRAGMA cell_size_check = ON;")
    return connection


def read_notes(connection: Connection) -> tuple[dict[str, str], bool]:
    """The notes that can be read, and whether those are all."""
    notes: dict[str, str] = {}
    whole = True
    try:
        for key, value in connection.execute("SELECT key, value FROM notes"):
            try:
                from_json(value + "")  # adding "" raises for a value that is not text
                notes[str(key)] = value
            except GARBLED:
                whole = False
    except FAULTS as error:
        if not is_damage(error):
            raise
        whole = False
    return notes, whole


def games(connection: Connection) -> Iterator[tuple[int, list[Entry], bool]]:
    """Each game's number, its readable moves, and whether those are all."""
    game = skipped = 0
    while skipped < MAX_SKIPPED:
        try:
            following = _game_after(connection, game)
        except FAULTS as error:
            if not is_damage(error):
                raise
            game, skipped = game + 1, skipped + 1
            yield game, [], False
            continue
        if following is None:
            return
        game, skipped = following, 0
        yield game, *_read_game(connection, game)


def _game_after(connection: Connection, game: int) -> int | None:
    query = "SELECT game FROM moves WHERE game > ? ORDER BY game LIMIT 1"
    row = connection.execute(query, (game,)).fetchone()
    if row and not (type(row[0]) is int and game < row[0] <= game + MAX_SKIPPED):
        raise Damaged("the games are out of order")
    return int(row[0]) if row else None


def _read_game(connection: Connection, game: int) -> tuple[list[Entry], bool]:
    query = "SELECT step, date, kind, fields FROM moves WHERE game = ? ORDER BY step"
    entries: list[Entry] = []
    try:
        for step, date, kind, fields in connection.execute(query, (game,)):
            entry = Entry(date, kind, fields)
            sound = type(date) is float and type(kind) is type(fields) is str
            if not sound or step != len(entries) + 1 or entry.opens != (step == 1):
                return entries, False
            entries.append(entry)
    except FAULTS as error:
        if not is_damage(error):
            raise
        return entries, False
    return entries, True


def log_is_broken(log: bytes) -> bool:
    """Whether SQLite's write-ahead log is damaged in the middle, so that commits were lost.

    SQLite stops reading at the first bad frame. A power cut can spoil only the last commit, so more
    than one commit from that frame on means damage.
    """
    frames = list(pages.frames(log))
    order = ">" if log[3:4] == b"\x83" else "<"
    # The file is reused, and may end with frames from an earlier use. Those have a different salt
    # (a random mark) from the header and the first frames, and are not counted.
    salts = {log[16:24], *(header[8:16] for header, _ in islice(frames, 2))}
    sums = _log_sums(log[:24], (0, 0), order) if frames else (0, 0)
    broken, commits = struct.pack(">2I", *sums) != log[24:32], 0
    for header, page in frames:
        sums = _log_sums(header[:8] + page, sums, order)
        broken = broken or struct.pack(">2I", *sums) != header[16:] or header[8:16] != log[16:24]
        commits += broken and header[8:16] in salts and any(header[4:8])
    return commits > 1


def _log_sums(data: bytes, sums: tuple[int, int], order: str) -> tuple[int, int]:
    first, second = sums
    for one, other in struct.iter_unpack(f"{order}2I", data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return first, second

"""Copying all that can be read of a damaged or older database into a new one."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from hilo_device.storage import database, format_1, pages
from hilo_device.storage.codec import END
from hilo_device.storage.database import HEAD, LOSSES, Connection, Head, Note, newest_head, read_log
from hilo_device.storage.faults import Loss, losses_from, losses_text
from hilo_device.storage.folder import Folder
from hilo_device.storage.last_game import replay


def rebuild(folder: Folder, damaged: bool) -> Loss | None:
    """Put a sound database of the present format in place. On failure nothing has changed.

    If the old one was damaged it is set aside, and the loss is returned.
    """
    if shutil.disk_usage(folder.path).free < 2 * folder.database.stat().st_size:
        raise OSError(errno.ENOSPC, "no room to copy the database")
    aside = folder.unused_name("damaged")
    with folder.next_database() as new:
        loss = copy_into(new, folder.database, damaged, aside.name)
    if loss:
        folder.set_aside(aside)
    folder.swap()
    return loss


@contextmanager
def temporary_copy(path: Path, damaged: bool) -> Iterator[Connection]:
    """What `rebuild` would make, with the folder left as it is."""
    with closing(sqlite3.connect("")) as new:
        new.executescript(database.SCHEMA)
        copy_into(new, path, damaged)
        new.commit()
        yield new


def copy_into(new: Connection, path: Path, damaged: bool, kept_as: str = "") -> Loss | None:
    """Copy what can be read at `path` into the empty `new`. Returns the loss, if there was damage.

    If `damaged` is false, the file is being converted from format 1.
    """
    log = read_log(database.log_of(path))
    found = _copy_sound_rows(new, path, log) if damaged else None
    notes, commit, loss, met_damage = found or _copy_format_1(new, path, log)
    game, _, closed = database.last_move(new)
    if not closed:
        entries = database.read_game(new, game)
        legal = len(replay(entries)[0])
        if legal < len(entries) or loss.latest or game in loss.games:
            _end_game(new, game, legal)
            loss, met_damage = loss.with_game(game)._replace(in_play=True), True
    loss = loss._replace(kept_as=kept_as)
    if damaged := damaged or met_damage:
        notes[LOSSES] = losses_text([*losses_from(notes.get(LOSSES, "[]")), loss])
    game, step, _ = database.last_move(new)
    head = Head(commit + 1, game, step, sum(database.note_sums(notes).values()))
    database.insert_notes(new, notes, head)
    return loss if damaged else None


_Copied = tuple[dict[str, str], int, Loss, bool]  # notes, last commit, loss, whether any damage


def _copy_sound_rows(new: Connection, path: Path, log: bytes) -> _Copied | None:
    """Copy every row whose checksum is right. None if there is none, as in a file of format 1."""
    newest: dict[str, Note] = {}
    for row_id, values in pages.rows_in(path, log):
        if move := database.sound_move(row_id, values[1:]):
            database.insert_moves(new, [move])
        elif found := database.sound_note(values):
            key, note = found
            newest[key] = max(note, newest.get(key, note))
    notes = {key: note.value for key, note in newest.items()}
    game, step, _ = database.last_move(new)
    if not (game or notes):
        return None
    written = newest_head(log + notes.pop(HEAD, "").encode())
    head = written or Head(0, game, step)
    loss = Loss(latest=not written, notes=head.notes != sum(database.note_sums(notes).values()))
    database.delete_after(new, head.game, head.step, later_games=True)
    for game in range(1, head.game + 1):
        entries = database.read_game(new, game)
        if not database.is_whole(entries, game, head):
            _end_game(new, game, len(entries))
            loss = loss.with_game(game)._replace(in_play=game == head.game)
    return notes, max([head.commit, *(note.written for note in newest.values())]), loss, True


def _copy_format_1(new: Connection, path: Path, log: bytes) -> _Copied:
    last = steps = 0  # the last game copied, and its number of moves if it is unfinished
    skipping = False
    with format_1.opened(path) as (old, sound):
        notes, all_notes = format_1.read_notes(old)
        loss = Loss(notes=not all_notes)
        for game, entries, whole in format_1.games(old):
            if not entries:
                skipping = True
                continue
            if steps:
                _end_game(new, last, steps)
            for missing in range(last + 1, game):
                _end_game(new, missing, 0)
                loss = loss.with_game(missing) if skipping else loss
            database.insert_moves(new, ((game, *move) for move in enumerate(entries, 1)))
            loss = loss if whole else loss.with_game(game)
            last, steps, skipping = game, 0 if entries[-1].closes else len(entries), False
    if format_1.log_is_broken(log):
        loss = loss._replace(latest=True, notes=True)
    elif skipping:
        loss = loss._replace(latest=True)
    return notes, 0, loss, loss.anything or not sound


def _end_game(new: Connection, game: int, steps: int) -> None:
    database.delete_after(new, game, steps)
    database.insert_moves(new, [(game, steps + 1, END)])

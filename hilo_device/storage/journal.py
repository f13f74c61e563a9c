"""The running table's database: what it held at the start, and durable writes."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

from hilo_device import durable
from hilo_device.engine.play import Play
from hilo_device.hal.faults import Fault
from hilo_device.storage import database
from hilo_device.storage.codec import END, JSON, Entry, as_text, from_json
from hilo_device.storage.database import LOSSES, Connection, Head
from hilo_device.storage.faults import (
    FAULTS,
    UNKNOWN,
    Damaged,
    InUse,
    Loss,
    OlderData,
    describe,
    fault_of,
    is_damage,
    losses_text,
)
from hilo_device.storage.folder import Folder, remove
from hilo_device.storage.last_game import Replayed, Summary, read_notes, read_summary
from hilo_device.storage.snapshot import LogEnd, numbered

CHECKPOINT_EVERY = 250  # moves; more than most games have, and quick to replay

log = logging.getLogger(__name__)

Reader = Callable[[Connection, Summary], None]


class Journal:
    """The database of a running table. Write to it through a `BackgroundWriter`.

    Opening raises only if another table holds the folder. Any other failure is kept in `fault`, so
    that the table can play without saving.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.play: Play | None = None  # the game to resume, if there is one
        self.notes: dict[str, JSON] = {}
        self.notes_are_whole = False  # they were read, and no repair has ever lost one
        self.fault: Fault | None = None  # why the folder could not be opened
        self.losses: list[Loss] = []  # damage that the players must be told of before play starts
        self.before_sync: Callable[[], None] = lambda: None  # then a commit waits for the disk
        self._folder = Folder(folder)
        self._connection: Connection | None = None
        self._inode = 0
        self._damaged = False  # damage was found and is not yet repaired, perhaps for lack of room
        self._previewed = False  # a repair could not be stored, but its loss has been reported
        self._new_loss: Loss | None = None
        self._notes: dict[str, str] = {}  # every stored note, to write again after a fault
        # As of the last commit; only its `notes` go stale.
        self._stored = Summary(Head(), {}, [], {}, True)
        # The last move known to be stored. Step 0 means that its game has ended.
        self._game = self._step = 0
        self._ours = True  # whether the game in play continues from that move
        self._placed = False  # the database has been read, so that move is known
        self._tried = 0  # the last game that we tried to write, whether or not that worked
        self._log_to_empty = False
        self._replayed = Replayed(0)  # the next checkpoint goes on from here
        self._checkpointed = 0, 0  # the game and step of the last one, even if saving it failed
        try:
            self._open(self._resume)
        except InUse:
            raise
        except FAULTS as error:
            log.warning("Cannot save in %s: %s", folder, error)
            self.fault = fault_of(error)
        if (loss := self.take_loss()) and loss not in self.losses:
            self.losses.append(loss)

    @property
    def place(self) -> LogEnd | None:
        """Where the next moves go. None until the database has been read."""
        return LogEnd(self._game, self._step, self._ours) if self._placed else None

    def write(self, entries: Sequence[Entry], notes: Mapping[str, str]) -> bool:
        """Store all of this durably, or raise one of `FAULTS`; then the same may be tried again.

        Returns False if the latest moves were left out, as the start of their game has gone.
        """
        try:
            return self._commit(entries, notes)
        except FAULTS as error:
            if not is_damage(error):
                self._disconnect()
                raise
        self.mark_damaged()
        return self._commit(entries, notes)

    def trim_log(self) -> None:
        """Move SQLite's write-ahead log into the main file, if a game has ended or a note changed.

        Damage to the log can then cost only the game in play, and never a finished one or a new
        PIN.
        """
        if self._log_to_empty and self._connection:
            with suppress(*FAULTS):  # nothing is lost by a failure, and the next call tries again
                self._log_to_empty = not database.empty_log(self._connection)
                durable.sync(database.log_of(self._folder.database))

    @property
    def checkpoint_is_due(self) -> bool:
        game, step = self._checkpointed
        since = self._step - (step if game == self._game else 0)
        return self._connection is not None and since >= CHECKPOINT_EVERY

    def save_checkpoint(self) -> None:
        """Keep the play of a long game, if that is due. A failure only slows the next start."""
        if not (self._connection and self.checkpoint_is_due):
            return
        from hilo_device.storage import checkpoint  # imported late, to keep start-up quick

        self._checkpointed = self._game, self._step
        try:
            if self._replayed.game != self._game:
                self._replayed = self._load_checkpoint(self._connection, self._game)
            self._replayed = self._replayed.on_to(self._step, self._connection)
            checkpoint.save(self._folder.checkpoint, self._replayed)
        except Exception as error:  # even a bug here must not stop the saving of moves
            log.warning("Cannot save a checkpoint: %s", type(error).__name__)

    def mark_damaged(self) -> None:
        """The next write repairs the database first."""
        # When the last connection closes, SQLite merges the write-ahead log into the file, which
        # could overwrite what the repair needs. A read-only connection cannot do that, so one is
        # held open while ours closes.
        with suppress(*FAULTS), closing(database.open_to_read(self._folder.database)):
            self._disconnect()
        self._disconnect()
        self._damaged = True

    def take_loss(self) -> Loss | None:
        """What was lost to damage that has been found since the last call."""
        loss, self._new_loss = self._new_loss, None
        return loss

    def wipe(self, new_notes: Mapping[str, str]) -> None:
        """Erase every game. The file is replaced, since deleted rows could leave names in it."""
        self._disconnect()
        self._folder.claim()
        self._folder.ensure_database()
        notes = {**self._notes, **new_notes}
        try:
            with closing(database.open_to_read(self._folder.database)) as old:
                notes = {**as_text(read_notes(old)), **notes}
        except FAULTS as error:
            if not is_damage(error):
                raise
        self._folder.remove_leftovers()
        self._game = self._step = self._tried = 0
        self._checkpointed = 0, 0
        try:
            self._start_afresh(notes)
        except FAULTS as error:
            if fault_of(error) is not Fault.DISK_FULL:
                raise
            remove(self._folder.database)  # the only way left to make room
            self._start_afresh(notes)

    def close(self) -> None:
        self._disconnect()
        self._folder.release()

    def _start_afresh(self, notes: Mapping[str, str]) -> None:
        with self._folder.next_database() as new:
            database.insert_notes(new, notes, Head(notes=sum(database.note_sums(notes).values())))
        self._folder.swap()
        remove(self._folder.cache)  # again, as an export may have been adding the old games to it
        self._damaged = self._previewed = False

    def _commit(self, entries: Sequence[Entry], notes: Mapping[str, str]) -> bool:
        connection = self._connection if self._in_place() else None
        if connection is None:
            self._disconnect()
            connection, notes = self._open(self._find_place), {**self._notes, **notes}
        rows, _, kept = numbered(LogEnd(self._game, self._step, self._ours), entries)
        head, losses, changed = self._stored.head, self._stored.losses, dict(notes)
        if rows and not self._new_loss and not all(loss.told for loss in losses):
            losses = [loss._replace(told=True) for loss in losses]
            changed[LOSSES] = losses_text(losses)
        sums = self._stored.sums | database.note_sums(changed)
        game, step = rows[-1][:2] if rows else (head.game, head.step)
        head = Head(head.commit + 1, game, step, sum(sums.values()))
        self._tried = game
        with connection:
            database.insert(connection, rows, changed, head)
            self.before_sync()
        self._stored = self._stored._replace(head=head, losses=losses, sums=sums)
        if rows:
            self._game, self._step, self._ours = game, 0 if rows[-1][2].closes else step, True
        self._notes.update(notes)
        self._log_to_empty |= not rows or any(entry.closes for _, _, entry in rows)
        return kept

    def _in_place(self) -> bool:
        """Whether the files that we opened still exist.

        Writes to a deleted file succeed, but are lost.
        """
        path = self._folder.database
        try:
            return path.stat().st_ino == self._inode and database.log_of(path).exists()
        except FileNotFoundError:
            return False

    def _open(self, reader: Reader) -> Connection:
        self._folder.claim()
        self._folder.ensure_database()
        path, older = self._folder.database, False
        try:
            self._read(reader)
        except OlderData:
            older = True
        except FAULTS as error:
            if not is_damage(error):
                raise
            self._damaged = True
        if self._damaged or older:
            self._rebuild(reader)
        self._folder.check_writable()
        if database.log_of(path).exists():
            durable.sync(database.log_of(path))  # a crash may have left its last commit unsynced
        self._inode = path.stat().st_ino
        self._connection = database.open_to_write(path)
        return self._connection

    def _read(self, reader: Reader) -> None:
        path = self._folder.database
        with closing(database.open_to_read(path)) as connection:
            self._stored = read_summary(connection, path)
            reader(connection, self._stored)
        self._placed = True
        if reader == self._resume:
            database.check_header(path)

    def _resume(self, connection: Connection, stored: Summary) -> None:
        game, steps = stored.head.game, 0 if stored.closed else stored.head.step
        is_long = steps >= CHECKPOINT_EVERY
        saved = self._load_checkpoint(connection, game) if is_long else Replayed(game)
        self._replayed, self._checkpointed = saved.on_to(steps, connection), (game, saved.step)
        self.play, self._game, self._step = self._replayed.play, game, steps
        self.notes = {key: from_json(value) for key, value in stored.notes.items()}
        self._notes = dict(stored.notes)
        self.notes_are_whole = not any(loss.notes for loss in stored.losses)
        self.losses = [loss for loss in stored.losses if not loss.told]

    def _load_checkpoint(self, connection: Connection, game: int) -> Replayed:
        from hilo_device.storage import checkpoint

        return checkpoint.load(self._folder.checkpoint, connection, game)

    def _find_place(self, connection: Connection, stored: Summary) -> None:
        """After reopening, continue the game in play only if the database still has all of it."""
        head = stored.head
        entries = database.read_game(connection, self._game) if self._step else []
        if entries and not database.is_whole(entries, self._game, head):
            raise Damaged("the game in play is garbled")
        steps = sum(entry.kind != END.kind for entry in entries)
        if steps < self._step or not self._game <= head.game <= max(self._game, self._tried):
            self._game, self._step = head.game, 0 if stored.closed else head.step
            self._ours = False

    def _rebuild(self, reader: Reader) -> None:
        from hilo_device.storage import salvage  # imported late, to keep start-up quick

        try:
            self._folder.check_writable()
            loss = salvage.rebuild(self._folder, self._damaged)
        except FAULTS:
            if not self._previewed:
                self._preview(reader)
            raise
        self._damaged = self._previewed = False
        if loss:
            self._new_loss = loss
            log.warning("The database was damaged. %s", describe(loss))
        self._read(reader)

    def _preview(self, reader: Reader) -> None:
        """Repair into a temporary copy, because the data folder cannot take a new database.

        The table can then resume its game and report any loss, though it cannot save.
        """
        from hilo_device.storage import salvage

        self._previewed = True
        try:
            with salvage.temporary_copy(self._folder.current, self._damaged) as copy:
                stored = read_summary(copy)
                if reader == self._resume:
                    reader(copy, stored)
                    self._placed = True
                self._new_loss = next((loss for loss in stored.losses if not loss.kept_as), None)
        except FAULTS:
            self._new_loss = UNKNOWN if self._damaged else None

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        self._replayed = Replayed(0)  # the moves may be others when the database is next opened
        if connection:
            with suppress(*FAULTS):
                connection.close()

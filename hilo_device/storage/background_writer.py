"""Stores moves on a thread of its own, and reports when each batch is safely on the disk.

Moves wait in a backlog until they are written, so play goes on while the disk is slow or failing.
"""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence

from hilo_device.engine.moves import Move
from hilo_device.frozen import FrozenStruct
from hilo_device.hal.faults import Fault
from hilo_device.storage.codec import JSON, Entry, as_text, encode, from_json
from hilo_device.storage.database import MAX_VALUE
from hilo_device.storage.faults import FAULTS, Loss, fault_of, is_damage
from hilo_device.storage.journal import Journal
from hilo_device.storage.reading import verify
from hilo_device.storage.snapshot import LogEnd, Unsaved

MAX_BACKLOG = 10_000  # moves that may wait for the disk: several nights of play
COPIED = "copied"  # the key of the note that holds the game and step at which the last backup ended
CLOSE_WAIT = 3.0  # seconds
QUIET = 0.5  # seconds without a move, after which a checkpoint is unlikely to delay one
CHECK_PAUSE = 0.005  # seconds of rest between checked games, so that play stays quick
CHECK_AFTER_MOVE = 0.1  # seconds for which a move holds the check back, until it has been shown

log = logging.getLogger(__name__)


class Saved(FrozenStruct):
    """The answer to a batch: it and all earlier ones are on the disk, unless `fault` is set."""

    serial: int
    fault: Fault | None
    loss: Loss | None = None  # set if the database was found damaged, even if this batch was saved


class BackgroundWriter:
    def __init__(self, journal: Journal, post: Callable[[Saved], None], threaded: bool) -> None:
        self._journal = journal
        self._post = post
        self._changed = threading.Condition()  # guards the backlog, and is released while writing
        self._entries: list[Entry] = []
        self._notes: dict[str, str] = {}
        self._all_notes = as_text(journal.notes)
        self._place = journal.place  # where the stored moves end and the backlog starts
        self._wiped = False  # a wipe was asked for, and the disk has not been wiped yet
        self._dropped = False  # some moves will never be stored
        self._wipes = self._wipes_done = 0
        self._dropping = False  # the backlog overflowed during the game in play
        self._serial = self._answered = 0
        self._closing = False
        self._start_lost = False  # the start of the game in play is no longer on the disk
        self._fault: Fault | None = None
        self._repair_due = False
        self._stop_checking = threading.Event()
        self._thread: threading.Thread | None = None
        self._checker: threading.Thread | None = None
        if threaded:
            self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
            self._thread.start()

    def submit(
        self,
        moves: Sequence[Move],
        notes: Mapping[str, JSON],
        date: float,
        date_is_true: bool = False,
    ) -> int:
        """Store these in one transaction.

        Returns the serial number that their `Saved` will carry.
        """
        entries = [encode(move, date, date_is_true) for move in moves]
        texts = as_text(notes)
        if any(len(text) > MAX_VALUE for text in texts.values()):
            raise ValueError(f"a note holds at most {MAX_VALUE} bytes")
        with self._changed:
            room = len(self._entries) + len(entries) <= MAX_BACKLOG
            for entry in entries:
                # If the backlog is full the move is dropped, and so is the rest of its game. A
                # stored game may then end early, but never has a gap in the middle.
                self._dropping = not room or (self._dropping and not entry.opens)
                self._dropped |= self._dropping
                if not self._dropping:
                    self._entries.append(entry)
            self._note(texts)
        return self._ask()

    def wipe(self) -> int:
        """Erase every game for good, the one in play too. The notes stay."""
        with self._changed:
            self._entries = []
            self._wipes += 1
            self._place, self._wiped, self._dropped = LogEnd(), True, False
            if COPIED in self._all_notes:
                self._note(as_text({COPIED: (0, 0)}))
        return self._ask()

    def unsaved(self) -> Unsaved:
        """What is still only in memory, which a backup must add. Any thread may call this."""
        with self._changed:
            entries, notes = tuple(self._entries), dict(self._all_notes)
            return Unsaved(self._place, entries, notes, self._wiped, self._dropped)

    def copy_marker(self) -> tuple[Unsaved, Callable[[], None]]:
        """Returns `unsaved()`, and a function to call once the backup has been delivered."""
        with self._changed:
            unsaved, wipes = self.unsaved(), self._wipes

        def mark() -> None:
            # The note is stored with the next commit. If the power fails first, the only harm is
            # that the warning before a wipe counts too many games as having no backup.
            with self._changed:
                if wipes == self._wipes:
                    self._note(as_text({COPIED: unsaved.end[:2]}))

        return unsaved, mark

    def uncopied_games(self) -> int:
        """How many games have moves that no backup holds."""
        unsaved = self.unsaved()
        end = unsaved.end
        match from_json(unsaved.notes.get(COPIED, "null")):
            case [int(game), int(step)] if game <= end.game:
                return end.game - game + (step > 0 and (game, step) != end[:2])
        return end.game

    def check(self) -> None:
        """Read every stored game, and repair any damage. Any loss is reported in a `Saved`."""
        if self._thread:
            self._checker = threading.Thread(target=self._check, name="check", daemon=True)
            self._checker.start()
        else:
            self._check()

    def close(self) -> None:
        """Store the backlog and unlock the folder.

        If the disk hangs, give up after a few seconds.
        """
        self._stop_checking.set()
        if self._checker:
            self._checker.join(CLOSE_WAIT)
        with self._changed:
            if self._closing:
                return
            self._closing = True
            self._changed.notify()
        if self._thread:
            self._thread.join(CLOSE_WAIT)
        else:
            self._finish()

    def _note(self, texts: Mapping[str, str]) -> None:
        self._notes.update(texts)
        self._all_notes.update(texts)

    def _check(self) -> None:
        pause, seen = CHECK_PAUSE if self._thread else 0, self._serial

        def rest() -> bool:
            """Stand aside while moves are being made. Returns whether to stop."""
            nonlocal seen
            self._stop_checking.wait(pause)
            while seen != self._serial and not self._stop_checking.is_set():
                seen = self._serial
                self._stop_checking.wait(CHECK_AFTER_MOVE)
            return self._stop_checking.is_set()

        try:
            verify(self._journal.folder, rest)
        except FAULTS as error:
            if not is_damage(error):
                return  # the next write will meet any other fault, and report it
            with self._changed:
                self._repair_due = True
                self._changed.notify()
            if not self._thread:
                self._catch_up()

    def _ask(self) -> int:
        with self._changed:
            self._serial = serial = self._serial + 1
            self._changed.notify()
        if not self._thread and not self._closing:
            self._catch_up()
            self._journal.save_checkpoint()
        return serial

    def _run(self) -> None:
        while True:
            with self._changed:
                has_work = self._changed.wait_for(
                    lambda: self._closing or self._repair_due or self._answered < self._serial,
                    QUIET if self._journal.checkpoint_is_due else None,
                )
                if self._closing:
                    break
            if has_work:
                self._catch_up()
            else:
                self._journal.save_checkpoint()
        self._finish()

    def _finish(self) -> None:
        if self._fault or self._notes or self._answered < self._serial:
            self._catch_up()
        self._journal.save_checkpoint()
        self._journal.close()

    def _catch_up(self) -> None:
        """Write the whole backlog in one commit, and answer every batch in it."""
        with self._changed:
            serial, wipes, dropping = self._serial, self._wipes, self._dropping
            entries, notes = self._entries[:], dict(self._notes)
            repair, self._repair_due = self._repair_due, False
        if repair:
            self._journal.mark_damaged()
        fault = self._store(wipes, entries, notes)
        with self._changed:
            if wipes == self._wipes == self._wipes_done:  # otherwise a wipe is still to be done
                self._place, self._wiped = self._journal.place, False
                if fault is None:
                    del self._entries[: len(entries)]
                    self._dropped |= self._start_lost
            if fault is None:
                self._notes = dict(self._notes.items() - notes.items())
        if fault is None:
            fault = Fault.GAME_NOT_STORED if dropping or self._start_lost else None
        self._fault = fault
        loss = self._journal.take_loss()
        # After a repair there may be no new batch to answer. The last answer is then sent again, to
        # carry the loss.
        first, self._answered = min(self._answered + 1, serial), serial
        for answered in range(first, serial + 1):
            self._post(Saved(answered, fault, loss if answered == serial else None))
        self._journal.trim_log()  # done last, so that no result on a screen waits for it

    def _store(self, wipes: int, entries: list[Entry], notes: dict[str, str]) -> Fault | None:
        try:
            if wipes > self._wipes_done:
                self._journal.wipe(notes)
                self._wipes_done, self._start_lost = wipes, False
            kept = self._journal.write(entries, notes)
        except Exception as error:  # even a bug here must not stop play, or kill the thread
            fault = fault_of(error)
            if fault != self._fault:
                log.warning("Cannot save: %s", error, exc_info=not isinstance(error, FAULTS))
            return fault
        if entries:
            self._start_lost = not kept
        return None

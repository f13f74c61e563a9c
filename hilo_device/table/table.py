"""The table: it applies commands to one state, and hands what they change to the store."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from hilo_device.engine.moves import Move, Opened
from hilo_device.engine.play import Play, replay_moves
from hilo_device.engine.rules import IllegalMove, Randrange
from hilo_device.settings import overrides
from hilo_device.settings.model import Settings
from hilo_device.table import (
    authority,
    groups,
    left_out,
    limits,
    people,
    phones,
    pin,
    presence,
    timekeeping,
)
from hilo_device.table.change import Change, Command, FixedDraws
from hilo_device.table.commands import (
    BUTTONS,
    Accepted,
    Actor,
    Event,
    Reason,
    Refusal,
    Refused,
    Result,
    Role,
    require,
)
from hilo_device.table.game_logic import logic_in_play
from hilo_device.table.nights import Moment, Night
from hilo_device.table.notes import Notes
from hilo_device.table.scoring import symbols_hold_records
from hilo_device.table.seats import Seat
from hilo_device.table.state import TableState
from hilo_device.table.views import PublicView, SeatView, Views


class Time(Protocol):
    def now(self) -> float: ...

    def date(self) -> float: ...


class Store(Protocol):
    def submit(
        self, moves: Sequence[Move], notes: Mapping[str, Any], date: float, date_is_true: bool
    ) -> int:
        """Begin to store these as one. Returns the batch's serial number."""


class Update:
    """What a transaction did. Read it after the transaction has ended."""

    def __init__(self, views: Views) -> None:
        self.views = views
        self.events: tuple[Event | Move, ...] = ()  # only those that everyone may know of


class Table:
    """Not thread-safe. With no `store`, nothing is saved."""

    def __init__(
        self,
        settings: Settings,
        randrange: Randrange,
        time: Time,
        play: Play | None = None,
        notes: Mapping[str, Any] | None = None,
        store: Store | None = None,
        date_is_true: Callable[[], bool] = lambda: False,
        real: bool = False,
    ) -> None:
        """At its first start, a `real` table asks if it is in a bar. A simulated one does not."""
        self._date_is_true = date_is_true
        self.fixed_draws: FixedDraws | None = None  # set only by tests
        self._randrange, self._time, self._store = randrange, time, store
        kept = Notes.from_stored(notes or {})
        self._running_at_zero = timekeeping.running_time_at_start(kept) - time.now()
        in_force = overrides.applied(settings, kept.settings)
        # The wait after wrong PINs starts again, so that a restart does not shorten it.
        self._set(TableState(settings, in_force, kept, play, pin_tried_at=time.now()))
        self._active_at = time.now()
        self._transaction: tuple[Update, list[Change]] | None = None  # the one that is open
        self.serial = 0  # of the last batch handed to the store
        self._change(BUTTONS, lambda change: self._start_up(change, real), is_play=False)

    @property
    def state(self) -> TableState:
        """The whole state, secrets included. Screens and phones must use the views instead."""
        return self._state

    @property
    def settings(self) -> Settings:
        return self._state.settings

    @property
    def view(self) -> PublicView:
        """As things stand, stored or not. Show it only once batch `serial` is on the disk."""
        return self._views.public

    @property
    def views(self) -> Views:
        """As `view`, with each seat's own too."""
        return self._views

    def view_of(self, seat: str) -> SeatView:
        return self._views.of_seat(seat)

    @property
    def nights(self) -> tuple[Night, ...]:
        return self._views.nights

    @property
    def visitors(self) -> list[limits.Visitor]:
        return phones.visitors(self._state)

    @property
    def next_guest(self) -> Seat:
        """The seat of the next person who gives no name."""
        return people.next_guest(self._state)

    @property
    def pin_wait(self) -> int:
        """Seconds until a PIN may be tried."""
        return pin.seconds_to_wait(self._state, self._time.now())

    @property
    def waiting_due(self) -> float | None:
        """When to send `presence.KeepWaiting`. None while no seat is being timed."""
        return presence.due(self._state)

    def submit(self, actor: Actor, command: Command, step: int | None = None) -> Result:
        """Apply a command. Give the `step` of the sender's view to have a late one refused."""

        def apply(change: Change) -> None:
            authority.check(change, command)
            require(not pin.waits_for_answer(change.state, command), Reason.NOT_NOW)
            require(step in (None, change.state.step), Reason.TOO_LATE)
            if actor.phone and actor.phone not in change.state.connected:
                change.update(connected=change.state.connected | {actor.phone})
            command.apply(change)
            authority.note_command(change, command)
            if change.moves and change.state.play and actor.role in (Role.SEAT, Role.BUTTONS):
                change.update(paused=False)  # whoever is here has gone on playing

        if actor.role is Role.BOT:
            self.keep_time()
        else:
            self.note_activity()
        return self._change(actor, apply)

    def note_activity(self) -> None:
        """Someone is here. After a long enough pause it may be new people, or a new night."""
        self.keep_time()
        now = self._time.now()
        pause, self._active_at = now - self._active_at, now
        if pause >= groups.NEW_GROUP_AFTER:
            self._change(BUTTONS, lambda change: groups.after_pause(change, pause), is_play=False)

    def keep_time(self) -> None:
        """End the night and expire sips when due. Call it each minute, and once the date is set."""
        now = self._moment()
        if timekeeping.is_behind(self._state, now):
            self._change(BUTTONS, lambda change: timekeeping.catch_up(change, now), is_play=False)

    def practice_table(self, opened: Opened, seats: Sequence[Seat]) -> "Table":
        """Another table with the same settings, on which nothing is stored."""
        play = replay_moves([opened, *(seat.move for seat in seats)])
        return Table(self.settings, self._randrange, self._time, play)

    @contextmanager
    def transaction(self) -> Iterator[Update]:
        """Store all the commands inside as one. After an exception, none of them happened."""
        if self._transaction:
            yield self._transaction[0]
            return
        before, active_at = self._state, self._active_at
        update, changes = self._transaction = Update(self._views), []
        try:
            yield update
            if changes:
                self._send_to_store(before, changes)
        except BaseException:
            self._set(before)
            self._active_at = active_at
            raise
        finally:
            self._transaction = None
        update.views = self._views
        update.events = tuple(event for change in changes for event in change.events)

    def _change(
        self, actor: Actor, apply: Callable[[Change], None], is_play: bool = True
    ) -> Result:
        before = self._state
        change = Change(before, actor, self._randrange, self._time.now(), self.fixed_draws)
        try:
            apply(change)
        except Refusal as refusal:
            return Refused(refusal.reason)
        except IllegalMove:
            return Refused(Reason.AGAINST_THE_RULES)
        if change.state.play:
            logic_in_play(change.state).make_automatic_moves(change)
        presence.update_seats(change, before)
        authority.note_arrivals(change)
        phones.seat_waiting(change)
        phones.update_seats_and_code(change)
        left_out.update(change, before)
        if _position(change.state) != _position(before):
            change.update(step=before.step + 1)
        presence.update_waits(change, before)
        if is_play:
            timekeeping.note_play(change, before, self._moment())
        with self.transaction():
            assert self._transaction
            _, changes = self._transaction
            changes.append(change)
            self._set(change.state)
        return Accepted(tuple(change.events))

    def _send_to_store(self, before: TableState, changes: Sequence[Change]) -> None:
        moves = [move for change in changes for move in change.moves]
        notes = self._state.notes.changes_since(before.notes)
        if self._store and (moves or notes):
            self.serial = self._store.submit(moves, notes, self._time.date(), self._date_is_true())

    def _set(self, state: TableState) -> None:
        self._state, self._views = state, Views(state)

    def _start_up(self, change: Change, real: bool) -> None:
        if _needs_upgrade(change.state):
            from hilo_device.table.upgrade import upgrade  # rarely needed, so loaded late

            upgrade(change)
        people.remember(change, (*change.state.notes.group, *people.everyone(change.state)))
        state = change.state
        change.note(settings=overrides.current(state.file_settings, state.notes.settings))
        pin.start_up(change, real)
        now = self._moment()
        timekeeping.switch_on(change, now)
        # With no true date, a game may have been in play until a moment ago.
        played = change.state.notes.played
        change.update(used_at=change.now - (now.since(played) if played else float("inf")))

    def _moment(self) -> Moment:
        true = (
            self._date_is_true()
        )  # read first, so that a date read before it was set is never trusted
        return Moment(self._running_at_zero + self._time.now(), float(self._time.date()), true)


def _needs_upgrade(state: TableState) -> bool:
    """Whether the notes or the open game come from an earlier format, or lack some seats."""
    notes, play = state.notes, state.play
    unnamed = {*notes.tab, *notes.points} - {seat.id for seat in notes.people}
    unseated = play and not (play.seats and play.seats.keys() >= set(play.game.players))
    outdated = notes.outdated or symbols_hold_records(notes)
    return bool(outdated or unnamed or unseated or min(notes.tab.values(), default=1) < 1)


def _position(state: TableState) -> object:
    return logic_in_play(state).position(state) if state.play else None

"""Which phone holds which seat, and the code without which no phone can sit.

A phone is known by the hash of its token, so what is stored cannot be used to play.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from random import SystemRandom

from hilo_device.table import people, seating
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import Event, Reason, Refusal, Role, require
from hilo_device.table.ending import close_game, those_there
from hilo_device.table.game_logic import logic_in_play, logic_of
from hilo_device.table.groups import NewGroup, group_in_doubt
from hilo_device.table.seats import Seat, SeatKind
from hilo_device.table.state import Lobby, TableState

CODE_LETTERS = "23456789BCDFGHJKMNPQRSTVWXZ"  # no lookalikes, and no vowels to spell words with
CODE_LENGTH = 5
MOST_BOARDS = 4


class PhoneSat(Event):
    seat: Seat


class Arrive(Command):
    """Someone has opened the page. That wakes the table, as a press does."""

    roles = (Role.GUEST,)

    code: str
    as_board: bool = False  # a board is remembered, so that it still works after the code changes

    def apply(self, change: Change) -> None:
        phone, boards = _phone_with_code(change, self.code), change.state.notes.boards
        if self.as_board and phone not in boards:
            change.note(boards=(*boards, phone)[-MOST_BOARDS:])


class Sit(Command):
    """Take over `seat`, or the free seat that has this name, or else a new one."""

    roles = (Role.GUEST,)

    code: str
    name: str | None = None
    seat: str | None = None
    new_group: bool = False

    def apply(self, change: Change) -> None:
        phone = _phone_with_code(change, self.code)
        if self.new_group:
            NewGroup().apply(change)
            change.note(phone_code=self.code)  # keep the code, as their friends have scanned it
        require(phone not in change.state.notes.phones, Reason.NOT_ALLOWED)
        _close_finished_game(change)
        if change.state.paused and not (self.seat or change.state.play):
            _forget_unnamed_seats(change)
        with _gathering(change):
            seat = self._take(change)
        if change.state.play:
            logic_in_play(change.state).admit_phone(change.state, phone, seat.id)
        change.note(phones={**change.state.notes.phones, phone: seat.id})
        change.update(paused=False)
        change.events.append(PhoneSat(seat))

    def _take(self, change: Change) -> Seat:
        before, held = change.state.seats, change.state.notes.phones.values()
        if self.seat is not None:
            seat = next((seat for seat in before if seat.id == self.seat), None)
            require(seat and not seat.bot, Reason.NO_SUCH_SEAT)
            require(self.seat not in held, Reason.NOT_YOUR_SEAT)
        else:
            seat = people.called(before, self.name) if self.name else None
            require(not (seat and (seat.bot or seat.id in held)), Reason.NAME_TAKEN)
        if seat is None:
            seating.Join(self.name).apply(change)
            return next(seat for seat in change.state.seats if seat not in before)
        if self.name and seat.kind is SeatKind.GUEST:
            seating.Rename(seat.id, self.name).apply(change)
        return next(new for new in change.state.seats if new.id == seat.id)


class FreeSeat(Command):
    """Take a phone off its seat. The seat stays in the game, for the buttons or another phone."""

    seat: str

    def apply(self, change: Change) -> None:
        require(change.actor.seat in (None, self.seat), Reason.NOT_YOUR_SEAT)
        phones = change.state.notes.phones
        change.note(phones={phone: seat for phone, seat in phones.items() if seat != self.seat})


class NewCode(Command):
    """Change the code for joining. Phones that have seats keep them."""

    roles = (Role.BUTTONS, Role.OWNER)

    def apply(self, change: Change) -> None:
        change.note(phone_code="", boards=())


class AddSeat(Command):
    """Before a game: a seat for someone who will use the buttons."""

    def apply(self, change: Change) -> None:
        _require_no_game(change)
        with _gathering(change):
            seating.Join().apply(change)


class RemoveSeat(Command):
    """Before a game: remove a seat. Unlike `Leave`, it may remove the last one."""

    seat: str

    def apply(self, change: Change) -> None:
        _require_no_game(change)
        with _gathering(change):
            seating.reseat(change, [seat for seat in change.state.seats if seat.id != self.seat])


class StartGame(Command):
    """Start a game from a phone, with all who have gathered. `start` is that game's own command."""

    kind: str
    start: Command
    bots: int = 0

    def apply(self, change: Change) -> None:
        _require_no_game(change)
        there = those_there(change, gathered(change.state))
        require(there, Reason.TOO_FEW_SEATS)
        change.update(lobby=Lobby(self.kind, there), paused=False)
        alone = len(change.state.seats) == 1
        for _ in range(self.bots or logic_of(self.kind).practice_bots * alone):
            seating.AddBot().apply(change)
        self.start.apply(change)


def gathered(state: TableState) -> tuple[Seat, ...]:
    """The seats of the game in play or the lobby. With neither, those of the last group."""
    return state.seats if state.play or state.lobby else state.notes.group


def update_seats_and_code(change: Change) -> None:
    """Called after every command: drop phones whose seats have gone, and keep a code ready."""
    state, notes = change.state, change.state.notes
    here = {seat.id for seat in (*state.seats, *(() if state.play else notes.group))}
    if not here.issuperset(notes.phones.values()):
        change.note(phones={phone: seat for phone, seat in notes.phones.items() if seat in here})
    if state.play:
        logic_in_play(state).watch_phones(change)
    elif notes.ties:
        change.note(ties=frozenset())
    if not state.settings.phones.enabled:
        if notes.phone_code:
            change.note(phones={}, phone_code="", boards=())
    elif not notes.phone_code:
        # Not `change.randrange`: the simulator seeds that, which would make codes predictable.
        change.note(phone_code="".join(SystemRandom().choices(CODE_LETTERS, k=CODE_LENGTH)))


def _phone_with_code(change: Change, code: str) -> str:
    if not (change.actor.phone and code and code == change.state.notes.phone_code):
        raise Refusal(Reason.WRONG_CODE)
    return change.actor.phone


def _close_finished_game(change: Change) -> None:
    if change.state.play and change.state.play.game.over:
        close_game(change)


def _require_no_game(change: Change) -> None:
    _close_finished_game(change)
    require(not change.state.play, Reason.NOT_NOW)


def _forget_unnamed_seats(change: Change) -> None:
    """After a pause, drop the last group unasked if it had no names, sips or phones to lose."""
    if not (group_in_doubt(change.state) or change.state.notes.phones):
        change.note(group=())
        change.update(lobby=None)


@contextmanager
def _gathering(change: Change) -> Iterator[None]:
    """Between games, change the seats as in a lobby, and keep them as the group."""
    if change.state.play:
        yield
        return
    lobby = change.state.lobby
    change.update(lobby=lobby or Lobby(None, change.state.notes.group))
    yield
    change.note(group=tuple(seat for seat in change.state.seats if not seat.bot))
    if lobby is None:
        change.update(lobby=None)

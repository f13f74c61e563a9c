"""Which phone holds which seat, and the code without which no phone can sit.

A phone is known by the hash of its token, so what is stored cannot be used to play.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from random import SystemRandom

from hilo_device.engine.rules import MAX_SEATS, IllegalMove
from hilo_device.names import name_key
from hilo_device.table import authority, groups, limits, people, presence, seating
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import Reason, Refusal, Role, require
from hilo_device.table.ending import close_game, those_there
from hilo_device.table.game_logic import logic_in_play, logic_of
from hilo_device.table.groups import NewGroup, group_in_doubt
from hilo_device.table.limits import Limit, Visitor
from hilo_device.table.notes import SeatRequest
from hilo_device.table.notices import Happening
from hilo_device.table.seats import Seat, SeatKind
from hilo_device.table.state import Lobby, TableState

CODE_LETTERS = "23456789BCDFGHJKMNPQRSTVWXZ"  # no lookalikes, and no vowels to spell words with
CODE_LENGTH = 5
MOST_BOARDS = 4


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
    """Take over `seat`, or the free seat that has this name, or else a new one.

    During a game the phone may have to wait: for a yes to take over a seat, or for the turn to end.
    """

    roles, limit = (Role.GUEST,), Limit.SIT

    code: str
    name: str | None = None
    seat: str | None = None
    new_group: bool = False

    def apply(self, change: Change) -> None:
        phone = _phone_with_code(change, self.code)
        require(phone not in change.state.notes.phones, Reason.NOT_ALLOWED)
        _drop_request(change, phone)
        if self.new_group:
            authority.require_abandoned(change)
            _start_new_group(change)
        _close_finished_game(change)
        if change.state.paused and not (self.seat or change.state.play):
            _forget_unnamed_seats(change)
        name = None if self.name is None else people.cleaned(change, self.name)
        request = SeatRequest(phone, name, self._seat_wanted(change.state, name))
        if not change.state.play:
            _seat(change, request)
        elif request.seat and authority.needs_a_yes(change.state, request.seat):
            _ask(change, request)
        elif request.seat:
            _seat(change, request)
        else:
            _queue(change, request)

    def _seat_wanted(self, state: TableState, name: str | None) -> str | None:
        seats, held = gathered(state), _held(state)
        if self.seat is not None:
            require(any(s.id == self.seat and not s.bot for s in seats), Reason.NO_SUCH_SEAT)
            require(self.seat not in held, Reason.NOT_YOUR_SEAT)
            return self.seat
        seat = people.called(seats, name) if name else None
        require(not (seat and (seat.bot or seat.id in held)), Reason.NAME_TAKEN)
        return seat.id if seat else None


class Withdraw(Command):
    """A phone stops waiting to sit."""

    roles = (Role.GUEST,)

    def apply(self, change: Change) -> None:
        _drop_request(change, change.actor.phone)


class AnswerRequest(Command):
    """Say whether a phone may take over the seat that it has asked for."""

    host_only = True

    request: str  # its id
    yes: bool

    def apply(self, change: Change) -> None:
        request = next((r for r in asking(change.state) if r.id == self.request), None)
        if request is None or request.seat is None:
            raise Refusal(Reason.TOO_LATE)
        _drop_request(change, request.phone)
        if self.yes:
            by_host = change.actor.seat is not None
            may = not by_host or authority.host_may_give(change.state, request.seat)
            require(may, Reason.NOT_ALLOWED)
            _seat(change, request, Happening.SEAT_TAKEN)
        else:
            change.tell(Happening.SEAT_REFUSED, request.seat)


class StartNewGroup(Command):
    """The host starts a new group, and is the first to sit in it."""

    roles, host_only, limit = (Role.SEAT,), True, Limit.GAME

    def apply(self, change: Change) -> None:
        phone, seat = change.actor.phone, change.known_seat(change.actor.seat)
        if not (phone and seat):
            raise Refusal(Reason.NOT_ALLOWED)
        authority.require_may_replace_group(change)
        _start_new_group(change)
        _seat(change, SeatRequest(phone, seat.name if seat.kind is SeatKind.NAMED else None, None))


class FreeSeat(Command):
    """Take a phone off its seat. The seat stays in the game, for the buttons or another phone."""

    seat: str

    def apply(self, change: Change) -> None:
        require(change.actor.seat in (None, self.seat), Reason.NOT_YOUR_SEAT)
        phones = change.state.notes.phones
        require(self.seat in phones.values(), Reason.NO_SUCH_SEAT)
        change.note(phones={phone: seat for phone, seat in phones.items() if seat != self.seat})
        change.tell(Happening.SEAT_FREED, self.seat)


class NewCode(Command):
    """Change the code for joining. Phones that have seats keep them, and no phone stays barred."""

    roles = (Role.BUTTONS, Role.OWNER)

    def apply(self, change: Change) -> None:
        groups.shut_out(change, (), "barred")
        change.note(boards=(), shut_out={})
        change.tell(Happening.CODE_CHANGED)


class ShutOut(Command):
    """Bar a phone and change the code. If the phone brought a seat to the table, that goes too."""

    roles = (Role.BUTTONS,)

    phone: str
    # The phones that had seats when the choice was offered. Any that sat since must scan again,
    # because a meddler can come back as another phone.
    seated: frozenset[str]

    def apply(self, change: Change) -> None:
        held = change.state.notes.phones
        seat = held.get(self.phone)
        kept = {phone: held[phone] for phone in held if phone in self.seated}
        change.note(phones=kept)
        groups.shut_out(change, [self.phone], "barred")
        change.update(acts=())
        for gone in (held[phone] for phone in held if phone not in change.state.notes.phones):
            if not authority.is_under_way(change.state):
                RemoveSeat(gone).apply(change)
            elif gone in change.state.notes.added:
                presence.Quit(gone).apply(change)
        change.tell(Happening.SEAT_SHUT_OUT if seat else Happening.SHUT_OUT, seat)


class AddSeat(Command):
    """Before a game: a seat for someone who will use the buttons."""

    host_only = True

    def apply(self, change: Change) -> None:
        _require_no_game(change)
        with _gathering(change):
            seating.Join().apply(change)


class RemoveSeat(Command):
    """Before a game: remove a seat. Unlike `Leave`, it may remove the last one."""

    seat: str

    def apply(self, change: Change) -> None:
        _require_no_game(change)
        authority.require_may_remove(change, self.seat)
        with _gathering(change):
            seating.reseat(change, [seat for seat in change.state.seats if seat.id != self.seat])


class RenameSeat(Command):
    """Rename a seat in a game, or between games, when there is no lobby for `Rename`."""

    limit = seating.Rename.limit

    seat: str
    name: str

    def apply(self, change: Change) -> None:
        with _gathering(change):
            seating.Rename(self.seat, self.name).apply(change)


class StartGame(Command):
    """Start a game from a phone, with all who have gathered. `start` is that game's own command."""

    host_only, limit = True, Limit.GAME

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


def asking(state: TableState) -> tuple[SeatRequest, ...]:
    """The requests that wait for a yes."""
    return tuple(request for request in state.notes.requests if request.seat)


def visitors(state: TableState) -> list[Visitor]:
    """The phones that were busy lately, the busiest first, and then the others that have seats."""
    seats = {seat.id: seat for seat in gathered(state)}
    found = dict(limits.busiest_first(state.acts)[:MAX_SEATS])
    found |= {phone: seats.get(seat) for phone, seat in state.notes.phones.items()}
    return [Visitor(phone, seat) for phone, seat in found.items()]


def seat_waiting(change: Change) -> None:
    """Called after every command: seat those whose wait is over, and drop hopeless requests."""
    for request in change.state.notes.requests:
        state = change.state
        if request.seat and not _could_seat(change, request):
            _drop_request(change, request.phone)
        elif not state.play or (not request.seat and seating.seats_may_change(state)):
            _drop_request(change, request.phone)
            if _could_seat(change, request):
                _seat(change, request)
                if change.state.play:
                    logic_in_play(change.state).make_automatic_moves(change)


def update_seats_and_code(change: Change) -> None:
    """Called after every command: drop phones whose seats have gone, and keep a code ready."""
    state, notes = change.state, change.state.notes
    here = {seat.id for seat in (*state.seats, *(() if state.play else notes.group))}
    if not here.issuperset(notes.phones.values()):
        change.note(phones={phone: seat for phone, seat in notes.phones.items() if seat in here})
    if state.play:
        logic_in_play(state).watch_phones(change)
    elif notes.ties or notes.newcomers or notes.added:
        change.note(ties=frozenset(), newcomers=(), added=frozenset())
    if not state.settings.phones.enabled:
        if notes.phone_code:
            change.note(phones={}, phone_code="", boards=(), requests=())
    elif not notes.phone_code:
        # Not `change.randrange`: the simulator seeds that, which would make codes predictable.
        change.note(phone_code="".join(SystemRandom().choices(CODE_LETTERS, k=CODE_LENGTH)))


def _ask(change: Change, request: SeatRequest) -> None:
    requests = change.state.notes.requests
    require(all(other.seat != request.seat for other in requests), Reason.ASKED_ALREADY)
    _seat(_trial(change), request)  # so that nobody is asked about what would be refused
    change.note(requests=(*requests, request))
    change.tell(Happening.SEAT_ASKED, request.seat)


def _queue(change: Change, request: SeatRequest) -> None:
    """Take a new seat now, or else keep one until this turn ends."""
    state, name = change.state, request.name
    waiting = [other for other in state.notes.requests if not other.seat]
    require(state.seats, Reason.AGAINST_THE_RULES)
    require(len(state.seats) + len(waiting) < MAX_SEATS, Reason.TABLE_FULL)
    names = {name_key(other.name) for other in waiting if other.name}
    require(not name or name_key(name) not in names, Reason.NAME_TAKEN)
    everyone = people.everyone(state)
    returning = people.called(everyone, name) if name else None
    require(returning or len(everyone) + len(waiting) < limits.MOST_PEOPLE, Reason.TOO_MANY_PEOPLE)
    if seating.seats_may_change(state):
        _seat(change, request)
    else:
        logic_in_play(state).admit_phone(state, request.phone, returning.id if returning else "")
        change.note(requests=(*state.notes.requests, request))


def _seat(change: Change, request: SeatRequest, what: Happening = Happening.SAT) -> None:
    """Put a phone on the seat that it wants. Whoever calls this has made sure that it may."""
    phone, name = request.phone, request.name
    with _gathering(change):
        before = change.state.seats
        if request.seat is None:
            seating.Join(name).apply(change)
        seat = next(
            (s for s in change.state.seats if s.id == request.seat or s not in before), None
        )
        if seat is None or seat.id in _held(change.state):
            raise Refusal(Reason.NO_SUCH_SEAT)
        if name and seat.kind is SeatKind.GUEST:
            seating.rename(change, seat, name)
    if change.state.play:
        logic_in_play(change.state).admit_phone(change.state, phone, seat.id)
        authority.note_newcomer(change, seat.id)
        if request.seat is None:
            change.note(added=change.state.notes.added | {seat.id})
    notes = change.state.notes
    shut_out = {other: why for other, why in notes.shut_out.items() if other != phone}
    others = {other: held for other, held in notes.phones.items() if held != seat.id}
    change.note(phones={**others, phone: seat.id}, shut_out=shut_out)
    change.update(paused=False)
    change.tell(what, seat.id)


def _held(state: TableState) -> set[str]:
    """Seats that no other phone can ask for. In a game, a phone that has died can be replaced."""
    seats = state.notes.phones.values()
    return {seat for seat in seats if not (state.play and state.phone_is_gone(seat))}


def _could_seat(change: Change, request: SeatRequest) -> bool:
    try:
        _seat(_trial(change), request)
    except (IllegalMove, Refusal):
        return False
    return True


def _trial(change: Change) -> Change:
    """A copy to try something on, which is then thrown away."""
    return Change(change.state, change.actor, change.randrange, change.now)


def _drop_request(change: Change, phone: str | None) -> None:
    change.note(requests=tuple(r for r in change.state.notes.requests if r.phone != phone))


def _start_new_group(change: Change) -> None:
    NewGroup().apply(change)
    change.update(step=change.state.step + 1)  # a set-up open at the buttons no longer applies


def _phone_with_code(change: Change, code: str) -> str:
    """A phone that was only left out of a game needs none."""
    phone, notes = change.actor.phone, change.state.notes
    if not (phone and (phone in notes.left_out or (code and code == notes.phone_code))):
        raise Refusal(Reason.WRONG_CODE)
    return phone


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

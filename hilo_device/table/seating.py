"""Commands that say who sits where: in the lobby before a game, and between its turns."""

from contextlib import suppress

from hilo_device.engine.moves import Joined, Left
from hilo_device.engine.rules import MAX_SEATS
from hilo_device.names import name_key
from hilo_device.table import people
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import Reason, Refusal, Role, require
from hilo_device.table.game_logic import logic_in_play, logic_of
from hilo_device.table.limits import Limit
from hilo_device.table.seats import Seat
from hilo_device.table.state import Lobby, TableState

MOST_IN_ONE_GAME = 200  # people, including those who have left


class OpenLobby(Command):
    """Begin to set a game up.

    Seats go to those who played last, then to the names listed in hilo.toml, then to unnamed
    guests.
    """

    kind: str
    people: int

    def apply(self, change: Change) -> None:
        state, logic = change.state, logic_of(self.kind)
        require(state.play is None, Reason.NOT_NOW)
        require(self.people <= MAX_SEATS, Reason.TABLE_FULL)
        require(self.people >= (1 if logic.practice_bots else 0), Reason.TOO_FEW_SEATS)
        change.update(lobby=Lobby(self.kind, state.notes.group[: self.people]), ended=None)
        for name in () if state.new_group else state.settings.players:
            if len(change.state.seats) < self.people:
                with suppress(Refusal):  # skip a name that already has a seat
                    _sit(change, people.named(change, name), None)
        while len(change.state.seats) < self.people:
            _sit(change, people.guest(change), None)
        for _ in range(logic.practice_bots if self.people == 1 else 0):
            _sit(change, people.bot(change.state), None)


class Join(Command):
    """Seat someone to the left of `after`, or last. With no name they are a guest."""

    roles = (Role.BUTTONS,)

    name: str | None = None
    after: str | None = None

    def apply(self, change: Change) -> None:
        seat = people.guest(change) if self.name is None else people.named(change, self.name)
        _sit(change, seat, self.after)
        if change.state.lobby and self.name:
            _keep_names(change)


class AddBot(Command):
    host_only = True

    def apply(self, change: Change) -> None:
        state = change.state
        require(takes_bots(state), Reason.AGAINST_THE_RULES)
        _sit(change, people.bot(state), None)


class Leave(Command):
    seat: str

    def apply(self, change: Change) -> None:
        state = change.state
        require(any(seat.id == self.seat for seat in state.seats), Reason.NO_SUCH_SEAT)
        require(change.actor.seat in (None, self.seat), Reason.NOT_YOUR_SEAT)
        require(seats_may_change(state), Reason.NOT_NOW)
        require(self.seat in may_leave(state), Reason.TOO_FEW_SEATS)
        if state.lobby:
            reseat(change, [seat for seat in state.seats if seat.id != self.seat])
        else:
            unseat(change, self.seat)


class Rename(Command):
    """Rename a seat, even during a turn. With no name, it goes back to a guest's name."""

    limit = Limit.RENAME

    seat: str
    name: str | None

    def apply(self, change: Change) -> None:
        change.require_seat(self.seat)
        rename(change, next(seat for seat in change.state.seats if seat.id == self.seat), self.name)


def rename(change: Change, old: Seat, name: str | None) -> None:
    new = people.renamed(change, old, name)
    if change.state.lobby:
        reseat(change, [new if seat == old else seat for seat in change.state.seats])
        _keep_names(change)
    else:
        change.make(new.move)
    people.remember(change, [new])


def unseat(change: Change, seat: str) -> None:
    """Take a seat out of the game in play."""
    before = change.state
    change.make(Left(seat))
    logic_in_play(before).left(change, before)


def seats_may_change(state: TableState) -> bool:
    return logic_in_play(state).between_turns(state) if state.play else state.lobby is not None


def takes_bots(state: TableState) -> bool:
    if state.play:
        return logic_in_play(state).takes_bots(state)
    return not (state.lobby and state.lobby.kind) or logic_of(state.lobby.kind).has_bots


def may_leave(state: TableState) -> frozenset[str]:
    """The seats that can leave and still leave enough players, at least one of them not a bot."""
    logic = logic_of(state.lobby.kind) if state.lobby and state.lobby.kind else logic_in_play(state)
    fewest = logic.fewest_to_go_on(state) if state.play else logic.fewest_seats
    if len(seats := state.seats) <= fewest:
        return frozenset()
    people = {seat.id for seat in seats if not seat.bot}
    return frozenset(seat.id for seat in seats if people - {seat.id})


def _sit(change: Change, new: Seat, after: str | None) -> None:
    state = change.state
    seats, ids = list(state.seats), [seat.id for seat in state.seats]
    require(seats_may_change(state), Reason.NOT_NOW)
    require(len(seats) < MAX_SEATS, Reason.TABLE_FULL)
    require(len(people.everyone(state)) < MOST_IN_ONE_GAME, Reason.TABLE_FULL)
    require(after is None or after in ids, Reason.NO_SUCH_SEAT)
    if state.lobby:
        seats.insert(len(seats) if after is None else ids.index(after) + 1, new)
        reseat(change, seats)
    else:
        require(seats, Reason.AGAINST_THE_RULES)  # a game with real chips has no seats
        logic = logic_in_play(state)
        change.make(new.move)
        change.make(Joined(new.id, after or ids[-1], logic.starting_chips(state), new.bot))


def _keep_names(change: Change) -> None:
    """Save the lobby's names as the group, so that backing out of set-up does not lose them."""
    here = [seat for seat in change.state.seats if not seat.bot]
    ids, symbols = {seat.id for seat in here}, {seat.symbol for seat in here}
    rest = [s for s in change.state.notes.group if s.id not in ids and s.symbol not in symbols]
    names = {name_key(seat.name) for seat in here}
    change.note(group=(*here, *(seat for seat in rest if name_key(seat.name) not in names)))


def reseat(change: Change, seats: list[Seat]) -> None:
    assert change.state.lobby
    change.update(lobby=change.state.lobby._replace(seats=tuple(seats)))

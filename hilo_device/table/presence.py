"""Who is here, slow, away or gone, so that play never waits long for anyone.

Who is away is a note, not a move: it outlasts a power cut, and undo never changes it. Each game
says whom it waits for, and how it goes on without them.
"""

from collections.abc import Mapping

from hilo_device.frozen import FrozenStruct
from hilo_device.table import seating
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import Reason, Role, require
from hilo_device.table.ending import close_game
from hilo_device.table.game_logic import logic_in_play
from hilo_device.table.limits import Limit
from hilo_device.table.notes import Absence
from hilo_device.table.notices import Happening
from hilo_device.table.state import TableState, Wait

AWAY_AFTER = 20  # seconds that play waits for a seat whose phone is gone
SLOW_AFTER = 30  # seconds after which the others may go on without any seat


class Presence(FrozenStruct):
    """What everyone is shown."""

    away: Mapping[str, Absence]
    countdowns: Mapping[str, int]  # seconds until each of these seats is away
    slow: tuple[str, ...]  # seats that any other player may go on without
    needed: tuple[str, ...]  # away seats, one of which must come back before play can go on
    deserted: bool  # every person is away, so the bots wait too
    absent: tuple[str, ...]  # seats that the next game would leave out


class Connected(Command):
    """The phones' server reports which phones have the page open."""

    roles = (Role.BOT,)

    phones: frozenset[str]

    def apply(self, change: Change) -> None:
        change.update(connected=self.phones)


class KeepWaiting(Command):
    """Time has passed. Send it when `due` says."""

    roles = (Role.BOT,)

    def apply(self, change: Change) -> None:
        waits = change.state.waits
        late = [seat for seat in waits if _seconds_left(waits[seat].gone_since, change.now) == 0]
        for seat in late:
            _set_away(change, seat, "asleep")
            change.tell(Happening.AWAY, seat)
        for seat in late:
            logic_in_play(change.state).went_away(change, seat)


class TakeBreak(Command):
    limit = Limit.BREAK

    seat: str

    def apply(self, change: Change) -> None:
        _require_game_on(change, self.seat)
        require(change.state.notes.away.get(self.seat) in (None, "asleep"), Reason.NOT_NOW)
        _set_away(change, self.seat, "break")
        change.tell(Happening.BREAK, self.seat)
        logic_in_play(change.state).went_away(change, self.seat)


class ComeBack(Command):
    """From the buttons, it also takes the seat from a phone that is gone, to play it there."""

    seat: str

    def apply(self, change: Change) -> None:
        require(change.actor.seat in (None, self.seat), Reason.NOT_YOUR_SEAT)
        require(self.seat in change.state.notes.away, Reason.NOT_NOW)
        if change.state.phone_is_gone(self.seat):
            _drop_phone(change, self.seat)
        _bring_back(change, self.seat)


class GoOnWithout(Command):
    """Pass over a slow seat, for this turn or round only."""

    seat: str

    def apply(self, change: Change) -> None:
        require(change.actor.seat != self.seat, Reason.NOT_ALLOWED)
        require(self.seat in _slow(change.state), Reason.TOO_LATE)
        logic_in_play(change.state).go_on_without(change, self.seat)
        change.update(waits={s: w for s, w in change.state.waits.items() if s != self.seat})
        change.tell(Happening.WENT_ON_WITHOUT, self.seat)


class Quit(Command):
    """Leave a game at any moment. Until its rules let the seat go, it stays as an away seat.

    The last person to leave closes the game, as there is nobody left to spoil it for.
    """

    seat: str

    def apply(self, change: Change) -> None:
        _require_game_on(change, self.seat)
        require(change.state.notes.away.get(self.seat) != "gone", Reason.NOT_NOW)
        change.tell(Happening.LEFT, self.seat)
        _set_away(change, self.seat, "gone")
        _drop_phone(change, self.seat)
        state = change.state
        logic = logic_in_play(state)
        if all(state.notes.away.get(seat.id) == "gone" for seat in state.seats if not seat.bot):
            close_game(change)
            return
        if logic.between_turns(state):
            _unseat_if_enough_stay(change, self.seat)
        logic.went_away(change, self.seat)


def update_seats(change: Change, before: TableState) -> None:
    """Called after every command: bring back those who have returned, and let leavers go."""
    at_first = change.state
    for seat, why in at_first.notes.away.items():
        state = change.state
        holders = {phone for phone, held in state.notes.phones.items() if held == seat}
        woke = why == "asleep" and not state.phone_is_gone(seat)
        if woke or any(before.notes.phones.get(phone) != seat for phone in holders):
            _bring_back(change, seat)
        elif why == "gone" and not state.play:
            change.note(group=tuple(each for each in state.notes.group if each.id != seat))
        elif why == "gone" and logic_in_play(state).lets_leavers_go(state):
            _unseat_if_enough_stay(change, seat)
    state = change.state
    seated = {seat.id for seat in (state.seats if state.play else state.notes.group)}
    if not seated.issuperset(state.notes.away):
        change.note(away={seat: why for seat, why in state.notes.away.items() if seat in seated})
    if state.play and state is not at_first:
        logic_in_play(state).make_automatic_moves(change)


def update_waits(change: Change, before: TableState) -> None:
    """Called last after every command: time each seat that play is waiting for."""
    state, now, waits = change.state, change.now, {}
    for seat in _timed(state):
        wait = state.waits.get(seat)
        if wait is None or _has_played(change, before, seat):
            wait = Wait(since=now)
        gone_since = None
        if state.phone_is_gone(seat):
            gone_since = now if wait.gone_since is None else wait.gone_since
        slow = now >= wait.since + SLOW_AFTER
        waits[seat] = Wait(wait.since, gone_since, slow, _seconds_left(gone_since, now))
    if waits != state.waits:
        change.update(waits=waits)


def due(state: TableState) -> float | None:
    """When a countdown next falls, or a seat becomes slow. None is never."""
    times = [wait.since + SLOW_AFTER for wait in state.waits.values() if not wait.slow]
    for wait in state.waits.values():
        if wait.gone_since is not None and wait.seconds_left is not None:
            times.append(wait.gone_since + min(AWAY_AFTER, AWAY_AFTER - wait.seconds_left + 1))
    return min(times, default=None)


def view(state: TableState) -> Presence:
    away, awaited = state.notes.away, _awaited(state)
    deserted = bool(state.play and not state.play.game.over and state.deserted)
    held_up = deserted or (awaited and all(seat in away for seat in awaited))
    return Presence(
        away=away,
        countdowns={seat: w.seconds_left for seat, w in state.waits.items() if w.seconds_left},
        slow=_slow(state),
        needed=tuple(seat.id for seat in state.seats if held_up and seat.id in away),
        deserted=deserted,
        absent=tuple(s.id for s in state.seats or state.notes.group if not state.is_there(s.id)),
    )


def _awaited(state: TableState) -> list[str]:
    if state.play is None or state.play.game.over:
        return []
    return [seat for seat in logic_in_play(state).awaited(state) if seat not in state.play.bots]


def _timed(state: TableState) -> list[str]:
    """Nobody is timed unless somebody is kept waiting, as after a power cut or a Wi-Fi fault."""
    phones = state.notes.phones
    if not phones or (state.paused and state.connected.isdisjoint(phones)):
        return []
    if not any(state.is_there(seat.id) for seat in state.seats if not seat.bot):
        return []
    return [seat for seat in _awaited(state) if seat not in state.notes.away]


def _slow(state: TableState) -> tuple[str, ...]:
    slow = (seat for seat, wait in state.waits.items() if wait.slow)
    return tuple(seat for seat in slow if logic_in_play(state).can_go_on_without(state, seat))


def _has_played(change: Change, before: TableState, seat: str) -> bool:
    """Whether this seat's wait starts again. Others' comings and goings never restart it."""
    now, then = change.state.play, before.play
    if not (now and then and now.game.last is then.game.last):
        return True
    own = change.actor.seat == seat or change.actor.role is Role.BUTTONS
    seats_changed = now.game.players != then.game.players
    return own and not seats_changed and change.state.step != before.step


def _seconds_left(gone_since: float | None, now: float) -> int | None:
    """Counted by the same sums as in `due`, so that rounding cannot set the two at odds."""
    if gone_since is None:
        return None
    return sum(gone_since + second > now for second in range(1, AWAY_AFTER + 1))


def _require_game_on(change: Change, seat: str) -> None:
    require(change.state.play and not change.state.play.game.over, Reason.NOT_NOW)
    change.require_seat(seat)


def _set_away(change: Change, seat: str, why: Absence) -> None:
    change.note(away={**change.state.notes.away, seat: why})


def _bring_back(change: Change, seat: str) -> None:
    change.note(away={each: why for each, why in change.state.notes.away.items() if each != seat})
    change.tell(Happening.BACK, seat)


def _unseat_if_enough_stay(change: Change, seat: str) -> None:
    if seat in seating.may_leave(change.state):
        seating.unseat(change, seat)


def _drop_phone(change: Change, seat: str) -> None:
    change.note(phones={p: held for p, held in change.state.notes.phones.items() if held != seat})

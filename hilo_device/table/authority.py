"""Who may do what: the buttons, the host, a player, a newcomer or a watcher.

The buttons may do anything but the owner's jobs. The host also starts and ends games, and says who
may take over a seat. A player plays their own seat. A newcomer is a player who came after the game
began. A watcher has no seat, and may only ask for one.
"""

from hilo_device.engine.moves import Joined, Opened
from hilo_device.table import limits
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import Actor, Reason, Role, require
from hilo_device.table.game_logic import logic_in_play
from hilo_device.table.state import TableState

ABANDONED_AFTER = 5 * 60  # idle seconds, after which a watcher may start a new group


def check(change: Change, command: Command) -> None:
    """Refuse a command that its sender may not send, or has sent too often."""
    state, actor = change.state, change.actor
    require(actor.role in command.roles, Reason.NOT_ALLOWED)
    if actor.phone:
        require(state.notes.shut_out.get(actor.phone) != "barred", Reason.WRONG_CODE)
    if actor.role is Role.SEAT:
        people = [seat.id for seat in state.seats if not seat.bot]
        require(not state.seats or actor.seat in people, Reason.NO_SUCH_SEAT)
        if actor.phone:
            require(state.notes.phones.get(actor.phone) == actor.seat, Reason.NO_SUCH_SEAT)
        require(not command.host_only or _is_host(state, actor), Reason.NOT_HOST)
    if actor.phone and command.limit:
        limits.require_room(state.acts, command.limit, actor.phone, change.now)


def note_command(change: Change, command: Command) -> None:
    """After an accepted command: count it against its limit, and note that the table is in use."""
    actor, state = change.actor, change.state
    if actor.phone and command.limit:
        request = state.notes.request_of(actor.phone)
        who = actor.seat or state.notes.phones.get(actor.phone) or (request and request.seat)
        act = limits.Act(command.limit, actor.phone, change.known_seat(who), change.now)
        change.update(acts=(*state.acts, act)[-limits.MOST_ACTS :])
    playing = actor.role not in (Role.GUEST, Role.BOT) or actor.phone in state.notes.phones
    if playing and actor.phone not in _strangers(state):
        change.update(used_at=change.now)


def note_arrivals(change: Change) -> None:
    """Called after every change, to keep the order in which people came to the game."""
    for move in change.moves:
        if isinstance(move, Opened):
            change.note(newcomers=(), added=frozenset())
            change.update(acts=limits.for_new_game(change.state.acts, change.now))
        elif isinstance(move, Joined):
            note_newcomer(change, move.player)


def note_newcomer(change: Change, seat: str) -> None:
    others = (other for other in change.state.notes.newcomers if other != seat)
    change.note(newcomers=(*others, seat))


def host(state: TableState) -> str | None:
    """The host's seat: of those who may be host, the first to sit who is here.

    There is none if all who may be host play at the buttons.
    """
    seniors = _seniors(state)
    held = [seat for seat in state.notes.phones.values() if seat in seniors]
    here = (seat for seat in held if state.is_there(seat))
    return next(here, held[0] if held else None)


def is_under_way(state: TableState) -> bool:
    return bool(state.play and not state.play.game.over)


def require_no_newcomer(change: Change) -> None:
    """For a fair move that ends the game early, and that is nobody's own to make."""
    require(change.actor.seat in (None, *_seniors(change.state)), Reason.NOT_HOST)


def require_may_remove(change: Change, seat: str) -> None:
    """Between games, anyone may remove their own seat, and the host one that has no phone."""
    if change.actor.seat not in (None, seat):
        require(_is_host(change.state, change.actor), Reason.NOT_HOST)
        require(seat not in change.state.notes.phones.values(), Reason.NOT_YOUR_SEAT)


def needs_a_yes(state: TableState, seat: str) -> bool:
    """Whether a phone must ask for this seat. One whose player has left is free, like a new one."""
    return state.notes.away.get(seat) != "gone" or not host_may_give(state, seat)


def host_may_give(state: TableState, seat: str) -> bool:
    """A seat that holds a secret is given only at the buttons, where the others can see who asks.

    Otherwise the host could say yes to a second browser of their own, and look.
    """
    return not (state.play and logic_in_play(state).holds_secret(state, seat))


def require_abandoned(change: Change) -> None:
    """A watcher may start a new group only if the last one has gone."""
    state = change.state
    require(not anyone_connected(state), Reason.GROUP_IS_HERE)
    require(change.now - state.used_at >= ABANDONED_AFTER, Reason.GROUP_IS_HERE)


def require_may_replace_group(change: Change) -> None:
    """A stranger who is host only because the group's phones sleep must wait, as a watcher does."""
    state, strangers = change.state, _strangers(change.state)
    if change.actor.phone in strangers:
        require(
            state.connected.isdisjoint(state.notes.phones.keys() - strangers), Reason.GROUP_IS_HERE
        )
        require(change.now - state.used_at >= ABANDONED_AFTER, Reason.GROUP_IS_HERE)


def _strangers(state: TableState) -> set[str]:
    """Between games, the phones that have sat down with a group and not yet played with it.

    Until a group has played, only its first seat is known to be no stranger.
    """
    if state.play:
        return set()
    seats = [seat.id for seat in state.notes.group]
    played = {member.seat.id for member in state.notes.standings.members}
    played.update(state.ended.play.seats if state.ended else ())
    known = played.intersection(seats) or set(seats[:1])
    return {phone for phone, seat in state.notes.phones.items() if seat not in known}


def anyone_connected(state: TableState) -> bool:
    return not state.connected.isdisjoint(state.notes.phones)


def _is_host(state: TableState, actor: Actor) -> bool:
    """A seat that is played by a program, with no phone, counts as host only between games."""
    return actor.seat == host(state) if actor.phone else not is_under_way(state)


def _seniors(state: TableState) -> list[str]:
    """Who may be host: those in the game from its start, or failing that the one in it longest."""
    if not is_under_way(state):
        return [seat.id for seat in (*state.seats, *state.notes.group)]
    away, newcomers = state.notes.away, state.notes.newcomers
    people = [seat.id for seat in state.seats if not (seat.bot or away.get(seat.id) == "gone")]
    starters = [seat for seat in people if seat not in newcomers]
    return starters or [seat for seat in newcomers if seat in people][:1]

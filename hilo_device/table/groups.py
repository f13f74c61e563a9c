"""Deciding when a new group of people has come to the table, and when a new night has begun."""

from collections.abc import Collection

from hilo_device.table import people, sips
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import Role
from hilo_device.table.ending import close_night, stop_game
from hilo_device.table.limits import Limit
from hilo_device.table.notes import ShutOutAs
from hilo_device.table.seats import SeatKind
from hilo_device.table.state import TableState

# Seconds with nobody at the table.
NEW_GROUP_AFTER = 2 * 60  # between games; after this, other people may have come
GAME_ABANDONED_AFTER = 5 * 60  # the same, in the middle of a game

MOST_SHUT_OUT = 32  # phones that are remembered, to tell them why


class SameGroup(Command):
    """After a pause, the players say that they are the same people as before."""

    def apply(self, change: Change) -> None:
        # People may resume yesterday's open game, so with one it stays unknown whether a
        # restart began a new night.
        change.update(paused=False, restarted=change.state.restarted and bool(change.state.play))


class NewGroup(Command):
    """Close the last group's game and forget their seats. Their phones are shut out."""

    roles = (Role.BUTTONS,)

    def apply(self, change: Change) -> None:
        stop_game(change)
        if change.state.restarted:
            begin_night_afresh(change)
        notes = change.state.notes
        people.keep_only(change, [seat for seat in notes.people if seat.kind is SeatKind.NAMED])
        change.note(group=())
        _shut_out_phones(change)
        change.note(
            counted=notes.counted._replace(seats=()), standings=notes.standings.for_new_group()
        )
        change.update(lobby=None, ended=None, paused=False, new_group=True)


def shut_out(change: Change, phones: Collection[str], why: ShutOutAs) -> None:
    """Change the code, and take these phones off their seats. Nobody is left waiting to sit."""
    notes = change.state.notes
    out = [*notes.shut_out.items(), *((phone, why) for phone in phones)]
    change.note(
        phones={phone: seat for phone, seat in notes.phones.items() if phone not in phones},
        boards=tuple(board for board in notes.boards if board not in phones),
        shut_out=dict(out[-MOST_SHUT_OUT:]),
        requests=(),
        phone_code="",
    )
    # Starting or ending games stays counted, or a host could start new groups without limit.
    change.update(acts=tuple(act for act in change.state.acts if act.limit is Limit.GAME))


def _shut_out_phones(change: Change) -> None:
    notes = change.state.notes
    shut_out(change, [*notes.phones, *(request.phone for request in notes.requests)], "last-group")


def after_pause(change: Change, seconds: float) -> None:
    if seconds >= (GAME_ABANDONED_AFTER if change.state.play else NEW_GROUP_AFTER):
        change.update(paused=True)


def begin_night_afresh(change: Change, game_is_tonights: bool = False) -> None:
    """Reset tonight's figures and records. Sips stay, as each person's expire separately."""
    close_night(change, game_is_tonights)
    change.note(night=change.state.notes.night + 1, records_tonight={})
    change.update(restarted=False, left_at=None)


def start_night(change: Change) -> None:
    """Obey the owner's "New night". Unlike a night that ends by itself, it clears all sips too."""
    begin_night_afresh(change)
    sips.forget(change, sips.drinkers(change.state))


def end_idle_night(change: Change) -> None:
    begin_night_afresh(change)
    change.note(played=None, phones={}, phone_code="", requests=(), shut_out={})
    change.update(paused=True)


def group_in_doubt(state: TableState) -> bool:
    """Whether to ask if the people here are the same as before.

    It is asked after a pause or a restart, if newcomers would otherwise inherit the last group's
    game, names, phones, standings, sips or choice of points.
    """
    notes = state.notes
    named = any(seat.kind is SeatKind.NAMED for seat in notes.group)
    points = any(member.points for member in notes.standings.members)
    if state.play:
        return state.paused
    return (night_in_doubt(state) and bool(notes.group)) or (
        state.paused and bool(named or points or notes.phones or (notes.group and notes.people))
    )


def night_in_doubt(state: TableState) -> bool:
    """Whether the games or sips that count as tonight's may really be from an earlier night.

    That is so after a restart, until the table learns how long it was switched off.
    """
    notes, game = state.notes, state.play and state.play.game.last
    uncounted = game and not notes.counted.open_game
    return state.restarted and bool(notes.tonight.total or uncounted or sips.drinkers(state))


def may_say_new_night(state: TableState) -> bool:
    """Whether the first screen offers the owner's New night."""
    return state.paused and not state.date_seen.true and night_in_doubt(state)

"""One group of people follows another, and one night the next."""

from hilo_device.table import people, sips
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import Reason, Role, require
from hilo_device.table.counting import close_night
from hilo_device.table.ending import close_game
from hilo_device.table.seats import SeatKind
from hilo_device.table.state import TableState

# Idle seconds.
NEW_GROUP_AFTER = 2 * 60
GAME_ABANDONED_AFTER = 5 * 60
NIGHT_ENDS_AFTER = 6 * 3600


class SameGroup(Command):
    def apply(self, change: Change) -> None:
        # Going on with a game that was left open does not say which night it is.
        change.update(paused=False, restarted=change.state.restarted and bool(change.state.play))


class NewGroup(Command):
    """Put the last group's game away, and forget them. It is refused unless they may have gone."""

    roles = (Role.BUTTONS,)

    def apply(self, change: Change) -> None:
        require(change.state.paused or night_in_doubt(change.state), Reason.NOT_NOW)
        close_game(change)
        if change.state.restarted:
            begin_night_afresh(change)
        notes = change.state.notes
        people.keep_only(change, [seat for seat in notes.people if seat.kind is SeatKind.NAMED])
        change.note(group=(), phones={}, phone_code="")
        change.note(counted=notes.counted._replace(seats=()))
        change.update(lobby=None, ended=None, paused=False, new_group=True)


def after_pause(change: Change, seconds: float) -> None:
    if seconds >= (GAME_ABANDONED_AFTER if change.state.play else NEW_GROUP_AFTER):
        change.update(paused=True)


def begin_night_afresh(change: Change, game_is_tonights: bool = False) -> None:
    """However a night ends, all that is "tonight's" starts again here. Sips keep their own time."""
    close_night(change, game_is_tonights)
    change.note(night=change.state.notes.night + 1, records_tonight={})
    change.update(restarted=False, left_at=None)


def start_night(change: Change) -> None:
    """The owner's New night, which alone forgets sips before their time."""
    begin_night_afresh(change)
    sips.forget(change, sips.drinkers(change.state))


def end_idle_night(change: Change) -> None:
    begin_night_afresh(change)
    change.note(played=None, phones={}, phone_code="")
    change.update(paused=True)


def group_in_doubt(state: TableState) -> bool:
    """Other people may be here, and would inherit a game, a name, sips or a choice of points."""
    notes = state.notes
    named = any(seat.kind is SeatKind.NAMED for seat in notes.group)
    if state.play:
        return state.paused
    return (night_in_doubt(state) and bool(notes.group)) or (
        state.paused and bool(named or notes.phones or (notes.group and notes.people))
    )


def night_in_doubt(state: TableState) -> bool:
    """The table cannot tell how long it was off, and holds something of the night before that."""
    notes, game = state.notes, state.play and state.play.game.last
    uncounted = game and not notes.counted.open_game
    return state.restarted and bool(notes.tonight.total or uncounted or sips.drinkers(state))


def may_say_new_night(state: TableState) -> bool:
    """Whether the first screen offers the owner's New night."""
    return state.paused and not state.date_seen.true and night_in_doubt(state)

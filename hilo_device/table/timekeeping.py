"""Ending nights and forgetting sips as time passes, on a Pi that may not know the date."""

from hilo_device.dates import NIGHT_ENDS_AFTER
from hilo_device.table import groups, sips
from hilo_device.table.change import Change
from hilo_device.table.nights import LastSip, Moment
from hilo_device.table.notes import Notes
from hilo_device.table.state import TableState, is_passer_by

SIPS_LAST = 6 * 3600  # seconds from a player's last sip until all theirs are forgotten
STORE_EVERY = 5 * 60  # so a power cut loses at most this much running time
DATE_JUMP = 60  # seconds; a smaller change of date is drift, not someone setting the clock


def running_time_at_start(notes: Notes) -> float:
    """Where this run's clock starts: after every stored moment, so that the two never overlap."""
    return _last_stored(notes) + 1


def switch_on(change: Change, now: Moment) -> None:
    """Start keeping time. Older releases stored sips with no time; those get the last move's."""
    notes, drinkers = change.state.notes, sips.drinkers(change.state)
    played = notes.played or (now if drinkers or notes.tonight.total else None)
    if played:
        untimed = {player: LastSip(played, player) for player in drinkers}
        change.note(played=played, last_sips={**untimed, **notes.last_sips})
    change.update(paused=True, restarted=True, switched_on=now, date_seen=now, left_at=played)
    catch_up(change, now)


def is_behind(state: TableState, now: Moment) -> bool:
    """Whether `catch_up` has anything to do."""
    return bool(
        _date_changed(state, now)
        or _night_is_over(state.notes, now)
        or _sobered(state.notes, now)
        or _store_is_due(state.notes, now)
    )


def catch_up(change: Change, now: Moment) -> None:
    if _date_changed(change.state, now):
        _take_new_date(change, now)
    sips.forget(change, _sobered(change.state.notes, now))
    if _night_is_over(change.state.notes, now):
        groups.end_idle_night(change)
    elif now.true and (left := change.state.left_at) and left.true:
        # The true date shows at last how long the table was off. People may have begun playing
        # before it arrived, so an open game belongs to the new night.
        started = now.date - (now.running - change.state.switched_on.running)
        if started - left.date >= NIGHT_ENDS_AFTER:
            groups.begin_night_afresh(change, game_is_tonights=True)
        change.update(restarted=False, left_at=None)
    if _store_is_due(change.state.notes, now):
        change.note(running=now.running)


def note_play(change: Change, before: TableState, now: Moment) -> None:
    """Note when play last happened and who drank, which puts off the night's and their expiry."""
    state, notes = change.state, change.state.notes
    sat = notes.phones.keys() - before.notes.phones.keys()
    if not (sat or any(not move.lasting for move in change.moves)):
        return
    earlier = sips.in_game(before)
    drank = (p for p, count in sips.in_game(state).items() if count > earlier.get(p, 0))
    change.note(played=now, last_sips={**notes.last_sips, **{p: LastSip(now, p) for p in drank}})
    if state.play and before.play and state.play.game.last != before.play.game.last:
        if not is_passer_by(state.play, notes):
            change.update(restarted=False)  # the same people are playing on
        change.note(counted=notes.counted._replace(played_on=notes.counted.open_game))


def _take_new_date(change: Change, now: Moment) -> None:
    """The clock was set. Shift the stored dates to match, so that the jump ends no night."""
    state, notes = change.state, change.state.notes
    jump = _jump(state, now)

    def redated(moment: Moment) -> Moment:
        if moment.running >= state.switched_on.running:
            return Moment(moment.running, now.date - (now.running - moment.running), now.true)
        return moment._replace(date=moment.date + jump) if state.date_seen.true else moment

    last = {player: sip._replace(at=redated(sip.at)) for player, sip in notes.last_sips.items()}
    change.note(played=notes.played and redated(notes.played), last_sips=last)
    change.update(date_seen=now, left_at=state.left_at and redated(state.left_at))


def _jump(state: TableState, now: Moment) -> float:
    return (now.date - state.date_seen.date) - (now.running - state.date_seen.running)


def _date_changed(state: TableState, now: Moment) -> bool:
    return now.true != state.date_seen.true or abs(_jump(state, now)) >= DATE_JUMP


def _night_is_over(notes: Notes, now: Moment) -> bool:
    return notes.played is not None and now.since(notes.played) >= NIGHT_ENDS_AFTER


def _sobered(notes: Notes, now: Moment) -> list[str]:
    return [player for player, sip in notes.last_sips.items() if now.since(sip.at) >= SIPS_LAST]


def _store_is_due(notes: Notes, now: Moment) -> bool:
    """Whether to save the running time. Between nights it is not needed, so spare the SD card."""
    return notes.played is not None and now.running - _last_stored(notes) >= STORE_EVERY


def _last_stored(notes: Notes) -> float:
    return max(notes.running, notes.played.running if notes.played else 0)

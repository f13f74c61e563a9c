"""Brings what earlier formats stored up to date, in one commit at start-up.

Format 1 knew a seat by its name alone, and kept in notes some facts that belong in the log. Formats
1 and 2 timed the night by the date alone. Each game upgrades its own moves.
"""

import re
from collections.abc import Iterable
from typing import Any

from hilo_device.engine.play import Play
from hilo_device.engine.rules import MAX_SEATS, IllegalMove, check_name
from hilo_device.table import people
from hilo_device.table.change import Change
from hilo_device.table.game_logic import logic_in_play
from hilo_device.table.house_records import without_symbols
from hilo_device.table.nights import Moment
from hilo_device.table.scoring import symbols_hold_records
from hilo_device.table.seats import SYMBOLS, Seat, SeatKind


def upgrade(change: Change) -> None:
    play, notes = change.state.play, change.state.notes
    old = notes.outdated
    if names := _names(old.get("seats")):
        change.note(group=_seats(names[:MAX_SEATS]))
    if play:
        _seat_everyone(change, play)
        logic_in_play(change.state).upgrade(change, play)
    if isinstance(date := old.get("played-at"), int | float):
        change.note(played=Moment(0.0, float(date), old.get("played-at-is-true") is True))
    notes = change.state.notes
    if symbols_hold_records(notes):
        change.note(
            records=without_symbols(notes.records),
            records_tonight=without_symbols(notes.records_tonight),
        )
    change.note(outdated={}, tab={player: sips for player, sips in notes.tab.items() if sips > 0})
    unknown = sorted({*notes.tab, *notes.points} - {seat.id for seat in notes.people})
    people.remember(change, _seats(unknown))


def _seat_everyone(change: Change, play: Play) -> None:
    """Log a seat for each player who has none: in format 1, or after damage to the log."""
    everyone = dict.fromkeys(
        (*play.game.players, *logic_in_play(change.state).everyone(change.state))
    )
    bots = {bot for earlier in play.history() for bot in earlier.bots}
    for seat in _seats(everyone):
        if seat.id not in play.seats:
            change.make((seat._replace(kind=SeatKind.BOT) if seat.id in bots else seat).move)
    people.keep_symbols_apart(change)


def _seats(names: Iterable[str]) -> tuple[Seat, ...]:
    def kind(name: str) -> SeatKind:
        return SeatKind.GUEST if re.fullmatch(r"Player \d+", name) else SeatKind.NAMED

    return tuple(Seat(name, name, n % len(SYMBOLS), kind(name)) for n, name in enumerate(names))


def _names(values: Any) -> list[str]:
    names = [name for name in values if isinstance(name, str)] if isinstance(values, list) else []
    try:
        for name in names:
            check_name(name)
    except IllegalMove:
        return []
    return list(dict.fromkeys(names))

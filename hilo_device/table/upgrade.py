"""Brings what earlier formats stored up to date, in one commit at start-up.

Format 1 knew a seat by its name alone, and kept in notes some facts that belong in the log.
Formats 1 and 2 had one night for everyone's sips, and timed it by the date alone.
"""

import re
from collections.abc import Iterable
from typing import Any

from hilo_device.engine.log import AnyPlay
from hilo_device.engine.rules import MAX_SEATS, IllegalMove, check_name
from hilo_device.games.cards.moves import CardPlay, SipLimit
from hilo_device.games.cards.sips import on_points
from hilo_device.games.dice.moves import DicePlay, Done, Read, Refilled, Staked
from hilo_device.games.dice.spots import FACES, Roll
from hilo_device.table import people
from hilo_device.table.change import Change
from hilo_device.table.games import logic_in_play
from hilo_device.table.nights import Moment
from hilo_device.table.seats import SYMBOLS, Seat, SeatKind


def upgrade(change: Change) -> None:
    play, notes = change.state.play, change.state.notes
    old = notes.outdated
    if names := _names(old.get("seats")):
        change.note(group=_seats(names[:MAX_SEATS]))
    if play:
        _seat_everyone(change, play)
    if isinstance(play, CardPlay) and not play.limits and play.game.last:
        _count_sips(change, play, old.get("ruled-off"))
    if isinstance(date := old.get("played-at"), int | float):
        change.note(played=Moment(0.0, float(date), old.get("played-at-is-true") is True))
        if isinstance(play, CardPlay):
            _forget_earlier_nights(change, play)
    if isinstance(play, DicePlay) and not play.seats:
        _restore_round(change, play, old.get("reading"))
    notes = change.state.notes
    change.note(outdated={}, tab={player: sips for player, sips in notes.tab.items() if sips > 0})
    unknown = sorted({*notes.tab, *notes.points} - {seat.id for seat in notes.people})
    people.remember(change, (*_seats(unknown), *notes.group, *people.everyone(change.state)))


def _seat_everyone(change: Change, play: AnyPlay) -> None:
    """A log that damage cut short may lack some seats too."""
    everyone = dict.fromkeys(
        (*play.game.players, *logic_in_play(change.state).everyone(change.state))
    )
    bots = {bot for earlier in play.history() for bot in earlier.bots}
    for seat in _seats(everyone):
        if seat.id not in play.seats:
            change.make((seat._replace(kind=SeatKind.BOT) if seat.id in bots else seat).move)
    people.keep_symbols_apart(change)


def _count_sips(change: Change, play: CardPlay, frozen: Any) -> None:
    """`frozen` has each player's count and sips at the last change of unit or cap."""
    state, tab = change.state, dict(change.state.notes.tab)
    for player, count in play.game.drinks.items():
        match frozen.get(player) if isinstance(frozen, dict) else None:
            case [int(earlier), int(drunk)]:
                pass
            case _:
                earlier = drunk = 0
        since = 0 if on_points(state, player) else count - earlier
        if cap := state.settings.cards.nightly_cap:
            since = min(since, cap - tab.get(player, 0) - drunk)
        sips = min(count, drunk + max(0, since))
        tab[player] = tab.get(player, 0) + sips
        change.make(SipLimit(player, 0, state.notes.night, earlier=sips))
    change.note(tab=tab)


def _forget_earlier_nights(change: Change, play: CardPlay) -> None:
    """Someone who had left the game was not moved on to each new night."""
    tonight = change.state.notes.night
    for player, old in play.limits.items():
        if old.night < tonight:
            change.make(SipLimit(player, old.most, tonight, old.earlier))


def _restore_round(change: Change, play: DicePlay, reading: Any) -> None:
    match reading, play.move:
        case [play.ticket, a, b, red], _ if play.ticket and all(n in FACES for n in (a, b, red)):
            change.make(Read(Roll((a, b), red)))
        case _, Staked(stakes=[*_, (player, _, _)]) | Refilled(player):
            change.make(Done(play.game.players[: play.game.players.index(player)]))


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

"""Giving seats their ids, names and symbols, and recognising people who have played tonight.

Sips follow a person to a new seat or name, so that neither is a way round the nightly cap.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, count

from hilo_device.names import BadName, clean_name, name_key
from hilo_device.table.change import Change
from hilo_device.table.commands import Reason, Refusal, require
from hilo_device.table.seats import BOT_NAMES, SYMBOLS, Seat, SeatKind
from hilo_device.table.sips import in_game, total
from hilo_device.table.state import TableState

MOST_REMEMBERED = 500  # people; the earliest are forgotten first


def everyone(state: TableState) -> tuple[Seat, ...]:
    """All who are in the lobby, or have ever had a seat in the game in play."""
    return tuple(map(Seat.from_move, state.play.seats.values())) if state.play else state.seats


def named(change: Change, typed: str) -> Seat:
    state, name = change.state, cleaned(change, typed)
    require(not called(state.seats, name), Reason.NAME_TAKEN)
    if left := called(everyone(state), name):
        require(not left.bot, Reason.NAME_TAKEN)
        return _with_free_symbol(state, left)
    if known := _known_as(state, name):
        return _with_free_symbol(state, known._replace(name=name, kind=SeatKind.NAMED))
    return _newcomer(change, Seat(_new_id(state, name), name, _free_symbol(state)))


def guest(change: Change) -> Seat:
    seat = next_guest(change.state)
    return seat if seat in _absent(change.state) else _newcomer(change, seat)


def next_guest(state: TableState) -> Seat:
    symbol = _free_symbol(state)
    name = _guest_name(everyone(state), symbol)
    known = next((s for s in _absent(state) if s[1:] == (name, symbol, SeatKind.GUEST)), None)
    return known or Seat(_new_id(state, name), name, symbol, SeatKind.GUEST)


def bot(state: TableState) -> Seat:
    names = (f"Bot {name}" for name in chain(BOT_NAMES, count(len(BOT_NAMES))))
    name = next(name for name in names if not called(everyone(state), name))
    return Seat(_new_id(state, name), name, _free_symbol(state), SeatKind.BOT)


def renamed(change: Change, seat: Seat, typed: str | None) -> Seat:
    """The seat under a new name, or under a guest's name if `typed` is None.

    The seat keeps its sips, and so does the old name. If the new name has more, the seat takes
    those.
    """
    others = [other for other in everyone(change.state) if other.id != seat.id]
    if typed is None:
        return unnamed(change, seat, others)
    name = cleaned(change, typed)
    require(not called(others, name), Reason.NAME_TAKEN)
    if not called([seat], name):
        _leave_sips_with_name(change, seat)
    if known := _known_as(change.state, name):
        _inherit_sips_and_unit(change, seat, known)
    return seat._replace(name=name, kind=SeatKind.NAMED)


def unnamed(change: Change, seat: Seat, among: Sequence[Seat]) -> Seat:
    _leave_sips_with_name(change, seat)
    others = [other for other in among if other.id != seat.id]
    return seat._replace(name=_guest_name(others, seat.symbol), kind=SeatKind.GUEST)


def remember(change: Change, seats: Iterable[Seat]) -> None:
    """Keep the latest name of everyone who is on the tab, or has chosen points."""
    notes = change.state.notes
    latest = {seat.id: seat for seat in (*notes.people, *seats)}
    kept = [seat for seat in latest.values() if seat.id in notes.tab or seat.id in notes.points]
    keep_only(change, kept[-MOST_REMEMBERED:])


def keep_only(change: Change, people: Sequence[Seat]) -> None:
    notes, ids = change.state.notes, {seat.id for seat in people}
    tab = {player: sips for player, sips in notes.tab.items() if player in ids}
    drinking = {*tab, *in_game(change.state)}
    last_sips = {player: sip for player, sip in notes.last_sips.items() if player in drinking}
    change.note(people=tuple(people), tab=tab, last_sips=last_sips, points=notes.points & ids)


def _newcomer(change: Change, seat: Seat) -> Seat:
    """In a bar, a new seat inherits the sips of the last group's seat with the same symbol.

    Otherwise, leaving and sitting down under a new name would reset the nightly cap. A table with
    no PIN is at home, and trusts its players.
    """
    notes = change.state.notes
    for gone in notes.group if notes.pin else ():
        if gone.symbol == seat.symbol and gone in _absent(change.state):
            _inherit_sips_and_unit(change, seat, gone)
    return seat


def _leave_sips_with_name(change: Change, seat: Seat) -> None:
    """Before a seat is renamed, keep its sips under the old name too, in case that name returns."""
    state = change.state
    if seat.kind is SeatKind.NAMED and (sips := total(state, seat.id)):
        absent = _known_as(state, seat.name) or seat._replace(id=_new_id(state, seat.name))
        _raise_tab(change, absent.id, sips, seat.id)
        remember(change, [absent._replace(kind=SeatKind.NAMED)])


def _raise_tab(change: Change, player: str, sips: int, source: str) -> None:
    """Raise a player's tab to at least `sips`. It then expires no sooner than that of `source`."""
    notes = change.state.notes
    if sips > notes.tab.get(player, 0):
        change.note(tab={**notes.tab, player: sips})
    if times := [notes.last_sips[each] for each in (player, source) if each in notes.last_sips]:
        change.note(last_sips={**notes.last_sips, player: max(times)})


def _inherit_sips_and_unit(change: Change, seat: Seat, other: Seat) -> None:
    notes = change.state.notes
    sips, last = notes.tab.get(other.id, 0), notes.last_sips.get(other.id)
    if last and last.seat == seat.id:  # it is taking its own name back, so count nothing twice
        sips -= in_game(change.state).get(seat.id, 0)
    _raise_tab(change, seat.id, sips, other.id)
    if other.id in notes.points:
        change.note(points=notes.points | {seat.id})
    remember(change, [seat])


def _absent(state: TableState) -> list[Seat]:
    """People whom the table knows, and who are not here. The most recent come first."""
    here = {seat.id for seat in everyone(state)}
    return [s for s in (*state.notes.group, *reversed(state.notes.people)) if s.id not in here]


def _known_as(state: TableState, name: str) -> Seat | None:
    """The absent person of this name. Of several, the one with most sips, as that is the total."""
    return called(sorted(_absent(state), key=lambda seat: -state.notes.tab.get(seat.id, 0)), name)


def called(seats: Iterable[Seat], name: str) -> Seat | None:
    key = name_key(name)
    return next((seat for seat in seats if name_key(seat.name) == key), None)


def cleaned(change: Change, typed: str) -> str:
    try:
        name = clean_name(typed)
    except BadName:
        raise Refusal(Reason.BAD_NAME) from None
    require(not change.state.notes.has_struck(name), Reason.NAME_STRUCK)
    return name


def _free_symbol(state: TableState) -> int:
    """A symbol for a new seat: if possible, one not yet used in this game, even as a name."""
    seated, here = {seat.symbol for seat in state.seats}, everyone(state)
    used = {seat.symbol for seat in here}
    names = {name_key(seat.name) for seat in here}
    return min(
        range(len(SYMBOLS)), key=lambda n: (n in seated, n in used, name_key(SYMBOLS[n]) in names)
    )


def _with_free_symbol(state: TableState, seat: Seat) -> Seat:
    taken = any(other.symbol == seat.symbol for other in state.seats)
    return seat._replace(symbol=_free_symbol(state)) if taken else seat


def _guest_name(others: Sequence[Seat], symbol: int) -> str:
    names = chain([SYMBOLS[symbol]], (f"{SYMBOLS[symbol]} {n}" for n in count(2)))
    return next(name for name in names if not called(others, name))


def _new_id(state: TableState, name: str) -> str:
    taken = {seat.id for seat in (*everyone(state), *_absent(state))}
    return next(
        id_ for id_ in chain([name], (f"{name[:30]}#{n}" for n in count(2))) if id_ not in taken
    )


def keep_symbols_apart(change: Change) -> None:
    """Undo can bring someone back whose symbol has since gone to another seat."""
    seen = set()
    for seat in change.state.seats:
        if seat.symbol in seen:
            change.make(seat._replace(symbol=_free_symbol(change.state)).move)
        seen.add(seat.symbol)

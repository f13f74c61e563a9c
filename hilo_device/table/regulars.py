"""Commands about names: seating regulars, signing a record, and the owner's removal of a name."""

from hilo_device.engine.rules import MAX_SEATS, changed
from hilo_device.names import BadName, clean_name, name_key
from hilo_device.table import house_records, people, scoring
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import Reason, Refusal, Role, require
from hilo_device.table.seating import Join, OpenLobby, reseat
from hilo_device.table.seats import Seat, SeatKind
from hilo_device.table.state import EndedGame, Lobby, TableState

INITIALS = 3
MOST_STRUCK = 200  # one more takes back the earliest strike


class SeatRegulars(Command):
    """Begin to set a game up for exactly these names."""

    roles = (Role.BUTTONS,)

    kind: str
    names: tuple[str, ...]

    def apply(self, change: Change) -> None:
        require(change.state.play is None, Reason.NOT_NOW)
        require(0 < len(self.names) <= MAX_SEATS, Reason.TOO_FEW_SEATS)
        change.update(lobby=Lobby(self.kind, ()))
        for name in self.names:
            Join(name).apply(change)
        change.note(group=change.state.seats)
        OpenLobby(self.kind, len(self.names)).apply(change)


class SignRecord(Command):
    """Put up to three initials to the records that an unnamed seat has just set. None skips."""

    seat: str
    initials: str | None

    def apply(self, change: Change) -> None:
        state = change.state
        require(change.actor.seat in (None, self.seat), Reason.NOT_YOUR_SEAT)
        require(any(each.seat.id == self.seat for each in scoring.unsigned(state)), Reason.NOT_NOW)
        try:
            initials = "" if self.initials is None else clean_name(self.initials.upper(), INITIALS)
        except BadName:
            raise Refusal(Reason.BAD_NAME) from None
        require(not state.notes.has_struck(initials), Reason.NAME_STRUCK)
        change.note(initials={**state.notes.initials, self.seat: initials})
        if ended := state.ended:  # a game that is still open gets its records when it is closed
            notes = change.state.notes
            change.update(
                notes=scoring.with_records(notes, ended.play, ended.outcome, ended.tonights)
            )


class ForgetName(Command):
    """Take a name off every screen. Whoever has it plays on unnamed, and keeps their sips."""

    roles = (Role.OWNER,)

    name: str

    def apply(self, change: Change) -> None:
        notes, key = change.state.notes, name_key(self.name)
        change.note(
            records=house_records.without(notes.records, self.name),
            records_tonight=house_records.without(notes.records_tonight, self.name),
            standings=notes.standings.without(self.name),
            initials={s: "" if name_key(i) == key else i for s, i in notes.initials.items()},
            past_nights=tuple(
                night._replace(champions=tuple(c for c in night.champions if name_key(c) != key))
                for night in notes.past_nights
            ),
        )
        _unname_seats(change, self.name)
        change.update(step=change.state.step + 1)  # so that scenes which hold the name are rebuilt


class StrikeName(ForgetName):
    """Forget a name, and refuse it from now on."""

    def apply(self, change: Change) -> None:
        super().apply(change)
        change.note(struck=(*_struck_but(change, self.name), self.name)[-MOST_STRUCK:])


class AllowName(Command):
    """Take a strike back. The name starts again with nothing."""

    roles = (Role.OWNER,)

    name: str

    def apply(self, change: Change) -> None:
        change.note(struck=_struck_but(change, self.name))


def known_names(state: TableState) -> list[str]:
    """Every name that a screen could show, in alphabetical order."""
    notes, game = state.notes, scoring.last_game(state)
    seats = [*people.everyone(state), *notes.group, *(m.seat for m in notes.standings.members)]
    seats += map(Seat.from_move, game.play.seats.values() if game else ())
    records = (*notes.records.values(), *notes.records_tonight.values())
    names = (
        *(name for night in notes.past_nights for name in night.champions),
        *(holder.name for holders in records for holder in holders),
        *filter(None, notes.initials.values()),
        *(seat.name for seat in seats if seat.kind is SeatKind.NAMED),
        *(regular.name for regular in notes.standings.regulars),
    )
    return sorted({name_key(name): name for name in names}.values(), key=str.casefold)


def _struck_but(change: Change, name: str) -> tuple[str, ...]:
    return tuple(each for each in change.state.notes.struck if name_key(each) != name_key(name))


def _unname_seats(change: Change, name: str) -> None:
    def unnamed(seats: tuple[Seat, ...]) -> dict[Seat, Seat]:
        """Each seat, as it was and as it is now."""
        old = people.called((seat for seat in seats if seat.kind is SeatKind.NAMED), name)
        return {s: people.unnamed(change, s, seats) if s == old else s for s in seats}

    state = change.state
    if state.play:
        for old, new in unnamed(people.everyone(state)).items():
            if new != old:
                change.make(new.move)
                people.remember(change, [new])
    if state.lobby:
        reseat(change, list(unnamed(state.lobby.seats).values()))
    change.note(group=tuple(unnamed(state.notes.group).values()))
    if ended := state.ended:
        seats = unnamed(tuple(map(Seat.from_move, ended.play.seats.values())))
        change.update(ended=_with_seats(ended, {seat.id: seat for seat in seats.values()}))


def _with_seats(ended: EndedGame, seats: dict[str, Seat]) -> EndedGame:
    outcome = ended.outcome._replace(
        ranking=tuple(row._replace(seat=seats[row.seat.id]) for row in ended.outcome.ranking),
        awards=tuple(
            award._replace(seats=tuple(seats[seat.id] for seat in award.seats))
            for award in ended.outcome.awards
        ),
    )
    play = changed(ended.play, seats={player: seat.move for player, seat in seats.items()})
    return ended._replace(play=play, outcome=outcome)

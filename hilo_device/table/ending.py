"""Starting, undoing, closing and repeating any game, and adding it to the night's figures."""

from collections.abc import Sequence

from hilo_device.engine.moves import Closed, Opened, Scored
from hilo_device.engine.play import Play
from hilo_device.engine.rules import MAX_SEATS
from hilo_device.table import people, scoring, sips
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import BaseReason, Event, Reason, Refusal, Role, require
from hilo_device.table.game_logic import UndoStep, logic_in_play, logic_of
from hilo_device.table.limits import Limit
from hilo_device.table.nights import NIGHTS_KEPT, Counted, Night
from hilo_device.table.notices import Happening
from hilo_device.table.outcome import Outcome
from hilo_device.table.seats import Seat
from hilo_device.table.state import EndedGame, is_passer_by


class TookBack(Event):
    step: UndoStep


class Undo(Command):
    """A seat takes back its own last move. The buttons take back the last one, whoever made it."""

    limit = Limit.UNDO

    def apply(self, change: Change) -> None:
        logic = logic_in_play(change.state)
        step = logic.undo_step(change.state, change.actor.seat)
        if isinstance(step, BaseReason):
            raise Refusal(step)
        logic.undo(change, step)
        change.events.append(TookBack(step))
        people.keep_symbols_apart(change)


class EndGame(Command):
    """Close the game. The table itself does so only once the game is over."""

    roles = (Role.SEAT, Role.BUTTONS, Role.BOT)
    host_only, limit = True, Limit.GAME

    def apply(self, change: Change) -> None:
        require(change.state.play, Reason.NOT_NOW)
        stop_game(change)


class Rematch(Command):
    """The game that has just ended, again: by the same rules, for those who are there now."""

    host_only, limit = True, Limit.GAME

    def apply(self, change: Change) -> None:
        if play := change.state.play:
            require(play.game.over, Reason.NOT_NOW)
            close_game(change)
        if (ended := change.state.ended) is None:
            raise Refusal(Reason.NOT_NOW)
        seats = [Seat.from_move(ended.play.seats[player]) for player in ended.play.game.players]
        notes = change.state.notes
        stayed = {seat.id for seat in (seats if is_passer_by(ended.play, notes) else notes.group)}
        there = those_there(change, [seat for seat in seats if seat.bot or seat.id in stayed])
        if seats and not is_passer_by(ended.play, notes):
            there = _with_arrivals(change, there)
        enough = len(there) >= logic_of(ended.kind).fewest_seats and not all(s.bot for s in there)
        require(enough or not seats, Reason.TOO_FEW_SEATS)  # a game with real chips has no seats
        seats, people_there = list(there), [seat.id for seat in there if not seat.bot]
        require(change.actor.seat in (None, *people_there), Reason.NO_SUCH_SEAT)
        start(change, logic_of(ended.kind).again(change, ended.play, seats), seats)


def _with_arrivals(change: Change, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Add those whose phones have sat down since the game ended, as far as there is room."""
    state = change.state
    for new in state.notes.group:
        free = [n for n in (new.symbol, *range(MAX_SEATS)) if all(s.symbol != n for s in seats)]
        arrived = new.id in state.notes.phones.values() and state.is_there(new.id)
        known = any(seat.id == new.id for seat in seats) or people.called(seats, new.name)
        if arrived and not known and len(seats) < MAX_SEATS:
            seats = (*seats, new._replace(symbol=free[0]))
    return seats


def those_there(change: Change, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Whom a new game seats: not those who are away or whose phones are gone, who are told of."""
    there = tuple(s for s in seats if s.id == change.actor.seat or change.state.is_there(s.id))
    for seat in seats:
        if seat not in there and change.state.notes.away.get(seat.id) != "gone":
            change.tell(Happening.NOT_SEATED, seat.id)
    return there


def stop_game(change: Change) -> None:
    """Close the game at the sender's wish. If it was not over, everyone is told who ended it."""
    state = change.state
    early = state.play and not state.play.game.over
    if early:
        require(change.actor.role is not Role.BOT, Reason.NOT_ALLOWED)
        if change.actor.seat:
            logic_in_play(state).require_host_may_end(state)
    close_game(change)
    if early and state.notes.phone_code:
        change.tell(Happening.GAME_ENDED)


def close_game(change: Change) -> None:
    """End the game in play, and add it to the tab, the house records and the night's figures."""
    if change.state.play is None:
        return
    logic = logic_in_play(change.state)
    logic.before_closing(change)
    sips.add_game_to_tab(change)
    state, notes = change.state, change.state.notes
    assert state.play
    seats = [state.seat(player) for player in logic.everyone(state)]
    outcome, tonights = logic.outcome(state), notes.counted.game_is_tonights
    change.update(notes=scoring.with_records(notes, state.play, outcome, tonights))
    if tonights and outcome.finished and logic.keeps_unsigned_best:
        change.note(records_tonight=scoring.with_unsigned(change.state))
    count_game(change)
    if tonights:
        _score(change, state.play, outcome)
    note_group(change)
    people.remember(change, seats)
    change.update(ended=EndedGame(logic.kind, state.play, outcome, tonights))
    change.note(ties=frozenset())
    if is_passer_by(state.play, notes):
        change.update(paused=True)  # it is no sign that the last group is still here
    change.make(Closed())


def _score(change: Change, play: Play, outcome: Outcome) -> None:
    notes, seats = change.state.notes, [row.seat for row in outcome.ranking]
    before, after = notes.standings, scoring.with_game(notes, play, outcome)
    if after is not before:
        came_back = notes.tonight.came_back + before.came_back(seats)
        groups = notes.tonight.groups + (after.group != before.group)
        tonight = notes.tonight._replace(came_back=came_back, groups=groups)
        change.note(standings=after, tonight=tonight)
        was = tuple((player, old.seat.name) for player, old in before.newly_named(seats).items())
        change.make(Scored(after.night, after.group, was))


def seats_in_lobby(change: Change, kind: str) -> tuple[Seat, ...]:
    lobby = change.state.lobby
    if lobby is None or lobby.kind != kind:
        raise Refusal(Reason.NOT_NOW)
    return lobby.seats


def start(change: Change, opened: Opened, seats: Sequence[Seat]) -> None:
    change.update(lobby=None, ended=None, game_memory=None)
    change.note(initials={})
    change.note(away={})
    change.make(opened)
    for seat in seats:
        change.make(seat.move)
    note_group(change)
    state = change.state
    if not is_passer_by(state.play, state.notes):
        change.update(new_group=False, restarted=False)
    elif not state.notes.tonight.total:  # otherwise the next group says whether it is a new night
        change.update(restarted=False)


def note_group(change: Change) -> None:
    people = tuple(seat for seat in change.state.seats if not seat.bot)
    if people and not is_passer_by(change.state.play, change.state.notes):
        change.note(group=people)


def count_game(change: Change) -> None:
    """Add the game in play to tonight's figures, unless it is unplayed or already counted."""
    state, notes = change.state, change.state.notes
    if notes.counted.open_game:
        change.note(counted=notes.counted._replace(open_game=False, played_on=False))
    elif state.play and state.play.game.last:
        logic = logic_in_play(state)
        people = [seat for seat in map(state.seat, logic.everyone(state)) if not seat.bot]
        new = sum(not notes.counted.has(seat) for seat in people)
        date = notes.played.date if notes.played and notes.played.true else None
        change.note(
            tonight=notes.tonight.with_game(logic.kind, new, date),
            counted=notes.counted.with_people(people),
        )


def close_night(change: Change, game_is_tonights: bool) -> None:
    """File tonight's figures among the past nights, and start new ones.

    A game that is still open is counted now, in the night that is ending, unless `game_is_tonights`
    says that it belongs to the new one.
    """
    if change.state.play and change.state.play.game.over and not game_is_tonights:
        close_game(change)  # its points may decide who is champion
    play = None if game_is_tonights else change.state.play
    if play:
        count_game(change)
    notes = change.state.notes
    if notes.tonight.total or notes.standings.of_night():
        last = notes.tonight._replace(champions=notes.standings.champions())
        change.note(
            past_nights=(last, *notes.past_nights)[:NIGHTS_KEPT],
            tonight=Night(last.number + 1),
            standings=notes.standings.for_new_night(last.number + 1),
        )
    change.note(standings=change.state.notes.standings.for_new_group())
    if ended := change.state.ended:
        change.update(ended=ended._replace(tonights=False))
    change.note(counted=Counted(open_game=bool(play and play.game.last)))

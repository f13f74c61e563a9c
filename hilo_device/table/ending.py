"""Starting, undoing, ending and repeating a game, whichever game it is."""

from collections.abc import Sequence

from hilo_device.engine.moves import Closed, Opened
from hilo_device.table import house_records, people, sips
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import BaseReason, Event, Reason, Refusal, Role, require
from hilo_device.table.counting import count_game
from hilo_device.table.game_logic import UndoStep, logic_in_play, logic_of
from hilo_device.table.outcome import record_scores
from hilo_device.table.seats import Seat
from hilo_device.table.state import EndedGame


class TookBack(Event):
    step: UndoStep


class Undo(Command):
    """A seat takes back its own last move. The buttons take back the last one, whoever made it."""

    def apply(self, change: Change) -> None:
        logic = logic_in_play(change.state)
        step = logic.undo_step(change.state, change.actor.seat)
        if isinstance(step, BaseReason):
            raise Refusal(step)
        logic.undo(change, step)
        change.events.append(TookBack(step))
        people.keep_symbols_apart(change)


class EndGame(Command):
    """Put the game away. Only the buttons can cut it short."""

    roles = (Role.SEAT, Role.BUTTONS, Role.BOT)

    def apply(self, change: Change) -> None:
        play = change.state.play
        require(play, Reason.NOT_NOW)
        require(change.actor.role is Role.BUTTONS or (play and play.game.over), Reason.NOT_ALLOWED)
        close_game(change)


class Rematch(Command):
    """The game that has just ended, again: the same seats, by the same rules."""

    def apply(self, change: Change) -> None:
        if play := change.state.play:
            require(play.game.over, Reason.NOT_NOW)
            close_game(change)
        if (ended := change.state.ended) is None:
            raise Refusal(Reason.NOT_NOW)
        seats = [Seat.from_move(ended.play.seats[player]) for player in ended.play.game.players]
        people_there = [seat.id for seat in seats if not seat.bot]
        require(change.actor.seat in (None, *people_there), Reason.NO_SUCH_SEAT)
        start(change, logic_of(ended.kind).again(change, ended.play, seats), seats)


def close_game(change: Change) -> None:
    if change.state.play is None:
        return
    logic = logic_in_play(change.state)
    logic.before_closing(change)
    sips.add_game_to_tab(change)
    state, notes = change.state, change.state.notes
    assert state.play
    seats = [state.seat(player) for player in logic.everyone(state)]
    scores = record_scores(state.play, seats, notes)
    change.note(records=house_records.with_scores(notes.records, scores))
    if notes.counted.game_is_tonights:
        change.note(records_tonight=house_records.with_scores(notes.records_tonight, scores))
    count_game(change)
    note_group(change)
    people.remember(change, seats)
    change.update(ended=EndedGame(logic.kind, state.play, logic.outcome(state)))
    change.note(ties=frozenset())
    change.make(Closed())


def seats_in_lobby(change: Change, kind: str) -> tuple[Seat, ...]:
    lobby = change.state.lobby
    if lobby is None or lobby.kind != kind:
        raise Refusal(Reason.NOT_NOW)
    return lobby.seats


def start(change: Change, opened: Opened, seats: Sequence[Seat]) -> None:
    change.update(lobby=None, ended=None, game_memory=None, new_group=False, restarted=False)
    change.make(opened)
    for seat in seats:
        change.make(seat.move)
    note_group(change)


def note_group(change: Change) -> None:
    if people := tuple(seat for seat in change.state.seats if not seat.bot):
        change.note(group=people)

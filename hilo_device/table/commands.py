"""Commands that mean the same in both games."""

from hilo_device.games.moves import Closed
from hilo_device.table import house_records, people
from hilo_device.table.actors import Role
from hilo_device.table.change import Change, Command
from hilo_device.table.counting import count_game
from hilo_device.table.game_logic import UndoStep
from hilo_device.table.games import LOGIC, logic_in_play
from hilo_device.table.outcome import record_scores
from hilo_device.table.results import Event, Reason, Refusal, require
from hilo_device.table.seats import Seat
from hilo_device.table.starting import note_group, start
from hilo_device.table.state import EndedGame


class TookBack(Event):
    step: UndoStep


class Undo(Command):
    """A seat takes back its own last move. The buttons take back the last one, whoever made it."""

    def apply(self, change: Change) -> None:
        logic = logic_in_play(change.state)
        step = logic.undo_step(change.state, change.actor.seat)
        if isinstance(step, Reason):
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
        start(change, LOGIC[ended.kind].again(change, ended.play, seats), seats)


def close_game(change: Change) -> None:
    if change.state.play is None:
        return
    logic = logic_in_play(change.state)
    logic.before_closing(change)
    state, notes = change.state, change.state.notes
    assert state.play
    seats = [state.seat(player) for player in logic.everyone(state)]
    scores = record_scores(state.play.feats, seats, notes)
    change.note(records=house_records.with_scores(notes.records, scores))
    if notes.counted.game_is_tonights:
        change.note(records_tonight=house_records.with_scores(notes.records_tonight, scores))
    count_game(change)
    note_group(change)
    people.remember(change, seats)
    change.update(ended=EndedGame(logic.kind, state.play, logic.outcome(state)))
    change.make(Closed())

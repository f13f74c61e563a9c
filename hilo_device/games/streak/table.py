"""Streak at the table: its commands, whose run it is, and the run to beat."""

from collections.abc import Sequence

from hilo_device.engine.play import Play
from hilo_device.games.streak.moves import RunBegun, RunPassed, StreakFeat, StreakOpened, Turned
from hilo_device.games.streak.rules import Call, StreakGame
from hilo_device.table import house_records
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import Reason, Refusal
from hilo_device.table.ending import seats_in_lobby, start
from hilo_device.table.game_logic import GameLogic, GameView
from hilo_device.table.notices import Happening
from hilo_device.table.outcome import Outcome, awards, ranking
from hilo_device.table.seats import Seat
from hilo_device.table.state import TableState


class StartStreak(Command):
    def apply(self, change: Change) -> None:
        seats = seats_in_lobby(change, "streak")
        start(change, StreakOpened(tuple(seat.id for seat in seats)), seats)


class BeginRun(Command):
    """In a group each player asks for their first card, so that no stray press costs a run."""

    def apply(self, change: Change) -> None:
        change.make(RunBegun(_mover(change), change.draw("card", _game(change.state).deck)))


class CallNext(Command):
    call: Call

    def apply(self, change: Change) -> None:
        _mover(change)
        if not (game := _game(change.state)).runner:
            raise Refusal(Reason.NOT_NOW)
        change.make(Turned(self.call, change.draw("card", game.unseen)))


class StreakView(GameView):
    kind = "streak"

    game: StreakGame
    player: str | None  # whose move it is
    best: int  # tonight's, this game included
    best_before: int  # the same, before the latest move


class StreakLogic(GameLogic):
    kind = "streak"
    keeps_unsigned_best = True

    def view(self, state: TableState) -> StreakView:
        play, game = state.play, _game(state)
        assert play
        record = house_records.best(state.notes.records_tonight, StreakFeat.RUN)
        bests = (max([record, *each.feats.scores.values()]) for each in (play, play.before or play))
        return StreakView(game, isinstance(play.move, Turned), game.runs, _up(state), *bests)

    def outcome(self, state: TableState) -> Outcome:
        assert state.play
        game = _game(state)
        scores = {state.seat(p): game.runs.get(p, 0) for p in state.play.seats if game.last}
        places = ranking(scores, game.runs, lowest_wins=False)
        return Outcome(game.over, places, awards(state.play, list(scores), state.notes))

    def again(self, change: Change, ended: Play, seats: Sequence[Seat]) -> StreakOpened:
        return StreakOpened(tuple(seat.id for seat in seats))

    def position(self, state: TableState) -> object:
        game = _game(state)
        return _up(state), game.runner, game.seen

    def make_automatic_moves(self, change: Change) -> None:
        away = () if change.state.deserted else change.state.notes.away
        while (player := _up(change.state)) and player in away:
            change.tell(Happening.PASSED_OVER, player)
            self.go_on_without(change, player)
        game = _game(change.state)
        if len(game.players) == 1 and game.waiting and not game.runs:
            change.make(RunBegun(game.players[0], change.draw("card", game.deck)))

    def between_turns(self, state: TableState) -> bool:
        return True  # nobody's run depends on who else sits

    def awaited(self, state: TableState) -> Sequence[str]:
        return [player] if (player := _up(state)) else []

    def can_go_on_without(self, state: TableState, seat: str) -> bool:
        return bool(set(_game(state).players) - {seat, *state.notes.away})

    def go_on_without(self, change: Change, seat: str) -> None:
        change.make(RunPassed(seat))


def _game(state: TableState) -> StreakGame:
    if not (state.play and isinstance(state.play.game, StreakGame)):
        raise Refusal(Reason.NOT_NOW)
    return state.play.game


def _up(state: TableState) -> str | None:
    """Whose move it is. Those who are away go last, so that they have time to come back."""
    game = _game(state)
    return game.runner or min(game.waiting, key=lambda p: p in state.notes.away, default=None)


def _mover(change: Change) -> str:
    if (player := _up(change.state)) is None:
        raise Refusal(Reason.NOT_NOW)
    change.require_seat(player)
    return player


LOGIC = StreakLogic()

"""Adding games to the night's figures."""

from hilo_device.table.change import Change
from hilo_device.table.game_logic import logic_in_play
from hilo_device.table.nights import NIGHTS_KEPT, Counted, Night


def count_game(change: Change) -> None:
    """The game in play, if a turn or a round of it has been played."""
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
    """A game left at closing time belongs to this night, whenever it is put away."""
    play = None if game_is_tonights else change.state.play
    if play:
        count_game(change)
    notes = change.state.notes
    if notes.tonight.total:
        past = (notes.tonight, *notes.past_nights)[:NIGHTS_KEPT]
        change.note(past_nights=past, tonight=Night(notes.tonight.number + 1))
    change.note(counted=Counted(open_game=bool(play and play.game.last)))

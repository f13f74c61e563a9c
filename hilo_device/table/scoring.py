"""What a game adds to the standings and the house records, and who is asked for initials."""

from collections.abc import Iterator

from msgspec.structs import replace

from hilo_device.engine.feats import Feat
from hilo_device.engine.play import Play, log_of
from hilo_device.frozen import FrozenStruct
from hilo_device.registry import cover
from hilo_device.table import house_records
from hilo_device.table.game_logic import logic_in_play
from hilo_device.table.house_records import NO_NAME, Holder, Records
from hilo_device.table.notes import Notes
from hilo_device.table.outcome import Outcome
from hilo_device.table.seats import Seat, SeatKind
from hilo_device.table.standings import Score, Standings
from hilo_device.table.state import EndedGame, TableState, is_passer_by


class Unsigned(FrozenStruct):
    """A record that an unnamed seat has set. It is kept only if they give initials."""

    seat: Seat
    feat: Feat
    score: int
    ever: bool  # false if it is only tonight's best


def scores(play: Play, outcome: Outcome) -> list[Score]:
    """Someone with no place neither beats nor is beaten. A game stopped early gives no points.

    They are in the order of the seats, in which regulars are later offered.
    """
    order = list(dict.fromkeys((*play.game.players, *play.seats)))
    people = [row for row in outcome.ranking if not row.seat.bot]
    people.sort(key=lambda row: order.index(row.seat.id))
    decided = outcome.finished and (len(outcome.ranking) > 1 or not cover(play.kind).in_turns)
    places = [row.place for row in people if row.place and outcome.finished]
    found = []
    for row in people:
        points = sum(place > row.place for place in places) if row.place else 0
        bests = {feat.value: score for feat, score in _recordable(play, row.seat)}
        found.append(Score(row.seat, points, decided and row.place == 1, bests, decided))
    return found


def with_game(notes: Notes, play: Play, outcome: Outcome) -> Standings:
    """A game that was last played on an earlier night is too late for any standings."""
    counts = notes.counted.game_is_tonights and not is_passer_by(play, notes)
    if counts and (found := scores(play, outcome)):
        return notes.standings.with_game(found, (notes.tonight, *notes.past_nights))
    return notes.standings


def standings(state: TableState) -> Standings:
    """These include a game that is over, which stays open so that it can still be undone."""
    if (game := last_game(state)) and state.play:
        return with_game(state.notes, game.play, game.outcome)
    return state.notes.standings


def last_game(state: TableState) -> EndedGame | None:
    """The game whose ending is on show, closed or not."""
    if not state.play:
        return state.ended
    logic = logic_in_play(state)
    return EndedGame(logic.kind, state.play, logic.outcome(state)) if state.play.game.over else None


def with_records(notes: Notes, play: Play, outcome: Outcome, tonight: bool) -> Notes:
    found = [
        (feat, Holder(name, score))
        for _, seat, *_ in outcome.ranking
        if (name := seat.name if seat.kind is SeatKind.NAMED else notes.initials.get(seat.id))
        and not notes.has_struck(name)
        for feat, score in _recordable(play, seat)
    ]
    return replace(
        notes,
        records=house_records.with_scores(notes.records, found),
        records_tonight=house_records.with_scores(notes.records_tonight, found if tonight else ()),
    )


def unsigned(state: TableState) -> tuple[Unsigned, ...]:
    """For each unnamed seat that has yet to answer, the best record that it has just set."""
    if not ((game := last_game(state)) and game.tonights):
        return ()
    notes, seats = state.notes, [row.seat for row in game.outcome.ranking if not row.seat.bot]
    found = []
    for seat in seats:
        if seat.kind is SeatKind.GUEST and seat.id not in notes.initials:
            records = [
                Unsigned(seat, feat, score, score > house_records.best(notes.records, feat))
                for feat, score in _recordable(game.play, seat)
                if score > house_records.best(notes.records_tonight, feat)
                and all(game.play.feats.score(feat, other.id) <= score for other in seats)
            ]
            found += sorted(records, key=lambda record: not record.ever)[:1]
    return tuple(found)


def with_unsigned(state: TableState) -> Records:
    """Tonight's records, with any that nobody signed for. Those have no holder's name."""
    assert state.play
    found = [
        (feat, Holder(NO_NAME, score))
        for seat in map(state.seat, state.play.seats)
        for feat, score in _recordable(state.play, seat)
        if not seat.bot and score > house_records.best(state.notes.records_tonight, feat)
    ]
    return house_records.with_scores(state.notes.records_tonight, found)


def symbols_hold_records(notes: Notes) -> bool:
    """True only of an earlier release's notes: once there are standings, Sun is somebody's name."""
    records = notes.records
    return not notes.standings.group and house_records.without_symbols(records) != records


def _recordable(play: Play, seat: Seat) -> Iterator[tuple[Feat, int]]:
    for feat in log_of(play.kind).recorded if play.sets_records else ():
        if (score := play.feats.score(feat, seat.id)) >= feat.least:
            yield feat, score

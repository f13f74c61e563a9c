"""The stored games as records."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from hilo_device.engine.log import open_play
from hilo_device.engine.moves import Move
from hilo_device.engine.play import Play
from hilo_device.records.export import opens_game_without_records, record_of
from hilo_device.records.format import Record
from hilo_device.storage.codec import GARBLED
from hilo_device.storage.reading import StoredGame, stored_games


def records_in(folder: Path, warn: Callable[[str], None]) -> Iterator[tuple[int, Record]]:
    """Each game's number and record, oldest first. One bad game does not hold back the rest."""
    return records_of(stored_games(folder, warn), warn)


def records_of(
    games: Iterable[StoredGame], warn: Callable[[str], None]
) -> Iterator[tuple[int, Record]]:
    for game in games:
        if opens_game_without_records(game.moves[0][1]):
            continue
        unset = not all(game.dates_are_true)
        try:
            yield game.number, record_of(game.moves, unset)
        except GARBLED as error:
            warn(f"game {game.number} is damaged, and cut short: {error}")
            if sound := _legal_start(game.moves):
                yield game.number, record_of(sound, unset)


def _legal_start(moves: Sequence[tuple[float, Move]]) -> Sequence[tuple[float, Move]]:
    play: Play | None = None
    for count, (_, move) in enumerate(moves):
        try:
            play = play.apply(move) if play else open_play(move)
        except GARBLED:
            return moves[:count]
    return moves

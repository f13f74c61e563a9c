"""What a running table knows beyond its database, and where its next moves belong."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hilo_device.storage.codec import END, Entry
from hilo_device.storage.database import Row


class LogEnd(NamedTuple):
    """Where the stored moves end: the last game's number, and its last move's number."""

    game: int = 0
    step: int = 0  # 0 means that the game has ended
    ours: bool = True  # whether the game in play continues from this move


class Unsaved(NamedTuple):
    after: LogEnd | None  # where the database ends; None if the table could never read it
    entries: Sequence[Entry]
    notes: Mapping[str, str]  # every note, stored or not
    wiped: bool  # the stored games have been wiped, though the disk still holds them
    dropped: bool  # some moves are neither on the disk nor here

    @property
    def end(self) -> LogEnd:
        return numbered(self.after or LogEnd(), self.entries)[1]


def numbered(after: LogEnd, entries: Iterable[Entry]) -> tuple[list[Row], LogEnd, bool]:
    """Give each new move its game and step, continuing from `after`.

    Returns the rows, where they end, and whether the latest moves were kept. Moves are left out if
    the start of their game is not stored.
    """
    game, step, ours = after
    rows: list[Row] = []
    kept = True
    for entry in entries:
        if entry.opens:
            if step:
                rows.append((game, step + 1, END))
            game, step, ours = game + 1, 0, True
        elif not (step and ours):
            kept = entry.closes  # losing only the move that closes a lost game does not count
            continue
        kept, step = True, step + 1
        rows.append((game, step, entry))
        if entry.closes:
            step = 0
    return rows, LogEnd(game, step, ours), kept

"""What a running table knows beyond its database, and where its next moves belong."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hilo_device.storage.codec import END, Entry
from hilo_device.storage.database import Row


class Place(NamedTuple):
    """The last move of a log."""

    game: int = 0
    step: int = 0  # 0 means that the game has ended
    ours: bool = True  # the game in play goes on from this move


class Unsaved(NamedTuple):
    after: Place | None  # where the database ends; None if the table could never read it
    entries: Sequence[Entry]
    notes: Mapping[str, str]  # all of them, stored or not
    wiped: bool  # the stored games have been wiped, though the disk still holds them
    dropped: bool  # some moves are neither on the disk nor here

    @property
    def end(self) -> Place:
        return numbered(self.after or Place(), self.entries)[1]


def numbered(after: Place, entries: Iterable[Entry]) -> tuple[list[Row], Place, bool]:
    """The rows to store, where they end, and whether the latest moves are among them."""
    game, step, ours = after
    rows: list[Row] = []
    kept = True
    for entry in entries:
        if entry.opens:
            if step:
                rows.append((game, step + 1, END))
            game, step, ours = game + 1, 0, True
        elif not (step and ours):
            kept = entry.closes  # a game that is gone need not be closed
            continue
        kept, step = True, step + 1
        rows.append((game, step, entry))
        if entry.closes:
            step = 0
    return rows, Place(game, step, ours), kept

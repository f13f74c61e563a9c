"""All that a table holds at one moment: the moves on its disk, and those still in memory."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hilo_device.errors import HiloError
from hilo_device.storage.codec import END, JSON, Entry, from_json
from hilo_device.storage.database import Row
from hilo_device.storage.faults import FAULTS, Loss
from hilo_device.storage.last_game import Summary
from hilo_device.storage.reading import Walk, explained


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


class Snapshot:
    """Reads the games as they were at one moment, while play goes on.

    Moves are only ever appended, so it is enough to note where they ended and to read no further.
    """

    def __init__(self, folder: Path, unsaved: Unsaved | None = None) -> None:
        self._folder, self._unsaved = folder, unsaved
        # `notes` and `losses` are filled in when `games` has been read to its end.
        self.notes: dict[str, str] = {}
        self.losses: list[Loss] = []

    def stored_notes(self) -> dict[str, JSON]:
        with explained(self._folder), Walk(self._folder) as walk:
            return {key: from_json(value) for key, value in walk.summary().notes.items()}

    def games(self) -> Generator[tuple[int, list[Entry]], None, None]:
        """Each game's number and moves, with the hidden card among them. Raises `HiloError`."""
        unsaved = self._unsaved or Unsaved(None, (), {}, wiped=False, dropped=False)
        walk, lacking = Walk(self._folder), unsaved.dropped
        with explained(self._folder), walk:
            try:
                first = None if unsaved.wiped else walk.summary()
            except FileNotFoundError:
                if not self._unsaved:
                    raise
                first = None  # there is no database, so the games are only in memory
            except FAULTS:
                if unsaved.after or not unsaved.entries:
                    raise
                first, lacking = None, True  # the table never could open it, so save what is here
            place = _end_of(first)
            if (after := unsaved.after) and _order(after) <= _order(place):
                place = after
            elif after:
                lacking = True
            rows, _, kept = numbered(place, unsaved.entries)
            later: dict[int, list[Entry]] = defaultdict(list)
            for game, _, entry in rows:
                later[game].append(entry)
            for game in range(1, place.game + 1):
                if (entries := walk.game(game)) is None:
                    raise HiloError(f"the games in {self._folder} went while they were being read")
                if game == place.game and place.step:
                    entries = entries[: place.step]
                    if len(entries) < place.step or entries[-1].closes:  # a repair ended it early
                        later.pop(game, None)
                yield game, entries + later.pop(game, [])
            yield from later.items()
            losses = [loss for loss in walk.summary().losses if loss.anything] if first else []
        self.notes = {**(first.notes if first else {}), **unsaved.notes}
        self.losses = losses + [Loss(latest=True)] * (lacking or not kept)


def _end_of(summary: Summary | None) -> LogEnd:
    if summary is None:
        return LogEnd()
    return LogEnd(summary.head.game, 0 if summary.closed else summary.head.step, ours=False)


def _order(place: LogEnd) -> tuple[int, float]:
    return place.game, place.step or float("inf")

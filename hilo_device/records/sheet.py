"""What a game supplies for the owner's workbook. It exports a `GameSheet` as `SHEET`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from hilo_device import registry
from hilo_device.records.format import Row, formats


class Score(NamedTuple):
    player: str  # as the moves call them
    amount: int
    unit: str  # marked with `lazy_text`


class GameSheet(NamedTuple):
    # The heading of each column to show, marked with `lazy_text`. That of a count names its unit.
    headings: Mapping[str, str]
    # For a column that holds keywords, what puts one into the reader's language.
    words: Mapping[str, Callable[[str], str]] = {}
    scores: Callable[[Any], Iterable[Score]] = lambda play: ()
    # Chooses from the CSV's rows, and may add what only the play knows. None takes every turn's.
    rows: Callable[[Any, list[Row]], Iterable[Row]] | None = None


def sheet_of(kind: str) -> GameSheet:
    """A game with no `sheet` part gets the columns of the CSV."""
    if registry.has(kind, "sheet"):
        sheet: GameSheet = registry.load(kind, "sheet")
        return sheet
    return GameSheet({column: column for column in formats()[kind].columns})

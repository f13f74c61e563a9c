"""The statistics and house records that the owner sees."""

from enum import Enum
from random import randrange
from typing import NamedTuple

from hilo_device.table.change import Change
from hilo_device.table.commands import OWNER
from hilo_device.table.ending import close_game
from hilo_device.table.house_records import Records
from hilo_device.table.nights import Night
from hilo_device.table.state import TableState


class OpenGame(Enum):
    """Where the game in play stands in the figures."""

    UNPLAYED = "unplayed"  # no turn or round yet, so it belongs to no night
    TONIGHT = "tonight"  # it will be counted when it ends
    EARLIER = "earlier"  # a new night began during it, and the old one has counted it


class Figures(NamedTuple):
    nights: tuple[Night, ...]  # tonight, and then each night before
    records_tonight: Records
    records: Records
    open_game: OpenGame | None


def figures(state: TableState) -> Figures:
    if state.play and state.play.game.over:
        # A finished game should show in the figures at once. Close only a copy of it, because
        # the players may still undo their last move.
        copy = Change(state, OWNER, randrange, 0)
        close_game(copy)
        state = copy.state
    notes = state.notes
    nights = notes.tonight, *notes.past_nights
    return Figures(nights, notes.records_tonight, notes.records, _open_game(state))


def _open_game(state: TableState) -> OpenGame | None:
    if state.play is None:
        return None
    if state.notes.counted.open_game:
        return OpenGame.EARLIER
    return OpenGame.TONIGHT if state.play.game.last else OpenGame.UNPLAYED

"""All that the core knows, as one immutable value. Rolling back is keeping the old one."""

from typing import NamedTuple

from hilo_device.engine.play import Play
from hilo_device.settings.model import Settings
from hilo_device.table.nights import Moment
from hilo_device.table.notes import Notes
from hilo_device.table.outcome import Outcome
from hilo_device.table.seats import Seat

GameKind = str


class Lobby(NamedTuple):
    """A game that is being set up."""

    kind: str | None  # None while a command changes the seats before any game is chosen
    seats: tuple[Seat, ...]


class EndedGame(NamedTuple):
    kind: str
    play: Play
    outcome: Outcome


class TableState(NamedTuple):
    file_settings: Settings
    settings: Settings  # with the changes made on the device
    notes: Notes
    play: Play | None = None  # never a closed one
    # A restart forgets the rest. At worst, a question is asked again.
    lobby: Lobby | None = None
    ended: EndedGame | None = None  # until the next game is set up
    step: int = 0  # rises whenever a command meant for the last view could now mean something else
    game_memory: object = None  # whatever the game in play remembers without logging it
    paused: bool = False  # for so long that other people may be here now
    restarted: bool = False  # and so it may be another night
    switched_on: Moment = Moment()
    left_at: Moment | None = None  # the last move before that, until its night is known to be over
    date_seen: Moment = Moment()  # to notice when the date is set
    new_group: bool = False  # they are offered no regulars' names unasked
    pin_tried_at: float = 0.0

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those who are playing, or about to, each on the left of the one before."""
        if self.play:
            return tuple(self.seat(player) for player in self.play.game.players)
        return self.lobby.seats if self.lobby else ()

    def seat(self, player: str) -> Seat:
        """Anyone who has sat in the game in play."""
        assert self.play
        return Seat.from_move(self.play.seats[player])

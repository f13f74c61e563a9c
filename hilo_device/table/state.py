"""All that the table knows, as one immutable value. Rolling back is keeping the old one."""

from collections.abc import Mapping
from typing import NamedTuple

from hilo_device.engine.play import Play
from hilo_device.frozen import FrozenStruct
from hilo_device.registry import cover
from hilo_device.settings.model import Settings
from hilo_device.table.limits import Act
from hilo_device.table.nights import Moment
from hilo_device.table.notes import Notes
from hilo_device.table.notices import Notice
from hilo_device.table.outcome import Outcome
from hilo_device.table.seats import Seat


class Lobby(NamedTuple):
    """A game that is being set up."""

    kind: str | None  # None while a command changes the seats before any game is chosen
    seats: tuple[Seat, ...]


class EndedGame(NamedTuple):
    kind: str
    play: Play
    outcome: Outcome
    tonights: bool = True  # false if it was last played on an earlier night


class Wait(FrozenStruct):
    """How long play has waited for a seat, by the table's clock."""

    since: float
    gone_since: float | None = None  # None while its phone is connected, or if it has none
    slow: bool = False
    seconds_left: int | None = None  # until it is away


def is_passer_by(play: Play | None, notes: Notes) -> bool:
    """Whether one unknown guest plays alone. The group and its standings are then left alone."""
    if not (play and cover(play.kind).in_turns and len(play.seats) == 1):
        return False
    [seat] = play.seats.values()
    known = {*(each.id for each in notes.group), *notes.phones.values()}
    return seat.kind == "guest" and seat.player not in known


class TableState(NamedTuple):
    file_settings: Settings  # as in hilo.toml
    settings: Settings  # with the changes made on the device
    notes: Notes
    play: Play | None = None  # never a closed one
    # The fields below are not stored, so a restart resets them.
    lobby: Lobby | None = None
    ended: EndedGame | None = None  # until the next game is set up
    step: int = 0  # rises as the game moves on, so that a late command can be refused
    game_memory: object = None  # whatever the game in play remembers without logging it
    paused: bool = False  # the table was idle for so long that other people may be here now
    restarted: bool = False  # it was off for an unknown time, so a new night may have begun
    switched_on: Moment = Moment()
    left_at: Moment | None = None  # the last move before switching on, while its night is in doubt
    date_seen: Moment = Moment()  # the date as last checked, to notice when it is set
    new_group: bool = False  # strangers have come, so hilo.toml's names are not seated
    pin_tried_at: float = 0.0
    connected: frozenset[str] = frozenset()  # the phones that have the page open, seated or not
    waits: Mapping[str, Wait] = {}  # by seat
    left_out_at: Mapping[str, float] = {}  # by phone, when a game began without it
    used_at: float = 0.0  # when a player, the buttons or the owner last did anything
    acts: tuple[Act, ...] = ()  # what phones have done that has a limit, oldest first
    notices: tuple[Notice, ...] = ()  # the last few, oldest first

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those who are playing, or about to, each on the left of the one before."""
        if self.play:
            seated = self.play.seats
            return tuple([Seat.from_move(seated[player]) for player in self.play.game.players])
        return self.lobby.seats if self.lobby else ()

    @property
    def deserted(self) -> bool:
        """People have seats, and all of them are away."""
        people = {seat.id for seat in self.seats if not seat.bot}
        return bool(people) and people <= self.notes.away.keys()

    def phone_is_gone(self, player: str) -> bool:
        """A phone holds this seat, and does not have the page open."""
        holders = {phone for phone, seat in self.notes.phones.items() if seat == player}
        return bool(holders) and holders.isdisjoint(self.connected)

    def is_there(self, player: str) -> bool:
        return player not in self.notes.away and not self.phone_is_gone(player)

    def seat(self, player: str) -> Seat:
        """Anyone who has sat in the game in play."""
        assert self.play
        return Seat.from_move(self.play.seats[player])

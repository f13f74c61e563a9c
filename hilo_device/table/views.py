"""What may be known of the table: by the whole room, and by one seat."""

from functools import cached_property
from typing import NamedTuple

from hilo_device.frozen import FrozenStruct
from hilo_device.names import name_key
from hilo_device.table import authority, groups, phones, pin, presence, scoring, seating
from hilo_device.table.commands import BaseReason, Reason
from hilo_device.table.game_logic import GameView, UndoStep, logic_in_play
from hilo_device.table.house_records import Records
from hilo_device.table.nights import Night
from hilo_device.table.notes import SeatRequest
from hilo_device.table.notices import Notice
from hilo_device.table.outcome import Outcome
from hilo_device.table.presence import Presence
from hilo_device.table.seats import Seat
from hilo_device.table.standings import Standings
from hilo_device.table.state import TableState


class PublicView(FrozenStruct):
    """What anyone may see. It has no field for a secret."""

    step: int  # send it back with a command, to have that refused if it comes late
    seats: tuple[Seat, ...]  # in the game or the lobby, each on the left of the one before
    away: tuple[Seat, ...]  # those who have left this game
    last_group: tuple[Seat, ...]
    gathered: tuple[Seat, ...]  # `seats`, or with no game and no lobby the last group
    on_phones: frozenset[str]
    presence: Presence
    host: str | None
    asking: tuple[SeatRequest, ...]  # phones that wait for a yes to take over a seat
    group_in_doubt: bool  # ask whether these are the same people
    may_say_new_night: bool
    on_points: frozenset[str]  # seats that chose points
    seats_may_change: bool
    may_leave: frozenset[str]
    lobby: str | None
    in_play: GameView | None
    takes_bots: bool
    undo: UndoStep | BaseReason  # what the buttons would take back, or why they cannot
    has_pin: bool
    first_start: bool  # nothing is played until the table is told where it is
    outcome: Outcome | None  # of a game that is over, or has just been closed
    ended: str | None  # the game that has just been closed
    records_tonight: Records
    records: Records
    standings: Standings
    unsigned: tuple[scoring.Unsigned, ...]  # records that wait for initials
    notices: tuple[Notice, ...]

    def seat(self, player: str) -> Seat:
        return next(seat for seat in (*self.seats, *self.away) if seat.id == player)

    @property
    def bots(self) -> frozenset[str]:
        return frozenset(seat.id for seat in self.seats if seat.bot)


class SeatView(NamedTuple):
    public: PublicView
    seat: str
    private: object  # what the game in play shows to this seat alone, in the game's own type
    undo: UndoStep | BaseReason  # what this seat would take back, or why it cannot

    def __repr__(self) -> str:
        return f"SeatView(seat={self.seat!r})"  # so that no log line can show a secret


class Views:
    """Every view of one state."""

    def __init__(self, state: TableState) -> None:
        self._state = state
        # The phones' server uses these to decide who may see what.
        self.phones = state.notes.phones
        self.phone_code = "" if state.notes.place == "asking" else state.notes.phone_code
        self.requests, self.shut_out = state.notes.requests, state.notes.shut_out
        self.boards = state.notes.boards
        # MQTT uses these for the records that tables share.
        played = state.notes.played
        self.played_at = played.date if played else None

    @property
    def struck(self) -> tuple[str, ...]:
        return tuple(map(name_key, self._state.notes.struck))

    @cached_property
    def public(self) -> PublicView:
        state = self._state
        logic = logic_in_play(state) if state.play else None
        seats, may_change = state.seats, seating.seats_may_change(state)
        everyone, here = logic.everyone(state) if logic else (), {seat.id for seat in seats}
        over = state.play and state.play.game.over
        return PublicView(
            step=state.step,
            seats=seats,
            away=tuple(state.seat(player) for player in everyone if player not in here),
            last_group=state.notes.group,
            gathered=phones.gathered(state),
            on_phones=frozenset(state.notes.phones.values()),
            presence=presence.view(state),
            host=authority.host(state),
            asking=phones.asking(state),
            group_in_doubt=groups.group_in_doubt(state),
            may_say_new_night=groups.may_say_new_night(state),
            on_points=state.notes.points,
            seats_may_change=may_change,
            may_leave=seating.may_leave(state) if may_change else frozenset(),
            lobby=state.lobby.kind if state.lobby else None,
            in_play=logic.view(state) if logic else None,
            takes_bots=seating.takes_bots(state),
            undo=logic.undo_step(state, None) if logic else Reason.NOTHING_TO_UNDO,
            has_pin=pin.is_locked(state),
            first_start=state.notes.place == "asking",
            outcome=logic.outcome(state) if logic and over else state.ended and state.ended.outcome,
            ended=state.ended.kind if state.ended else None,
            records_tonight=state.notes.records_tonight,
            records=state.notes.records,
            standings=scoring.standings(state),
            unsigned=scoring.unsigned(state),
            notices=state.notices,
        )

    @property
    def nights(self) -> tuple[Night, ...]:
        """For the owner alone: tonight, and then each night before."""
        return self._state.notes.tonight, *self._state.notes.past_nights

    @property
    def left_out(self) -> tuple[str, ...]:
        """Phones with no seat that need no code."""
        return tuple(self._state.notes.left_out)

    def host_may_give(self, seat: str) -> bool:
        return authority.host_may_give(self._state, seat)

    def of_seat(self, seat: str) -> SeatView:
        state = self._state
        if state.play is None:
            return SeatView(self.public, seat, None, Reason.NOTHING_TO_UNDO)
        logic = logic_in_play(state)
        return SeatView(self.public, seat, logic.private(state, seat), logic.undo_step(state, seat))

"""The commands of Hi-Lo-In: betting, in any order of seats, and then the roll."""

from collections.abc import Mapping
from itertools import takewhile

from hilo_device.engine.moves import Joined, Left
from hilo_device.games.dice.moves import (
    Corrected,
    Done,
    Read,
    Refilled,
    Rolled,
    Source,
    Staked,
    ThrowBegan,
)
from hilo_device.games.dice.rules import DiceGame, DiceRules, SureWin
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.games.dice.spots import Roll
from hilo_device.games.dice.table import (
    LOGIC,
    DiceReason,
    changes_made,
    dice_play,
    lock_bets,
    lock_if_all_ready,
    may_have_been_thrown,
    may_lock,
    opening,
    place_bots_bets,
    refill_chips,
    table_roll,
    thrower,
    waiting_for,
)
from hilo_device.table.change import Change, Command
from hilo_device.table.commands import Reason, Refusal, Role, require
from hilo_device.table.ending import seats_in_lobby, start
from hilo_device.table.notices import Happening

MOST_CHANGES = 200  # of bets, by one seat in one round; undo keeps each in memory


class StartDice(Command):
    """Start Hi-Lo-In. With no rules given, they come from the settings."""

    rules: DiceRules | None = None

    def apply(self, change: Change) -> None:
        seats, usual = seats_in_lobby(change, "dice"), change.state.settings.of(DiceSettings)
        start(change, opening(seats, usual.starting_chips, self.rules or usual.rules), seats)


class SetStakes(Command):
    """New totals by spot; 0 withdraws a bet. Sending them twice changes nothing."""

    seat: str
    stakes: Mapping[str, int]

    def apply(self, change: Change) -> None:
        game = _open_game(change, self.seat)
        new = [(self.seat, s, n) for s, n in self.stakes.items() if n != game.stake(self.seat, s)]
        if new:
            _require_room(change, self.seat)
            try:
                change.make(Staked(tuple(new)))
            except SureWin:
                raise Refusal(DiceReason.SURE_WIN) from None


class TakeRefill(Command):
    seat: str

    def apply(self, change: Change) -> None:
        _open_game(change, self.seat)
        change.make(Refilled(self.seat, refill_chips(dice_play(change.state), self.seat)))


class SetDone(Command):
    """A seat has finished betting, or wants to go on."""

    seat: str
    done: bool = True

    def apply(self, change: Change) -> None:
        _open_game(change, self.seat)
        play = dice_play(change.state)
        # Straight after a roll, log it even if nothing changes, as that opens the next round.
        if (self.seat in play.done) != self.done or play.since_roll.showing:
            if not self.done:
                _require_room(change, self.seat)
            change.make(Done((self.seat,), self.done))


class Ready(Command):
    """As `SetDone`, but the last seat to say it locks the bets, if there are any."""

    seat: str

    def apply(self, change: Change) -> None:
        SetDone(self.seat).apply(change)
        lock_if_all_ready(change)


class GoRound(Command):
    """Ask every seat for its bets, from the first."""

    roles = (Role.BUTTONS,)

    def apply(self, change: Change) -> None:
        change.make(Done(_open_game(change).players, False))


class RepeatRound(Command):
    """Everyone's last bets again, locked. Betting stays open if a seat has yet to bet.

    Those on phones repeat their own.
    """

    roles = (Role.BUTTONS,)

    except_seat: str | None = None  # one that wants to change its bets

    def apply(self, change: Change) -> None:
        game, bots = _open_game(change, self.except_seat), dice_play(change.state).bots
        notes = change.state.notes
        others = {*bots, self.except_seat, *notes.phones.values(), *notes.away}
        people = [player for player in game.bettors if player not in others]
        if stakes := [(p, s, n) for p in people for s, n in game.repeatable(p).items()]:
            change.make(Staked(tuple(stakes)))
        bets = dice_play(change.state).game.bets
        if bets or bots or not game.players or self.except_seat:
            passed = {p for p in people if p not in game.previous and not game.just_banked(p)}
            change.make(Done(tuple(p for p in people if p in bets or p in passed)))
        else:
            change.make(Done(tuple(people), False))
        if not waiting_for(change.state):
            _lock(change)


class Lock(Command):
    """The buttons may lock at any time, and a seat once everyone is done."""

    def apply(self, change: Change) -> None:
        _open_game(change)
        require(
            change.actor.seat is None or not waiting_for(change.state), DiceReason.OTHERS_BETTING
        )
        _lock(change)


def _lock(change: Change) -> None:
    place_bots_bets(change)
    require(may_lock(change.state), DiceReason.NO_BETS)
    lock_bets(change)


def _require_room(change: Change, seat: str) -> None:
    """Limit how often a phone changes its bets in one round. The buttons have no limit."""
    changes = changes_made(change.state, seat)
    require(change.actor.seat is None or changes < MOST_CHANGES, DiceReason.TOO_MANY_CHANGES)


def _open_game(change: Change, seat: str | None = None) -> DiceGame:
    game = dice_play(change.state).game
    if seat is not None:
        change.require_seat(seat)
        require(seat not in change.state.notes.away, DiceReason.AWAY)
        require(seat != game.banker, DiceReason.BANKER_DOES_NOT_BET)
    require(not game.over, Reason.NOT_NOW)
    require(not game.locked, DiceReason.BETS_LOCKED)
    return game


class BeginThrow(Command):
    """Dice are moving, have landed badly, or are being keyed in. From here the bets stand."""

    roles = (Role.READER, Role.BUTTONS)

    def apply(self, change: Change) -> None:
        _require_locked(change)
        if not dice_play(change.state).thrown:
            change.make(ThrowBegan())


class ReportThrow(Command):
    """A reader's throw. This round's ticket must show that it came after the lock."""

    roles = (Role.READER,)

    roll: Roll
    ticket: int | None
    source: Source = "sensed"
    confirm: bool = False  # show the reading first; `PayReading` or `KeyInRoll` then settles

    def apply(self, change: Change) -> None:
        play = dice_play(change.state)
        if not (play.game.locked and self.ticket == play.ticket):
            resent = self.ticket is not None and play.game.recent[-1:] == (self.roll,)
            require(not resent, DiceReason.THROWN_ALREADY)
            raise Refusal(DiceReason.THROWN_TOO_EARLY if play.game.locked else DiceReason.BETS_OPEN)
        require(not play.reading, DiceReason.THROWN_ALREADY)
        if self.confirm:
            change.make(Read(self.roll))
        else:
            change.make(Rolled(self.roll, self.source))


class PayReading(Command):
    def apply(self, change: Change) -> None:
        roll = dice_play(change.state).reading
        if roll is None:
            raise Refusal(Reason.NOT_NOW)
        change.make(Rolled(roll, "sensed"))


class RollDice(Command):
    """The table rolls virtual dice."""

    def apply(self, change: Change) -> None:
        _require_locked(change)
        play = dice_play(change.state)
        # Once real dice are thrown, a phone may not roll instead. The buttons may, as someone
        # standing there can see that the reader has failed.
        require(
            not (play.reading or (change.actor.seat and may_have_been_thrown(change.state))),
            DiceReason.THROWN_ALREADY,
        )
        seat = change.actor.seat
        require(seat is None or thrower(change.state) in (None, seat), DiceReason.BANKER_THROWS)
        change.make(table_roll(change))


class KeyInRoll(Command):
    """Enter a roll of real dice. Phones may not, as nobody else could see what they entered."""

    roles = (Role.BUTTONS,)

    roll: Roll

    def apply(self, change: Change) -> None:
        _require_locked(change)
        require(change.state.settings.reader.kind != "table", Reason.NOT_ALLOWED)
        change.make(Rolled(self.roll, "keyed"))


class CorrectRoll(Command):
    roles = (Role.BUTTONS,)

    roll: Roll

    def apply(self, change: Change) -> None:
        play = dice_play(change.state)
        require(not play.game.locked, DiceReason.BETS_LOCKED)
        require(play.correctable, DiceReason.ROLL_STANDS)
        # Correcting rewinds to the roll. Bets made since are dropped, but not who came and went.
        since = takewhile(lambda earlier: not isinstance(earlier.move, Rolled), play.history())
        seating = [earlier.move for earlier in since if isinstance(earlier.move, Joined | Left)]
        change.make(Corrected(self.roll))
        for move in reversed(seating):
            if dice_play(change.state).game.over:  # what was taken for a tie ended the last lap
                break
            change.make(move)
            LOGIC.make_automatic_moves(change)
        change.tell(Happening.ROLL_FIXED)


def _require_locked(change: Change) -> None:
    require(dice_play(change.state).game.locked, DiceReason.BETS_OPEN)

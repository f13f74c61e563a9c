"""How Hi-Lo-In plugs into the table: whose bet it is, the bots' bets, the view and undo."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import ClassVar, NamedTuple

from hilo_device.engine.moves import Joined, Left, Undone
from hilo_device.engine.play import Play
from hilo_device.games.dice.advice import bot_stakes
from hilo_device.games.dice.moves import (
    DiceOpened,
    DicePlay,
    Done,
    Locked,
    Read,
    Refilled,
    RodeAgain,
    Rolled,
    SinceRoll,
    Staked,
    bettors,
)
from hilo_device.games.dice.rules import FEWEST_TO_BANK, DiceGame, DiceRules
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.games.dice.spots import FACES, Roll
from hilo_device.table.change import Change
from hilo_device.table.commands import BaseReason, Reason, Refusal, require
from hilo_device.table.game_logic import GameLogic, GameView, SeatChange, Undoable, UndoStep
from hilo_device.table.outcome import Outcome, awards, ranking
from hilo_device.table.seats import Seat
from hilo_device.table.state import TableState
from hilo_device.words import lazy_text

TICKETS = 2**30 - 1


class DiceReason(BaseReason):
    AWAY = lazy_text("That seat is away")
    BANKER_DOES_NOT_BET = lazy_text("The banker does not bet")
    BANKER_THROWS = lazy_text("The banker throws")
    TOO_FEW_TO_BANK = lazy_text("Needs 2 players to bank")
    BETS_LOCKED = lazy_text("Bets are locked")
    BETS_OPEN = lazy_text("Too early: bets open")
    NO_BETS = lazy_text("Nobody has bet")
    OTHERS_BETTING = lazy_text("Others are betting")
    TOO_MANY_CHANGES = lazy_text("Too many changes")
    SURE_WIN = lazy_text("No risk-free bets")
    THROWN_TOO_EARLY = lazy_text("Too early: throw again")
    THROWN_ALREADY = lazy_text("The dice are thrown")  # a second throw for one round
    ROLL_STANDS = lazy_text("Too late to fix the roll")
    DICE_THROWN = lazy_text("The dice are thrown")
    STAKES_CROSSED = lazy_text("Minimum is over maximum")
    STAKE_ABOVE_CHIPS = lazy_text("Too few starting chips")


class DiceUndo(Undoable):
    BET = (lazy_text("Undo the bet"), lazy_text("Undone: the bet"))
    LOCK = (lazy_text("Unlock the bets"), lazy_text("Bets unlocked"))
    REFILL = (lazy_text("Undo the refill"), lazy_text("Undone: the refill"))


class TakenBack(NamedTuple):
    """How many of its changes each seat has undone in one round."""

    round: int
    counts: Mapping[str, int]


class DiceView(GameView):
    kind = "dice"

    game: DiceGame
    waiting_for: tuple[str, ...]  # people who are not done betting, in seat order
    refill: int  # the chips that a refill gives to someone with no debt
    thrower: str | None  # the one seat that may roll; None if any may
    may_lock: bool  # there is something to roll for
    ticket: int | None  # while bets are locked, what the reader stamps its throws with
    throw_begun: bool
    reading: Roll | None  # what the camera read, not yet paid
    correctable: bool  # the last roll may be keyed in again

    def refill_for(self, player: str) -> int:
        return self.refill + _debt(self.game, player)


class DiceLogic(GameLogic):
    kind = "dice"
    has_bots = True
    clashing_settings: ClassVar = {
        (("dice", "min_stake"), ("dice", "max_stake")): DiceReason.STAKES_CROSSED,
        (("dice", "min_stake"), ("dice", "starting_chips")): DiceReason.STAKE_ABOVE_CHIPS,
    }

    def view(self, state: TableState) -> DiceView:
        play = dice_play(state)
        return DiceView(
            game=play.game,
            showing_result=play.since_roll.showing,
            runs=play.feats.runs,
            waiting_for=waiting_for(state),
            refill=_usual_refill(play),
            thrower=thrower(state),
            may_lock=may_lock(state),
            ticket=play.ticket,
            throw_begun=play.thrown,
            reading=play.reading,
            correctable=play.ticket is None and play.since_roll.correctable,
        )

    def position(self, state: TableState) -> object:
        # Bets are left out, so that seats which bet at the same time do not refuse each other.
        play = dice_play(state)
        game = play.game
        return game.rounds, game.recent[-1:], game.banker, play.ticket, play.reading

    def make_automatic_moves(self, change: Change) -> None:
        """A returning seat's stakes ride again. A bot bets once those before it are done."""
        play = dice_play(change.state)
        if isinstance(play.move, Joined) and play.move.player in play.game.lifted:
            change.make(RodeAgain(play.move.player))
        play, waiting = dice_play(change.state), waiting_for(change.state)
        if self.between_turns(change.state) and not play.since_roll.showing:
            place_bots_bets(change, before=waiting[0] if waiting else None)

    def outcome(self, state: TableState) -> Outcome:
        play = dice_play(state)
        game = play.game
        scores = {state.seat(player): game.standing(player) for player in game.chips if game.rounds}
        places = ranking(scores, game.contenders, lowest_wins=False)
        return Outcome(True, places, awards(play, list(scores), state.notes))

    def again(self, change: Change, ended: Play, seats: Sequence[Seat]) -> DiceOpened:
        assert isinstance(ended, DicePlay)
        rules = ended.opened.rules
        if not change.state.settings.of(DiceSettings).sure_wins:
            rules = replace(rules, sure_wins=False)  # a game of an older release allowed them
        return opening(seats, _starting_chips(ended), rules)

    def everyone(self, state: TableState) -> tuple[str, ...]:
        return tuple(dice_play(state).game.chips)

    def fewest_to_go_on(self, state: TableState) -> int:
        return FEWEST_TO_BANK if dice_play(state).game.banker else self.fewest_seats

    def between_turns(self, state: TableState) -> bool:
        game = dice_play(state).game
        return not (game.locked or game.over)

    def starting_chips(self, state: TableState) -> int:
        return _starting_chips(dice_play(state))

    def awaited(self, state: TableState) -> Sequence[str]:
        game = dice_play(state).game
        if game.locked:
            banker = thrower(state)
            return (banker,) if banker and not may_have_been_thrown(state) else ()
        return game.bettors if game.banker and not may_lock(state) else waiting_for(state)

    def can_go_on_without(self, state: TableState, seat: str) -> bool:
        return any(state.is_there(s.id) for s in state.seats if not s.bot and s.id != seat)

    def go_on_without(self, change: Change, seat: str) -> None:
        if dice_play(change.state).game.locked:  # the banker is slow to throw
            change.make(table_roll(change))
            return
        _withdraw(change, seat)
        change.make(Done((seat,)))
        lock_if_all_ready(change)

    def went_away(self, change: Change, seat: str) -> None:
        if not self.between_turns(change.state):
            return
        _withdraw(change, seat)
        state = change.state
        there = {seat.id for seat in state.seats if not seat.bot} - state.notes.away.keys()
        if there.intersection(state.notes.phones.values()):  # the buttons lock for themselves
            lock_if_all_ready(change)

    def lets_leavers_go(self, state: TableState) -> bool:
        """Not straight after a roll, as that would take its result off the screens."""
        return self.between_turns(state) and not isinstance(dice_play(state).move, Rolled)

    def undo_step(self, state: TableState, seat: str | None) -> UndoStep | BaseReason:
        play = dice_play(state)
        if play.thrown:
            return DiceReason.DICE_THROWN
        if seat is not None and seat == play.game.banker:
            return Reason.NOTHING_TO_UNDO
        if seat is not None:
            return DiceReason.BETS_LOCKED if play.game.locked else _own_step(play.since_roll, seat)
        for moves, earlier in enumerate(play.history(), 1):
            move, seats = earlier.move, bettors(earlier.move)
            if isinstance(move, Rolled):
                return DiceReason.ROLL_STANDS
            if not seats <= earlier.bots:
                only = min(seats) if len(seats) == 1 else None
                return UndoStep(_OWN_MOVES[type(move)], only, moves)
            if type(move) in _SHARED_MOVES:
                return UndoStep(_SHARED_MOVES[type(move)], None, moves)
        return Reason.NOTHING_TO_UNDO

    def undo(self, change: Change, step: UndoStep) -> None:
        seat = change.actor.seat
        undone = [play.move for play in islice(dice_play(change.state).history(), step.moves)]
        made = changes_made(change.state, seat) if seat else 0
        change.make(Undone(step.moves))
        if seat is None:
            return
        # Undo works only from the end of the log, so it took back other seats' later moves too.
        # Make those again.
        for move in reversed(undone):
            if isinstance(move, Staked):
                if others := tuple(stake for stake in move.stakes if stake[0] != seat):
                    change.make(Staked(others))
            elif seat not in bettors(move):
                change.make(move)
        if seat in dice_play(change.state).done:
            change.make(Done((seat,), False))
        # Undo rewinds the count of changes too, so remember the ones that it took back.
        taken_back = _taken_back(change.state)
        lost = max(0, made - changes_made(change.state, seat))
        counts = {**taken_back.counts, seat: taken_back.counts.get(seat, 0) + lost}
        change.update(game_memory=taken_back._replace(counts=counts))

    def require_host_may_end(self, state: TableState) -> None:
        require(not may_have_been_thrown(state), DiceReason.THROWN_ALREADY)

    def before_closing(self, change: Change) -> None:
        """Settle a throw that has begun, so that ending the game cannot win back a losing bet."""
        play = dice_play(change.state)
        if play.thrown:
            change.make(Rolled(play.reading, "sensed") if play.reading else table_roll(change))

    def upgrade(self, change: Change, play: Play) -> None:
        """Format 1, which logged no seats, did not log a reading or who was done betting."""
        assert isinstance(play, DicePlay)
        if play.seats:
            return
        match change.state.notes.outdated.get("reading"), play.move:
            case [play.ticket, a, b, red], _ if play.ticket and all(
                n in FACES for n in (a, b, red)
            ):
                change.make(Read(Roll((a, b), red)))
            case _, Staked(stakes=[*_, (player, _, _)]) | Refilled(player):
                change.make(Done(play.game.players[: play.game.players.index(player)]))


_OWN_MOVES = {Staked: DiceUndo.BET, Refilled: DiceUndo.REFILL}
_SHARED_MOVES = {Locked: DiceUndo.LOCK, Joined: SeatChange.JOINING, Left: SeatChange.LEAVING}


def dice_play(state: TableState) -> DicePlay:
    if not isinstance(state.play, DicePlay):
        raise Refusal(Reason.NOT_NOW)
    return state.play


def waiting_for(state: TableState) -> tuple[str, ...]:
    play = dice_play(state)
    finished = {*play.bots, *play.done, *state.notes.away}
    return tuple(player for player in play.game.bettors if player not in finished)


def thrower(state: TableState) -> str | None:
    """The banker throws. For a bot or an away seat, which banks all the same, anyone may."""
    play = dice_play(state)
    banker = play.game.banker
    return None if banker in play.bots or banker in state.notes.away else banker


def may_lock(state: TableState) -> bool:
    """A roll needs a bet, unless a player banks: then passing must not stop the bank going round.

    Even then it needs somebody there who could have bet.
    """
    game = dice_play(state).game
    if game.bets or not game.players:
        return True
    return game.banker is not None and not state.notes.away.keys() >= set(game.bettors)


def lock_bets(change: Change) -> None:
    change.make(Locked(1 + change.randrange(TICKETS)))


def lock_if_all_ready(change: Change) -> None:
    if not waiting_for(change.state):
        place_bots_bets(change)
        if may_lock(change.state):
            lock_bets(change)


def _withdraw(change: Change, seat: str) -> None:
    """Take back a seat's new bets, and leave what rides."""
    game = dice_play(change.state).game
    if game.has_new_bet(seat):
        change.make(Staked(tuple((seat, s, game.riding_stake(seat, s)) for s in game.bets[seat])))


def changes_made(state: TableState, seat: str) -> int:
    """How often a seat has changed its bets in this round, with the changes that it undid."""
    standing = dice_play(state).since_roll.changes
    return standing.get(seat, 0) + _taken_back(state).counts.get(seat, 0)


def _taken_back(state: TableState) -> TakenBack:
    memory, rounds = state.game_memory, dice_play(state).game.rounds
    if isinstance(memory, TakenBack) and memory.round == rounds:
        return memory
    return TakenBack(rounds, {})


def may_have_been_thrown(state: TableState) -> bool:
    """Dice that are keyed in lie on the table, for all to see, before the table hears of them."""
    play = dice_play(state)
    return play.thrown or (play.game.locked and state.settings.reader.kind == "keyed")


def refill_chips(play: DicePlay, player: str) -> int:
    """A refill also clears what banking has left a player owing."""
    return _usual_refill(play) + _debt(play.game, player)


def _usual_refill(play: DicePlay) -> int:
    return max(_starting_chips(play), play.game.rules.smallest_stake)


def _debt(game: DiceGame, player: str) -> int:
    return max(0, -game.chips.get(player, 0))


def opening(seats: Sequence[Seat], chips: int, rules: DiceRules) -> DiceOpened:
    if not seats:
        # With real chips, the table cannot tell who banks or who has won.
        rules = replace(rules, rounds=None, bank="table")
    require(rules.bank == "table" or len(seats) >= FEWEST_TO_BANK, DiceReason.TOO_FEW_TO_BANK)
    bots = tuple(seat.id for seat in seats if seat.bot)
    return DiceOpened({seat.id: chips for seat in seats}, rules, bots)


def table_roll(change: Change) -> Rolled:
    first, second, red = (change.draw("die", FACES) for _ in range(3))
    return Rolled(Roll((first, second), red), "table")


def place_bots_bets(change: Change, before: str | None = None) -> None:
    """Bet for each bot that has not yet bet this round, up to the seat `before`."""
    play = dice_play(change.state)
    players = play.game.bettors
    for bot in players[: players.index(before) if before else None]:
        if bot not in play.bots:
            continue
        if dice_play(change.state).game.broke(bot):
            change.make(Refilled(bot, refill_chips(dice_play(change.state), bot)))
        game = dice_play(change.state).game
        if not game.has_new_bet(bot) and (stakes := bot_stakes(game, bot, change.randrange)):
            change.make(Staked(tuple((bot, spot, total) for spot, total in stakes.items())))


def _starting_chips(play: DicePlay) -> int:
    return max(play.opened.chips.values(), default=0)


def _own_step(since: SinceRoll, seat: str) -> UndoStep | BaseReason:
    if seat not in since.latest:
        return DiceReason.ROLL_STANDS if since.roll else Reason.NOTHING_TO_UNDO
    move, moves_before = since.latest[seat]
    if isinstance(move, Joined):
        return Reason.NOTHING_TO_UNDO
    return UndoStep(_OWN_MOVES[type(move)], seat, since.moves - moves_before)


LOGIC = DiceLogic()

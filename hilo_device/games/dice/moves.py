"""Hi-Lo-In's stored moves, and the play that applies them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self, final

from hilo_device.engine.feats import Feat, Feats
from hilo_device.engine.moves import Closed, Joined, Left, Move, Opened
from hilo_device.engine.play import GameLog, Play
from hilo_device.engine.rules import IllegalMove, changed
from hilo_device.games.dice.advice import allows_sure_win
from hilo_device.games.dice.rules import DiceGame, DiceRules, Settlement
from hilo_device.games.dice.spots import Roll
from hilo_device.words import lazy_text, say, say_n

# Rolls by "table" and "firmware" are final; "keyed" and "sensed" ones can be corrected.
Source = Literal["table", "firmware", "keyed", "sensed"]
CORRECTABLE: tuple[Source, ...] = ("keyed", "sensed")  # only these can have been misread


class DiceOpened(Opened):
    chips: Mapping[str, int]  # empty when the table plays with physical chips
    rules: DiceRules
    bots: tuple[str, ...] = ()


class Staked(Move):
    """New totals for (player, spot), set in order and undone as one."""

    stakes: tuple[tuple[str, str, int], ...]


class Refilled(Move):
    player: str
    chips: int


class RodeAgain(Move):
    """Someone who left with stakes riding has sat down again, and they are back on the mat."""

    player: str


class Locked(Move):
    ticket: int  # a reader's throw settles this round only if it carries the same ticket


class Rolled(Move):
    roll: Roll
    source: Source


class Corrected(Move):
    """The last roll was misread: reverse it and all since, and settle by this one."""

    roll: Roll


class Done(Move):
    """These seats have finished betting, or with `done` false will bet again."""

    players: tuple[str, ...]
    done: bool = True


class ThrowBegan(Move):
    """Dice were thrown for these locked bets, so the bets can no longer be undone."""


class Read(Move):
    """What the camera read. It is shown for a moment before it pays."""

    roll: Roll


class DiceFeat(Feat):
    BEST_WIN = (
        "best-win",
        lazy_text("Big win"),
        lambda n: say("+{score} in one round", score=n),
        1,
    )
    LONG_SHOT = (
        "long-shot",
        lazy_text("Long shot"),
        lambda n: say("A win at {score}:1", score=n),
        5,
    )
    WIN_RUN = (
        "win-run",
        lazy_text("On a roll"),
        lambda n: say_n("{count} win in a row", "{count} wins in a row", n),
        2,
    )


class SinceRoll(NamedTuple):
    """A summary of the moves since the last roll, so that undo need not search through them."""

    roll: Rolled | None = None  # None in the first round
    moves: int = 0
    # Each player's last bet, refill or joining, and how many moves came before it.
    latest: Mapping[str, tuple[Move, int]] = {}
    # How often each player has bet, or taken back being done.
    changes: Mapping[str, int] = {}
    showing: bool = False  # the roll is still on show, as people have only come or gone since

    @property
    def correctable(self) -> bool:
        return self.roll is not None and self.roll.source in CORRECTABLE

    def after(self, move: Move) -> "SinceRoll":
        if isinstance(move, Rolled):
            return SinceRoll(move, showing=True)
        own = {move.player} if isinstance(move, Joined) else bettors(move)
        changing = move.players if isinstance(move, Done) and not move.done else bettors(move)
        return SinceRoll(
            self.roll,
            self.moves + 1,
            {**self.latest, **dict.fromkeys(own, (move, self.moves))},
            {**self.changes, **{player: self.changes.get(player, 0) + 1 for player in changing}},
            self.showing and isinstance(move, Joined | Left | RodeAgain),
        )


NO_MOVES = SinceRoll()


def bettors(move: Move) -> set[str]:
    if isinstance(move, Staked):
        return {player for player, _, _ in move.stakes}
    return {move.player} if isinstance(move, Refilled) else set()


@final
@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DicePlay(Play):
    kind = "dice"

    game: DiceGame
    opened: DiceOpened
    ticket: int | None = None  # the `Locked` move's ticket, while bets are locked
    done: frozenset[str] = frozenset()
    thrown: bool = False
    reading: Roll | None = None
    since_roll: SinceRoll = NO_MOVES

    @classmethod
    def open(cls, move: DiceOpened) -> Self:
        game = DiceGame.start(move.chips, move.rules)
        feats = Feats({}, {}, sets_records=not allows_sure_win(move.rules))
        return cls(opened=move, game=game, move=move, bots=frozenset(move.bots), feats=feats)

    @property
    def irreversible(self) -> bool:
        return isinstance(self.move, Rolled | ThrowBegan | Read)

    @property
    def correctable(self) -> "DicePlay | None":
        """The play just after the last roll, if that roll may be corrected."""
        if not self.since_roll.correctable:
            return None
        return next(play for play in self.history() if isinstance(play.move, Rolled))

    def _then(self, move: Move, game: object, **changes: object) -> Self:
        return super()._then(move, game, since_roll=self.since_roll.after(move), **changes)

    def _apply(self, move: Move) -> "DicePlay":
        game = self.game
        match move:
            case Staked(stakes):
                for player, spot, total in stakes:
                    game = game.draft(player, spot, total)
                players = bettors(move)
                for player in players:
                    game = game.checked(player)
                return self._then(move, game, done=self.done - players)
            case Done(players, done):
                others = self.done.difference(players)
                return self._then(move, game, done=others.union(players) if done else others)
            case Refilled(player, chips):
                return self._then(move, game.refill(player, chips))
            case RodeAgain(player):
                return self._then(move, game.ride_again(player))
            case Locked(ticket):
                return self._then(move, game.lock(), ticket=ticket)
            case ThrowBegan() | Read() | Rolled() if not game.locked:
                raise IllegalMove("bets are locked before the roll")
            case ThrowBegan():
                return self._then(move, game, thrown=True)
            case Read(roll):
                return self._then(move, game, thrown=True, reading=roll)
            case Rolled(roll):
                settled = game.settle(roll)
                assert settled.last
                return self._then(
                    move,
                    settled,
                    before=changed(
                        self, before=None
                    ),  # drop older history, which undo cannot reach
                    feats=_scored(self.feats, settled, settled.last),
                    ticket=None,
                    done=frozenset(),
                    thrown=False,
                    reading=None,
                )
            case Corrected(roll):
                rolled = self.correctable
                if rolled is None or rolled.before is None:
                    raise IllegalMove("only a keyed-in or sensed roll can be corrected")
                return self._back_to(rolled.before).apply(Rolled(roll, "keyed"))
            case Joined(player, after, chips):
                return self._then(move, game.join(player, chips, after))
            case Left(player):
                # A banker's leaving clears the mat, so everyone bets again.
                done_betting = frozenset() if player == game.banker else self.done - {player}
                return self._then(move, game.leave(player), done=done_betting)
            case Closed():
                return self._then(move, game if game.over else game.close(), ticket=None)
        raise IllegalMove(f"{type(move).__name__} is no move of Hi-Lo-In")


def _scored(feats: Feats, game: DiceGame, last: Settlement) -> Feats:
    for player in game.previous:
        if net := last.net(player):  # a tie neither lengthens a run nor ends it
            feats = feats.run(DiceFeat.WIN_RUN, player, net > 0).at_least(
                DiceFeat.BEST_WIN, player, net
            )
    for paid in last.payments:
        if paid.outcome == "win":
            feats = feats.at_least(DiceFeat.LONG_SHOT, paid.player, int(game.rules.pays(paid.spot)))
    return feats


LOG = GameLog(
    DicePlay,
    moves={
        "dice": DiceOpened,
        "staked": Staked,
        "locked": Locked,
        "rolled": Rolled,
        "corrected": Corrected,
        "refilled": Refilled,
        "rode-again": RodeAgain,
        "done": Done,
        "throw-began": ThrowBegan,
        "read": Read,
    },
    feats=tuple(DiceFeat),
    recorded=(DiceFeat.BEST_WIN, DiceFeat.WIN_RUN),
)

"""Hi-Lo-In's stored moves, and the play that applies them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple, Self, final

from hilo_device.engine.feats import Feat, Feats
from hilo_device.engine.moves import Closed, Joined, Left, Move, Opened
from hilo_device.engine.play import Play
from hilo_device.engine.rules import IllegalMove, changed
from hilo_device.games.dice.advice import allows_sure_win
from hilo_device.games.dice.rules import DiceGame, DiceRules, Settlement
from hilo_device.games.dice.spots import Roll

# Rolls by "table" and "firmware" are final; "keyed" and "sensed" ones can be corrected.
Source = Literal["table", "firmware", "keyed", "sensed"]
CORRECTABLE: tuple[Source, ...] = ("keyed", "sensed")  # only these can have been misread


class DiceOpened(Opened):
    chips: Mapping[str, int]  # empty when the table plays with physical chips
    rules: DiceRules
    bots: tuple[str, ...] = ()

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        payouts = {spot: Fraction(*pays) for spot, pays in fields["rules"]["payouts"].items()}
        rules = DiceRules(**fields["rules"] | {"payouts": payouts})
        return super().from_fields(fields | {"rules": rules})


class Staked(Move):
    """New totals for (player, spot), set in order and undone as one."""

    stakes: tuple[tuple[str, str, int], ...]


class Refilled(Move):
    player: str
    chips: int


class Locked(Move):
    ticket: int  # a reader's throw settles this round only if it carries the same ticket


class _WithRoll(Move):
    roll: Roll

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        return super().from_fields(fields | {"roll": Roll(**fields["roll"])})


class Rolled(_WithRoll):
    source: Source


class Corrected(_WithRoll):
    """The last roll was misread: reverse it and all since, and settle by this one."""


class Done(Move):
    """These seats have finished betting, or with `done` false will bet again."""

    players: tuple[str, ...]
    done: bool = True


class ThrowBegan(Move):
    """Dice were thrown under this lock, however they landed. The bets stand."""


class Read(_WithRoll):
    """What the camera read. It is shown for a moment before it pays."""


class SinceRoll(NamedTuple):
    roll: Rolled | None = None  # None in the first round
    moves: int = 0
    # Each player's last bet, refill or joining, and how many moves came before it.
    latest: Mapping[str, tuple[Move, int]] = {}
    # How often each player has bet, or taken back being done.
    changes: Mapping[str, int] = {}

    @property
    def correctable(self) -> bool:
        return self.roll is not None and self.roll.source in CORRECTABLE

    def after(self, move: Move) -> "SinceRoll":
        if isinstance(move, Rolled):
            return SinceRoll(move)
        own = {move.player} if isinstance(move, Joined) else bettors(move)
        changing = move.players if isinstance(move, Done) and not move.done else bettors(move)
        return SinceRoll(
            self.roll,
            self.moves + 1,
            {**self.latest, **dict.fromkeys(own, (move, self.moves))},
            {**self.changes, **{player: self.changes.get(player, 0) + 1 for player in changing}},
        )


NO_MOVES = SinceRoll()


def bettors(move: Move) -> set[str]:
    if isinstance(move, Staked):
        return {player for player, _, _ in move.stakes}
    return {move.player} if isinstance(move, Refilled) else set()


@final
@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DicePlay(Play[DiceGame]):
    opened: DiceOpened
    ticket: int | None = None  # while bets are locked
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
                    before=changed(self, before=None),  # only a correction goes back past a roll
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
                return self._then(move, game.leave(player), done=self.done - {player})
            case Closed():
                return self._then(move, game if game.over else game.close(), ticket=None)
        raise IllegalMove(f"{type(move).__name__} is no move of Hi-Lo-In")


def _scored(feats: Feats, game: DiceGame, last: Settlement) -> Feats:
    for player in game.previous:
        if net := last.net(player):  # a tie neither lengthens a run nor ends it
            feats = feats.run(Feat.WIN_RUN, player, net > 0).at_least(Feat.BEST_WIN, player, net)
    for paid in last.payments:
        if paid.outcome == "win":
            feats = feats.at_least(Feat.LONG_SHOT, paid.player, int(game.rules.pays(paid.spot)))
    return feats

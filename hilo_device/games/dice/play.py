"""Hi-Lo-In in play: the public game, and the ticket issued when bets were locked."""

from dataclasses import dataclass
from typing import Self, final

from hilo_device.games._base import IllegalMove, changed
from hilo_device.games.dice.chances import allows_sure_win
from hilo_device.games.dice.moves import (
    Corrected,
    DiceOpened,
    Done,
    Locked,
    Read,
    Refilled,
    Rolled,
    Staked,
    ThrowBegan,
)
from hilo_device.games.dice.rules import DiceGame, Settlement
from hilo_device.games.dice.since_roll import NO_MOVES, SinceRoll, bettors
from hilo_device.games.dice.spots import Roll
from hilo_device.games.feats import Feat, Feats
from hilo_device.games.moves import Closed, Joined, Left, Move
from hilo_device.games.play import Play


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

"""Streak's stored moves.

A card is drawn only once it has been called, and is stored in one move with that call. So there is
never a next card to leak, and a call that anyone has seen answered cannot be made again.
"""

from dataclasses import dataclass
from typing import Self

from hilo_device.engine.feats import Feat
from hilo_device.engine.moves import Closed, Joined, Left, Move, Opened
from hilo_device.engine.play import GameLog, Play
from hilo_device.engine.rules import IllegalMove
from hilo_device.games.streak.rules import Call, StreakGame
from hilo_device.words import lazy_text, say


class StreakOpened(Opened):
    players: tuple[str, ...]


class RunBegun(Move):
    player: str
    card: int


class Turned(Move):
    call: Call
    card: int


class RunPassed(Move):
    player: str


class StreakFeat(Feat):
    RUN = "streak-run", lazy_text("Longest run"), lambda n: say("A run of {score}", score=n), 2


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class StreakPlay(Play):
    kind = "streak"

    game: StreakGame

    @classmethod
    def open(cls, move: StreakOpened) -> Self:
        return cls(game=StreakGame.start(move.players), move=move, bots=frozenset())

    @property
    def irreversible(self) -> bool:
        return True

    def _apply(self, move: Move) -> Self:
        match move:
            case Turned(call, card):
                game, player = self.game.turn(call, card), self.game.runner
                assert player
                feats = self.feats.at_least(StreakFeat.RUN, player, game.runs[player])
                return self._then(move, game, feats=feats)
            case RunBegun(player, card):
                return self._then(move, self.game.deal(player, card))
            case RunPassed(player):
                return self._then(move, self.game.pass_over(player))
            case Joined(player, after):
                return self._then(move, self.game.join(player, after))
            case Left(player):
                return self._then(move, self.game.leave(player))
            case Closed():
                return self._then(move, self.game)
        raise IllegalMove(f"{type(move).__name__} is no move of Streak")


LOG = GameLog(
    StreakPlay,
    {"streak": StreakOpened, "run-begun": RunBegun, "turned": Turned, "run-passed": RunPassed},
    feats=(StreakFeat.RUN,),
    recorded=(StreakFeat.RUN,),
    records_after_restore=False,
)

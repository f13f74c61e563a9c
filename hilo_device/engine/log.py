"""A log of either game: the name of each kind of move, and replaying them."""

from collections.abc import Iterable

from hilo_device.engine import moves as shared
from hilo_device.engine.moves import Move
from hilo_device.engine.rules import IllegalMove
from hilo_device.games.cards import moves as cards
from hilo_device.games.cards.moves import CardPlay
from hilo_device.games.dice import moves as dice
from hilo_device.games.dice.moves import DicePlay

AnyPlay = CardPlay | DicePlay

# These names are on owners' disks. A new kind or field needs a new database.FORMAT, so that an
# older table knows to leave the file alone.
KINDS: dict[str, type[Move]] = {
    "cards": cards.CardsOpened,
    "dealt": cards.Dealt,
    "guessed": cards.Guessed,
    "answered": cards.Answered,
    "revealed": cards.Revealed,
    "recounted": cards.Recounted,
    "conceded": cards.Conceded,
    "answered-aloud": cards.AnsweredAloud,
    "called": cards.Called,
    "sip-limit": cards.SipLimit,
    "dice": dice.DiceOpened,
    "staked": dice.Staked,
    "locked": dice.Locked,
    "rolled": dice.Rolled,
    "corrected": dice.Corrected,
    "refilled": dice.Refilled,
    "done": dice.Done,
    "throw-began": dice.ThrowBegan,
    "read": dice.Read,
    "seated": shared.Seated,
    "joined": shared.Joined,
    "left": shared.Left,
    "undone": shared.Undone,
    "closed": shared.Closed,
}


def open_play(move: Move | None) -> AnyPlay:
    if isinstance(move, cards.CardsOpened):
        return CardPlay.open(move)
    if isinstance(move, dice.DiceOpened):
        return DicePlay.open(move)
    raise IllegalMove("a game starts with its opening")


def replay_moves(moves: Iterable[Move]) -> AnyPlay:
    play = open_play(next(rest := iter(moves), None))
    for move in rest:
        play = play.apply(move)
    return play

"""Two games that between them hold every kind of move, and short ways to store and read them.

format-1.db holds these same games, so they must not change.
"""

from contextlib import closing
from fractions import Fraction
from queue import SimpleQueue

from hilo_device.engine.moves import Closed, Joined, Left, Undone
from hilo_device.engine.play import replay_moves
from hilo_device.games import CardRules, DiceRules, Roll
from hilo_device.games.cards.moves import (
    Answered,
    CardsOpened,
    Conceded,
    Dealt,
    Guessed,
    Recounted,
    Revealed,
)
from hilo_device.games.dice.moves import Corrected, DiceOpened, Locked, Refilled, Rolled, Staked
from hilo_device.storage.background_writer import BackgroundWriter
from hilo_device.storage.journal import Journal
from hilo_device.storage.reading import stored_games

DATE = 1_800_000_000.0


def _hit(rank):
    return [Guessed(rank), Revealed(rank)]


CARDS = [
    CardsOpened(("Zoë", "Bo"), "Bo", CardRules(False, 3, "left", (6, 3)), "real", ("Bo",)),
    Joined("李", after="Zoë", bot=True),
    Dealt(9),
    Guessed(7),
    Answered("higher"),
    Guessed(10),
    Undone(1),
    *_hit(9),
    Recounted(found=9, missing=1),
    Left("李"),
    *[move for rank in [1, 1, *list(range(2, 11)) * 3] for move in _hit(rank)],
    Conceded(mercy=True),
    Closed(),
]
DICE = [
    DiceOpened(
        {"Zoë": 100, "Bo": 6},
        DiceRules("casino", "ride", "balanced", {"in": Fraction(7, 2)}, 2, 60),
    ),
    Staked((("Zoë", "hi", 6), ("Zoë", "doubles", 2), ("Bo", "lo", 6))),
    Locked(41),
    Rolled(Roll((5, 6), 1), "sensed"),
    Corrected(Roll((1, 2), 6)),
    Refilled("Bo", 100),
    Joined("Ann", chips=50),
    Staked((("Ann", "in", 4),)),
    Locked(42),
    Rolled(Roll((3, 4), 3), "firmware"),
    Staked((("Bo", "hi", 3),)),
]


class Store:
    """A journal with its writer, and the answers that it gave."""

    def __init__(self, folder, threaded=False):
        self.journal = Journal(folder)
        self.answers = []
        self._unread = SimpleQueue()
        self.writer = BackgroundWriter(self.journal, self._post, threaded)
        self.close = self.writer.close

    def _post(self, answer):
        self.answers.append(answer)
        self._unread.put(answer)

    def next_answer(self):
        return self._unread.get(timeout=60)

    def save(self, *moves, **notes):
        """Returns the fault, if any."""
        serial = self.writer.submit(moves, notes, DATE)
        assert self.answers[-1].serial == serial
        return self.answers[-1].fault


def fill(folder, *games, **notes):
    with closing(Store(folder)) as store:
        assert store.save(*(move for game in games for move in game), **notes) is None


def reopened(folder):
    with closing(Journal(folder)) as journal:
        return journal


def all_of(play):
    """Every field of a play, and of each that undo can reach."""
    return [vars(each) | {"before": None} for each in play.history()] if play else []


def resumes(journal, moves):
    return all_of(journal.play) == all_of(replay_moves(moves))


def games_in(folder):
    return [[move for _, move in game.moves] for game in stored_games(folder)]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def opened_cleanly(journal):
    return journal.fault is None and not journal.losses

"""What the TV shows, as data. The whole room sees it, so it has no field for a hidden card."""

from collections.abc import Mapping
from dataclasses import field
from typing import NamedTuple

from hilo_device.console.screens import NO_KEYS, Rows
from hilo_device.engine.rules import Game
from hilo_device.frozen import Frozen
from hilo_device.table.seats import Seat
from hilo_device.texts.feats import Champions, Honour, RecordList
from hilo_device.texts.seats import seat_name
from hilo_device.web.status import Invitation


class Standing(NamedTuple):
    """One line of a game's final ranking."""

    place: int | None  # tied players share a place; None for a player who is not ranked
    seat: Seat
    score: str


class Podium(NamedTuple):
    """The end of a game."""

    winners: tuple[Seat, ...]  # empty if the game was stopped early
    ranking: tuple[Standing, ...]
    awards: tuple[Honour, ...]
    standings: tuple[Standing, ...] = ()  # the group's, listed in place of `ranking`


class Reaction(NamedTuple):
    """A face that a guest has sent from their phone."""

    face: str
    seat: Seat
    number: int = 0  # it rises with each, so that the TV can tell which are new


class BoardBody(Frozen):
    """The base of a game's own additions to a board, such as a cursor."""

    def choice(self) -> str:
        """What is being chosen, for outputs that have only text."""
        return ""


class Board(Frozen):
    """One state of the TV. A scene gives the words, and `public.board` adds what all share."""

    headline: str  # whose move it is, or what just happened
    detail: str = ""  # a second line: a warning, the coach's advice, a lesson
    keys: tuple[str, str, str] = NO_KEYS  # what the three buttons do now
    buttons: tuple[str, str, str] = ("LOWER", "GUESS", "HIGHER")  # the three buttons' names
    game: Game | None = None  # it knows its players by their ids, which are never shown
    body: BoardBody | None = None  # what only that game's pictures understand
    seats: Mapping[str, Seat] = field(default_factory=dict)  # by id, even of players who left
    away: frozenset[str] = frozenset()  # the ids of those whom play goes on without
    player: str | None = None  # the id of whoever is to move
    result: bool = False  # the outcome of the last turn or round is on show
    big_win: bool = False  # the result on show is rare enough to celebrate
    countdown: int | None = None  # seconds until the table moves for the player
    choices: Rows = ()  # the rows of a menu or a summary. A label may begin with a seat's symbol
    chosen: int | None = None  # the highlighted row of `choices`; None for a summary
    tiles: tuple[tuple[str, ...], ...] = ()  # for each button, the lines of text on its tile
    podium: Podium | None = None
    champions: Champions | None = None  # of a night; `big_win` adds fireworks
    records: tuple[RecordList, ...] = ()
    status: tuple[str, ...] = ()  # small notes at the foot, such as faults
    language: str = "en"  # of the words that the TV adds itself
    invitation: Invitation | None = None  # how a phone joins; drawn only when no game is on show
    reactions: tuple[Reaction, ...] = ()  # the latest few
    demo: bool = False  # the game on show is a lesson's or the bots' demonstration
    attract: bool = False  # the table is idle, and is showing demonstrations and records
    asleep: bool = False  # the TV goes black

    def name(self, player: str) -> str:
        """The name to show. A lesson's made-up players have no seats, so their ids are used."""
        return seat_name(self.seats[player]) if player in self.seats else player

"""What the whole room may know. The TV is drawn from this alone, and it holds no hidden card."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any, NamedTuple

from hilo_device.console.screens import NO_KEYS, Rows
from hilo_device.frozen import Frozen
from hilo_device.table.seats import Seat
from hilo_device.texts.seats import seat_name
from hilo_device.web.status import Invitation


class Standing(NamedTuple):
    place: int | None  # shared by a tie; None for someone who cannot win
    seat: Seat
    score: str


class Honour(NamedTuple):
    """An award, or a house record."""

    title: str  # "Hot streak"
    what: str  # "4 hits running"
    who: str
    seats: tuple[Seat, ...] = ()  # for an award
    new_record: bool = False
    table: str = ""  # where a record was set, among several tables


class Podium(NamedTuple):
    """The end of a game."""

    winners: tuple[Seat, ...]  # empty if it was stopped early
    ranking: tuple[Standing, ...]
    awards: tuple[Honour, ...]


class RecordList(NamedTuple):
    title: str  # "Tonight"
    records: tuple[Honour, ...]


class BoardBody(Frozen):
    """The base of a game's own additions to a board, such as a cursor."""

    def choice(self) -> str:
        """What is being chosen, for outputs that have only text."""
        return ""


class Board(Frozen):
    headline: str  # whose move it is, or what just happened
    detail: str = ""  # a second line: a warning, the coach's advice, a lesson
    keys: tuple[str, str, str] = NO_KEYS  # what the three buttons do now
    buttons: tuple[str, str, str] = ("LOWER", "GUESS", "HIGHER")  # what this build calls them
    game: Any = None  # a game's public state. Its `players` are ids, which are never shown
    body: BoardBody | None = None  # what only that game's pictures understand
    seats: Mapping[str, Seat] = field(default_factory=dict)  # by id, with those who left
    player: str | None = None  # the id of whoever is to move
    result: bool = False  # the outcome of the last turn or round is on show
    big_win: bool = False  # the result on show is worth a fuss
    countdown: int | None = None  # seconds until the table answers for the dealer
    choices: Rows = ()  # an open menu, or a summary. A label may begin with a seat's symbol
    chosen: int | None = None
    tiles: tuple[tuple[str, ...], ...] = ()  # for each button, lines of what it chooses
    podium: Podium | None = None
    records: tuple[RecordList, ...] = ()
    status: tuple[str, ...] = ()  # the reader's state, and faults
    language: str = "en"  # for the words that the TV adds
    invitation: Invitation | None = None  # how a phone joins; shown where no game is
    demo: bool = False  # attract mode or a lesson, not a real game
    attract: bool = False  # any page of attract mode
    asleep: bool = False

    def name(self, player: str) -> str:
        """The players in a lesson have no seats."""
        return seat_name(self.seats[player]) if player in self.seats else player

"""What the main OLED says, as data. A `Screen` is public: only a `Peek` holds the hidden card."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from hilo_device.table.seats import SYMBOLS, Seat
from hilo_device.texts.seats import seat_name
from hilo_device.words import say

# One of the pictures in `views/oled/art.py`, such as "book", or a game's name for its own emblem.
Icon = str
# One of the named tuples below, or a game's own, which that game's `oled` part draws.
Body = tuple[object, ...]
Rows = tuple[tuple[str, str], ...]  # label, value
Faces = tuple[int, int, int]  # white, white, red; 0 is a face not yet known

NO_KEYS = ("", "", "")

# In text, these private-use characters stand for the seats' symbols.
SYMBOL_LETTERS = "".join(chr(0xE000 + symbol) for symbol in range(len(SYMBOLS)))

_T = TypeVar("_T")


class Poster(NamedTuple):
    """An icon, a large word and a sentence. With `pages`, one of several."""

    icon: Icon | None
    word: str
    text: str = ""
    page: int = 0
    pages: int = 0


class Listing(NamedTuple):
    rows: Rows
    chosen: int
    note: str = ""


class Tally(NamedTuple):
    rows: Rows
    note: str = ""


class Dial(NamedTuple):
    """One large value, changed with LOWER and HIGHER."""

    value: str
    note: str = ""


class PinEntry(NamedTuple):
    text: str
    wheel: str
    at: int


class Tile(NamedTuple):
    word: str  # large
    lines: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # small
    marked: bool = False  # what this player chose before


class Tiles(NamedTuple):
    """One choice above each of the three buttons."""

    tiles: tuple[Tile, ...]


class Fireworks(NamedTuple):
    names: tuple[str, ...]
    text: str
    frame: int


class Throw(NamedTuple):
    faces: Faces
    caption: str = ""
    cursor: int | None = None  # the die being keyed in
    tumbling: int = 0


class Pattern(NamedTuple):
    """A test card: a line round the panel's very edge, and the panel's name."""

    name: str


class Scan(NamedTuple):
    """A QR code, as tall as the screen. Its caption and the keys go beside it."""

    code: tuple[str, ...]
    caption: str
    large: str = ""


class Drift(NamedTuple):
    """The screen saver: a small reminder that wanders."""

    step: int
    faint: bool = False  # all but dark: only a sign that the table is on


class Screen(NamedTuple):
    title: str
    body: Body
    keys: tuple[str, str, str]  # what LOWER, GUESS and HIGHER do; empty is nothing
    who: str = ""  # whose move it is
    has_menu: bool = False  # holding GUESS opens it
    notice: str = ""  # covers the title for a moment
    badges: tuple[str, ...] = ()  # the reader's state, and faults


class Peek(NamedTuple):
    card: int
    suit: int
    on_pod: bool

    def __repr__(self) -> str:
        return "Peek(...)"


def suit_of(rank: int, left: int) -> int:
    """Suits are only for show: each card of a rank gets the next one, by how many are `left`."""
    return (rank + left) % 4


def tagged(seat: Seat) -> str:
    """The name behind its symbol, so that no two seats look alike however names are cut."""
    return SYMBOL_LETTERS[seat.symbol] + seat_name(seat)


def without_symbols(text: str) -> str:
    return text.translate(dict.fromkeys(map(ord, SYMBOL_LETTERS)))


def in_pages(items: Sequence[_T], most: int) -> list[tuple[_T, ...]]:
    """As few pages as hold them, evenly filled, so that none is left alone on the last."""
    pages = -(-len(items) // most)
    ends = [-(-len(items) * page // pages) for page in range(1, pages + 1)]
    return [tuple(items[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


def signed(chips: int) -> str:
    return f"{chips:+}" if chips else "0"


def translated(poster: Poster) -> Poster:
    """A constant poster, in the table's language."""
    return poster._replace(word=say(poster.word), text=say(poster.text))

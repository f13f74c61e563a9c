"""What the main OLED shows, as data. Anyone may see a `Screen`; only a `Peek` holds a secret."""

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
Faces = tuple[int, int, int]  # of three dice: white, white, red; 0 is a face not yet known

NO_KEYS = ("", "", "")

# In text, these private-use characters stand for the seats' symbols.
SYMBOL_LETTERS = "".join(chr(0xE000 + symbol) for symbol in range(len(SYMBOLS)))

_T = TypeVar("_T")


class Poster(NamedTuple):
    """An icon, a large word and a sentence. With `pages`, dots show which page it is."""

    icon: Icon | None
    word: str
    text: str = ""
    page: int = 0
    pages: int = 0


class Listing(NamedTuple):
    """A menu, with one row highlighted."""

    rows: Rows
    chosen: int
    note: str = ""


class Tally(NamedTuple):
    """Labels and their values, all on one screen."""

    rows: Rows
    note: str = ""


class Dial(NamedTuple):
    """One large value, changed with LOWER and HIGHER."""

    value: str
    note: str = ""


class PinEntry(NamedTuple):
    """The text entered so far, over a wheel of the characters that can come next."""

    text: str
    wheel: str
    at: int  # the index of the wheel's highlighted character


class Tile(NamedTuple):
    word: str  # in large letters
    lines: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # in tiny letters
    marked: bool = False  # this is what the player chose last time


class Tiles(NamedTuple):
    """One choice above each of the three buttons."""

    tiles: tuple[Tile, ...]


class Fireworks(NamedTuple):
    names: tuple[str, ...]
    text: str
    frame: int


class Throw(NamedTuple):
    """Three dice, over a caption."""

    faces: Faces
    caption: str = ""
    cursor: int | None = None  # the die being keyed in
    tumbling: int = 0  # frames until the dice land


class Pattern(NamedTuple):
    """A test card: a line round the display's very edge, and the display's name."""

    name: str


class Scan(NamedTuple):
    """A QR code, as tall as the screen. Its caption and the keys go beside it."""

    code: tuple[str, ...]
    caption: str
    large: str = ""


class Drift(NamedTuple):
    """The screen saver: a small reminder that moves at each step, so that no pixel burns in."""

    step: int
    faint: bool = False  # only tiny text, to show that the table is still on


class Screen(NamedTuple):
    title: str
    body: Body
    keys: tuple[str, str, str]  # what LOWER, GUESS and HIGHER do; empty if nothing
    who: str = ""  # whose move it is
    has_menu: bool = False  # holding GUESS opens the menu
    notice: str = ""  # covers the title for a moment
    badges: tuple[str, ...] = ()  # small boxes at the top right, such as a fault's


class Peek(NamedTuple):
    """The hidden card, shown to the dealer while they hold a button down."""

    card: int
    suit: int
    on_pod: bool  # show it on the dealer's own small display, and not on the main one

    def __repr__(self) -> str:
        return "Peek(...)"  # so that no log or traceback shows the card


def tagged(seat: Seat) -> str:
    """The seat's symbol and then its name, so that names that are cut short still differ."""
    return SYMBOL_LETTERS[seat.symbol] + seat_name(seat)


def without_symbols(text: str) -> str:
    return text.translate(dict.fromkeys(map(ord, SYMBOL_LETTERS)))


def in_pages(items: Sequence[_T], most: int) -> list[tuple[_T, ...]]:
    """Split items evenly over the fewest pages, so that the last page is not nearly empty."""
    pages = -(-len(items) // most)
    ends = [-(-len(items) * page // pages) for page in range(1, pages + 1)]
    return [tuple(items[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


def signed(chips: int) -> str:
    return f"{chips:+}" if chips else "0"


def translated(poster: Poster) -> Poster:
    """Translate a poster that was written in English before the language was known."""
    return poster._replace(word=say(poster.word), text=say(poster.text))

"""The games' own words, for every screen: cards, spots, and seats that have no name."""

from collections.abc import Iterable

from hilo_device.games.dice.spots import RED_FACES
from hilo_device.table.seats import SYMBOLS, Seat, SeatKind
from hilo_device.words import lazy_text, say, say_as

_RANKS = (
    lazy_text("Ace"),
    lazy_text("Two"),
    lazy_text("Three"),
    lazy_text("Four"),
    lazy_text("Five"),
    lazy_text("Six"),
    lazy_text("Seven"),
    lazy_text("Eight"),
    lazy_text("Nine"),
    lazy_text("Ten"),
    lazy_text("Jack"),
    lazy_text("Queen"),
    lazy_text("King"),
)
_SYMBOLS = (
    lazy_text("Heart"),
    lazy_text("Fish"),
    lazy_text("Sun"),
    lazy_text("Crown"),
    lazy_text("Tree"),
    lazy_text("Bolt"),
    lazy_text("Gem"),
    lazy_text("Moon"),
)
_SPOTS = {
    "hi": (lazy_text("Hi"), lazy_text("red above both whites")),
    "lo": (lazy_text("Lo"), lazy_text("red below both whites")),
    "in": (lazy_text("In"), lazy_text("red between the whites")),
    "no-hi": (lazy_text("No Hi"), lazy_text("a white shows 6")),
    "no-lo": (lazy_text("No Lo"), lazy_text("a white shows 1")),
    "no-in": (lazy_text("No In"), lazy_text("whites equal or adjacent")),
    "doubles": (lazy_text("Doubles"), lazy_text("the whites are equal")),
    "straight": (lazy_text("Straight"), lazy_text("three in a row")),
    "odd": (lazy_text("Odd"), lazy_text("all three are odd")),
    "even": (lazy_text("Even"), lazy_text("all three are even")),
    "skip-straight": (lazy_text("Skip Straight"), lazy_text("1-3-5 or 2-4-6")),
    "skip-odd": (lazy_text("Skip Odd"), lazy_text("exactly 1-3-5")),
    "skip-even": (lazy_text("Skip Even"), lazy_text("exactly 2-4-6")),
}


def rank_name(rank: int) -> str:
    return say(_RANKS[rank - 1])


def rank_sign(rank: int) -> str:
    """As in a card's corner."""
    if 2 <= rank <= 10:
        return str(rank)
    letters = {
        # Translators: the letter in the corner of an Ace, a Jack, a Queen and a King.
        1: say_as("card letter", "A"),
        11: say_as("card letter", "J"),
        12: say_as("card letter", "Q"),
        13: say_as("card letter", "K"),
    }
    return letters[rank]


def spot_label(spot: str) -> str:
    return say("Red {face}", face=RED_FACES[spot]) if spot in RED_FACES else say(_SPOTS[spot][0])


def spot_meaning(spot: str) -> str:
    if spot in RED_FACES:
        return say("red shows {face}", face=RED_FACES[spot])
    return say(_SPOTS[spot][1])


def symbol_name(symbol: int) -> str:
    return say(_SYMBOLS[symbol])


def is_unnamed(seat: Seat) -> bool:
    return seat.kind is SeatKind.GUEST and seat.name == SYMBOLS[seat.symbol]


def seat_name(seat: Seat) -> str:
    """A guest's is stored in English, and shown in any language."""
    return symbol_name(seat.symbol) if is_unnamed(seat) else seat.name


def seat_names(seats: Iterable[Seat]) -> str:
    return ", ".join(map(seat_name, seats))


def shown_seat(seat: Seat) -> Seat:
    return seat._replace(name=seat_name(seat))


def holder_name(name: str) -> str:
    """A house record keeps only a name, which for a guest is a symbol's."""
    return symbol_name(SYMBOLS.index(name)) if name in SYMBOLS else name

"""The names of seats and of playing cards, in the reader's language."""

from collections.abc import Iterable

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


def rank_name(rank: int) -> str:
    return say(_RANKS[rank - 1])


def rank_cell(rank: int) -> str | int:
    """For a spreadsheet: the number on a card that has one, and otherwise its name."""
    return rank if 2 <= rank <= 10 else rank_name(rank)


def rank_sign(rank: int) -> str:
    """The number or letter in a card's corner, such as "7" or "K"."""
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


def suit_of(rank: int, left: int) -> int:
    """A suit to draw, as the rules have none. It differs for each count of the rank `left`."""
    return (rank + left) % 4


def symbol_name(symbol: int) -> str:
    return say(_SYMBOLS[symbol])


def is_unnamed(seat: Seat) -> bool:
    return seat.kind is SeatKind.GUEST and seat.name == SYMBOLS[seat.symbol]


def seat_name(seat: Seat) -> str:
    """An unnamed guest goes by their symbol, whose name is stored in English and translated."""
    return symbol_name(seat.symbol) if is_unnamed(seat) else seat.name


def seat_names(seats: Iterable[Seat]) -> str:
    return ", ".join(map(seat_name, seats))


def shown_seat(seat: Seat) -> Seat:
    return seat._replace(name=seat_name(seat))

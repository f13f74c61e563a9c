"""The sentences of the table's notices. The phones' server words them too, with no table."""

from enum import Enum

from hilo_device.words import lazy_text


class Happening(Enum):
    """Each has a sentence for when a player did it, and one for when the table or its buttons did.

    In both, {name} is the seat that it happened to. {by} is the player who did it.
    """

    def __init__(self, by_player: str, by_table: str = "") -> None:
        self.by_player, self.by_table = by_player, by_table or by_player

    SAT = lazy_text("{name} joins by phone")
    SEAT_ASKED = lazy_text("A phone asks for a seat: {name}")
    SEAT_FREED = (
        lazy_text("{by} freed a seat: {name}"),
        lazy_text("Table freed a seat: {name}"),
    )
    SEAT_TAKEN = (
        lazy_text("{by} gave a seat: {name}"),
        lazy_text("Table gave a seat: {name}"),
    )
    SEAT_REFUSED = (
        lazy_text("{by} refused a seat: {name}"),
        lazy_text("Table refused a seat: {name}"),
    )
    BREAK = lazy_text("{name} is on a break")
    AWAY = lazy_text("{name} is away")
    BACK = lazy_text("{name} is back")
    LEFT = lazy_text("{name} left")
    NOT_SEATED = lazy_text("{name} is away, and sits this game out")
    PASSED_OVER = lazy_text("{name} misses a turn")
    DECK_PASSED = lazy_text("{name} is away, so the deck passes")
    WENT_ON_WITHOUT = (
        lazy_text("{by} went on without {name}"),
        lazy_text("Play goes on without {name}"),
    )
    GAME_ENDED = lazy_text("{by} ended the game"), lazy_text("Game ended at the table")
    ROLL_FIXED = lazy_text("Last roll fixed at the table")
    SHUT_OUT = lazy_text("A phone was blocked")
    SEAT_SHUT_OUT = lazy_text("Blocked: {name}")
    CODE_CHANGED = lazy_text("The table has a new code")

"""A seat: who someone is at this table, whatever they are called."""

from enum import Enum
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta

from hilo_device.engine.moves import Seated
from hilo_device.names import MAX_NAME

# Each seat has a symbol, which gives it a colour, and a name until the player enters one.
SYMBOLS = ("Heart", "Fish", "Sun", "Crown", "Tree", "Bolt", "Gem", "Moon")
BOT_NAMES = ("Bit", "Cog", "Dot", "Hex", "Ohm", "Pip", "Volt", "Watt")

_PRINTABLE = r"^(?=.*\S)[^\x00-\x1f\x7f-\x9f\ud800-\udfff]*\Z"  # not blank; no control characters
Name = Annotated[str, Meta(max_length=MAX_NAME, pattern=_PRINTABLE)]  # checked when read from disk


class SeatKind(Enum):
    NAMED = "named"
    GUEST = "guest"  # called after its symbol, so it may be another person next time
    BOT = "bot"


class Seat(NamedTuple):
    id: Name  # the seat's original name, used by rules, moves and commands but never shown
    name: Name
    symbol: Annotated[int, Meta(ge=0, lt=len(SYMBOLS))]
    kind: SeatKind = SeatKind.NAMED

    @staticmethod
    @lru_cache(maxsize=64)  # one command asks for each seat a dozen times
    def from_move(move: Seated) -> "Seat":
        return Seat(move.player, move.name, move.symbol, SeatKind(move.kind))

    @property
    def move(self) -> Seated:
        return Seated(self.id, self.name, self.symbol, self.kind.value)

    @property
    def bot(self) -> bool:
        return self.kind is SeatKind.BOT

"""One Protocol for each part. No method waits for its device, or raises if it has failed.

A driver is given a `Post` when it is built, and reports input and faults through that alone.
"""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar, runtime_checkable

from hilo_device.hal.events import Button, Origin

if TYPE_CHECKING:
    from PIL.Image import Image

Cue = Literal["turn", "hit", "miss", "pass", "throw", "win", "peek", "error"]
_View = TypeVar("_View", contravariant=True)


class Clock(Protocol):
    def now(self) -> float:
        """Monotonic seconds. Everything that is timed uses this."""

    def date(self) -> float:
        """Seconds since 1970. Never time anything with this: a Pi's date can jump either way."""


class Chance(Protocol):
    """`random.SystemRandom` on a table, a seeded `random.Random` in tests."""

    def randrange(self, stop: int, /) -> int: ...


class Buttons(Protocol):
    """Posts an `Edge` for each change of a button, on a pin or a USB device."""

    list_on_show: bool  # set by the table; while a list is on show, "up" means LOWER and not HIGHER
    last_used: Origin | None

    @property
    def held_at_start(self) -> frozenset[Button]: ...

    def is_down(self, button: Button) -> bool:
        """False for a button that is not fitted."""


class Display(Protocol):
    def show(self, frame: "Image | None") -> None:
        """Show a 128x64 one-bit picture, or switch the panel off. The newest frame wins."""

    def close(self) -> None:
        """Blank the panel before returning."""


class Tv(Protocol[_View]):
    def show(self, view: _View, /) -> None:
        """Show this view. One that has not been drawn yet is dropped."""

    def close(self) -> None: ...


class Lamps(Protocol):
    def light(self, buttons: Collection[Button]) -> None: ...

    def close(self) -> None: ...


class Sounder(Protocol):
    """A buzzer or a speaker. A cue that cannot sound now is dropped, never played late."""

    def play(self, cue: Cue, volume: float) -> None:
        """`volume` is above 0, and at most 1."""

    def close(self) -> None: ...


class DiceReader(Protocol):
    """Posts `ReaderStatus` as it changes, and `Thrown` for each throw, armed or not."""

    def arm(self, ticket: int | None) -> None:
        """Bets are locked: mark throws that begin from now with this ticket. None disarms.

        A ticket identifies the round, so that an earlier throw cannot settle it. It is 1 to 2**30 -
        1. After a restart the table arms with the same one again.
        """

    def acknowledge(self, receipt: str) -> None:
        """The table has stored or dismissed this throw, so the reader may forget it."""

    def close(self) -> None: ...


@runtime_checkable
class PairedReader(Protocol):
    """A reader whose dice are chosen from the table's buttons."""

    def search(self) -> None:
        """Post `DieShaken` for any die nearby that is rolled, until `choose` is called."""

    def choose(self, addresses: Sequence[str]) -> None:
        """Play with these dice: white, white, red."""


Note = tuple[float, float]  # Hz, or 0 for a rest; seconds

# Small buzzers are loudest between 1 and 3 kHz, so only the tunes for bad news go lower.
REST = 0.0
G4, C5, E5, G5 = 392.0, 523.0, 659.0, 784.0
C6, D6, E6, G6, A6 = 1047.0, 1175.0, 1319.0, 1568.0, 1760.0
C7, E7 = 2093.0, 2637.0

TUNES: dict[Cue, tuple[Note, ...]] = {
    "turn": ((E6, 0.05), (A6, 0.07)),
    "hit": ((G6, 0.06), (E6, 0.06), (C7, 0.18)),
    "miss": ((G5, 0.10), (E5, 0.10), (C5, 0.22)),
    "pass": ((G6, 0.09), (D6, 0.09), (G5, 0.09), (REST, 0.05), (D6, 0.09), (G6, 0.20)),
    "throw": ((C6, 0.03), (REST, 0.04), (G6, 0.03), (REST, 0.03), (D6, 0.03), (A6, 0.06)),
    "win": ((C6, 0.07), (G6, 0.07), (E6, 0.07), (C7, 0.07), (A6, 0.07), (E7, 0.26)),
    "peek": ((C7, 0.04), (REST, 0.05), (C7, 0.04)),
    "error": ((G4, 0.10), (REST, 0.04), (G4, 0.16)),
}

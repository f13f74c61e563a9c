"""What the table tells everyone, so that nothing happens to a seat or a game in silence.

A command calls `Change.tell`. The OLED, the TV and each phone then say it in their own language.
"""

from hilo_device.table.commands import Event
from hilo_device.table.seats import Seat
from hilo_device.words.happenings import Happening

__all__ = ["NOTICES_KEPT", "Happening", "Notice"]

NOTICES_KEPT = 4  # so that a phone which slept for a moment still hears of them


class Notice(Event):
    number: int  # counts from the table's start, so a page can tell which it has shown
    what: Happening
    by: Seat | None  # None if the table or its buttons did it
    about: Seat | None

    @property
    def sentence(self) -> str:
        """In English, with its fields unfilled."""
        return self.what.by_player if self.by else self.what.by_table

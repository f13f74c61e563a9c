"""The head: a note, written by every commit, that says what the database should hold."""

import re
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

# A head starts with a control character that JSON always escapes, so a player's name cannot be
# mistaken for one when a file's raw bytes are searched.
_PATTERN = re.compile(rb"(\x1ehead (\d{1,20}) (\d{1,20}) (\d{1,20}) (\d{1,20})) ([0-9a-f]{8})")


class Head(NamedTuple):
    commit: int = 0
    game: int = 0  # `game` and `step` give the last stored move
    step: int = 0
    notes: int = 0  # the sum of the other notes' checksums

    @property
    def text(self) -> str:
        """The head as stored, with its own checksum so that it can be found in a damaged file."""
        fields = "\x1ehead {} {} {} {}".format(*self)
        return f"{fields} {crc32(fields.encode()):08x}"


def newest_head(data: bytes) -> Head | None:
    found = _PATTERN.findall(data)
    sound = (numbers for text, *numbers, checksum in found if crc32(text) == int(checksum, 16))
    return max((Head(*map(int, numbers)) for numbers in sound), default=None)


def read_log(log: Path) -> bytes:
    try:
        return log.read_bytes()
    except FileNotFoundError:
        return b""

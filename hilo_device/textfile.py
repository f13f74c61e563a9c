"""Text as people save it, from Notepad, TextEdit or a shell. Every file they edit is read here."""

import errno
import logging
import math
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from hilo_device.errors import HiloError
from hilo_device.frozen import FrozenStruct

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # UTF-16 and UTF-32 need a byte-order mark

log = logging.getLogger(__name__)


class TextError(HiloError):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{name}: {cause}")
        self.cause = cause


class EncodingGuess(FrozenStruct):
    """The file did not show its encoding, so letters outside ASCII may have been misread."""

    file: str

    def __str__(self) -> str:
        return (
            f"{self.file}: not UTF-8, so the encoding was guessed as Windows-1252. "
            "If names look wrong, save it as UTF-8."
        )


def read_text(path: Path | str, limit: int) -> str:
    """A file of at most `limit` bytes, with "\\n" for line ends. "-" is standard input.

    A guessed encoding is logged as a warning, which a command prints on standard error.
    """
    return read_text_and_guess(path, limit)[0]


def read_text_and_guess(path: Path | str, limit: int) -> tuple[str, EncodingGuess | None]:
    """As `read_text`, for a caller that also shows the warning somewhere else."""
    with opened(path) as (name, file):
        data = file.read(limit + 1)
    if len(data) > limit:
        raise TextError(name, f"larger than the limit of {_size(limit)}")
    return decode(data, name)


@contextmanager
def opened(path: Path | str) -> Iterator[tuple[str, BinaryIO]]:
    """A file's name for messages, and its bytes. A failure to read them is a `TextError`."""
    piped = str(path) == "-"
    name = "standard input" if piped else str(path)
    try:
        with nullcontext(sys.stdin.buffer) if piped else Path(path).open("rb") as file:
            yield name, file
    except OSError as error:
        cause = "closed" if error.errno == errno.EBADF else (error.strerror or str(error)).lower()
        raise TextError(name, cause) from error


def decode(data: bytes, name: str) -> tuple[str, EncodingGuess | None]:
    # Imported here, to keep it out of a start that reads no file.
    from charset_normalizer import from_bytes

    # Choose by which encoding fits every byte. The one-byte sample turns off the library's score
    # for natural-looking text, by which UTF-8 with a name like "xXÉmileXx" loses to Windows-1252.
    match = from_bytes(
        data,
        cp_isolation=ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise TextError(name, "not readable as text; save it as UTF-8")
    text = str(match)
    if "\0" in text:
        raise TextError(name, "not a plain text file; save it as UTF-8")
    if text.startswith("{\\rtf"):
        raise TextError(name, "rich text; choose Format > Make Plain Text")
    guess = EncodingGuess(name) if match.encoding == "cp1252" else None
    if guess:
        log.warning("%s", guess)
    # Each copy in text mode puts one more CR before a line's LF. Files joined end to end have a
    # byte-order mark at the start of each.
    text = re.sub(r"\r{1,4}\n|\r", "\n", text).replace("\n\ufeff", "\n")
    return text.lstrip("\ufeff"), guess


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` most likely misspells, if any is close."""
    from difflib import get_close_matches  # imported here, as it is needed only after a mistake

    by_folded = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def _size(count: int) -> str:
    for unit, size in (("MiB", 2**20), ("KiB", 2**10), ("MB", 10**6), ("kB", 10**3)):
        if count >= size and count % size == 0:
            return f"{count // size} {unit}"
    return f"{count:,} bytes"

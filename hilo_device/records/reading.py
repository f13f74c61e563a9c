"""Records from a file: one spread over many lines, or one a line."""

import codecs
import io
import json
import re
import unicodedata
from collections.abc import Generator, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from hilo_device.errors import HiloError
from hilo_device.records.fields import shown
from hilo_device.textfile import TextError, decode, opened

MAX_BYTES = 16 * 2**20  # a larger file must have one record a line, and is read line by line
MAX_LINE = 2**29  # characters in one line of such a file
MAX_DEPTH = 16
MAX_DIGITS = 30

_CONTENT = re.compile(r"\S")
_MAX_BLANK_LINES = 1000  # in a row
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"
# Word processors turn quotes curly and spaces non-breaking. This turns them back.
_PLAIN = str.maketrans("\u201c\u201d\u201e\u00a0", '""" ')


def read_records(path: Path | str) -> Iterator[tuple[str, Any]]:
    """Each JSON value in the file, unchecked, with its place for error messages."""
    with opened(path) as (name, file):
        start = file.read(MAX_BYTES + 1)
        if len(start) <= MAX_BYTES:
            found = yield from _values(decode(start, name)[0], name)
        else:
            blocks = chain([start], iter(partial(file.read, 2**20), b""))
            texts = codecs.iterdecode(blocks, json.detect_encoding(start))
            found = 0
            for number, line in enumerate(_lines(texts, name), 1):
                found += yield from _values(line, name, number)
    if not found:
        raise HiloError(f"{name}: there is no record in it")


def _lines(texts: Iterable[str], name: str) -> Iterator[str]:
    """The lines of a large file. It is refused as soon as a line cannot be a whole record."""
    refusal = TextError(
        name,
        f"larger than the limit of {MAX_BYTES // 2**20} MiB, and not a record a line "
        "as `hilo export` prints them",
    )
    line, blank = "", 0
    try:
        for text in chain(texts, ["\n"]):
            for piece in io.StringIO(text, newline="\n"):
                line += piece if line else piece.lstrip("\ufeff")
                if line[:1] not in "{\r\n" or blank > _MAX_BLANK_LINES:
                    raise refusal
                if len(line) > MAX_LINE:
                    raise TextError(name, f"a record is over the limit of {MAX_LINE // 2**20} MiB")
                if line.endswith("\n"):
                    if line.rstrip() == "{":
                        raise refusal
                    blank = blank + 1 if line.isspace() else 0
                    yield line
                    line = ""
    except UnicodeDecodeError:
        raise refusal from None


def _values(text: str, name: str, number: int = 0) -> Generator[tuple[str, Any], None, int]:
    """Yield the JSON values in `text`, and return how many there were.

    `text` is the line with this number, or the whole file if the number is 0.
    """
    # An accent may be saved as a separate character; both forms must be the same name.
    text = unicodedata.normalize("NFC", text)
    end, start, line, count = 0, 0, number or 1, 0
    while content := _CONTENT.search(text, end):
        line += text.count("\n", start, content.start())
        start, count = content.start(), count + 1
        try:
            text, value, end = _decode_any_quotes(text, start)
        except json.JSONDecodeError as error:
            cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
            if not _CONTENT.search(text, error.pos):
                cause = f"the {'line' if number else 'file'} ends in the middle of a record"
            place = f"line {number or error.lineno}, column {error.colno}"
            raise HiloError(f"{name}, {place}: not valid JSON: {cause}") from None
        except HiloError as error:
            raise HiloError(f"{name}, record at line {line}: {error}") from None
        alone = not number and count == 1 and not _CONTENT.search(text, end)
        yield name if alone else f"{name}, record at line {line}", value
    return count


def _decode_any_quotes(text: str, start: int) -> tuple[str, Any, int]:
    """Straighten curly quotes only after they cause an error, since a name may contain some."""
    try:
        return text, *_decode(text, start)
    except json.JSONDecodeError as error:
        plain = text.translate(_PLAIN)
        if plain[start : error.pos + 1] == text[start : error.pos + 1]:
            raise
    return plain, *_decode(plain, start)


def _decode(text: str, start: int) -> tuple[Any, int]:
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_int=_whole_number)
    try:
        value, end = decoder.raw_decode(text, start)
    except RecursionError:
        raise HiloError(_TOO_DEEP) from None
    _check_depth(value)
    return value, end


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = {}
    for key, value in pairs:
        if key in values:
            raise HiloError(f"the key {shown(key)} is given twice")
        values[key] = value
    return values


def _whole_number(digits: str) -> int:
    if len(digits.lstrip("-")) > MAX_DIGITS:
        raise HiloError(f"a number is longer than the limit of {MAX_DIGITS} digits")
    return int(digits)


def _check_depth(value: object) -> None:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    if level:
        raise HiloError(_TOO_DEEP)

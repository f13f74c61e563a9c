"""Rows read straight from the pages of a damaged database and its log.

SQLite reads nothing behind a ruined inner page, or after a bad frame of its log. Each of our rows
has a checksum, so any page can be read alone. The layout is in sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

PAGE = 4096
LOG_HEADER, FRAME_HEADER = 32, 24
_TABLE_LEAF = 13
# How many of a row's bytes SQLite keeps in its own page. The rest go to overflow pages.
_MOST_IN_PAGE, _LEAST_IN_PAGE = PAGE - 35, (PAGE - 12) * 32 // 255 - 23
_MAX_ROW = 2**21
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT = 7

ReadPage = Callable[[int], bytes]


def frames(log: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The header and the page of each frame."""
    for at in range(LOG_HEADER + FRAME_HEADER, len(log) - PAGE + 1, FRAME_HEADER + PAGE):
        yield log[at - FRAME_HEADER : at], log[at : at + PAGE]


def rows_in(path: Path, log: bytes) -> Iterator[tuple[int, list[Any]]]:
    """The id and values of everything that looks like a row. The caller must check each one."""
    logged = {int.from_bytes(header[:4]): page for header, page in frames(log)}
    with path.open("rb") as file:

        def in_file(number: int) -> bytes:
            file.seek(max(0, number - 1) * PAGE)
            return file.read(PAGE)

        def newest(number: int) -> bytes:
            return logged.get(number) or in_file(number)

        rows = partial(_rows, versions=(newest, in_file))
        for number in range(2, path.stat().st_size // PAGE + 1):
            yield from rows(in_file(number))
        for _, page in frames(log):
            yield from rows(page)


def _rows(page: bytes, versions: tuple[ReadPage, ...]) -> Iterator[tuple[int, list[Any]]]:
    if len(page) < PAGE or (page[0] ^ _TABLE_LEAF).bit_count() > 1:
        return
    # The count of cells may be the damaged part, so read every pointer up to the first cell.
    first_cell = PAGE
    for pointer in range(8, PAGE - 2, 2):
        at = int.from_bytes(page[pointer : pointer + 2])
        if pointer >= first_cell and pointer >= 8 + 2 * int.from_bytes(page[3:5]):
            return
        if not pointer < at < PAGE:
            continue
        first_cell = min(first_cell, at)
        with suppress(IndexError, ValueError, struct.error):
            size, at = _varint(page, at)
            row_id, at = _varint(page, at)
            if size <= _MOST_IN_PAGE:
                yield row_id, _values(page[at : at + size])
            elif size <= _MAX_ROW:
                for read_page in versions:
                    yield row_id, _values(_long_row(page, at, size, read_page))


def _long_row(page: bytes, at: int, size: int, read_page: ReadPage) -> bytes:
    here = _LEAST_IN_PAGE + (size - _LEAST_IN_PAGE) % (PAGE - 4)
    end = at + (here if here <= _MOST_IN_PAGE else _LEAST_IN_PAGE)
    row, following = bytearray(page[at:end]), int.from_bytes(page[end : end + 4])
    while following and len(row) < size:
        overflow = read_page(following)
        row += overflow[4:]
        following = int.from_bytes(overflow[:4]) if len(overflow) == PAGE else 0
    return bytes(row[:size])


def _values(row: bytes) -> list[Any]:
    header_size, at = _varint(row, 0)
    if header_size > 20:
        raise ValueError("more columns than any of our tables has")
    values: list[Any] = []
    start = header_size
    while at < header_size:
        kind, at = _varint(row, at)
        size = 8 if kind == _FLOAT else _INTEGER_SIZES.get(kind, max(0, (kind - 12) // 2))
        data, start = row[start : start + size], start + size
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
        elif kind in _INTEGER_SIZES:
            values.append(int.from_bytes(data, signed=True))
        elif kind == _FLOAT:
            values += struct.unpack(">d", data)
        else:
            values.append(data.decode(errors="replace"))
    return values


def _varint(data: bytes, start: int) -> tuple[int, int]:
    value = 0
    for at in range(start, start + 8):
        value = value << 7 | data[at] & 0x7F
        if data[at] < 0x80:
            return value, at + 1
    return value << 8 | data[start + 8], start + 9

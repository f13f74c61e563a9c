"""Packs several files into one stream, so that they can be copied with no temporary files.

Each piece begins with its file's number and its length. An empty piece marks the end, so a stream
without one was cut short.
"""

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedWriter, RawIOBase
from typing import IO, Any, BinaryIO

PIECE = 2**16  # bytes, at most
_HEADER = struct.Struct(">BI")


class CutShort(OSError):
    pass


@contextmanager
def packing(out: IO[bytes], count: int) -> Iterator[Sequence[BinaryIO]]:
    """Yields `count` files. They may be written in any order, and all go to the one stream."""
    files = [BufferedWriter(_Pieces(out, number), PIECE) for number in range(count)]
    yield files
    for file in files:
        file.close()
    out.write(_HEADER.pack(0, 0))
    out.flush()


def pieces(parcel: IO[bytes], count: int) -> Iterator[tuple[int, bytes]]:
    """Yields each piece with its file's number. Raises `CutShort` if the end marker is missing."""
    while len(header := parcel.read(_HEADER.size)) == _HEADER.size:
        number, size = _HEADER.unpack(header)
        if not size:
            return
        if number >= count or size > PIECE:
            break
        yield number, parcel.read(size)
    raise CutShort("the files were not made whole")


class _Pieces(RawIOBase):
    def __init__(self, out: IO[bytes], number: int) -> None:
        self._out, self._number = out, number

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if piece := bytes(data[:PIECE]):
            self._out.write(_HEADER.pack(self._number, len(piece)) + piece)
        return len(piece)

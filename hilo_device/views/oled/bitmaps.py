"""Our own one-bit art, kept as text beside this file so that anyone can redraw it.

A sheet is a text file of blocks, with a blank line between them. A block starts with a line that
names its pictures. They follow side by side, with # for a lit pixel and . for a dark one.
"""

from functools import cache
from pathlib import Path

from PIL import Image

Bitmap = tuple[str, ...]

_INK = bytes.maketrans(b".#", b"\x00\xff")


@cache
def sheet(name: str) -> dict[str, Bitmap]:
    bitmaps: dict[str, Bitmap] = {}
    for block in Path(__file__).with_name(f"{name}.txt").read_text("utf-8").split("\n\n"):
        names, *rows = (line.split() for line in block.splitlines())
        bitmaps.update(zip(names[1:], zip(*rows, strict=True), strict=True))
    return bitmaps


def image_of(rows: Bitmap) -> Image.Image:
    pixels = "".join(rows).encode().translate(_INK)
    return Image.frombytes("1", (len(rows[0]), len(rows)), pixels, "raw", "1;8")


@cache
def sprite(name: str) -> Image.Image:
    return image_of(sheet("sprites")[name])


def doubled(rows: Bitmap) -> Bitmap:
    """Twice the size, with diagonal steps filled in so that curves stay round."""
    blank = "." * (len(rows[0]) + 2)
    framed = [blank, *(f".{row}." for row in rows), blank]
    large = []
    for y in range(1, len(framed) - 1):
        here = framed[y]
        for near in (framed[y - 1], framed[y + 1]):
            large.append(
                "".join(
                    "#" if here[x] == "#" or here[side] + near[x] + near[side] == "##." else "."
                    for x in range(1, len(here) - 1)
                    for side in (x - 1, x + 1)
                )
            )
    return tuple(large)

"""The seats' symbols, and a few signs that our fonts lack, as outlines with a radius of about 1."""

import math
from typing import NamedTuple

from PIL import Image, ImageDraw

from hilo_device.console.screens import SYMBOL_LETTERS
from hilo_device.views.tv.theme import Point

_OVERSAMPLING = 4


class Shape(NamedTuple):
    parts: list[list[Point]]
    holes: tuple[list[Point], ...] = ()


def _oval(x: float, y: float, wide: float, tall: float | None = None) -> list[Point]:
    angles = (math.tau * step / 40 for step in range(40))
    return [(x + wide * math.cos(a), y + (tall or wide) * math.sin(a)) for a in angles]


def _bar(start: Point, end: Point, thick: float) -> list[Point]:
    (ax, ay), (bx, by), share = start, end, thick / 2 / math.dist(start, end)
    dx, dy = (ay - by) * share, (bx - ax) * share
    return [(ax + dx, ay + dy), (bx + dx, by + dy), (bx - dx, by - dy), (ax - dx, ay - dy)]


def _mirrored(*right_half: Point) -> list[Point]:
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


def _ray(turns: float) -> list[Point]:
    corners = ((0.62, turns - 0.045), (1.1, turns), (0.62, turns + 0.045))
    return [(far * math.cos(math.tau * at), far * math.sin(math.tau * at)) for far, at in corners]


_HEART = Shape(
    [_oval(-0.43, -0.3, 0.5), _oval(0.43, -0.3, 0.5), _mirrored((0, -0.3), (0.8, 0.04), (0, 0.95))]
)
_FISH = Shape(
    [_oval(-0.3, 0, 0.74, 0.52), [(0.2, 0), (0.98, -0.56), (0.82, 0), (0.98, 0.56)]],
    (_oval(-0.6, -0.1, 0.13),),
)
_SUN = Shape([_oval(0, 0, 0.5), *(_ray(ray / 8) for ray in range(8))])
_CROWN = Shape(
    [
        _mirrored((0, -0.9), (0.38, -0.12), (0.92, -0.62), (0.72, 0.34)),
        _bar((-0.72, 0.58), (0.72, 0.58), 0.24),
    ]
)
_TREE = Shape(
    [_mirrored((0, -1.08), (0.58, -0.22), (0.3, -0.22), (0.84, 0.56), (0.16, 0.56), (0.16, 0.98))]
)
_BOLT = Shape(
    [
        [
            (-0.12, -1),
            (0.52, -1),
            (0.18, -0.26),
            (0.7, -0.26),
            (-0.36, 1.08),
            (-0.1, 0.16),
            (-0.62, 0.16),
        ]
    ]
)
_GEM = Shape(
    [_mirrored((0.52, -0.7), (0.98, -0.16), (0, 0.98))],
    (
        _bar((-1, -0.16), (1, -0.16), 0.1),
        _bar((-0.36, -0.16), (-0.02, 0.8), 0.08),
        _bar((0.36, -0.16), (0.02, 0.8), 0.08),
    ),
)
_MOON = Shape([_oval(0.04, 0, 0.94)], (_oval(0.52, -0.2, 0.76),))

SEAT_SYMBOLS = (_HEART, _FISH, _SUN, _CROWN, _TREE, _BOLT, _GEM, _MOON)
LETTERS = {
    **dict(zip(SYMBOL_LETTERS, SEAT_SYMBOLS, strict=True)),
    "✓": Shape([_bar((-0.9, 0), (-0.2, 0.72), 0.36), _bar((-0.42, 0.74), (0.9, -0.76), 0.36)]),
    "⌫": Shape(
        [[(-1.15, 0), (-0.45, -0.8), (1.1, -0.8), (1.1, 0.8), (-0.45, 0.8)]],
        (_bar((-0.15, -0.4), (0.65, 0.4), 0.22), _bar((-0.15, 0.4), (0.65, -0.4), 0.22)),
    ),
    "␣": Shape([_mirrored((0.55, 0.65), (0.55, 0.2), (0.85, 0.2), (0.85, 0.95))]),
}


def mask(shape: Shape, radius: float) -> Image.Image:
    """A square with the shape in its middle. `radius` is in pixels."""
    side = math.ceil(radius * 2.4) * _OVERSAMPLING
    picture, zoom = Image.new("L", (side, side)), radius * _OVERSAMPLING
    draw = ImageDraw.Draw(picture)
    for outlines, level in ((shape.parts, 255), (shape.holes, 0)):
        for outline in outlines:
            draw.polygon([(side / 2 + x * zoom, side / 2 + y * zoom) for x, y in outline], level)
    return picture.reduce(_OVERSAMPLING)

"""Our playing cards: one large rank and one suit, to be read across a room."""

import math
from itertools import pairwise

from PIL import Image

from hilo_device.texts.seats import rank_sign
from hilo_device.views.tv.art import draw_sign
from hilo_device.views.tv.canvas import Art, Canvas, art
from hilo_device.views.tv.compositor import between
from hilo_device.views.tv.theme import (
    BRASS,
    FELT_DARK,
    FELT_PRINT,
    GOLD,
    INK,
    IVORY,
    RED,
    WINE,
    Colour,
    Point,
    mix,
)

TALL = 1.38  # a card's height, in widths
SPADE, HEART, CLUB, DIAMOND = range(4)

_TURN = [math.tau * step / 72 for step in range(72)]
_HEART = [
    (
        math.sin(t) ** 3,
        -(13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t) + 2.5)
        / 15,
    )
    for t in _TURN
]
_DIAMOND = [
    (
        0.82 * math.copysign(abs(math.sin(t)) ** 2.4, math.sin(t)),
        1.08 * math.copysign(abs(math.cos(t)) ** 2.4, math.cos(t)),
    )
    for t in _TURN
]
_STEM = [(0.06, 0.1), (0.13, 0.68), (0.4, 1.02), (-0.4, 1.02), (-0.13, 0.68), (-0.06, 0.1)]
_CROWN_POINTS = {11: 2, 12: 3, 13: 5}


def face(rank: int, suit: int, width: int) -> Art:
    return _face(rank, suit, width, rank_sign(rank))  # the letter keeps languages apart in caches


@art
def _face(scale: float, rank: int, suit: int, width: int, sign: str) -> Image.Image:
    canvas = _blank(scale, width)
    ink, unit = RED if suit in (HEART, DIAMOND) else INK, width / 100
    if width < 150:
        canvas.text(sign, (66 if rank == 10 else 72) * unit, ink, (0, -25 * unit), "slab")
        _suit(canvas, suit, 17 * unit, ink, (0, 30 * unit))
        return canvas.done(6)
    canvas.box(88 * unit, 126 * unit, 5 * unit, None, BRASS, 0.9 * unit)
    for x, y in ((-34, -52), (34, 52)):
        _suit(canvas, suit, 5.5 * unit, ink, (x * unit, y * unit))
    drop = 0
    if rank in _CROWN_POINTS:
        _crown(canvas, _CROWN_POINTS[rank], 15 * unit, (0, -45 * unit))
        drop = 12
    canvas.text(
        sign, (62 if drop or rank == 10 else 74) * unit, ink, (0, (drop - 19) * unit), "slab"
    )
    _suit(canvas, suit, (17 - drop / 4) * unit, ink, (0, (34 + drop * 0.6) * unit))
    return canvas.done(10)


@art
def back(scale: float, width: int, mark: str) -> Image.Image:
    """A face-down card, with `mark` on its seal, or else the arrows for higher and lower."""
    canvas, unit = _blank(scale, width), width / 100
    canvas.box(89 * unit, 127 * unit, 5 * unit, WINE)
    canvas.box(81 * unit, 119 * unit, 3 * unit, None, BRASS, max(1, 0.9 * unit))
    lozenge = [(0, -1.25), (0.8, 0), (0, 1.25), (-0.8, 0)]
    for row in range(-5, 6):
        for column in range(-4 + row % 2, 5, 2):
            at = column * 8 * unit, row * 10 * unit
            canvas.shape(lozenge, mix(WINE, GOLD, 0.36 if row % 2 else 0.16), 5 * unit, at)
    seal = 31 * unit
    canvas.disc(seal, mix(WINE, INK, 0.55), GOLD, 2.2 * unit)
    if mark:
        canvas.text(mark, seal * 1.3, IVORY, face="slab")
    else:
        draw_sign(canvas, "up", 11 * unit, GOLD, (0, -11 * unit))
        draw_sign(canvas, "down", 11 * unit, IVORY, (0, 11 * unit))
    return canvas.done(6 if width < 150 else 10)


@art
def blank(scale: float, width: int) -> Image.Image:
    """A card that only shows its edges, under another."""
    return _blank(scale, width).done(4)


@art
def place(scale: float, width: int, mark: str) -> Image.Image:
    """Where a card will go, as printed on the felt."""
    canvas = Canvas(scale, width, width * TALL)
    canvas.box(width, width * TALL, width * 0.09, (*FELT_DARK, 255), FELT_PRINT, 2.5)
    canvas.text(mark, width * 0.6, FELT_PRINT, face="slab")
    return canvas.done()


@art
def shade(scale: float, width: int) -> Image.Image:
    """Lies over a rank that the dealer's answer has ruled out."""
    canvas = Canvas(scale, width + 2, width * TALL + 2)
    canvas.box(width + 2, width * TALL + 2, width * 0.09, (*FELT_DARK, 185))
    return canvas.done()


@art
def track(scale: float, stops: tuple[Point, ...]) -> Image.Image:
    """The horseshoe printed on the felt: a smooth band through these points."""
    path = list(stops)
    for _ in range(3):  # cutting each corner, three times over, leaves a curve
        cuts = [between(a, b, share) for a, b in pairwise(path) for share in (0.25, 0.75)]
        path = [path[0], *cuts, path[-1]]
    width, height = (2 * max(abs(stop[axis]) for stop in stops) + 100 for axis in (0, 1))
    canvas = Canvas(scale, width, height)
    for half, paint in (
        (48, (*GOLD, 120)),
        (45, (0, 0, 0, 30)),
        (41, (*GOLD, 60)),
        (39, (0, 0, 0, 56)),
    ):
        canvas.shape(_beside(path, half) + _beside(path[::-1], half), paint)
    return canvas.done()


@art
def guess_disc(scale: float, mark: str, fill: Colour, ink: Colour) -> Image.Image:
    """A guess. It is round, so that nobody takes it for a card."""
    canvas = Canvas(scale, 164, 164)
    canvas.disc(82, fill, mix(fill, ink, 0.5), 3)
    canvas.disc(72, None, mix(fill, ink, 0.3), 1.5)
    canvas.text(mark, 92, ink, face="slab")
    return canvas.done(7)


def _beside(path: list[Point], gap: float) -> list[Point]:
    """A line that runs parallel to `path`."""
    line = []
    for (x0, y0), (x1, y1) in pairwise(path):
        out = gap / math.hypot(x1 - x0, y1 - y0)
        line.append(((x0 + x1) / 2 + (y1 - y0) * out, (y0 + y1) / 2 - (x1 - x0) * out))
    return line


def _blank(scale: float, width: int) -> Canvas:
    canvas = Canvas(scale, width, width * TALL)
    canvas.box(width, width * TALL, width * 0.09, IVORY, mix(IVORY, INK, 0.25), 1)
    return canvas


def _suit(canvas: Canvas, suit: int, size: float, ink: Colour, at: Point) -> None:
    if suit == HEART:
        canvas.shape(_HEART, ink, size, at)
    elif suit == DIAMOND:
        canvas.shape(_DIAMOND, ink, size, at)
    elif suit == SPADE:
        canvas.shape([(x * 0.92, -y * 0.85 - 0.2) for x, y in _HEART], ink, size, at)
    else:
        for x, y, leaf in ((0, -0.54, 0.46), (-0.52, 0.2, 0.46), (0.52, 0.2, 0.46), (0, 0, 0.3)):
            canvas.disc(leaf * size, ink, at=(at[0] + x * size, at[1] + y * size))
    if suit in (SPADE, CLUB):
        canvas.shape(_STEM, ink, size, at)


def _crown(canvas: Canvas, points: int, size: float, at: Point) -> None:
    steps = 2 * points - 2
    rim = [(2 * step / steps - 1, 0.1 if step % 2 else -0.5) for step in range(steps + 1)]
    canvas.shape([*rim, (0.8, 0.6), (-0.8, 0.6)], BRASS, size, at)
    for x, y in rim[::2]:
        canvas.disc(size * 0.13, BRASS, at=(at[0] + x * size, at[1] + y * size))

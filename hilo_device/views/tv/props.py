"""Playing cards, dice and chips for any game to use, drawn to be read across a room."""

import math

from PIL import Image

from hilo_device.texts.seats import rank_sign
from hilo_device.views.tv import lettering
from hilo_device.views.tv.art import draw_sign
from hilo_device.views.tv.canvas import Art, SmoothCanvas, around, art
from hilo_device.views.tv.compositor import Piece, ease
from hilo_device.views.tv.theme import (
    BLACK,
    BRASS,
    FELT_DARK,
    FELT_PRINT,
    GOLD,
    INK,
    IVORY,
    RED,
    SEAT_COLOURS,
    SLATE,
    WINE,
    Colour,
    Point,
    mix,
)

TALL = 1.38  # a card's height, in widths
TURN_OVER = 0.45  # the seconds that a card takes to turn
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
    # The rank's letter is an argument so that each language gets its own cached picture.
    return _face(rank, suit, width, rank_sign(rank))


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
    canvas = SmoothCanvas(scale, width, width * TALL)
    canvas.box(width, width * TALL, width * 0.09, (*FELT_DARK, 255), FELT_PRINT, 2.5)
    canvas.text(mark, width * 0.6, FELT_PRINT, face="slab")
    return canvas.done()


def turning(first: Art, second: Art, at: Point, share: float) -> Piece:
    """A card on its way from one side up to the other."""
    if share >= 1:
        return Piece(second, *at)
    turn = math.pi * ease(share)
    zoom, squeeze = 1 + 0.14 * math.sin(turn), abs(math.cos(turn))
    return Piece(first if share < 0.5 else second, *at, zoom=zoom, squeeze=squeeze)


def _blank(scale: float, width: int) -> SmoothCanvas:
    canvas = SmoothCanvas(scale, width, width * TALL)
    canvas.box(width, width * TALL, width * 0.09, IVORY, mix(IVORY, INK, 0.25), 1)
    return canvas


def _suit(canvas: SmoothCanvas, suit: int, size: float, ink: Colour, at: Point) -> None:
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


def _crown(canvas: SmoothCanvas, points: int, size: float, at: Point) -> None:
    steps = 2 * points - 2
    rim = [(2 * step / steps - 1, 0.1 if step % 2 else -0.5) for step in range(steps + 1)]
    canvas.shape([*rim, (0.8, 0.6), (-0.8, 0.6)], BRASS, size, at)
    for x, y in rim[::2]:
        canvas.disc(size * 0.13, BRASS, at=(at[0] + x * size, at[1] + y * size))


_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}

FLAT_HEIGHT = 40
_RIM = around(lambda _: 1, 120)


@art
def die(scale: float, pips: int, red: bool, side: int) -> Image.Image:
    """The red die has a ring round its face and pale pips, for those who cannot see red."""
    body, ink = (RED, IVORY) if red else (IVORY, INK)
    canvas = SmoothCanvas(scale, side, side)
    canvas.box(side, side, side * 0.2, mix(body, BLACK, 0.26))
    lift = -side * 0.025
    canvas.box(side * 0.97, side * 0.93, side * 0.19, body, at=(0, lift))
    if red and side > 60:
        canvas.box(side * 0.88, side * 0.84, side * 0.15, None, mix(body, ink, 0.5), 2, (0, lift))
    for x, y in _PIPS.get(pips, ()):
        at = x * side * 0.24, y * side * 0.235 + lift
        canvas.disc(side * (0.13 if pips == 1 else 0.092), ink, at=at)
    if pips not in _PIPS:
        canvas.text("?", side * 0.62, ink, (0, lift), "slab")
    return canvas.done(side / 18)


@art
def chip(scale: float, symbol: int, stake: str, across: int, lost: bool) -> Image.Image:
    """A seat's chip over its stake; hollow if lost. Its symbol helps the colour-blind."""
    colour, radius = SEAT_COLOURS[symbol], across / 2
    size = max(30.0, across * 0.4)
    tab, tab_y = size * 1.04, radius + size * 0.12
    canvas = SmoothCanvas(scale, across * 1.2, 2 * tab_y + tab)
    if lost:
        canvas.disc(radius, SLATE, mix(colour, BLACK, 0.35), 3)
    else:
        rim = mix(colour, BLACK, 0.42)
        canvas.disc(radius, rim)
        for stripe in range(0, len(_RIM), 15):
            edge = [_RIM[stripe + step] for step in range(-2, 3)]
            canvas.shape([(0, 0), *edge], IVORY, radius * 0.96)
        canvas.disc(radius * 0.84, colour, rim, radius * 0.05)
    canvas.symbol(symbol, radius * 0.52, colour if lost else INK, (0, -radius * 0.06))
    size = min(size, (across * 1.2 - 12) / lettering.measure(stake, 1))
    wide = max(tab * 1.2, lettering.measure(stake, size) + 12)
    canvas.box(wide, tab, tab * 0.4, SLATE if lost else INK, colour, 2, (0, tab_y))
    canvas.text(stake, size, colour if lost else IVORY, (0, tab_y))
    return canvas.done(3)


@art
def flat_chip(scale: float, symbol: int, stake: str, width: int, lost: bool) -> Image.Image:
    """A low chip for where space is short: the seat's symbol beside the stake."""
    colour, radius = SEAT_COLOURS[symbol], min(14, width * 0.18)
    fill, ink = (SLATE, colour) if lost else (colour, INK)
    canvas = SmoothCanvas(scale, width, FLAT_HEIGHT)
    canvas.box(width, FLAT_HEIGHT, 12, fill, mix(colour, BLACK, 0.45), 1.5)
    lead = 2 * radius + 2
    size = min(30, (width - lead - 4) / lettering.measure(stake, 1))
    left = -(lead + lettering.measure(stake, size)) / 2
    canvas.symbol(symbol, radius, ink, (left + radius, 0))
    canvas.text(stake, size, ink, (lead / 2, 0))
    return canvas.done(2)

"""Dice and chips. A chip bears its seat's symbol, so colour is never the only clue."""

from PIL import Image

from hilo_device.views.tv import lettering
from hilo_device.views.tv.canvas import Canvas, around, art
from hilo_device.views.tv.theme import BLACK, INK, IVORY, RED, SEAT_COLOURS, SLATE, mix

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
    canvas = Canvas(scale, side, side)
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
    """A seat's chip, over its stake. A lost one is hollow."""
    colour, radius = SEAT_COLOURS[symbol], across / 2
    size = max(30.0, across * 0.4)
    tab, tab_y = size * 1.04, radius + size * 0.12
    canvas = Canvas(scale, across * 1.2, 2 * tab_y + tab)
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
    """For a crowded spot: the symbol beside the stake."""
    colour, radius = SEAT_COLOURS[symbol], min(14, width * 0.18)
    fill, ink = (SLATE, colour) if lost else (colour, INK)
    canvas = Canvas(scale, width, FLAT_HEIGHT)
    canvas.box(width, FLAT_HEIGHT, 12, fill, mix(colour, BLACK, 0.45), 1.5)
    lead = 2 * radius + 2
    size = min(30, (width - lead - 4) / lettering.measure(stake, 1))
    left = -(lead + lettering.measure(stake, size)) / 2
    canvas.symbol(symbol, radius, ink, (left + radius, 0))
    canvas.text(stake, size, ink, (lead / 2, 0))
    return canvas.done(2)

"""Pictures that any board may use: felt, plates, text, tags, signs and fireworks."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageChops, ImageDraw, ImageOps

from hilo_device.console.screens import SYMBOL_LETTERS
from hilo_device.views.tv import lettering
from hilo_device.views.tv.canvas import Paint, SmoothCanvas, around, art, stretched
from hilo_device.views.tv.compositor import CENTRE, Piece, progress
from hilo_device.views.tv.lettering import Face
from hilo_device.views.tv.theme import (
    BLACK,
    BRASS,
    FELT,
    FELT_DARK,
    GOLD,
    HEIGHT,
    INK,
    IVORY,
    LEATHER,
    NIGHT,
    SEAT_COLOURS,
    WIDTH,
    Colour,
    Point,
    mix,
)

Sign = Literal["up", "down", "tick", "cross", "star", "lock", "level"]

TABLE_Y, TABLE_WIDTH, TABLE_HEIGHT, TABLE_CORNER = 544, 1892, 792, 84
RAIL = 22
BURST_SECONDS, SPARKS, REACH, FALL = 1.5, 18, 290, 110
CORNERS = 96  # a larger plate or frame is drawn at this size and stretched, which is quicker


@art
def felt(scale: float) -> Image.Image:
    """The whole screen: a lamplit table with a leather rail, in a dark room."""
    room = Image.new("RGB", (round(WIDTH * scale), round(HEIGHT * scale)), NIGHT)
    rail = _rail(scale)
    corner = (room.width - rail.width) // 2, round(TABLE_Y * scale - rail.height / 2)
    lamp = Image.radial_gradient("L").resize(rail.size, Image.Resampling.BILINEAR)
    lamp = lamp.point([min(255, round(255 * (level / 235) ** 1.8)) for level in range(256)])
    cloth = ImageOps.colorize(ImageChops.add(lamp, _grain(rail.size), offset=-8), FELT, FELT_DARK)
    inside = Image.new("L", rail.size)
    edge = RAIL * scale / 2
    box = (edge, edge, rail.width - edge, rail.height - edge)
    ImageDraw.Draw(inside).rounded_rectangle(box, TABLE_CORNER * scale - edge, 255)
    room.paste(cloth, corner, inside)
    room.paste(rail, corner, rail)
    return room


def _rail(scale: float) -> Image.Image:
    side = 2 * TABLE_CORNER + 16
    canvas = SmoothCanvas(scale, side, side)
    bands: list[tuple[int, Paint]] = [
        (inset, mix(mix(LEATHER, BLACK, 0.6), mix(LEATHER, IVORY, 0.08), 1 - (inset / 9 - 1) ** 2))
        for inset in range(0, RAIL - 3, 2)
    ]
    bands.append((RAIL - 3, BRASS))
    bands += [
        (RAIL + step, (0, 0, 0, round(130 * (1 - step / 16) ** 2))) for step in range(0, 16, 2)
    ]
    for inset, paint in bands:
        canvas.box(side - 2 * inset, side - 2 * inset, TABLE_CORNER - inset, None, paint, 4)
    return stretched(canvas.done(), (TABLE_WIDTH - side) * scale, (TABLE_HEIGHT - side) * scale)


def _grain(size: tuple[int, int]) -> Image.Image:
    """The cloth's grain, which also hides the steps in its shading."""
    tile = Image.frombytes("L", (256, 256), random.Random(7).randbytes(256 * 256))
    tile = tile.point([level // 14 for level in range(256)])
    nap = Image.new("L", size)
    for x in range(0, size[0], tile.width):
        for y in range(0, size[1], tile.height):
            nap.paste(tile, (x, y))
    return nap


@art
def dimmer(scale: float) -> Image.Image:
    """Dims the felt under a menu."""
    size = round(TABLE_WIDTH * scale) + 4, round(TABLE_HEIGHT * scale) + 4
    return Image.new("RGBA", size, (*NIGHT, 170))


@art
def plate(
    scale: float, width: float, height: float, fill: Paint, edge: Paint | None, shadow: float
) -> Image.Image:
    wide, tall = min(width, CORNERS), min(height, CORNERS)
    canvas = SmoothCanvas(scale, wide, tall)
    canvas.box(wide, tall, min(16, tall / 2 - 1), fill, edge, 3)
    return stretched(canvas.done(shadow), (width - wide) * scale, (height - tall) * scale)


@art
def cursor_frame(scale: float, width: float, height: float) -> Image.Image:
    """The cursor: a bright frame round what is being chosen."""
    canvas = SmoothCanvas(scale, CORNERS, CORNERS)
    canvas.box(CORNERS, CORNERS, 20, None, GOLD, 7)
    return stretched(canvas.done(9, GOLD), (width - CORNERS) * scale, (height - CORNERS) * scale)


@art
def badge(scale: float, symbol: int, across: float) -> Image.Image:
    """A seat's symbol on a disc of its colour."""
    canvas = SmoothCanvas(scale, across, across)
    canvas.disc(across / 2, SEAT_COLOURS[symbol], INK, max(1.5, across / 28))
    canvas.symbol(symbol, across * 0.32, INK)
    return canvas.done()


@art
def text_image(scale: float, text: str, size: int, colour: Colour, face: Face) -> Image.Image:
    mask = lettering.ink(text, size * scale, face)
    picture = Image.new("RGBA", mask.size, colour)
    picture.putalpha(mask)
    for letter, x in lettering.drawn_letters(text, size * scale, face):
        if letter in SYMBOL_LETTERS:
            disc = badge(SYMBOL_LETTERS.index(letter), size * 1.04)
            seat = disc.draw(scale, *disc.args)
            corner = round(x - seat.width / 2), (mask.height - seat.height) // 2
            picture.alpha_composite(seat, corner)
    return picture


@lru_cache(maxsize=1024)
def label(
    text: str,
    at: Point,
    size: int,
    colour: Colour = IVORY,
    width: float = WIDTH,
    face: Face = "bold",
    align: float = CENTRE,
) -> Piece:
    """One line of text, no wider than `width`."""
    shown, size = lettering.fit(text, size, width, face)
    return Piece(text_image(shown, size, colour, face), *at, align, uncut=text * (shown != text))


@art
def tag(
    scale: float, text: str, size: int, ink: Colour, fill: Colour, sign: Sign | None
) -> Image.Image:
    """A word in a rounded box, with an icon before it."""
    height, words = size * 1.36, lettering.measure(text, size)
    lead = size * (0.98 if text else 0.56) if sign else 0
    width = words + lead + size * 0.8
    canvas = SmoothCanvas(scale, width, height)
    canvas.box(width, height, height / 2, fill, mix(fill, ink, 0.35), 1.5)
    if sign:
        draw_sign(canvas, sign, size * 0.36, ink, (-width / 2 + height / 2, 0))
    canvas.text(text, size, ink, (lead / 2, 0))
    return canvas.done(4)


def draw_sign(canvas: SmoothCanvas, sign: Sign, size: float, ink: Colour, at: Point) -> None:
    line = size * 0.46
    match sign:
        case "up":
            canvas.shape([(0, -1), (1.05, 0.75), (-1.05, 0.75)], ink, size, at)
        case "down":
            canvas.shape([(0, 1), (1.05, -0.75), (-1.05, -0.75)], ink, size, at)
        case "tick":
            canvas.stroke([(-0.85, 0.1), (-0.25, 0.7), (0.85, -0.65)], ink, line, size, at)
        case "cross":
            canvas.stroke([(-0.7, -0.7), (0.7, 0.7)], ink, line, size, at)
            canvas.stroke([(-0.7, 0.7), (0.7, -0.7)], ink, line, size, at)
        case "level":
            for y in (-0.42, 0.42):
                canvas.stroke([(-0.75, y), (0.75, y)], ink, line, size, at)
        case "star":
            points = around(lambda _: 1.2, 10)
            points[1::2] = around(lambda _: 0.52, 10)[1::2]
            canvas.shape(points, ink, size, at)
        case "lock":
            canvas.disc(size * 0.66, None, ink, size * 0.28, (at[0], at[1] - size * 0.45))
            canvas.box(size * 1.8, size * 1.3, size * 0.2, ink, at=(at[0], at[1] + size * 0.4))


@art
def spark(scale: float, colour: Colour, symbol: int | None) -> Image.Image:
    canvas = SmoothCanvas(scale, 56, 56) if symbol is not None else SmoothCanvas(scale, 32, 32)
    if symbol is None:
        draw_sign(canvas, "star", 13, colour, (0, 0))
    else:
        canvas.symbol(symbol, 24, colour)
    return canvas.done()


def fireworks(
    age: float, seconds: float, places: Sequence[Point], symbols: Sequence[int]
) -> Iterator[Piece]:
    """A burst of stars and seats' symbols at each place in turn. The last ends at `seconds`."""
    gap = (seconds - BURST_SECONDS) / (len(places) - 1)
    for burst, (x, y) in enumerate(places):
        share = progress(age, burst * gap, BURST_SECONDS)
        if not 0 < share < 1:
            continue
        symbol, flown = symbols[burst % len(symbols)], 1 - (1 - share) ** 3
        outer, inner = spark(SEAT_COLOURS[symbol], symbol), spark((GOLD, IVORY)[burst % 2], None)
        for number in range(SPARKS):
            angle = math.tau * number / SPARKS + burst
            far = flown * REACH * (0.62 if number % 2 else 1)
            at = x + far * math.cos(angle), y + far * math.sin(angle) + FALL * share**2
            yield Piece(inner if number % 2 else outer, *at, alpha=min(1, 3 * (1 - share)))

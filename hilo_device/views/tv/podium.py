"""The end of a game: the winners on their steps, the ranking, and the awards. And a champion."""

import math
from collections.abc import Iterable, Iterator, Sequence

from PIL import Image

from hilo_device.console.board import Podium, Standing
from hilo_device.console.screens import tagged
from hilo_device.texts.feats import Champions, Honour
from hilo_device.texts.seats import seat_name
from hilo_device.views.tv.art import badge, fireworks, label, plate, tag
from hilo_device.views.tv.canvas import SmoothCanvas, art
from hilo_device.views.tv.compositor import LEFT, RIGHT, Piece, ease, pop, progress
from hilo_device.views.tv.lettering import fit, measure
from hilo_device.views.tv.theme import (
    BRASS,
    BRONZE,
    GOLD,
    INK,
    IVORY,
    MIDDLE,
    MIST,
    SEAT_COLOURS,
    SLATE,
    Colour,
    Point,
)
from hilo_device.words import say

SECONDS = 7.0
WINNER_AT, AWARDS_AT = 1.1, 2.6  # seconds into the celebration at which they appear
STEPS_X, FLOOR, STEP_WIDTH = 590, 806, 310
STEPS = {1: (220, GOLD), 2: (150, MIST), 3: (104, BRONZE)}  # height and colour, by place
LIST_X, LIST_Y, LIST_WIDTH, LIST_HEIGHT, MOST_ROWS = 1476, 506, 700, 600, 12
AWARD_Y, AWARD_WIDTH, AWARD_HEIGHT = 920, 580, 152
BURSTS = (
    (590, 380),
    (260, 330),
    (940, 300),
    (560, 240),
    (420, 260),
    (960, 440),
    (200, 480),
    (880, 380),
    (820, 260),
    (330, 340),
    (590, 340),
)
CHAMPION_BURSTS = ((480, 380), (1440, 340), (700, 280), (1240, 300), (340, 480), (1580, 460))


def podium(ending: Podium, age: float) -> Iterator[Piece]:
    """`age` is how long the celebration has run. It is infinite at rest."""
    if len(ending.winners) == 1:
        yield from _steps(ending.ranking, age)
    elif ending.winners:
        yield from _shared_step(ending.ranking[: len(ending.winners)], age)
    if ending.winners:
        symbols = [seat.symbol for seat in ending.winners]
        yield from fireworks(age - WINNER_AT, SECONDS - WINNER_AT, BURSTS, symbols)
    yield from _ranking(ending, age)
    for number, award in enumerate(ending.awards):
        x = MIDDLE + (number - (len(ending.awards) - 1) / 2) * (AWARD_WIDTH + 20)
        yield from _arriving(_award(award, x), age, AWARDS_AT + 0.6 * number, down=50)


def champions(crowned: Champions, x: float, room: float, age: float) -> Iterator[Piece]:
    """A cup over the names, which fill `room` across."""
    names = crowned.names
    abreast = 1 if len(names) <= 2 else 2 if len(names) <= 6 else 3
    lines = [", ".join(names[at : at + abreast]) for at in range(0, len(names), abreast)]
    pitch = 230 / len(lines)
    fitting = 100 * room / max(measure(line, 100, "slab") for line in lines)
    size = int(min(pitch * 0.8, max(56, fitting)))
    yield from _arriving([Piece(rays(215), x, 380)], age, 0.3)
    yield Piece(_cup(150), x, 380, zoom=pop(progress(age, 0, 0.4)))
    yield from fireworks(age - WINNER_AT, SECONDS - WINNER_AT, CHAMPION_BURSTS, range(4))
    for number, line in enumerate(lines):
        at = x, 675 + (number - (len(lines) - 1) / 2) * pitch
        name = label(line, at, size, IVORY, room, "slab")
        yield from _arriving([name], age, 0.5, down=50)
    if crowned.points:
        yield from _arriving([label(crowned.points, (x, 845), 72, GOLD, room, "slab")], age, 0.9)


@art
def _cup(scale: float, radius: int) -> Image.Image:
    canvas = SmoothCanvas(scale, 2 * radius, 2 * radius)
    turn = [math.tau * step / 48 for step in range(49)]
    for side in (-1, 1):
        ring = [(0.32, a) for a in turn] + [(0.21, a) for a in reversed(turn)]
        handle = [(side * 0.62 + r * math.cos(a), r * math.sin(a) - 0.45) for r, a in ring]
        canvas.shape(handle, BRASS, radius)
    canvas.shape(
        [(-0.08, 0.2), (0.08, 0.2), (0.1, 0.55), (0.36, 0.72), (-0.36, 0.72), (-0.1, 0.55)],
        BRASS,
        radius,
    )
    canvas.shape([(0.64 * math.cos(a), 1.2 * math.sin(a) - 0.9) for a in turn[:25]], GOLD, radius)
    canvas.shape([(-0.48, 0.72), (0.48, 0.72), (0.48, 0.92), (-0.48, 0.92)], GOLD, radius)
    return canvas.done()


def _arriving(
    pieces: Iterable[Piece], age: float, start: float, across: float = 0, down: float = 0
) -> Iterator[Piece]:
    """From `start`, the pieces fade in and slide into place from `across` and `down` away."""
    share = ease(progress(age, start, 0.35))
    for piece in pieces:
        x, y = piece.x + across * (1 - share), piece.y + down * (1 - share)
        yield piece._replace(x=x, y=y, alpha=share)


@art
def rays(scale: float, radius: int) -> Image.Image:
    canvas = SmoothCanvas(scale, 2 * radius, 2 * radius)
    for ray in range(16):
        angles = (math.tau * (ray + side) / 16 for side in (-0.24, 0.24))
        wedge = [(0, 0), *((math.sin(a), math.cos(a)) for a in angles)]
        canvas.shape(wedge, GOLD, radius)
    picture = canvas.done()
    fade = Image.radial_gradient("L").resize(picture.size, Image.Resampling.BILINEAR)
    faded = Image.new("RGBA", picture.size)
    faded.paste(picture, mask=fade.point([min(255, max(0, 2 * (180 - v))) for v in range(256)]))
    return faded


def _steps(ranking: Sequence[Standing], age: float) -> Iterator[Piece]:
    """The three steps, appearing from third place to first. Players who tie share a step."""
    places = [place for place in STEPS if any(row.place == place for row in ranking)]
    middle = STEPS_X + STEP_WIDTH / 2 * (len(places) == 2)
    yield from _arriving([Piece(rays(215), middle, 384)], age, WINNER_AT)
    for place, side, start in zip(places, (0, -1, 1), (WINNER_AT, 0.55, 0.1), strict=False):
        x, (height, colour) = middle + side * (STEP_WIDTH + 8), STEPS[place]
        yield from _arriving(_step(place, x, STEP_WIDTH, height, colour), age, start - 0.1, down=60)
        rows = [row for row in ranking if row.place == place]
        if len(rows) == 1:
            across, size = (150, 48) if side else (236, 68)
            yield from _standing(rows[0], x, FLOOR - height, across, size, 300, age - start)
        else:
            for row, (at, floor) in zip(rows, _huddle(len(rows), 2, 150, 116), strict=True):
                yield from _standing(row, x + at, FLOOR - height - floor, 72, 32, 142, age - start)


def _step(place: int, x: float, width: int, height: int, colour: Colour) -> Iterator[Piece]:
    yield Piece(plate(width, height, colour, IVORY, 8), x, FLOOR - height / 2)
    yield label(str(place), (x, FLOOR - height / 2), height * 2 // 3, INK, face="slab")


def _huddle(count: int, abreast: int, pitch: float, rise: float) -> Iterator[Point]:
    """Where each of `count` players stands on a shared step: how far across, and how far up."""
    for number in range(count):
        line, column = divmod(number, abreast)
        yield (column - (min(abreast, count - line * abreast) - 1) / 2) * pitch, line * rise


def _shared_step(winners: Sequence[Standing], age: float) -> Iterator[Piece]:
    width, height = 3 * STEP_WIDTH + 16, 130
    yield from _arriving(_step(1, STEPS_X, width, height, GOLD), age, 0.1, down=60)
    abreast = len(winners) if len(winners) <= 4 else (len(winners) + 1) // 2
    across, size = (200, 56) if len(winners) <= 4 else (140, 44)
    pitch = width / max(3, abreast)
    for number, (at, floor) in enumerate(_huddle(len(winners), abreast, pitch, 230)):
        x, y, since = STEPS_X + at, FLOOR - height - floor, age - 0.5 - 0.12 * number
        yield from _standing(winners[number], x, y, across, size, pitch - 12, since)


def _standing(
    row: Standing, x: float, floor: float, across: int, size: int, room: float, age: float
) -> Iterator[Piece]:
    """A seat's symbol over its name. A winner's symbol bounces."""
    y = floor - size * 1.25 - across / 2
    jumping = 1 - progress(age, 0.4, 3.0) if row.place == 1 else 0
    if 0 < jumping < 1:
        y -= 60 * jumping * abs(math.sin(jumping * 6 * math.pi))
    yield Piece(badge(row.seat.symbol, across), x, y, zoom=pop(progress(age, 0, 0.4)))
    name = label(seat_name(row.seat), (x, floor - size * 0.66), size, IVORY, room)
    yield from _arriving([name], age, 0.1)


def _ranking(ending: Podium, age: float) -> Iterator[Piece]:
    # There are more rows only if many players joined and left.
    rows = (ending.standings or ending.ranking)[:MOST_ROWS]
    x, pitch = LIST_X if ending.winners else MIDDLE, min(100, LIST_HEIGHT // len(rows))
    if ending.standings:
        pitch = min(pitch, (LIST_HEIGHT - 100) // len(rows))
        yield Piece(
            tag(say("Standings"), 40, INK, GOLD, "star"), x, LIST_Y - len(rows) * pitch / 2 - 34
        )
    for number, row in enumerate(rows):
        y = LIST_Y + (number - (len(rows) - 1) / 2) * pitch
        won = row.place == 1 if ending.standings else row.seat in ending.winners
        pieces = _row(row, x, y, pitch - 8, won)
        yield from _arriving(pieces, age, WINNER_AT * (1 - number / len(rows)), across=70)


def _row(row: Standing, x: float, y: float, height: int, won: bool) -> Iterator[Piece]:
    fill, edge, ink = (GOLD, IVORY, INK) if won else (SLATE, SEAT_COLOURS[row.seat.symbol], IVORY)
    left, right, size = x - LIST_WIDTH / 2, x + LIST_WIDTH / 2 - 24, min(50, height * 7 // 10)
    yield Piece(plate(LIST_WIDTH, height, fill, edge, 4), x, y)
    yield label(str(row.place or "-"), (left + 42, y), size, ink, face="slab")
    yield Piece(badge(row.seat.symbol, min(64, height - 10)), left + 112, y)
    yield label(row.score, (right, y), size, INK if won else GOLD, 280, align=RIGHT)
    room = right - measure(*fit(row.score, size, 280)) - left - 180
    yield label(seat_name(row.seat), (left + 156, y), size, ink, room, align=LEFT)


def _award(award: Honour, x: float) -> Iterator[Piece]:
    room, edge = AWARD_WIDTH - 40, GOLD if award.new_record else BRASS
    yield Piece(plate(AWARD_WIDTH, AWARD_HEIGHT, SLATE, edge, 8), x, AWARD_Y)
    # Translators: on the TV, as in "Hot streak: 4 hits in a row".
    words = say("{award}: {feat}", award=award.title, feat=award.what)
    yield label(words, (x, AWARD_Y - 30), 38, GOLD, room)
    yield label("  ".join(map(tagged, award.seats)), (x, AWARD_Y + 32), 52, IVORY, room)
    if award.new_record:
        # Translators: on the TV, over an award. About 28 letters.
        yield Piece(
            tag(say("NEW HOUSE RECORD"), 30, INK, GOLD, "star"), x, AWARD_Y - AWARD_HEIGHT / 2
        )

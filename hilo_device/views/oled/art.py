"""Small pictures that any game may use: playing cards, dice, chips and the posters' icons."""

from functools import cache

from PIL import Image, ImageDraw

from hilo_device import registry
from hilo_device.console.screens import Icon
from hilo_device.texts.seats import rank_sign
from hilo_device.views.oled.bitmaps import sprite
from hilo_device.views.oled.canvas import OFF, ON, Canvas

ICONS = ("cards", "dice", "chips", "book", "gear", "lock", "warning", "cup")
SUITS = ("spade", "heart", "club", "diamond")
CARD_WIDTH, CARD_HEIGHT = 35, 43

# By rank: the y of each pip in the card's two side columns, and of each in its middle column.
_CARD_PIPS = {
    2: ((), (5, 33)),
    3: ((), (5, 19, 33)),
    4: ((5, 33), ()),
    5: ((5, 33), (19,)),
    6: ((5, 19, 33), ()),
    7: ((5, 19, 33), (12,)),
    8: ((5, 19, 33), (12, 26)),
    9: ((4, 14, 24, 34), (19,)),
    10: ((4, 14, 24, 34), (9, 29)),
}


def card_face(rank: int, suit: int) -> Image.Image:
    return _card_face(rank, suit, rank_sign(rank))


@cache
def _card_face(rank: int, suit: int, sign: str) -> Image.Image:
    card, pip = Canvas(CARD_WIDTH, CARD_HEIGHT), sprite(SUITS[suit])
    card.pill(0, 0, CARD_WIDTH, CARD_HEIGHT, corner=2)
    card.text(6, 3, sign, align="centre", ink=OFF)
    card.stamp(3, 12, pip, OFF)
    if rank == 1:
        card.stamp(13, 16, sprite(f"big-{SUITS[suit]}"), OFF)
    elif rank > 10:
        card.stamp(12, 8, sprite(str(rank)), OFF)
        card.stamp(16, 29, sprite(f"big-{SUITS[suit]}"), OFF)
    else:
        sides, middle = _CARD_PIPS[rank]
        for x, rows in ((13, sides), (19, middle), (25, sides)):
            for y in rows:
                card.stamp(x, y, pip, OFF)
    return card.image


@cache
def card_back(width: int, height: int) -> Image.Image:
    card = Canvas(width, height)
    card.frame(0, 0, width, height, corner=2)
    for y in range(3, height - 3):
        for x in range(3, width - 3):
            if (x + y) % 4 == 0 or (x - y) % 4 == 0:
                card.image.putpixel((x, y), ON)
    return card.image


@cache
def rank_card(sign: str) -> Image.Image:
    """A small card that is all rank, to be read at arm's length."""
    card = Canvas(23, 28)
    card.pill(0, 0, 23, 28, corner=2)
    card.text(11, 7, sign, "large", "centre", ink=OFF)
    return card.image


# By face: a digit for each pip's place on a three by three grid, counted across and then down.
_DIE_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")


@cache
def die(face: int, red: bool, size: int) -> Image.Image:
    """The OLED has one colour, so a white die is solid and the red one is hollow."""
    cube, pip = Canvas(size, size), 5 if size > 24 else 3
    if red:
        cube.frame(0, 0, size, size, corner=2)
    else:
        cube.pill(0, 0, size, size, corner=2)
    ink, step = ON if red else OFF, (size - pip) // 2 - size // 6
    start = (size - pip) // 2 - step
    for place in map(int, _DIE_PIPS[face]):
        x, y = start + place % 3 * step, start + place // 3 * step
        cube.pill(x, y, pip, pip, ink, corner=pip // 4)
    if not face:
        cube.text(size // 2, (size - 14) // 2, "?", "large", "centre", ink=ink)
    return cube.image


@cache
def chip(solid: bool) -> Image.Image:
    """33 pixels across, with room for a stake in the middle."""
    picture = Image.new("1", (33, 33))
    draw = ImageDraw.Draw(picture)
    draw.ellipse((0, 0, 32, 32), outline=ON)
    for angle in range(-12, 348, 45):
        draw.arc((0, 0, 32, 32), angle, angle + 24, ON, 3)
    if solid:
        draw.ellipse((4, 4, 28, 28), ON)
    return picture


def icon(name: Icon) -> Image.Image:
    """A poster's picture, 30 by 36 pixels."""
    return _icon(name, rank_sign(1))


@cache
def _icon(name: Icon, ace: str) -> Image.Image:
    art = Canvas(30, 36)
    if name == "cards":
        art.place(0, 0, card_back(21, 28))
        art.pill(8, 6, 22, 30, OFF, corner=2)
        art.pill(9, 7, 21, 29, corner=2)
        art.text(11, 9, ace, "tiny", ink=OFF)
        art.stamp(14, 17, sprite("big-spade"), OFF)
    elif name == "dice":
        art.place(0, 0, die(5, False, 19))
        art.pill(10, 16, 20, 20, OFF, corner=2)
        art.place(11, 17, die(3, True, 19))
    elif name == "chips":
        draw = ImageDraw.Draw(art.image)
        for x, y in ((2, 24), (3, 19), (1, 14), (3, 9), (2, 4)):
            draw.ellipse((x, y + 2, x + 24, y + 11), ON)
            draw.ellipse((x, y - 1, x + 24, y + 8), OFF, ON)
            for notch in (5, 12, 19):
                art.fill(x + notch, y + 8, 1, 4, OFF)
        draw.ellipse((8, 6, 20, 9), ON)
    elif name in ICONS:
        art.stamp(4, 8, sprite(name))
    elif registry.has(name, "oled") and (emblem := registry.load(name, "oled").emblem):
        emblem(art)
    else:
        return _icon("cup", ace)  # for a game that has no emblem
    return art.image

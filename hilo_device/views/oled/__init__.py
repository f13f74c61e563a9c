"""Screens to 128x64 one-bit frames: a header, a body, and what the three buttons do."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from PIL import Image

from hilo_device import registry
from hilo_device.console import screens as s
from hilo_device.texts.seats import rank_sign
from hilo_device.views.oled import art, bars, fonts
from hilo_device.views.oled.bodies import (
    dial,
    fireworks,
    listing,
    pattern,
    pin_entry,
    poster,
    scan,
    tally,
    throw,
    tiles,
)
from hilo_device.views.oled.canvas import HEIGHT, WIDTH, Canvas
from hilo_device.words import say

DrawBody = Callable[[Canvas, Any], None]


class OledPictures(NamedTuple):
    """What a game's `oled` part exports. A game that uses only the shared bodies needs none."""

    bodies: Mapping[type, DrawBody]  # by the body's class. Each may use rows 11 to 55
    # Draws on a 30 by 36 canvas, for a poster whose icon is the game's name. It is not needed if
    # `art.ICONS` has a picture of that name.
    emblem: Callable[[Canvas], None] | None = None


_SHARED_BODIES: Mapping[type, DrawBody] = {
    s.Poster: poster,
    s.Listing: listing,
    s.Tally: tally,
    s.Dial: dial,
    s.PinEntry: pin_entry,
    s.Tiles: tiles,
    s.Throw: throw,
    s.Fireworks: fireworks,
}


def draw(screen: s.Screen) -> Image.Image:
    return lay_out(screen).image


def lay_out(screen: s.Screen) -> Canvas:
    """The picture, with a list of the text that was written on it."""
    canvas = Canvas()
    match body := screen.body:
        case s.Drift(step, faint=True):
            _standby(canvas, screen, step)
        case s.Drift(step):
            _screen_saver(canvas, screen, step)
        case s.Pattern(name):
            pattern(canvas, screen, name)
        case s.Scan():
            scan(canvas, screen, body)
        case _:
            kind = registry.kind_of(body)
            bodies = registry.load(kind, "oled").bodies if kind else _SHARED_BODIES
            bodies[type(body)](canvas, body)
            bars.header(canvas, screen)
            bars.keys(canvas, screen)
    return canvas


def draw_peek(body: s.Peek) -> Image.Image:
    """The hidden card, alone on the screen."""
    canvas = Canvas()
    canvas.place(24, 6, art.card_face(body.card, body.suit))
    canvas.huge_text(88, 12, rank_sign(body.card))
    # Translators: on the OLED, while a held button shows the hidden card. About 26 letters.
    canvas.text(64, 55, say("Let go to hide it"), align="centre")
    return canvas.image


def _standby(canvas: Canvas, screen: s.Screen, step: int) -> None:
    x = step * 29 % max(1, WIDTH - fonts.width(screen.title, "tiny"))
    canvas.text(x, step * 17 % (HEIGHT - 5), screen.title, "tiny")


def _screen_saver(canvas: Canvas, screen: s.Screen, step: int) -> None:
    name = screen.who or "Hi-Lo Table"
    width = max(fonts.fitted_width(screen.title, WIDTH - 1), 0 if screen.who else fonts.width(name))
    x, y = step * 29 % (WIDTH - width), 2 + step * 17 % (HEIGHT - 22)
    canvas.cut_text(x, y, name, room=width)
    canvas.text(x, y + 11, screen.title, room=width)

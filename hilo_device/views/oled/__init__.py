"""Screens to 128x64 one-bit frames: a header, a body, and what the three buttons do."""

from PIL import Image

from hilo_device.console import screens as s
from hilo_device.games.cards import oled as cards
from hilo_device.games.cards.oled import peek as draw_peek
from hilo_device.games.dice import oled as dice
from hilo_device.views.oled import bars, common, fonts
from hilo_device.views.oled.canvas import HEIGHT, WIDTH, Canvas
from hilo_device.views.oled.common import fireworks, pattern, scan

__all__ = ["draw", "draw_peek", "lay_out"]


def draw(screen: s.Screen) -> Image.Image:
    return lay_out(screen).image


def lay_out(screen: s.Screen) -> Canvas:
    """The picture, with a list of the text that was written on it."""
    canvas = Canvas()
    match body := screen.body:
        case s.Drift(step, faint=True):
            x = step * 29 % max(1, WIDTH - fonts.width(screen.title, "tiny"))
            y = step * 17 % (HEIGHT - 5)
            canvas.text(x, y, screen.title, "tiny")
            return canvas
        case s.Drift(step):
            _screen_saver(canvas, screen, step)
            return canvas
        case s.Pattern(name):
            pattern(canvas, screen, name)
            return canvas
        case s.Scan():
            scan(canvas, screen, body)
            return canvas
        case s.Poster():
            common.poster(canvas, body)
        case s.Listing():
            common.listing(canvas, body)
        case s.Tally():
            common.tally(canvas, body)
        case s.Dial():
            common.dial(canvas, body)
        case s.PinEntry():
            common.pin_entry(canvas, body)
        case s.Tiles():
            common.tiles(canvas, body)
        case s.Fireworks():
            fireworks(canvas, body)
        case s.Piles():
            cards.piles(canvas, body)
        case s.Question():
            cards.question(canvas, body)
        case s.Reveal():
            cards.reveal(canvas, body)
        case s.Wager():
            dice.wager(canvas, body)
        case s.Slip():
            dice.slip(canvas, body)
        case s.Throw():
            dice.throw(canvas, body)
        case s.Paid():
            dice.paid(canvas, body)
    bars.header(canvas, screen)
    bars.keys(canvas, screen)
    return canvas


def _screen_saver(canvas: Canvas, screen: s.Screen, step: int) -> None:
    name = screen.who or "Hi-Lo Table"
    width = max(fonts.fitted_width(screen.title, WIDTH - 1), 0 if screen.who else fonts.width(name))
    x, y = step * 29 % (WIDTH - width), 2 + step * 17 % (HEIGHT - 22)
    canvas.cut_text(x, y, name, room=width)
    canvas.text(x, y + 11, screen.title, room=width)

"""Screens to 128x64 one-bit frames: a header, a body, and what the three buttons do."""

from collections.abc import Callable, Mapping
from typing import Any

from PIL import Image

from hilo_device import registry
from hilo_device.console import screens as s
from hilo_device.console.screens import Screen
from hilo_device.frozen import FrozenStruct
from hilo_device.texts.seats import rank_sign
from hilo_device.views.oled import art, fonts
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
from hilo_device.views.oled.canvas import HEIGHT, OFF, ON, WIDTH, Align, Canvas
from hilo_device.words import say

DrawBody = Callable[[Canvas, Any], None]


class OledPictures(FrozenStruct):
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
            header(canvas, screen)
            keys(canvas, screen)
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


_NAME_ROOM = 34  # a name keeps at least this much of the header
_LONG_NAME_ROOM = 48
_KEYS = ((0, 39), (41, 46), (89, 39))  # the left edge and width of each button's label
_KEY_GAP = 2


def header(canvas: Canvas, screen: Screen) -> None:
    if screen.notice:
        canvas.pill(0, 0, WIDTH, 13 if _needs_two_lines(screen.notice, WIDTH - 2) else 11)
        _title(canvas, 64, screen.notice, "centre", WIDTH - 2, OFF)
        return
    left, right = 0, WIDTH
    for badge in reversed(screen.badges):
        width = fonts.width(badge, "tiny") + 4
        canvas.frame(right - width, 1, width, 9)
        canvas.text(right - width + 2, 3, badge, "tiny")
        right -= width + 2
    if screen.who:
        room = max(_NAME_ROOM, right - fonts.width(screen.title) - 7)
        if _leaves_room_for_a_long_name(screen.title, right):
            room = _LONG_NAME_ROOM
        left = fonts.width(fonts.fit(screen.who, room)) + 7
        canvas.pill(0, 0, left - 3, 11)
        canvas.cut_text(2, 2, screen.who, room=room, ink=OFF)
    if screen.title and not screen.who and _badges_would_cut(screen.title, right):
        lines = fonts.wrap(screen.title, right, 2, "tiny")
        rows = zip((3,) if len(lines) == 1 else (1, 7), lines, strict=True)
        written = max(canvas.text(0, y, line, "tiny", room=right) for y, line in rows)
    else:
        written = _title(canvas, left, screen.title, "left", right - left, ON)
    if not screen.who and right - written > 4:
        canvas.fill(written + 3, 5, right - written - 3, 1)


def _badges_would_cut(title: str, right: int) -> bool:
    """Whether the title fits the header only without badges. It is then set in tiny letters."""
    if fonts.may_be_tiny(title) or fonts.missing(title, "tiny"):
        return False
    return right < fonts.width(title) <= WIDTH


def _leaves_room_for_a_long_name(title: str, right: int) -> bool:
    """A title that must be tiny anyway can wrap to two lines, and give the name more room."""
    room = right - _LONG_NAME_ROOM - 7
    small = fonts.font_for(title, right - _NAME_ROOM - 7) == "tiny"
    return small and fonts.all_fit(fonts.wrap(title, room, 2, "tiny"), room, "tiny")


def _needs_two_lines(text: str, room: int) -> bool:
    return fonts.font_for(text, room) == "tiny" and fonts.width(text, "tiny") > room


def _title(canvas: Canvas, x: int, text: str, align: Align, room: int, ink: int) -> int:
    if not _needs_two_lines(text, room):
        return canvas.text(x, 2, text, "regular", align, room, ink)
    lines = enumerate(fonts.wrap(text, room, 2, "tiny"))
    return max(canvas.text(x, 1 + 6 * row, line, "tiny", align, room, ink) for row, line in lines)


def keys(canvas: Canvas, screen: Screen) -> None:
    lower, guess, higher = screen.keys
    labels = (lower, f"{guess}  ☰".strip() if screen.has_menu else guess, higher)
    # An accent stands above the capitals, so the labels' boxes grow by one row to hold it.
    accented = any(fonts.has_accent_above(label, "tiny") for label in labels)
    for (x, width), label in zip(_key_places(labels), labels, strict=True):
        if label:
            canvas.pill(x, HEIGHT - 7 - accented, width, 7 + accented)
            canvas.text(x + width // 2, HEIGHT - 6, label, "tiny", "centre", width, OFF)


def _key_places(labels: tuple[str, str, str]) -> tuple[tuple[int, int], ...]:
    """Each label's left edge and width. A long label borrows room from the others."""
    needs = [fonts.width(label, "tiny") for label in labels]
    if all(need <= width for need, (_, width) in zip(needs, _KEYS, strict=True)):
        return _KEYS
    if sum(map(bool, labels)) == 1:
        return ((0, WIDTH),) * 3
    room = WIDTH - 2 * _KEY_GAP
    spare = room - sum(needs)
    if spare >= 0:
        first, last = needs[0] + spare // 3, needs[2] + spare // 3
    else:
        first, last = needs[0] * room // sum(needs), needs[2] * room // sum(needs)
    return (0, first), (first + _KEY_GAP, room - first - last), (WIDTH - last, last)

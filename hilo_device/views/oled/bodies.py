"""Draws the screen bodies that the menus and every game share."""

import math
import textwrap
from functools import partial

from hilo_device.console import screens as s
from hilo_device.console.screens import Scan, Screen
from hilo_device.views.oled import art, fonts
from hilo_device.views.oled.bitmaps import image_of
from hilo_device.views.oled.canvas import HEIGHT, OFF, ON, WIDTH, Canvas
from hilo_device.views.oled.fonts import Font
from hilo_device.words import say_as


def poster(canvas: Canvas, body: s.Poster) -> None:
    left = 35 if body.icon else 0
    room = WIDTH - left
    if body.icon:
        canvas.stamp(0, 13, art.icon(body.icon))
    if body.word:
        canvas.text(left, 15, body.word, "large", room=room)
    font: Font = "regular"
    lines, pitch, top = fonts.wrap(body.text, room, 2 if body.word else 4), 10, 35
    if not fonts.all_fit(lines, room, font) and fonts.may_be_tiny(body.text):
        font, pitch, top = "tiny", 7, 35 - bool(body.word)
        lines = fonts.wrap(body.text, room, 3 if body.word else 6, font)
    top -= 0 if body.word else pitch * len(lines) // 2
    for line, text in enumerate(lines):
        canvas.text(left, top + pitch * line, text, font)
    dots = min(body.pages, 6)
    for page in range(dots):
        size = 3 if page == min(body.page, dots - 1) else 1
        canvas.fill(17 - 5 * dots // 2 + 5 * page - size // 2, 52 - size // 2, size, size)


def listing(canvas: Canvas, body: s.Listing) -> None:
    # Whole pages turn, so that most cursor moves redraw two rows, not the screen.
    lines = 3
    page = body.chosen // lines
    first = max(0, min(page * lines, len(body.rows) - lines))  # fill the last page too
    for line, (label, value) in enumerate(body.rows[first : first + lines]):
        y, chosen = 15 + 11 * line, first + line == body.chosen
        spare = 111 - fonts.width(label) if fonts.may_be_tiny(value) else 0
        taken = canvas.text(122, y, value, align="right", room=max(60, spare))
        room = 115 - taken - (4 if taken else 0)
        font = _label_font(label, room)
        if chosen:
            canvas.pill(0, y - 2, fonts.fitted_width(label, room, font) + 6, 11)
        canvas.text(3, y + (font == "tiny"), label, font, room=room, ink=OFF if chosen else ON)
    canvas.text(3, 49, body.note, "tiny", room=120)
    pages = -(-len(body.rows) // lines)
    if pages > 1:
        canvas.fill(126, 12, 1, 41)
        thumb = max(3, 41 // pages)
        canvas.fill(125, 12 + (41 - thumb) * page // (pages - 1), 3, thumb)


def grid(canvas: Canvas, rows: s.Rows, top: int, lines: int, pitch: int) -> None:
    """Labels with their values, in as few columns as hold them."""
    columns = max(1, -(-len(rows) // lines))
    gap = 8 if columns < 3 else 4
    widths = [(WIDTH + gap) // columns - gap] * columns
    if columns == 2:
        widths = _shared_out(widths[0], rows[:lines], rows[lines:])
    for place, (label, value) in enumerate(rows):
        column, y = place // lines, top + place % lines * pitch
        x, width = sum(widths[:column]) + column * gap, widths[column]
        taken = canvas.text(x + width, y, value, align="right")
        written = canvas.text(x, y, label, room=width - taken - 2)
        canvas.dots(x + written + 2, x + width - taken - 2, y + 6)


def _shared_out(width: int, *columns: s.Rows) -> list[int]:
    """The widths of two columns: equal, unless shifting room makes the text of both fit."""
    left, right = (
        max(fonts.width(label) + fonts.width(value) + 2 for label, value in rows) - width
        for rows in columns
    )
    lent = max(left, 0) - max(right, 0) if left + right <= 0 else 0
    return [width + lent, width - lent]


def _label_font(label: str, room: int) -> Font:
    """Tiny, if that avoids cutting the label: rows often differ only in their last word."""
    saved = fonts.width(label, "tiny") <= room < fonts.width(label)
    return "tiny" if saved and " " in label and not fonts.missing(label, "tiny") else "regular"


def tally(canvas: Canvas, body: s.Tally) -> None:
    tight = bool(body.note) and len(body.rows) not in (1, 2, 3, 5, 6)
    lines = 3 if len(body.rows) in (5, 6) else 4
    grid(canvas, body.rows, top=13 if tight else 15, lines=lines, pitch=9 if tight else 10)
    canvas.text(64, 50 if tight else 48, body.note, "tiny", "centre")


def dial(canvas: Canvas, body: s.Dial) -> None:
    if body.value.isdigit():
        canvas.huge_text(64, 13, body.value)
    else:
        canvas.text(64, 20, body.value, "large", "centre", 124)
    if fonts.width(body.note) <= WIDTH:
        canvas.text(64, 45, body.note, align="centre")
    else:
        lines = fonts.wrap(body.note, WIDTH, 2, "tiny")
        for line, text in enumerate(lines):
            canvas.text(64, 49 - 3 * len(lines) + 7 * line, text, "tiny", "centre")


def tiles(canvas: Canvas, body: s.Tiles) -> None:
    for x, tile in zip((0, 43, 86), body.tiles, strict=True):
        canvas.frame(x, 12, 42, 44)
        if tile.marked:  # fold its corner, because a lit tile would look like a cursor
            for row in range(6):
                canvas.fill(x + 35 + row, 13 + row, 6 - row, 1)
        height = 17 * bool(tile.word) + 10 * len(tile.lines) + 6 * len(tile.notes)
        y = 35 - height // 2
        write = partial(canvas.text, x + 21, align="centre", room=40)
        if tile.word:
            write(y, tile.word, "large")
            y += 17
        for line in tile.lines:
            write(y, line)
            y += 10
        for note in tile.notes:
            write(y, note, "tiny")
            y += 6


def pin_entry(canvas: Canvas, body: s.PinEntry) -> None:
    canvas.text(64, 16, body.text + "_", align="centre")
    wheel = body.wheel
    canvas.pill(52, 29, 25, 24, corner=2)
    canvas.text(64, 35, wheel[body.at], "large", "centre", ink=OFF)
    for step in (-4, -3, -2, -1, 1, 2, 3, 4):
        x = 64 + step * 12 + (9 if step > 0 else -9)
        canvas.text(x, 38, wheel[(body.at + step) % len(wheel)], align="centre")


def throw(canvas: Canvas, body: s.Throw) -> None:
    for place, (x, face) in enumerate(zip((13, 47, 88), body.faces, strict=True)):
        picture = art.die(face, place == 2, 27)
        if body.tumbling:
            picture = picture.rotate(body.tumbling * (17 + 11 * place), expand=True)
            canvas.stamp(x + 13 - picture.width // 2, 33 - picture.height // 2, picture)
            continue
        canvas.place(x, 14, picture)
        if place == body.cursor:
            canvas.fill(x + 2, 42, 23, 2)
    if not body.tumbling:
        # Translators: on the OLED, written downwards beside the red die. At most 5 letters.
        word = say_as("the red die", "RED")
        for row, letter in enumerate(word):
            canvas.text(118, 28 - 3 * len(word) + 6 * row, letter, "tiny")
    canvas.text(64, 46, body.caption, align="centre")


_TOP, _BOTTOM = 12, 55
_BURSTS = ((16, 22, 0), (110, 26, 4), (64, 18, 8), (34, 44, 11), (96, 46, 15))  # x, y, first frame
_RISE, _SPREAD, _SPARKS = 4, 14, 12  # frames to rise, frames to spread, sparks in a ring


def fireworks(canvas: Canvas, body: s.Fireworks) -> None:
    for x, y, start in _BURSTS:
        _burst(canvas, x, y, (body.frame - start) % (_RISE + _SPREAD))
    names = body.names
    if len(names) > 4:
        short = [fonts.fit(name, 58) for name in names]
        names = tuple("  ".join(short[at : at + 2]) for at in range(0, len(short), 2))
    lines = (*names, body.text) if body.text else names
    large = len(lines) <= 2 and all(fonts.width(line, "large") <= WIDTH - 4 for line in lines)
    font: Font = "large" if large else "regular"
    pitch = 19 if large else 11
    for row, line in enumerate(lines):
        y = 36 - pitch * len(lines) // 2 + pitch * row
        width = min(WIDTH, fonts.width(line, font) + 4)
        canvas.fill(64 - width // 2, y - 2, width, pitch, OFF)
        canvas.text(64, y, line, font, "centre", WIDTH - 2)


def _burst(canvas: Canvas, x: int, y: int, age: int) -> None:
    if age < _RISE:
        canvas.fill(x, _BOTTOM - 3 - (_BOTTOM - 3 - y) * age // _RISE, 1, 3)
        return
    share = (age - _RISE + 1) / _SPREAD
    radius, drop, size = 20 * math.sqrt(share), 6 * share**2, 2 if share < 0.7 else 1
    for spark in range(_SPARKS):
        angle = math.tau * spark / _SPARKS
        for reach in (radius, radius * 0.55):
            across = round(x + reach * math.cos(angle))
            down = round(y + drop + reach * math.sin(angle))
            if _TOP <= down <= _BOTTOM - size:
                canvas.fill(across, down, size, size)


def pattern(canvas: Canvas, screen: Screen, name: str) -> None:
    # If the wrong display chip is set, the picture shifts by two columns, and one side of this
    # border goes missing.
    canvas.fill(0, 0, WIDTH, HEIGHT)
    canvas.fill(1, 1, WIDTH - 2, HEIGHT - 2, OFF)
    canvas.text(64, 11, name, "large", "centre")
    canvas.text(64, 34, screen.title, align="centre", room=WIDTH - 4)
    for x, label in zip((23, 64, 105), screen.keys, strict=True):
        if label:
            canvas.pill(x - 18, 52, 36, 7)
            canvas.text(x, 53, label, "tiny", "centre", 36, OFF)


_CODE_WIDTH = 76  # the lit width behind a QR code, with the blank margin that scanners need
_LEFT, _ROOM = _CODE_WIDTH + 2, WIDTH - _CODE_WIDTH - 2
_LETTERS = 9  # in each line of the caption beside the code
_MIDDLE = _LEFT + _ROOM // 2


def scan(canvas: Canvas, screen: Screen, body: Scan) -> None:
    modules = image_of(tuple(row.replace("1", "#").replace("0", ".") for row in body.code))
    size = modules.width * max(1, HEIGHT // modules.width)
    canvas.fill(0, 0, _CODE_WIDTH, HEIGHT)
    canvas.stamp((_CODE_WIDTH - size) // 2, (HEIGHT - size) // 2, modules.resize((size, size)), OFF)
    for row, line in enumerate(textwrap.wrap(body.caption, _LETTERS)):
        canvas.text(_MIDDLE, 3 + 11 * row, line, align="centre", room=_ROOM)
    if body.large:
        canvas.frame(_LEFT + 3, 26, _ROOM - 6, 13)
        canvas.text(_MIDDLE, 29, body.large, align="centre", room=_ROOM)
    for row, line in enumerate(fonts.wrap(screen.notice, _ROOM, 2, "tiny")):
        canvas.text(_MIDDLE, 42 + 7 * row, line, "tiny", "centre", room=_ROOM)
    lower, select, higher = screen.keys
    for label, x, width in ((lower, _LEFT, 9), (select, _LEFT + 11, 28), (higher, WIDTH - 9, 9)):
        if label:
            canvas.pill(x, HEIGHT - 7, width, 7)
            left = x + max(0, width - fonts.width(label, "tiny")) // 2
            canvas.text(left, HEIGHT - 6, label, "tiny", room=width, ink=OFF)

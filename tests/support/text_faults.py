"""What is lost in drawing a screen: letters that no font has, and text that is cut or overlaps.

An OLED screen is drawn in the current language, so call these inside `speaking`. A board names its
own. Each fault quotes its text whole, so that a caller can excuse a long name.
"""

from itertools import combinations

from hilo_device.console.board import Board
from hilo_device.views.oled import fonts, lay_out
from hilo_device.views.oled.canvas import HEIGHT, WIDTH
from hilo_device.views.tv import lettering, theme
from hilo_device.views.tv.art import dimmer
from hilo_device.views.tv.game import Frame
from hilo_device.views.tv.painter import pieces
from hilo_device.views.tv.text import LABEL, text_of
from hilo_device.views.tv.text import drawn_text as tv_text


def oled_faults(screen) -> list[str]:
    written = lay_out(screen).written
    return [
        *(_no_glyph(lost, w.text) for w in written if (lost := fonts.missing(w.text, w.font))),
        *(_cut(w.text, w.shown) for w in written if w.shown != w.text),
        *_misplaced([(w.text, w.box) for w in written], WIDTH, HEIGHT),
    ]


def tv_faults(board) -> list[str]:
    faults, boxes = [], []
    for piece in pieces(Frame(board)):
        if piece.art == dimmer():  # a menu is meant to cover the game
            boxes = []
        if not (shown := text_of(piece)):
            continue
        text, size = piece.uncut or shown, piece.art.args[1]
        if piece.art.draw is LABEL:
            face, edging = piece.art.args[3], 0
        else:
            face, edging = "bold", size * (1.78 if piece.art.args[4] else 0.8)
        if lost := lettering.missing(text, face):
            faults.append(_no_glyph(lost, text))
        if piece.uncut:
            faults.append(_cut(text, shown))
        width = lettering.measure(shown, size, face) + edging
        left, half = piece.x - width * piece.align, size * 0.36
        if text != "HI-LO":  # the logo lies on its own shadow
            boxes.append((text, (left, piece.y - half, left + width, piece.y + half)))
    return [*faults, *_misplaced(boxes, theme.WIDTH, theme.HEIGHT)]


def drawn_text(shown) -> list[str]:
    """Every string on a `Screen` or a `Board`, uncut, but for those on cards, dice and chips."""
    if isinstance(shown, Board):
        return tv_text(shown)
    return [written.text for written in lay_out(shown).written]


def _no_glyph(letters, text):
    return f'no glyph: "{letters}" in "{text}"'


def _cut(text, shown):
    return f'cut: "{text}" to "{shown}"'


def _misplaced(boxes, width, height):
    for text, (left, top, right, foot) in boxes:
        if min(left, top, width - right, height - foot) < 0:
            yield f'off the screen: "{text}"'
    for (one, a), (other, b) in combinations(boxes, 2):
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]:
            yield f'overlap: "{one}" and "{other}"'

"""Between games: the title, and the QR codes by which a phone joins."""

from collections.abc import Iterator

from PIL import Image, ImageOps

from hilo_device import registry
from hilo_device.console.board import Board
from hilo_device.views.tv.art import label
from hilo_device.views.tv.canvas import art
from hilo_device.views.tv.compositor import Piece
from hilo_device.views.tv.game import pictures_of
from hilo_device.views.tv.panels import has_single_choice, menu, single_choice
from hilo_device.views.tv.theme import (
    FELT_DARK,
    FELT_PRINT,
    GOLD,
    IVORY,
    MIDDLE,
)
from hilo_device.web.status import Invitation, QrCode
from hilo_device.words import say

QUIET_ZONE = 4  # modules
QR_Y = 480


def invitation(invited: Invitation, x: float) -> Iterator[Piece]:
    if invited.hotspot:
        yield from _captioned(invited.hotspot, x - 205, 370, say("1. Scan for Wi-Fi"))
        yield from _captioned(invited.page, x + 205, 370, say("2. Scan to sit"))
    else:
        yield from _captioned(invited.page, x, 500, say("Scan to join"))
    yield label(f"{invited.address}/{invited.code}", (x, 855), 44, IVORY, 800, "plain")


def _captioned(code: QrCode, x: float, side: int, caption: str) -> Iterator[Piece]:
    yield Piece(qr_code(code, side), x, QR_Y)
    yield label(caption, (x, QR_Y + side / 2 + 50), side // 8, GOLD, side, "slab")


@art
def qr_code(scale: float, code: QrCode, side: int) -> Image.Image:
    """Every module is the same whole number of pixels."""
    modules = bytes(0 if dark == "1" else 255 for row in code for dark in row)
    picture = ImageOps.expand(Image.frombytes("L", (len(code),) * 2, modules), QUIET_ZONE, 255)
    pixels = picture.width * max(1, int(side * scale / picture.width))
    return picture.resize((pixels, pixels), Image.Resampling.NEAREST).convert("RGBA")


def title(board: Board) -> Iterator[Piece]:
    x = 500 if board.choices else MIDDLE
    yield from invitation(board.invitation, x) if board.invitation else _emblem(x)
    if has_single_choice(board):
        yield from single_choice(board, (1370, 544), 780, 300)
    elif board.choices:
        yield from menu(board, 1370, 544)


def _emblem(x: int) -> Iterator[Piece]:
    for kind in registry.KINDS:
        yield from pictures_of(kind).emblem(x)
    yield label("HI-LO", (x + 3, 716), 190, FELT_DARK, face="slab")
    yield label("HI-LO", (x, 708), 190, GOLD, face="slab")
    yield label("T   A   B   L   E", (x, 830), 54, FELT_PRINT, face="slab")

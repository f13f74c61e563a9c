"""Paints boards one after another, and animates the steps between them."""

import math
from collections.abc import Iterator
from typing import Any

import pygame
from PIL import Image, ImageOps

from hilo_device import registry
from hilo_device.console.board import Board
from hilo_device.views.tv import panels, podium
from hilo_device.views.tv.art import TABLE_Y, dimmer, felt, label
from hilo_device.views.tv.canvas import art
from hilo_device.views.tv.captions import captions
from hilo_device.views.tv.compositor import Compositor, Piece
from hilo_device.views.tv.game import Animation, Frame, TvPictures, pictures_of
from hilo_device.views.tv.panels import has_single_choice, menu, records, single_choice, tiles
from hilo_device.views.tv.reactions import FloatingReactions
from hilo_device.views.tv.theme import (
    FELT_DARK,
    FELT_PRINT,
    GOLD,
    IVORY,
    MIDDLE,
)
from hilo_device.web.status import MOBILE_DATA, Invitation, QrCode
from hilo_device.words import say, speaking


def _pictures(board: Board) -> TvPictures[Any]:
    return pictures_of(registry.kind_of(board.game))


def result_id(board: Board) -> object:
    """A value that differs for each result shown; None when no result is shown."""
    return _pictures(board).result_id(board.game) if board.result and board.game else None


def animation_between(before: Board, board: Board) -> Animation | None:
    if type(before.game) is not type(board.game) or result_id(before) == result_id(board):
        return None
    return _pictures(board).animation_between(before, before.game, board, board.game)


class BoardPainter:
    """Keeps a surface of `size` up to date. Any size but 16:9 gets black bars."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._compositor = Compositor(size)
        self._board: Board | None = None
        self._before: Board | None = None  # the board shown when the animation began
        self._animation: Animation | None = None
        self._began = 0.0
        self._celebrating_since: float | None = None
        self._reactions = FloatingReactions()
        self._stale = True

    @property
    def moving(self) -> bool:
        """Another frame is wanted, even if the board stays the same."""
        celebrating = self._celebrating_since is not None
        drifting = self._compositor.gliding or self._reactions.moving
        return self._animation is not None or celebrating or drifting

    def invalidate(self) -> None:
        """Something else has drawn on the surface: the next frame repaints it all."""
        self._stale = True
        self._compositor.invalidate()

    def paint(self, surface: pygame.Surface, board: Board, now: float) -> list[pygame.Rect]:
        """Bring the last frame up to `now`, in seconds. Returns the rectangles that changed."""
        last = self._board
        if not (self._stale or self.moving) and (board is last or board == last):
            return []
        stale, self._stale, self._board = self._stale, False, board
        self._reactions.follow(board, now)
        if board.asleep:
            self._animation = self._celebrating_since = None
            return [] if last and last.asleep and not stale else self._compositor.darken(surface)
        if last and (
            result_id(last) != result_id(board) or type(last.game) is not type(board.game)
        ):
            self._animation = None if last.asleep else animation_between(last, board)
            self._before, self._began = last, now
        while self._animation and now - self._began >= self._animation.seconds:
            self._began += self._animation.seconds
            self._animation = self._animation.then
        frame = Frame(board, self._animation, now - self._began, self._celebrate(last, board, now))
        shown = *pieces(frame, self._before), *self._reactions.pieces(board.language, now)
        return self._compositor.show(surface, felt(), shown, now)

    def _celebrate(self, last: Board | None, board: Board, now: float) -> float:
        """Seconds since a new win came on show, or infinity when there is none to celebrate."""
        seconds = _celebration_seconds(board)
        if last and not last.asleep and seconds != _celebration_seconds(last):
            self._celebrating_since = now
        if self._celebrating_since is None or now - self._celebrating_since >= seconds:
            self._celebrating_since = None
            return math.inf
        return now - self._celebrating_since


def _celebration_seconds(board: Board) -> float:
    if (board.podium and board.podium.winners) or (board.champions and board.big_win):
        return podium.SECONDS
    return _pictures(board).big_win_seconds if board.big_win else 0


def pieces(frame: Frame, before: Board | None = None) -> list[Piece]:
    """Everything in this frame, from the bottom up, in the board's language."""
    with speaking(frame.board.language):
        return list(_pieces(frame, before))


def _pieces(frame: Frame, before: Board | None) -> Iterator[Piece]:
    board = frame.board
    if board.podium and board.podium.ranking:
        yield from podium.podium(board.podium, frame.celebrated)
    elif board.champions and board.invitation and not board.big_win:
        yield from invitation(board.invitation, 500)
        yield from podium.champions(board.champions, 1370, 780, frame.celebrated)
    elif board.champions:
        yield from podium.champions(board.champions, MIDDLE, 1600, frame.celebrated)
    elif board.records:
        yield from records(board.records)
    elif board.tiles:
        yield from tiles(board)
    elif board.game is None:
        yield from title(board)
    else:
        board, table, seats, box = _pictures(board).layout(frame, board.game, before)
        has_menu = box and board.choices and not panels.has_single_choice(board)
        yield from table
        if has_menu:
            yield Piece(dimmer(), MIDDLE, TABLE_Y)
        yield from seats
        if has_menu:
            yield from panels.menu(board)
        elif box and board.choices:
            yield from panels.single_choice(board, *box)
        if board.big_win:
            yield from _pictures(board).big_win(board, board.game, frame.celebrated)
    yield from captions(board)


def still(board: Board, size: tuple[int, int]) -> Image.Image:
    """A picture of the board with every animation finished. It needs no display."""
    surface = pygame.Surface(size, depth=32)
    BoardPainter(size).paint(surface, board, 0.0)
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))


QUIET_ZONE = 4  # modules
QR_Y = 480


def invitation(invited: Invitation, x: float) -> Iterator[Piece]:
    if invited.hotspot:
        yield from _captioned(invited.hotspot, x - 205, 370, say("1. Scan for Wi-Fi"))
        yield from _captioned(invited.page, x + 205, 370, say("2. Scan to join"))
        yield label(say(MOBILE_DATA), (x, 785), 40, IVORY, 800, "plain")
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

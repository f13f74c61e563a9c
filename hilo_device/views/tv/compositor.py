"""Puts pieces on a surface, and repaints only what differs from the frame before."""

import math
from collections import OrderedDict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pygame
from PIL import Image

from hilo_device.views.tv.canvas import Art
from hilo_device.views.tv.theme import BLACK, FILL, HEIGHT, NIGHT, WIDTH, Point

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
CACHE_SCREENS = 4  # the picture cache's limit, in whole screens of memory: 33 MB at 1080p


class Glide(NamedTuple):
    """A piece with the same `key` as one in the last frame travels from there."""

    key: Hashable
    seconds: float
    origin: Point | None = None  # where a new piece comes from
    lift: float = 0  # how high it arcs on the way


class Piece(NamedTuple):
    """One picture, and where and how it is placed in a frame."""

    art: Art
    x: float
    y: float  # the height of its middle
    align: float = CENTRE
    zoom: float = 1
    squeeze: float = 1  # scales the width alone, as when a card turns over
    angle: float = 0  # degrees anticlockwise
    alpha: float = 1
    glide: Glide | None = None
    uncut: str = ""  # the whole text if it was cut short, so that tests can report it


def progress(age: float, start: float, seconds: float) -> float:
    """From 0 to 1, over the given period."""
    return min(1.0, max(0.0, (age - start) / seconds))


def ease(share: float) -> float:
    return share * share * (3 - 2 * share)


def pop(share: float) -> float:
    """From 0 to 1, with a slight overshoot."""
    return 1 + 2.7 * (share - 1) ** 3 + 1.7 * (share - 1) ** 2


def between(start: Point, end: Point, share: float, lift: float = 0) -> Point:
    x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return x, y - lift * math.sin(math.pi * share)


@dataclass
class _Motion:
    start: Point
    end: Point
    began: float
    here: Point


class Compositor:
    def __init__(self, size: tuple[int, int]) -> None:
        fitted = min(size[0] / WIDTH, size[1] / HEIGHT)
        self.scale = fitted * FILL
        self.gliding = False
        self._whole = pygame.Rect((0, 0), size)
        self._view = pygame.Rect(0, 0, round(WIDTH * fitted), round(HEIGHT * fitted))
        self._board = pygame.Rect(0, 0, round(WIDTH * self.scale), round(HEIGHT * self.scale))
        self._view.center = self._board.center = self._whole.center
        self._backdrop_art: Art | None = None
        self._backdrop = pygame.Surface(size, depth=32)
        self._pictures: OrderedDict[Art, pygame.Surface] = OrderedDict()
        self._bytes, self._most_bytes = 0, CACHE_SCREENS * _size_in_bytes(self._backdrop)
        self._shown: dict[Piece, tuple[pygame.Surface, pygame.Rect]] = {}
        self._motions: dict[Hashable, _Motion] = {}
        self._stale = True

    def invalidate(self) -> None:
        self._stale = True

    def darken(self, surface: pygame.Surface) -> list[pygame.Rect]:
        self._stale, self.gliding = True, False
        self._shown, self._motions = {}, {}
        return [surface.fill(BLACK, self._whole)]

    def show(
        self, surface: pygame.Surface, backdrop: Art, pieces: Iterable[Piece], now: float
    ) -> list[pygame.Rect]:
        """Later pieces lie on top. Returns the rectangles that were repainted."""
        if backdrop != self._backdrop_art:
            self._backdrop_art, self._stale = backdrop, True
            self._backdrop.fill(NIGHT, self._view)
            self._backdrop.blit(_surface(backdrop.draw(self.scale, *backdrop.args)), self._board)
        before = self._shown
        self._shown = {
            piece: before.get(piece) or self._place(piece)
            for piece in self._move_gliding(pieces, now)
            if piece.alpha > 0 and piece.zoom > 0.01
        }
        if self._stale:
            dirty, self._stale = [self._whole.copy()], False
        else:
            changed = before.keys() ^ self._shown.keys()
            rects = ((before.get(piece) or self._shown[piece])[1] for piece in changed)
            dirty = _merged(rect.clip(self._view) for rect in rects)
        layers, clip = list(self._shown.values()), surface.get_clip()
        for area in dirty:
            surface.blit(self._backdrop, area, area)
            surface.set_clip(area.clip(self._view))
            surface.fblits([layer for layer in layers if area.colliderect(layer[1])])
            surface.set_clip(clip)
        return dirty

    def _move_gliding(self, pieces: Iterable[Piece], now: float) -> list[Piece]:
        """The pieces, with each gliding one at its current position."""
        before, self._motions, self.gliding = self._motions, {}, False
        moved = []
        for piece in pieces:
            if glide := piece.glide:
                end = (piece.x, piece.y)
                motion = before.get(glide.key)
                if motion is None:
                    start = glide.origin if glide.origin and self._shown else end
                    motion = _Motion(start, end, now, start)
                elif motion.end != end:
                    motion = _Motion(motion.here, end, now, motion.here)
                share = progress(now, motion.began, glide.seconds)
                motion.here = end
                if share < 1 and motion.start != end:
                    motion.here = between(motion.start, end, ease(share), glide.lift)
                    self.gliding = True
                self._motions[glide.key] = motion
                piece = piece._replace(x=motion.here[0], y=motion.here[1], glide=None)
            moved.append(piece)
        return moved

    def _place(self, piece: Piece) -> tuple[pygame.Surface, pygame.Rect]:
        picture = plain = self._picture(piece.art)
        if piece.angle:
            picture = pygame.transform.rotozoom(picture, piece.angle, piece.zoom)
        elif piece.zoom != 1 or piece.squeeze != 1:
            width, height = (side * piece.zoom for side in picture.get_size())
            size = max(1, round(width * piece.squeeze)), max(1, round(height))
            picture = pygame.transform.smoothscale(picture, size)
        if piece.alpha < 1:
            picture = picture.copy() if picture is plain else picture
            picture.set_alpha(round(piece.alpha * 255))
        left = self._board.x + piece.x * self.scale - picture.get_width() * piece.align
        top = self._board.y + piece.y * self.scale - picture.get_height() / 2
        return picture, picture.get_rect(topleft=(round(left), round(top)))

    def _picture(self, art: Art) -> pygame.Surface:
        if art in self._pictures:
            self._pictures.move_to_end(art)
            return self._pictures[art]
        picture = self._pictures[art] = _surface(art.draw(self.scale, *art.args))
        self._bytes += _size_in_bytes(picture)
        while self._bytes > self._most_bytes:
            self._bytes -= _size_in_bytes(self._pictures.popitem(last=False)[1])
        return picture


def _surface(picture: Image.Image) -> pygame.Surface:
    # In the screen's own byte order, for pygame's fast blits; `convert` would need a display.
    if picture.mode == "RGB":
        return pygame.image.frombytes(picture.tobytes(), picture.size, "RGB")
    return pygame.image.frombytes(picture.tobytes("raw", "BGRA"), picture.size, "BGRA")


def _size_in_bytes(picture: pygame.Surface) -> int:
    return picture.get_pitch() * picture.get_height()


def _merged(rects: Iterable[pygame.Rect]) -> list[pygame.Rect]:
    """Rectangles that cover the same area and do not overlap."""
    merged: list[pygame.Rect] = []
    for rect in filter(None, rects):
        while (other := rect.collidelist(merged)) >= 0:
            rect = rect.union(merged.pop(other))
        merged.append(rect)
    return merged

"""Guests' reactions, which float up the sides of the TV over whatever it shows."""

from collections.abc import Iterator
from importlib.resources import files

import pygame
from PIL import Image

from hilo_device.console.board import Board, Reaction
from hilo_device.texts.seats import seat_name
from hilo_device.views.tv.art import tag
from hilo_device.views.tv.canvas import art
from hilo_device.views.tv.compositor import Piece, pop, progress
from hilo_device.views.tv.lettering import fit
from hilo_device.views.tv.theme import INK, SEAT_COLOURS, SMALLEST_TYPE, WIDTH
from hilo_device.words import speaking

SECONDS, POP, FADE = 2.5, 0.25, 0.5
SIDE, NAME_WIDTH = 120, 140
INSET, LOWEST, APART, RISE = 56, 880, 190, 50


class FloatingReactions:
    def __init__(self) -> None:
        self._latest: int | None = None
        self._afloat: dict[int, tuple[Reaction, float]] = {}  # by seat symbol, with when it came

    @property
    def moving(self) -> bool:
        return bool(self._afloat)

    def follow(self, board: Board, now: float) -> None:
        """Reactions on the very first board came before the TV was on, and are not shown."""
        for reaction in board.reactions:
            if self._latest is not None and reaction.number > self._latest:
                self._afloat[reaction.seat.symbol] = reaction, now
        self._latest = max((each.number for each in board.reactions), default=self._latest or 0)
        self._afloat = {
            symbol: (reaction, came)
            for symbol, (reaction, came) in self._afloat.items()
            if now - came < SECONDS and not board.asleep
        }

    def pieces(self, language: str, now: float) -> Iterator[Piece]:
        """Each seat has its own place, so that no reaction hides another."""
        for symbol, (reaction, came) in self._afloat.items():
            age, (row, on_right) = now - came, divmod(symbol, 2)
            x, y = WIDTH - INSET if on_right else INSET, LOWEST - row * APART - RISE * age / SECONDS
            alpha = 1 - progress(age, SECONDS - FADE, FADE)
            with speaking(language):
                name, size = fit(seat_name(reaction.seat), SMALLEST_TYPE, NAME_WIDTH)
            yield Piece(face(reaction.face), x, y, zoom=pop(progress(age, 0, POP)), alpha=alpha)
            yield Piece(tag(name, size, INK, SEAT_COLOURS[symbol], None), x, y + 78, alpha=alpha)


@art
def face(scale: float, name: str) -> Image.Image:
    """The very picture that the phones show."""
    with files("hilo_device.web").joinpath(f"page/reactions/{name}.svg").open("rb") as file:
        drawn = pygame.image.load_sized_svg(file, (round(SIDE * scale),) * 2)
    return Image.frombytes("RGBA", drawn.get_size(), pygame.image.tobytes(drawn, "RGBA"))

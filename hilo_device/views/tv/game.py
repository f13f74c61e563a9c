"""What a game supplies to be drawn on the TV, and what it is told about each frame."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from hilo_device import registry
from hilo_device.console.board import Board
from hilo_device.engine.rules import Game
from hilo_device.views.tv.art import TABLE_Y
from hilo_device.views.tv.compositor import Piece
from hilo_device.views.tv.panels import paragraph
from hilo_device.views.tv.seats import name_row
from hilo_device.views.tv.theme import MIDDLE, Point

_G = TypeVar("_G", bound=Game)


@dataclass(frozen=True)
class Animation:
    name: str
    seconds: float
    then: "Animation | None" = None  # starts when this one ends


@dataclass(frozen=True)
class Frame:
    board: Board
    animation: Animation | None = None
    age: float = math.inf  # seconds since the animation began
    celebrated: float = math.inf  # seconds into a win's celebration; infinite if there is none

    def seconds_into(self, animation: Animation) -> float:
        """Infinite if that animation is not running, so that it is drawn as finished."""
        return self.age if self.animation == animation else math.inf


class Box(NamedTuple):
    centre: Point
    width: int
    height: int


class GameLayers(NamedTuple):
    """One frame of a game. A menu covers the `table`, but not the `seats`."""

    board: Board  # the board that the headline and the buttons' labels are taken from
    table: Iterable[Piece]
    seats: Iterable[Piece]
    choice_box: Box | None  # where one large value goes; None hides it, and any menu


class TvPictures(Generic[_G]):
    """The base of what a game's `tv` part exports. Its defaults draw a game with no such part."""

    big_win_seconds = 0.0  # how long `big_win` runs

    def layout(self, frame: Frame, game: _G, before: Board | None) -> GameLayers:
        """By default, the board's words fill the felt, over a row of the players' names.

        `before` is the board that was on show when the frame's animation began.
        """
        board = frame.board
        words: Iterable[Piece]
        if board.choices:
            captioned, words = board, ()
        elif board.detail:
            captioned, words = replace(board, detail=""), paragraph(board.detail)
        else:
            captioned, words = replace(board, headline=""), paragraph(board.headline)
        return GameLayers(captioned, words, name_row(board, game), Box((MIDDLE, TABLE_Y), 860, 330))

    def emblem(self, x: float) -> Iterable[Piece]:
        """The game's share of the title picture, which is centred on `x`."""
        return ()

    def result_id(self, game: _G) -> object:
        """A value that differs from one result to the next. A change starts an animation."""
        return game

    def animation_between(self, before: Board, old: _G, board: Board, new: _G) -> Animation | None:
        """Called when a result comes on show, changes or goes. `old` is the game on `before`."""
        return None

    def big_win(self, board: Board, game: _G, age: float) -> Iterable[Piece]:
        """Drawn over everything else, `age` seconds after the win came on show."""
        return ()


@cache
def pictures_of(kind: str | None) -> TvPictures[Any]:
    return registry.load(kind, "tv") if kind and registry.has(kind, "tv") else TvPictures()

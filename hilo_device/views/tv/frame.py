"""What the painter gives a game's view for each frame, and what it gets back."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hilo_device.console.board import Board
from hilo_device.views.tv.compositor import Piece
from hilo_device.views.tv.theme import Point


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
    celebrated: float = math.inf  # seconds since a win began to be celebrated; infinite after it

    def seconds_into(self, animation: Animation) -> float:
        """Infinite if that animation is not running, so that it is drawn as finished."""
        return self.age if self.animation == animation else math.inf


class Box(NamedTuple):
    centre: Point
    width: int
    height: int


class Layout(NamedTuple):
    """One frame of a game. A menu covers the `table`, but not the `seats`."""

    board: Board  # for the captions
    table: Iterable[Piece]
    seats: Iterable[Piece]
    choice_box: Box | None  # where a single choice goes; None hides all choices

"""Runs the two small networks that `python -m training` makes.

The finder proposes places where a die may lie. The reader looks at each twice, once mirrored, and
gives the value, the pips, the lean and the pixels' shape.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import exp, sqrt
from pathlib import Path

import cv2
import numpy as np

from hilo_device.vision import crops
from hilo_device.vision.crops import CELL, CROP_SIDES, PIP_MAP, PIP_SPREAD, Floats, Picture

WEIGHTS = Path(__file__).parent
# The finder knows dice of 8 to 56 pixels, so it sees each picture at two sizes.
# Each is an area, with the least and greatest die side accepted at that size.
VIEWS = ((400 * 300, 0, 62), (144 * 108, 15, 66))
MIN_SCORE = 0.22  # the least score worth a closer look
MOST_PLACES = 64
MOST_STRETCH = 0.8  # as a logarithm


@dataclass(frozen=True)
class Place:
    at: complex  # the middle of the die, as x + yj in pixels
    side: float
    score: float  # the finder's, from 0 to 1
    stretch: float = 0.0  # the logarithm of how much too wide things look there


@dataclass(frozen=True)
class Look:
    """The reader's output for one place."""

    place: Place  # corrected by the reader
    chances: Floats  # of NO_DIE, the six values, and HIDDEN
    lean: complex  # the direction in which the top face tilts; 0 if it faces the camera
    # A function, because it is slow and most looks never need the pips.
    find_pips: Callable[[], tuple[complex, ...]]

    @cached_property
    def pips(self) -> tuple[complex, ...]:
        """The positions of the top face's pips, in pixels."""
        return self.find_pips()


class Networks:
    """The finder and the reader. Only one thread may use them at a time."""

    def __init__(self) -> None:
        cv2.setNumThreads(1)  # leave the other cores to the buttons and screens
        # A network is slow to change its input's shape, so each view has a finder of its own.
        self._finders = [_load("finder") for _ in VIEWS]
        self._reader = _load("reader")

    def find(self, picture: Picture) -> list[Place]:
        """The places where a die may lie, likeliest first. Two may be the same die."""
        height, width = picture.shape[:2]
        places, view = [], picture
        for finder, (area, least, greatest) in zip(self._finders, VIEWS, strict=True):
            zoom = sqrt(area / (width * height))
            columns, rows = (max(2, round(edge * zoom / 16)) * 16 for edge in (width, height))
            # Averaging is slow, and needed only where interpolating would skip pixels.
            shrink = max(view.shape[1] / columns, view.shape[0] / rows)
            how = cv2.INTER_AREA if shrink > 1.6 else cv2.INTER_LINEAR
            view = cv2.resize(view, (columns, rows), interpolation=how)
            finder.setInput(crops.for_finder([view]))
            logits, right, down, sides = finder.forward()[0]
            scores = _sigmoid(logits)
            for y, x in _peaks(scores, MIN_SCORE):
                side = 20 * exp(sides[y, x])
                if least <= side <= greatest:
                    across = (x + 0.5 + float(right[y, x])) * CELL * width / columns
                    along = (y + 0.5 + float(down[y, x])) * CELL * height / rows
                    at, score = complex(across, along), float(scores[y, x])
                    places.append(Place(at, side / zoom, score))
        return sorted(places, key=lambda place: -place.score)[:MOST_PLACES]

    def look(self, picture: Picture, place: Place, mirrored: bool = False) -> Look:
        """Run the reader on one place, after correcting the picture's stretch there."""
        move = crops.distortion(0, -place.stretch)
        if mirrored:
            move[0] *= -1
        crop = crops.cut(picture, place.at.real, place.at.imag, place.side, move)
        self._reader.setInput(crops.for_reader([crop]))
        answers, pip_map = self._reader.forward(["answers", "pips"])
        odds = np.exp(answers[0, :8] - answers[0, :8].max())
        lean_x, lean_y, right, down, growth, stretch = (answers[0, 8:] / 4).clip(-1, 1).tolist()

        def unmirrored(point: complex) -> complex:
            return -point.conjugate() if mirrored else point

        def in_picture(point: complex) -> complex:
            return place.at + stretched(unmirrored(point), place.stretch) * place.side

        at, side = in_picture(complex(right, down)), place.side * exp(growth)
        stretch = min(max(place.stretch + stretch, -MOST_STRETCH), MOST_STRETCH)
        return Look(
            Place(at, side, place.score, stretch),
            odds / odds.sum(),
            unmirrored(complex(lean_x, lean_y)),
            lambda: tuple(map(in_picture, _pips(_sigmoid(pip_map[0, 0])))),
        )


def stretched(offset: complex, stretch: float) -> complex:
    return complex(offset.real * exp(stretch / 2), offset.imag / exp(stretch / 2))


def _load(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS / f"{name}.onnx", np.uint8))


def _sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-30, 30))), np.float32)


def _peaks(heat: Floats, least: float) -> list[list[int]]:
    highest = cv2.dilate(heat, np.ones((3, 3), np.uint8))
    return list(np.argwhere((heat >= highest) & (heat > least)).tolist())


def _pips(heat: Floats) -> list[complex]:
    """The middle of each bump in the map, in die sides from the middle of the crop.

    A six's bumps run together, so each is found and subtracted in turn.
    """
    y, x = np.nonzero(heat > 0.05)
    cells, weights = x + y * 1j, heat[y, x]
    left = weights.copy()
    pips: list[complex] = []
    while len(pips) < 8 and left.max(initial=0) > 0.33:
        near = left.clip(0) * (abs(cells - cells[left.argmax()]) < 1.5)
        pips.append(near @ cells / near.sum())
        left -= 1.2 * np.exp(-(abs(cells - pips[-1]) ** 2) / (PIP_SPREAD * 1.3))
    # A single large pip gives a wide, low bump, which the search above misses.
    if not pips and weights.sum() > 1:
        pips.append(weights @ cells / weights.sum())
    # Refine: give each cell to its nearest pip, and move each pip to its cells' centre.
    for _ in range(2 if pips else 0):
        shares = np.exp(-(abs(np.subtract.outer(pips, cells)) ** 2) / PIP_SPREAD)
        shares *= weights / (shares.sum(0) + 0.01)
        pips = list(shares @ cells / shares.sum(1))
    return [complex((pip + 0.5 + 0.5j) / PIP_MAP - (0.5 + 0.5j)) * CROP_SIDES for pip in pips]

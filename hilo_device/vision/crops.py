"""How pictures are cut and scaled for the networks, in training and in play alike.

The finder network proposes where dice lie. The reader network reads one die from a crop.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = cv2.typing.MatLike  # bytes: rows, columns, then blue, green and red
Floats = NDArray[np.float32]

CELL = 4  # the finder answers once for each square of this many pixels
CROP = 48  # pixels across the reader's view of one die
CROP_SIDES = 1.9  # the crop's width in die sides, enough for a die seen corner-on
PIP_MAP = 24  # cells across the reader's map of the top face's pips
PIP_SPREAD = 1.1  # there, a pip is a bump of exp(-distance**2 / PIP_SPREAD)
NO_DIE, HIDDEN = 0, 7  # the reader's two answers besides the values 1 to 6
FACE = slice(14, 34)  # the rows and columns of a crop that are surely on the die
SURROUNDINGS = 33  # pixels across the patch that the finder compares each pixel with
# Adding 24 stops the logarithm from magnifying noise in dark areas.
_LOGARITHMS = 2.5 * np.log(np.arange(256, dtype=np.float32) + 24)


def distortion(turn: float, stretch: float) -> NDArray[np.float64]:
    """A matrix that turns by some degrees, then makes things exp(stretch) times wider than high."""
    turned = cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2]
    return np.asarray(np.exp([[stretch / 2], [-stretch / 2]]) * turned)


def cut(picture: Picture, x: float, y: float, side: float, move: NDArray[np.float64]) -> Picture:
    """The reader's view of the die whose middle is there, turned, stretched or mirrored."""
    zoom = CROP / (side * CROP_SIDES)
    over = max(1, round(1 / zoom))  # warping skips pixels, so warp large and then average
    linear = move * zoom * over
    warp = np.column_stack([linear, CROP * over / 2 - 0.5 - linear @ (x - 0.5, y - 0.5)])
    crop = cv2.warpAffine(picture, warp, (CROP * over, CROP * over), borderValue=(128, 128, 128))
    return cv2.resize(crop, (CROP, CROP), interpolation=cv2.INTER_AREA)


def for_reader(crops: list[Picture]) -> Floats:
    """Normalise the crops, so that every face has the same colour and contrast in any light."""
    batch = np.array(crops, np.float32).transpose(0, 3, 1, 2).copy()
    faces = batch[..., FACE, FACE]
    variance = faces.var((2, 3), keepdims=True)
    batch -= faces.mean((2, 3), keepdims=True)
    batch /= np.sqrt((variance + variance.mean(1, keepdims=True)) / 2) + 5
    # Squash extreme values, or a bright cloth would swamp a dark die.
    batch /= 1 + np.abs(batch) / 4
    return batch


def for_finder(pictures: list[Picture]) -> Floats:
    """Each pixel's ratio to its surroundings, which does not depend on the light."""
    batch = np.empty((len(pictures), 3, *pictures[0].shape[:2]), np.float32)
    for planes, picture in zip(batch, pictures, strict=True):
        for plane, channel in zip(planes, cv2.split(picture), strict=True):
            cv2.LUT(channel, _LOGARITHMS, plane)
            cv2.subtract(plane, cv2.blur(plane, (SURROUNDINGS,) * 2), plane)
    return batch

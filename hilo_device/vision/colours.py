"""The colours of a die and of the light, and which of three dice is the odd one.

The odd die is chosen by its colour, its colour against the cloth, and its pips against its body.
Two tests must agree, and none may differ.
"""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import dist, log

import cv2
import numpy as np

from hilo_device.vision.crops import Picture
from hilo_device.vision.findings import ColourName

Colour = tuple[float, float, float]  # blue, green, red, from 0 to 255

GOOD_LIGHT = 160  # of 255
MOST_BALANCE = 3  # how many times one channel may be raised above another, to undo a lamp's colour
SLIGHT_TINT = 1.25  # a light whose channels differ by less than this ratio counts as white
CONTRAST = 0.16  # the least distance between the odd die's `_hue` and each of the pair's
PIP_CONTRAST = 0.6  # the least such distance in `_pips_to_body`
ALIKE = 0.55  # the pair may differ from each other by this share of their distance to the odd die

_x, _y = np.mgrid[-0.36:0.36:13j, -0.36:0.36:13j]
_FACE = (_x + _y * 1j)[np.hypot(_x, _y) < 0.37]  # in die sides from its middle
_AROUND = 1.2 * np.exp(2j * np.pi * np.arange(32) / 32)


@dataclass(frozen=True)
class Colouring:
    body: Colour
    pips: Colour
    cloth: Colour  # round the die, where the light is much the same as on it


def measure(picture: Picture, top: complex, side: float, pips: Sequence[complex]) -> Colouring:
    """Measure a die's colours. Its body's colour is taken from the top face, away from the pips."""
    face = top + side * _FACE
    if pips:
        clearance = np.abs(face[:, None] - np.array(pips)).min(1)
        face = face[clearance.argsort()[len(face) // 2 :]]
    spots = np.add.outer(pips or [top], side * 0.03 * _AROUND[::8]).ravel()
    return Colouring(*(_median(picture, each) for each in (face, spots, top + side * _AROUND)))


def ink_at(picture: Picture, die: Colouring, point: complex, side: float) -> float:
    """How much like a pip a place on the face is: 0 for the body's colour, and 1 for the pips'."""
    seen = _median(picture, point + side * 0.03 * _AROUND[::8])
    to_pips = np.subtract(die.pips, die.body)
    return float(np.subtract(seen, die.body) @ to_pips / (to_pips @ to_pips + 1))


def _median(picture: Picture, points: np.ndarray) -> Colour:
    where = np.array([points.real, points.imag], np.float32) - 0.5
    samples = cv2.remap(picture, where[:1], where[1:], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    return _colour(np.sort(samples[0], axis=0)[len(points) // 2])


def _colour(channels: np.ndarray) -> Colour:
    blue, green, red = channels.astype(float).tolist()
    return blue, green, red


def highlights(picture: Picture) -> Colour:
    """The brightest level of each channel, ignoring specks.

    Unlike an average, this does not mistake a black cloth for a dark room.
    """
    small = cv2.blur(cv2.resize(picture, (160, 120)), (2, 2))
    counts = np.array([cv2.calcHist([small], [n], None, [256], [0, 256]).ravel() for n in range(3)])
    return _colour(255 - (counts[:, ::-1].cumsum(1) < 20).sum(1))


def light_on(dice: Sequence[Colouring], highlights: Colour) -> Colour:
    """Estimate the light's colour, assuming that a die, a pip or something else is white."""
    return _colour(np.max([highlights, *(c for die in dice for c in (die.body, die.pips))], axis=0))


def gains_to_white(light: Colour) -> np.ndarray:
    """The gain for each channel that makes a dim or strongly coloured lamp a good white one."""
    gains = np.full(3, max(1, GOOD_LIGHT / max(*light, 30)), float)
    if max(light) > SLIGHT_TINT * min(light):
        gains *= max(light) / np.maximum(light, max(light) / MOST_BALANCE)
    return gains


def scaled(die: Colouring, gains: np.ndarray) -> Colouring:
    return Colouring(*map(_colour, gains * (die.body, die.pips, die.cloth)))


def name(colour: Colour) -> ColourName:
    hue, saturation, value = colorsys.rgb_to_hsv(*colour[::-1])
    degrees = (hue * 360 + 180) % 360 - 180
    # Accept a paler colour only if it is true red, as on a clear red die. Pale orange is wood or
    # ivory.
    least = 0.42 if degrees < 8 and value > 110 else 0.55
    if -16 <= degrees <= 18 and saturation > least and value > 70:
        return "red"
    # Allow more saturation in yellow hues, so that an ivory die under a warm lamp counts as white.
    if saturation < (0.48 if 10 <= degrees <= 70 else 0.3) and value > 100:
        return "white"
    return "other"


def odd_votes(dice: Sequence[Colouring]) -> list[int]:
    """Which of three dice is the odd one, by each of three tests that gives an answer.

    A red lamp on one white die can fool the first. The other two compare things under one light.
    """
    cloths = np.array([die.cloth for die in dice]) + 15
    evenly_lit = np.array([die.body for die in dice]) * np.median(cloths, axis=0) / cloths
    votes = (
        _odd_point([_hue(die.body) for die in dice], CONTRAST),
        _odd_point([_hue(_colour(body)) for body in evenly_lit], CONTRAST),
        _odd_point([_pips_to_body(die) for die in dice], PIP_CONTRAST),
    )
    return [vote for vote in votes if vote is not None]


def lit_unevenly(dice: Sequence[Colouring]) -> bool:
    """Whether the cloth, and so most likely the light, differs in colour from die to die."""
    hues = [_hue(die.cloth)[:3] for die in dice]
    return any(dist(*pair) > CONTRAST for pair in combinations(hues, 2))


def _hue(colour: Colour) -> list[float]:
    """A colour as a point for comparing dice. Brightness counts little: one may be in shadow."""
    # The constant damps the hue of near-black colours, which is mostly noise.
    total = sum(colour) + 45
    return [*((part + 15) / total for part in colour), 0.2 * log(total)]


def _pips_to_body(die: Colouring) -> list[float]:
    return [(pip - body) / (pip + body + 30) for pip, body in zip(die.pips, die.body, strict=True)]


def _odd_point(points: Sequence[Sequence[float]], least: float) -> int | None:
    """The index of the one in three that lies apart from a close pair, if there is one."""
    for index, point in enumerate(points):
        first, second = points[index - 1], points[index - 2]
        contrast = min(dist(point, first), dist(point, second))
        if contrast >= least and dist(first, second) <= ALIKE * contrast:
            return index
    return None

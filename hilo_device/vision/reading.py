"""Reads one die from several looks at it, and says why if it cannot.

Points are complex numbers, x + yj, so that one multiplication turns and scales them.
"""

from cmath import phase
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import radians, sin, sqrt

import cv2
import numpy as np

from hilo_device.vision import colours
from hilo_device.vision.crops import HIDDEN, NO_DIE, Picture
from hilo_device.vision.findings import Rejection
from hilo_device.vision.networks import Look, Networks, stretched

# Pip centres, in steps from the middle of a face. A step is about a quarter of the die's side.
_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
FACES: dict[int, tuple[tuple[int, int], ...]] = {
    1: ((0, 0),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
SIX_WIDTHS = (1, 0.7)  # many makers set a six's rows closer together
STEPS = (0.14, 0.4)  # the least and greatest step, in die sides
OFF_CENTRE = 0.2  # how far the pips' middle may be from the face's, in die sides
MAX_PIP_ERROR = 0.55  # how far a pip may be from its place, in steps


def form_face(spots: Sequence[complex], value: int, lean: complex = 0) -> bool:
    """Whether these spots, in die sides from the middle of a face, are that value's pips.

    `lean` is the face's normal in the picture, along which the face looks shorter.
    """
    if len(spots) != value:
        return False
    middle = sum(spots) / value
    if abs(middle) > OFF_CENTRE:
        return False
    if value == 1:
        return True
    flat = [_seen_square_on(spot - middle, lean) for spot in spots]
    for width, corner in product(SIX_WIDTHS if value == 6 else (1,), flat):
        places = [complex(x * width, y) for x, y in FACES[value]]
        step = corner / places[0]
        error = max(min(abs(place * step - spot) for spot in flat) for place in places)
        if STEPS[0] <= abs(step) <= STEPS[1] and error <= MAX_PIP_ERROR * abs(step):
            return True
    return False


def _seen_square_on(spot: complex, lean: complex) -> complex:
    if not lean:
        return spot
    along = lean / abs(lean)
    spot /= along
    return complex(spot.real / sqrt(max(1 - abs(lean) ** 2, 0.25)), spot.imag) * along


SMALLEST = 14  # pixels along a die's side
CERTAIN = 0.85  # the chance that each of two looks must give to the value
HOPEFUL = 0.3  # the least mean chance that is worth a better-aimed look
FINDER_ACCEPTS = 0.3  # the least score from the finder for a die that is read
ONE_ABSENT = 0.25  # a die read as a one may have at most this chance of being no die at all
CLIPPED = 250  # of 255
FAINT_PIP = 0.25  # a mark with this share of a pip's contrast may be a worn pip
FULL_PIP = 0.45  # a mark with this share of a pip's contrast is surely a pip
MAX_LEAN = sin(radians(52))  # from further aside, a lamp's reflection passes for pips

# These only choose the reason, once a die has proved unreadable.
PALE = 150  # the least of any channel, on a brightly lit white or ivory die
MAX_BLUR = 0.16  # the widest edge, in die sides


@dataclass(frozen=True)
class Die:
    value: int  # the best guess, even when in doubt
    colouring: colours.Colouring
    at: complex  # its middle, as x + yj in pixels
    side: float
    lean: complex
    pips: tuple[complex, ...]
    doubt: Rejection | None
    stretch: float = 0.0  # the logarithm of how much too wide it looks
    presence: float = 1.0  # the least chance that any look gave of this being a die

    @property
    def colour(self) -> colours.Colour:
        return self.colouring.body


def read(networks: Networks, picture: Picture, looks: list[Look]) -> Die:
    """Read a die from a rough look and a better-aimed one, with more looks if those are unsure."""
    value, chances = _verdict(looks)
    presence = 1 - max(float(look.chances[NO_DIE]) for look in looks)
    found = looks[0].place.score >= FINDER_ACCEPTS
    face = _certain_face(looks, value) if found else None
    if face is None and found and chances[value] > HOPEFUL:
        looks = [looks[-1], networks.look(picture, looks[-1].place)]
        presence = min(presence, 1 - float(looks[-1].chances[NO_DIE]))
        value, chances = _verdict(looks)
        face = _certain_face(looks, value)

    second = looks[-1]
    place, top = second.place, _top(second)
    pips = face or _top_pips(second)
    colouring = colours.measure(picture, top, place.side, pips)
    lean = sum(look.lean for look in looks) / len(looks)
    die = Die(value, colouring, place.at, place.side, lean, pips, None, place.stretch, presence)
    height, width = picture.shape[:2]
    if min(top.real, top.imag, width - top.real, height - top.imag) < 0.4 * die.side:
        return replace(die, doubt=Rejection.AT_EDGE)
    if die.side < SMALLEST:
        return replace(die, doubt=Rejection.SMALL)
    if face and abs(lean) > MAX_LEAN:
        return replace(die, doubt=Rejection.SLANTED)
    if face and _may_have_lost_pips(picture, die):
        return replace(die, doubt=Rejection.TOO_BRIGHT)
    if face and _has_doubtful_marks(picture, die):
        return replace(die, doubt=Rejection.UNCLEAR)
    return die if face else replace(die, doubt=_cause(picture, die, top, chances[HIDDEN] > 0.5))


def _verdict(looks: Sequence[Look]) -> tuple[int, np.ndarray]:
    chances = np.mean([look.chances for look in looks], axis=0)
    return int(chances[1:7].argmax()) + 1, chances


def _chance(chances: np.ndarray, value: int) -> float:
    """The chance of this value. For a one, which resembles a stud, assume that it is a die."""
    return float(chances[value] / (chances[1:].sum() + 1e-6 if value == 1 else 1))


def _top(look: Look) -> complex:
    return look.place.at + stretched(look.lean, look.place.stretch) * look.place.side / 2


def _on_top(look: Look, point: complex) -> complex:
    """The pips' positions in die sides from the middle of the top face, corrected for stretch."""
    return stretched(point - _top(look), -look.place.stretch) / look.place.side


def _top_pips(look: Look) -> tuple[complex, ...]:
    return tuple(pip for pip in look.pips if abs(_on_top(look, pip)) < 0.58)


def _certain_face(looks: Sequence[Look], value: int) -> tuple[complex, ...] | None:
    """The pips, if every look is sure of the value and they lie in that value's pattern."""
    if min(_chance(look.chances, value) for look in looks) < CERTAIN:
        return None
    if max(look.chances[NO_DIE] for look in looks) > ONE_ABSENT:
        return None
    look = looks[-1]
    pips = _top_pips(look)
    return pips if form_face([_on_top(look, pip) for pip in pips], value, look.lean) else None


def _may_have_lost_pips(picture: Picture, die: Die) -> bool:
    """Whether an overexposed two or four has faint pips, so that a fainter one would not show."""
    if die.value not in (2, 4) or min(die.colour) < CLIPPED:
        return False
    inks = [colours.ink_at(picture, die.colouring, pip, die.side) for pip in die.pips]
    return min(inks) < FULL_PIP * max(inks)


def _has_doubtful_marks(picture: Picture, die: Die) -> bool:
    """Whether a mark that decides the value is too faint to be a pip, and too strong to ignore.

    It may be a worn pip, or one on the far side of a clear die.
    """
    if die.value in (1, 6):
        return False

    def ink(point: complex) -> float:
        return colours.ink_at(picture, die.colouring, point, die.side)

    middle = sum(die.pips) / die.value
    if die.value in (3, 5):
        return ink(min(die.pips, key=lambda pip: abs(pip - middle))) < FULL_PIP
    if die.value == 2:
        aside = (die.pips[0] - middle) * 1j
        # Pips on both sides: it is a four, of which only two pips were found.
        if min(ink(middle + aside), ink(middle - aside)) > FULL_PIP:
            return True
        # A word printed between the pips also marks the face beside the middle.
        word = (ink(middle + 0.55 * aside) + ink(middle - 0.55 * aside)) / 2
        return ink(middle) - max(0, word) > FAINT_PIP
    if ink(middle) > FAINT_PIP:
        return True
    corners = sorted(die.pips, key=lambda pip: phase(pip - middle))
    edges = [ink((corners[n] + corners[n - 1]) / 2) > FAINT_PIP for n in range(4)]
    return edges[0] == edges[2] != edges[1] == edges[3]


def _cause(picture: Picture, die: Die, top: complex, hidden: bool) -> Rejection:
    """Why a die cannot be read. Pure white on a white die is too much exposure, and not glare."""
    face = cv2.getRectSubPix(picture, (int(die.side * 0.8),) * 2, (top.real, top.imag))
    clipped = (face.min(axis=2) >= CLIPPED).mean()
    body, pips = die.colour, die.colouring.pips
    white_die = min(body) > PALE and sum(pips) < 0.9 * sum(body)
    too_much_light = Rejection.TOO_BRIGHT if white_die else Rejection.GLARE
    if hidden:
        return too_much_light if clipped > 0.1 else Rejection.COVERED
    if abs(die.lean) > MAX_LEAN:
        return Rejection.SLANTED
    if clipped > 0.5 or min(max(body), *pips) >= CLIPPED:
        return Rejection.TOO_BRIGHT
    if clipped > 0.15 and min(pips) < CLIPPED:
        return too_much_light
    if edge_width(picture, die) > max(MAX_BLUR * die.side, 4):
        return Rejection.BLURRED
    return Rejection.UNCLEAR


def edge_width(picture: Picture, die: Die) -> float:
    """How many pixels the steepest slope on a die would take to go from its dark to its light."""
    patch = cv2.getRectSubPix(picture, (int(die.side * 0.8) + 3,) * 2, (die.at.real, die.at.imag))
    green = patch[..., 1].astype(np.float32)
    slope = np.hypot(*np.gradient(green))
    return float(np.ptp(green) / (np.percentile(slope, 99) + 1))

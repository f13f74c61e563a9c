"""Rendered pictures and films of a tray, 640x480 as a webcam gives them."""

from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from hilo_device.vision.detection import DiceDetector
from hilo_device.vision.throws import SeenRoll
from training.cloths import finger, log_uniform, random_cloth
from training.dice import Paint, trace
from training.scenes import PlacedDie, lay, photograph

WHITE = Paint((0.85, 0.88, 0.9), (0.08, 0.08, 0.08))
RED = Paint((0.1, 0.1, 0.75), (0.9, 0.9, 0.9))
BLUE = Paint((0.7, 0.25, 0.1), (0.9, 0.9, 0.9))
YELLOW = Paint((0.1, 0.8, 0.9), (0.08, 0.08, 0.08))
BLACK = Paint((0.08, 0.08, 0.08), (0.9, 0.9, 0.9))
CASINO = replace(RED, clear=0.25, logo=(0.2, 0.7, 0.85))
PRINTED = replace(WHITE, logo=(0.15, 0.1, 0.7))
MAKES = [(WHITE, RED)] * 3 + [(PRINTED, CASINO), (CASINO, WHITE), (WHITE, BLUE), (BLACK, YELLOW)]
FELT = (0.2, 0.42, 0.12)

PLAIN, BLUE_NEON, AMBER, RED_NEON = (1, 1, 1), (1.1, 0.6, 0.4), (0.4, 0.75, 1.05), (0.15, 0.15, 0.9)
LAMPS = (PLAIN, BLUE_NEON, AMBER, (0.5, 1, 0.5), (0.9, 0.45, 1), (0.35, 0.35, 1))


@dataclass(frozen=True)
class Staged:
    value: int
    paint: Paint
    x: float
    y: float
    cocked: float = 0.0  # degrees


FIRST = (Staged(2, WHITE, 170, 150), Staged(5, RED, 330, 320), Staged(4, WHITE, 470, 190))
SECOND = (Staged(6, WHITE, 140, 330), Staged(1, WHITE, 300, 130), Staged(3, RED, 500, 360))

detector = cache(DiceDetector)


@cache
def tray(dice=(), side=44, cloth=FELT, slant=0):
    picture = np.empty((480, 640, 3), np.float32)
    picture[:] = cloth
    lay_staged(np.random.default_rng(7), picture, dice, side, slant)
    return cv2.convertScaleAbs(cv2.GaussianBlur(picture, (3, 3), 0.6), alpha=255)


def lay_staged(rng, picture, dice, side, slant, worn=0.0):
    """Even with no slant, dice far from the middle show a side."""
    laid = []
    for die in dice:
        right, up = die.x - 320, 240 - die.y + 700 * np.tan(np.radians(slant))
        tilt = np.arctan(np.hypot(right, up) / 700) + np.radians(die.cocked)
        sprite = trace(rng, die.value, tilt, np.arctan2(right, up), worn)
        laid.append(PlacedDie(sprite, die.paint, np.array([die.x, die.y]), side))
    lay(rng, picture, laid)


def with_hand(picture, x=320, y=400):
    """Reaching in from below, with its fingertips there."""
    picture = picture.copy()
    for offset in (-45, -15, 15, 45):
        covered = finger((640, 480), np.array([x + offset, y]), np.pi / 2, 42) > 0.5
        picture[covered] = (120, 150, 205)
    return picture


def with_glare(picture, die):
    return cv2.circle(picture.copy(), (die.x + 8, die.y), 14, (255, 255, 255), cv2.FILLED)


def lamps(left, right):
    """Light that goes from one colour to another across the middle of the picture."""
    share = np.clip((np.arange(640, dtype=np.float32) - 200) / 240, 0, 1)[:, None]
    return np.float32(left) * (1 - share) + np.float32(right) * share


def lit(picture, left, right=None):
    return (picture * lamps(left, right or left)).clip(0, 255).astype(np.uint8)


def squeezed(picture, across=1.0, down=1.0):
    return cv2.resize(picture, None, fx=across, fy=down, interpolation=cv2.INTER_AREA)


def in_ring(picture, middle, radius, colour=(230, 230, 230)):
    return cv2.circle(picture.copy(), middle, radius, colour, radius // 8, cv2.LINE_AA)


def plain_throw(rng):
    """A picture of well-inked white and red dice on any cloth, from above, with its roll."""
    values = rng.integers(1, 7, 3).tolist()
    picture, side = random_cloth(rng, 640)[:480].copy(), log_uniform(rng, 28, 80)
    lay_staged(rng, picture, _scattered(rng, values, [WHITE, RED, WHITE]), side, 0)
    return photograph(rng, picture, side / 2), SeenRoll(tuple(sorted(values[::2])), values[1])


def _scattered(rng, values, paints):
    places = [np.add((die.x, die.y), rng.uniform(-35, 35, 2)) for die in FIRST]
    return [Staged(*die, *at) for *die, at in zip(values, paints, places, strict=True)]


def hard_throw(rng):
    """A picture of any make of dice, cloth, lamps, slant and pixels, with its roll."""
    pair, odd = MAKES[rng.integers(len(MAKES))]
    values, odd_one = rng.integers(1, 7, 3).tolist(), rng.integers(3)
    dice = _scattered(rng, values, [odd if n == odd_one else pair for n in range(3)])
    picture, side = random_cloth(rng, 640)[:480].copy(), log_uniform(rng, 32, 80)
    lay_staged(rng, picture, dice, side, rng.choice([0, rng.uniform(0, 40)]), worn=0.2)
    left, right = (LAMPS[n] for n in rng.integers(len(LAMPS), size=2))
    picture *= lamps(
        *[(PLAIN, PLAIN), (left, left), (left, right)][rng.choice(3, p=[0.5, 0.3, 0.2])]
    )
    across, down = [(1, 1), (0.75, 1), (1, 0.75)][rng.choice(3, p=[0.6, 0.2, 0.2])]
    red = values.pop(odd_one)
    return squeezed(photograph(rng, picture, side / 2), across, down), SeenRoll(
        tuple(sorted(values)), red
    )


def burnt(picture, gain=4):
    """Over-exposed, so that the white of a die spreads into its pips."""
    return dimmed(cv2.GaussianBlur(picture, (0, 0), 1.8), gain)


def dimmed(picture, share):
    return cv2.convertScaleAbs(picture, alpha=share)


@cache
def waving(dice=()):
    """A hand passing over the tray."""
    return [with_hand(tray(dice), x, 250) for x in (200, 420)]


def write_film(path, frames, rate):
    film = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, (640, 480))
    for frame in frames:
        film.write(frame)
    film.release()

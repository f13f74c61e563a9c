"""Measures a camera's view of three dice in the tray."""

from math import asin, degrees
from statistics import median

import cv2
import numpy as np

from hilo_device.vision import colours, throws
from hilo_device.vision.crops import Picture
from hilo_device.vision.detection import Detection
from hilo_device.vision.findings import (
    Angle,
    DiceSeen,
    Finding,
    Focus,
    Glare,
    Light,
    Rejection,
    Resolution,
    Size,
)
from hilo_device.vision.reading import edge_width

DIM = 90  # of 255: readable, but with little to spare
MAX_OVEREXPOSED = 0.01  # the share of the tray that may be pure white
MAX_BLUR = 0.11  # the widest edge, in die sides
SIDES = (22, 120)  # pixels along a die's side
MAX_SLANT = 30  # degrees from straight down


def findings(picture: Picture, seen: Detection) -> list[Finding]:
    light, overexposed = max(colours.highlights(picture)), _overexposed(picture, seen)
    roll = throws.roll_of(seen)
    dice = tuple((colours.name(die.colour), die.value) for die in seen.dice)
    found: list[Finding] = [
        Resolution(picture.shape[1], picture.shape[0]),
        Light(light >= DIM, light / 255),
        Glare(overexposed <= MAX_OVEREXPOSED and seen.doubt is not Rejection.GLARE, overexposed),
        DiceSeen(dice, roll if isinstance(roll, Rejection) else None),
    ]
    if not seen.dice:
        return found

    side = median(die.side for die in seen.dice)
    edge = median(edge_width(picture, die) for die in seen.dice)
    lean = abs(sum(die.lean for die in seen.dice)) / len(seen.dice)
    slant = degrees(asin(min(lean, 1)))
    return [
        *found,
        Size(side, side < SIDES[0], side > SIDES[1]),
        Focus(edge <= max(MAX_BLUR * side, 3)),
        Angle(slant <= MAX_SLANT, slant),
    ]


def _overexposed(picture: Picture, seen: Detection) -> float:
    white = (picture.min(axis=2) >= 250).astype(np.uint8)
    # Leave the dice out of the check for overexposure, as a white die may be pure white.
    for die in seen.dice:
        cv2.circle(white, (int(die.at.real), int(die.at.imag)), int(die.side), (0,), cv2.FILLED)
    return float(white.mean())

"""Why a reading is not trusted, and what aiming a camera finds. It needs no OpenCV."""

from enum import Enum, auto
from typing import Literal

from hilo_device.frozen import FrozenStruct


class Rejection(Enum):
    # One picture
    DARK = auto()
    NO_DICE = auto()
    GLARE = auto()
    AT_EDGE = auto()
    SMALL = auto()
    COVERED = auto()
    TOO_BRIGHT = auto()
    BLURRED = auto()
    SLANTED = auto()
    UNCLEAR = auto()
    COCKED = auto()

    # A roll of three dice
    ONE_DIE = auto()
    TWO_DICE = auto()
    TOO_MANY = auto()
    TOUCHING = auto()
    NO_ODD_DIE = auto()
    COLOURED_LIGHT = auto()

    # A throw, over many frames
    HAND = auto()
    NOT_ALL_THROWN = auto()
    UNSTEADY = auto()
    RESTLESS = auto()


ColourName = Literal["red", "white", "other"]


class Resolution(FrozenStruct):
    width: int
    height: int


class Light(FrozenStruct):
    ok: bool
    share: float  # of full brightness


class Glare(FrozenStruct):
    ok: bool
    share: float  # of the view


class DiceSeen(FrozenStruct):
    dice: tuple[tuple[ColourName, int], ...]
    refusal: Rejection | None


class Size(FrozenStruct):
    side: float  # in pixels
    too_small: bool
    too_large: bool


class Focus(FrozenStruct):
    ok: bool


class Angle(FrozenStruct):
    ok: bool
    degrees: float  # from straight down


class NotSaved(FrozenStruct):
    error: str


Finding = Resolution | Light | Glare | DiceSeen | Size | Focus | Angle | NotSaved


class LiveView(FrozenStruct):
    jpeg: bytes
    findings: tuple[Finding, ...]

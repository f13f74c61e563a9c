"""Reads every die in one picture, and says what it doubts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import inf, sqrt

import cv2
import numpy as np

from hilo_device.vision import colours, reading
from hilo_device.vision.crops import NO_DIE, Picture
from hilo_device.vision.findings import Rejection
from hilo_device.vision.networks import Networks, Place, stretched
from hilo_device.vision.reading import FINDER_ACCEPTS, Die

DARKEST = 45  # of 255; a picture whose brightest areas are below this is too dark
PRESENT = 0.9  # above this chance, the reader is sure that a die is there, even an unreadable one
FINDER_CONFIDENT = 0.6  # above this finder's score, the reader alone cannot dismiss a place
# The limits below are on "belief" that a thing is a die: the finder's score times the lowest chance
# that the reader gave.
DISMISSED = 0.15  # below this, the thing is dismissed after one look
SUSPECT = 0.3  # above this, it may be a die that was missed
SUSPECT_WITH_PIPS = 0.2  # as SUSPECT, when as many pips were found as the value that was read
# As SUSPECT, at the picture's edge, where any cut-off corner looks like a die.
SUSPECT_AT_EDGE = 0.6
LISTED = 0.55  # above this, it is listed as a die even if it cannot be read
SIZE_RATIO = 1.5  # how many times larger than the others a die may look
FAR_SIZE_RATIO = 2  # as SIZE_RATIO, for a certain die, which may be far off in a slanted view
SURROUNDS = 2.5  # anything this many times a die's size that surrounds dice is a tray or ring
NEAREST = 0.9  # in sides: two dice that seem nearer may be the top and the side of one
BURNT = 235  # of 255: a white die on a cloth this bright has no outline
MAX_TILT = 0.26  # the sine of the angle by which a cocked die is out of line with the rest


@dataclass(frozen=True)
class Detection:
    dice: tuple[Die, ...]  # from left to right
    doubt: Rejection | None  # why not to trust the picture as a whole
    light: colours.Colour = (255, 255, 255)  # how white looks in it


class DiceDetector:
    """Holds the networks, so make one and keep it. For one thread at a time."""

    def __init__(self) -> None:
        self._networks = Networks()

    def find(self, picture: Picture) -> list[Place]:
        """Where dice may lie. This is most of the work of `detect`."""
        return self._networks.find(picture)

    def detect(self, picture: Picture, places: Sequence[Place] | None = None) -> Detection:
        """Read the dice. To save time, pass the `places` from an earlier picture of the scene."""
        highlights = colours.highlights(picture)
        dice, suspects = self._search(picture, self.find(picture) if places is None else places)
        dice = [die for die in dice if not _surrounds_dice(die, dice)]
        # Dice in one picture are about one size, so ignore anything much larger or smaller.
        sure = [die for die in dice if not die.doubt and not _is_inside(die, dice)]
        # Do not take the size from a doubtful die that reads 1: it may be a stud or a knot.
        plain = [die for die in sure if die.value > 1 or die.presence > PRESENT]
        if sides := [die.side for die in plain or sure]:
            dice = [die for die in dice if _is_like(die, sides, FAR_SIZE_RATIO)]
            suspects = [one for one in suspects if _is_like(one, sides, SIZE_RATIO)]
        dice = sorted((die for die in dice if not _is_inside(die, dice)), key=lambda d: d.at.real)
        suspects = [one for one in suspects if not any(_overlap(one, die) for die in dice)]
        doubt = Rejection.DARK if max(highlights) < DARKEST else _doubt(picture, dice, suspects)
        light = colours.light_on([die.colouring for die in dice], highlights)
        gains = colours.gains_to_white(light)
        dice = [replace(die, colouring=colours.scaled(die.colouring, gains)) for die in dice]
        return Detection(tuple(dice), doubt, light)

    def _search(self, picture: Picture, places: Sequence[Place]) -> tuple[list[Die], list[Die]]:
        """Dice, and things that can be neither counted as dice nor dismissed."""
        dice: list[Die] = []
        suspects: list[Die] = []
        for place in places:
            if any(_is_part(place, die) for die in dice):
                continue
            first = self._networks.look(picture, place)
            belief = place.score * (1 - first.chances[NO_DIE])
            if belief < DISMISSED and place.score < FINDER_CONFIDENT:
                continue
            second = self._networks.look(picture, first.place, mirrored=True)
            if any(_is_part(second.place, die) for die in dice):
                continue
            die = reading.read(self._networks, picture, [first, second])
            if die.doubt and not _may_be_die(die, place.score):
                continue
            present = die.presence > PRESENT and place.score >= FINDER_ACCEPTS
            if die.doubt is None or present or die.presence * place.score > LISTED:
                dice.append(die)
            else:
                suspects.append(die)
        if len(dice) == 1 and not dice[0].doubt:
            dice = [self._whole_die(picture, dice[0])]
        return dice, suspects

    def _whole_die(self, picture: Picture, die: Die) -> Die:
        """Look again at a larger size, in case what was read is only one side of a slanted die."""
        above = Place(die.at - 0.35j * die.side, die.side * 1.6, FINDER_ACCEPTS, die.stretch)
        first = self._networks.look(picture, above)
        second = self._networks.look(picture, first.place, mirrored=True)
        if second.chances[NO_DIE] > 1 - PRESENT or second.place.side < 1.3 * die.side:
            return die
        whole = reading.read(self._networks, picture, [first, second])
        return whole if whole.side > 1.3 * die.side and whole.value != die.value else die


def _may_be_die(thing: Die, score: float) -> bool:
    """Whether something unreadable is too like a die to ignore, unlike a key or a plug."""
    belief = score * thing.presence
    if thing.doubt is Rejection.AT_EDGE:
        return belief > (SUSPECT if len(thing.pips) > 1 else SUSPECT_AT_EDGE)
    if thing.pips and score >= FINDER_CONFIDENT:
        return True
    return belief > (SUSPECT_WITH_PIPS if len(thing.pips) == thing.value else SUSPECT)


def _is_like(thing: Die, sides: Sequence[float], ratio: float) -> bool:
    return min(sides) / ratio < thing.side < max(sides) * ratio


def _overlap(one: Place | Die, other: Place | Die) -> bool:
    return abs(one.at - other.at) < 0.62 * max(one.side, other.side)


def _is_part(place: Place, die: Die) -> bool:
    """Whether this is the same die over again, or a side of one that was read well."""
    least = 0.5 if die.doubt else 1 / SURROUNDS
    reach = 0.9 if place.score < FINDER_ACCEPTS else 0.62
    return abs(place.at - die.at) < reach * die.side and least < place.side / die.side < 1.6


def _surrounds_dice(thing: Die, dice: Sequence[Die]) -> bool:
    """Whether this is a tray with dice in it, and not a large die whose pips look like ones."""
    return any(
        _overlap(thing, die) and thing.side > SURROUNDS * die.side and die.value > 1
        for die in dice
        if not die.doubt
    )


def _is_inside(die: Die, dice: Sequence[Die]) -> bool:
    """Whether this is a mark on a larger die. A doubtful "die" 5 times as large is the tray."""
    return any(
        _overlap(die, other) and 1 < other.side / die.side < (5 if other.doubt else inf)
        for other in dice
    )


def _doubt(picture: Picture, dice: Sequence[Die], suspects: Sequence[Die]) -> Rejection | None:
    doubts = [each.doubt for each in (*dice, *suspects) if each.doubt]
    # Report these first, as lowering the exposure may cure the other doubts too.
    for cause in (Rejection.GLARE, Rejection.TOO_BRIGHT):
        if cause in doubts and all(die.doubt in (None, Rejection.UNCLEAR, cause) for die in dice):
            return cause
    if not dice:
        return Rejection.NO_DICE
    if _has_stray_pips(picture, dice):
        return Rejection.TOO_BRIGHT
    unclear = suspects or any(sides_apart(*pair) < NEAREST for pair in combinations(dice, 2))
    doubt = next((die.doubt for die in dice if die.doubt), Rejection.UNCLEAR if unclear else None)
    if doubt not in (None, Rejection.UNCLEAR):
        return doubt
    # A tilted die is often unclear too. But an unclear die's tilt is measured less well, so it must
    # tilt further to count as cocked.
    return (
        Rejection.COCKED if _worst_tilt(dice, picture) > MAX_TILT * (1.4 if doubt else 1) else doubt
    )


def sides_apart(one: Die, other: Die) -> float:
    """The distance between two dice's middles, in die sides, corrected for a stretched picture."""
    gap = stretched(one.at - other.at, -(one.stretch + other.stretch) / 2)
    return 2 * abs(gap) / (one.side + other.side)


def _has_stray_pips(picture: Picture, dice: Sequence[Die]) -> bool:
    """Whether the cloth is burnt out, and has spots that may be all that shows of another die."""
    if not any(min(*die.colour, *die.colouring.cloth) >= BURNT for die in dice):
        return False
    dark = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) < 0.7 * BURNT).astype(np.uint8)
    for die in dice:
        middle = int(die.at.real), int(die.at.imag)
        cv2.circle(dark, middle, int(die.side * 1.25), (0,), cv2.FILLED)
    # Thicken the spots, so that print and cables merge into shapes too large to be a die's pips.
    spread = int(dice[0].side * 0.4)
    joined = cv2.dilate(dark, np.ones((spread, spread), np.uint8))
    _, _, patches, _ = cv2.connectedComponentsWithStats(joined)
    sizes = (patches[1:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]] - spread) / dice[0].side
    return bool(((sizes > 0.07) & (sizes < 0.9)).all(axis=1).any())


def _worst_tilt(dice: Sequence[Die], picture: Picture) -> float:
    """How far the most tilted die leans, compared with the others.

    Level dice all lean alike, except for perspective, which tips each away from the others by an
    amount that depends on the lens.
    """
    if len(dice) < 2:
        return 0.0
    span = sqrt(picture.shape[0] * picture.shape[1])
    lenses = np.linspace(0.2, 1.3, 12)[:, None]
    levels = np.array([die.lean for die in dice]) - lenses * [die.at / span for die in dice]
    errors = np.abs(levels - levels.mean(1, keepdims=True)) * len(dice) / (len(dice) - 1)
    return float(errors.max(1).min())

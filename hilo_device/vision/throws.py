"""Turns a stream of frames into throws: movement, stillness, then readings that agree."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, permutations

import cv2
import numpy as np

from hilo_device.vision import colours
from hilo_device.vision.crops import Floats, Picture
from hilo_device.vision.detection import Detection, DiceDetector, sides_apart
from hilo_device.vision.findings import Rejection
from hilo_device.vision.networks import Place
from hilo_device.vision.reading import Die

THUMBNAIL = (128, 96)
MIN_CHANGE = 16  # of 255: the least change that is not noise
MIN_CHANGED_PIXELS = 5  # pixels of a thumbnail that must change
# Brightness changing by this factor, to or from a dim scene, means a lamp was switched.
SWITCHED = 1.6
DIM = 70  # of 255, for the brightest part of a thumbnail
LIGHT_PATCH = 13  # pixels of a thumbnail, over which a change of light is taken to be even
MIN_HAND_AREA = 0.025  # the least share of the picture that a hand covers
MIN_HAND_EDGE = 0.2  # the step in log brightness at a hand's outline; a pool of light is softer


def thumbnail(picture: Picture) -> Floats:
    """Small and smooth, so that comparing is cheap and noise is averaged away."""
    small = cv2.resize(picture, THUMBNAIL, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.blur(small, (2, 2)), np.float32)


def _match_exposure(before: Floats, now: Floats) -> Floats:
    """`before`, adjusted to the exposure and white balance of `now`."""
    gain = np.median((now[::4, ::4] + 4) / (before[::4, ::4] + 4), axis=(0, 1))
    return np.asarray(np.minimum((before + 4) * gain - 4, 255), np.float32)


def moved(before: Floats, now: Floats) -> bool:
    """Whether any outline has shifted between two frames. A smooth change of light is ignored."""
    dimmer, brighter = sorted((before, now), key=np.ndarray.mean)
    if dimmer.max() < DIM and brighter.mean() + 4 > SWITCHED * (dimmer.mean() + 4):
        return True
    # Even out the light by dimming whichever frame is brighter. Brightening the other would magnify
    # its noise.
    patch = (LIGHT_PATCH,) * 2
    gain = (cv2.blur(now, patch) + 4) / (cv2.blur(before, patch) + 4)
    change = (now + 4) / np.maximum(gain, 1) - (before + 4) * np.minimum(gain, 1)
    change -= np.median(change[:, ::4], axis=1, keepdims=True)  # LED lamps draw rolling bands
    # Ignore pixels that are already at full white, as they cannot brighten with their surroundings.
    clipped = np.where(gain > 1, (now >= 250) & (change < 0), (before >= 250) & (change > 0))
    size = np.abs(change * ~clipped).max(axis=2)
    least = max(MIN_CHANGE, 4 * float(np.median(size[::4, ::4])))
    return int((size > least).sum()) >= MIN_CHANGED_PIXELS


def reaching_in(
    now: Floats, earlier: Sequence[Floats], dice: Sequence[Die], shape: Sequence[int]
) -> bool:
    """Whether something large and new, such as a hand, reaches in from the picture's edge."""
    changes = [_changed(_match_exposure(scene, now), now) for scene in earlier]
    if not changes:
        return False
    new = np.all(changes, axis=0).astype(np.uint8)
    across, down = THUMBNAIL[0] / shape[1], THUMBNAIL[1] / shape[0]
    for die in dice:
        middle = round(die.at.real * across), round(die.at.imag * down)
        cv2.circle(new, middle, round(die.side * max(across, down)), (0,), cv2.FILLED)
    solid = cv2.morphologyEx(new, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    _, labels, patches, _ = cv2.connectedComponentsWithStats(solid)
    return any(
        area > MIN_HAND_AREA * new.size
        and 0 in (left, top, THUMBNAIL[0] - left - wide, THUMBNAIL[1] - top - high)
        and _has_outline(labels == label, earlier[-1], now)
        for label, (left, top, wide, high, area) in enumerate(patches[1:].tolist(), 1)
    )


def _has_outline(patch: np.ndarray, before: Floats, now: Floats) -> bool:
    kernel = np.ones((3, 3), np.uint8)
    outline = cv2.morphologyEx(patch.astype(np.uint8), cv2.MORPH_GRADIENT, kernel) > 0
    steps = cv2.morphologyEx(np.log((now + 20) / (before + 20)), cv2.MORPH_GRADIENT, kernel)
    return not outline.any() or float(np.median(steps[outline].max(axis=1))) > MIN_HAND_EDGE


def _changed(before: Floats, now: Floats) -> np.ndarray:
    """Where the hue has changed, or the brightness by more than a player's shadow explains."""
    ratio = np.log((now + 20) / (before + 20))
    return np.asarray((np.ptp(ratio, axis=2) > 0.25) | (np.abs(ratio.mean(axis=2)) > 0.8))


STILL = 0.4  # seconds without movement before the dice are read
PATIENCE = 2.0  # seconds of stillness in which a hand may leave, or the last die follow
LONGEST = 10.0  # seconds that a throw may take
AGREEING = 3  # frames in a row that must give one roll
AVERAGED = 4  # still frames that are read as one, to cut noise and flicker
# Past this ratio between the light's channels, the dice's colours cannot be told apart.
MAX_TINT = 2.2
APART = 1.15  # the least distance between dice, middle to middle, in die sides
MIN_THROW_DISTANCE = 0.3  # a die that has moved by less than this many sides has not been thrown


@dataclass(frozen=True)
class SeenRoll:
    white: tuple[int, int]  # the matching pair, whatever their colour
    red: int


@dataclass(frozen=True)
class Verdict:
    """How a period of movement ended."""

    outcome: SeenRoll | Rejection | None  # a roll, why it is refused, or None if nothing was thrown
    ticket: int | None
    detection: Detection


def roll_of(detection: Detection) -> SeenRoll | Rejection:
    """The roll in one picture, or why there is none."""
    dice = detection.dice
    # A die that is there but cannot be read must not be reported as missing.
    if detection.doubt and (len(dice) < 3 or detection.doubt in (Rejection.DARK, Rejection.GLARE)):
        return detection.doubt
    if len(dice) != 3:
        return {1: Rejection.ONE_DIE, 2: Rejection.TWO_DICE}.get(len(dice), Rejection.TOO_MANY)
    if any(sides_apart(a, b) < APART for a, b in combinations(dice, 2)):
        return Rejection.TOUCHING
    if detection.doubt:
        return detection.doubt
    votes = colours.odd_votes([die.colouring for die in dice])
    if len(votes) < 2 or len(set(votes)) > 1:
        tinted = max(detection.light) > MAX_TINT * min(detection.light)
        uneven = colours.lit_unevenly([die.colouring for die in dice])
        return Rejection.COLOURED_LIGHT if tinted or uneven else Rejection.NO_ODD_DIE
    odd = votes[0]
    low, high = sorted((dice[odd - 1].value, dice[odd - 2].value))
    return SeenRoll((low, high), dice[odd].value)


@dataclass
class _Throw:
    ticket: int | None
    began: float
    readings: list[SeenRoll | Rejection] = field(default_factory=list)  # since the last movement
    # Where the dice lie, found early to save time once they are still.
    places: list[Place] | None = None


class Watcher:
    """Give it each frame from one camera. It reads dice only once they have come to rest."""

    def __init__(self, detector: DiceDetector) -> None:
        self._detector = detector
        self._last_moved_scene: Floats | None = None  # the scene when it last moved
        self._moved_at = 0.0
        self._throw: _Throw | None = None
        self._still_frames: deque[Picture] = deque(maxlen=AVERAGED)
        self._scenes: deque[Floats] = deque(maxlen=3)  # the last few still scenes
        self._old_dice: Sequence[Die] = ()  # dice from earlier throws
        self.dark = False
        self.seen: Detection | None = None  # None from any movement until the dice are read
        # True until the tray is first read; dice already lying there are not a throw.
        self._tray_unknown = True

    @property
    def rolling(self) -> bool:
        return self._throw is not None and not self._tray_unknown

    def watch(self, picture: Picture, now: float, ticket: int | None) -> Verdict | None:
        """Take one frame, with the ticket armed now.

        A verdict carries the ticket that was armed when its movement began.
        """
        scene = thumbnail(picture)
        if self._last_moved_scene is None or moved(self._last_moved_scene, scene):
            self._last_moved_scene, self._moved_at = scene, now
            self._throw = self._throw or _Throw(ticket, now)
            self._throw.readings.clear()
            self._throw.places = None
            self._still_frames.clear()
            self.seen = None
        self._still_frames.append(picture)
        throw, still_for = self._throw, now - self._moved_at
        if throw is None:
            return None
        if still_for < STILL and now - throw.began < LONGEST:
            if throw.places is None and len(self._still_frames) > 1:
                throw.places = self._detector.find(self._average())
            return None

        detection, outcome = self._read(throw, scene)
        self.seen = detection
        if outcome is not None and still_for < STILL:
            outcome = Rejection.RESTLESS
        elif outcome is not None:
            throw.readings.append(outcome)
            agreed = throw.readings[-AGREEING:] == [outcome] * AGREEING
            rolls = {reading for reading in throw.readings if isinstance(reading, SeenRoll)}
            if len(rolls) > 1:
                outcome = Rejection.UNSTEADY
            elif not (agreed and rolls == {outcome}):
                if still_for < PATIENCE or len(throw.readings) < AGREEING:
                    return None
                refusals = Counter(each for each in throw.readings if isinstance(each, Rejection))
                outcome = refusals.most_common(1)[0][0]
        self._settle(detection, scene)
        return Verdict(outcome, throw.ticket, detection)

    def read_again(self) -> None:
        """Read a scene at rest again, after a change that is no movement, such as of focus."""
        if self._throw is None and self._still_frames:
            self.seen = self._detector.detect(self._average())
            self._settle(self.seen, thumbnail(self._still_frames[-1]))

    def _read(self, throw: _Throw, scene: Floats) -> tuple[Detection, SeenRoll | Rejection | None]:
        picture = self._average()
        detection = self._detector.detect(picture, throw.places)
        outcome = self._judge(detection, scene, picture.shape)
        if throw.places is None or isinstance(outcome, SeenRoll):
            return detection, outcome
        throw.places = None  # they may lack a die, so search the whole picture from here on
        return self._read(throw, scene)

    def _average(self) -> Picture:
        total = np.zeros(self._still_frames[0].shape, np.float32)
        for frame in self._still_frames:
            cv2.accumulate(frame, total)
        return np.asarray(cv2.convertScaleAbs(total, alpha=1 / len(self._still_frames)), np.uint8)

    def _judge(
        self, detection: Detection, scene: Floats, shape: Sequence[int]
    ) -> SeenRoll | Rejection | None:
        if detection.doubt == Rejection.DARK and (self.dark or not self._tray_unknown):
            return Rejection.DARK
        if self._tray_unknown:
            return None
        unmoved = [die for die in detection.dice if any(_same(die, old) for old in self._old_dice)]
        if len(unmoved) == len(detection.dice) or _slid(self._old_dice, detection.dice):
            return None  # dice picked up or left lying, or the tray knocked
        if reaching_in(scene, self._scenes, [*detection.dice, *self._old_dice], shape):
            return Rejection.HAND
        roll = roll_of(detection)
        return Rejection.NOT_ALL_THROWN if unmoved and len(detection.dice) == 3 else roll

    def _settle(self, detection: Detection, scene: Floats) -> None:
        self._throw = None
        self._tray_unknown = self.dark = detection.doubt == Rejection.DARK
        if not self.dark:
            self._scenes.append(scene)
        # Dice that are out of sight may only be covered, so they are not forgotten.
        unseen = [
            old for old in self._old_dice if not any(_same(die, old) for die in detection.dice)
        ]
        self._old_dice = (
            detection.dice if len(detection.dice) >= 3 else (*detection.dice, *unseen[:6])
        )


def _alike(die: Die, old: Die) -> bool:
    """Whether these may be the same die. A value that was in doubt matches any."""
    return die.value == old.value or bool(die.doubt or old.doubt)


def _same(die: Die, old: Die) -> bool:
    return _alike(die, old) and abs(die.at - old.at) < MIN_THROW_DISTANCE * die.side


def _slid(old_dice: Sequence[Die], dice: Sequence[Die]) -> bool:
    """Whether these are three of the old dice, shifted as one with the tray or the camera."""
    if len(dice) != 3:
        return False
    return any(
        all(
            _alike(dice[n], old[n])
            and abs(dice[n].at - old[n].at) < 3 * dice[n].side
            and abs(abs(dice[n].at - dice[n - 1].at) - abs(old[n].at - old[n - 1].at))
            < 2 * MIN_THROW_DISTANCE * dice[n].side
            for n in range(3)
        )
        for old in permutations(old_dice[:9], 3)
    )

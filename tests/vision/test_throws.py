from dataclasses import replace
from itertools import cycle
from zlib import crc32

import cv2
import numpy as np
import pytest

from hilo_device.vision.findings import Rejection
from hilo_device.vision.throws import SeenRoll, Watcher
from tests.support.staging import (
    AMBER,
    BLUE_NEON,
    FIRST,
    PLAIN,
    SECOND,
    detector,
    dimmed,
    lit,
    tray,
    waving,
    with_hand,
)

FRAME = 0.25  # seconds
SECOND_ROLL = SeenRoll((1, 6), 3)


class CachingDetector:
    """The real detector, but it reads each picture once, which keeps these tests quick."""

    def __init__(self):
        self.places, self.detections = {}, {}

    def find(self, picture):
        key = crc32(picture)
        if key not in self.places:
            self.places[key] = detector().find(picture)
        return self.places[key]

    def detect(self, picture, places=None):
        places = self.find(picture) if places is None else places
        key = crc32(picture), *places
        if key not in self.detections:
            self.detections[key] = detector().detect(picture, places)
        return self.detections[key]


DETECTOR = CachingDetector()


class Camera:
    def __init__(self, picture, detector=DETECTOR):
        self.watcher, self.now, self.ticket = Watcher(detector), 0.0, 7
        assert self.rest(picture) == []

    def show(self, frames):
        """What was thrown or refused, each with its ticket."""
        said = []
        for frame in frames:
            self.now += FRAME
            verdict = self.watcher.watch(frame, self.now, self.ticket)
            if verdict and verdict.outcome:
                said.append((verdict.outcome, verdict.ticket))
        return said

    def rest(self, picture):
        return self.show([picture] * 10)

    def throw(self, picture):
        return self.show(waving()) + self.rest(picture)


def test_a_throw_is_read_once_it_is_still_and_only_once():
    camera = Camera(tray(FIRST))
    assert camera.show([*waving(), tray(SECOND), tray(SECOND)]) == []
    assert camera.watcher.rolling
    assert camera.show([tray(SECOND)] * 3) == [(SECOND_ROLL, 7)]
    assert not camera.watcher.rolling
    assert camera.throw(tray(SECOND)) == []


def test_the_same_roll_thrown_again_counts():
    elsewhere = tuple(
        replace(new, x=old.x, y=old.y) for new, old in zip(SECOND, FIRST, strict=True)
    )
    assert Camera(tray(SECOND)).throw(tray(elsewhere)) == [(SECOND_ROLL, 7)]


def test_a_throw_keeps_the_ticket_that_it_began_with():
    camera = Camera(tray())
    camera.ticket = None
    camera.show(waving())
    camera.ticket = 8
    assert camera.rest(tray(SECOND)) == [(SECOND_ROLL, None)]
    assert camera.throw(tray(SECOND)) == []


def test_picking_dice_up_before_the_lock_does_not_spoil_the_throw():
    camera = Camera(tray(FIRST))
    camera.ticket = None
    assert camera.throw(tray(FIRST[:2])) + camera.throw(tray()) == []
    camera.ticket = 8
    assert camera.throw(tray(SECOND)) == [(SECOND_ROLL, 8)]


@pytest.mark.parametrize(
    "interlude",
    [
        lambda: with_hand(tray(FIRST), 330, 280),
        lambda: np.full((480, 640, 3), 150, np.uint8),
        lambda: np.roll(tray(FIRST), 30, axis=1),
    ],
    ids=["one covered", "all covered", "tray knocked"],
)
def test_dice_left_lying_are_no_throw(interlude):
    camera = Camera(tray(FIRST))
    assert camera.rest(interlude()) + camera.rest(tray(FIRST)) == []


def test_turning_one_die_over_is_refused():
    turned = (*FIRST[:2], replace(FIRST[2], value=6))
    assert Camera(tray(FIRST)).throw(tray(turned)) == [(Rejection.NOT_ALL_THROWN, 7)]


def test_a_hand_may_linger_but_not_stay():
    hand = with_hand(tray(SECOND))
    camera = Camera(tray(FIRST))
    assert camera.show([hand] * 5) + camera.rest(tray(SECOND)) == [(SECOND_ROLL, 7)]
    camera = Camera(tray(FIRST))
    assert camera.rest(hand) + camera.rest(tray(SECOND)) == [(Rejection.HAND, 7)]


def test_a_players_shadow_is_no_hand():
    shaded = tray(SECOND).copy()
    shaded[:, :220] = dimmed(shaded[:, :220], 0.6)
    assert Camera(tray(FIRST)).throw(shaded) == [(SECOND_ROLL, 7)]


def test_the_last_die_may_follow_late_but_must_come():
    camera = Camera(tray())
    assert camera.show([tray(SECOND[:2])] * 5) + camera.rest(tray(SECOND)) == [(SECOND_ROLL, 7)]
    assert Camera(tray()).throw(tray(SECOND[:2])) == [(Rejection.TWO_DICE, 7)]


def test_dice_revealed_by_the_light_are_no_throw():
    camera = Camera(dimmed(tray(FIRST), 0.05))
    assert camera.watcher.dark
    assert camera.rest(tray(FIRST)) == []
    assert camera.throw(dimmed(tray(SECOND), 0.05)) == [(Rejection.DARK, 7)]
    assert camera.rest(tray(SECOND)) == []


def test_noise_flicker_and_exposure_are_not_movement():
    camera, rng = Camera(tray(FIRST)), np.random.default_rng(1)
    for gain in (0.8, 1.1, 0.9):
        bands = 1 + 0.06 * np.sin(np.arange(480) / 20 + gain * 30)[:, None, None]
        frame = tray(FIRST) * gain * bands + rng.integers(-14, 15, (480, 640, 1))
        camera.show([frame.clip(0, 255).astype(np.uint8)])
        assert not camera.watcher.rolling


def test_a_throw_is_read_under_lamps_that_keep_changing():
    lamps = [(PLAIN, BLUE_NEON), (AMBER, AMBER), ((0.5, 0.5, 0.5), AMBER), (BLUE_NEON, PLAIN)]
    camera = Camera(tray(FIRST))
    camera.show([lit(tray(FIRST), *each) for each in lamps])
    assert not camera.watcher.rolling
    frames = [lit(tray(SECOND), *each) for each in lamps]
    assert camera.show(waving() + frames * 2) == [(SECOND_ROLL, 7)]


def test_a_pool_of_coloured_light_is_no_hand():
    assert Camera(tray(FIRST)).throw(lit(tray(SECOND), PLAIN, AMBER)) == [(SECOND_ROLL, 7)]


def test_still_frames_are_read_as_one_with_less_noise(mocker):
    rng, spy = np.random.default_rng(2), mocker.Mock(wraps=DETECTOR)
    frames = (tray(FIRST) + rng.integers(-20, 21, (4, 480, 640, 1))).clip(0, 255).astype(np.uint8)
    camera = Camera(tray(FIRST), spy)
    camera.show(frames)
    camera.watcher.read_again()
    (read,) = spy.detect.call_args.args
    assert cv2.absdiff(read, tray(FIRST)).mean() < 0.6 * cv2.absdiff(frames[0], tray(FIRST)).mean()


def test_a_good_throw_is_searched_once_while_it_comes_to_rest(mocker):
    camera = Camera(tray(FIRST), spy := mocker.Mock(wraps=DETECTOR))
    camera.show(waving())
    spy.reset_mock()
    assert camera.rest(tray(SECOND)) == [(SECOND_ROLL, 7)]
    assert spy.find.call_count == 1
    assert [call.args[1] for call in spy.detect.call_args_list] == [DETECTOR.find(tray(SECOND))] * 3


@pytest.mark.parametrize("found", [(), SECOND[:2]], ids=["none", "two"])
def test_dice_that_the_early_search_missed_are_looked_for_again(mocker, found):
    camera = Camera(tray(), spy := mocker.Mock(wraps=DETECTOR))
    spy.find.return_value = DETECTOR.find(tray(found))
    assert camera.throw(tray(SECOND)) == [(SECOND_ROLL, 7)]


def test_frames_that_disagree_are_refused(mocker):
    right = DETECTOR.detect(tray(SECOND))
    wrong = replace(right, dice=(replace(right.dice[0], value=4), *right.dice[1:]))
    unsteady = mocker.Mock(**{"detect.return_value": DETECTOR.detect(tray())})
    camera = Camera(tray(), unsteady)
    unsteady.detect.side_effect = cycle([right, right, wrong])
    assert camera.throw(tray(SECOND)) == [(Rejection.UNSTEADY, 7)]


def test_endless_movement_is_refused_and_the_dice_do_not_count_later():
    camera = Camera(tray())
    fidgeting = [with_hand(tray(SECOND), x, 420) for x in (280, 360)]
    assert camera.show(fidgeting * 22) == [(Rejection.RESTLESS, 7)]
    assert camera.rest(tray(SECOND)) == []

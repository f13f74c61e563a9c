from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.alterations import compressed, noisy
from hilo_device.vision import colours
from hilo_device.vision.findings import Rejection
from hilo_device.vision.throws import SeenRoll, roll_of
from tests.support.staging import (
    AMBER,
    BLACK,
    BLUE,
    BLUE_NEON,
    CASINO,
    FELT,
    FIRST,
    PLAIN,
    PRINTED,
    RED,
    RED_NEON,
    SECOND,
    WHITE,
    YELLOW,
    Staged,
    burnt,
    detector,
    dimmed,
    hard_throw,
    in_ring,
    lit,
    plain_throw,
    squeezed,
    tray,
    with_glare,
    with_hand,
)


def test_every_value_is_read_from_left_to_right():
    seen = detector().detect(tray(FIRST + SECOND))
    assert seen.doubt is None
    assert [(colours.name(die.colour), die.value) for die in seen.dice] == [
        ("white", 6),
        ("white", 2),
        ("white", 1),
        ("red", 5),
        ("white", 4),
        ("red", 3),
    ]


@pytest.mark.parametrize(
    ("pair", "odd", "side", "cloth"),
    [
        (WHITE, RED, 22, FELT),
        (WHITE, RED, 120, (0.03, 0.03, 0.03)),
        (WHITE, RED, 44, (0.8, 0.8, 0.8)),
        (RED, WHITE, 60, (0.12, 0.1, 0.55)),
        (BLUE, YELLOW, 36, (0.3, 0.45, 0.6)),
        (BLACK, WHITE, 50, FELT),
    ],
)
def test_it_needs_no_tuning_for_dice_or_cloth(pair, odd, side, cloth):
    assert roll_of(detector().detect(tray(repainted(pair, odd), side, cloth))) == SeenRoll(
        (2, 4), 5
    )


def repainted(pair, odd, dice=FIRST):
    return tuple(replace(die, paint=odd if die.paint == RED else pair) for die in dice)


@pytest.mark.parametrize(
    "view",
    [
        lambda: squeezed(tray(FIRST), across=0.7),
        lambda: squeezed(tray(FIRST), down=0.7),
        lambda: tray(FIRST, slant=40),
        lambda: squeezed(dimmed(tray(FIRST), 1.7), across=0.75),
        lambda: cv2.GaussianBlur(tray(FIRST), (0, 0), 2.2),
        lambda: noisy(tray(FIRST)),
        lambda: compressed(tray(FIRST)),
        lambda: lit(tray(FIRST), BLUE_NEON),
        lambda: lit(tray(FIRST), AMBER),
        lambda: lit(tray(FIRST), BLUE_NEON, AMBER),
        lambda: tray(repainted(PRINTED, CASINO)),
        lambda: tray(repainted(WHITE, replace(RED, pips=(0.25, 0.3, 0.8)))),
    ],
    ids=[
        "narrow",
        "flat",
        "slanted",
        "burnt",
        "soft",
        "noisy",
        "compressed",
        "blue",
        "amber",
        "two lamps",
        "logos",
        "faint",
    ],
)
def test_a_poor_view_is_still_read(view):
    assert roll_of(detector().detect(view())) == SeenRoll((2, 4), 5)


def test_a_large_red_one_is_read():
    picture = tray((*FIRST[:2], replace(FIRST[2], value=1))).copy()
    (pip,) = detector().detect(picture).dice[2].pips
    cv2.circle(picture, (int(pip.real), int(pip.imag)), 11, (25, 25, 190), cv2.FILLED, cv2.LINE_AA)
    assert roll_of(detector().detect(picture)) == SeenRoll((1, 2), 5)


def test_a_die_against_a_wall_is_read():
    picture = tray(FIRST).copy()
    picture[:, : FIRST[0].x - 28] = (40, 70, 110)
    assert roll_of(detector().detect(picture)) == SeenRoll((2, 4), 5)


def test_a_die_that_shows_only_as_a_spot_on_a_burnt_out_cloth_is_not_overlooked():
    dice = tuple(replace(die, value=5) for die in FIRST)
    picture = dimmed(tray(dice, cloth=(0.8, 0.8, 0.8)), 1.25)
    assert detector().detect(picture).doubt is None
    cv2.circle(picture, (140, 380), 4, (30, 30, 30), cv2.FILLED)
    assert detector().detect(picture).doubt is Rejection.TOO_BRIGHT


@pytest.mark.parametrize("radius", [75, 95, 130])
@pytest.mark.parametrize("side", [26, 44])
def test_dice_inside_a_ring_are_found(side, radius):
    dice = (Staged(2, WHITE, 170, 200), Staged(5, RED, 230, 240), FIRST[2])
    picture = in_ring(tray(dice, side), (200, 220), radius)
    assert roll_of(detector().detect(picture)) == SeenRoll((2, 4), 5)


@pytest.mark.parametrize("odd", [RED, replace(RED, pips=WHITE.pips)], ids=["light", "dark"])
@pytest.mark.parametrize("cloth", [FELT, (0.5, 0.5, 0.5)])
def test_a_white_die_under_a_red_lamp_is_never_taken_for_the_red_one(odd, cloth):
    dice = (Staged(2, WHITE, 120, 150), Staged(5, odd, 520, 340), Staged(4, WHITE, 490, 170))
    roll = roll_of(detector().detect(lit(tray(dice, cloth=cloth), RED_NEON, PLAIN)))
    assert roll in (SeenRoll((2, 4), 5), Rejection.COLOURED_LIGHT)


def test_a_three_with_a_worn_middle_pip_is_never_a_two():
    picture = tray(FIRST).copy()
    middle = sum(detector().detect(picture).dice[0].pips) / 2
    cv2.circle(picture, (int(middle.real), int(middle.imag)), 4, (165, 170, 175), cv2.FILLED)
    assert roll_of(detector().detect(picture)) in (SeenRoll((3, 4), 5), Rejection.UNCLEAR)


def test_a_burnt_out_two_with_a_worn_pip_may_be_a_three_and_is_refused():
    picture = dimmed(tray(FIRST), 1.6)
    pip = detector().detect(picture).dice[0].pips[0]
    cv2.circle(picture, (int(pip.real), int(pip.imag)), 7, (255, 255, 255), cv2.FILLED)
    cv2.circle(picture, (int(pip.real), int(pip.imag)), 4, (175, 175, 175), cv2.FILLED)
    assert roll_of(detector().detect(picture)) is Rejection.TOO_BRIGHT


def test_dice_that_look_small_in_the_distance_are_not_overlooked():
    picture = tray(FIRST[:2], side=60).copy()
    picture[:, 420:] = tray(FIRST[2:], side=34)[:, 420:]
    assert roll_of(detector().detect(picture)) == SeenRoll((2, 4), 5)


@pytest.mark.parametrize("lamp", [BLUE_NEON, AMBER])
def test_colours_keep_their_names_under_a_coloured_lamp(lamp):
    seen = detector().detect(lit(tray(FIRST), lamp))
    assert [colours.name(die.colour) for die in seen.dice] == ["white", "red", "white"]


def test_colours_keep_their_names_in_dim_light():
    seen = detector().detect(dimmed(tray(FIRST), 0.25))
    assert [colours.name(die.colour) for die in seen.dice] == ["white", "red", "white"]


def third(**changes):
    return tray((*FIRST[:2], replace(FIRST[2], **changes)))


@pytest.mark.parametrize(
    ("picture", "why"),
    [
        (lambda: tray(), Rejection.NO_DICE),
        (lambda: tray(FIRST[:2]), Rejection.TWO_DICE),
        (lambda: tray(FIRST + SECOND[:1]), Rejection.TOO_MANY),
        (lambda: third(x=376, y=322), Rejection.TOUCHING),
        (lambda: third(cocked=28), Rejection.COCKED),
        (lambda: third(x=634), Rejection.AT_EDGE),
        (lambda: third(paint=BLUE), Rejection.NO_ODD_DIE),
        (lambda: with_glare(tray(FIRST), FIRST[1]), Rejection.GLARE),
        (lambda: with_hand(tray(FIRST), 330, 348), Rejection.COVERED),
        (lambda: dimmed(tray(FIRST), 0.1), Rejection.DARK),
        (lambda: cv2.GaussianBlur(tray(FIRST), (0, 0), 4.5), Rejection.BLURRED),
        (lambda: burnt(tray(FIRST)), Rejection.TOO_BRIGHT),
        (lambda: lit(tray(repainted(WHITE, WHITE)), BLUE_NEON, AMBER), Rejection.COLOURED_LIGHT),
    ],
)
def test_a_doubtful_picture_is_refused_with_its_reason(picture, why):
    assert roll_of(detector().detect(picture())) == why


def outcomes(make_throw, total):
    """How many of some random throws are read, and how many misread."""
    rng, read, misread = np.random.default_rng(2026), 0, 0
    for _ in range(total):
        picture, thrown = make_throw(rng)
        roll = roll_of(detector().detect(picture))
        read += roll == thrown
        misread += isinstance(roll, SeenRoll) and roll != thrown
    return read, misread


@pytest.mark.soak
def test_plain_throws_are_mostly_read_and_never_misread(count):
    read, misread = outcomes(plain_throw, total := count(6, 1000))
    assert read >= 0.8 * total
    assert misread == 0


@pytest.mark.soak
def test_hard_throws_are_mostly_read_and_never_misread(count):
    read, misread = outcomes(hard_throw, total := count(6, 1000))
    assert read >= int(0.8 * total)
    assert misread == 0

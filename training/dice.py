"""Traces rays at one die, to make a sprite that can be painted in any colours."""

import colorsys
import string
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from hilo_device.vision.reading import FACES

SIDE = 40  # of the die, in sprite pixels
SPRITE = 80
_CORNERS = np.float32([(-1, -1), (1, -1), (1, 1), (-1, 1)])


@dataclass(frozen=True)
class Sprite:
    """Points are in die sides from the middle of the die, as the camera sees them."""

    layers: np.ndarray  # bytes: outline, shade, pips, shine, pips seen through the body, logo
    value: int
    lean: np.ndarray  # the top face's normal: (0, 0) looks straight at the camera
    pips: np.ndarray  # of the top face
    sites: np.ndarray  # the nine places on the top face where a pip might be
    top: np.ndarray  # the corners of the top face, in order
    foot: np.ndarray  # the corners that touch the cloth


@dataclass(frozen=True)
class Paint:
    """Colours are blue, green, red, from 0 to 1."""

    body: tuple[float, float, float]
    pips: tuple[float, float, float]
    clear: float = 0.0  # how much of the far pips shows through
    swirl: tuple[float, float, float] | None = None  # a second colour, marbled in
    gloss: float = 0.3
    logo: tuple[float, float, float] | None = None  # printed beside the pips of the one and two


def random_lean(rng: Generator) -> tuple[float, float]:
    """A tilt and its bearing, in radians. Only an upright camera sees dice from far aside."""
    if rng.random() < 0.62:
        return np.radians(rng.triangular(0, 6, 44)), rng.uniform(-np.pi, np.pi)
    return np.radians(rng.triangular(15, 45, 59)), rng.normal(0, 0.28)


def trace(
    rng: Generator, value: int, tilt: float = 0.0, bearing: float = 0.0, worn: float = 0.2
) -> Sprite:
    """A die of some make, spun at random. At a bearing of 0 its top leans up the picture.

    `worn` is the chance that some of its pips have lost paint.
    """
    turn = _about(2, bearing) @ _about(0, -tilt) @ _about(2, rng.uniform(0, 2 * np.pi))
    distance = rng.uniform(6, 30)
    edge = rng.choice([rng.uniform(0.015, 0.07), rng.uniform(0.06, 0.2)])
    ball = rng.uniform(0.68, 0.8) if rng.random() < 0.45 else 1.0  # tumbled corners
    point, normal, outline = _hit(turn, distance, float(edge), float(ball))

    step = rng.triangular(0.17, 0.25, 0.32 if ball == 1 else 0.28)
    radius = min(rng.triangular(0.05, 0.1, 0.14), step * 0.48)
    ace = min(radius * rng.uniform(1.2, 3), 0.29) if rng.random() < 0.25 else radius
    layouts = {n: np.float32(FACES[n]) * step for n in FACES}
    if rng.random() < 0.7:  # a six's rows are often longer, and closer together
        layouts[6] *= rng.uniform(0.62, 1), rng.uniform(1, max(1, 0.27 / step))
    if rng.random() < 0.15:
        layouts[2] *= rng.uniform(0.7, 1)
    second, third = rng.permutation([n for n in (1, 2, 3) if n not in (value, 7 - value)])
    facing = (rng.choice([second, 7 - second]), rng.choice([third, 7 - third]), value)

    pips, far_pips, logo = np.zeros((3, point.shape[1]), np.float32)
    wear = rng.uniform(0.2, 0.65) if rng.random() < worn else 0  # how much paint a pip may lack
    ringed = rng.random() < 0.04  # a casino's "bird's eye" pips
    dimple = rng.choice([0, rng.uniform(0.3, 1.2)], p=[0.3, 0.7])
    axis_of = np.abs(point).argmax(0)
    for axis in range(3):
        here = np.flatnonzero((axis_of == axis) & (outline > 0))
        across = [a for a in range(3) if a != axis]
        flat = point[across][:, here]
        size = ace if facing[axis] == 1 else radius
        which, offset, reach = _nearest(flat, layouts[facing[axis]])
        pips[here] = np.clip((size - reach) * SIDE + 0.5, 0, 1)
        normal[np.ix_(across, here)] -= offset * (pips[here] * dimple / size)
        pips[here] *= (1 - wear * rng.random(6) ** 2)[which]
        if ringed:
            pips[here] *= np.clip(np.abs(reach - size / 2) * SIDE, 0, 1)
        if facing[axis] == 1 or (facing[axis] == 2 and rng.random() < 0.5):
            logo[here] = _logo(rng, flat, facing[axis], size) * (reach > size + 0.02)
        behind = flat + turn[2, across, None] * rng.uniform(0.3, 0.7) + rng.normal(0, 0.03, (2, 1))
        *_, reach = _nearest(behind, layouts[7 - facing[axis]])
        far_pips[here] = np.clip((radius - reach) * SIDE / 2 + 0.5, 0, 1)
    normal /= np.sqrt((normal * normal).sum(0)) + 1e-6
    shade, shine = _light(rng, point, normal, -turn[2])

    def seen(flat: np.ndarray, height: float) -> np.ndarray:
        points = np.c_[flat, np.full(len(flat), height)] @ turn.T
        return points[:, :2] * distance / (distance + points[:, 2:])

    layers = np.stack([outline, shade, pips, shine, far_pips, logo], -1).reshape(SPRITE, SPRITE, 6)
    grid = np.mgrid[-1:2, -1:2].reshape(2, 9).T
    return Sprite(
        (layers.clip(0, 1) * 255).astype(np.uint8),
        value,
        lean=-turn[:2, 2],
        pips=seen(layouts[value], -0.5),
        sites=seen(grid * step, -0.5),
        top=seen(_CORNERS * (0.5 - edge / 2) * min(1, ball + 0.15), -0.5),
        foot=seen(_CORNERS * (0.5 - edge / 2) * min(1, ball + 0.15), 0.5),
    )


def _about(axis: int, angle: float) -> np.ndarray:
    return cv2.Rodrigues(np.eye(3)[axis] * angle)[0].astype(np.float32)


def _hit(turn: np.ndarray, distance: float, edge: float, ball: float) -> tuple[np.ndarray, ...]:
    """For each pixel: the point on the die, its normal, and how much of the pixel is die."""
    y, x = (np.mgrid[:SPRITE, :SPRITE].reshape(2, -1).astype(np.float32) + 0.5 - SPRITE / 2) / SIDE
    ray = turn.T @ np.stack([x, y, np.full_like(x, distance)]) / distance
    eye = turn[2, :, None] * -distance
    point = eye + ray * ((-np.copysign(0.5, ray) - eye) / (ray + 1e-9)).max(0)  # on a sharp cube
    point = point.clip(-2, 2)
    for _ in range(9):
        beyond = np.maximum(np.abs(point) - (0.5 - edge), 0)
        from_box = np.sqrt((beyond * beyond).sum(0)) - edge
        from_ball = np.sqrt((point * point).sum(0)) - ball
        gap = np.maximum(from_box, from_ball)
        point += ray * np.minimum(gap, 0.1)
    blend = np.clip((from_ball - from_box) * 25 + 0.5, 0, 1)
    normal = np.copysign(beyond, point) / (from_box + edge + 1e-6) * (1 - blend)
    return point, normal + point / ball * blend, np.clip(1.2 - gap * SIDE, 0, 1)


def _nearest(points: np.ndarray, pips: np.ndarray) -> tuple[np.ndarray, ...]:
    """For each point: its nearest pip, the way from it, and how far that is."""
    offsets = points[None] - pips[:, :, None]
    squares = (offsets * offsets).sum(1)
    which = squares.argmin(0)
    return which, offsets[which, :, np.arange(points.shape[1])].T, np.sqrt(squares.min(0))


def _logo(rng: Generator, points: np.ndarray, value: int, pip_radius: float) -> np.ndarray:
    """The ink at some points of a face: a word between a two's pips, or beside or round a one."""
    word = "".join(rng.choice(list(string.ascii_uppercase + "aeos0123"), rng.integers(3, 9)))
    font, weight = int(rng.choice([0, 2, 3])), int(rng.integers(1, 4))
    page = np.zeros((30, cv2.getTextSize(word, font, 1, weight)[0][0] + 4), np.uint8)
    cv2.putText(page, word, (2, 26), font, 1, 255, weight)
    x, y = points[:: rng.choice([-1, 1])] * rng.choice([-1, 1])
    width, height = rng.uniform(0.55, 0.88), rng.uniform(0.16, 0.32)
    if value == 2:
        x, y = (x - y) * 0.707, (x + y) * 0.707
    elif rng.random() < 0.35:
        width = rng.uniform(0.6, 1.6)
        x, y = np.arctan2(x, y) * 0.3, np.hypot(x, y) - max(0.3, pip_radius + height / 2)
    else:
        y = (np.abs(y) if rng.random() < 0.3 else y) - rng.uniform(0.24, 0.32)
    across, down = np.float32([(x / width + 0.5) * page.shape[1], (y / height + 0.5) * 30])
    if not len(across):
        return across
    return cv2.remap(cv2.blur(page, (3, 3)), across[None], down[None], cv2.INTER_LINEAR)[0] / 200


def _light(
    rng: Generator, point: np.ndarray, normal: np.ndarray, to_eye: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    shade = rng.uniform(0.15, 1.2) * (0.8 - 0.2 * normal[2] - rng.uniform(0, 0.3) * point[2])
    shine = np.zeros_like(shade)
    for _ in range(rng.integers(1, 4)):
        lamp = np.float32([*rng.normal(0, 0.75, 2), -1])
        lamp /= np.linalg.norm(lamp)
        shade += np.maximum(lamp @ normal, 0) * rng.uniform(0.1, 0.7)
        half = (lamp + to_eye) / np.linalg.norm(lamp + to_eye)
        shine += np.exp(np.maximum((half @ normal - 1) * rng.uniform(25, 200), -20))
    # A flat top that mirrors the lamp is washed out, but not erased: scenes add true glare.
    top = point[2] < -0.495
    flat = top & (normal[2] < -0.999)
    shine[flat] = np.minimum(shine[flat], rng.uniform(0.05, 0.35))
    if rng.random() < 0.3:  # the image of a ring lamp or a strip light
        radius = rng.choice([rng.uniform(0.1, 0.3), 2])
        middle = rng.normal(0, 0.15, (2, 1)) + np.array([[0], [radius * (radius > 1)]])
        off = np.hypot(*(point[:2] - middle)) - radius
        arc = np.clip(rng.normal(0, 3, 2) @ point[:2] + 0.6, 0, 1)
        shine += (
            top * arc * np.exp(-((off / rng.uniform(0.02, 0.045)) ** 2)) * rng.uniform(0.3, 1.2)
        )
    if rng.random() < 0.2:  # clear dice glow along their edges
        rim = np.sort(np.abs(point), axis=0)[1] - rng.uniform(0.38, 0.48)
        shade *= 1 + np.exp(-((rim / 0.035) ** 2)) * rng.uniform(-0.4, 0.6)
    return shade / np.median(shade[flat]) * 0.7, shine


def any_colour(rng: Generator, saturation=(0.0, 1.0), value=(0.05, 1.0), hue=(0.0, 1.0)):
    parts = rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value)
    return colorsys.hsv_to_rgb(*parts)[::-1]


def random_paint(rng: Generator, value: int) -> Paint:
    """Mostly white and red dice, and then any that a shop might sell."""
    white, black = any_colour(rng, (0, 0.15), (0.75, 1)), any_colour(rng, (0, 0.6), (0.02, 0.22))
    gloss, kind = rng.choice([0.1, 0.5, 1.1]) * rng.uniform(0.4, 1.2), rng.random()
    red = any_colour(rng, (0.7, 1), (0.35, 1), (-0.05, 0.04))
    gold = any_colour(rng, (0.5, 0.95), (0.45, 0.95), (0.09, 0.17))
    printed = rng.random() < 0.3
    if kind < 0.38:
        pips = black if rng.random() < 0.8 else any_colour(rng, (0.7, 1), (0.2, 0.75))
        if value in (1, 4) and rng.random() < 0.25:
            pips = red
        logo = (red, black, any_colour(rng, (0.6, 1)))[rng.integers(3)] if printed else None
        body = any_colour(rng, (0, 0.27), (0.7, 1), (0.05, 0.2))
        return Paint(body, pips, gloss=gloss, logo=logo)
    body = red if kind < 0.6 else any_colour(rng, (0.3, 1), (0.15, 1))
    if kind > 0.87:
        body = any_colour(rng, (0, 0.3), (0.03, 0.3))
    elif kind > 0.8:  # yellow, brass or wood
        body = any_colour(rng, (0.45, 0.95), (0.3, 1), (0.06, 0.16))
    bright = np.dot(body, (0.11, 0.59, 0.3))
    pips = black if bright > 0.6 or (bright > 0.25 and rng.random() < 0.35) else white
    if rng.random() < 0.4 + 0.2 * (kind > 0.87):
        other = (gold, red, red, any_colour(rng, (0.6, 1), (0.35, 1)))[rng.integers(4)]
        other = gold if kind < 0.6 else other
        if np.abs(np.subtract(other, body)).max() > 0.22:
            pips = other
    clear = rng.uniform(0.05, 0.38) if rng.random() < 0.35 else 0.0
    if rng.random() < 0.25:
        swirl = np.multiply(body, rng.uniform(0.1, 0.8)) + np.multiply(any_colour(rng), 0.3)
        return Paint(body, pips, clear, tuple(swirl), gloss)
    logo = (gold, white, pips)[rng.integers(3)] if printed and rng.random() < 0.6 else None
    return Paint(body, pips, clear, None, gloss, logo)


def painted(rng: Generator, sprite: Sprite, paint: Paint, size: tuple[int, int]) -> tuple:
    """The die's colours and its outline, both `size` pixels."""
    layers = sprite.layers.astype(np.float32) * np.float32(1 / 255)
    outline, shade, pips, shine, far_pips, logo = cv2.split(layers)
    second = logo if paint.logo else np.zeros_like(pips)  # where the body has a second colour
    if paint.swirl:
        coarse = rng.random(rng.integers(3, 12, 2), np.float32) * 2 - 0.5
        second = cv2.resize(coarse, pips.shape, interpolation=cv2.INTER_CUBIC).clip(0, 1)
    pips = np.maximum(pips, far_pips * np.float32(paint.clear))
    shade = shade * outline * np.float32(1 / 0.7)
    body = (1 - pips) * shade
    shares = cv2.merge([body * (1 - second), body * second, pips * shade, shine * outline])
    second_colour = paint.swirl or paint.logo or paint.body
    colours = np.float32([paint.body, second_colour, paint.pips, [paint.gloss] * 3])
    how = cv2.INTER_AREA if size[0] < SPRITE else cv2.INTER_LINEAR
    colour = cv2.transform(cv2.resize(shares, size, interpolation=how), colours.T)
    return colour, cv2.resize(outline, size, interpolation=how)

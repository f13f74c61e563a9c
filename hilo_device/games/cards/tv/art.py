"""The TV's pictures that only Hi-Lo uses: the horseshoe on the felt, a shade and a guess."""

import math
from itertools import pairwise

from PIL import Image

from hilo_device.views.tv.canvas import SmoothCanvas, art
from hilo_device.views.tv.compositor import between
from hilo_device.views.tv.props import TALL
from hilo_device.views.tv.theme import FELT_DARK, GOLD, Colour, Point, mix


@art
def shade(scale: float, width: int) -> Image.Image:
    """Lies over a rank that the dealer's answer has ruled out."""
    canvas = SmoothCanvas(scale, width + 2, width * TALL + 2)
    canvas.box(width + 2, width * TALL + 2, width * 0.09, (*FELT_DARK, 185))
    return canvas.done()


@art
def track(scale: float, stops: tuple[Point, ...]) -> Image.Image:
    """The horseshoe printed on the felt: a smooth band through these points."""
    path = list(stops)
    for _ in range(3):  # cutting each corner, three times over, leaves a curve
        cuts = [between(a, b, share) for a, b in pairwise(path) for share in (0.25, 0.75)]
        path = [path[0], *cuts, path[-1]]
    width, height = (2 * max(abs(stop[axis]) for stop in stops) + 100 for axis in (0, 1))
    canvas = SmoothCanvas(scale, width, height)
    for half, paint in (
        (48, (*GOLD, 120)),
        (45, (0, 0, 0, 30)),
        (41, (*GOLD, 60)),
        (39, (0, 0, 0, 56)),
    ):
        canvas.shape(_beside(path, half) + _beside(path[::-1], half), paint)
    return canvas.done()


@art
def guess_disc(scale: float, mark: str, fill: Colour, ink: Colour) -> Image.Image:
    """A guess. It is round, so that nobody takes it for a card."""
    canvas = SmoothCanvas(scale, 164, 164)
    canvas.disc(82, fill, mix(fill, ink, 0.5), 3)
    canvas.disc(72, None, mix(fill, ink, 0.3), 1.5)
    canvas.text(mark, 92, ink, face="slab")
    return canvas.done(7)


def _beside(path: list[Point], gap: float) -> list[Point]:
    """A line that runs parallel to `path`."""
    line = []
    for (x0, y0), (x1, y1) in pairwise(path):
        out = gap / math.hypot(x1 - x0, y1 - y0)
        line.append(((x0 + x1) / 2 + (y1 - y0) * out, (y0 + y1) / 2 - (x1 - x0) * out))
    return line

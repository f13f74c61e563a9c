"""Smooth drawing. Pillow's shapes have hard edges, so they are drawn large and then reduced."""

import math
from collections.abc import Callable, Iterable
from typing import Any, Concatenate, NamedTuple, ParamSpec

from PIL import Image, ImageDraw, ImageFilter

from hilo_device.views.tv import lettering, shapes
from hilo_device.views.tv.lettering import Face
from hilo_device.views.tv.theme import Colour, Point

_Args = ParamSpec("_Args")
Paint = Colour | tuple[int, int, int, int]  # a see-through paint replaces pixels; it does not blend


class Art(NamedTuple):
    """A recipe for a picture. It is cheap to make and compare, and is drawn once, when needed."""

    draw: Callable[..., Image.Image]
    args: tuple[Any, ...]


def art(draw: Callable[Concatenate[float, _Args], Image.Image]) -> Callable[_Args, Art]:
    """Turn `draw(scale, *args)` into a function of `*args` that returns its recipe."""

    def recipe(*args: _Args.args, **_: _Args.kwargs) -> Art:
        return Art(draw, args)

    return recipe


class SmoothCanvas:
    """A transparent picture with (0, 0) at its centre. One unit of length is `scale` pixels."""

    def __init__(self, scale: float, width: float, height: float) -> None:
        self._over = 3 if width * height < 40_000 else 2
        self._scale = scale
        self._zoom = scale * self._over
        size = (math.ceil(side * scale + 2) * self._over for side in (width, height))
        self._image = Image.new("RGBA", (next(size), next(size)))
        self._draw = ImageDraw.Draw(self._image)

    def box(
        self,
        width: float,
        height: float,
        radius: float,
        fill: Paint | None,
        edge: Paint | None = None,
        line: float = 2,
        at: Point = (0, 0),
    ) -> None:
        x, y = at
        corners = (
            *self._at(x - width / 2, y - height / 2),
            *self._at(x + width / 2, y + height / 2),
        )
        self._draw.rounded_rectangle(corners, radius * self._zoom, fill, edge, self._thick(line))

    def disc(
        self,
        radius: float,
        fill: Paint | None,
        edge: Paint | None = None,
        line: float = 2,
        at: Point = (0, 0),
    ) -> None:
        x, y = at
        corners = (*self._at(x - radius, y - radius), *self._at(x + radius, y + radius))
        self._draw.ellipse(corners, fill, edge, self._thick(line))

    def shape(
        self, points: Iterable[Point], fill: Paint, size: float = 1, at: Point = (0, 0)
    ) -> None:
        self._draw.polygon([self._at(at[0] + x * size, at[1] + y * size) for x, y in points], fill)

    def stroke(
        self, points: Iterable[Point], fill: Paint, line: float, size: float = 1, at: Point = (0, 0)
    ) -> None:
        """A line with round ends and corners."""
        path = [(at[0] + x * size, at[1] + y * size) for x, y in points]
        self._draw.line([self._at(*point) for point in path], fill, self._thick(line))
        for point in path:
            self.disc(line / 2, fill, at=point)

    def text(
        self, text: str, size: float, colour: Colour, at: Point = (0, 0), face: Face = "bold"
    ) -> None:
        self._stamp(lettering.ink(text, size * self._zoom, face), colour, at)

    def symbol(self, symbol: int, radius: float, colour: Colour, at: Point = (0, 0)) -> None:
        """A seat's symbol."""
        self._stamp(shapes.mask(shapes.SEAT_SYMBOLS[symbol], radius * self._zoom), colour, at)

    def _stamp(self, mask: Image.Image, colour: Colour, at: Point) -> None:
        x, y = self._at(*at)
        self._image.paste(colour, (x - mask.width // 2, y - mask.height // 2), mask)

    def done(self, shadow: float = 0, glow: Colour | None = None) -> Image.Image:
        """The picture, over a shadow or a glow that spreads this far."""
        picture = self._image.reduce(self._over)
        if not shadow:
            return picture
        spread = shadow * self._scale
        pad = math.ceil(spread * 2) + 1
        outline = Image.new("L", (picture.width + 2 * pad, picture.height + 2 * pad))
        outline.paste(
            255 if glow else 150,
            (pad, pad if glow else pad + round(spread / 2)),
            picture.getchannel("A"),
        )
        under = Image.new("RGBA", outline.size, glow or (0, 0, 0))
        under.putalpha(outline.filter(ImageFilter.GaussianBlur(spread * 0.7)))
        under.alpha_composite(picture, (pad, pad))
        return under

    def _at(self, x: float, y: float) -> tuple[int, int]:
        width, height = self._image.size
        return round((width - 1) / 2 + x * self._zoom), round((height - 1) / 2 + y * self._zoom)

    def _thick(self, line: float) -> int:
        return max(1, round(line * self._zoom))


def stretched(picture: Image.Image, wider: float, taller: float) -> Image.Image:
    """Enlarge a box by repeating its middle row and column: far quicker than drawing it large."""
    (width, height), across, down = picture.size, round(wider), round(taller)
    x, y = width // 2, height // 2
    grown = Image.new(picture.mode, (width + across, height + down))
    for left, right, at_x, wide in (
        (0, x, 0, x),
        (x, x + 1, x, across),
        (x, width, x + across, width - x),
    ):
        for top, foot, at_y, tall in (
            (0, y, 0, y),
            (y, y + 1, y, down),
            (y, height, y + down, height - y),
        ):
            if wide and tall:
                part = picture.crop((left, top, right, foot))
                grown.paste(part.resize((wide, tall), Image.Resampling.NEAREST), (at_x, at_y))
    return grown


def around(radius: Callable[[float], float], steps: int = 96) -> list[Point]:
    """A closed outline, from its radius at each angle clockwise from the top."""
    angles = (math.tau * step / steps for step in range(steps))
    return [(radius(a) * math.sin(a), -radius(a) * math.cos(a)) for a in angles]

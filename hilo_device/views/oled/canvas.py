"""A one-bit picture with the few drawing calls that the screens need."""

from typing import Literal

from PIL import Image

from hilo_device.frozen import FrozenStruct
from hilo_device.views.oled import fonts
from hilo_device.views.oled.bitmaps import image_of
from hilo_device.views.oled.fonts import ABOVE, CAPITAL, Font

WIDTH, HEIGHT = 128, 64
ON, OFF = 255, 0

_DOTS = image_of(("#.." * WIDTH,))

Align = Literal["left", "centre", "right"]


class Written(FrozenStruct):
    """A line of text as it was drawn, so that tests can find any that is cut or overlaps."""

    text: str
    shown: str  # differs if the text was cut short
    font: Font
    box: tuple[int, int, int, int]  # left, top, right and foot of its capitals


class Canvas:
    def __init__(self, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.image = Image.new("1", (width, height))
        self.written: list[Written] = []

    def fill(self, x: int, y: int, width: int, height: int, ink: int = ON) -> None:
        self.image.paste(ink, (x, y, x + width, y + height))

    def pill(self, x: int, y: int, width: int, height: int, ink: int = ON, corner: int = 1) -> None:
        """A filled box with its corners taken off."""
        for cut in range(corner + 1):
            rest = corner - cut
            self.fill(x + cut, y + rest, width - 2 * cut, height - 2 * rest, ink)

    def frame(self, x: int, y: int, width: int, height: int, corner: int = 1) -> None:
        self.pill(x, y, width, height, ON, corner)
        self.pill(x + 1, y + 1, width - 2, height - 2, OFF, corner - 1)

    def dots(self, left: int, right: int, y: int) -> None:
        """A dotted line, as between a label and its value."""
        left += -left % 3
        if right - left > 3:
            self.stamp(left, y, _DOTS.crop((0, 0, right - left, 1)))

    def stamp(self, x: int, y: int, shape: Image.Image, ink: int = ON) -> None:
        self.image.paste(ink, (x, y), shape)

    def place(self, x: int, y: int, picture: Image.Image) -> None:
        """Like `stamp`, but the picture's dark pixels cover what is beneath."""
        self.image.paste(picture, (x, y))

    def text(
        self,
        x: int,
        y: int,
        text: str,
        font: Font = "regular",
        align: Align = "left",
        room: int = WIDTH,
        ink: int = ON,
    ) -> int:
        """Write with the capitals' top at `y`. Returns the width written.

        Text that is wider than `room`, or would run off the edge, is set smaller, and then cut.
        """
        edge = self.image.width - x
        room = min(room, {"left": edge, "centre": 2 * min(x, edge) + 1, "right": x}[align])
        smaller = fonts.font_for(text, room, font)
        y += (CAPITAL[font] - CAPITAL[smaller] + 1) // 2
        return self.cut_text(x, y, text, smaller, align, room, ink)

    def cut_text(
        self,
        x: int,
        y: int,
        text: str,
        font: Font = "regular",
        align: Align = "left",
        room: int = WIDTH,
        ink: int = ON,
    ) -> int:
        """Like `text`, but text that is too wide is cut, and never set smaller. It suits names."""
        if not text:
            return 0
        shown = fonts.fit(text, room, font)
        shape = fonts.lettering(shown, font)
        x -= {"left": 0, "centre": shape.width // 2, "right": shape.width}[align]
        self.stamp(x, y - ABOVE[font], shape, ink)
        self.written.append(Written(text, shown, font, (x, y, x + shape.width, y + CAPITAL[font])))
        return shape.width

    def huge_text(self, x: int, y: int, text: str) -> None:
        """Write at twice the size of the large font, centred on `x`."""
        shape = fonts.lettering(text, "large")
        doubled = shape.resize((shape.width * 2, shape.height * 2))
        self.stamp(x - shape.width, y - 2 * ABOVE["large"], doubled)
        box = x - shape.width, y, x + shape.width, y + 2 * CAPITAL["large"]
        self.written.append(Written(text, text, "large", box))

"""How large the screens really are, and from how far they can be read."""

import math

from PIL import Image

from hardware import manual
from hardware.cad.bought import ARCADE, OLED_096, OLED_130, OLED_242, Oled
from hardware.sheet import BLUE, GREY, INK, WHITE, Sheet
from hilo_device.settings.model import BASIC
from hilo_device.sim.driver import TableDriver
from hilo_device.views.oled.fonts import CAPITAL

SCREENS = {"0.96": OLED_096, "1.3": OLED_130, "2.42": OLED_242}
EASY = 16  # minutes of arc: the usual least for screen text. An eye chart's 20/20 is 5.
BANK_CARD = (85.6, 54)


def capital(oled: Oled, font: str) -> float:
    return CAPITAL[font] * oled.picture[1] / 64


def easy_distance(oled: Oled, font: str) -> float:
    """In metres."""
    return capital(oled, font) / 1000 / math.tan(math.radians(EASY / 60))


def blocks() -> dict[str, str]:
    rows = [
        (
            f"{size} inch",
            f"{oled.picture[0]:.0f} mm",
            *(f"{easy_distance(oled, font):.2f} m" for font in CAPITAL),
        )
        for size, oled in SCREENS.items()
    ]
    heads = ("OLED", "Picture's width", "Small text", "Ordinary", "Large")
    return {"letters": manual.table(heads, rows)}


def _frame() -> Image.Image:
    with TableDriver(BASIC) as table:
        table.press("guess", "guess", "guess")
        table.wait(1)
        return table.picture()


def true_size() -> bytes:
    """A picture has no size of its own, so each screen lies on a bank card, beside a button."""
    sheet, frame = Sheet("the screens' sizes", 226, 70, edge=0), _frame()
    for left, size, builds in ((3, "0.96", "basic and bar builds"), (95, "2.42", "HAT build")):
        (width, height), middle = SCREENS[size].picture, left + BANK_CARD[0] / 2
        sheet.box(left, 3, *BANK_CARD, "#e9eef6", GREY, weight=0.3)
        sheet.text(left + 3, 52.5, "a bank card", 3.2, GREY, align=0)
        x0, y0, pitch = middle - width / 2, 28 - height / 2, width / frame.width
        sheet.box(x0 - 1, y0 - 1, width + 2, height + 2, "#000000", radius=0.5)
        for y in range(frame.height):
            for x in (x for x in range(frame.width) if frame.getpixel((x, y))):
                sheet.box(x0 + x * pitch, y0 + y * pitch, 1.1 * pitch, 1.1 * pitch, WHITE, radius=0)
        sheet.text(middle, 63.5, f"{size} inch, {width:.0f} mm wide: the {builds}", 3.6)
    sheet.dot(205, 30, ARCADE.bezel / 2, BLUE, INK)
    sheet.dot(205, 30, ARCADE.bezel * 0.38, "#2f7fe0", INK)
    sheet.text(205, 63.5, "a button", 3.6)
    return sheet.pdf()

"""Chinese, Japanese and Korean letters, from a font on the system. There are too many to draw."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from hilo_device.views.oled.bitmaps import Bitmap
from hilo_device.views.oled.fonts import ROWS, Font

# Pillow finds these by name, in the system's font folders.
FILES: tuple[str, ...] = (
    "wqy-microhei.ttc",
    "NotoSansCJK-Regular.ttc",
    "DroidSansFallbackFull.ttf",
    "NanumGothic.ttf",
    "Arial Unicode.ttf",
)
_SIZE_AND_BASELINE = {"regular": (11, 9), "large": (18, 17)}


def installed_glyph(letter: str, font: Font) -> Bitmap | None:
    size, baseline = _SIZE_AND_BASELINE[font]
    for file in FILES:
        if face := _face(file, size):
            rows, blank = (_drawn(face, c, baseline, ROWS[font]) for c in (letter, "\U0010ffff"))
            if rows != blank:
                return rows
    return None


@cache
def _face(file: str, size: int) -> ImageFont.FreeTypeFont | None:
    try:
        return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        return None


def _drawn(face: ImageFont.FreeTypeFont, letter: str, baseline: int, rows: int) -> Bitmap:
    width = round(face.size)
    picture = Image.new("1", (width, rows))
    ImageDraw.Draw(picture).text((0, baseline), letter, 255, face, anchor="ls")
    dots = "".join("#" if dot else "." for dot in picture.convert("L").tobytes())
    return tuple(dots[at : at + width] for at in range(0, len(dots), width))

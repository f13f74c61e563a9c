"""Text in the OLED's three bitmap fonts: finding each letter, and making a line fit."""

import unicodedata
from functools import lru_cache
from typing import Literal

from PIL import Image

from hilo_device.views.oled.bitmaps import Bitmap, doubled, image_of, sheet
from hilo_device.words import ENGLISH, language

Font = Literal["tiny", "regular", "large"]

ABOVE: dict[Font, int] = {
    "tiny": 1,
    "regular": 2,
    "large": 4,
}  # rows above the capitals, for accents
CAPITAL: dict[Font, int] = {"tiny": 5, "regular": 7, "large": 14}
ROWS: dict[Font, int] = {"tiny": 7, "regular": 11, "large": 22}


@lru_cache(maxsize=512)
def glyph(letter: str, font: Font) -> Bitmap:
    """A letter from our sheets or an installed font, or else spelt in Latin letters."""
    if rows := find(letter, font):
        return rows
    from anyascii import anyascii

    spelt = [glyph(part, font) for part in anyascii(letter)[:8] if part != letter]
    return joined(spelt, font) if spelt else glyph("?" if letter.isascii() else " ", font)


def joined(glyphs: list[Bitmap], font: Font) -> Bitmap:
    gap = ".." if font == "large" else "."
    return tuple(gap.join(row) for row in zip(*glyphs, strict=True))


@lru_cache(maxsize=512)
def find(letter: str, font: Font) -> Bitmap | None:
    if font == "large":
        rows = _own(letter, "regular")
        rows = rows and doubled(rows)
    else:
        rows = _own(letter, font)
    if rows is None and font != "tiny" and unicodedata.east_asian_width(letter) in ("W", "F"):
        from hilo_device.views.oled.installed_font import installed_glyph

        return installed_glyph(letter, font)
    return rows


def _own(letter: str, font: Font) -> Bitmap | None:
    if letter.isspace():
        return (".." if font == "regular" else ".",) * ROWS[font]
    if rows := sheet(font).get(letter.upper() if font == "tiny" else letter):
        return cell(rows, font)
    from hilo_device.views.oled.alphabets import composed  # late: English never needs it

    return composed(letter, font)


def cell(rows: Bitmap, font: Font) -> Bitmap:
    """Pad a letter to the font's height, with blank rows for accents above and tails below."""
    blank = ("." * len(rows[0]),)
    return (blank * ABOVE[font] + rows + blank * 2)[: ROWS[font]]


@lru_cache(maxsize=256)
def lettering(text: str, font: Font) -> Image.Image:
    glyphs = [glyph(letter, font) for letter in unicodedata.normalize("NFC", text) or " "]
    return image_of(joined(glyphs, font))


def missing(text: str, font: Font) -> str:
    """The letters that this font lacks, which are spelt in Latin letters."""
    return "".join(c for c in unicodedata.normalize("NFC", text) if not find(c, font))


def has_accent_above(text: str, font: Font) -> bool:
    return any("#" in glyph(letter, font)[0] for letter in text)


@lru_cache(maxsize=512)
def width(text: str, font: Font = "regular") -> int:
    gap = 2 if font == "large" else 1
    letters = unicodedata.normalize("NFC", text)
    return max(0, sum(len(glyph(letter, font)[0]) + gap for letter in letters) - gap)


@lru_cache(maxsize=256)
def fit(text: str, room: int, font: Font = "regular") -> str:
    """The text, cut short with … if need be. A final number or initial is kept."""
    if width(text, font) <= room:
        return text
    stem, _, number = text.rpartition(" ")
    if not (stem and len(number) <= 2):
        stem, number = text, ""
    while stem and width(f"{stem}…{number}", font) > room:
        stem = stem[:-1].rstrip()
    return f"{stem}…{number}"


@lru_cache(maxsize=64)
def wrap(text: str, room: int, most: int, font: Font = "regular") -> tuple[str, ...]:
    """Break text at plain spaces into at most `most` lines. Any excess stays on the last."""
    lines: list[str] = []
    for word in filter(None, text.replace("\n", " ").split(" ")):
        if lines and (len(lines) == most or width(f"{lines[-1]} {word}", font) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)


def all_fit(lines: tuple[str, ...], room: int, font: Font) -> bool:
    return all(width(line, font) <= room for line in lines)


def font_for(text: str, room: int, font: Font = "regular") -> Font:
    """This font, or a smaller one if the text is too wide."""
    if font == "large" and width(text, font) > room:
        font = "regular"
    return "tiny" if width(text, font) > room and may_be_tiny(text) else font


def fitted_width(text: str, room: int, font: Font = "regular") -> int:
    """The width that `Canvas.text` gives the text in this room."""
    font = font_for(text, room, font)
    return width(fit(text, room, font), font)


def clear_caches() -> None:
    """Forget how each letter is drawn. Call it after changing `installed_font.FILES`."""
    for cached in (find, glyph, lettering, width, fit, wrap):
        cached.cache_clear()


def may_be_tiny(text: str) -> bool:
    """Whether text that is too wide may be set in the tiny font, and not cut.

    Translations may. English is written to fit, so English text that is too wide holds a long
    name, and a name is easier to read cut short than tiny.
    """
    return language() != ENGLISH and not missing(text, "tiny")

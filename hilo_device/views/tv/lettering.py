"""Sets a line of text in any script, and makes it fit.

Our two faces cover Latin, Greek and Cyrillic. Other letters come from a font on the system, and
are spelled in Latin letters when there is none, so a name is never a row of boxes.
"""

import unicodedata
from functools import cache, lru_cache
from itertools import accumulate, groupby
from typing import Literal

import fontpkg  # type: ignore[import-untyped]
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont, features

from hilo_device.views.tv import shapes
from hilo_device.views.tv.theme import SMALLEST_TYPE

Face = Literal["plain", "bold", "slab"]

OWN_FONTS = {
    "plain": ("Fira Sans Condensed", 500),
    "bold": ("Fira Sans Condensed", 700),
    "slab": ("Roboto Slab", 800),
}
# Pillow finds these by name, in the system's font folders.
SYSTEM_FONTS: tuple[str, ...] = (
    "DejaVuSans-Bold.ttf",
    "NotoSansCJK-Bold.ttc",
    "wqy-microhei.ttc",
    "DroidSansFallbackFull.ttf",
    "NanumGothicBold.ttf",
    "NotoSansDevanagari-Bold.ttf",
    "NotoSansThai-Bold.ttf",
    "Arial Unicode.ttf",
)
LONGEST = 240  # characters; more than any line has room for
LINE_HEIGHT, BASELINE = 1.5, 1.1  # in ems; capitals sit in the middle, with room for accents
_MEASURED_AT = 200
_DRAWN = "drawn"  # stands for a font's name, for the letters that `shapes` draws
_DRAWN_WIDTH, _DRAWN_RADIUS = 1.2, 0.36  # in ems
_ARROWS = str.maketrans("◀▶▲▼", "←→↑↓")  # our fonts have these arrows, and no triangles


@lru_cache(maxsize=96)
def _font(name: str, size: float) -> ImageFont.FreeTypeFont:
    if name not in OWN_FONTS:
        return ImageFont.truetype(name, size)
    # Every build of Pillow has the basic layout engine, so text is set alike on every machine.
    font = ImageFont.truetype(_own_file(name), size, layout_engine=ImageFont.Layout.BASIC)
    if name == "slab":  # one file holds every weight
        font.set_variation_by_axes([OWN_FONTS[name][1]])
    return font


@cache
def _own_file(face: str) -> str:
    return str(fontpkg.path(*OWN_FONTS[face]))


@cache
def find_font(name: str) -> ImageFont.FreeTypeFont | None:
    try:
        file = _own_file(name) if name in OWN_FONTS else name
        return ImageFont.truetype(file, 24, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        return None


def _has(name: str, letter: str) -> bool:
    font = find_font(name)
    return font is not None and _shape(font, letter) != _shape(font, "\U0010ffff")


def _shape(font: ImageFont.FreeTypeFont, letter: str) -> tuple[float, bytes]:
    return font.getlength(letter), bytes(font.getmask(letter))


@lru_cache(maxsize=4096)
def _font_for(letter: str, face: Face) -> str | None:
    if letter.isascii():
        return face
    if letter in shapes.LETTERS:
        return _DRAWN
    # Without Pillow's optional Raqm library, Hebrew would run backwards, and Arabic and
    # Devanagari would not join. Such letters are then spelled in Latin ones.
    needs_shaping = "\u0590" <= letter <= "\u109f" or "\ufb1d" <= letter <= "\ufefc"
    if needs_shaping and not features.check_feature("raqm"):
        return None
    return next((name for name in (face, "bold", *SYSTEM_FONTS) if _has(name, letter)), None)


@lru_cache(maxsize=1024)
def runs(text: str, face: Face) -> tuple[tuple[str, str], ...]:
    """The text split into runs, each with its font."""
    letters: list[tuple[str, str]] = []
    for letter in unicodedata.normalize("NFC", text).translate(_ARROWS):
        if unicodedata.category(letter) in ("Cf", "Cs") or "\ufe00" <= letter <= "\ufe0f":
            continue
        if letter.isspace() or unicodedata.category(letter) == "Cc":
            # A space stays in its run, so that two right-to-left words keep their order.
            in_run = letters and letters[-1][0] != _DRAWN
            letters.append((letters[-1][0] if in_run else face, " "))
        elif font := _font_for(letter, face):
            letters.append((font, letter))
        else:
            letters.append((face, anyascii(letter)))
    stretches: list[tuple[str, str]] = []
    for font, group in groupby(letters, key=lambda pair: pair[0]):
        words = "".join(letter for _, letter in group)
        # A space at the end would land on the wrong side of right-to-left words.
        kept = words if font == face else words.rstrip(" ")
        stretches += [(font, kept), (face, words[len(kept) :])]
    return tuple(stretch for stretch in stretches if stretch[1])


def missing(text: str, face: Face) -> str:
    """The letters that no font has, which are spelled in Latin letters."""
    letters = unicodedata.normalize("NFC", text).translate(_ARROWS)
    return "".join(c for c in letters if not (c.isspace() or _font_for(c, face)))


def _length(font: str, part: str, size: float) -> float:
    if font in OWN_FONTS:
        return sum(_advance(letter, font, size) for letter in part)
    return len(part) * _DRAWN_WIDTH * size if font == _DRAWN else _font(font, size).getlength(part)


# Pillow keeps no letter that it has drawn or measured, and both are slow. Our own fonts neither
# kern nor join, so a line of them is the same when set from letters that are kept here.
@lru_cache(maxsize=4096)
def _advance(letter: str, font: str, size: float) -> float:
    return _font(font, size).getlength(letter)


@lru_cache(maxsize=1024)
def _letter(letter: str, font: str, size: float) -> tuple[Image.Image, int, int]:
    """Its mask, and how far that lies to the right of the pen and below the top of the line."""
    margin = round(size)
    cell = Image.new("L", (4 * margin, _height(size)))
    _write(cell, margin, letter, font, size)
    box = cell.getbbox() or (0, 0, 1, 1)
    return cell.crop(box), box[0] - margin, box[1]


def _write(mask: Image.Image, x: int, text: str, font: str, size: float) -> None:
    ImageDraw.Draw(mask).text((x, round(size * BASELINE)), text, 255, _font(font, size), "ls")


def _height(size: float) -> int:
    return round(size * LINE_HEIGHT) + 1


@lru_cache(maxsize=2048)
def _ems(text: str, face: Face) -> float:
    return sum(_length(*run, _MEASURED_AT) for run in runs(text, face)) / _MEASURED_AT


def measure(text: str, size: float, face: Face = "bold") -> float:
    return _ems(text[:LONGEST], face) * size


@lru_cache(maxsize=1024)
def fit(text: str, size: int, width: float, face: Face = "bold") -> tuple[str, int]:
    """The text and a size at which it is no wider than `width`: smaller, and then cut short."""
    text = text[:LONGEST]
    if measure(text, size, face) <= width:
        return text, size
    least = min(size, max(SMALLEST_TYPE, size * 2 // 3))
    if (smaller := int(width / _ems(text, face))) >= least:
        return text, smaller
    keep = min(len(text) - 1, int(len(text) * width / measure(text, least, face)) + 2)
    while keep > 0 and measure(text[:keep].rstrip() + "…", least, face) > width:
        keep -= 1
    return text[:keep].rstrip() + "…", least


def ink(text: str, size: float, face: Face) -> Image.Image:
    """A mask of one line, `size` pixels to the em."""
    starts = _starts(text, size, face)
    mask = Image.new("L", (round(starts[-1] + starts[0]) + 1, _height(size)))
    for (font, part), x in zip(runs(text, face), starts, strict=False):
        if font in OWN_FONTS:
            pen = float(round(x))
            for letter in part:
                shape, left, top = _letter(letter, font, size)
                mask.paste(255, (round(pen) + left, top), shape)
                pen += _advance(letter, font, size)
        elif font != _DRAWN:
            _write(mask, round(x), part, font, size)
    for letter, x in drawn_letters(text, size, face):
        shape = shapes.mask(shapes.LETTERS[letter], size * _DRAWN_RADIUS)
        mask.paste(shape, (round(x - shape.width / 2), (mask.height - shape.height) // 2))
    return mask


def drawn_letters(text: str, size: float, face: Face) -> list[tuple[str, float]]:
    """The letters that are our own shapes, and how far along `ink`'s mask each has its middle."""
    return [
        (letter, x + (at * _DRAWN_WIDTH + 0.52) * size)
        for (font, part), x in zip(runs(text, face), _starts(text, size, face), strict=False)
        if font == _DRAWN
        for at, letter in enumerate(part)
    ]


@lru_cache(maxsize=8)  # drawing one line calls this three times, and measuring is slow
def _starts(text: str, size: float, face: Face) -> tuple[float, ...]:
    """Where each run starts, and where the last one ends."""
    lead = size / 16  # some letters lean out of their box
    return tuple(accumulate((_length(*run, size) for run in runs(text, face)), initial=lead))


def clear_caches() -> None:
    """Forget which font sets each letter. Call it after changing `SYSTEM_FONTS`."""
    for cached in (_font_for, runs, _ems, fit, _starts):
        cached.cache_clear()

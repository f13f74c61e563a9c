"""OLED letters that English lacks: read from the *-extra.txt sheets, or built with accents.

To add a letter, draw it in regular-extra.txt, and its capital in tiny-extra.txt. An accented
letter, or one that looks like another, needs only a line here. Then add it to `ALPHABETS` in
tests/views/oled/test_fonts.py.
"""

# ruff: noqa: RUF001
import unicodedata

from hilo_device.console.screens import SYMBOL_LETTERS
from hilo_device.views.oled.bitmaps import Bitmap, sheet
from hilo_device.views.oled.fonts import ROWS, Font, cell

# Letters that look the same as one that the sheets already have.
_DRAWN_AS = {
    **dict(zip("АВЕІЈКМНОРСЅТХаеіјорсѕух", "ABEIJKMHOPCSTXaeijopcsyx", strict=True)),  # Cyrillic
    **dict(zip("ΑΒΓΕΖΗΙΚΜΝΟΠΡΤΥΦΧκνο", "ABГEZHIKMNOПPTYФXкvo", strict=True)),  # Greek
    **dict(zip("’‘ʼ‚“”‹›–—−‑·×Ð", "''',\"\"<>----•xĐ", strict=True)),
}
_HORN, _DIAERESIS, _TILDE, _OGONEK = "\u031b", "\u0308", "\u0303", "\u0328"
_OVER = {
    "\u0300": ("#..", ".#."),  # grave
    "\u0301": ("..#", ".#."),  # acute
    "\u0302": (".#.", "#.#"),  # circumflex
    _TILDE: (".#.#", "#.#."),
    "\u0304": ("###", "..."),  # macron
    "\u0306": ("#..#", ".##."),  # breve
    "\u0307": ("#", "."),  # dot
    _DIAERESIS: ("#.#", "..."),
    "\u0309": (".##", "..#"),  # hook
    "\u030a": ("###", "#.#"),  # ring
    "\u030b": (".#.#", "#.#."),  # double acute
    "\u030c": ("#.#", ".#."),  # caron
}
_UNDER = {
    "\u0323": ("...", ".#."),  # dot
    "\u0326": (".#.", "#.."),  # comma
    "\u0327": (".#.", "##."),  # cedilla
    _OGONEK: (".#.", "..#"),
}
# In the tiny font these accents are one row tall, because two rows would touch the letter.
# {} is filled with blank pixels, to the letter's width.
_FLAT = {"\u0300": "##{}", "\u0301": "{}##", _TILDE: "####"}
# A tiny capital drops its fourth row to make room for an accent. These letters would be
# unreadable that way, so they have short forms of their own.
_SHORTENED = {
    "E": ("###", "##.", "#..", "###"),
    "S": (".##", "##.", "..#", "##."),
    "Z": ("###", ".##", "#..", "###"),
    "И": ("#..#", "#.##", "##.#", "#..#"),
    "У": ("#.#", ".##", "..#", "##."),
    "Ω": (".###.", "#...#", ".#.#.", "##.##"),
}


def composed(letter: str, font: Font) -> Bitmap | None:
    """The letter in the tiny or the regular font, or None if it cannot be built."""
    if font == "tiny":
        if letter in SYMBOL_LETTERS:  # a seat's symbol has one size, which fills a tiny cell
            return sheet("regular")[letter]
        letter = "ẞ" if letter == "ß" else letter.upper()
    if rows := _drawn(letter, font):
        return cell(rows, font)
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if _HORN in marks:
        base = unicodedata.normalize("NFC", base + _HORN)
    base = _DRAWN_AS.get(base, base)
    over = [mark for mark in marks if mark in _OVER]
    if not (rows := _drawn("ı" if base == "i" and over else base, font)):
        return None
    if font == "tiny":
        lines = _tiny_with(base, rows, over)
    else:
        lines = _regular_with(base, rows, over, narrowest=3 if marks else 1)
    for mark in _UNDER.keys() & marks:
        tail = _UNDER[mark][1:] if font == "tiny" else _UNDER[mark]
        width = len(lines[0])
        rows = tuple(row.rjust(width, ".") if mark == _OGONEK else row for row in tail)
        lines[-len(tail) :] = (_centred(row, width) for row in rows)
    return tuple(lines)


def _drawn(letter: str, font: Font) -> Bitmap | None:
    return sheet(font).get(letter) or sheet(f"{font}-extra").get(letter)


def _regular_with(base: str, rows: Bitmap, over: list[str], narrowest: int) -> list[str]:
    tall = "#" in rows[0] + rows[1]
    if len(over) > 1 and tall and (small := _drawn(base, "tiny")):
        rows = ("", "", *small)  # a shorter capital, to fit Vietnamese's two stacked accents
    width = max(narrowest, *map(len, rows))
    lines = list(cell(tuple(row.center(width, ".") for row in rows), "regular"))
    tops = (2, 0) if len(over) > 1 else (0 if "#" in rows[0] + rows[1][:-1] or base == "j" else 1,)
    for mark, top in zip(over, tops, strict=False):
        lines[top : top + 2] = _accent(mark, width)
    return lines


def _tiny_with(base: str, rows: Bitmap, over: list[str]) -> list[str]:
    if not over:
        return list(cell(rows, "tiny"))
    short = _SHORTENED.get(base, rows[:3] + rows[4:])
    if len(over) > 1:  # side by side, as there are no rows to stack them in
        accents = [".".join(pair) for pair in zip(*(_OVER[mark] for mark in over), strict=True)]
    elif over[0] in _FLAT:
        accents = [_FLAT[over[0]].format("." * (len(rows[0]) - 2)), "." * len(rows[0])]
    else:
        accents = _accent(over[0], len(rows[0]))
    lines = (*accents, *short, "")[: ROWS["tiny"]]
    return [row.ljust(max(map(len, lines)), ".") for row in lines]


def _accent(mark: str, width: int) -> list[str]:
    rows = ("#..#", "") if mark == _DIAERESIS and width == 4 else _OVER[mark]
    if mark == "\u0306" and width != 4:
        rows = ("#" + "." * (width - 2) + "#", "#" * (width - 2))
    return [_centred(row, width) for row in rows]


def _centred(row: str, width: int) -> str:
    return row.center(width, ".")[:width]

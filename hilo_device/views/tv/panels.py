"""The large panels that lie on the felt: a menu, one large value, tiles, and the house records."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from hilo_device.console.board import Board
from hilo_device.texts.feats import RecordList
from hilo_device.views.tv.art import label, plate, tag
from hilo_device.views.tv.compositor import LEFT, RIGHT, Piece
from hilo_device.views.tv.lettering import fit, measure
from hilo_device.views.tv.theme import (
    BRASS,
    GOLD,
    INK,
    IVORY,
    MIDDLE,
    MIST,
    NIGHT,
    SLATE,
    Point,
)
from hilo_device.words import say_as

MENU_Y, MENU_ROWS, MENU_WIDTH, MENU_ROW = 520, 8, 860, 72
TILE_Y, TILE_SIDE, TILE_PITCH = 500, 500, 550


def has_single_choice(board: Board) -> bool:
    return len(board.choices) == 1 and not board.choices[0][1]


def single_choice(board: Board, at: Point, width: int, height: int) -> Iterator[Piece]:
    """A single choice, in large letters. It is lit while the buttons change it."""
    fill, edge, ink = (SLATE, BRASS, GOLD) if board.chosen is None else (GOLD, IVORY, INK)
    words = board.choices[0][0]
    size = height * (3 if len(words) < 3 else 2) // 5
    if measure(words, size * 2 // 3, "slab") > width - 56:
        size //= 2
    yield Piece(plate(width, height, fill, edge, 12), *at)
    yield label(words, at, size, ink, width - 56, "slab")


def paragraph(text: str) -> Iterator[Piece]:
    """A sentence or two in large letters, in the middle of the felt."""
    lines = wrap(text, 34, max_lines=5, placeholder="…")
    for number, line in enumerate(lines):
        y = MENU_Y + (number - (len(lines) - 1) / 2) * 104
        yield label(line, (MIDDLE, y), 80, IVORY, 1500, "slab")


def menu(board: Board, x: float = MIDDLE, y: float = MENU_Y) -> Iterator[Piece]:
    """A menu, scrolled to its chosen line; or a summary, which has none and is shown whole."""
    lines, chosen = board.choices, board.chosen
    most = MENU_ROWS if chosen is not None else 2 * MENU_ROWS
    first = max(0, min((chosen or 0) - most // 2, len(lines) - most))
    shown = lines[first : first + most]
    row = min(MENU_ROW, MENU_ROW * MENU_ROWS // len(shown))
    size, height = max(28, row * 2 // 3), row * len(shown) + 48
    yield Piece(plate(MENU_WIDTH, height, SLATE, BRASS, 12), x, y)
    for index, line in enumerate(shown):
        middle, lit = y + (index - (len(shown) - 1) / 2) * row, first + index == chosen
        if lit:
            yield Piece(plate(MENU_WIDTH - 40, row - 4, GOLD, IVORY, 0), x, middle)
        if any(value for _, value in lines):
            yield from _columns(line, x, middle, size, lit)
        else:
            yield label(line[0], (x, middle), size, INK if lit else IVORY, MENU_WIDTH - 100)
    # Translators: on the TV, beside an arrow: the menu has more lines that way.
    more = say_as("menu", "more")
    if first:
        yield Piece(tag(more, 28, IVORY, NIGHT, "up"), x, y - height / 2)
    if first + most < len(lines):
        yield Piece(tag(more, 28, IVORY, NIGHT, "down"), x, y + height / 2)


def _columns(line: tuple[str, str], x: float, y: float, size: int, lit: bool) -> Iterator[Piece]:
    room, ink = MENU_WIDTH - 100, INK if lit else IVORY
    name, value = line
    yield label(value, (x + room / 2, y), size, INK if lit else GOLD, room * 0.6, align=RIGHT)
    spare = room - measure(*fit(value, size, room * 0.6)) - 24
    yield label(name, (x - room / 2, y), size, ink, spare, align=LEFT)


def tiles(board: Board) -> Iterator[Piece]:
    for column, (lines, button) in enumerate(zip(board.tiles, board.buttons, strict=True)):
        x = MIDDLE + (column - 1) * TILE_PITCH
        yield Piece(plate(TILE_SIDE, TILE_SIDE, SLATE, BRASS, 12), x, TILE_Y)
        for number, line in enumerate(lines):
            y, letters = TILE_Y - 12 + (number - (len(lines) - 1) / 2) * 140, line.split()
            if len(letters) > 1 and all(len(letter) == 1 for letter in letters):
                for at, letter in enumerate(letters):  # in columns, whatever their widths
                    across = (at - (len(letters) - 1) / 2) * 146
                    yield label(letter, (x + across, y), 116, IVORY, face="slab")
            else:
                size = 260 if len(lines) == 1 else 150 if number == 0 else 72
                yield label(line, (x, y), size, IVORY, TILE_SIDE - 50, "slab")
        yield Piece(tag(button, 48, INK, GOLD, None), x, TILE_Y + TILE_SIDE / 2)


RECORDS_Y, RECORDS_WIDTH, RECORDS_ROW = 560, 840, 114


def records(lists: Sequence[RecordList]) -> Iterator[Piece]:
    height = RECORDS_ROW * max(len(each.records) for each in lists) + 76
    top = RECORDS_Y - height / 2
    for column, each in enumerate(lists):
        x = MIDDLE + (column - (len(lists) - 1) / 2) * (RECORDS_WIDTH + 40)
        left, right = x - RECORDS_WIDTH / 2 + 40, x + RECORDS_WIDTH / 2 - 40
        yield Piece(plate(RECORDS_WIDTH, height, SLATE, BRASS, 12), x, RECORDS_Y)
        yield Piece(tag(each.title, 52, INK, GOLD, "star"), x, top)
        for line, record in enumerate(each.records):
            y = top + 56 + RECORDS_ROW * (line + 0.5)
            yield label(record.title.upper(), (left, y - 28), 28, MIST, 380, align=LEFT)
            yield label(record.what, (left, y + 16), 46, GOLD, 380, align=LEFT)
            room = right - left - measure(*fit(record.what, 46, 380)) - 30
            if record.table:
                yield label(record.table.upper(), (right, y - 28), 28, MIST, 340, align=RIGHT)
            down, size = (18, 52) if record.table else (10, 60)
            yield label(record.who, (right, y + down), size, IVORY, room, "slab", RIGHT)

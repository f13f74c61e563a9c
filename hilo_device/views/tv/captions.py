"""What every TV board has: the headline, what each button does, and any faults."""

from collections.abc import Iterator

from hilo_device.console.board import Board
from hilo_device.views.tv.art import label, tag
from hilo_device.views.tv.compositor import LEFT, RIGHT, Piece
from hilo_device.views.tv.lettering import fit, measure
from hilo_device.views.tv.theme import (
    GOLD,
    INK,
    IVORY,
    MARGIN,
    MIDDLE,
    MIST,
    WIDTH,
)
from hilo_device.words import say

KEYS_Y = 1031


def captions(board: Board) -> Iterator[Piece]:
    room = WIDTH - 2 * MARGIN
    headline_y = 66 if board.detail else 82
    won = board.big_win or (board.podium and board.podium.winners)
    yield label(
        board.headline, (MIDDLE, headline_y), 64, GOLD if won else IVORY, room - 320, "slab"
    )
    yield label(board.detail, (MIDDLE, 124), 38, IVORY if won else GOLD, room, "plain")
    if board.demo:
        # Translators: on the TV, while the table plays by itself. At most 6 letters.
        yield Piece(tag(say("DEMO"), 34, INK, IVORY, None), MARGIN - 8, 56, LEFT)
    yield from _keys(board)
    half = (len(board.status) + 1) // 2
    for notes, x, align in (
        (board.status[:half], MARGIN, LEFT),
        (board.status[half:], WIDTH - MARGIN, RIGHT),
    ):
        lines = (notes[0], ", ".join(notes[1:])) if len(notes) > 1 else notes
        for line, note in enumerate(lines):
            y = KEYS_Y - 3 + 28 * (line - (len(lines) - 1) / 2)
            yield label(note, (x, y), 28, MIST, 400, "plain", align)


def without_pointers(keys: tuple[str, str, str]) -> tuple[str, str, str]:
    """On the OLED, "▲" points from a button to its choice. The TV labels the choice instead."""
    lower, guess, higher = ("" if action == "▲" else action for action in keys)
    return lower, guess, higher


def _keys(board: Board) -> Iterator[Piece]:
    actions = without_pointers(board.keys) if board.tiles else board.keys
    for column, (button, action) in enumerate(zip(board.buttons, actions, strict=True)):
        if action:
            action = "" if action.upper() == button else action
            alone = column == 1 and not (actions[0] or actions[2])
            lead = measure(button, 28) + 36
            room = (900 if alone else 326) - lead
            x = MIDDLE + (column - 1) * 340 - (lead + measure(*fit(action, 34, room))) / 2
            yield Piece(tag(button, 28, INK, MIST, None), x - 9, KEYS_Y + 2, LEFT)
            yield label(action, (x + lead, KEYS_Y + 2), 34, IVORY, room, align=LEFT)

"""The row of seats along the bottom of the screen."""

from collections.abc import Iterator
from dataclasses import dataclass

from hilo_device.console.board import Board
from hilo_device.engine.rules import Game
from hilo_device.views.tv.art import badge, label, plate
from hilo_device.views.tv.compositor import LEFT, Piece
from hilo_device.views.tv.lettering import fit, measure
from hilo_device.views.tv.theme import (
    BRASS,
    GOLD,
    INK,
    IVORY,
    MARGIN,
    MIDDLE,
    MIST,
    SEAT_COLOURS,
    SLATE,
    WIDTH,
)
from hilo_device.words import say_as

TOP, HEIGHT, WIDEST, GAP = 880, 120, 380, 12


@dataclass(frozen=True)
class Slot:
    """Where one nameplate goes."""

    x: float
    width: float

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2


def row(count: int) -> list[Slot]:
    pitch = min(WIDEST, (WIDTH - 2 * MARGIN + GAP) // max(1, count))
    return [Slot(MIDDLE + (slot - (count - 1) / 2) * pitch, pitch - GAP) for slot in range(count)]


def nameplate(
    slot: Slot,
    name: str,
    figure: str,
    unit: str,
    lit: bool,
    symbol: int | None = None,
    away: bool = False,
) -> Iterator[Piece]:
    """A symbol and a name, over a figure. It is lit for whoever is to move, and dim if away."""
    colour = BRASS if symbol is None else SEAT_COLOURS[symbol]
    fill, edge, ink, faint = (GOLD, IVORY, INK, INK) if lit else (SLATE, colour, IVORY, MIST)
    if away and not lit:
        fill, edge, ink = INK, SLATE, MIST
    yield Piece(plate(slot.width, HEIGHT, fill, edge, 6), slot.x, TOP + HEIGHT / 2)
    lead = 0 if symbol is None else 50
    room = slot.width - 20 - lead
    x = slot.x - (lead + measure(*fit(name, 40, room))) / 2
    name_y = TOP + (40 if figure else HEIGHT / 2)
    if symbol is not None:
        yield Piece(badge(symbol, 46), x + 22, name_y)
    yield label(name, (x + lead - 2, name_y), 40, ink, room, align=LEFT)
    tail = measure(unit, 28, "plain") + 10 if unit else 0
    room = slot.width - 24 - tail
    wide = min(room, measure(figure, 46, "slab"))
    x, y = slot.x - (wide + tail) / 2, TOP + 90
    yield label(figure, (x - 3, y), 46, ink, room, "slab", LEFT)
    yield label(unit, (x + wide + 10, y + 6), 28, faint, face="plain", align=LEFT)


def name_row(board: Board, game: Game) -> Iterator[Piece]:
    """Every player's symbol and name, for a game that draws no nameplates of its own."""
    for player, slot in zip(game.players, row(len(game.players)), strict=True):
        lit, symbol = player == board.player, symbol_of(board, player)
        yield from nameplate(slot, board.name(player), "", "", lit, symbol, player in board.away)


def symbol_of(board: Board, player: str) -> int:
    """The player's symbol. A lesson's made-up players have no seats, so take them in order."""
    if player in board.seats:
        return board.seats[player].symbol
    assert board.game
    return board.game.players.index(player)


def grouped(amount: int) -> str:
    # Translators: what stands between the thousands, as in 12,500.
    return f"{amount:,}".replace(",", say_as("thousands separator", ","))


def signed(amount: int) -> str:
    return ("+" if amount > 0 else "\N{MINUS SIGN}") + grouped(abs(amount)) if amount else "0"

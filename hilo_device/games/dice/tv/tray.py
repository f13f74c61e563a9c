"""Beside the mat: the dice and their roll, the last rolls and the bank."""

import math
from collections.abc import Iterator

from hilo_device.console.board import Board
from hilo_device.games.dice.bodies import mat_of
from hilo_device.games.dice.rules import DiceGame
from hilo_device.games.dice.spot_names import spot_label
from hilo_device.games.dice.spots import SPOTS, Roll
from hilo_device.views.tv.art import label, plate, tag
from hilo_device.views.tv.compositor import LEFT, RIGHT, Piece, pop, progress
from hilo_device.views.tv.game import Animation, Frame
from hilo_device.views.tv.lettering import measure
from hilo_device.views.tv.props import die
from hilo_device.views.tv.seats import signed
from hilo_device.views.tv.theme import (
    BRASS,
    FELT_DARK,
    FELT_PRINT,
    GOLD,
    INK,
    IVORY,
    NIGHT,
    RED,
    SLATE,
)
from hilo_device.words import say

PAY = Animation("pay", 1.0)
THROW = Animation("throw", 0.7, then=PAY)


X, Y, WIDTH, HEIGHT = 1676, 334, 352, 280
SIDE = 108  # the length of a die's side
RESTING = ((X - 78, 268, 7), (X + 78, 272, -9), (X, 384, 4))  # x, y, angle: white, white, red
LISTED = 5  # how many past rolls are shown


def pieces(frame: Frame, game: DiceGame, thrown: Roll | None = None) -> Iterator[Piece]:
    """`thrown` is the roll that tumbling dice are about to show."""
    board = frame.board
    shown = game.last.roll if board.result and game.last else None
    yield Piece(plate(WIDTH, HEIGHT, (*NIGHT, 215), BRASS, 0), X, Y)
    roll = thrown or shown
    faces = roll.white_then_red if roll else mat_of(board).reading
    for number, (x, y, angle) in enumerate(RESTING):
        if thrown and faces:
            yield _tumbling(number, faces[number], frame.age)
        else:
            picture = die(faces[number] if faces else 0, number == 2, SIDE)
            yield Piece(picture, x, y, angle=angle, alpha=1 if faces or game.locked else 0.35)
    if shown:
        grown = pop(progress(frame.seconds_into(PAY), 0, 0.3))
        yield Piece(tag(call(shown), 44, INK, GOLD, None), X, 478, zoom=grown)
    elif game.locked and not thrown:
        # Translators: on the TV, under the dice. About 18 letters.
        yield Piece(tag(say("BETS LOCKED"), 30, INK, IVORY, "lock"), X, 474)
    elif not (game.over or faces or board.choices):
        # Translators: on the TV, under the dice. About 20 letters.
        yield Piece(tag(say("BETS OPEN"), 30, IVORY, SLATE, None), X, 474)
    yield from _history_and_bank(board, game)
    if length := game.length:
        yield _round(game.rounds if shown or game.over else game.rounds + 1, length)


def banker_on_show(board: Board, game: DiceGame) -> str | None:
    """A result shows who banked it, though the bank has moved on."""
    return game.last.banker if board.result and game.last else game.banker


def _round(number: int, of: int) -> Piece:
    if number == of:
        # Translators: on the TV, over the dice. About 16 letters.
        return Piece(tag(say("LAST ROUND"), 34, IVORY, RED, "star"), X, 178)
    # Translators: on the TV, over the dice. About 18 letters.
    words = say("ROUND {number} OF {rounds}", number=number, rounds=of)
    return Piece(tag(words, 32, INK, IVORY, None), X, 178)


def call(roll: Roll) -> str:
    """The word for a roll: the main spot that it wins, or a tie."""
    won = (name for name, spot in SPOTS.items() if spot.main and spot.wins(roll))
    # Translators: on the TV: red matches a white. At most 7 letters.
    return spot_label(name).upper() if (name := next(won, None)) else say("TIE")


def _tumbling(number: int, pips: int, age: float) -> Piece:
    """A die that bounces across the mat into the tray, and shows `pips` only as it lands."""
    x, y, angle = RESTING[number]
    to_go = 1 - progress(age, 0, THROW.seconds - (0.06, 0.12, 0)[number])
    far = to_go**2
    bounce = abs(math.sin(to_go**1.5 * math.pi * (2.5 + number / 2))) * to_go
    turns = int(to_go**1.5 * 9)
    showing = (pips - 1 + turns * (5, 1, 5)[number]) % 6 + 1
    return Piece(
        die(showing, number == 2, SIDE),
        x - far * (1150, 850, 1000)[number],
        y + far * (200, 260, 340)[number] - 50 * bounce,
        zoom=1 + 0.35 * bounce,
        angle=angle + far * (620 + 110 * number),
    )


def _history_and_bank(board: Board, game: DiceGame) -> Iterator[Piece]:
    left, right = X - WIDTH / 2 + 18, X + WIDTH / 2 - 18
    yield Piece(plate(WIDTH, 318, (*FELT_DARK, 130), (*FELT_PRINT, 110), 0), X, 677)
    # Translators: on the TV, over a list of throws. About 19 letters.
    yield label(say("LAST ROLLS"), (left, 544), 28, FELT_PRINT, right - left, align=LEFT)
    listed = LISTED - 1 if game.players else LISTED
    for line, roll in enumerate(reversed(game.recent[-listed:])):
        y = 588 + 51 * line
        for number, pips in enumerate(roll.white_then_red):
            yield Piece(die(pips, number == 2, 45), left + 24 + 52 * number + 10 * (number == 2), y)
        yield label(call(roll), (right, y), 36, IVORY if line else GOLD, 152, "slab", RIGHT)
    if game.players:
        yield Piece(plate(WIDTH - 12, 56, (*NIGHT, 215), None, 0), X, 802)
        # Translators: on the TV, before what the bank has won or lost. At most 6 letters.
        bank = say("BANK")
        yield label(bank, (left, 802), 28, FELT_PRINT, align=LEFT)
        room = min(230, right - left - measure(bank, 28) - 8)
        banker = banker_on_show(board, game)
        holding = board.name(banker) if banker else signed(game.bank)
        yield label(holding, (right, 802), 38, IVORY, room, "slab", RIGHT)

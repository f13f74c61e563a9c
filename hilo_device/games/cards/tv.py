"""Hi-Lo on the TV: the horseshoe of piles, the card in play, the guesses and their animations."""

import math
from collections.abc import Iterator
from itertools import pairwise

from PIL import Image

from hilo_device.console.board import Board
from hilo_device.games.cards.bodies import horseshoe_of
from hilo_device.games.cards.rules import (
    FULL_PILE,
    RANKS,
    CardGame,
    Told,
    Turn,
    true_answer,
)
from hilo_device.texts.seats import rank_sign, suit_of
from hilo_device.views.tv import seats
from hilo_device.views.tv.art import cursor_frame, label, tag
from hilo_device.views.tv.canvas import Art, SmoothCanvas, art
from hilo_device.views.tv.compositor import LEFT, Glide, Piece, between, ease, pop, progress
from hilo_device.views.tv.game import Animation, Box, Frame, GameLayers, TvPictures
from hilo_device.views.tv.props import (
    CLUB,
    HEART,
    TALL,
    TURN_OVER,
    back,
    blank,
    face,
    place,
    turning,
)
from hilo_device.views.tv.theme import (
    FELT_DARK,
    FELT_PRINT,
    GOLD,
    INK,
    IVORY,
    MIDDLE,
    NIGHT,
    RED,
    SLATE,
    Colour,
    Point,
    mix,
)
from hilo_device.words import say, say_as, say_n


@art
def shade(scale: float, width: int) -> Image.Image:
    """Lies over a rank that the dealer's answer has ruled out."""
    canvas = SmoothCanvas(scale, width + 2, width * TALL + 2)
    canvas.box(width + 2, width * TALL + 2, width * 0.09, (*FELT_DARK, 185))
    return canvas.done()


@art
def track(scale: float, stops: tuple[Point, ...]) -> Image.Image:
    """The horseshoe printed on the felt: a smooth band through these points."""
    path = list(stops)
    for _ in range(3):  # cutting each corner, three times over, leaves a curve
        cuts = [between(a, b, share) for a, b in pairwise(path) for share in (0.25, 0.75)]
        path = [path[0], *cuts, path[-1]]
    width, height = (2 * max(abs(stop[axis]) for stop in stops) + 100 for axis in (0, 1))
    canvas = SmoothCanvas(scale, width, height)
    for half, paint in (
        (48, (*GOLD, 120)),
        (45, (0, 0, 0, 30)),
        (41, (*GOLD, 60)),
        (39, (0, 0, 0, 56)),
    ):
        canvas.shape(_beside(path, half) + _beside(path[::-1], half), paint)
    return canvas.done()


@art
def guess_disc(scale: float, mark: str, fill: Colour, ink: Colour) -> Image.Image:
    """A guess. It is round, so that nobody takes it for a card."""
    canvas = SmoothCanvas(scale, 164, 164)
    canvas.disc(82, fill, mix(fill, ink, 0.5), 3)
    canvas.disc(72, None, mix(fill, ink, 0.3), 1.5)
    canvas.text(mark, 92, ink, face="slab")
    return canvas.done(7)


def _beside(path: list[Point], gap: float) -> list[Point]:
    """A line that runs parallel to `path`."""
    line = []
    for (x0, y0), (x1, y1) in pairwise(path):
        out = gap / math.hypot(x1 - x0, y1 - y0)
        line.append(((x0 + x1) / 2 + (y1 - y0) * out, (y0 + y1) / 2 - (x1 - x0) * out))
    return line


REVEAL = Animation("reveal", 0.8)  # the card turns over
NEXT_CARD = Animation("next card", 1.0)  # the card goes to its pile as the next is dealt


SMALL, LARGE, DECK = 112, 220, 64  # the widths of cards
CENTRE: Point = (MIDDLE, 618)
_LEFT_SIDE = [(164, 692), (204, 494), (344, 378), (494, 316), (648, 286), (803, 274)]
PILES: dict[int, Point] = dict(
    zip(
        RANKS,
        [*_LEFT_SIDE, (MIDDLE, 270), *((2 * MIDDLE - x, y) for x, y in reversed(_LEFT_SIDE))],
        strict=True,
    )
)
TRACK = tuple((x - MIDDLE, y - 481) for x, y in PILES.values())
GUESS_ROOM = 360  # the width for a guess's title, beside the card in play
TO_PILE = 0.5  # seconds


class CardPictures(TvPictures[CardGame]):
    def layout(self, frame: Frame, game: CardGame, before: Board | None) -> GameLayers:
        return GameLayers(
            frame.board, _table(frame, game), _seating(frame, game), Box(CENTRE, 860, 330)
        )

    def emblem(self, x: float) -> Iterator[Piece]:
        yield Piece(face(1, CLUB, 200), x - 170, 410, angle=16)
        yield Piece(back(200, ""), x, 378)
        yield Piece(face(13, HEART, 200), x + 170, 410, angle=-16)

    def result_id(self, game: CardGame) -> object:
        return game.last and (game.last, game.left)

    def animation_between(
        self, before: Board, old: CardGame, board: Board, new: CardGame
    ) -> Animation | None:
        if board.result:
            return REVEAL if sum(new.left) == sum(old.left) - 1 else None
        return NEXT_CARD if new.left == old.left else None  # an undo is not animated


PICTURES = CardPictures()


def _table(frame: Frame, game: CardGame) -> Iterator[Piece]:
    shown = game.last if frame.board.result else None
    yield Piece(track(TRACK), MIDDLE, 481)
    yield from _piles(frame, game, shown)
    yield from _guesses(frame, game, shown)
    yield from _counters(game, shown)
    yield from _card_in_play(frame, game, shown)


def _piles(frame: Frame, game: CardGame, shown: Turn | None) -> Iterator[Piece]:
    since_next_card = frame.seconds_into(NEXT_CARD)
    for rank, (x, y) in PILES.items():
        count, closing = game.pile(rank), 1.0
        if game.last and game.last.card == rank:
            count -= bool(shown) or since_next_card < TO_PILE  # not yet on its pile
            closing = progress(since_next_card, TO_PILE, TURN_OVER)
        ruled_out = game.left[rank - 1] and rank not in game.possible
        for under in range(0 if ruled_out else count - 1, 0, -1):
            yield Piece(blank(SMALL), x - 3 * under, y + under, angle=2 * under)
        top = _card(rank, count, SMALL) if count > 0 else place(SMALL, rank_sign(rank))
        if count == FULL_PILE:
            yield turning(top, back(SMALL, rank_sign(rank)), (x, y), closing)
        else:
            yield Piece(top, x, y)
        if ruled_out:
            yield Piece(shade(SMALL), x, y)
    cursor = shown.card if shown else horseshoe_of(frame.board).cursor
    if cursor:
        outline = cursor_frame(SMALL + 26, SMALL * TALL + 26)
        yield Piece(outline, *PILES[cursor], glide=None if shown else Glide("rank", 0.1))
    for rank, (x, y) in PILES.items():
        if game.left[rank - 1] and rank in game.possible:
            # Translators: on the TV, under a pile: its cards still in the deck. About 9 letters.
            words = say_n("{count} left", "{count} left", game.left[rank - 1])
            left = tag(words, 28, IVORY, NIGHT, None)
            yield Piece(left, x, y + SMALL * TALL / 2 + 4)


def _guesses(frame: Frame, game: CardGame, shown: Turn | None) -> Iterator[Piece]:
    if game.over and not shown:
        return
    guesses, cursor = shown.guesses if shown else game.guesses, horseshoe_of(frame.board).cursor
    told = true_answer(guesses[0], shown.card) if shown else game.told
    titles = (
        # Translators: on the TV, over a guess. About 18 letters.
        say("FIRST GUESS"),
        # Translators: on the TV, over a guess. About 18 letters.
        say("SECOND GUESS"),
    )
    for number, title in enumerate(titles):
        x, y = MIDDLE + (2 * number - 1) * 300, CENTRE[1]
        if number == 1 and frame.board.countdown is not None:
            yield from _countdown(frame.board.countdown, x, y)
            continue
        yield label(title, (x, y - 112), 30, FELT_PRINT, GUESS_ROOM)
        if number < len(guesses):
            yield Piece(guess_disc(rank_sign(guesses[number]), IVORY, INK), x, y)
        elif number == len(guesses) and game.awaits_guess and not shown and cursor:
            yield Piece(guess_disc(f"{rank_sign(cursor)}?", GOLD, INK), x, y)
        else:
            yield Piece(guess_disc("", FELT_DARK, FELT_PRINT), x, y, alpha=0.5)
        if number == 0 and told:
            yield Piece(_answer(told), x, y + 106)
        elif shown and number == len(guesses) - 1:
            # Translators: on the TV, under a guess that missed by so many ranks. About 13 letters.
            off_by = say("OUT BY {gap}", gap=abs(shown.card - guesses[-1]))
            # Translators: on the TV, under a right guess. About 12 letters.
            hit = tag(say("HIT"), 44, INK, GOLD, "tick")
            miss = tag(off_by, 44, IVORY, RED, "cross")
            yield Piece(hit if shown.hit else miss, x, y + 106, zoom=_result_zoom(frame))


def _answer(told: Told) -> Art:
    if told == "higher":
        # Translators: on the TV: the card is higher than the guess. About 12 letters.
        return tag(say_as("the dealer's answer", "HIGHER"), 44, IVORY, NIGHT, "up")
    # Translators: on the TV: the card is lower than the guess. About 12 letters.
    return tag(say_as("the dealer's answer", "LOWER"), 44, IVORY, NIGHT, "down")


def _countdown(seconds: int, x: float, y: float) -> Iterator[Piece]:
    # Translators: on the TV, over a number of seconds. About 22 letters.
    yield label(say("THE TABLE ANSWERS IN"), (x + 20, y - 112), 30, FELT_PRINT, GUESS_ROOM)
    yield Piece(guess_disc(str(seconds), RED if seconds <= 3 else NIGHT, IVORY), x + 20, y)
    # Translators: on the TV, under the number of seconds.
    yield label(say_n("SECOND", "SECONDS", seconds), (x + 20, y + 112), 30, FELT_PRINT)


def _counters(game: CardGame, shown: Turn | None) -> Iterator[Piece]:
    if game.over:
        return
    most = game.rules.misses_to_pass
    # Translators: on the TV, over "MISSES": 1 of 2. About 7 letters.
    run = say(
        "{misses} of {most}", misses=most if shown and shown.deck_to else game.misses, most=most
    )
    for x, figure, words in (
        # Translators: on the TV, under the number of cards in the deck. About 12 letters.
        (156, str(game.to_play), say("TO PLAY")),
        # Translators: on the TV, under the number of wrong turns in a row. About 12 letters.
        (2 * MIDDLE - 156, run, say("MISSES")),
    ):
        yield label(figure, (x, 232), 60, IVORY, 216, "slab")
        yield label(words, (x, 282), 28, FELT_PRINT, 216)
    if shown and shown.deck_to:
        # Translators: on the TV: there is a new dealer. About 40 letters.
        yield Piece(tag(say("The deck passes"), 32, GOLD, NIGHT, None), MIDDLE, 422)
    elif game.miss_passes_deck and not shown:
        # Translators: on the TV: one more miss makes a new dealer. About 40 letters.
        yield Piece(tag(say("Next miss: new dealer"), 32, GOLD, NIGHT, None), MIDDLE, 422)


def _card_in_play(frame: Frame, game: CardGame, shown: Turn | None) -> Iterator[Piece]:
    hidden, since_next_card = back(LARGE, ""), frame.seconds_into(NEXT_CARD)
    if shown:
        share = progress(frame.seconds_into(REVEAL), 0, TURN_OVER)
        yield turning(hidden, _last_card(game, shown), CENTRE, share)
    elif game.over:
        # Translators: on the TV, in large letters. About 18 letters.
        yield label(say("GAME OVER"), CENTRE, 96, FELT_PRINT, 1000, "slab")
    elif dealt := ease(progress(since_next_card, 0.3, 0.45)):
        at = between(_deck_at(game), CENTRE, dealt)
        yield Piece(hidden, *at, zoom=DECK / LARGE + (1 - DECK / LARGE) * dealt)
    if game.last and since_next_card < TO_PILE:
        share = ease(since_next_card / TO_PILE)
        at = between(CENTRE, PILES[game.last.card], share, 30)
        yield Piece(_last_card(game, game.last), *at, zoom=1 - (1 - SMALL / LARGE) * share)


def _seating(frame: Frame, game: CardGame) -> Iterator[Piece]:
    board = frame.board
    shown = game.last if board.result else None
    for name, seat in zip(game.players, seats.row(len(game.players)), strict=True):
        count, unit = _score(board, game, name)
        lit = name == (shown.loser if shown else board.player)
        symbol = seats.symbol_of(board, name)
        yield from seats.nameplate(
            seat, board.name(name), str(count), unit, lit, symbol, name in board.away
        )
        corner = seat.left, seats.TOP - 10
        if shown and name == shown.loser:
            owed = tag(f"+{shown.owed}", 48, IVORY, RED, None)
            yield Piece(owed, seat.left + 62, seats.TOP - 22, zoom=_result_zoom(frame))
        elif name == game.dealer and not game.over:
            # Translators: on the TV, over a player's name. At most 7 letters, or 11 if need be.
            yield Piece(tag(say("DEALER"), 28, IVORY, SLATE, None), *corner, LEFT)
        elif name == game.guesser and not (game.over or shown):
            # Translators: on the TV, over the name of whoever guesses. At most 11 letters.
            yield Piece(tag(say("GUESSER"), 28, INK, IVORY, None), *corner, LEFT)
    if cards := sum(game.left):
        x, y = _deck_at(game)
        for under in range(min(3, (cards + 8) // 10), 0, -1):
            glide = Glide(("deck", under), 0.7 + 0.05 * under, lift=70)
            yield Piece(back(DECK, ""), x + 3 * under, y + 2 * under, glide=glide)
        yield Piece(back(DECK, ""), x, y, glide=Glide("deck", 0.7, lift=70))


def _score(board: Board, game: CardGame, name: str) -> tuple[int, str]:
    """The number on a player's nameplate, and the words after it."""
    total = game.drinks[name]
    sips = horseshoe_of(board).sips.get(name)
    if sips and sips != total:
        # Translators: on the TV, after a number of sips: points as well. About 8 letters.
        return sips, say_n("+{count} pts", "+{count} pts", total - sips)
    in_points = horseshoe_of(board).units.get(name) == "points" if sips is None else sips == 0
    if in_points:
        # Translators: on the TV, after a large number. About 9 letters.
        return total, say_n("point", "points", total)
    # Translators: on the TV, after a large number. About 9 letters.
    return total, say_n("sip", "sips", total)


def _deck_at(game: CardGame) -> Point:
    seat = seats.row(len(game.players))[game.players.index(game.dealer)]
    return seat.right - 50, seats.TOP - 36


def _last_card(game: CardGame, turn: Turn) -> Art:
    return _card(turn.card, game.pile(turn.card), LARGE)


def _card(rank: int, nth: int, width: int) -> Art:
    """The nth card to reach its pile, in the suit that the OLED gave it."""
    return face(rank, suit_of(rank, FULL_PILE + 1 - nth), width)


def _result_zoom(frame: Frame) -> float:
    return pop(progress(frame.seconds_into(REVEAL), TURN_OVER, 0.3))

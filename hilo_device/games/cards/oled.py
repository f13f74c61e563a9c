"""Hi-Lo on the OLED: the horseshoe of piles, the question to the dealer, and the reveal."""

from functools import cache

from PIL import Image

from hilo_device.games.cards.bodies import HigherOrLower, Piles, Reveal
from hilo_device.games.cards.rules import FULL_PILE, RANKS
from hilo_device.texts.seats import rank_sign
from hilo_device.views.oled import OledPictures, art, fonts
from hilo_device.views.oled.canvas import OFF, ON, Canvas
from hilo_device.words import say, say_as, say_n

_PILE_WIDTH = 27
_HURRY = 5  # with this many seconds left, the countdown is drawn large
# Ace to Six up the left, Seven on top, Eight to King down the right, curving in at the top.
_LEFT = [(2, 48), (0, 41), (0, 34), (1, 27), (5, 20), (16, 13)]
_PLACES = [*_LEFT, (50, 11), *((128 - _PILE_WIDTH - x, y) for x, y in reversed(_LEFT))]


@cache
def _pile(sign: str, cards: int, possible: bool, chosen: bool) -> Image.Image:
    """The rank, and a mark for each card on the table. A full pile is drawn face down."""
    pile, ink = Canvas(_PILE_WIDTH, 7), OFF if chosen else ON
    if chosen:
        pile.pill(0, 0, _PILE_WIDTH, 7)
    if cards == FULL_PILE and not chosen:
        for y in range(1, 6):
            for x in range(2 + y % 2, _PILE_WIDTH - 2, 2):
                pile.fill(x, y, 1, 1)
        return pile.image
    pile.text(9, 1, sign, "tiny", "right", ink=ink)
    for card in range(FULL_PILE):
        x = 11 + 4 * card
        if card < cards:
            pile.fill(x, 1 if possible else 3, 3, 5 if possible else 1, ink)
        elif possible:
            pile.fill(x + 1, 5, 1, 1, ink)
    return pile.image


def piles(canvas: Canvas, body: Piles) -> None:
    for rank, (x, y) in zip(RANKS, _PLACES, strict=True):
        canvas.stamp(
            x,
            y,
            _pile(rank_sign(rank), body.game.pile(rank), rank in body.ranks, rank == body.cursor),
        )
    if body.cursor is None:
        canvas.place(52, 19, art.card_back(23, 28))
    else:
        canvas.place(52, 19, art.rank_card(rank_sign(body.cursor) if body.cursor else "?"))
    if body.dealer:
        symbol, name = body.dealer[0], body.dealer[1:]
        # Some scripts, such as Chinese, have no tiny letters, so the name needs a taller line.
        tall = fonts.missing(name, "tiny") != fonts.missing(name, "regular")
        canvas.text(41, 21 if tall else 26, symbol, align="centre")
        canvas.cut_text(40, 32 if tall else 35, name, "regular" if tall else "tiny", "centre", 23)
        # Translators: on the OLED, under the dealer's name. At most 6 letters.
        canvas.text(40, 42, say_as("under a name", "deals"), "tiny", "centre", room=25)
    if body.best:
        canvas.text(87, 28, f"★{rank_sign(body.best)}", align="centre")
        canvas.text(88, 38, body.chance, align="centre")
    if body.warning:
        width = fonts.width(body.warning, "tiny") + 4
        canvas.pill(64 - width // 2, 48, width, 7)
        canvas.text(64, 49, body.warning, "tiny", "centre", ink=OFF)
    else:
        # Translators: on the OLED: the cards still in the deck. About 15 letters.
        left = say_n("{count} to go", "{count} to go", body.game.to_play)
        canvas.text(64, 49, left, "tiny", "centre", room=70)


def higher_or_lower(canvas: Canvas, body: HigherOrLower) -> None:
    canvas.place(24, 14, art.card_back(23, 28))
    canvas.text(64, 15, "▲", align="centre")
    # Translators: on the OLED: is this card higher or lower "than" that one? At most 7 letters.
    canvas.text(64, 25, say_as("between two cards", "than"), align="centre", room=32)
    canvas.text(64, 34, "▼", align="centre")
    canvas.place(81, 14, art.rank_card(rank_sign(body.guess)))
    canvas.text(64, 46, body.hint, align="centre")
    if body.countdown is not None:
        canvas.text(
            116,
            21,
            str(body.countdown),
            "large" if body.countdown <= _HURRY else "regular",
            "centre",
        )
        # Translators: on the OLED, under a number of seconds. At most 5 letters.
        canvas.text(116, 36, say("sec"), "tiny", "centre", room=23)


def reveal(canvas: Canvas, body: Reveal) -> None:
    face = art.card_face(body.card, body.suit)
    if body.turning:
        back = art.card_back(*face.size)
        side, width = ((face, 19), (back, 9), (back, 25))[body.turning - 1]
        canvas.place((face.width - width) // 2, 12, side.resize((width, face.height)))
        return
    canvas.place(0, 12, face)
    canvas.text(41, 14, body.news, room=87)
    name = canvas.cut_text(41, 26, body.loser, room=83 - fonts.fitted_width(body.verb, 55))
    canvas.text(45 + name, 26, body.verb)
    canvas.text(41, 37, body.owes, "large", room=87)


PICTURES = OledPictures({Piles: piles, HigherOrLower: higher_or_lower, Reveal: reveal})

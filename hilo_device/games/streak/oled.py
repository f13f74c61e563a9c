"""Streak on the OLED: the card between two large figures, and the cards that have gone."""

from PIL import Image

from hilo_device.games.streak.bodies import FaceUp, Gone
from hilo_device.games.streak.rules import RANKS
from hilo_device.texts.seats import rank_sign
from hilo_device.views.oled import OledPictures, art
from hilo_device.views.oled.bitmaps import sprite
from hilo_device.views.oled.canvas import OFF, ON, Canvas
from hilo_device.words import say

_WIDTHS = (35, 25, 9, 9, 25, 35, 35)  # by frames left: three of the face, and then the back


def _bold_face(rank: int, suit: int) -> Image.Image:
    """Only the rank matters here, so it is large."""
    card = Canvas(art.CARD_WIDTH, art.CARD_HEIGHT)
    card.pill(0, 0, art.CARD_WIDTH, art.CARD_HEIGHT, corner=2)
    card.text(17, 6, rank_sign(rank), "large", "centre", ink=OFF)
    card.stamp(12, 26, sprite(f"big-{art.SUITS[suit]}"), OFF)
    return card.image


def face_up(canvas: Canvas, body: FaceUp) -> None:
    side = art.card_back(art.CARD_WIDTH, art.CARD_HEIGHT)
    if body.card and body.turning < 3:
        side = _bold_face(*body.card)
    width = _WIDTHS[body.turning]
    canvas.place(64 - width // 2, 12, side.resize((width, side.height)))
    # Translators: on the OLED, under a large number: right calls so far. At most 10 letters.
    run = say("Run")
    # Translators: on the OLED, under a large number: tonight's longest run. At most 10 letters.
    best = say("Best")
    for x, figure, words in ((22, body.run, run), (105, body.best, best)):
        canvas.huge_text(x, 16, str(figure))
        canvas.text(x, 48, words, "tiny", "centre", room=44)


def gone(canvas: Canvas, body: Gone) -> None:
    seen, x = body.game.seen, 0
    for rank in RANKS:
        width, ink = 11 if rank == 10 else 9, OFF if rank == seen[-1] else ON
        if rank == seen[-1]:
            canvas.pill(x + 4, 13, width, 31)
        middle = x + 4 + width // 2
        canvas.text(middle, 37, rank_sign(rank), "tiny", "centre", ink=ink)
        for card in range(4):
            if card < seen.count(rank):
                canvas.fill(middle - 2, 30 - 5 * card, 5, 4, ink)
            else:
                canvas.fill(middle, 32 - 5 * card, 1, 1, ink)
        x += width
    lower, higher = body.game.lower_and_higher
    canvas.text(4, 47, f"▼ {lower}")
    # Translators: on the OLED, between the counts of lower and higher cards. At most 16 letters.
    canvas.text(64, 48, say("still to come"), "tiny", "centre", room=70)
    canvas.text(123, 47, f"{higher} ▲", align="right")


def emblem(canvas: Canvas) -> None:
    canvas.pill(3, 2, 24, 33, corner=2)
    for row in range(8):
        for y in (8 + row, 28 - row):
            canvas.fill(14 - row, y, 2 + 2 * row, 1, OFF)


PICTURES = OledPictures({FaceUp: face_up, Gone: gone}, emblem)

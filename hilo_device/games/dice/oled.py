"""The Hi-Lo-In screens: a spot and its stake, the throw, and the settlement."""

from hilo_device.console import screens as s
from hilo_device.texts.seats import spot_label
from hilo_device.views.oled import art
from hilo_device.views.oled.canvas import OFF, ON, Canvas
from hilo_device.views.oled.common import grid
from hilo_device.words import say, say_as, say_n

# The display is sent in strips of eight rows, so each line of text spans as few as it can.
_WORD, _ODDS, _NOTE = 16, 33, 48
_ROOM = 92  # left of the chip


def wager(canvas: Canvas, body: s.Wager) -> None:
    canvas.text(0, _WORD, spot_label(body.spot), "large", room=_ROOM)
    # Translators: on the OLED, as in "pays 8:3". At most 7 letters.
    written = canvas.text(0, _ODDS, say_as("before the odds", "pays"), room=38)
    canvas.text(max(28, written + 4), _ODDS, body.pays)  # clear of the tail of "Skip"
    canvas.text(_ROOM - 2, _ODDS, body.chance, align="right")
    canvas.text(0, _NOTE, body.note)
    _chip(canvas, body.stake or 0, editing=body.stake is not None)


def slip(canvas: Canvas, body: s.Slip) -> None:
    bets = body.bets
    if len(bets) > 3:
        # Translators: on the OLED, ending a list of bets. About 18 letters.
        bets = (*bets[:2], say_n("and {count} more", "and {count} more", len(bets) - 2))
    if len(bets) <= 1:
        # Translators: on the OLED. Large up to 9 letters, and at most 18.
        canvas.text(0, 21, bets[0] if bets else say("No bet"), "large", room=_ROOM)
    else:
        for line, bet in enumerate(bets):
            canvas.text(0, 29 - 5 * len(bets) + 10 * line, bet, room=_ROOM)
    canvas.text(64, _NOTE, body.hint, align="centre")
    _chip(canvas, body.total, editing=False)


def _chip(canvas: Canvas, stake: int, editing: bool) -> None:
    canvas.stamp(95, 12, art.chip(editing))
    if stake or editing:
        ink = OFF if editing else ON
        if stake < 100:
            canvas.text(111, 21, str(stake), "large", "centre", ink=ink)
        else:
            canvas.text(111, 25, str(stake), align="centre", ink=ink)


def throw(canvas: Canvas, body: s.Throw) -> None:
    for place, (x, face) in enumerate(zip((13, 47, 88), body.faces, strict=True)):
        picture = art.die(face, place == 2, 27)
        if body.tumbling:
            picture = picture.rotate(body.tumbling * (17 + 11 * place), expand=True)
            canvas.stamp(x + 13 - picture.width // 2, 33 - picture.height // 2, picture)
            continue
        canvas.place(x, 14, picture)
        if place == body.cursor:
            canvas.fill(x + 2, 42, 23, 2)
    if not body.tumbling:
        # Translators: on the OLED, written downwards beside the red die. At most 5 letters.
        word = say_as("the red die", "RED")
        for row, letter in enumerate(word):
            canvas.text(118, 28 - 3 * len(word) + 6 * row, letter, "tiny")
    canvas.text(64, 46, body.caption, align="centre")


def paid(canvas: Canvas, body: s.Paid) -> None:
    crowded = len(body.rows) > 4
    size = 15 if crowded else 19
    for place, face in enumerate(body.faces):
        canvas.place(place * (size + 2) + 3 * (place == 2), 12, art.die(face, place == 2, size))
    left = 3 * size + 11
    left += canvas.text(left, 10 + size // 2, say_as("the red die", "RED"), "tiny")
    canvas.text(106, 12 + (size - 14) // 2, body.word, "large", "centre", 2 * min(22, 105 - left))
    if crowded:
        grid(canvas, body.rows, top=29, lines=3, pitch=9)
    else:
        grid(canvas, body.rows, top=35, lines=2, pitch=10)

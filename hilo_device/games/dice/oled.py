"""Hi-Lo-In on the OLED: a spot and its stake, a player's bets, and what a roll paid."""

from hilo_device.games.dice.bodies import Paid, Slip, Wager
from hilo_device.games.dice.spot_names import spot_label
from hilo_device.views.oled import OledPictures, art
from hilo_device.views.oled.bodies import grid
from hilo_device.views.oled.canvas import OFF, ON, Canvas
from hilo_device.words import say, say_as, say_n

# The tops of three lines of text. The display is updated in strips of eight rows, so a line
# that spans fewer strips is quicker to change.
_WORD, _ODDS, _NOTE = 16, 33, 48
_ROOM = 92  # the width for text, to the left of the chip


def wager(canvas: Canvas, body: Wager) -> None:
    canvas.text(0, _WORD, spot_label(body.spot), "large", room=_ROOM)
    # Translators: on the OLED, as in "pays 8:3". At most 7 letters.
    written = canvas.text(0, _ODDS, say_as("before the odds", "pays"), room=38)
    canvas.text(max(28, written + 4), _ODDS, body.pays)
    canvas.text(_ROOM - 2, _ODDS, body.chance, align="right")
    canvas.text(0, _NOTE, body.note)
    _chip(canvas, body.stake or 0, editing=body.stake is not None)


def slip(canvas: Canvas, body: Slip) -> None:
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


def paid(canvas: Canvas, body: Paid) -> None:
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


PICTURES = OledPictures({Wager: wager, Slip: slip, Paid: paid})

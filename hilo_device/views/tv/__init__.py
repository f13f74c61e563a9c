"""The TV board. It is drawn from a `Board` alone, which holds no hidden card.

A board is laid out as a list of pieces, in 1920x1080 units. Each piece is drawn once, and only what
changed is repainted. Keep text at least 26 units tall, and inside the middle 90% of the picture. To
look at a board without a screen:

    still(Board("Bo: guess the card", game=game), (1280, 720)).save("board.png")
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # pygame would print a greeting

from hilo_device.views.tv.painter import BoardPainter, still

__all__ = ["BoardPainter", "still"]

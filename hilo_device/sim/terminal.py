"""The simulator in a terminal, for a machine with no screen."""

import contextlib
import locale
import sys
import time
from typing import TYPE_CHECKING

from PIL.Image import Image

from hilo_device.errors import HiloError
from hilo_device.hal.controls import HOLD_AFTER
from hilo_device.hal.events import Button
from hilo_device.hal.oled.controllers import HEIGHT, WIDTH
from hilo_device.names import terminal_width
from hilo_device.sim.controls import PacedButtons, TypedThrow, arrow_button

if TYPE_CHECKING:
    import curses

    from hilo_device.sim.simulator import Simulator

# The button that each key presses, by the key's name in curses.
TAPS: dict[str, Button] = {
    "KEY_LEFT": "lower",
    "KEY_RIGHT": "higher",
    " ": "guess",
    "\n": "guess",
    "KEY_ENTER": "guess",
    "KEY_BACKSPACE": "back",
    "\x7f": "back",
    "\b": "back",
}
HOLDS: dict[str, Button] = {
    "h": "guess",
    "p": "peek",
    "b": "back",
    "KEY_SLEFT": "lower",
    "KEY_SRIGHT": "higher",
}
LABELS: dict[Button, str] = {
    "back": "BACK bksp",
    "lower": "LOWER ←",
    "guess": "GUESS space",
    "higher": "HIGHER →",
    "peek": "PEEK p",
}
HELP = "h holds GUESS (menu, peek) · t throws, or type 3 faces · q quits"
LONGEST_HOLD = 20.0  # seconds; a held button is released before the table reports it as stuck
TEXT_ROWS = 7  # rows taken by the border round the picture and the text under it
# The (x, y) of the dot that each bit of a Braille character sets.
BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))
USE_A_SCRIPT = "To play without a screen or a terminal, use `hilo sim --script FILE`."


def run_terminal(sim: "Simulator") -> None:
    """Returns when the user quits, or the table stops."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise HiloError(f"There is no screen, and no terminal to play in. {USE_A_SCRIPT}")
    if locale.getencoding().upper().replace("-", "") != "UTF8":
        raise HiloError("The table is drawn with UTF-8 characters. Try `LC_ALL=C.UTF-8 hilo sim`.")
    import curses

    try:
        curses.setupterm()
        usable = curses.tigetstr("cup") is not None
    except curses.error:
        usable = False
    if not usable:
        raise HiloError(f"This terminal cannot draw. Try `TERM=xterm hilo sim`. {USE_A_SCRIPT}")
    curses.wrapper(_play, Terminal(sim))


def _play(screen: "curses.window", terminal: "Terminal") -> None:
    import curses

    for nicety in (lambda: curses.curs_set(0), curses.use_default_colors):
        with contextlib.suppress(curses.error):
            nicety()
    shown = None
    while terminal.advance(time.monotonic()):
        rows, columns = screen.getmaxyx()
        lines = terminal.lines(columns, rows)
        if shown != (lines, columns, rows):
            shown = lines, columns, rows
            screen.erase()
            for row, line in enumerate(lines):
                # Curses raises if the text reaches the last cell, or if the window has just shrunk.
                with contextlib.suppress(curses.error):
                    screen.addstr(row, max(0, columns - terminal_width(line)) // 2, line)
        screen.timeout(15 if terminal.busy else 100)
        try:
            key = screen.getkey()
        except curses.error:
            continue
        terminal.key(key, time.monotonic())


class Terminal:
    """Keys in, lines of text out. Terminals send no key-up, so a hold lasts to the next key."""

    def __init__(self, sim: "Simulator") -> None:
        self._sim = sim
        self._buttons = PacedButtons(sim.device)
        self._typed = TypedThrow()
        self._dice = ""
        self._key_at = 0.0
        self._quit = False
        # The last picture drawn: whether it is the large size, and its lines.
        self._art: tuple[bool, list[str]] | None = None
        self._stale = True
        sim.device.watch(self._panels_changed)
        self.busy = False

    def key(self, key: str, now: float) -> None:
        if key == "KEY_RESIZE":
            return
        key = key.lower() if len(key) == 1 else key
        held = set(self._buttons.holding)
        self._buttons.release_all()
        self._key_at, self._dice = now, ""
        if throw := self._typed.type(key):
            self._throw(*throw)
        elif key == "t":
            self._throw(None, None)
        elif key in ("q", "\x04"):
            self._quit = True
        elif key in TAPS or key in ("KEY_UP", "KEY_DOWN"):
            button = TAPS.get(key) or arrow_button(key == "KEY_UP", self._sim.board)
            self._buttons.push(button)
            self._buttons.release(button)
        elif key in HOLDS and HOLDS[key] not in held and HOLDS[key] in self._fitted:
            self._buttons.push(HOLDS[key], at_least=HOLD_AFTER + 0.05)

    def advance(self, now: float) -> bool:
        """False once it is time to stop."""
        if now - self._key_at > LONGEST_HOLD:
            self._buttons.release_all()
        self._buttons.advance(now)
        self.busy = self._buttons.busy or now - self._key_at < 1
        while not self._sim.cues.empty():  # a terminal has no sound
            self._sim.cues.get()
        return self._sim.running and not self._quit

    def lines(self, columns: int, rows: int) -> list[str]:
        least = WIDTH // 2 + 2, HEIGHT // 4 + TEXT_ROWS
        if columns < least[0] or rows < least[1]:
            return [f"Enlarge to {least[0]}x{least[1]},", "or q to quit."]
        large = columns >= WIDTH + 2 and rows >= HEIGHT // 2 + TEXT_ROWS
        if self._stale or self._art is None or self._art[0] != large:
            self._stale = False
            self._art = large, self._framed(large)
        board, lit = self._sim.board, self._sim.device.lit
        buttons = (
            f"[{label}]" if button in lit else f" {label} "
            for button, label in LABELS.items()
            if button in self._fitted
        )
        words = (board.headline, board.detail, " ".join(buttons), self._doing(), HELP)
        return [*self._art[1], *(_plain(line, columns) for line in words)]

    @property
    def _fitted(self) -> tuple[Button, ...]:
        return self._sim.settings.controls

    def _panels_changed(self) -> None:
        self._stale = True

    def _framed(self, large: bool) -> list[str]:
        """There is room for one panel, so the pod takes the display's place while it is lit."""
        pod = self._sim.device.picture("pod")
        name, picture = ("Dealer's pod", pod) if pod.getbbox() else ("Hi-Lo Table", None)
        rows = (half_blocks if large else braille)(picture or self._sim.device.picture())
        width = len(rows[0])
        return [f"╭{f' {name} ':─^{width}}╮", *(f"│{row}│" for row in rows), f"╰{'─' * width}╯"]

    def _doing(self) -> str:
        if self._buttons.holding:
            return f"Holding {min(self._buttons.holding).upper()}: any key lets go"
        if self._typed.faces:
            return "Dice: " + " ".join(map(str, (*self._typed.faces, "?", "?")[:3]))
        return self._dice

    def _throw(self, white: tuple[int, int] | None, red: int | None) -> None:
        self._dice = "Dice: white {} and {}, red {}".format(*self._sim.throw(white, red))


def braille(picture: Image) -> list[str]:
    """The picture as Braille characters, each two pixels wide and four high."""
    pixels = picture.convert("L").tobytes()
    dots = [(1 << bit, y * WIDTH + x) for bit, (x, y) in enumerate(BRAILLE_DOTS)]
    return [
        "".join(
            chr(0x2800 + sum(pixels[corner + offset] & bit for bit, offset in dots))
            for corner in range(top, top + WIDTH, 2)
        )
        for top in range(0, len(pixels), 4 * WIDTH)
    ]


def half_blocks(picture: Image) -> list[str]:
    """The picture as block characters, each one pixel wide and two high."""
    pixels = picture.convert("L").tobytes()
    return [
        "".join(" ▀▄█"[pixels[at] & 1 | pixels[at + WIDTH] & 2] for at in range(top, top + WIDTH))
        for top in range(0, len(pixels), 2 * WIDTH)
    ]


def _plain(text: str, columns: int) -> str:
    """Blank out control characters and cut to fit, so that no name can upset the terminal."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[: 2 * columns])
    while terminal_width(text) > columns:
        text = text[:-1]
    return text

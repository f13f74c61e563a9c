"""What the window and the terminal share: buttons worked at a human pace, and typed dice."""

from collections import deque

from hilo_device.console.board import Board
from hilo_device.hal.events import Button
from hilo_device.sim.device import MockDevice

# The shortest press, in seconds. A trackpad's click takes no time at all, and the button driver
# would ignore it as electrical noise.
TAP = 0.03
LIFT = 0.015
# Presses and releases in the queue; more would play on long after a repeating key is let go.
MOST_WAITING = 16


class PacedButtons:
    def __init__(self, device: MockDevice) -> None:
        self._device = device
        self._moves: deque[tuple[Button, bool, float]] = deque()  # down or up, and for how long
        self._free_at = 0.0
        self.holding: set[Button] = set()  # the buttons that will be down once the queue is empty
        self.down: frozenset[Button] = frozenset()  # the buttons that are down on the mock pins now

    @property
    def busy(self) -> bool:
        return bool(self._moves)

    def push(self, button: Button, at_least: float = TAP) -> None:
        if button not in self.holding and len(self._moves) < MOST_WAITING:
            self.holding.add(button)
            self._moves.append((button, True, at_least))

    def release(self, button: Button) -> None:
        if button in self.holding:
            self.holding.remove(button)
            self._moves.append((button, False, LIFT))

    def release_all(self) -> None:
        for button in sorted(self.holding):
            self.release(button)

    def advance(self, now: float) -> None:
        if self._moves and now >= self._free_at:
            button, down, seconds = self._moves.popleft()
            (self._device.push if down else self._device.release)(button)
            self.down = self.down | {button} if down else self.down - {button}
            self._free_at = now + seconds


def arrow_button(up: bool, board: Board) -> Button:
    """The button for the up or down arrow. Up is HIGHER, except in a list, where LOWER moves up."""
    return "higher" if up == (board.chosen is None) else "lower"


class TypedThrow:
    """Collects three typed faces: white, white, red."""

    def __init__(self) -> None:
        self.faces: tuple[int, ...] = ()

    def type(self, key: str) -> tuple[tuple[int, int], int] | None:
        """The throw, once it is complete. Any key but 1 to 6 starts again."""
        self.faces = (*self.faces, int(key)) if key in set("123456") else ()
        if len(self.faces) < 3:
            return None
        first, second, red = self.faces
        self.faces = ()
        return (first, second), red

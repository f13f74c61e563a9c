"""Turns a button's raw edges into gestures: press, hold, repeat and release.

Everything is decided by the edges' own timestamps, so edges that waited in the queue give the same
gestures, in the same order, as edges handled at once.
"""

from collections.abc import Callable
from dataclasses import dataclass

from hilo_device.hal.events import BUTTON_PARTS, Button, Edge, Gesture, PartStatus
from hilo_device.hal.faults import Fault

PRESS_AFTER = 0.002  # seconds; longer than electrical noise from a motor, too short to feel
RELEASE_AFTER = 0.006  # seconds; contacts bounce for up to 5 ms, which must not count as a release
HOLD_AFTER = 0.5
REPEAT_EVERY = 0.12
STUCK_AFTER = 30.0
EDGE_OVERDUE = 0.1  # seconds after which an expected edge is taken to be lost

Outcome = Gesture | PartStatus


@dataclass
class _Push:
    """One button, from its first edge until it has settled open again."""

    button: Button
    edge_at: float
    due: float | None
    down: bool = True  # as of the last edge
    began: float | None = None  # set once the push counts as a press
    next_repeat: float = 0.0  # the time of the hold, or of the next repeat
    held: bool = False
    silent: bool = False  # stuck, or down since before we started: it makes no gestures
    stuck: bool = False
    # The pin reads as released; wait until this time for the edge that confirms it.
    wait_until: float = 0.0


class Debouncer:
    """Feed it every waiting edge, then call `advance`, and call that again at `due`.

    `is_down` reads a button's pin directly. That check stops a spike of noise from counting as a
    press, and stops a button whose release edge was lost from repeating for ever.
    """

    def __init__(self, is_down: Callable[[Button], bool] | None = None) -> None:
        self._is_down = is_down
        self._pushes: dict[Button, _Push] = {}

    @property
    def due(self) -> float | None:
        push = self._next()
        return None if push is None or push.due is None else max(push.due, push.wait_until)

    def ignore(self, button: Button, now: float) -> None:
        """Make no gestures for a button that is already down. It may still be reported stuck."""
        self._pushes[button] = _Push(button, now, now + STUCK_AFTER, began=now, silent=True)

    def feed(self, edge: Edge) -> list[Outcome]:
        outcomes = self._settle(edge.at, None)
        push = self._pushes.get(edge.button)
        if push and push.down and edge.down and edge.at - push.edge_at > RELEASE_AFTER:
            # A second "down" means that the release before it was lost.
            outcomes += self._release(push, edge.at)
            push = None
        if push is None:
            if edge.down:
                self._pushes[edge.button] = _Push(edge.button, edge.at, edge.at + PRESS_AFTER)
            return outcomes

        push.down, push.edge_at, push.wait_until = edge.down, edge.at, 0.0
        if not edge.down:
            push.due = edge.at + RELEASE_AFTER
        elif push.began is None:
            push.due = edge.at + PRESS_AFTER
        elif push.stuck:
            push.due = None
        else:
            push.due = max(edge.at, push.began + STUCK_AFTER if push.silent else push.next_repeat)
        return outcomes

    def advance(self, now: float) -> list[Outcome]:
        return self._settle(now, self._is_down)

    def _next(self) -> _Push | None:
        if not self._pushes:
            return None
        timed = (push for push in self._pushes.values() if push.due is not None)
        return min(timed, key=lambda push: push.due or 0.0, default=None)

    def _settle(self, now: float, is_down: Callable[[Button], bool] | None) -> list[Outcome]:
        outcomes: list[Outcome] = []
        while (push := self._next()) and push.due is not None and push.due <= now:
            if not push.down:
                outcomes += self._release(push, push.due)
            elif is_down is None or is_down(push.button):
                outcomes += self._stay_down(push, push.due)
            elif push.wait_until and push.wait_until <= now:
                outcomes += self._release(push, push.due)
            else:
                push.wait_until = push.wait_until or now + EDGE_OVERDUE
                break
        return outcomes

    def _stay_down(self, push: _Push, at: float) -> list[Outcome]:
        push.wait_until = 0.0
        if push.began is None:
            push.began = push.edge_at
            push.due = push.next_repeat = push.began + HOLD_AFTER
            return [Gesture(push.button, "press", at)]
        if at >= push.began + STUCK_AFTER:
            # Send a release for the stuck button, so that it cannot keep the hidden card on show.
            ended = [] if push.silent else [Gesture(push.button, "release", at)]
            push.due, push.silent, push.stuck = None, True, True
            return [*ended, _status(push.button, Fault.STUCK)]
        beat = Gesture(push.button, "repeat" if push.held else "hold", at)
        push.held = True
        push.due = push.next_repeat = at + REPEAT_EVERY
        return [beat]

    def _release(self, push: _Push, at: float) -> list[Outcome]:
        del self._pushes[push.button]
        if push.stuck:
            return [_status(push.button, None)]
        return [] if push.silent or push.began is None else [Gesture(push.button, "release", at)]


def _status(button: Button, fault: Fault | None) -> PartStatus:
    return PartStatus(BUTTON_PARTS[button], fault)

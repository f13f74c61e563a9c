"""Turns the raw edges of pins, a knob and USB keys into gestures of the five buttons.

The gestures are press, hold, repeat and release.

Everything is decided by the edges' own timestamps, so edges that waited in the queue give the same
gestures, in the same order, as edges handled at once.
"""

import threading
from collections.abc import Callable, Hashable

from msgspec import Struct

from hilo_device.frozen import FrozenStruct
from hilo_device.hal.events import (
    BUTTON_PARTS,
    BUTTONS,
    Button,
    Control,
    Edge,
    Gesture,
    Origin,
    PartStatus,
    Post,
)
from hilo_device.hal.faults import Fault

PRESS_AFTER = 0.002  # seconds; longer than electrical noise from a motor, too short to feel
RELEASE_AFTER = 0.006  # seconds; contacts bounce for up to 5 ms, which must not count as a release
HOLD_AFTER = 0.5
REPEAT_EVERY = 0.12
STUCK_AFTER = 30.0
EDGE_OVERDUE = 0.1  # seconds after which an expected edge is taken to be lost

Outcome = Gesture | PartStatus


class _Push(Struct):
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


class _Held(FrozenStruct):
    button: Button
    since: float | None  # None if it was down before we started


class Controls:
    """A button is down while any of its sources is. A source is one pin, or one device's key."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self._lock = threading.Lock()
        self._held: dict[Hashable, _Held] = {}
        self._pins: dict[Hashable, tuple[Control, Callable[[], bool]]] = {}
        self.held_at_start: frozenset[Button] = frozenset()
        self.list_on_show = False
        self.last_used: Origin | None = None

    def add_pin(self, pin: int, control: Control, is_pressed: Callable[[], bool]) -> None:
        """Add a pin as a source. Its level can be read at any time, even if an edge was lost."""
        self._pins[pin] = control, is_pressed
        if is_pressed():
            self._held[pin] = _Held(self._button(control), None)
            self.held_at_start |= {self._held[pin].button}

    def remove_pin(self, pin: int) -> None:
        with self._lock:
            self._pins.pop(pin, None)
            self._held.pop(pin, None)

    def change(self, source: Hashable, control: Control, down: bool, at: float) -> None:
        with self._lock:
            before = self._held.pop(source, None)
            button = before.button if before else self._button(control)
            # Ignore a source that is stuck down, so that the button's other sources still work.
            others_hold_it = any(
                held.button == button and held.since is not None and at - held.since < STUCK_AFTER
                for held in self._held.values()
            )
            if down:
                self._held[source] = _Held(button, at)
                self.last_used = source if isinstance(source, int) else "usb"
            if not others_hold_it:
                self._post(Edge(button, down, at))

    def click(self, button: Button, at: float) -> None:
        """One click of the knob: a whole push, which needs no debouncing."""
        self.last_used = "knob"
        self._post(Gesture(button, "press", at))
        self._post(Gesture(button, "release", at))

    def is_down(self, button: Button) -> bool:
        with self._lock:
            for source, held in self._held.items():
                if held.button == button and (source not in self._pins or self._pins[source][1]()):
                    return True
            return any(control == button and read() for control, read in self._pins.values())

    def _button(self, control: Control) -> Button:
        if control in BUTTONS:
            return control
        # Up means HIGHER, except in a list, where LOWER is the button that moves the cursor up.
        return "lower" if (control == "up") == self.list_on_show else "higher"

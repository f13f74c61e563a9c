"""Combines pins, a knob and USB keys into the table's five buttons."""

import threading
from collections.abc import Callable, Hashable
from typing import NamedTuple

from hilo_device.hal.debounce import STUCK_AFTER
from hilo_device.hal.events import BUTTONS, Button, Control, Edge, Gesture, Origin, Post


class _Held(NamedTuple):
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

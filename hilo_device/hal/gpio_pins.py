"""A gpiozero pin factory: lgpio for outputs and PWM, and gpiod for the buttons' edges.

lgpio's own watcher wakes 2,000 times a second whether or not a pin moves.
"""

import os
import select
import threading
from collections.abc import Callable
from pathlib import Path

import gpiod
import lgpio
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
from msgspec import Struct

from hilo_device.errors import log_bug

QUEUE_SIZE = 256  # edges that the kernel keeps for each pin until we read them

OnEdge = Callable[[float, int], None]  # the kernel's timestamp in seconds, and the new level
_Edge = tuple[float, int, OnEdge]


class _Line(Struct):
    request: gpiod.LineRequest
    on_edge: OnEdge
    last_level: int | None = None

    def read_edges(self) -> list[tuple[float, int]]:
        events: list[gpiod.EdgeEvent] = []
        while len(events) < QUEUE_SIZE and self.request.wait_edge_events(0):
            events += self.request.read_edge_events()
        edges = []
        for event in events:
            level = int(event.event_type is event.Type.RISING_EDGE)
            # The kernel reads the pin just after an edge. The same level twice is a pulse that
            # had ended by then, and must not count as a second press.
            if level != self.last_level:
                self.last_level = level
                edges.append((event.timestamp_ns / 1e9, level))
        return edges


class EdgeWatcher:
    """Watches input pins of one chip, and reports their edges in the order they happened."""

    def __init__(self, chip: Path) -> None:
        self._chip = chip
        self._lines: dict[int, _Line] = {}
        self._lock = threading.Lock()  # gpiod's requests are not thread-safe
        self._ready = select.epoll()
        self._closing = os.eventfd(0)
        self._ready.register(self._closing, select.EPOLLIN)
        self._thread = threading.Thread(target=self._serve, name="buttons", daemon=True)
        self._thread.start()

    def watch(self, pin: int, pull_up: bool, on_edge: OnEdge) -> None:
        """Pull the pin up or down, and report both its edges."""
        bias = Bias.PULL_UP if pull_up else Bias.PULL_DOWN
        settings = gpiod.LineSettings(Direction.INPUT, Edge.BOTH, bias)
        request = gpiod.request_lines(
            str(self._chip), {pin: settings}, consumer="hilo", event_buffer_size=QUEUE_SIZE
        )
        with self._lock:
            self._lines[pin] = _Line(request, on_edge)
            self._ready.register(request.fd, select.EPOLLIN)

    def is_high(self, pin: int) -> bool:
        with self._lock:
            return self._lines[pin].request.get_value(pin) is Value.ACTIVE

    def release(self, pin: int) -> None:
        with self._lock:
            self._lines.pop(pin).request.release()

    def close(self) -> None:
        os.eventfd_write(self._closing, 1)
        self._thread.join()
        self._ready.close()
        os.close(self._closing)

    def _serve(self) -> None:
        while all(ready != self._closing for ready, _ in self._ready.poll()):
            edges: list[_Edge] = []
            # Read until no pin has more, as an earlier edge may have arrived on a pin already read.
            while len(edges) < QUEUE_SIZE and (more := self._read_each_pin()):
                edges += more
            for stamp, level, on_edge in sorted(edges, key=lambda edge: edge[0]):
                try:
                    on_edge(stamp, level)
                except Exception as error:  # a bug in an added input must not stop the buttons
                    log_bug(error, "a pin's handler")

    def _read_each_pin(self) -> list[_Edge]:
        with self._lock:
            return [
                (stamp, level, line.on_edge)
                for line in self._lines.values()
                for stamp, level in line.read_edges()
            ]


ANY_40_PIN_BOARD = 0xA02082  # a Pi 3 B


class HeaderPin(LGPIOPin):  # type: ignore[misc]
    _watched = False
    _pulled_up = True

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        self._pulled_up = value != "down"

    def close(self) -> None:
        if self._watched:
            self.when_changed = None  # stop watching, so that gpiod releases the pin
        super().close()

    def _get_state(self) -> float:
        state: float = (
            self.factory.watcher.is_high(self._number) if self._watched else super()._get_state()
        )
        return state

    def _enable_event_detect(self) -> None:
        # Gpiod cannot claim the pin while lgpio holds it.
        lgpio.gpio_free(self.factory._handle, self._number)
        self.factory.watcher.watch(self._number, self._pulled_up, self._on_edge)
        self._watched = True

    def _disable_event_detect(self) -> None:
        if self._watched:
            self._watched = False
            self.factory.watcher.release(self._number)
        pull = lgpio.SET_PULL_UP if self._pulled_up else lgpio.SET_PULL_DOWN
        lgpio.gpio_claim_input(self.factory._handle, self._number, pull)

    def _on_edge(self, stamp: float, level: int) -> None:
        if handler := self.when_changed:
            handler(stamp, level)


class HeaderPins(LGPIOFactory):  # type: ignore[misc]
    def __init__(self, chip: int, device: Path) -> None:
        super().__init__(chip)
        self.pin_class = HeaderPin
        self.watcher = EdgeWatcher(device)

    def _get_revision(self) -> int:
        """The board's revision. gpiozero needs it only for the pin layout, so any 40-pin board will
        do if the kernel does not report one.
        """
        return ANY_40_PIN_BOARD

    def close(self) -> None:
        if self._handle is not None:
            super().close()
            self.watcher.close()

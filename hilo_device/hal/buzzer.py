"""A passive buzzer behind a transistor. The loop's time steps it from note to note."""

from collections import deque
from contextlib import suppress
from typing import Any

from gpiozero import PWMOutputDevice

from hilo_device.hal.ports import REST, TUNES, Clock, Cue

QUIETEST = 0.01  # lgpio takes whole per cents


class Buzzer:
    def __init__(self, pin: int, factory: Any, clock: Clock) -> None:
        self._output = PWMOutputDevice(pin, frequency=None, pin_factory=factory)
        self._clock = clock
        self._notes: deque[tuple[float, float]] = deque()  # when each begins, and its Hz
        self._duty = 0.0

    @property
    def due(self) -> float | None:
        return self._notes[0][0] if self._notes else None

    def play(self, cue: Cue, volume: float) -> None:
        """A new cue cuts the last one short."""
        # A square wave is loudest at half duty, and the ear wants finer steps at the quiet end.
        self._duty = QUIETEST + (0.5 - QUIETEST) * volume**2
        self._notes.clear()
        at = now = self._clock.now()
        for hertz, seconds in (*TUNES[cue], (REST, 0.0)):
            self._notes.append((at, hertz))
            at += seconds
        self.advance(now)

    def advance(self, now: float) -> None:
        hertz = None
        while self._notes and self._notes[0][0] <= now:  # notes that are over are never sounded
            hertz = self._notes.popleft()[1]
        if hertz is not None:
            self._sound(hertz)

    def close(self) -> None:
        self._notes.clear()
        self._sound(REST)
        self._output.close()

    def _sound(self, hertz: float) -> None:
        with suppress(Exception):  # lgpio's errors share no narrower base with gpiozero's
            if hertz:
                self._output.frequency = hertz
                self._output.value = self._duty
            else:
                # lgpio's PWM is a thread, busy even at zero duty, which stops at either level.
                try:
                    self._output.frequency = None
                finally:
                    self._output.value = 0

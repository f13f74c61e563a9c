"""A passive buzzer behind a transistor. The loop's time steps it from note to note."""

from collections import deque
from contextlib import suppress
from typing import Any

from gpiozero import PWMOutputDevice

from hilo_device.hal.ports import REST, TUNES, Clock, Cue

QUIETEST = 0.01  # the lowest duty cycle that sounds, as lgpio takes whole percentages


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
        """Start a tune, stopping any that is still playing."""
        # A square wave is loudest at 50% duty. Squaring the volume gives finer steps at the quiet
        # end, where the ear notices them most.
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
        # The errors of lgpio and gpiozero have no other base class in common.
        with suppress(Exception):
            if hertz:
                self._output.frequency = hertz
                self._output.value = self._duty
            else:
                # For silence, stop the PWM and set the pin low. lgpio's PWM thread uses CPU even at
                # zero duty, and may leave the pin high when it stops.
                try:
                    self._output.frequency = None
                finally:
                    self._output.value = 0

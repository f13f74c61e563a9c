"""gpiozero's mock pins, changed to use the table's clock and to raise errors where lgpio does."""

from gpiozero import PinInvalidState
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hilo_device.hal.ports import Clock

PI_ZERO_2_W = "902120"
FASTEST_PWM = 10_000


class MockPin(MockPWMPin):  # type: ignore[misc]
    _state: float
    grounded = False  # True while a normally-closed switch holds the pin low against its pull-up

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        if self.grounded:
            self.drive_low()

    def _change_state(self, value: float) -> bool:
        # gpiozero's version records every change with the real time, and so grows without limit.
        changed = self._state != value
        self._state = value
        self._last_change = self.factory.clock.now()
        return changed

    def _set_frequency(self, value: float | None) -> None:
        if value is not None and value > FASTEST_PWM:
            raise PinInvalidState(f"{value} Hz is too fast for lgpio")
        super()._set_frequency(value)


class MockPins(MockFactory):  # type: ignore[misc]
    def __init__(self, clock: Clock) -> None:
        super().__init__(PI_ZERO_2_W, MockPin)
        self.clock = clock

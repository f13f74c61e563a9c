"""The lamps in the buttons. Each pin switches a transistor: it cannot feed a lamp itself."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from gpiozero import OutputDevice

from hilo_device.hal.events import BUTTONS, Button


class ButtonLamps:
    def __init__(self, pins: Mapping[str, int], factory: Any) -> None:
        self._outputs = {
            button: OutputDevice(pins[button], pin_factory=factory)
            for button in BUTTONS
            if button in pins
        }
        self._lit = dict.fromkeys(self._outputs, False)

    def light(self, buttons: Collection[Button]) -> None:
        for button, output in self._outputs.items():
            lit = button in buttons
            if lit != self._lit[button]:
                # The errors of lgpio and gpiozero have no other base class in common.
                with suppress(Exception):
                    output.value = lit
                    self._lit[button] = lit

    def close(self) -> None:
        self.light(())
        outputs, self._outputs = self._outputs, {}
        for output in outputs.values():
            output.close()

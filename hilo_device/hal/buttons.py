"""Switches, touch pads and a knob on pins, which give raw edges, and the lamps in the buttons."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from enum import Enum
from typing import Any, NamedTuple

from gpiozero import InputDevice, OutputDevice, RotaryEncoder

from hilo_device.hal.controls import Controls
from hilo_device.hal.events import BUTTONS, Button, Control
from hilo_device.hal.ports import Clock


class Wiring(Enum):
    """How a switch is wired. The last two values are also keys of hilo.toml."""

    TO_GROUND = "to_ground"  # pulled up, and low while pressed
    NORMALLY_CLOSED = "normally_closed"  # pulled up, and low until pressed
    ACTIVE_HIGH = "active_high"  # pulled down, and driven high while pressed, as by a touch pad


class Switch(NamedTuple):
    control: Control
    pin: int
    wiring: Wiring = Wiring.TO_GROUND

    @property
    def high_is_pressed(self) -> bool:
        return self.wiring is not Wiring.TO_GROUND


OLDEST_STAMP = 10.0  # seconds


def edge_time(stamp: float, clock: Clock) -> float:
    """When an edge happened: the kernel's timestamp if it fits our clock, and otherwise now."""
    now = clock.now()
    return stamp if 0 <= now - stamp < OLDEST_STAMP else now


class PinButtons:
    def __init__(
        self, switches: Iterable[Switch], factory: Any, clock: Clock, controls: Controls
    ) -> None:
        self._clock, self._controls = clock, controls
        self._inputs = {
            switch: InputDevice(
                switch.pin, pull_up=switch.wiring is not Wiring.ACTIVE_HIGH, pin_factory=factory
            )
            for switch in switches
        }
        # gpiozero keeps only weak references to callbacks, so this list keeps them alive.
        self._handlers = [self._watch(switch, each.pin) for switch, each in self._inputs.items()]

    def close(self) -> None:
        inputs, self._inputs = self._inputs, {}
        for switch, device in inputs.items():
            self._controls.remove_pin(switch.pin)
            device.pin.when_changed = None
            device.close()

    def _watch(self, switch: Switch, pin: Any) -> Callable[[float, int], None]:
        # One thread calls this for every pin, and an error would end that thread. So only pass the
        # edge on.
        def changed(stamp: float, level: int) -> None:
            down, at = bool(level) == switch.high_is_pressed, edge_time(stamp, self._clock)
            self._controls.change(switch.pin, switch.control, down, at)

        def is_pressed() -> bool:
            return bool(pin.state) == switch.high_is_pressed

        self._controls.add_pin(switch.pin, switch.control, is_pressed)
        pin.when_changed = changed
        return changed


class Knob:
    """A rotary encoder. gpiozero counts only whole cycles, so it needs no debouncing."""

    def __init__(self, a: int, b: int, factory: Any, clock: Clock, controls: Controls) -> None:
        self._encoder = RotaryEncoder(a, b, max_steps=0, pin_factory=factory)
        self._encoder.when_rotated_clockwise = lambda: controls.click("higher", clock.now())
        self._encoder.when_rotated_counter_clockwise = lambda: controls.click("lower", clock.now())

    def close(self) -> None:
        self._encoder.close()


class ButtonLamps:
    """Each pin switches a transistor, because a pin cannot feed a lamp itself."""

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

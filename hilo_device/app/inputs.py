"""A developer's own input devices, such as a foot pedal, which work the table's buttons."""

import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any, Protocol

from hilo_device.app.devices import Devices
from hilo_device.errors import HiloError
from hilo_device.hal import gpio
from hilo_device.hal.events import BUTTONS, Button


class Buttons:
    """What an input device is given. Any thread may call `down`, `up` and `tap`."""

    def __init__(self, devices: Devices, opened: ExitStack) -> None:
        self._controls, self._clock = devices.parts.buttons, devices.clock
        self._pins, self._opened = devices.parts.pins, opened

    @property
    def pins(self) -> Any:
        """The `pin_factory` for gpiozero's devices: the Pi's header, or mock pins in a test."""
        if self._pins is None:  # the table itself uses no pin
            self._pins = gpio.open_gpio()
            self._opened.callback(self._pins.close)
        return self._pins

    def down(self, button: Button) -> None:
        """The table debounces it, and counts a long push as a hold."""
        self._controls.change((self, button), checked_button(button), True, self._clock.now())

    def up(self, button: Button) -> None:
        self._controls.change((self, button), checked_button(button), False, self._clock.now())

    def tap(self, button: Button) -> None:
        """A whole press at once, which is not debounced."""
        self._controls.click(checked_button(button), self._clock.now())


class Closable(Protocol):
    def close(self) -> None: ...


# Returns the devices that it opened. The table keeps them alive, and closes them when it stops.
Connect = Callable[[Buttons], Iterable[Closable]]


def checked_button(button: Button) -> Button:
    if button not in BUTTONS:
        raise HiloError(f"no button is called {button!r}; use {', '.join(BUTTONS)}")
    return button


def connect_input(connect: Connect, devices: Devices, opened: ExitStack) -> None:
    made = connect(Buttons(devices, opened))
    if not isinstance(made, Iterable):
        raise HiloError("connect must return a list of the devices that it opened")
    for device in made:
        opened.callback(device.close)


def connect_file(file: Path, devices: Devices, opened: ExitStack) -> None:
    """Run a Python file, and connect the input that its `connect` function makes."""
    spec = spec_from_file_location(f"hilo_input_{file.stem}", file)
    if not (spec and spec.loader and file.is_file()):
        raise HiloError(f"there is no Python file {file}")
    module = sys.modules[spec.name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        if not hasattr(module, "connect"):
            raise HiloError("it has no function connect(buttons)")
        connect_input(module.connect, devices, opened)
    except Exception as error:  # the file is the developer's, so it may raise anything
        cause = error if isinstance(error, HiloError) else f"{type(error).__name__}: {error}"
        raise HiloError(f"{file}: {cause}") from error

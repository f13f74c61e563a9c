"""Linux's input devices, and what each key and axis does."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from hilo_device.hal.events import Control

SYNC, KEY, AXIS = 0, 1, 3  # kinds of event
EVENTS_DROPPED = 3  # a SYNC event's code

ESC, BACKSPACE, P, ENTER, SPACE, KEYPAD_ENTER = 1, 14, 25, 28, 57, 96
UP, LEFT, RIGHT, DOWN = 103, 105, 106, 108
CTRL, ALT, F2 = 29, 56, 60
JOYSTICK_1 = 0x120  # an arcade encoder's first button; the rest follow
SOUTH, EAST, NORTH, WEST, LEFT_SHOULDER, RIGHT_SHOULDER = 0x130, 0x131, 0x133, 0x134, 0x136, 0x137
START = 0x13B
PAD_UP, PAD_DOWN, PAD_LEFT, PAD_RIGHT = range(0x220, 0x224)
STICK_X, STICK_Y, HAT_X, HAT_Y = 0, 1, 0x10, 0x11
GAME_BUTTONS = range(JOYSTICK_1, 0x140)

_KEYS: dict[Control, tuple[int, ...]] = {
    "lower": (LEFT, PAD_LEFT, JOYSTICK_1),
    "guess": (ENTER, SPACE, KEYPAD_ENTER, SOUTH, START, JOYSTICK_1 + 1),
    "higher": (RIGHT, PAD_RIGHT, JOYSTICK_1 + 2),
    "peek": (P, NORTH, WEST, LEFT_SHOULDER, RIGHT_SHOULDER, JOYSTICK_1 + 3),
    "back": (ESC, BACKSPACE, EAST, JOYSTICK_1 + 4),
    "up": (UP, PAD_UP),
    "down": (DOWN, PAD_DOWN),
}
USUAL_KEYS = {key: control for control, keys in _KEYS.items() for key in keys}
AXES: dict[int, tuple[Control, Control]] = {  # the low end, then the high
    STICK_X: ("lower", "higher"),
    HAT_X: ("lower", "higher"),
    STICK_Y: ("up", "down"),
    HAT_Y: ("up", "down"),
}


INPUTS = Path("/sys/class/input")
NODES = Path("/dev/input")
# USB and Bluetooth only, which leaves out the Pi's power button and HDMI sockets.
BUSES = ("0003", "0005")


class InputDevice(Protocol):
    """The part of evdev's class that is used. Any call may raise OSError."""

    name: str

    def capabilities(self) -> dict[int, list[Any]]: ...
    def read(self) -> Iterable[Any]: ...
    def grab(self) -> None: ...
    def fileno(self) -> int: ...
    def close(self) -> None: ...


class Sockets(Protocol):
    def plugged(self) -> dict[str, str]:
        """Each device's node, under a name that is new each time it is plugged in."""

    def open(self, node: str) -> InputDevice: ...


class LinuxSockets:
    def plugged(self) -> dict[str, str]:
        found = {}
        for event in INPUTS.glob("event*"):
            with suppress(OSError):
                if (event / "device/id/bustype").read_text().strip() in BUSES:
                    found[os.path.realpath(event)] = str(NODES / event.name)
        return found

    def open(self, node: str) -> InputDevice:
        import evdev

        device: InputDevice = evdev.InputDevice(node)
        return device

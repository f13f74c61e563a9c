"""The commands for each controller. The set-up commands are luma.oled's own."""

from functools import cache

import luma.oled.device

from hilo_device.frozen import FrozenStruct
from hilo_device.hal.oled.packing import Window

OFF, ON, NOTHING = 0xAE, 0xAF, 0xE3
SH1106_MARGIN = 2  # its RAM is 132 columns wide, and the glass sits in the middle


class Controller(FrozenStruct):
    setup: tuple[int, ...]  # neither lights nor darkens the panel, so it can be sent at any time
    tall_windows: bool  # an SH1106 takes one page at a time

    def address(self, window: Window) -> tuple[int, ...]:
        top, bottom, left, right = window
        if self.tall_windows:
            return (0x21, left, right - 1, 0x22, top, bottom - 1)
        column = left + SH1106_MARGIN
        return (0xB0 | top, column & 0x0F, 0x10 | column >> 4)


class _Recorder:
    def __init__(self) -> None:
        self.commands: list[int] = []

    def command(self, *command: int) -> None:
        self.commands += command

    def cleanup(self) -> None:
        pass


@cache  # luma keeps every device it builds until the process ends
def controller(name: str) -> Controller:
    """Build luma's device once, on no bus, and record its commands to replay them."""
    recorder = _Recorder()
    drawing_nothing = {"display": lambda self, image: None}
    type(name, (getattr(luma.oled.device, name),), drawing_nothing)(recorder)
    _off, *setup, _on = recorder.commands
    # A write that was cut short may have left the controller waiting for up to two arguments.
    return Controller((NOTHING, NOTHING, *setup), tall_windows=name != "sh1106")

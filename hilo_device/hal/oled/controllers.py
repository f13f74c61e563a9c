"""The commands for each controller. The set-up commands are luma.oled's own."""

from functools import cache

import luma.oled.device

from hilo_device.frozen import FrozenStruct
from hilo_device.hal.oled.packing import Window

OFF, ON, NOTHING = 0xAE, 0xAF, 0xE3
SH1106_MARGIN = 2  # its RAM is 132 columns wide, and the glass sits in the middle


class Controller(FrozenStruct):
    setup: tuple[int, ...]  # does not switch the panel on or off, so it is safe to send at any time
    tall_windows: bool  # whether one write may span several 8-row pages; an SH1106's cannot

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


@cache  # luma never frees a device, so build each only once
def controller(name: str) -> Controller:
    """Build luma's device once, on no bus, and record its commands to replay them."""
    recorder = _Recorder()
    drawing_nothing = {"display": lambda self, image: None}
    type(name, (getattr(luma.oled.device, name),), drawing_nothing)(recorder)
    _off, *setup, _on = recorder.commands
    # Begin with two no-ops: after an interrupted write, the controller may take the next two bytes
    # as arguments.
    return Controller((NOTHING, NOTHING, *setup), tall_windows=name != "sh1106")

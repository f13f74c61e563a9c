"""Hands the self-test to the table. It is imported on first use, as most evenings never run it."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from hilo_device.app.devices import Devices
from hilo_device.console.scene import Scene
from hilo_device.hal.events import Button, ReaderStatus

if TYPE_CHECKING:
    from hilo_device.selftest.runner import Runner


class LazySelfTest:
    def __init__(self, devices: Devices, data: Path | None, threaded: bool = True) -> None:
        self._devices, self._data, self._threaded = devices, data, threaded
        # Set by the loop. The console's own copy is no use here, as the console ignores reports
        # from a reader that has never been connected.
        self.reader_status: ReaderStatus | None = None

    @cached_property
    def runner(self) -> "Runner":
        from hilo_device.selftest.runner import Hardware, Runner

        devices = self._devices
        hardware = Hardware(
            buttons=devices.parts.buttons,
            usb=devices.parts.usb,
            buzzer=devices.parts.buzzer,
            speaker=devices.speaker,
            reader_opened=devices.reader is not None,
            reader_status=lambda: self.reader_status,
            config=devices.config,
            data=self._data,
            mock=devices.mock,
        )
        return Runner(hardware, devices.inbox.put, self._threaded)

    def from_menu(self, parent: Scene) -> Scene:
        from hilo_device.selftest.scenes import SelfTest

        return SelfTest(parent, self.runner).start()

    def button_held(self, parent: Scene, held: Collection[Button]) -> Scene:
        from hilo_device.selftest.scenes import LetGo

        return LetGo(parent, self.runner, held)

    def no_display(self, parent: Scene) -> Scene:
        from hilo_device.selftest.scenes import NoDisplay

        return NoDisplay(parent, self.runner)

"""A table with no hardware: the real drivers, on mock pins, OLEDs and a serial port."""

import os
import select
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from typing import Literal

import serial
from PIL.Image import Image

from hilo_device.app.parts import OpenBus, wire_parts
from hilo_device.hal.buttons import Wiring
from hilo_device.hal.events import BUTTONS, Button, Control, Post
from hilo_device.hal.faults import Fault
from hilo_device.hal.mock_pins import MockPins
from hilo_device.hal.oled.buses import SpiWires
from hilo_device.hal.oled.model import MockSpiDev, OledModel
from hilo_device.hal.ports import Clock
from hilo_device.hal.readers.declaration import ReaderSettings
from hilo_device.hal.readers.plain import PlainReader, PlainSettings
from hilo_device.hal.readers.sockets import AbsentError, NamedPort
from hilo_device.hal.usb.devices import KEY, USUAL_KEYS
from hilo_device.hal.usb.mock import MockSockets
from hilo_device.settings.model import Settings

PanelName = Literal["display", "pod"]


class MockDevice:
    """The mock hardware.

    With `threaded` each OLED has a thread, as on a Pi; without, calls block.
    """

    def __init__(self, settings: Settings, clock: Clock, post: Post, threaded: bool) -> None:
        self.pins = MockPins(clock)
        display = OledModel(settings.display.controller, settings.display.rotate)
        pod = OledModel(settings.pod.controller, settings.pod.rotate)
        self.panels: dict[PanelName, OledModel] = {"display": display, "pod": pod}
        opened = ExitStack()
        buses = self._buses(settings, opened)
        self.usb = MockSockets(clock)
        self.keyboard = self.usb.plug_keyboard() if settings.usb.enabled else None
        self._switches = {switch.pin: switch for switch in settings.buttons.switches}
        for switch in self._switches.values():
            self.pins.pin(switch.pin).grounded = switch.wiring is Wiring.NORMALLY_CLOSED
        self.parts = wire_parts(settings, clock, post, self.pins, buses, threaded, opened, self.usb)
        self._buttons, self._knob = settings.buttons, settings.encoder.pins
        self._keys = {
            c: key for key, c in (USUAL_KEYS | settings.usb.own_keys).items() if key < 128
        }
        pin = self.pins.pin
        self._lamps = {button: pin(number) for button, number in settings.lamps.fitted.items()}
        self._buzzer = None if settings.sound.buzzer is None else pin(settings.sound.buzzer)
        self.poll_usb()

    def _buses(self, settings: Settings, opened: ExitStack) -> list[OpenBus]:
        """How to open each OLED. One on SPI goes through the real SPI driver, on mock pins."""
        display, pod = self.panels.values()
        buses: list[OpenBus] = [lambda: display, lambda: pod]
        panels = [settings.display, settings.pod] if settings.pod.enabled else [settings.display]
        on_spi = {number: panel for number, panel in enumerate(panels) if panel.bus == "spi"}
        if on_spi:
            dcs, resets = {p.dc for p in on_spi.values()}, {p.spi_reset for p in on_spi.values()}
            wires = opened.enter_context(closing(SpiWires(self.pins, dcs, resets)))
        for number, panel in on_spi.items():
            dc, reset = self.pins.pin(panel.dc), self.pins.pin(panel.spi_reset)
            spidev = MockSpiDev((display, pod)[number], dc, reset)
            buses[number] = partial(wires.open, panel.port, panel.chip_select, panel.dc, spidev)
        return buses

    def push(self, control: Control) -> None:
        """Press a control: by its first pin if it has one, else the knob, else the USB keyboard."""
        self._work(control, True)

    def release(self, control: Control) -> None:
        self._work(control, False)

    def set_switch(self, pin: int, pressed: bool) -> None:
        mock = self.pins.pin(pin)
        mock.drive_high() if pressed == self._switches[pin].high_is_pressed else mock.drive_low()

    def turn(self, clicks: int) -> None:
        """Turn the knob, clockwise if `clicks` is above 0."""
        assert self._knob
        first, second = map(self.pins.pin, self._knob[:: 1 if clicks > 0 else -1])
        for _ in range(abs(clicks)):
            for move in (first.drive_low, second.drive_low, first.drive_high, second.drive_high):
                move()

    def poll_usb(self) -> None:
        """Do what the USB driver's thread would: look for devices, and read them."""
        if self.parts.usb:
            self.parts.usb.read()
            self.parts.usb.look()

    def _work(self, control: Control, pressed: bool) -> None:
        if pins := self._buttons.pins(control):
            self.set_switch(pins[0], pressed)
        elif self._knob and control in ("lower", "higher"):
            self.turn(pressed * (1 if control == "higher" else -1))
        elif self.keyboard and control in self._keys:
            self.keyboard.send(KEY, self._keys[control], pressed)
            self.poll_usb()

    def picture(self, panel: PanelName = "display") -> Image:
        """What an OLED shows: black when it is off, unplugged or not fitted."""
        return self.panels[panel].picture()

    @property
    def lit(self) -> frozenset[Button]:
        return frozenset(b for b in BUTTONS if b in self._lamps and self._lamps[b].state)

    @property
    def tone(self) -> float | None:
        """The buzzer's pitch in Hz, while it sounds."""
        return self._buzzer.frequency if self._buzzer and self._buzzer.state else None

    def unplug(self, panel: PanelName) -> None:
        self.panels[panel].unplug()

    def plug(self, panel: PanelName) -> None:
        self.panels[panel].plug()

    def watch(self, changed: Callable[[], None]) -> None:
        """Call `changed`, from any thread, whenever a panel may look different."""
        for panel in self.panels.values():
            panel.on_write = changed


PIECE = 512  # bytes in one write; a pseudo-terminal on any system takes this many without blocking


class SimulatedDice:
    """A dice reader with no thread: each method has posted its events by the time it returns."""

    def __init__(self, clock: Clock, post: Post, settings: ReaderSettings | None = None) -> None:
        self._cable = PtyCable() if hasattr(os, "openpty") else LoopCable()
        # A real port may hold lines from before it was opened, which the reader ignores for
        # `stale_for` seconds. This one never does.
        self.reader = PlainReader(self._cable, clock, post, stale_for=0, settings=settings)
        self._red_die: int = (settings or ReaderSettings()).of(PlainSettings).red_die
        self.plug()

    def throw(self, white: tuple[int, int], red: int) -> None:
        faces = [*white]
        faces.insert(self._red_die - 1, red)
        self.send("{},{},{}\n".format(*faces).encode())

    def send(self, data: bytes) -> None:
        """Put any bytes on the line. They are lost while it is unplugged."""
        for start in range(0, len(data), PIECE):
            self._cable.write(data[start : start + PIECE])
            self.reader.step()
            while self._cable.unread():
                self.reader.step()

    def unplug(self) -> None:
        self._cable.unplug()
        self.reader.step()

    def plug(self) -> None:
        self._cable.plug()
        self.reader.step()

    def close(self) -> None:
        self.reader.close()
        self._cable.unplug()


class PtyCable:
    """A `Socket` on a pseudo-terminal, which is a new one each time it is plugged in."""

    def __init__(self) -> None:
        self.far_end: int | None = None
        self._path = ""
        self._port: serial.Serial | None = None

    def plug(self) -> None:
        if sys.platform != "win32" and self.far_end is None:
            self.far_end, near_end = os.openpty()
            self._path = os.ttyname(near_end)
            os.close(near_end)

    def unplug(self) -> None:
        if self.far_end is not None:
            os.close(self.far_end)
        self.far_end = self._port = None

    def write(self, data: bytes) -> None:
        if self.far_end is not None and self._port and self._port.is_open:
            os.write(self.far_end, data)

    def unread(self) -> bool:
        port = self._port
        return bool(port and port.is_open and select.select([port], [], [], 0)[0])

    def open(self) -> serial.Serial:
        if self.far_end is None:
            raise AbsentError(Fault.UNPLUGGED)
        self._port = NamedPort(self._path, 115200).open()
        return self._port

    def pass_over(self) -> None:
        pass


class LoopCable:
    """Stands in for `PtyCable` on Windows, which has no pseudo-terminals."""

    def __init__(self) -> None:
        self._port = serial.serial_for_url("loop://", timeout=0, do_not_open=True)

    def plug(self) -> None:
        if not self._port.is_open:
            self._port.open()

    def unplug(self) -> None:
        self._port.close()

    def write(self, data: bytes) -> None:
        if self._port.is_open:
            self._port.write(data)

    def unread(self) -> bool:
        return self._port.is_open and self._port.in_waiting > 0

    def open(self) -> serial.Serial:
        if not self._port.is_open:
            raise AbsentError(Fault.UNPLUGGED)
        return self._port

    def pass_over(self) -> None:
        pass

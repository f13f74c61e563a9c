"""A table with no hardware: the real drivers, on mock pins and models of the OLED controllers."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from typing import Literal

from PIL.Image import Image

from hilo_device.app.parts import OpenBus, wire_parts
from hilo_device.hal.buttons import Wiring
from hilo_device.hal.events import BUTTONS, Button, Control, Post
from hilo_device.hal.mock_pins import MockPins
from hilo_device.hal.oled.buses import SpiWires
from hilo_device.hal.oled.model import MockSpiDev, OledModel
from hilo_device.hal.ports import Clock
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

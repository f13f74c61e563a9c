"""The parts on the table's panel, wired up as the settings say."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from hilo_device.errors import HiloError
from hilo_device.frozen import Frozen
from hilo_device.hal.buttons import ButtonLamps, Knob, PinButtons
from hilo_device.hal.controls import Controls, Debouncer
from hilo_device.hal.events import PartStatus, Post
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.gpio import open_gpio
from hilo_device.hal.oled.buses import Bus, ResetLines, SpiWires, open_i2c
from hilo_device.hal.oled.driver import BackgroundOled, Oled
from hilo_device.hal.ports import Clock, Display, Lamps, Sounder
from hilo_device.settings.model import Panel, Settings
from hilo_device.settings.pins import i2c_resets, pins_in_use

if TYPE_CHECKING:
    from hilo_device.hal.usb.devices import Sockets
    from hilo_device.hal.usb.driver import UsbControls

OpenBus = Callable[[], Bus]


class Timed(Protocol):
    """A driver that needs the loop's time: call `advance` at `due`, which any call may move."""

    @property
    def due(self) -> float | None: ...

    def advance(self, now: float) -> None: ...


class _Closable(Protocol):
    def close(self) -> None: ...


_Part = TypeVar("_Part", bound=_Closable)


class Parts(Frozen):
    buttons: Controls
    debouncer: Debouncer  # reads these buttons' pins, and knows which were down at the start
    display: Display | None
    pod: Display | None
    lamps: Lamps
    buzzer: Sounder | None
    timed: Sequence[Timed]
    close: Callable[[], None]  # blanks the panels, darkens the lamps and frees the pins
    usb: "UsbControls | None" = None
    pins: Any = None  # gpiozero's pin factory


def open_parts(settings: Settings, clock: Clock, post: Post) -> Parts:
    """The real hardware. A panel that is missing is reported, and picked up when it appears."""
    with ExitStack() as opened:
        factory = _keep(opened, open_gpio()) if pins_in_use(settings) else None
        try:
            buses = _buses(settings, factory, opened)
            return wire_parts(settings, clock, post, factory, buses, True, opened)
        except Exception as error:  # lgpio's errors share no narrower base with gpiozero's
            raise HiloError(
                f"Cannot use the GPIO pins: {error}. Check the pins in hilo.toml, then switch the "
                "table off and on. In a shell, the table may be running already: stop it with "
                "`systemctl stop hilo`, as root."
            ) from error


def wire_parts(
    settings: Settings,
    clock: Clock,
    post: Post,
    factory: Any,
    buses: Sequence[OpenBus],
    threaded: bool,
    opened: ExitStack,
    sockets: "Sockets | None" = None,
) -> Parts:
    """The drivers, on any gpiozero pin factory and any buses: the display's, then the pod's.

    The returned `Parts.close` also closes whatever was in `opened`. With mock USB `sockets`, no
    USB thread is started, and the caller must poll the USB driver.
    """

    def oled(part: Part, panel: Panel, open_bus: OpenBus) -> Oled | BackgroundOled:
        def report(fault: Fault | None) -> None:
            post(PartStatus(part, fault))

        build = partial(Oled, open_bus, panel.controller, panel.rotate, clock)
        driver = BackgroundOled(build, clock, report) if threaded else build(report)
        driver.show(None)  # blank it, as a crash may have left the hidden card on it
        return _keep(opened, driver)

    buttons = Controls(post)
    _keep(opened, PinButtons(settings.buttons.switches, factory, clock, buttons))
    if knob := settings.encoder.pins:
        _keep(opened, Knob(*knob, factory, clock, buttons))
    usb = None
    if settings.usb.enabled:
        usb = _keep(opened, _usb_controls(settings, sockets, clock, buttons, post))
    debouncer = Debouncer(buttons.is_down)
    for button in sorted(buttons.held_at_start):
        debouncer.ignore(button, clock.now())
    lamps = _keep(opened, ButtonLamps(settings.lamps.fitted, factory))
    buzzer = None
    if (pin := settings.sound.buzzer) is not None:
        from hilo_device.hal.buzzer import Buzzer

        buzzer = _keep(opened, Buzzer(pin, factory, clock))
    if resets := i2c_resets(settings):
        _keep(opened, ResetLines(factory, resets))
    display = oled(Part.DISPLAY, settings.display, buses[0]) if settings.display.enabled else None
    pod = oled(Part.POD, settings.pod, buses[1]) if settings.pod.enabled else None
    timed = [driver for driver in (display, pod, buzzer) if driver]
    close = opened.pop_all().close
    return Parts(buttons, debouncer, display, pod, lamps, buzzer, timed, close, usb, factory)


def _usb_controls(
    settings: Settings, sockets: "Sockets | None", clock: Clock, controls: Controls, post: Post
) -> "UsbControls":
    from hilo_device.hal.usb.devices import LinuxSockets
    from hilo_device.hal.usb.driver import UsbControls

    needed = not settings.buttons.pins("guess")
    usb = UsbControls(
        sockets or LinuxSockets(), settings.usb.own_keys, needed, clock, controls, post
    )
    return usb if sockets else usb.start()


def _buses(settings: Settings, factory: Any, opened: ExitStack) -> list[OpenBus]:
    panels = [settings.display, settings.pod]
    on_spi = [panel for panel in panels if panel.enabled and panel.bus == "spi"]
    if on_spi:
        dc_pins, reset_pins = {panel.dc for panel in on_spi}, {panel.spi_reset for panel in on_spi}
        wires = _keep(opened, SpiWires(factory, dc_pins, reset_pins))
    return [
        partial(wires.open, panel.port, panel.chip_select, panel.dc)
        if panel in on_spi
        else partial(open_i2c, panel.port, panel.address)
        for panel in panels
    ]


def _keep(opened: ExitStack, part: _Part) -> _Part:
    @opened.callback
    def close() -> None:
        with suppress(Exception):  # an error here would hide the one that stopped the table
            part.close()

    return part

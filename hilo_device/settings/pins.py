"""The Pi's 40-pin header, and what the settings put on it. Pins go by BCM number."""

from collections.abc import Iterator

from hilo_device.frozen import FrozenStruct
from hilo_device.hal.events import BUTTONS
from hilo_device.schema import Key, Mistake
from hilo_device.settings.model import Panel, Settings

# What is on each header pin, from 1 to 40: a BCM number, or power.
# fmt: off
HEADER: dict[int, int | str] = dict(enumerate((
    "3V3", "5V",   2, "5V",    3, "GND",   4, 14,     "GND", 15,
    17, 18,        27, "GND",  22, 23,     "3V3", 24, 10, "GND",
    9, 25,         11, 8,      "GND", 7,   0, 1,      5, "GND",
    6, 12,         13, "GND",  19, 16,     26, 20,    "GND", 21,
), start=1))
# fmt: on
HEADER_PIN = {bcm: pin for pin, bcm in HEADER.items() if isinstance(bcm, int)}

I2C_SDA, I2C_SCL = 2, 3
SPI_MOSI, SPI_SCLK = 10, 11
SPI_CHIP_SELECTS = (8, 7)
RESERVED = {
    **dict.fromkeys((0, 1), "the HAT EEPROM"),
    **dict.fromkeys((I2C_SDA, I2C_SCL), "I2C"),
    **dict.fromkeys(range(7, 12), "SPI"),
    **dict.fromkeys((14, 15), "the serial port"),
}
HIGH_AT_BOOT = range(9)


class _Wire(FrozenStruct):
    pin: int
    use: str
    keys: tuple[Key, ...] = ()  # the settings that put it there; none for a bus's fixed pins
    shared_as: str | None = None  # a panel's line, such as "SDA", which both panels may use


def pins_in_use(settings: Settings) -> dict[int, str]:
    """What each wired pin is for, such as {17: "LOWER button"}, in BCM order."""
    uses: dict[int, str] = {}
    for wire in _wires(settings):
        shared = wire.shared_as and wire.pin in uses
        uses[wire.pin] = f"display and pod {wire.shared_as}" if shared else wire.use
    return dict(sorted((uses | dict.fromkeys(i2c_resets(settings), "OLED reset")).items()))


def i2c_resets(settings: Settings) -> set[int]:
    """The reset pins of I2C panels. One that is wired for something else is silently left out."""
    panels = [p for p in (settings.display, settings.pod) if p.enabled and p.bus == "i2c"]
    given = {panel.reset for panel in panels if panel.reset is not None}
    return given - {wire.pin for wire in _wires(settings)} - RESERVED.keys()


def check_controls(settings: Settings) -> None:
    buttons, encoder = settings.buttons, settings.encoder
    if (encoder.a is None) != (encoder.b is None):
        raise Mistake("an encoder needs both a and b", ("encoder", "a"), ("encoder", "b"))
    for button in BUTTONS[:3]:
        if button not in settings.controls:
            cause = f"{button} needs a pin, unless [usb] or [encoder] plays it"
            raise Mistake(cause, ("buttons", button), ("usb", "enabled"))
    used = {switch.pin for switch in buttons.switches}
    high, closed = (
        used if chosen is True else set(chosen or ())
        for chosen in (buttons.active_high, buttons.normally_closed)
    )
    keys = (("buttons", "active_high"), ("buttons", "normally_closed"))
    for key, listed in zip(keys, (high, closed), strict=True):
        if unused := listed - used:
            raise Mistake(f"{key[1]} names GPIO {min(unused)}, which is no button's", key)
    if both := high & closed:
        raise Mistake(f"GPIO {min(both)} is both active_high and normally_closed", *keys)
    for button in BUTTONS:
        for number in getattr(settings.usb, button):
            if (other := settings.usb.own_keys[number]) != button:
                cause = f"key {number} is both {button} and {other}"
                raise Mistake(cause, ("usb", button), ("usb", other))


def check_pins(settings: Settings) -> None:
    taken: dict[int, _Wire] = {}
    for wire in _wires(settings):
        if wire.keys and wire.pin in RESERVED:
            raise Mistake(f"GPIO {wire.pin} is kept for {RESERVED[wire.pin]}", *wire.keys)
        first = taken.setdefault(wire.pin, wire)
        if first is not wire and not (wire.shared_as and wire.shared_as == first.shared_as):
            cause = f"GPIO {wire.pin} is both {first.use} and {wire.use}"
            raise Mistake(cause, *first.keys, *wire.keys)
    if settings.sound.buzzer in HIGH_AT_BOOT:
        cause = f"a buzzer on GPIO {settings.sound.buzzer} would sound at boot"
        raise Mistake(cause, ("sound", "buzzer"))


def check_panels(display: Panel, pod: Panel) -> None:
    """Two panels on one bus need different addresses or chip selects."""
    other_port = None not in (display.port, pod.port) and display.port != pod.port
    if not (display.enabled and pod.enabled) or display.bus != pod.bus or other_port:
        return
    key = "address" if display.bus == "i2c" else "chip_select"
    if getattr(display, key) == getattr(pod, key):
        raise Mistake(f"display and pod have the same {key}", ("display", key), ("pod", key))


def _wires(settings: Settings) -> Iterator[_Wire]:
    for control, number, _ in settings.buttons.switches:
        yield _Wire(number, f"{control.upper()} button", (("buttons", control),))
    for leg, pin in vars(settings.encoder).items():
        if pin is not None:
            yield _Wire(pin, f"encoder {leg.upper()}", (("encoder", leg),))
    for button, pin in settings.lamps.fitted.items():
        yield _Wire(pin, f"{button.upper()} lamp", (("lamps", button),))
    if settings.sound.buzzer is not None:
        yield _Wire(settings.sound.buzzer, "buzzer", (("sound", "buzzer"),))
    for name, panel in (("display", settings.display), ("pod", settings.pod)):
        if not panel.enabled:
            continue
        lines: list[tuple[int, str, tuple[Key, ...]]]
        if panel.bus == "i2c":
            lines = [(I2C_SDA, "SDA", ()), (I2C_SCL, "SCL", ())]
        else:
            lines = [
                (SPI_MOSI, "MOSI", ()),
                (SPI_SCLK, "SCLK", ()),
                (SPI_CHIP_SELECTS[panel.chip_select], "CS", ()),
                (panel.dc, "DC", ((name, "dc"),)),
                (panel.spi_reset, "reset", ((name, "reset"),)),
            ]
        for pin, line, keys in lines:
            yield _Wire(pin, f"{name} {line}", keys, shared_as=line)

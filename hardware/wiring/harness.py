"""Every wire of each build, worked out from the settings' pins and the firmware's.

The OLEDs take 3V3, so that their pull-ups cannot lift the bus above the Pi's logic level. Buttons
close to ground against the pin's own pull-up. PEEK's wire runs beside the bus in the pod's cable,
so it has a capacitor against crosstalk.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from firmware.dice_reader import pins as firmware
from hardware.wiring import driver
from hilo_device.settings.model import Settings
from hilo_device.settings.pins import HEADER, HEADER_PIN, I2C_SCL, I2C_SDA

PI, PICO, DRIVER = "Pi header", "Pico", "Driver board"
BUTTON_COLOURS = {"lower": "blue", "guess": "white", "higher": "orange", "back": "yellow"}
COLOURS = {**BUTTON_COLOURS, "peek": "violet", "buzzer": "grey"}
POD_LEAD, POD_METRES = "Pod cable", 1.5

# The Pico's left edge, from its USB socket down. The dice need no more.
PICO_EDGE = dict(
    enumerate((0, 1, "GND", 2, 3, 4, 5, "GND", 6, 7, 8, 9, "GND", 10, 11, 12, 13, "GND", 14, 15), 1)
)
DIE_NAMES = ("white 1", "white 2", "red")
LED_OHMS = {"white": 390, "red": 1000}
# Where each group's LEDs are, seen from above: x to the right, and y up.
PIPS = {
    "centre": [(0, 0)],
    "diagonal A": [(-1, 1), (1, -1)],
    "diagonal B": [(1, 1), (-1, -1)],
    "middle": [(-1, 0), (1, 0)],
}
GROUP_COLOURS = dict(zip(PIPS, ("yellow", "green", "blue", "violet"), strict=True))


class End(NamedTuple):
    part: str
    pin: int | str  # a number on a board's header, or else what is printed beside the pin


class Wire(NamedTuple):
    lead: str
    colour: str
    start: End
    end: End


@dataclass
class Harness:
    name: str
    board: str
    signals: dict[int, int | str]  # the board's pins: a GPIO number, or power
    wires: list[Wire] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)  # on parts and on leads
    taken: list[int] = field(default_factory=list)  # power pins

    def gpio(self, number: int) -> End:
        return End(self.board, next(pin for pin, on in self.signals.items() if on == number))

    def power(self, rail: str, near: End, share: bool = False) -> End:
        """The nearest pin of that rail. A jumper's socket needs a pin to itself."""
        free = [
            p for p, on in self.signals.items() if on == rail and (share or p not in self.taken)
        ]
        pin = min(free, key=lambda pin: abs(pin - int(near.pin)))
        self.taken.append(pin)
        return End(self.board, pin)

    def join(self, lead: str, *wires: tuple[str, End, End]) -> None:
        self.wires += [Wire(lead, *wire) for wire in wires]

    def signal(self, end: End) -> str:
        on = self.signals[int(end.pin)]
        return on if isinstance(on, str) else f"{'GP' if self.board == PICO else 'GPIO '}{on}"


def table(settings: Settings) -> Harness:
    """The basic build's wires all keep their pins in the bar build."""
    harness = Harness(settings.build, PI, HEADER)
    sda, scl = (End(PI, HEADER_PIN[pin]) for pin in (I2C_SDA, I2C_SCL))
    harness.join(
        "Jumpers",
        ("red", harness.power("3V3", sda), End("Display", "VCC")),
        ("green", sda, End("Display", "SDA")),
        ("yellow", scl, End("Display", "SCL")),
        ("black", harness.power("GND", scl), End("Display", "GND")),
    )
    harness.notes["Display"] = f"address 0x{settings.display.address:02X}; pin order varies"
    for name, pin in settings.buttons.fitted.items():
        if name in BUTTON_COLOURS:
            part, gpio = f"{name.upper()} button", harness.gpio(pin)
            harness.join(
                f"{name.upper()} switch lead",
                (COLOURS[name], gpio, End(part, "switch A")),
                ("black", harness.power("GND", gpio), End(part, "switch B")),
            )
    if settings.pod.enabled:
        _pod(harness, settings, sda, scl)
    if settings.lamps.fitted:
        _lamps(harness, settings)
    return harness


def _pod(harness: Harness, settings: Settings, sda: End, scl: End) -> None:
    """SDA and SCL are each twisted with a supply wire, and never with each other."""
    peek, supply = harness.gpio(settings.buttons.fitted["peek"]), harness.power("3V3", sda)
    harness.join(
        POD_LEAD,
        ("green", sda, End("Pod display", "SDA")),
        ("white/green", harness.power("GND", supply), End("Pod display", "GND")),
        ("orange", scl, End("Pod display", "SCL")),
        ("white/orange", supply, End("Pod display", "VCC")),
        ("blue", peek, End("PEEK button", "switch A")),
        ("white/blue", harness.power("GND", peek), End("PEEK button", "switch B")),
    )
    harness.notes |= {
        POD_LEAD: f"Cat5e, {POD_METRES} m at most",
        "Pod display": f"address moved to 0x{settings.pod.address:02X}",
        "PEEK button": "10 nF across the switch",
        "Jumpers": "SDA and SCL are Y leads, shared with the pod",
    }


def _lamps(harness: Harness, settings: Settings) -> None:
    pins = {**settings.lamps.fitted, "buzzer": settings.sound.buzzer}
    inputs = [(COLOURS[n], harness.gpio(pins[n]), End(DRIVER, f"in {n}")) for n in driver.CHANNELS]
    near = inputs[0][1]
    harness.join(
        "Driver jumpers",
        *inputs,
        ("black", harness.power("GND", near), End(DRIVER, "GND")),
        ("red", harness.power("5V", near), End(DRIVER, "5V")),
    )
    for name in driver.LAMPS:
        lead, colours = f"{name.upper()} lamp lead", ("red", COLOURS[name])
        if name == "peek":
            lead, colours = POD_LEAD, ("brown", "white/brown")
        for colour, sign in zip(colours, "+-", strict=True):
            lamp = End(f"{name.upper()} button", f"LED {sign}")
            harness.join(lead, (colour, End(DRIVER, f"{name} {sign}"), lamp))


def dice() -> Harness:
    harness = Harness("dice", PICO, PICO_EDGE)
    for die, pins in zip(DIE_NAMES, firmware.DICE, strict=True):
        part, lead = f"{die.capitalize()} die", f"{die.capitalize()} wires"
        for pin, group in zip(pins, firmware.GROUPS, strict=True):
            harness.join(lead, (GROUP_COLOURS[group], harness.gpio(pin), End(part, group)))
        ground = harness.power("GND", harness.gpio(pins[0]))
        harness.join(lead, ("black", ground, End(part, "cathodes")))
        harness.notes[part] = f"{LED_OHMS[die.split()[0]]} Ω to each of 7 anodes"
    for part, pin, colour in (
        ("ROLL button", firmware.BUTTON, "white"),
        ("Tilt switch", firmware.SHAKE, "orange"),
    ):
        gpio = harness.gpio(pin)
        harness.join(
            f"{part} wires",
            (colour, gpio, End(part, "switch A")),
            ("black", harness.power("GND", gpio, share=True), End(part, "switch B")),
        )
    return harness

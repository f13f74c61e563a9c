"""Currents and timings against their limits. docs/builders/electronics.md lists the guesses.

Voltage drops across the pins and the driver are left out, which overstates each current.

The Pi's pin limits and supply currents are from Raspberry Pi's documentation, and the Pico 2's pin
limits from section 14.9 of the RP2350 datasheet. The other datasheets are Texas Instruments'
ULN2003A and Toshiba's ULN2003APG for the lamp driver, TDK's SD series for the buzzer, Microchip's
for the table of I2C timings, and Electronic Assembly's OLEDS102-6 for the OLED's addresses and
track resistance.
"""

from typing import NamedTuple

from firmware.dice_reader import pins as firmware
from hardware.wiring.harness import DIE_NAMES, LED_OHMS, POD_METRES
from hilo_device.settings.model import Settings

LOGIC, SUPPLY = 3.3, 5.25  # volts; the supply at the top of USB's range
PIN_MA, ALL_PINS_MA, SUPPLY_MA = 16, 50, 2500
BUTTON_PULL_UP = 33  # kΩ, the least of any model
PI_MA, HDMI_MA, USB_MA, OLED_MA = 350, 50, 500, 40

DRIVER_INPUT = 2.7  # kΩ
DRIVER_MA, DRIVER_ON_VOLTS, PIN_HIGH_VOLTS = 500, 2.0, 2.6
LAMP_OHMS, BUZZER_MA = 200, 60

BUS_PULL_UP, MODULE_PULL_UP = 1.8, 4.7  # kΩ
RISE_NS, SINK_MA, LOW_VOLTS = 300, 3, 0.4
CABLE_PF, DEVICE_PF, JUMPERS_PF = 56, 10, 30  # a metre, a device, and in all
RISE = 0.8473  # time constants from 30% to 70%

LED_VOLTS = {"white": 2.6, "red": 1.7}  # low guesses, which give high currents
PICO_PIN_MA, PICO_ALL_MA = 4, 100


class LimitCheck(NamedTuple):
    what: str
    working: str
    value: float
    limit: float
    unit: str = "mA"

    @property
    def holds(self) -> bool:
        return self.value <= self.limit


def bus(settings: Settings, metres: float = POD_METRES) -> list[LimitCheck]:
    """Rise time is worst with no pull-ups on the modules, and current is worst with them all."""
    modules = 1 + settings.pod.enabled
    cable = f" + {metres} m x {CABLE_PF}" if settings.pod.enabled else ""
    load = JUMPERS_PF + (modules + 1) * DEVICE_PF + settings.pod.enabled * metres * CABLE_PF
    strongest = 1 / (1 / BUS_PULL_UP + modules / MODULE_PULL_UP)
    return [
        LimitCheck(
            "I2C rise time at 400 kHz",
            f"{RISE} x {BUS_PULL_UP} kΩ x ({JUMPERS_PF} + {modules + 1} x {DEVICE_PF}{cable}) pF",
            RISE * BUS_PULL_UP * load,
            RISE_NS,
            "ns",
        ),
        LimitCheck(
            "SDA or SCL held low",
            f"({LOGIC} - {LOW_VOLTS}) V ÷ ({BUS_PULL_UP}{f' ∥ {MODULE_PULL_UP}' * modules}) kΩ",
            (LOGIC - LOW_VOLTS) / strongest,
            SINK_MA,
        ),
    ]


def table(settings: Settings) -> list[LimitCheck]:
    rise, sink = bus(settings)
    buttons, lamps = len(settings.buttons.fitted), len(settings.lamps.fitted)
    buzzers, oleds = int(settings.sound.buzzer is not None), 1 + settings.pod.enabled
    button = LimitCheck(
        "A pressed button", f"{LOGIC} V ÷ {BUTTON_PULL_UP} kΩ", LOGIC / BUTTON_PULL_UP, PIN_MA
    )
    drive = LimitCheck(
        "A lamp or buzzer pin", f"{LOGIC} V ÷ {DRIVER_INPUT} kΩ", LOGIC / DRIVER_INPUT, PIN_MA
    )
    lamp = 1000 * (SUPPLY - LED_VOLTS["red"]) / LAMP_OHMS
    checks = [button]
    if lamps:
        checks += [
            drive,
            LimitCheck(
                "Input to turn the driver on",
                "against a pin's lowest high",
                DRIVER_ON_VOLTS,
                PIN_HIGH_VOLTS,
                "V",
            ),
            LimitCheck("A lamp", f"({SUPPLY} - {LED_VOLTS['red']}) V ÷ {LAMP_OHMS} Ω", lamp, 20),
            total("The whole driver", DRIVER_MA, lamps=(lamps, lamp), buzzer=(buzzers, BUZZER_MA)),
        ]
    pins = total(
        "All GPIO pins",
        ALL_PINS_MA,
        buttons=(buttons, button.value),
        driver=(lamps + buzzers, drive.value),
        I2C=(2, sink.value),
    )
    supply = total(
        "The supply, with a TV and USB",
        SUPPLY_MA,
        Pi=(1, PI_MA),
        pins=(1, pins.value),
        OLED=(oleds, OLED_MA),
        lamps=(lamps, lamp),
        buzzer=(buzzers, BUZZER_MA),
        HDMI=(1, HDMI_MA),
        USB=(1, USB_MA),
    )
    return [*checks, rise, sink, pins, supply]


def dice(ohms: dict[str, int] = LED_OHMS) -> list[LimitCheck]:
    each = {colour: 1000 * (LOGIC - volts) / ohms[colour] for colour, volts in LED_VOLTS.items()}
    group, die = max(firmware.LEDS_IN_GROUP), sum(firmware.LEDS_IN_GROUP)
    checks = [
        LimitCheck(
            f"A pin with {group} {colour} LEDs",
            f"{group} x ({LOGIC} - {volts}) V ÷ {ohms[colour]} Ω",
            group * each[colour],
            PICO_PIN_MA,
        )
        for colour, volts in LED_VOLTS.items()
    ]
    lit = {c: (die * sum(name.startswith(c) for name in DIE_NAMES), each[c]) for c in each}
    return [*checks, total("Every LED at once", PICO_ALL_MA, **lit)]


def total(what: str, limit: float, **loads: tuple[int, float]) -> LimitCheck:
    working = " + ".join(
        f"{name} {f'{count} x ' * (count > 1)}{round(each, 1):g}"
        for name, (count, each) in loads.items()
        if count
    )
    return LimitCheck(what, working, sum(count * each for count, each in loads.values()), limit)

"""The HAT's sums, with the board's values. docs/builders/electronics.md lists the guesses.

Each button has a 10 kΩ pull-up, so that a film of drink is less likely to read as a press, and a
diode that keeps 5 V off the Pi's pin. The pod stays on I2C, so that each signal has a supply wire
to be twisted with, and the buffer keeps its cable's load off the Pi's bus. The clock draws up to
3 µA from a 35 mAh cell while the table is off, which gives the manual's 16 months.

The buffer's figures are from Philips's PCA9511A datasheet, but for its boost current, capacitance
and low level, which are the earlier PCA9511's. Footprints and pin numbers are from KiCad's
libraries. The buffer's symbol is ours, and agrees with a third party's for the similar TCA4311A.
"""

import math

from hardware.pcb import board
from hardware.wiring import limits
from hardware.wiring.harness import POD_METRES
from hardware.wiring.limits import LOGIC, SUPPLY, LimitCheck, total

BOOST_MA, BOOST_VOLTS, BOOST_SLEW = 1, 0.6, 1.25  # the buffer's least; it starts at this V and V/µs
BUFFER_LOW = 0.4  # volts, at most
CLOCK_HIGH_NS, HALF_CLOCK_NS = 600, 1250  # the least that I2C allows, and what 400 kHz gives
GLASS_OHMS = 1000  # between an OLED's pin and its controller, at worst
ESD_PF = 4
DIODE_VOLTS, PIN_LOW_VOLTS = 0.35, 0.8
LAMP_RESISTOR_WATTS, REGULATOR_SHORT_MA = 0.5, 410
BUZZER_OHMS, DISPLAY_MA = 40, 300


def _value(reference: str) -> float:
    return board.read().parts[reference].number


def _parallel(*ohms: float) -> float:
    return 1 / sum(1 / each for each in ohms)


def pod_link(metres: float = POD_METRES) -> list[LimitCheck]:
    """Edges are slowest with no pull-ups on the pod's OLED, and lows are highest with them."""
    load = metres * limits.CABLE_PF + limits.JUMPERS_PF + 2 * limits.DEVICE_PF + ESD_PF
    pull_up, series = max(_value("R6"), _value("R7")), max(_value("R10"), _value("R11"))
    slew = 1e6 * (LOGIC - BOOST_VOLTS) / pull_up / load
    rise = 0.4 * LOGIC * load / BOOST_MA
    unaided = pull_up * load / 1000 * math.log(LOGIC / (LOGIC - BOOST_VOLTS))
    aided = (0.7 * LOGIC - BOOST_VOLTS) * load / BOOST_MA
    strongest = _parallel(pull_up, 1000 * limits.MODULE_PULL_UP)
    answer = LOGIC * (GLASS_OHMS + series) / (GLASS_OHMS + series + strongest)
    cable = f"{metres} m x {limits.CABLE_PF} + {load - metres * limits.CABLE_PF:g}"
    return [
        LimitCheck(
            "Load at which the buffer still speeds up an edge",
            f"({cable}) pF; it must rise at {BOOST_SLEW} V/µs through {pull_up / 1000:g} kΩ",
            load,
            round(load * slew / BOOST_SLEW),
            "pF",
        ),
        LimitCheck(
            "Rise time",
            f"0.4 x {LOGIC} V x {load:g} pF ÷ {BOOST_MA} mA",
            rise,
            limits.RISE_NS,
            "ns",
        ),
        LimitCheck(
            "Time lost from the clock's high half",
            f"{unaided:.0f} ns to {BOOST_VOLTS} V, and {aided:.0f} ns on to 70%",
            unaided + aided,
            HALF_CLOCK_NS - CLOCK_HIGH_NS,
            "ns",
        ),
        LimitCheck(
            "A low, at the pod",
            f"{BUFFER_LOW} V + {series:g} Ω x {LOGIC} V ÷ {limits.MODULE_PULL_UP} kΩ",
            1000 * BUFFER_LOW + series * LOGIC / limits.MODULE_PULL_UP,
            round(200 * LOGIC),
            "mV",
        ),
        LimitCheck(
            "The pod's answer, at the buffer",
            f"{LOGIC} V over {GLASS_OHMS + series:g} Ω and {strongest / 1000:.1f} kΩ",
            1000 * answer,
            round(300 * LOGIC),
            "mV",
        ),
    ]


def table() -> list[LimitCheck]:
    pull_up = _parallel(_value("R5"), 1000 * limits.BUTTON_PULL_UP)
    series, lamp_resistor = _value("R12"), _value("R13")
    pressed = DIODE_VOLTS + (LOGIC - DIODE_VOLTS) * series / (series + pull_up)
    across_lamp = 1000 * (SUPPLY - limits.LED_VOLTS["red"])
    lamp, pod_lamp = (across_lamp / (limits.LAMP_OHMS + ohms) for ohms in (0, lamp_resistor))
    buzzer = 1000 * SUPPLY / BUZZER_OHMS / 2  # on for half of each cycle
    console = total(
        "Through F2", _value("F2"), lamps=(len(board.BUTTONS), lamp), buzzer=(1, buzzer)
    )
    pod = total("Through F1", _value("F1"), OLED=(1, limits.OLED_MA), lamp=(1, pod_lamp))
    shorted_lamp = 1000 * SUPPLY / lamp_resistor
    return [
        LimitCheck(
            "PEEK pressed, at the Pi's pin",
            f"{DIODE_VOLTS} V + the drop over {series / 1000:g} kΩ, from {pull_up / 1000:.1f} kΩ",
            1000 * pressed,
            1000 * PIN_LOW_VOLTS,
            "mV",
        ),
        console,
        pod,
        LimitCheck(
            "R13, with the pod's lamp shorted",
            f"({SUPPLY} V)² ÷ {lamp_resistor:g} Ω",
            SUPPLY * shorted_lamp,
            1000 * LAMP_RESISTOR_WATTS,
            "mW",
        ),
        total(
            "The supply, with the pod shorted",
            limits.SUPPLY_MA,
            Pi=(1, limits.PI_MA),
            display=(1, DISPLAY_MA),
            F2=(1, console.value),
            regulator=(1, REGULATOR_SHORT_MA),
            R13=(1, shorted_lamp),
            HDMI=(1, limits.HDMI_MA),
            USB=(1, limits.USB_MA),
        ),
    ]

"""What is wired to the header: lamps, buzzer, buses and displays."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from hilo_device.hal import gpio
from hilo_device.hal.events import BUTTONS, Button
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.image import FLASH_AGAIN, cure
from hilo_device.hal.oled import buses
from hilo_device.selftest.checks import Check, HearBuzzer, SeeLamp, SeePattern
from hilo_device.settings import pins
from hilo_device.settings.model import Panel, Pins, Settings
from hilo_device.texts.faults import fault_phrase, part_name
from hilo_device.words import deferred, phrase, sentences, translate

OLED_ADDRESSES = (0x3C, 0x3D)
SEAT_THE_BOARD = phrase("Switch off, and press the board on to all 40 pins, lying over the Pi.")

_SECTIONS = {Part.DISPLAY: "display", Part.POD: "pod"}  # of hilo.toml
_OTHER_BUILDS = phrase(
    'With a Waveshare OLED HAT, set build = "waveshare-oled-hat" in hilo.toml. With '
    'only a TV and a keyboard, set build = "keyboard".'
)
_NO_SUCH_BUS = sentences(phrase("If hilo.toml sets a port, take it out."), FLASH_AGAIN)
_BUS_FIXES = {
    Fault.I2C_OFF: cure(
        phrase(
            "Put dtparam=i2c_arm=on in config.txt, load the module i2c-dev, and restart. If "
            "hilo.toml sets a port, take it out."
        ),
        image=_NO_SUCH_BUS,
    ),
    Fault.SPI_OFF: cure(
        phrase("Put dtparam=spi=on in config.txt, and restart."), image=_NO_SUCH_BUS
    ),
    Fault.NO_SPIDEV: cure(phrase("The library spidev is missing. Install the table again.")),
    Fault.NO_PERMISSION: cure(
        phrase(
            "The table's user needs the groups gpio, i2c and spi. Install the table again, "
            "or add them with usermod -aG."
        )
    ),
}


def pin(number: int) -> str:
    # Translators: A pin of the Pi's 40-pin connector. It stands in sentences, after from, to or
    # between.
    return phrase("header pin {pin} (GPIO {number})", pin=pins.HEADER_PIN[number], number=number)


def backend() -> Check:
    """Name the GPIO chip. It counts as verified, since the table has opened its pins already."""
    chip = gpio.find_chip()
    label = gpio.chip_label(gpio.DEVICES / f"gpiochip{chip}")
    return Check(
        "GPIO",
        "verified",
        phrase("The pins are working (gpiochip{chip}, {label}).", chip=chip, label=label),
    )


def lamps_and_buzzer(settings: Settings) -> Iterator[Check]:
    for button, number in _fitted(settings.lamps):
        fix = phrase(
            "Follow {pin} through the driver to the lamp's minus leg. Its plus leg goes to "
            "5 V: try swapping the two.",
            pin=pin(number),
        )
        yield Check(
            phrase("{label} lamp", label=button.upper()),
            "unconfirmed",
            # Translators: Two lines of about 18 letters.
            phrase("Is this lamp lit, and no other?"),
            fix,
            SeeLamp(button),
        )
    if (buzzer := settings.sound.buzzer) is not None:
        fix = phrase(
            "Follow {pin} through the driver to the buzzer's minus leg. Its plus leg goes "
            "to 5 V. One that cannot play a tune is active: fit a passive one.",
            pin=pin(buzzer),
        )
        yield Check(
            phrase("Buzzer"),
            "unconfirmed",
            # Translators: Two lines of about 18 letters.
            phrase("Does it play a rising tune?"),
            fix,
            HearBuzzer(),
        )


def displays(settings: Settings, faults: Mapping[Part, Fault], mock: bool) -> Iterator[Check]:
    """Check each OLED and its bus.

    Nothing is sent to test them: `faults` has the drivers' errors.
    """
    fitted = {Part.DISPLAY: settings.display, Part.POD: settings.pod}
    fitted = {part: panel for part, panel in fitted.items() if panel.enabled}
    if not settings.display.enabled:
        yield Check(
            phrase("Display"), "skipped", phrase("This table has none, and plays on the TV.")
        )
    tried: set[Check] = set()
    for part, panel in fitted.items():
        name, fault = _name(part), faults.get(part)
        other = next((panel for each, panel in fitted.items() if each is not part), None)
        on_board = settings.ready_made and part is Part.DISPLAY
        wires = SEAT_THE_BOARD if on_board else _check_wires(panel)
        if not mock and (bus := _bus(panel, fault)) not in tried:
            tried.add(bus)
            yield bus
        if fault in _BUS_FIXES:
            yield Check(name, "skipped", phrase("Fix its bus first."))
        elif fault:
            if settings.build == "basic" and not settings.describes_hardware:
                wires = sentences(wires, _OTHER_BUILDS)
            yield _silent(part, panel, other, wires, fault is Fault.NOT_ANSWERING, mock)
        else:
            if panel.bus == "i2c":  # an OLED on SPI never answers, so it cannot be verified
                yield Check(
                    name,
                    "verified",
                    phrase(
                        "The screen is working (address {address}).", address=_hex(panel.address)
                    ),
                )
            yield _picture(part, panel, other, wires)


def _fitted(numbers: Pins) -> list[tuple[Button, int]]:
    return [(button, numbers.fitted[button]) for button in BUTTONS if button in numbers.fitted]


def _bus(panel: Panel, fault: Fault | None) -> Check:
    name = phrase("{bus} bus", bus=panel.bus.upper())
    if fault in _BUS_FIXES:
        return Check(
            name,
            "fault",
            phrase("It does not open: {fault}.", fault=fault_phrase(fault)),
            _BUS_FIXES[fault],
        )
    if panel.bus == "spi":
        return Check(name, "verified", phrase("{bus} is working.", bus=f"SPI {panel.port or 0}"))
    port = buses.find_i2c_port() if panel.port is None else panel.port
    seen = phrase("{bus} is working.", bus=(bus := f"/dev/i2c-{port}"))
    with suppress(OSError):
        hertz = (buses.I2C_ADAPTERS / f"i2c-{port}/device/of_node/clock-frequency").read_bytes()
        seen = phrase(
            "{bus} is working, at {speed} kHz.", bus=bus, speed=int.from_bytes(hertz) // 1000
        )
    return Check(name, "verified", seen)


def _silent(
    part: Part, panel: Panel, other: Panel | None, wires: str, hung: bool, mock: bool
) -> Check:
    name = _name(part)
    if panel.bus == "spi":
        return Check(name, "fault", phrase("Writing to it fails."), wires)
    if hung:
        return Check(name, "fault", phrase("The bus hangs, as if SDA or SCL touches GND."), wires)
    seen = phrase("No screen was found at address {address}.", address=_hex(panel.address))
    shared = other is not None and other.bus == "i2c"
    for address in () if mock or shared else OLED_ADDRESSES:
        if address != panel.address and buses.answers(panel.port, address):
            fix = phrase(
                "Under [{section}] in hilo.toml, set address = {address}",
                section=_SECTIONS[part],
                address=_hex(address),
            )
            return Check(
                name,
                "fault",
                sentences(seen, phrase("A device was found at {address}.", address=_hex(address))),
                fix,
            )
    if shared:
        wires = sentences(
            wires, phrase("If both panels show one picture, move the address resistor on its back.")
        )
    return Check(name, "fault", seen, wires)


def _picture(part: Part, panel: Panel, other: Panel | None, wires: str) -> Check:
    if panel.controller == "sh1106":
        wrong = phrase(
            'Right side missing? Under [{section}] in hilo.toml, set controller = "ssd1306".',
            section=_SECTIONS[part],
        )
    else:
        wrong = phrase(
            'Speckles? Under [{section}] in hilo.toml, set controller = "sh1106".',
            section=_SECTIONS[part],
        )
    fixes = [wrong, phrase("Upside down? Set rotate = {degrees}.", degrees=180 - panel.rotate)]
    if other and other.bus == panel.bus:
        key = "address" if panel.bus == "i2c" else "chip_select"
        fixes.append(
            phrase(
                "DISPLAY and POD on the wrong screens? Swap the {key} of [display] and [pod].",
                key=key,
            )
        )
    fixes.append(
        phrase("Squashed, with every other row missing? It is 128x32, and only 128x64 works.")
    )
    # Translators: Is the screen dark? {advice} is whole sentences.
    fixes.append(phrase("Dark? {advice}", advice=wires))
    if panel.bus == "i2c" and panel.reset is None and wires != SEAT_THE_BOARD:
        fixes.append(phrase("If it has a RES pin, wire that to header pin 22, and set reset = 25."))
    if part is Part.POD:
        name = phrase("Pod picture")
        # Translators: POD as you translate it for the test card.
        seen = phrase("Does the pod say POD, in a frame with all four sides?")
    else:
        name = phrase("Display picture")
        # Translators: DISPLAY as you translate it for the test card.
        seen = phrase("Does the display say DISPLAY, in a frame with all four sides?")
    return Check(name, "unconfirmed", seen, sentences(*fixes), SeePattern(part))


def _check_wires(panel: Panel) -> str:
    lines = {"SDA": pins.I2C_SDA, "SCL": pins.I2C_SCL}
    if panel.bus == "spi":
        select = pins.SPI_CHIP_SELECTS[panel.chip_select]
        lines = {"MOSI": pins.SPI_MOSI, "SCLK": pins.SPI_SCLK, "CS": select}
        lines |= {"DC": panel.dc, "RES": panel.spi_reset}
    each = [
        # Translators: An item in a list, as in "Check its wires: SDA to header pin 3".
        phrase("{wire} to header pin {pin}", wire=line, pin=pins.HEADER_PIN[bcm])
        for line, bcm in lines.items()
    ]
    wires = deferred(lambda: ", ".join(map(translate, each)))
    return phrase(
        "Check its wires: {wires}. VCC goes to 3.3 V (pin 1 or 17), and GND to GND.", wires=wires
    )


def _name(part: Part) -> str:
    return deferred(lambda: part_name(part))


def _hex(address: int) -> str:
    return f"0x{address:02X}"

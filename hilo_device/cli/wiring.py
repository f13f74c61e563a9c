"""Print the Pi's 40-pin header, with what the settings in force put on each pin.

Hold the Pi with its parts facing you and its header down the right edge: pin 1 is at the top
left. The settings name pins by their GPIO numbers.
"""

import argparse

from hilo_device.cli.options import add_config
from hilo_device.settings.loading import load_settings
from hilo_device.settings.model import Settings
from hilo_device.settings.pins import HEADER, HEADER_PIN, pins_in_use


def configure(parser: argparse.ArgumentParser) -> None:
    add_config(parser)


def run(args: argparse.Namespace) -> int:
    print(header(load_settings(args.config)))
    return 0


def header(settings: Settings) -> str:
    uses = {HEADER_PIN[gpio]: use for gpio, use in pins_in_use(settings).items()}
    width = max(map(len, uses.values()), default=0)
    lines = [f"The {settings.build} build. Pin 1 is at the SD card's end, on the inner row.", ""]
    for odd in range(1, len(HEADER), 2):
        left, right = HEADER[odd], HEADER[odd + 1]
        lines.append(
            f"{uses.get(odd, ''):>{width}}  {_name(left):>7} [{odd:>2} {odd + 1:>2}] "
            f"{_name(right):<7}  {uses.get(odd + 1, '')}".rstrip()
        )
    return "\n".join([*lines, "", *_notes(settings)])


def _name(signal: int | str) -> str:
    return signal if isinstance(signal, str) else f"GPIO {signal}"


def _notes(settings: Settings) -> list[str]:
    if settings.build == "hat":
        return ["The HAT makes all these connections, and has a clock on pins 3 and 5 too."]
    notes = []
    if settings.buttons.fitted:
        notes.append("Each button's other tab goes to any GND.")
    for name, panel in (("display", settings.display), ("pod", settings.pod)):
        if panel.enabled:
            link = f"I2C 0x{panel.address:02X}" if panel.bus == "i2c" else "SPI"
            notes.append(f"The {name} ({panel.controller}, {link}) takes GND and 3V3, never 5V.")
    if settings.lamps.fitted or settings.sound.buzzer is not None:
        notes.append("Lamps and buzzer go through the driver board, never straight to a pin.")
    return notes

"""Opens the Pi's GPIO pins.

The pin factory is chosen here, because gpiozero's own choice can silently fall back to one that
does not work.
"""

import contextlib
import os
import tempfile
from pathlib import Path
from typing import Any

from hilo_device.errors import HiloError

DEVICES = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # Pi 5, Pi 4, the rest


def chip_label(path: Path) -> str:
    # Not `import gpiod`: Debian 12 has version 1 under that name, with another interface.
    try:
        from gpiod.chip import Chip
    except ImportError as error:
        raise HiloError(
            f"The GPIO library gpiod 2 is missing ({error}). On a Pi, run `pip install '.[pi]'` "
            "in a clone. To play without a Pi, run `hilo sim`."
        ) from error
    with Chip(str(path)) as chip:
        return chip.get_info().label


def find_chip() -> int:
    """The number of the header's GPIO chip, which changes from one kernel to the next."""
    denied = None
    for path in sorted(DEVICES.glob("gpiochip[0-9]*")):
        try:
            if chip_label(path) in HEADER_LABELS:
                return int(path.resolve().name.removeprefix("gpiochip"))
        except PermissionError:
            denied = path
        except OSError:
            continue
    if denied:
        raise HiloError(
            f"Not allowed to open {denied}. Switch the table off and on. If you started it from "
            "a shell, run `sudo usermod -aG gpio,i2c,spi $USER`, then log in again."
        )
    raise HiloError(
        "Found no Raspberry Pi GPIO header on this computer. To play without a Pi, run `hilo sim`."
    )


def open_gpio() -> Any:
    """A gpiozero pin factory for the header."""
    chip = find_chip()
    try:
        # Importing lgpio creates a pipe in the working directory, which may be read-only. So import
        # it from a temporary one.
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            from hilo_device.hal.gpio_pins import HeaderPins
        return HeaderPins(chip, DEVICES / f"gpiochip{chip}")
    except ImportError as error:
        raise HiloError(
            f"The GPIO library lgpio is missing ({error}). Run `pip install '.[pi]'` in a clone, "
            "or `sudo apt install python3-lgpio` and use a venv made with --system-site-packages."
        ) from error
    except Exception as error:
        advice = " Is LG_WD a folder that can be written to?" if "LG_WD" in os.environ else ""
        raise HiloError(f"Cannot open GPIO chip {chip}: {error}.{advice}") from error

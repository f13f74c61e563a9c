"""What differs on our own image, whose owner has no shell and can install nothing."""

import os
import sys
from pathlib import Path

from hilo_device.words import phrase

MARK = Path("/etc/hilo-system")

FLASH_AGAIN = phrase(
    "Restart the table. If the fault stays, make a backup and flash the SD card again."
)


def on_image() -> bool:
    """The variable is set for the table's service. The file tells a command that is run by SSH."""
    return bool(os.environ.get("HILO_IMAGE")) or MARK.exists()


def cure(elsewhere: str, image: str = FLASH_AGAIN) -> str:
    """The advice that works on this system. The image comes with every driver and library."""
    return image if on_image() else elsewhere


def socket_cure() -> str:
    """For a socket to the phones' server or the broker's client that cannot be created."""
    if sys.platform == "win32":
        return phrase("This needs Linux or macOS.")
    return cure(phrase("Make /run/hilo writable, or on a laptop its temporary folder."))

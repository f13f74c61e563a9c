"""What differs on our own image, whose owner has no shell and can install nothing."""

import os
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

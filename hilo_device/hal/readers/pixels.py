"""Declares Pixels Bluetooth dice. Their reader is a separate file, as asyncio is slow to load."""

from hilo_device.hal.events import Post
from hilo_device.hal.faults import Fault
from hilo_device.hal.image import cure
from hilo_device.hal.ports import Clock, DiceReader
from hilo_device.hal.readers.declaration import Advice, Declaration, ReaderSettings, require
from hilo_device.words import phrase


def _open(settings: ReaderSettings, clock: Clock, post: Post) -> DiceReader:
    require("bleak", "bluetooth", "Pixels dice need")
    from hilo_device.hal.readers.pixels_reader import PixelsReader

    return PixelsReader(settings.pixels, clock, post).start()


READER = Declaration(
    open=_open,
    slow_to_connect=True,
    advice=Advice(
        cannot_start=cure(phrase("Run: {command}", command="pip install 'hilo-table[bluetooth]'")),
        missing=phrase(
            "Charge the dice, and roll them near the table. Bluetooth must be on, and "
            "no phone connected to them."
        ),
        misread=phrase("Pair the dice again, the red one last."),
        # Translators: "Pair the dice" as you translate it in the menu.
        by_fault={Fault.NOT_PAIRED: phrase("Choose Pair the dice in the owner's menu.")},
    ),
)

"""A model of how a Pi's firmware chooses what to start, for the tests and the emulator.

It follows Raspberry Pi's manual for config.txt, and knows only `tryboot` and `os_prefix`.
"""

from collections.abc import Callable
from typing import NamedTuple


class Start(NamedTuple):
    kernel: str
    initramfs: str
    tree: str
    cmdline: str


def choose_files(
    read: Callable[[str], str], exists: Callable[[str], bool], tree: str, tryboot: bool = False
) -> Start:
    """`tryboot` is the flag that lasts one start. `tree` is the board's device tree."""
    settings, applies = {}, True
    for line in map(str.strip, read("tryboot.txt" if tryboot else "config.txt").splitlines()):
        if line.startswith("["):
            applies = line == "[all]"
        elif applies and not line.startswith("#"):
            key, _, value = line.partition(" " if line.startswith("initramfs ") else "=")
            settings[key] = value
    prefix = settings.get("os_prefix", "")
    if not (exists(prefix + settings["kernel"]) and exists(prefix + tree)):
        prefix = ""
    names = settings["kernel"], settings["initramfs"], tree, "cmdline.txt"
    return Start(*(prefix + name for name in names))

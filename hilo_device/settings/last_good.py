"""The copy of the last settings that had no mistake, with a checksum as its last line."""

import logging
import re
from itertools import count
from pathlib import Path
from zlib import crc32

from hilo_device import durable
from hilo_device.settings.errors import NamesLeftOut, SettingsError
from hilo_device.settings.model import Settings

NAME = "last-good-settings.toml"
MAX_SIZE = 2**20

_WITH_CHECKSUM = re.compile(rb"(.*)\n# checksum ([0-9a-f]{8})\n", re.DOTALL)

log = logging.getLogger(__name__)


def load(data: Path | None) -> Settings | None:
    """The defaults if there is no copy, and None if it is damaged."""
    if data is None:
        return Settings()
    try:
        with (data / NAME).open("rb") as file:
            text = file.read(MAX_SIZE)
    except OSError:
        return Settings()
    from hilo_device.settings.parsing import parse_settings  # slow, and unused with no copy

    # A copy with no checksum line is accepted if it parses: version 1.0 wrote none, and damage
    # to that line alone leaves the settings whole.
    if (found := _WITH_CHECKSUM.fullmatch(text)) and crc32(found[1]) != int(found[2], 16):
        return None
    try:
        return parse_settings(text.decode())
    except NamesLeftOut as error:
        return error.settings
    except (SettingsError, UnicodeDecodeError):
        return None


def save(data: Path, text: bytes) -> None:
    copy = data / NAME
    checked = b"%s\n# checksum %08x\n" % (text, crc32(text))
    try:
        if not (copy.read_bytes() != checked if copy.exists() else text):
            return
        durable.make_folder(data)
        if copy.exists() and load(data) is None:
            names = (copy.with_suffix(f".damaged-{number}.toml") for number in count(1))
            durable.rename(copy, next(name for name in names if not name.exists()))
        durable.write(copy, checked)
    except OSError as error:
        log.warning("Cannot keep a copy of the settings: %s", error)

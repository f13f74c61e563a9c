"""The format that is written, and each game's records by its name."""

from typing import Any

from hilo_device import registry
from hilo_device.records.format import GameFormat

FORMAT = 3


def games() -> dict[str, GameFormat[Any]]:
    return dict(registry.each("records"))

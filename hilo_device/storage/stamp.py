"""A number that ties what is kept to save work to the code that worked it out."""

import sys
from pathlib import Path

import hilo_device
from hilo_device.storage import database

_SOURCES = ("engine/*.py", "games/*/*.py", "records/*.py", "registry.py")


def _code_stamp() -> int:
    """Changes with the release, and with any edit to the engine, a game or the records."""
    package = Path(hilo_device.__file__).parent
    sources = sorted(path for pattern in _SOURCES for path in package.glob(pattern))
    edits = [(stat.st_size, stat.st_mtime_ns) for stat in map(Path.stat, sources)]
    return database.checksum(hilo_device.__version__, sys.version, edits)


CODE_STAMP = _code_stamp()

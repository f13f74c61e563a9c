"""The list of dice readers. A reader's file is imported only when it is asked for."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from hilo_device.hal.events import Post
from hilo_device.hal.ports import Clock, DiceReader
from hilo_device.schema import Section, Setting, keys_of

if TYPE_CHECKING:  # that module imports this one, for the list of kinds
    from hilo_device.hal.readers.declaration import Declaration, ReaderSettings

# Each file's name, which is its `kind` in hilo.toml, and what the template says of it.
READERS = {
    "pico": "the electronic dice",
    "plain": "any serial device that prints three faces",
    "pixels": "Bluetooth dice",
    "camera": "",
}
AUTO = "auto"  # our electronic dice while they are plugged in, and otherwise the table's roll
WITHOUT_READER = {"table": "", "keyed": "real dice, entered with the buttons"}
KINDS = (AUTO, *WITHOUT_READER, *READERS)


def reader_name(kind: str) -> str:
    return "pico" if kind == AUTO else kind


def declaration(kind: str) -> "Declaration | None":
    """None when the table rolls or the dice are keyed in."""
    if kind in WITHOUT_READER:
        return None
    declared: Declaration = import_module(f"{__package__}.{reader_name(kind)}").READER
    return declared


def reader_keys(kinds: Iterable[str]) -> dict[str, Setting]:
    """The keys that these readers add under [reader]."""
    return {key: each for own in _sections(kinds) for key, each in keys_of(own).items()}


def reader_defaults(kinds: Iterable[str]) -> dict[str, Any]:
    return {key: value for own in _sections(kinds) for key, value in vars(own()).items()}


def _sections(kinds: Iterable[str]) -> list[type[Section]]:
    return [reader.settings for reader in map(declaration, kinds) if reader]


def open_reader(settings: "ReaderSettings", clock: Clock, post: Post) -> DiceReader | None:
    """A running reader, plugged in or not. None if this kind has no reader."""
    reader = declaration(settings.kind)
    return reader.open(settings, clock, post) if reader else None

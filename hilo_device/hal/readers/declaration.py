"""What a dice reader's file declares, as `READER`, and how a reader reports its state."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import field
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from hilo_device.errors import HiloError
from hilo_device.frozen import FrozenStruct
from hilo_device.hal.events import Post, ReaderStatus
from hilo_device.hal.faults import ReaderDetail
from hilo_device.hal.ports import Clock, DiceReader
from hilo_device.hal.readers import kinds
from hilo_device.schema import Section, checks, keys_of, setting
from hilo_device.words import phrase

if TYPE_CHECKING:
    from hilo_device.vision.findings import Finding

CHECK_CABLE = phrase("Plug it into the Pi's USB socket, not PWR, with a cable that carries data.")


S = TypeVar("S", bound=Section)


def _kind_help() -> str:
    named = {**kinds.WITHOUT_READER, **kinds.READERS}
    *most, last = (f'"{kind}" ({about})' if about else f'"{kind}"' for kind, about in named.items())
    return (
        '"auto" is the electronic dice while they are plugged in, and otherwise the '
        f"table's own roll. Or choose: {', '.join(most)} or {last}."
    )


class ReaderSettings(Section):
    """The [reader] section. A reader may add keys to it, in a `Section` of its own."""

    kind: str = setting(kinds.AUTO, checks.one_of(kinds.KINDS), _kind_help())
    port: str | None = setting(
        None,
        checks.text,
        'A serial port such as "/dev/ttyUSB0". "plain" needs one; '
        "the electronic dice are found by themselves.",
        unset="auto",
    )
    baud: int = setting(115200, checks.Whole(300, 4_000_000))
    pixels: tuple[str, ...] = setting(
        (), checks.pixels, "Bluetooth addresses: white, white, red. Or pair them at the table."
    )
    # The values of readers' own keys, by name. Those at their default are left out.
    options: Mapping[str, Any] = field(default_factory=dict)

    def of(self, reader: type[S]) -> S:
        """One reader's own settings, by their class."""
        return reader(**{key: self.options[key] for key in keys_of(reader) if key in self.options})

    def warnings(self) -> Iterator[str]:
        if self.kind == "plain" and not self.port:
            yield 'a "plain" reader needs a port under [reader]'

    def as_json(self) -> dict[str, Any]:
        shared = {key: getattr(self, key) for key in keys_of(ReaderSettings)}
        return {**shared, **kinds.reader_defaults(kinds.READERS), **self.options}


class Advice(FrozenStruct, kw_only=True):
    """What the self-test tells the owner to do. Mark each with `phrase` to translate it."""

    cannot_start: str
    missing: str
    misread: str
    by_fault: Mapping[ReaderDetail, str] = {}  # in place of `missing`


class Declaration(FrozenStruct, kw_only=True):
    open: Callable[[ReaderSettings, Clock, Post], DiceReader]  # may raise HiloError
    advice: Advice
    settings: type[Section] = Section  # declares the keys that it adds under [reader]
    device_key: str | None = None  # one of those keys, which `hilo dice watch --port` also sets
    answers: bool = True  # False if it never replies, so only its port's opening can be tested
    slow_to_connect: bool = False  # True if it reports "missing" while it is still searching
    # Extra checks that `hilo doctor` runs while the reader is closed. They may save a picture
    # at the given path.
    inspect: Callable[[ReaderSettings, Path | None], Sequence["Finding"]] | None = None


def require(module: str, extra: str, who_needs: str) -> None:
    if find_spec(module) is None:
        raise HiloError(f"{who_needs} the {extra} extra: pip install '.[{extra}]' in a clone")


READY = ReaderStatus("ready")
ROLLING = ReaderStatus("rolling")


class StatusLine:
    """Posts a reader's status when it changes."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self._last: ReaderStatus | None = None

    def show(self, status: ReaderStatus) -> None:
        if status != self._last:
            self._last = status
            self._post(status)

    def refuse(self, why: ReaderDetail) -> None:
        """Unlike `show`, this posts a repeat too, so that each refused throw is reported."""
        self._last = None
        self.show(ReaderStatus("refused", why))

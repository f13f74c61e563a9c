"""What a dice reader's file declares, as `READER`, and how a reader reports its state."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hilo_device.errors import HiloError
from hilo_device.frozen import Frozen
from hilo_device.hal.events import Post, ReaderStatus
from hilo_device.hal.faults import ReaderDetail
from hilo_device.hal.ports import Clock, DiceReader
from hilo_device.words import phrase

if TYPE_CHECKING:
    from hilo_device.vision.findings import Finding

CHECK_CABLE = phrase("Plug it into the Pi's USB socket, not PWR, with a cable that carries data.")


class Option(NamedTuple):
    """A reader's own key under [reader] in hilo.toml. It takes text, unless it has `limits`."""

    name: str
    default: str | int | None
    help: str
    unset: str | None = None  # the word that stands for None
    limits: tuple[int, int] | None = None  # it takes a whole number, from the first to the second
    keywords: tuple[str, ...] = ()  # it names a device: by one of these, a number or a path
    choices: tuple[str, ...] = ()  # it takes only these


class ReaderSettings(Frozen):
    kind: str = "auto"
    port: str | None = None
    baud: int = 115200
    pixels: tuple[str, ...] = ()  # the paired dice, which the table sets too: white, white, red
    options: Mapping[str, Any] = field(default_factory=dict)  # those that are not at their default

    def get(self, option: Option) -> Any:
        return self.options.get(option.name, option.default)


@dataclass(frozen=True, kw_only=True)
class Advice:
    """What the self-test tells the owner to do. Mark each with `phrase` to translate it."""

    cannot_start: str
    missing: str
    misread: str
    by_fault: Mapping[ReaderDetail, str] = field(default_factory=dict)  # in place of `missing`


@dataclass(frozen=True, kw_only=True)
class Declaration:
    open: Callable[[ReaderSettings, Clock, Post], DiceReader]  # may raise HiloError
    advice: Advice
    options: Sequence[Option] = ()
    device: Option | None = None  # what `hilo dice watch --port` sets, besides `port`
    answers: bool = True  # False if all that can be known is that its port opens
    slow_to_connect: bool = False  # it reports "missing" while it is still looking
    # A closer look, for `hilo doctor`, while it is not open. It may save a picture at the path.
    inspect: Callable[[ReaderSettings, Path | None], Sequence["Finding"]] | None = None


def require(module: str, extra: str, who_needs: str) -> None:
    if find_spec(module) is None:
        raise HiloError(f"{who_needs} the {extra} extra: pip install '.[{extra}]' in a clone")


READY = ReaderStatus("ready")
ROLLING = ReaderStatus("rolling")


class StatusLine:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._last: ReaderStatus | None = None

    def show(self, status: ReaderStatus) -> None:
        if status != self._last:
            self._last = status
            self._post(status)

    def refuse(self, why: ReaderDetail) -> None:
        """Every refused throw is posted, even straight after another."""
        self._last = None
        self.show(ReaderStatus("refused", why))

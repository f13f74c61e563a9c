"""Scripts for `hilo sim --script`: one thing that a person does on each line."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from hilo_device.errors import HiloError
from hilo_device.hal.events import BUTTONS
from hilo_device.sim.device import PanelName
from hilo_device.sim.driver import Cable, Driver
from hilo_device.textfile import nearest

MAX_SIZE = 8 * 2**20
MAX_LINE = 1000
MAX_SECONDS = 7 * 24 * 3600
MAX_HOURS = 365 * 24
USAGE = {
    "press": "press BUTTON",
    "hold": "hold BUTTON SECONDS",
    "down": "down BUTTON",
    "up": "up BUTTON",
    "wait": "wait SECONDS",
    "off": "off HOURS",
    "roll": "roll WHITE WHITE RED",
    "send": "send TEXT",
    "unplug": "unplug display|pod|reader",
    "plug": "plug display|pod|reader",
}
CABLES: tuple[Cable, ...] = ("display", "pod", "reader")

_Word = TypeVar("_Word", bound=str)


class Line(NamedTuple):
    words: Sequence[str]
    act: Callable[[Driver], None]


def parse(lines: Iterable[str], name: str, first: int = 1) -> Iterator[Line]:
    for number, line in enumerate(lines, first):
        try:
            if len(line) > MAX_LINE:
                raise HiloError(f"longer than the limit of {MAX_LINE} characters")
            text = line.lstrip("\ufeff").partition("#")[0]
            if words := text.lower().split():
                yield Line(words, _action(words, text))
        except HiloError as error:
            raise HiloError(f"{name}, line {number}: {error}") from None


def _action(words: list[str], text: str) -> Callable[[Driver], None]:
    verb = _one_of(words[0], list(USAGE), "command")
    match verb, " ".join(words[1:]).replace(",", " ").split() if verb == "roll" else words[1:]:
        case "press" | "down" | "up", [name]:
            button = _one_of(name, BUTTONS, "button")
            return lambda table: getattr(table, verb)(button)
        case "hold", [name, time]:
            button, seconds = _one_of(name, BUTTONS, "button"), _seconds(time)
            return lambda table: table.hold(button, seconds)
        case "wait", [time]:
            seconds = _seconds(time)
            return lambda table: table.wait(seconds)
        case "off", [time]:
            hours = _hours(time)
            return lambda table: table.off(hours)
        case "roll", [_, _, _] as faces:
            # An impossible face, such as 7, is sent too, so a script can test the reader's refusal.
            if all(face.isdecimal() for face in faces):
                return lambda table: table.roll(*map(int, faces))
        case "send", [_, *_]:
            return lambda table: table.send(text.split(maxsplit=1)[1].strip() + "\n")
        case "plug" | "unplug", [name]:
            cable = _one_of(name, CABLES, "part")
            return lambda table: getattr(table, verb)(cable)
    raise HiloError(f"write it as `{USAGE[verb]}`")


def _one_of(word: str, choices: Sequence[_Word], kind: str) -> _Word:
    for choice in choices:
        if choice == word:
            return choice
    close = nearest(word, choices)
    advice = f"did you mean {close}?" if close else f"use {', '.join(choices)}"
    raise HiloError(f"no {kind} is called {word[:30]!r}; {advice}")


def _seconds(word: str) -> float:
    return _time(word, "seconds", MAX_SECONDS)


def _hours(word: str) -> float:
    return _time(word, "hours", MAX_HOURS)


def _time(word: str, unit: str, most: int) -> float:
    try:
        time = float(word.removesuffix(unit[0]))
    except ValueError:
        time = math.nan
    if not 0 <= time <= most:
        raise HiloError(f"a time is 0 to {most} {unit}, as in 1.5, not {word[:30]!r}")
    return time


class FrameSaver:
    """Saves each new picture on either OLED: 00001-display.png, 00002-pod.png, and so on."""

    def __init__(self, table: Driver, folder: Path) -> None:
        self._table, self._folder, self._count = table, folder, 0
        dark = table.picture("pod").tobytes()
        self._last: dict[PanelName, bytes] = {"display": b"", "pod": dark}

    def __call__(self) -> None:
        for panel, last in self._last.items():
            picture = self._table.picture(panel)
            if picture.tobytes() == last:
                continue
            self._last[panel] = picture.tobytes()
            try:
                if not self._count:
                    self._clear()
                self._count += 1
                picture.save(self._folder / f"{self._count:05}-{panel}.png")
            except OSError as error:
                raise HiloError(f"cannot save frames in {self._folder}: {error.strerror}") from None

    def _clear(self) -> None:
        """Delete the frames of an earlier run, which could be mistaken for the end of this one."""
        self._folder.mkdir(parents=True, exist_ok=True)
        for panel in self._last:
            for old in self._folder.glob(f"{'[0-9]' * 5}-{panel}.png"):
                old.unlink()

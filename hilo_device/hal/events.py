"""What drivers put on the table's one queue. Times are seconds on the monotonic clock."""

from collections.abc import Callable
from typing import Literal

from hilo_device.frozen import FrozenStruct
from hilo_device.hal.faults import Fault, Part, ReaderDetail

Button = Literal["lower", "guess", "higher", "peek", "back"]
BUTTONS: tuple[Button, ...] = ("lower", "guess", "higher", "peek", "back")
# "up" and "down" become HIGHER or LOWER, depending on the screen.
Control = Button | Literal["up", "down"]
CONTROLS: tuple[Control, ...] = (*BUTTONS, "up", "down")
Origin = int | Literal["knob", "usb"]  # where a press came from; a number is a pin
BUTTON_PARTS: dict[Button, Part] = {
    "lower": Part.LOWER_BUTTON,
    "guess": Part.GUESS_BUTTON,
    "higher": Part.HIGHER_BUTTON,
    "peek": Part.PEEK_BUTTON,
    "back": Part.BACK_BUTTON,
}


class Edge(FrozenStruct):
    """One raw change of a button's level, before debouncing."""

    button: Button
    down: bool
    at: float


class Gesture(FrozenStruct):
    """A debounced push: a press; if it lasts, one hold and then repeats; and a release."""

    button: Button
    kind: Literal["press", "hold", "repeat", "release"]
    at: float


class PartStatus(FrozenStruct):
    """A part failed, or works again."""

    part: Part
    fault: Fault | None


class Thrown(FrozenStruct):
    """Three dice came to rest."""

    white: tuple[int, int]
    red: int
    # Identifies the round: the number that the reader was armed with when the throw began.
    ticket: int | None
    sensed: bool = True  # False when our firmware drew the faces: those cannot be misread
    confirm: bool = False  # show the reading for a moment before it pays
    receipt: str | None = None  # hand to `DiceReader.acknowledge` once the roll is stored


class ReaderStatus(FrozenStruct):
    """A dice reader's state. "refused" means that a throw was unreadable and must be repeated."""

    state: Literal["missing", "ready", "rolling", "refused"]
    detail: ReaderDetail | None = None  # why; with "ready", a warning such as low battery


class DieShaken(FrozenStruct):
    """While pairing: someone rolled this Bluetooth die."""

    address: str
    name: str


class Message(FrozenStruct):
    """Base of what other threads send to a scene that hears all input, such as the self-test."""


Event = Edge | Gesture | PartStatus | Thrown | ReaderStatus | DieShaken | Message
Post = Callable[[Event], None]  # safe from any thread; never blocks or raises


class FaultReporter:
    """Tells the table of a part's fault once, and once more when it is gone."""

    def __init__(self, part: Part, post: Post) -> None:
        self._part, self._post = part, post
        self.fault: Fault | None = None

    def report(self, fault: Fault | None) -> None:
        if fault != self.fault:
            self.fault = fault
            self._post(PartStatus(self._part, fault))

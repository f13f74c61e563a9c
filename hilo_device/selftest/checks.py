"""What the self-test finds and can ask, and its report as text or JSON."""

import logging
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from hilo_device import __version__, durable
from hilo_device.frozen import FrozenStruct
from hilo_device.hal.events import Button, Message, Origin
from hilo_device.hal.faults import Part

# "verified" means that the table sensed a part working; "confirmed", that a person said so.
State = Literal["fault", "unconfirmed", "confirmed", "verified", "skipped"]


class PressButton(FrozenStruct):
    button: Button


class UseControl(FrozenStruct):
    """A second way to press a button: another pin, the knob, or a USB device."""

    origin: Origin
    heading: str
    gives: Button | None = None  # the button that it should press; None accepts any


class SeeLamp(FrozenStruct):
    button: Button


class SeePattern(FrozenStruct):
    panel: Part


class SeeTv(FrozenStruct):
    pass


class HearBuzzer(FrozenStruct):
    pass


class HearSpeaker(FrozenStruct):
    pass


class ThrowDice(FrozenStruct):
    pass


Question = (
    PressButton | UseControl | SeeLamp | SeePattern | SeeTv | HearBuzzer | HearSpeaker | ThrowDice
)


class AnswerGiven(NamedTuple):
    state: State
    seen: str


class Check(NamedTuple):
    """One line of the report. Its texts are English phrases: `translate` them for a screen."""

    part: str
    state: State
    seen: str  # what was found; while unconfirmed, what a person should do or look for
    fix: str = ""
    question: Question | None = None  # how a person tests this


class Checked(Message):
    """The runner has finished its checks."""

    checks: tuple[Check, ...]
    mock: bool


class Reply(Message):
    """An answer typed in a terminal. None skips the question."""

    yes: bool | None


NAME = "doctor.txt"
WIDTH = 80  # the report is wrapped, since Notepad may not wrap long lines
HEADINGS: dict[State, str] = {
    "fault": "FAULTS",
    "unconfirmed": "For a person to confirm",
    "confirmed": "Confirmed by a person",
    "verified": "Verified by the table",
    "skipped": "Not tested",
}

log = logging.getLogger(__name__)


def as_text(checks: Sequence[Check], mock: bool = False) -> str:
    lines = [f"Hi-Lo Table {__version__}, self-test: {_summary(checks)}."]
    if mock:
        lines.append("These are the simulator's MOCK parts. No hardware was tested.")
    indent = max(len(check.part) for check in checks) + 4
    for state, heading in HEADINGS.items():
        if section := [check for check in checks if check.state == state]:
            lines += ["", heading]
        for check in section:
            lines += _wrapped(check.seen, f"  {check.part}", indent)
            if check.fix:
                lead = "Fix:" if state == "fault" else "If it fails:"
                lines += _wrapped(f"{lead} {check.fix}", "", indent)
    return "\n".join(lines) + "\n"


def as_json(checks: Sequence[Check]) -> dict[str, Any]:
    ok = all(check.state != "fault" for check in checks)
    listed = [{"part": c.part, "state": c.state, "seen": c.seen, "mend": c.fix} for c in checks]
    return {"ok": ok, "checks": listed}


def save(folder: Path, text: str) -> None:
    """Write the report. On a table, systemd then copies it to where a laptop can read it."""
    try:
        durable.make_folder(folder)
        durable.write(folder / NAME, text.encode(errors="replace"))
    except OSError as error:
        log.warning("Cannot leave %s: %s", folder / NAME, error.strerror)


def _summary(checks: Sequence[Check]) -> str:
    states = [check.state for check in checks]
    faults, open_ = states.count("fault"), states.count("unconfirmed")
    found = f"{faults or 'no'} fault{'' if faults == 1 else 's'}"
    return f"{found}, {open_} to confirm" if open_ else found


def _wrapped(text: str, label: str, indent: int) -> list[str]:
    return textwrap.wrap(
        text,
        WIDTH,
        initial_indent=label.ljust(indent),
        subsequent_indent=" " * indent,
        break_long_words=False,  # keep a path on one line, so that it can be copied
        break_on_hyphens=False,
    )

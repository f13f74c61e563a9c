"""Runs the checks on a table's open devices, in a thread of its own, and posts what it finds."""

import logging
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hilo_device.hal.events import BUTTONS, Button, Origin, Post, ReaderStatus
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.ports import Buttons, Cue, Sounder
from hilo_device.hal.usb.driver import UsbControls
from hilo_device.selftest import computer, controls, extras, panel
from hilo_device.selftest.checks import (
    AnswerGiven,
    Check,
    Checked,
    PressButton,
    Question,
    as_text,
    save,
)
from hilo_device.settings.model import Settings
from hilo_device.settings.pins import pins_in_use
from hilo_device.texts.faults import fault_phrase
from hilo_device.words import phrase

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Hardware:
    buttons: Buttons
    usb: UsbControls | None
    buzzer: Sounder | None
    speaker: Sounder | None
    reader_opened: bool
    reader_status: Callable[[], ReaderStatus | None]  # the last that the reader posted
    config: Path | None
    data: Path | None
    mock: bool


class _Snapshot(NamedTuple):
    """A copy of what the loop knows, as only its own thread may touch the table."""

    settings: Settings
    faults: Mapping[Part, Fault]
    answers: Mapping[Question, AnswerGiven]
    down: Sequence[Button]
    reader: ReaderStatus | None


class Runner:
    def __init__(self, hardware: Hardware, post: Post, threaded: bool = True) -> None:
        self._hardware, self._post, self._threaded = hardware, post, threaded
        self._dipped = False
        self._lock = threading.Lock()
        self.answers: dict[Question, AnswerGiven] = {}
        self.checks: Sequence[Check] = ()  # the results of the latest run
        # What `hilo doctor` found before it opened the devices.
        self.open_errors: Mapping[Part, str] = {}
        self.inspected: Sequence[Check] = ()

    @property
    def last_used(self) -> Origin | None:
        return self._hardware.buttons.last_used

    @property
    def spare_key(self) -> int | None:
        """The last USB key that was pressed and has no job."""
        return self._hardware.usb.spare_key if self._hardware.usb else None

    def forget_spare_key(self) -> None:
        if self._hardware.usb:
            self._hardware.usb.spare_key = None

    def has_failed(self, button: Button) -> bool:
        answer = self.answers.get(PressButton(button))
        return answer is not None and answer.state == "fault"

    def examine(self, settings: Settings, faults: Mapping[Part, Fault]) -> None:
        """Check everything, write the report, and post `Checked`."""
        down = [button for button in BUTTONS if self._hardware.buttons.is_down(button)]
        reader = self._hardware.reader_status()
        snapshot = _Snapshot(settings, dict(faults), dict(self.answers), down, reader)
        if self._threaded:
            threading.Thread(
                target=self._run, args=[snapshot], name="self-test", daemon=True
            ).start()
        else:
            self._run(snapshot)

    def play_buzzer(self, settings: Settings) -> None:
        hardware = self._hardware
        # The simulator is heard only through its speaker.
        _play("win", settings, hardware.buzzer, hardware.speaker if hardware.mock else None)

    def play_speaker(self, settings: Settings) -> None:
        _play("win", settings, self._hardware.speaker)

    def play_alarm(self, settings: Settings) -> None:
        _play("error", settings, self._hardware.buzzer, self._hardware.speaker)

    def _run(self, snapshot: _Snapshot) -> None:
        hardware = self._hardware
        with self._lock:
            checks: list[Check] = []
            try:
                for check in self._checks(snapshot):
                    checks.append(_answered(check, snapshot.answers))
            except Exception as error:  # what was found so far is still worth having
                log.exception("The self-test failed")
                checks.append(
                    Check(
                        phrase("Self-test"),
                        "fault",
                        # Translators: {error} is in English. Put it in quotation marks.
                        phrase("It stopped: {error}.", error=str(error)),
                        phrase("Run it again."),
                    )
                )
            self.checks = checks
            if hardware.data:
                save(hardware.data, as_text(checks, hardware.mock))
            self._post(Checked(tuple(checks), hardware.mock))

    def _checks(self, snapshot: _Snapshot) -> Iterator[Check]:
        settings, faults, answers, down, reader = snapshot
        hardware = self._hardware
        if hardware.mock:
            yield Check("GPIO", "skipped", phrase("The pins and the buses are simulated."))
            yield Check(
                phrase("Power"), "skipped", phrase("The simulator has no power supply to test.")
            )
        else:
            unused = Check("GPIO", "skipped", phrase("This table uses no pins."))
            yield panel.backend() if pins_in_use(settings) else unused
            yield computer.settings(hardware.config, settings.build)
            dipped = computer.undervoltage()
            self._dipped |= bool(dipped)  # the kernel reports a dip for only two seconds
            yield computer.power(self._dipped or dipped)
        pressed = [a.state for asked, a in answers.items() if isinstance(asked, PressButton)]
        all_dead = pressed == ["fault"] * len(settings.controls)
        causes = {
            **{part: fault_phrase(fault) for part, fault in faults.items()},
            **self.open_errors,
        }
        yield from controls.buttons(settings, down, all_dead)
        names = hardware.usb.names if hardware.usb else ()
        yield from controls.usb(settings, names, faults.get(Part.USB_CONTROLS))
        yield from panel.displays(settings, faults, hardware.mock)
        yield from panel.lamps_and_buzzer(settings)
        yield from extras.sound(settings, causes.get(Part.SPEAKER))
        yield from extras.tv(settings, causes.get(Part.TV), hardware.mock)
        yield from self.inspected
        yield from extras.reader(settings.reader, hardware.reader_opened, reader)
        yield computer.storage(hardware.data, faults.get(Part.STORAGE))


def _play(cue: Cue, settings: Settings, *sounders: Sounder | None) -> None:
    """Play a sound even if the table is muted, since it is part of a test."""
    for sounder in filter(None, sounders):
        sounder.play(cue, settings.sound.volume / 10)


def _answered(check: Check, answers: Mapping[Question, AnswerGiven]) -> Check:
    if check.state != "unconfirmed" or check.question is None or check.question not in answers:
        return check
    state, seen = answers[check.question]
    return check._replace(state=state, seen=seen, fix=check.fix if state == "fault" else "")

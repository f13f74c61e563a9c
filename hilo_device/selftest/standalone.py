"""`hilo doctor` in a terminal: what it does without the table's pins, and its questions."""

import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from hilo_device.console.board import Board
from hilo_device.errors import HiloError
from hilo_device.hal.clock import SystemClock
from hilo_device.hal.events import Event, Post, ReaderStatus
from hilo_device.hal.faults import Part
from hilo_device.hal.ports import Tv
from hilo_device.hal.readers.declaration import ReaderSettings
from hilo_device.hal.readers.kinds import declaration, open_reader
from hilo_device.selftest import computer, extras
from hilo_device.selftest.checks import Check, Reply
from hilo_device.settings import overrides
from hilo_device.settings.loading import settings_for_table
from hilo_device.settings.model import Settings
from hilo_device.storage import database
from hilo_device.storage.faults import FAULTS, InUse
from hilo_device.storage.folder import Folder
from hilo_device.storage.last_game import read_notes

LISTEN_FOR = 3.0  # seconds to listen to a reader that only sends and cannot be queried

RUNNING = Check(
    "GPIO",
    "fault",
    "The table is running, and holds its pins and devices. They were not tested.",
    "Choose Self-test in the owner's menu. Or, as root: systemctl stop hilo, then this command "
    "again, then: systemctl start hilo",
)


def claim(data: Path, opened: ExitStack) -> bool:
    """Lock the data folder, or return False if a running table holds it and must be left alone."""
    folder = Folder(data)
    opened.callback(folder.release)
    try:
        if data.is_dir():
            folder.claim()
    except InUse:
        return False
    except OSError:
        pass  # the storage check says what is wrong
    return True


def settings_in_force(config: Path | None, data: Path) -> Settings:
    """What the table would play on, found without writing anything."""
    settings, _ = settings_for_table(config, data, keep_copy=False)
    with suppress(*FAULTS):
        (path := data / database.NAME).stat()  # raises if there is no database
        with closing(database.open_to_read(path)) as stored:
            if isinstance(changes := read_notes(stored).get("settings"), dict):
                return overrides.applied(settings, changes)
    return settings


def computer_checks(config: Path | None, data: Path) -> list[Check]:
    supply = computer.power(computer.undervoltage())
    return [computer.settings(config), computer.storage(data), supply]


def without_pins(
    why: HiloError, settings: Settings, config: Path | None, data: Path, inspected: Sequence[Check]
) -> Iterator[Check]:
    """On a laptop, a dice reader and a speaker can still be tried."""
    seen, _, fix = str(why).partition(". ")
    yield Check("GPIO", "fault", f"{seen.rstrip('.')}.", fix)
    yield from computer_checks(config, data)
    yield from inspected
    yield Check("Panel and TV", "skipped", "Buttons, lamps, buzzer, displays and TV need the Pi.")
    checks = list(extras.sound(settings, extras.try_opening(settings, False).get(Part.SPEAKER)))
    reader = declaration(settings.reader.kind)
    if not (reader and reader.inspect):  # `inspected` covers such a reader already
        checks += extras.reader(settings.reader, *_try_reader(settings.reader))
    yield from (check for check in checks if check.question is None)


def _try_reader(settings: ReaderSettings) -> tuple[bool, ReaderStatus | None]:
    """Whether the reader starts, and the status that it then reports."""
    events: SimpleQueue[Event] = SimpleQueue()
    status, until = None, time.monotonic() + extras.READER_CONNECTS
    try:
        reader = open_reader(settings, SystemClock(), events.put)
    except HiloError:
        reader = None
    if reader is None:
        return False, None
    with closing(reader), suppress(Empty):
        while status is None or extras.still_connecting(settings, status):
            event = events.get(timeout=max(0, until - time.monotonic()))
            status = event if isinstance(event, ReaderStatus) else status
        if (declared := declaration(settings.kind)) and not declared.answers:
            until = time.monotonic() + LISTEN_FOR
            while status.state != "missing" and (left := until - time.monotonic()) > 0:
                event = events.get(timeout=left)
                status = event if isinstance(event, ReaderStatus) else status
    return True, status


HOW_TO_ANSWER = "Answer with the table's buttons, or type y or n and Enter. Enter alone skips."
REPLIES = {b"y": True, b"yes": True, b"n": False, b"no": False, b"": None}


class Prompter:
    """Prints each new question, and passes the board on to the TV."""

    def __init__(self, tv: Tv[Board] | None) -> None:
        self._tv, self._last = tv, ""

    def show(self, board: Board) -> None:
        if self._tv:
            self._tv.show(board)
        prompt = ": ".join((*(name for name, _ in board.choices[:1]), board.detail))
        if board.detail and prompt != self._last:
            self._last = prompt
            print(prompt, file=sys.stderr)

    def close(self) -> None:
        pass


def take_replies(post: Post) -> None:
    """Say how to answer, and post each `Reply` that is typed from now on."""
    print(HOW_TO_ANSWER, file=sys.stderr)
    threading.Thread(target=_listen, args=[post], name="keyboard", daemon=True).start()


def _listen(post: Post) -> None:
    # Read the descriptor directly. input() holds a lock on stdin while it waits, and Python cannot
    # exit cleanly while this thread has it.
    with suppress(OSError, ValueError):
        while typed := os.read(sys.stdin.fileno(), 100):
            for line in typed.lower().splitlines():
                if line.strip() in REPLIES:
                    post(Reply(REPLIES[line.strip()]))

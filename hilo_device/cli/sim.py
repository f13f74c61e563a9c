"""Play the table's own code on mock hardware: in a window, or in the terminal with no display.

With --script it runs with no screen, on virtual time, and prints what the table says after each
line. A press takes half a second. # starts a comment.

  press BUTTON            lower, guess, higher, peek or back
  hold BUTTON SECONDS
  down BUTTON / up BUTTON
  wait SECONDS
  off HOURS               switch off at the wall, and on again
  roll WHITE WHITE RED    throw the dice
  send TEXT               any line on the reader's serial port
  unplug PART / plug PART display, pod or reader

With --headless it takes the same lines from standard input, in real time, so phones can join.
"""

import argparse
import logging
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from io import FileIO
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import BinaryIO

from hilo_device.app.devices import MqttPlace, PhonePlace
from hilo_device.app.start import Warnings, settings_warnings
from hilo_device.cli.options import add_config, add_data, data_folder
from hilo_device.console.screens import without_symbols
from hilo_device.errors import HiloError
from hilo_device.hal.events import BUTTONS
from hilo_device.settings.loading import find_settings, overlooked_warnings, settings_for_table
from hilo_device.settings.model import BAR, BUILDS, Settings, with_build
from hilo_device.settings.overrides import with_value
from hilo_device.sim import phones, script
from hilo_device.sim.driver import LOOK_EVERY, Driver, LiveDriver, TableDriver
from hilo_device.textfile import read_text

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--script", metavar="FILE", help="play these lines; - is standard input")
    parser.add_argument("--seed", type=int, metavar="N", help="deal and roll the same every time")
    parser.add_argument(
        "--frames", type=Path, metavar="DIR", help="save each frame of a script as a PNG"
    )
    parser.add_argument(
        "--build",
        choices=BUILDS,
        help="the hardware to simulate (default: as the settings file says, or bar without one)",
    )
    parser.add_argument(
        "--new",
        action="store_true",
        help="start as a new table does, by asking where it is; stores nothing without --data",
    )
    parser.add_argument(
        "--no-clock",
        action="store_true",
        help="start with the date not set, like a Pi with no network and no clock chip",
    )
    parser.add_argument("--terminal", action="store_true", help="play in the terminal")
    parser.add_argument(
        "--headless", action="store_true", help="play in real time, from lines on standard input"
    )
    parser.add_argument(
        "--phones",
        nargs="?",
        const=PhonePlace(),
        type=phones.place,
        metavar="HOST:PORT",
        help="let phones join, and print the address (default: every address, port 8080)",
    )
    add_config(parser)
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(format="hilo: %(message)s")
    if args.script and (args.phones or args.headless):
        raise HiloError(
            "--script runs on virtual time; give --headless its lines on standard input"
        )
    if args.script:
        return _play_script(args)
    if args.frames and not args.headless:
        raise HiloError("--frames saves the frames of a script, so it needs --script or --headless")
    data = args.data if args.headless or args.new else data_folder(args)
    settings, warnings = _settings(args, data)
    if args.phones:
        settings = with_value(settings, "phones.enabled", True)
    places = args.phones or PhonePlace(), MqttPlace(args.config)
    with LiveDriver(
        settings, data, args.seed, warnings, *places, new=args.new, no_clock=args.no_clock
    ) as simulator:
        signal.signal(signal.SIGTERM, lambda *_: simulator.stop())
        if args.phones and not simulator.loop.table.view.first_start:
            phones.wait_until_served(simulator)
        if args.headless:
            _play_headless(simulator, args.frames)
            return 0
        from hilo_device.sim import terminal, window

        phones.AddressPrinter(simulator)()
        if not args.terminal and window.has_screen():
            window.run_window(simulator)
        else:
            terminal.run_terminal(simulator)
    return 0


def _settings(args: argparse.Namespace, data: Path | None) -> tuple[Settings, Warnings]:
    settings, error = settings_for_table(args.config, data)
    if args.build or not find_settings(args.config):
        settings = with_build(settings, BUILDS.get(args.build, BAR))
    return settings, settings_warnings(error) + overlooked_warnings(args.config)


def _play_script(args: argparse.Namespace) -> int:
    lines: Iterable[script.Line]
    if args.script == "-":
        lines = script.parse(_typed_lines(sys.stdin.buffer), "standard input")
    else:  # a mistake anywhere in a file stops it before it plays
        text = read_text(args.script, script.MAX_SIZE)
        lines = list(script.parse(text.splitlines(), args.script))
    settings, warnings = _settings(args, args.data)
    absent = {*BUTTONS} - {*settings.controls}
    with ExitStack() as opened:
        data = args.data
        if not data and (args.script == "-" or any(line.words[0] == "off" for line in lines)):
            data = Path(opened.enter_context(TemporaryDirectory()))  # games survive `off`
        table = TableDriver(
            settings, data, args.seed, warnings, new=args.new, no_clock=args.no_clock
        )
        opened.enter_context(table)
        if args.frames:
            table.watch = script.FrameSaver(table, args.frames)
        table.wait(0)
        _report(table, "start", table.clock.now())
        for line in lines:
            for button in absent.intersection(line.words[1:2]):
                log.warning("this build has no %s button; --build bar has", button.upper())
            line.act(table)
            _report(table, " ".join(line.words), table.clock.now())
            if not table.running:
                break
    return 0


def _play_headless(table: LiveDriver, frames: Path | None) -> None:
    """Play lines from standard input in real time. A mistyped line is reported and skipped.

    When the input ends it returns, unless phones or an MQTT broker may still be using the table.
    """
    typed: SimpleQueue[str | None] = SimpleQueue()

    def read() -> None:
        # Reading sys.stdin would hold its lock, and Python cannot exit while a thread does that.
        for line in _typed_lines(FileIO(sys.stdin.fileno(), closefd=False)):
            typed.put(line)
        typed.put(None)

    watchers: list[Callable[[], None]] = [phones.AddressPrinter(table)]
    watchers += [script.FrameSaver(table, frames)] if frames else []

    def watch() -> None:
        for watcher in watchers:
            watcher()

    table.watch, began, numbers = watch, time.monotonic(), count(1)
    table.wait(0)
    said = _report(table, "start", 0)
    threading.Thread(target=read, name="input", daemon=True).start()
    while table.running:
        if typed.empty():
            table.wait(LOOK_EVERY)
            if _says(table) != said:
                said = _report(table, "", time.monotonic() - began)
        elif (text := typed.get()) is not None:
            try:
                for line in script.parse([text], "standard input", next(numbers)):
                    line.act(table)
                    said = _report(table, " ".join(line.words), time.monotonic() - began)
            except HiloError as error:
                log.warning("%s", error)
        elif not (table.loop.table.settings.phones.enabled or table.settings.mqtt.broker):
            return


def _typed_lines(source: BinaryIO) -> Iterator[str]:
    while line := source.readline(script.MAX_LINE + 1):
        yield line.decode(errors="replace")


def _report(table: Driver, done: str, seconds: float) -> str:
    print(f"{seconds:8.2f}  {done:<16} {(said := _says(table))}", flush=True)
    return said


def _says(table: Driver) -> str:
    board = table.board
    chosen = board.body.choice() if board.body else ""
    if board.chosen is not None:
        chosen = " ".join(board.choices[board.chosen]).strip()
    words = (board.headline or "(asleep)", without_symbols(chosen), board.detail)
    return " | ".join(filter(None, words))

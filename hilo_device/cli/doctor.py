"""Check each part of a table, and say how to fix what fails.

In a terminal it then asks you to press each button, and to look and listen. Stop the table
first (systemctl stop hilo, as root). A table runs the same test with no shell: hold a button as it
starts, or choose Self-test in its owner's menu. The exit status is 1 if there is a fault.
"""

import argparse
import json
import logging
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from random import SystemRandom

from hilo_device.app.board_finder import with_found_build
from hilo_device.app.devices import Inbox
from hilo_device.app.loop import Loop
from hilo_device.app.self_test import LazySelfTest
from hilo_device.cli.options import add_config, add_data, data_folder
from hilo_device.cli.run import real_devices
from hilo_device.console.console import Console
from hilo_device.errors import HiloError
from hilo_device.hal import gpio
from hilo_device.owner.jobs import OwnerJobs
from hilo_device.selftest import extras, standalone
from hilo_device.selftest.checks import Check, as_json, as_text
from hilo_device.selftest.scenes import SelfTest
from hilo_device.selftest.standalone import Prompter, take_replies
from hilo_device.settings.pins import pins_in_use
from hilo_device.table.table import Table
from hilo_device.words import ENGLISH


def configure(parser: argparse.ArgumentParser) -> None:
    add_config(parser)
    add_data(parser)
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument(
        "--ask",
        action=argparse.BooleanOptionalAction,
        help="guide a person through the parts (default: in a terminal, without --json)",
    )
    parser.add_argument(
        "--picture",
        type=Path,
        metavar="FILE",
        help="check the camera's aim whatever the reader, and save its view as .jpg or .png",
    )


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(format="%(message)s", level=logging.ERROR)  # faults go in the report
    data = data_folder(args).absolute()
    with ExitStack() as opened:
        if standalone.claim(data, opened):
            checks = _examine(args, data, opened)
        else:
            checks = [standalone.RUNNING, *standalone.computer_checks(args.config, data)]
    if args.json:
        print(json.dumps(as_json(checks), indent=2))
    else:
        print(as_text(checks), end="")
    return int(any(check.state == "fault" for check in checks))


def _examine(args: argparse.Namespace, data: Path, opened: ExitStack) -> Sequence[Check]:
    settings = with_found_build(standalone.settings_in_force(args.config, data), data)
    settings = replace(settings, language=ENGLISH)  # the prompts appear in the terminal too
    inspected = list(extras.inspect_reader(settings.reader, args.picture))
    try:
        if pins_in_use(settings):
            gpio.find_chip()
        open_errors = extras.try_opening(settings, with_tv=True)
        devices = real_devices(settings, args.config, Inbox(), [], opened)
    except HiloError as error:
        return list(standalone.without_pins(error, settings, args.config, data, inspected))
    ask = sys.stdin.isatty() and not args.json if args.ask is None else args.ask
    if ask:
        devices = replace(devices, tv=Prompter(devices.tv))
        take_replies(devices.inbox.put)
    self_test = LazySelfTest(devices, data)
    runner, clock = self_test.runner, devices.clock
    runner.open_errors, runner.inspected = open_errors, inspected
    console = Console(Table(settings, SystemRandom().randrange, clock), clock.now(), self_test)
    console.scene = SelfTest(console.scene, runner, ask, lambda: devices.inbox.put(None)).start()
    owner = OwnerJobs(console.context.table, clock, devices.inbox.put)
    Loop(console, devices, None, self_test, owner).run()
    if not runner.checks:
        raise HiloError("the self-test froze; the SD card or a bus may be failing")
    return runner.checks

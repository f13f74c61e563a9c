"""Play on the table's real hardware: a Raspberry Pi with buttons and an OLED.

It never falls back to mocks. A part that is missing is reported, and picked up when it returns.
On a laptop, use `hilo sim`.
"""

import argparse
import logging
import os
import signal
from contextlib import ExitStack
from pathlib import Path
from random import SystemRandom

from hilo_device.app import host
from hilo_device.app.board_finder import BoardFinder
from hilo_device.app.devices import Devices, Inbox, MqttPlace, PhonePlace
from hilo_device.app.parts import open_parts
from hilo_device.app.start import Warnings, reader_warning, settings_warnings, start_table
from hilo_device.app.tv import open_tv
from hilo_device.cli.collector import kept_for_good
from hilo_device.cli.options import add_config, add_data, data_folder
from hilo_device.errors import HiloError
from hilo_device.hal.clock import SystemClock
from hilo_device.hal.date import SystemDate
from hilo_device.hal.drives import SystemDrives
from hilo_device.hal.network import NeverOff, SystemNetwork
from hilo_device.hal.readers.kinds import open_reader
from hilo_device.settings.loading import overlooked_warnings, settings_for_table
from hilo_device.settings.model import Settings

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    add_config(parser)
    add_data(parser)
    parser.add_argument(
        "--input",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a Python file that connects an input device of your own; may be repeated",
    )


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(format="%(message)s")
    data = data_folder(args).absolute()
    with kept_for_good():
        settings, error = settings_for_table(args.config, data)
    warnings = settings_warnings(error) + overlooked_warnings(args.config)
    if os.environ.get("HILO_IMAGE") and args.config:
        from hilo_device.settings.imager import read_imager_settings

        settings = read_imager_settings(args.config).under(settings)
    finder = BoardFinder(settings, data)
    while _serve(finder, args.config, data, warnings, args.input):
        log.warning("Starting again, on the hardware that was found")
    return 0


def _serve(
    finder: BoardFinder, config: Path | None, data: Path, warnings: Warnings, inputs: list[Path]
) -> bool:
    """Play until the table is stopped. True if it stopped only because other hardware was found."""
    inbox = Inbox()
    stops: list[bool] = []  # for each request to stop, whether to start again

    def stop(start_again: bool) -> None:
        stops.append(start_again)
        inbox.put(None)

    # Every way of being stopped ends in the same clean-up, which blanks the hidden card.
    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: stop(False))
    with ExitStack() as storage, ExitStack() as hardware:

        def connect(settings: Settings, warnings: Warnings) -> Devices:
            return real_devices(settings, config, inbox, warnings, hardware)

        with kept_for_good():
            loop = start_table(
                finder.settings(), data, SystemRandom(), connect, storage, warnings, real=True
            )
        if os.environ.get("HILO_IMAGE"):
            from hilo_device.app.upgrades import start_upgrades

            start_upgrades(loop)
        with ExitStack() as listening:
            for file in inputs:
                from hilo_device.app.inputs import connect_file

                connect_file(file, loop.devices, listening)
            finder.listen(loop.devices.parts.pins, lambda: stop(True), listening)
            host.notify("READY=1")
            loop.run()
        if not (stops and all(stops)):
            host.notify("STOPPING=1")
        # Blank the screens first, since closing the reader or the database may take a while.
        loop.devices.parts.close()
    return bool(stops) and all(stops)


def real_devices(
    settings: Settings, config: Path | None, inbox: Inbox, warnings: Warnings, opened: ExitStack
) -> Devices:
    clock = SystemClock()
    parts = open_parts(settings, clock, inbox.put)
    opened.callback(parts.close)
    reader = speaker = None
    try:
        reader = open_reader(settings.reader, clock, inbox.put)
    except HiloError as error:
        log.warning("%s", error)
        warnings.append(reader_warning(error))
    if settings.sound.speaker:
        from hilo_device.hal.speaker import Speaker

        speaker = Speaker(inbox.put)
    tv = open_tv(settings, clock, inbox.put)
    for part in (reader, tv, speaker):
        if part:
            opened.callback(part.close)
    network = NeverOff(SystemNetwork()) if settings.mqtt.broker else SystemNetwork()
    phones = PhonePlace(socket=_socket("HILO_PHONES_SOCKET"), network=network)
    mqtt = MqttPlace(config, _socket("HILO_MQTT_SOCKET"))
    return Devices(
        clock,
        inbox,
        parts,
        reader,
        tv,
        speaker,
        host.power_off,
        config,
        phones=phones,
        mqtt=mqtt,
        date=SystemDate(inbox.put),
        drives=SystemDrives(inbox.put),
    )


def _socket(variable: str) -> Path | None:
    return Path(os.environ[variable]) if os.environ.get(variable) else None

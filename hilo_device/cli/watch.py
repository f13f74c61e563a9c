"""Print each roll that a dice reader accepts, until Ctrl-C.

Rolls go to standard output, and the reader's state to standard error. Only one program can
listen to a reader, so stop the table first. A roll that electronic dice were keeping for the table
is printed, and then forgotten.

  hilo dice watch
  hilo dice watch --reader plain --port /dev/ttyUSB0 --baud 9600 --json
"""

import argparse
import json
import sys
from contextlib import closing, suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import cast

from hilo_device.cli.options import add_config
from hilo_device.errors import HiloError
from hilo_device.hal.clock import SystemClock
from hilo_device.hal.events import DieShaken, Event, ReaderStatus, Thrown
from hilo_device.hal.faults import Fault, Unread
from hilo_device.hal.ports import DiceReader, PairedReader
from hilo_device.hal.readers.declaration import ReaderSettings
from hilo_device.hal.readers.kinds import AUTO, READERS, declaration, open_reader
from hilo_device.hal.readers.plain_formats import FORMATS
from hilo_device.schema import Mistake, keys_of
from hilo_device.settings.loading import load_settings
from hilo_device.texts.faults import reader_detail, unread_advice

KINDS = (AUTO, *READERS)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--reader", choices=KINDS, help="the kind of reader (default: the one in the settings)"
    )
    parser.add_argument("--port", metavar="PATH", help="its serial port, or its camera device")
    parser.add_argument("--baud", type=_baud, metavar="N", help="its speed, such as 9600")
    parser.add_argument("--format", choices=FORMATS, help="how a plain reader prints a throw")
    add_config(parser)
    parser.add_argument(
        "--json", action="store_true", help='print rolls as {"white": [2, 4], "red": 5}'
    )


def run(args: argparse.Namespace) -> int:
    settings = _chosen(load_settings(args.config).reader, args.reader, args.port)
    if args.baud:
        settings = replace(settings, baud=args.baud)
    if args.format:
        settings = replace(settings, options={**settings.options, "format": args.format})
    events: SimpleQueue[Event] = SimpleQueue()
    reader = open_reader(settings, SystemClock(), events.put)
    if reader is None:
        raise HiloError(
            f'the settings have no reader to watch (kind = "{settings.kind}"). '
            "Name one with --reader."
        )
    with closing(reader):
        if isinstance(reader, PairedReader) and not settings.pixels:
            print("No dice are paired. Roll one to see its address.", file=sys.stderr)
            reader.search()
        while True:
            with suppress(Empty):  # on Windows, a wait with no end ignores Ctrl-C
                _report(events.get(timeout=1), reader, args.json)


def _baud(text: str) -> int:
    try:
        return cast(int, keys_of(ReaderSettings)["baud"].check(text))
    except Mistake as mistake:
        raise argparse.ArgumentTypeError(f"it {mistake}") from None


def _chosen(settings: ReaderSettings, kind: str | None, port: str | None) -> ReaderSettings:
    if kind and kind != settings.kind:
        # If the settings name another kind of reader, their port is that reader's: drop it.
        named = settings.kind != AUTO
        settings = replace(settings, kind=kind, port=None if named else settings.port)
    if not port:
        return settings
    reader = declaration(settings.kind)
    device = {reader.device_key: port} if reader and reader.device_key else {}
    return replace(settings, port=port, options={**settings.options, **device})


def _report(event: Event, reader: DiceReader, as_json: bool) -> None:
    match event:
        case Thrown(white=white, red=red, receipt=receipt):
            if as_json:
                print(json.dumps({"white": white, "red": red}), flush=True)
            else:
                print(f"white {white[0]} {white[1]}, red {red}", flush=True)
            if receipt:
                reader.acknowledge(receipt)
        case ReaderStatus(detail=Unread() as unread):
            flag = f"--format {unread.format}" if unread.format else "--baud 9600"
            trial = "" if unread.cause is Fault.NO_ROLL_YET else f" To try it here, add {flag}."
            print(f"reader not understood: {reader_detail(event)}", file=sys.stderr)
            print(f"  heard: {unread.heard}", file=sys.stderr)
            print(f"  {unread_advice(unread)}{trial}", file=sys.stderr)
        case ReaderStatus(state):
            detail = reader_detail(event)
            print(f"reader {state}: {detail}" if detail else f"reader {state}", file=sys.stderr)
        case DieShaken(address, name):
            print(f"die {address} {name!r}", file=sys.stderr)

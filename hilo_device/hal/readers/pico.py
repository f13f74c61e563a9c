"""Our electronic dice, and any other reader that speaks docs/developers/protocol.md."""

import re
from binascii import crc32
from contextlib import suppress

from hilo_device.frozen import FrozenStruct
from hilo_device.hal.events import Post, ReaderStatus, Thrown
from hilo_device.hal.faults import Fault
from hilo_device.hal.ports import Clock
from hilo_device.hal.readers.declaration import (
    CHECK_CABLE,
    READY,
    ROLLING,
    Advice,
    Declaration,
    ReaderSettings,
)
from hilo_device.hal.readers.serial_port import LineBuffer, SerialReader
from hilo_device.hal.readers.sockets import PORT_ADVICE, PORT_ERRORS, AnyPico, NamedPort, Socket
from hilo_device.words import phrase

VERSION = 1

# Patterns are compiled when first used, as most tables have no such dice.
_FRAME = rb"(HILO [ -~]+) \*([0-9a-f]{8})"
_MORE = r"(?: .*)?"  # ignore extra words at the end of a line, which newer firmware may add
_OTHER_HELLO = r"HILO HELLO (\d{1,4})" + _MORE
_HELLO = r"HILO HELLO 1 ([0-9a-f]{8}) (\d{1,10}) (\d{1,10}) (settled|rolling|cocked)" + _MORE
_ROLL = (
    r"HILO ROLL ([0-9a-f]{8} \d{1,10}) (\d{1,10}) ([1-6]) ([1-6]) ([1-6]) (drawn|sensed)" + _MORE
)


class Hello(FrozenStruct):
    boot: str
    order: int  # the number of the last ARM that the reader obeyed
    ticket: int
    state: str


class OtherVersion(FrozenStruct):
    version: int


class RollMessage(FrozenStruct):
    receipt: str  # the boot identity and sequence number, as ACK repeats them
    ticket: int
    white: tuple[int, int]
    red: int
    sensed: bool


def frame(*words: object) -> bytes:
    text = " ".join(map(str, ("HILO", *words))).encode()
    return b"%s *%08x\n" % (text, crc32(text))


def parse(line: bytes) -> Hello | OtherVersion | RollMessage | None:
    """None for a damaged line, or one that this version does not know."""
    framed = re.fullmatch(_FRAME, line)
    if not framed or crc32(framed[1]) != int(framed[2], 16):
        return None
    text = framed[1].decode()
    if found := re.fullmatch(_HELLO, text):
        return Hello(found[1], int(found[2]), int(found[3]), found[4])
    if found := re.fullmatch(_ROLL, text):
        ticket, first, second, red = map(int, found.group(2, 3, 4, 5))
        return RollMessage(found[1], ticket, (first, second), red, found[6] == "sensed")
    if (found := re.fullmatch(_OTHER_HELLO, text)) and int(found[1]) != VERSION:
        return OtherVersion(int(found[1]))
    return None


SILENCE = 3.5  # seconds without a good line: three heartbeats missed
REARM = 0.2  # between ARM lines, until a heartbeat shows the ticket
REMEMBERED = 256  # how many receipts are kept, to recognise a roll that the reader sends again

_STATES = {
    "settled": READY,
    "rolling": ROLLING,
    "cocked": ReaderStatus("refused", Fault.COCKED_DIE),
}


class PicoReader(SerialReader):
    """Listens first: nothing is written to a port until a heartbeat has come from it."""

    def __init__(self, socket: Socket, clock: Clock, post: Post) -> None:
        super().__init__(socket, clock, post)
        self._lines = LineBuffer()
        self._hello: Hello | None = None  # the latest since the port was opened
        self._heard_at = 0.0
        # Until the table first arms or disarms, leave the reader's ticket alone: it may belong to a
        # round that was locked before the table restarted.
        self._ticket: int | None = None
        self._order = 0
        self._arm_at = 0.0
        self._acknowledged: dict[str, bool] = {}

    def arm(self, ticket: int | None) -> None:
        with self._lock:
            if (ticket or 0) != self._ticket:
                self._ticket = ticket or 0
                self._send_ticket()

    def acknowledge(self, receipt: str) -> None:
        with self._lock:
            self._acknowledged[receipt] = True
            self._send("ACK", receipt)

    def _opened(self) -> None:
        self._lines = LineBuffer()
        self._hello = None
        self._heard_at = self._clock.now()

    def _received(self, data: bytes) -> None:
        for message in filter(None, map(parse, self._lines.feed(data))):
            self._heard_at = self._clock.now()
            match message:
                case Hello():
                    self._hello = message
                    self._status.show(_STATES[message.state])
                case OtherVersion():
                    self._hello = None
                    self._status.show(ReaderStatus("missing", Fault.WRONG_FIRMWARE))
                case RollMessage() if self._hello:
                    self._take(message)

    def _take(self, roll: RollMessage) -> None:
        if roll.receipt not in self._acknowledged:
            self._acknowledged[roll.receipt] = False
            if len(self._acknowledged) > REMEMBERED:
                del self._acknowledged[next(iter(self._acknowledged))]
            ticket = roll.ticket or None
            self._post(Thrown(roll.white, roll.red, ticket, roll.sensed, receipt=roll.receipt))
        elif self._acknowledged[roll.receipt]:
            self._send("ACK", roll.receipt)

    def _tick(self) -> None:
        now = self._clock.now()
        if now - self._heard_at > SILENCE:
            if not self._hello:
                self._socket.pass_over()
            self._lose(Fault.NO_HEARTBEAT)
        elif self._hello and self._hello.ticket != self._ticket and now >= self._arm_at:
            self._send_ticket()

    def _send_ticket(self) -> None:
        if self._hello and self._ticket is not None:
            self._arm_at = self._clock.now() + REARM
            self._order = max(self._order, self._hello.order) + 1
            self._send("ARM", self._hello.boot, self._order, self._ticket)

    def _send(self, *words: object) -> None:
        if self._port and self._hello:
            try:
                self._port.write(frame(*words))
            except PORT_ERRORS:
                # A write fails if the port is full or unplugged. Ignore that: a lost line is sent
                # again later, and the next read notices an unplugged port.
                with suppress(*PORT_ERRORS):
                    self._port.reset_output_buffer()


def _open(settings: ReaderSettings, clock: Clock, post: Post) -> PicoReader:
    socket = NamedPort(settings.port, settings.baud) if settings.port else AnyPico(clock)
    return PicoReader(socket, clock, post).start()


_FLASH = phrase("Plug the dice into a laptop, and flash them there with: make flash-dice")

READER = Declaration(
    open=_open,
    advice=Advice(
        cannot_start=CHECK_CABLE,
        missing=CHECK_CABLE,
        misread=phrase("Compare the LEDs' wires with firmware/dice_reader/pins.py."),
        by_fault={**PORT_ADVICE, Fault.NO_HEARTBEAT: _FLASH, Fault.WRONG_FIRMWARE: _FLASH},
    ),
)

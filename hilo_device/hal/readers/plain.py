"""Any device that prints a line such as `2,4,5` for each throw."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from hilo_device.errors import HiloError
from hilo_device.frozen import FrozenStruct
from hilo_device.hal.events import Post, ReaderStatus, Thrown
from hilo_device.hal.faults import Fault, Unread
from hilo_device.hal.ports import Clock
from hilo_device.hal.readers import plain_formats as formats
from hilo_device.hal.readers.declaration import (
    CHECK_CABLE,
    READY,
    Advice,
    Declaration,
    ReaderSettings,
)
from hilo_device.hal.readers.plain_formats import FACES, FORMATS, Faces, ReportedDie
from hilo_device.hal.readers.serial_port import LONGEST_LINE, LineBuffer, SerialReader
from hilo_device.hal.readers.sockets import PORT_ADVICE, NamedPort, Socket
from hilo_device.schema import Section, checks, setting
from hilo_device.words import phrase, sentences

QUIET = 0.4  # seconds of silence that end what a reader had to say
NEXT_DIE_WITHIN = 1.5  # seconds allowed between dice, for a reader that prints each on its own line
NONSTOP = 256  # report unreadable output after this many bytes, even if the reader never pauses
# Report garbage only past this many bytes, as an Arduino sends a few when it resets.
GARBAGE_BYTES = 8
MOST_REPORTS = 5  # how often one problem is reported between two throws
QUOTED = 60  # how many bytes of unreadable output are shown to the owner

# Patterns are compiled when first used, as most tables load this file only for its settings.
_GARBAGE = "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffd]"
_COLOUR_CODE = r"\x1b\[[0-9;?]*[A-Za-z]"
# What may come before a throw on the same line: garbage with no digit in it, or a bare prompt.
_LEAD = r"(?:[^0-9]*[^\t -~])?(?: *(?:>+|\$) *)?"
# Before the first throw, also allow any start-up garbage or a named prompt, but not "->" or "=>",
# which label a sensor's reading.
_FIRST_LEAD = r"(?:.*[^\t -~])?(?:.*(?<![-=])> *| *\$ *)?"


class HeardThrow(FrozenStruct):
    faces: Faces
    ticket: int | None


Heard = HeardThrow | Unread | Fault  # a Fault means that the throw is refused


class Listener:
    """Finds throws in a reader's bytes. Each gets the ticket that was armed at its first byte."""

    def __init__(self, chosen_format: str, red_die: int) -> None:
        self._format, self._red_die = chosen_format, red_die
        self._lines = LineBuffer()
        self._line_ticket: int | None = None
        self._dice: list[ReportedDie] = []  # from lines of one die each
        self._dice_ticket: int | None = None
        self._heard_at = self._die_at = 0.0
        self._has_thrown = False
        self._reports: list[Unread] = []
        # What has arrived since the reader was last silent:
        self._unread = b""
        self._suggestion: Unread | None = None
        self._understood = False
        self._garbled_before = False

    def feed(self, data: bytes, ticket: int | None, now: float) -> Iterator[Heard]:
        yield from self.tick(now)
        self._heard_at = now
        if not self._lines.partial:
            self._line_ticket = ticket
        self._unread = (self._unread + data)[: 2 * NONSTOP]
        for line in self._lines.feed(data):
            yield from self._line(line, now)
            self._line_ticket = ticket
        if len(self._unread) >= NONSTOP:
            yield from self._report()

    def tick(self, now: float) -> Iterator[Heard]:
        if self._dice and now - self._die_at >= NEXT_DIE_WITHIN:
            yield from self._end_of_dice()
        if now - self._heard_at < QUIET:
            return
        if self._unread:
            yield from self._unfinished_line(now)
        if self._unread or self._suggestion:
            yield from self._report()
        self._understood = False

    def _unfinished_line(self, now: float) -> Iterator[Heard]:
        partial = self._lines.partial
        text = partial.decode(errors="replace")
        if self._format == formats.NO_NEWLINE:
            for line in self._lines.feed(b"\n"):
                yield from self._line(line, now)
        elif len(partial) <= LONGEST_LINE and self._read(text, self._format):
            self._suggest(Fault.NO_LINE_ENDING, partial, formats.NO_NEWLINE)
        elif re.search(_GARBAGE, text) or self._is_prompt(text):
            # Drop the unfinished line, or it would be joined to the next throw.
            self._lines = LineBuffer()

    def _is_prompt(self, text: str) -> bool:
        """Whether the unfinished line is a prompt, and not the start of a throw."""
        waits = self._format in (formats.LABELLED, formats.ONE_A_LINE)
        begun = text.startswith("{") or (waits and formats.labelled_dice(f"{text} 1"))
        return formats.is_prompt(text) and not begun

    def _line(self, line: bytes, now: float) -> Iterator[Heard]:
        text = line.decode(errors="replace")
        if faces := self._read(text, self._format):
            yield self._throw(faces, self._line_ticket)
        elif formats.is_numbers(text):
            self._understood = True
            yield Fault.NOT_THREE_DICE
        elif die := next(filter(None, map(formats.one_die, self._readings(text))), None):
            yield from self._add_die(die, now)
        else:
            for other in (formats.LABELLED, formats.JSON):
                if self._read(text, other):
                    self._suggest(Fault.OTHER_FORMAT, line, other)

    def _readings(self, text: str) -> list[str]:
        """The texts to try as a throw: the line, with and without leading garbage or a prompt."""
        text = re.sub(_COLOUR_CODE, "", text)
        leads = (_LEAD,) if self._has_thrown else (_LEAD, _FIRST_LEAD)
        return [text, *(re.sub(lead, "", text, count=1) for lead in leads)]

    def _read(self, text: str, as_format: str) -> Faces | None:
        for reading in self._readings(text):
            dice = formats.bare_faces(reading)
            if not dice and as_format in (formats.LABELLED, formats.NO_NEWLINE):
                dice = formats.labelled_dice(reading)
            if not dice and as_format in (formats.JSON, formats.NO_NEWLINE):
                dice = formats.json_dice(reading)
            if dice:
                return formats.arranged(dice, self._red_die)
        return None

    def _add_die(self, die: ReportedDie, now: float) -> Iterator[Heard]:
        if die.number is not None and any(
            earlier.number is not None and earlier.number >= die.number and earlier.red == die.red
            for earlier in self._dice
        ):
            # The dice's numbering has restarted, so the last throw is over.
            yield from self._end_of_dice()
        if not self._dice:
            self._dice_ticket = self._line_ticket
        self._dice, self._die_at = [*self._dice[:3], die], now
        self._understood |= self._format == formats.ONE_A_LINE
        # Three numbered dice are a throw at once. Unnumbered ones count only after a silence, as
        # they might be part of an endless stream of readings.
        if len(self._dice) == 3 and all(each.number is not None or each.red for each in self._dice):
            yield from self._end_of_dice()

    def _end_of_dice(self) -> Iterator[Heard]:
        dice, self._dice = self._dice, []
        faces = formats.arranged(dice, self._red_die)
        if self._format == formats.ONE_A_LINE:
            yield self._throw(faces, self._dice_ticket) if faces else Fault.NOT_THREE_DICE
        elif faces:
            heard = self._unread or b"".join(b"%d\n" % die.face for die in dice)
            self._suggest(Fault.OTHER_FORMAT, heard, formats.ONE_A_LINE)

    def _throw(self, faces: Faces, ticket: int | None) -> HeardThrow:
        self._has_thrown = self._understood = True
        self._garbled_before, self._reports, self._dice = False, [], []
        return HeardThrow(faces, ticket)

    def _suggest(self, cause: Fault, heard: bytes, other_format: str) -> None:
        self._suggestion = Unread(cause, _quoted(heard), other_format)

    def _report(self) -> Iterator[Unread]:
        """Explain why the output since the last silence held no throw."""
        unread, found, understood = self._unread, self._suggestion, self._understood
        self._unread, self._suggestion = b"", None
        if len(unread) >= NONSTOP:
            self._understood = False
        if understood or not (found or unread.strip()):
            return
        found = found or self._guess_cause(unread)
        if found is None or found in self._reports:
            return
        if sum(report.cause is found.cause for report in self._reports) < MOST_REPORTS:
            self._reports.append(found)
            yield found

    def _guess_cause(self, unread: bytes) -> Unread | None:
        garbage = len(re.findall(_GARBAGE, unread.decode(errors="replace")))
        if 3 * garbage >= len(unread):
            twice, self._garbled_before = self._garbled_before, True
            sure = twice or garbage >= GARBAGE_BYTES
            return Unread(Fault.WRONG_BAUD, _quoted(unread)) if sure else None
        # Unrecognised text is not reported once a throw has been read, nor after a report that
        # named the right format, which it would replace.
        known = any(report.format for report in self._reports)
        return None if self._has_thrown or known else Unread(Fault.NO_ROLL_YET, _quoted(unread))


def _quoted(heard: bytes) -> str:
    """A sample of the bytes as printable text, which is safe on any screen or terminal."""
    shown = heard.strip(b"\r\n")[:QUOTED].decode("latin-1").encode("unicode_escape").decode()
    return shown if len(shown) <= QUOTED else f"{shown[:QUOTED]}..."


STALE_FOR = 0.1  # seconds of input ignored after opening, as a board first sends its old output
BACKLOG_READS = 32  # enough to empty the system's buffers; any more than that is noise


class PlainSettings(Section):
    format: str = setting(
        FACES,
        checks.one_of(FORMATS),
        'How a "plain" reader prints a throw: "faces" (2,4,5), "labelled" (Dice 1: 2, ...), '
        '"json", "one-a-line" or "no-newline". The self-test says which it hears.',
    )
    red_die: int = setting(
        3, checks.Whole(1, 3), 'Which of a "plain" reader\'s three faces is red, unless it says.'
    )


class PlainReader(SerialReader):
    """Reads throws from a serial port. A throw counts as beginning with its line's first byte."""

    def __init__(
        self,
        socket: Socket,
        clock: Clock,
        post: Post,
        stale_for: float = STALE_FOR,
        settings: ReaderSettings | None = None,
    ) -> None:
        super().__init__(socket, clock, post)
        self._stale_for = stale_for
        self._stale_until: float | None = None
        own = (settings or ReaderSettings()).of(PlainSettings)
        self._new_listener = partial(Listener, own.format, own.red_die)
        self._listener = self._new_listener()
        self._ticket: int | None = None

    def arm(self, ticket: int | None) -> None:
        with self._lock:
            # Bytes that are already waiting were sent before bets were locked, so read them before
            # changing the ticket.
            if all(self._read() for _ in range(BACKLOG_READS)):
                self._lose(Fault.TOO_MUCH_NOISE)
            self._ticket = ticket

    def acknowledge(self, receipt: str) -> None:
        """Does nothing: a plain reader keeps no throws to resend."""

    def _opened(self) -> None:
        self._listener = self._new_listener()
        self._stale_until = self._clock.now() + self._stale_for
        self._status.show(READY)

    def _received(self, data: bytes) -> None:
        ticket = self._ticket if self._stale_until is None else None
        self._tell(self._listener.feed(data, ticket, self._clock.now()))

    def _tick(self) -> None:
        # Stop ignoring old output only after a read, so that it is still ignored if this thread ran
        # late.
        if self._stale_until is not None and self._clock.now() >= self._stale_until:
            self._stale_until = None
        self._tell(self._listener.tick(self._clock.now()))

    def _tell(self, news: Iterable[Heard]) -> None:
        for heard in news:
            match heard:
                case HeardThrow(faces, ticket):
                    self._status.show(READY)
                    self._post(Thrown(faces[:2], faces[2], ticket))
                case Unread():
                    self._status.show(ReaderStatus("ready", heard))
                case Fault():
                    self._status.refuse(heard)


def _open(settings: ReaderSettings, clock: Clock, post: Post) -> PlainReader:
    if not settings.port:
        raise HiloError(
            "a plain reader needs its port: set port under [reader], or give --port. "
            "`ls /dev/serial/by-id/*` lists the ports."
        )
    port = NamedPort(settings.port, settings.baud)
    return PlainReader(port, clock, post, settings=settings).start()


READER = Declaration(
    open=_open,
    answers=False,
    settings=PlainSettings,
    advice=Advice(
        cannot_start=phrase("Set port under [reader] in hilo.toml."),
        missing=sentences(
            CHECK_CABLE, phrase("Check {setting} under [reader] in hilo.toml.", setting="port")
        ),
        misread=phrase("If the wrong die is red, set red_die under [reader] to 1, 2 or 3."),
        by_fault=PORT_ADVICE,
    ),
)

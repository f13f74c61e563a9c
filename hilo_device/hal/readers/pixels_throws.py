"""What Pixels dice say, and how three dice's reports become throws. It does no I/O."""

from dataclasses import dataclass
from enum import IntEnum

from hilo_device.hal.events import Post, ReaderStatus, Thrown
from hilo_device.hal.faults import Colour, DiceAsleep, Fault, LowBattery, NotD6, ReaderDetail
from hilo_device.hal.ports import Clock
from hilo_device.hal.readers.declaration import ROLLING, StatusLine


@dataclass(frozen=True)
class Service:
    uuid: str
    notify: str
    write: str


_CURRENT = "a6b9000{}-7a5a-43f2-a962-350c8edc9b5b".format
_LEGACY = "6e40000{}-b5a3-f393-e0a9-e50e24dcca9e".format
SERVICES = (
    Service(_CURRENT(1), notify=_CURRENT(2), write=_CURRENT(3)),
    Service(_LEGACY(1), notify=_LEGACY(1), write=_LEGACY(2)),
)

ASK_IDENTITY, ASK_MOTION, ASK_BATTERY = b"\x01", b"\x17", b"\x21"
_IDENTITY, _MOTION, _BATTERY = 2, 3, 34

_NUMBERED_D6, _PIPPED_D6 = 2, 8
_D6_BY_LEDS = {6: _NUMBERED_D6, 21: _PIPPED_D6}
_FLAT_IDENTITY_SIZE = 22
_LAST_BUILD_WITH_WRONG_FACES = 1_704_150_000  # the maker's cut-off for firmware 2023-11-17
_BATTERY_LOW, _CHARGING, _CHARGED = 1, 2, 3
LOW_PERCENT = 15


class Motion(IntEnum):
    UNKNOWN = 0
    ROLLED = 1  # on older firmware this means only "resting"
    HANDLED = 2
    ROLLING = 3
    CROOKED = 4
    RESTING = 5


@dataclass(frozen=True)
class Identity:
    faces: tuple[int, ...]  # by face index; none unless the die is a d6


@dataclass(frozen=True)
class Moved:
    motion: Motion
    index: int


@dataclass(frozen=True)
class Battery:
    low: bool


def parse(data: bytes) -> Identity | Moved | Battery | None:
    if len(data) < 3:
        return None
    kind, first, second = data[:3]
    if kind == _MOTION:
        return _moved(first, second)
    if kind == _BATTERY:
        flat = first <= LOW_PERCENT and second not in (_CHARGING, _CHARGED)
        return Battery(flat or second == _BATTERY_LOW)
    return _identity(data) if kind == _IDENTITY else None


def parse_advert(maker_data: bytes) -> Moved | None:
    """What a d6 that is not connected broadcasts: LEDs, design, motion, face index, battery."""
    if len(maker_data) != 5 or maker_data[0] not in _D6_BY_LEDS:
        return None
    return _moved(maker_data[2], maker_data[3])


def _moved(motion: int, index: int) -> Moved:
    return Moved(Motion(motion) if motion <= max(Motion) else Motion.UNKNOWN, index)


def _identity(data: bytes) -> Identity | None:
    if len(data) == _FLAT_IDENTITY_SIZE:
        leds, kind, built = data[1], data[3], data[14:18]
    else:
        # Chunks that each begin with their size: the firmware's, and then the die's.
        die = data[1 + data[1] :]
        if len(die) < 8:
            return None
        leds, kind, built = die[7], die[6], data[4:8]
    kind = kind or _D6_BY_LEDS.get(leds, 0)
    if kind == _NUMBERED_D6 and int.from_bytes(built, "little") <= _LAST_BUILD_WITH_WRONG_FACES:
        return Identity((1, 5, 4, 3, 2, 6))
    return Identity((1, 2, 3, 4, 5, 6) if kind in (_NUMBERED_D6, _PIPPED_D6) else ())


REST = 0.5  # seconds that all three dice must lie still
# Seconds; a die that starts to roll this long after another landed is a separate throw.
TOGETHER = 1.0
COLOURS: tuple[Colour, ...] = ("white", "white", "red")


@dataclass
class DieState:
    identity: Identity | None = None  # None while it is not connected
    low_battery: bool = False
    motion: Motion = Motion.UNKNOWN
    ticket: int | None = None  # the ticket that was armed when it last began to roll
    began_at: float = 0.0
    landed_at: float = 0.0
    face: int = 0  # what it rolled in this throw, for as long as it lies untouched


class ThrowDetector:
    """The dice are numbered 0 to 2: white, white, red."""

    def __init__(self, clock: Clock, post: Post) -> None:
        self._clock = clock
        self._post = post
        self._status = StatusLine(post)
        self._dice = [DieState(), DieState(), DieState()]
        self._moved_at = 0.0
        self._refused = False
        self.ticket: int | None = None
        self.throwing = False

    def fail(self, why: Fault) -> None:
        """Report this fault for missing dice, in place of the usual one that they are asleep."""
        self._status.show(ReaderStatus("missing", why))

    def lose(self, number: int) -> None:
        self._dice[number] = DieState()
        self._end_throw()
        self.report()

    def hear(self, number: int, message: Identity | Moved | Battery) -> None:
        die = self._dice[number]
        match message:
            case Identity():
                die.identity = message
            case Battery():
                die.low_battery = message.low
            case Moved():
                self._move(die, message)
        self.report()

    def judge(self) -> None:
        """Decide whether the throw has ended. Call it often while `throwing` is true."""
        if not self.throwing or any(
            die.motion in (Motion.HANDLED, Motion.ROLLING) for die in self._dice
        ):
            return
        first, second, red = dice = self._dice
        all_rolled = all(die.face for die in dice)
        if self._clock.now() - self._moved_at < (REST if all_rolled else TOGETHER):
            return
        spread = max(die.began_at for die in dice) - min(die.landed_at for die in dice)
        ticket = red.ticket if first.ticket == second.ticket == red.ticket else None
        thrown = Thrown((first.face, second.face), red.face, ticket)
        self._end_throw()
        if all_rolled and spread <= TOGETHER:
            self.report()
            self._post(thrown)
        else:
            self._refused = True
            cocked = any(die.motion is Motion.CROOKED for die in dice)
            self._status.refuse(Fault.COCKED_DIE if cocked else Fault.NOT_THROWN_TOGETHER)

    def report(self) -> None:
        if fault := self._fault():
            self._status.show(ReaderStatus("missing", fault))
        elif self.throwing:
            self._status.show(ROLLING)
        elif not self._refused:
            low = [c for c, die in zip(COLOURS, self._dice, strict=True) if die.low_battery]
            self._status.show(ReaderStatus("ready", LowBattery(low[0]) if low else None))

    def _move(self, die: DieState, moved: Moved) -> None:
        before, die.motion = die.motion, moved.motion
        if self._fault():
            die.ticket = None
            return
        self._moved_at = now = self._clock.now()
        faces = die.identity.faces if die.identity else ()
        face = faces[moved.index] if moved.index < len(faces) else 0
        if moved.motion is Motion.ROLLING:
            self.throwing, self._refused, die.face = True, False, 0
            if before is not Motion.ROLLING:
                # A die that was already rolling when first heard gets no ticket, as it may have
                # been thrown before bets were locked.
                die.ticket = None if before is Motion.UNKNOWN else self.ticket
                die.began_at = now
        elif moved.motion is Motion.ROLLED and before is Motion.ROLLING:
            die.face, die.landed_at = face if self.throwing else 0, now
        elif moved.motion not in (Motion.ROLLED, Motion.RESTING) or face != die.face:
            die.face = 0

    def _end_throw(self) -> None:
        self.throwing = self._refused = False
        for die in self._dice:
            die.face = 0

    def _fault(self) -> ReaderDetail | None:
        absent = []
        for colour, die in zip(COLOURS, self._dice, strict=True):
            if die.identity is None:
                absent.append(colour)
            elif not die.identity.faces:
                return NotD6(colour)
        return DiceAsleep(tuple(absent)) if absent else None

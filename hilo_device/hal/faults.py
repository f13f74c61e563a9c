"""The parts that can fail, and how. The words for them are in `texts.faults`."""

from enum import Enum, auto
from typing import Literal

from hilo_device.frozen import FrozenStruct
from hilo_device.vision.findings import Rejection


class Part(Enum):
    DISPLAY = auto()
    POD = auto()
    TV = auto()
    SPEAKER = auto()
    STORAGE = auto()
    LOWER_BUTTON = auto()
    GUESS_BUTTON = auto()
    HIGHER_BUTTON = auto()
    PEEK_BUTTON = auto()
    BACK_BUTTON = auto()
    USB_CONTROLS = auto()


class Fault(Enum):
    # Any part
    UNPLUGGED = auto()
    NO_PERMISSION = auto()

    # Buttons
    STUCK = auto()
    NO_EVDEV = auto()

    # The display and the pod
    NOT_ANSWERING = auto()
    I2C_OFF = auto()
    SPI_OFF = auto()
    NO_SPIDEV = auto()

    # The TV and the speaker
    FROZEN = auto()
    NO_PICTURE = auto()
    NO_VIDEO_DRIVER = auto()
    WRONG_PYGAME = auto()
    NO_SOUND_CARD = auto()

    # Storage
    DISK_ERROR = auto()
    DISK_FULL = auto()
    DISK_READ_ONLY = auto()
    SLOW_DISK = auto()
    NOT_A_FOLDER = auto()
    CANNOT_OPEN_DATA = auto()
    DATA_IN_USE = auto()
    DATA_TOO_NEW = auto()
    DATA_DAMAGED = auto()
    GAME_NOT_STORED = auto()  # the disk works, but part of the game in play never reached it

    # Serial dice readers
    NO_PORT_PERMISSION = auto()
    PORT_IN_USE = auto()
    CANNOT_OPEN_PORT = auto()
    NO_HEARTBEAT = auto()
    WRONG_FIRMWARE = auto()
    TOO_MUCH_NOISE = auto()
    WRONG_BAUD = auto()
    NO_LINE_ENDING = auto()
    OTHER_FORMAT = auto()
    NO_ROLL_YET = auto()

    # Bluetooth dice
    BLUETOOTH_OFF = auto()
    NOT_PAIRED = auto()
    PAIRING = auto()

    # Cameras
    NO_OPENCV = auto()
    CAMERA_ERROR = auto()
    CAMERA_BUSY = auto()
    NO_RPICAM = auto()
    NO_PI_CAMERA = auto()
    NOT_A_VIDEO = auto()
    VIDEO_ENDED = auto()
    CANNOT_KEEP_PICTURES = auto()

    # Refused throws
    COCKED_DIE = auto()
    NOT_THREE_DICE = auto()
    NOT_THROWN_TOGETHER = auto()


class NoCameraError(Exception):
    def __init__(self, fault: Fault, advice: str) -> None:
        super().__init__(fault.name)
        self.fault, self.advice = fault, advice


Colour = Literal["white", "red"]


class DiceAsleep(FrozenStruct):
    colours: tuple[Colour, ...]


class NotD6(FrozenStruct):
    colour: Colour


class LowBattery(FrozenStruct):
    colour: Colour


class Unread(FrozenStruct):
    """A serial reader is talking, but no throw was read."""

    cause: Fault
    heard: str  # a sample of what it sent, as printable ASCII, to show to the owner
    format: str | None = None  # a value of the `format` setting that would read it, if there is one


ReaderDetail = Fault | Unread | DiceAsleep | NotD6 | LowBattery | Rejection

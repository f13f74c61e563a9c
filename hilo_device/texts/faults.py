"""What players read about parts and their faults. Each phrase fits a line of the OLED."""

from typing import assert_never

from hilo_device.hal.events import BUTTON_PARTS, BUTTONS, ReaderStatus
from hilo_device.hal.faults import DiceAsleep, Fault, LowBattery, NotD6, Part, Unread
from hilo_device.settings.model import Labels
from hilo_device.vision.findings import Rejection
from hilo_device.words import deferred, lazy_text, part_fault, phrase, reader_line, say, say_n

# Translators: A title on the OLED: about 22 letters.
REPAIRED = phrase("Damaged data set aside")
# Translators: A title on the OLED: about 22 letters.
DAMAGED = phrase("Data is damaged")

_USUAL = Labels()
_PARTS = {
    Part.DISPLAY: lazy_text("Display"),
    # Translators: The dealer's small second screen.
    Part.POD: lazy_text("Pod"),
    Part.TV: lazy_text("TV"),
    Part.SPEAKER: lazy_text("Speaker"),
    # Translators: A part, as in "Not saving: disk full". Part and fault share about 26 letters.
    Part.STORAGE: lazy_text("Not saving"),
    Part.USB_CONTROLS: lazy_text("USB keys"),
}
_FAULTS = {
    Fault.UNPLUGGED: part_fault("unplugged"),
    Fault.NO_PERMISSION: part_fault("no permission"),
    Fault.STUCK: part_fault("stuck"),
    Fault.NO_EVDEV: part_fault("needs evdev"),
    Fault.NOT_ANSWERING: part_fault("not answering"),
    Fault.I2C_OFF: part_fault("I2C is off"),
    Fault.SPI_OFF: part_fault("SPI is off"),
    Fault.NO_SPIDEV: part_fault("needs spidev"),
    Fault.FROZEN: part_fault("frozen"),
    Fault.NO_PICTURE: part_fault("no picture"),
    Fault.NO_VIDEO_DRIVER: part_fault("no driver"),
    Fault.WRONG_PYGAME: part_fault("wrong pygame"),
    Fault.NO_SOUND_CARD: part_fault("no sound card"),
    Fault.DISK_ERROR: part_fault("disk error"),
    Fault.DISK_FULL: part_fault("disk full"),
    Fault.DISK_READ_ONLY: part_fault("disk read-only"),
    Fault.SLOW_DISK: part_fault("slow disk"),
    Fault.NOT_A_FOLDER: part_fault("not a folder"),
    Fault.CANNOT_OPEN_DATA: part_fault("cannot open data"),
    Fault.DATA_IN_USE: part_fault("data in use"),
    Fault.DATA_TOO_NEW: part_fault("data too new"),
    Fault.DATA_DAMAGED: part_fault("data damaged"),
    Fault.GAME_NOT_STORED: part_fault("this game"),
    Fault.NO_PORT_PERMISSION: reader_line("no permission for port"),
    Fault.PORT_IN_USE: reader_line("port is in use"),
    Fault.CANNOT_OPEN_PORT: reader_line("cannot open port"),
    # Translators: The reader has stopped sending its regular signal.
    Fault.NO_HEARTBEAT: reader_line("stopped answering"),
    Fault.WRONG_FIRMWARE: reader_line("wrong firmware version"),
    Fault.TOO_MUCH_NOISE: reader_line("too much noise"),
    Fault.WRONG_BAUD: reader_line("garbled: wrong baud?"),
    Fault.NO_LINE_ENDING: reader_line("roll has no line ending"),
    Fault.OTHER_FORMAT: reader_line("rolls in another format"),
    Fault.NO_ROLL_YET: reader_line("gets data, but no roll"),
    Fault.BLUETOOTH_OFF: reader_line("Bluetooth is off"),
    Fault.NOT_PAIRED: reader_line("no dice paired"),
    Fault.PAIRING: reader_line("pairing"),
    Fault.NO_OPENCV: reader_line("OpenCV is not installed"),
    Fault.CAMERA_ERROR: reader_line("camera fault"),
    Fault.CAMERA_BUSY: reader_line("busy, or no camera"),
    Fault.NO_RPICAM: reader_line("no rpicam-vid"),
    Fault.NO_PI_CAMERA: reader_line("no Pi camera"),
    Fault.NOT_A_VIDEO: reader_line("not a video"),
    Fault.VIDEO_ENDED: reader_line("the video has ended"),
    Fault.CANNOT_KEEP_PICTURES: reader_line("Cannot save pictures"),
    # Translators: A die that leans, and does not lie flat.
    Fault.COCKED_DIE: reader_line("a die is not flat"),
    Fault.NOT_THREE_DICE: reader_line("not three dice"),
    Fault.NOT_THROWN_TOGETHER: reader_line("throw all three together"),
}
_ASLEEP = {
    "white": reader_line("shake white die to wake"),
    "red": reader_line("shake red die to wake"),
}
_NOT_D6 = {"white": reader_line("white die is not a d6"), "red": reader_line("red die is not a d6")}
_LOW = {"white": reader_line("white die battery low"), "red": reader_line("red die battery low")}


def part_name(part: Part, labels: Labels = _USUAL) -> str:
    """`labels` are what this build calls its buttons."""
    buttons = {BUTTON_PARTS[button]: label for button, label in zip(BUTTONS, labels, strict=True)}
    if part in buttons:
        # Translators: {label} is printed by the button, such as GUESS, and is not translated.
        return say("{label} button", label=buttons[part])
    return say(_PARTS[part])


def fault_name(fault: Fault) -> str:
    return say(_FAULTS[fault])


def fault_phrase(fault: Fault) -> str:
    return deferred(lambda: fault_name(fault))


def fault_line(part: Part, fault: Fault, labels: Labels = _USUAL) -> str:
    return say("{part}: {fault}", part=part_name(part, labels), fault=fault_name(fault))


def fixed_line(part: Part, labels: Labels = _USUAL) -> str:
    if part is Part.STORAGE:
        return say("Saving again")
    # Translators: a part works again. Any part, of any gender or number: about 24 letters in all.
    return say("{part} is back", part=part_name(part, labels))


def unread_advice(unread: Unread) -> str:
    """How to fix a serial reader whose lines are not understood, in whole sentences."""
    if unread.format:
        return phrase(
            'Under [reader] in hilo.toml, set format = "{format}". '
            "The last die is taken as red, unless it is labelled or red_die is set.",
            format=unread.format,
        )
    if unread.cause is Fault.WRONG_BAUD:
        return phrase(
            "Under [reader] in hilo.toml, set baud to the reader's own speed, often 9600."
        )
    return phrase("If that was a throw, have the reader print a line such as 2,4,5.")


def reader_detail(status: ReaderStatus) -> str:
    """What is wrong with the dice reader, in at most 24 characters. Empty if nothing is."""
    match detail := status.detail:
        case None:
            return ""
        case Fault():
            return fault_name(detail)
        case Unread(cause):
            return fault_name(cause)
        case DiceAsleep(colours):
            if len(colours) == 1:
                return say(_ASLEEP[colours[0]])
            # Translators: at most 24 letters.
            return say_n("shake {count} die to wake", "shake {count} dice to wake", len(colours))
        case NotD6(colour):
            return say(_NOT_D6[colour])
        case LowBattery(colour):
            return say(_LOW[colour])
        case Rejection():
            from hilo_device.texts.camera import refusal_line  # tables with no camera skip this

            return refusal_line(detail)
        case _:
            assert_never(detail)

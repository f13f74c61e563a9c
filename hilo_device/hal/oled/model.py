"""A mock panel: a model of the controller, fed the bytes on its I2C or SPI wires."""

import errno
import random
import threading
from collections.abc import Callable, Sequence

from luma.core.error import DeviceNotFoundError
from PIL import Image, ImageOps

from hilo_device.hal.mock_pins import MockPin
from hilo_device.hal.oled.controllers import PAGES, SIZE, WIDTH, unpack

I2C_HEADER = 2  # the address and a control byte open every write
LONGEST_COMMAND = 32  # bytes; the limit of luma's I2C interface
NOISE = random.Random(0).randbytes(132 * PAGES)  # what RAM holds at power-up

# How many arguments follow each command that takes any.
_COMMON = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
SSD_ARGUMENTS = _COMMON | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}
SH1106_ARGUMENTS = _COMMON | {0xAD: 1}


class OledModel:
    """A mock panel, used in place of luma's `i2c` or `spi`. `rotate` is how it is mounted."""

    def __init__(self, name: str = "ssd1306", rotate: int = 0) -> None:
        self._name = name
        self._rotate = rotate
        self._columns, self._margin = (132, 2) if name == "sh1106" else (WIDTH, 0)
        self._arguments = SH1106_ARGUMENTS if name == "sh1106" else SSD_ARGUMENTS
        self._lock = threading.RLock()
        self.plugged = True
        self.bytes_sent = 0  # counted as I2C would send them, headers included
        self.cut_after: int | None = None  # set by tests: writing fails after this many more bytes
        self.on_write: Callable[[], None] = lambda: None
        self.reset()

    def reset(self) -> None:
        """As after a brown-out: dark, not set up, and full of noise."""
        with self._lock:
            self._ram = bytearray(NOISE[: self._columns * PAGES])
            self.on = False
            self.registers: dict[int, tuple[int, ...]] = {}
            # Real modules show a mirrored, upside-down picture until they are set up.
            self._mirrored = self._flipped = True
            self._unfinished: list[int] = []
            self._page = self._column = 0

    def unplug(self) -> None:
        self.plugged = False
        self.reset()
        self.on_write()

    def plug(self) -> None:
        self.plugged = True

    def picture(self) -> Image.Image:
        """What the glass shows."""
        with self._lock:
            pumped = self._name != "ssd1306" or self.registers.get(0x8D) == (0x14,)
            if not (self.on and pumped):
                return Image.new("1", SIZE)
            starts = range(self._margin, len(self._ram), self._columns)
            picture = unpack([bytes(self._ram[at : at + WIDTH]) for at in starts], self._rotate)
            picture = ImageOps.mirror(picture) if self._mirrored else picture
            return ImageOps.flip(picture) if self._flipped else picture

    def command(self, *command: int) -> None:
        assert len(command) <= LONGEST_COMMAND
        if not self._receive(bytes(command), self._take_commands):
            raise DeviceNotFoundError("I2C device not found")

    def data(self, data: bytes) -> None:
        if not self._receive(bytes(data), self._take_data):
            raise OSError(errno.EREMOTEIO, "Remote I/O error")

    def cleanup(self) -> None:
        pass

    def _receive(self, sent: bytes, take: Callable[[bytes], None]) -> bool:
        with self._lock:
            if not self.plugged:
                return False
            arrived = sent[: self.cut_after]
            whole = len(arrived) == len(sent)
            if self.cut_after is not None:
                self.cut_after = self.cut_after - len(sent) if whole else None
            self.bytes_sent += I2C_HEADER + len(arrived)
            take(arrived)
        self.on_write()
        return whole

    def _take_commands(self, commands: bytes) -> None:
        for byte in commands:
            self._unfinished.append(byte)
            if len(self._unfinished) > self._arguments.get(self._unfinished[0], 0):
                self._execute(*self._unfinished)
                self._unfinished.clear()

    def _execute(self, command: int, *arguments: int) -> None:
        if arguments:
            self.registers[command] = arguments
            if command == 0x21:
                self._column = arguments[0] % WIDTH
            elif command == 0x22:
                self._page = arguments[0] % PAGES
        elif command in (0xAE, 0xAF):
            self.on = command == 0xAF
        elif command in (0xA0, 0xA1):
            self._mirrored = command == 0xA0
        elif command in (0xC0, 0xC8):
            self._flipped = command == 0xC0
        elif self._windowed:
            return  # the commands below apply only in page addressing mode
        elif command < 0x10:
            self._column = self._column & 0xF0 | command
        elif command < 0x20:
            self._column = self._column & 0x0F | (command & 0x0F) << 4
        elif 0xB0 <= command <= 0xB7:
            self._page = command & 0x07

    @property
    def _windowed(self) -> bool:
        return self.registers.get(0x20) == (0x00,)

    def _take_data(self, data: bytes) -> None:
        left, right, top, bottom = 0, self._columns - 1, self._page, self._page
        if self._windowed:
            left, right = self.registers.get(0x21, (0, WIDTH - 1))
            top, bottom = self.registers.get(0x22, (0, PAGES - 1))
            left, right, top, bottom = left % WIDTH, right % WIDTH, top % PAGES, bottom % PAGES
        while data:
            self._column %= self._columns
            end = right + 1 if self._column <= right else self._columns
            strip, data = data[: end - self._column], data[end - self._column :]
            start = self._page * self._columns + self._column
            self._ram[start : start + len(strip)] = strip
            self._column += len(strip)
            if self._column == end:
                self._column = left
                self._page = top if self._page == bottom else (self._page + 1) % PAGES


class MockSpiDev:
    """SPI has no acknowledgement, so a write to a missing panel succeeds."""

    def __init__(self, panel: OledModel, dc: MockPin, reset: MockPin) -> None:
        self._panel, self._dc, self._reset = panel, dc, reset

    def open(self, port: int, chip_select: int) -> None:
        pass

    def writebytes(self, sent: Sequence[int]) -> None:
        if not (self._panel.plugged and self._reset.state):
            return
        if self._dc.state:
            self._panel.data(bytes(sent))
        else:
            self._panel.command(*sent)

    def close(self) -> None:
        pass

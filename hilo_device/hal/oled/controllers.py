"""What each controller is sent: luma.oled's set-up commands, and the bytes of a picture."""

from functools import cache

import luma.oled.device
from PIL import Image

from hilo_device.frozen import FrozenStruct

WIDTH, HEIGHT = SIZE = (128, 64)
PAGES = HEIGHT // 8  # a page is a strip of eight rows, one byte a column, top row in bit 0
# Bytes needed to start a new window; an unchanged gap shorter than this is cheaper to resend.
WINDOW_COST = 10
GAP = bytes(WINDOW_COST + 1)

Pages = list[bytes]
Window = tuple[int, int, int, int]  # top, bottom (pages); left, right. Ends are exclusive.


def pack(frame: Image.Image, rotate: int = 0) -> Pages:
    # After a quarter turn each column is a row, which Pillow packs eight pixels to the byte.
    turn = Image.Transpose.ROTATE_90 if rotate else Image.Transpose.ROTATE_270
    columns = frame.transpose(turn).tobytes()
    return [columns[PAGES - 1 - page :: PAGES] for page in range(PAGES)]


def unpack(pages: Pages, rotate: int = 0) -> Image.Image:
    columns = bytearray(WIDTH * PAGES)
    for page, strip in enumerate(pages):
        columns[PAGES - 1 - page :: PAGES] = strip
    turn = Image.Transpose.ROTATE_270 if rotate else Image.Transpose.ROTATE_90
    return Image.frombytes("1", (HEIGHT, WIDTH), bytes(columns)).transpose(turn)


def changes(old: Pages, new: Pages, tall: bool) -> list[Window]:
    """Windows that cover every difference. If `tall`, one may span pages where that saves bytes."""
    windows: list[Window] = []
    for page in range(PAGES):
        if old[page] == new[page]:
            continue
        difference = (int.from_bytes(old[page]) ^ int.from_bytes(new[page])).to_bytes(WIDTH)
        for left, right in _runs(difference):
            if not (tall and _extend(windows, page, left, right)):
                windows.append((page, page + 1, left, right))
    return windows


def _runs(difference: bytes) -> list[tuple[int, int]]:
    right = len(difference.rstrip(b"\0"))
    left = WIDTH - len(difference.lstrip(b"\0"))
    runs = []
    while (gap := difference.find(GAP, left, right)) >= 0:
        runs.append((left, gap))
        left = WIDTH - len(difference[gap:].lstrip(b"\0"))
    runs.append((left, right))
    return runs


def _extend(windows: list[Window], page: int, left: int, right: int) -> bool:
    """Stretch a window over this run, if that is cheaper than starting another."""
    for index, (top, bottom, start, end) in enumerate(windows):
        if bottom >= page:
            wide_start = start if start < left else left
            wide_end = end if end > right else right
            added = (page + 1 - top) * (wide_end - wide_start) - (bottom - top) * (end - start)
            if added <= right - left + WINDOW_COST:
                windows[index] = (top, page + 1, wide_start, wide_end)
                return True
    return False


OFF, ON, NOTHING = 0xAE, 0xAF, 0xE3
SH1106_MARGIN = 2  # its RAM is 132 columns wide, and the glass sits in the middle


class Controller(FrozenStruct):
    setup: tuple[int, ...]  # does not switch the panel on or off, so it is safe to send at any time
    tall_windows: bool  # whether one write may span several 8-row pages; an SH1106's cannot

    def address(self, window: Window) -> tuple[int, ...]:
        top, bottom, left, right = window
        if self.tall_windows:
            return (0x21, left, right - 1, 0x22, top, bottom - 1)
        column = left + SH1106_MARGIN
        return (0xB0 | top, column & 0x0F, 0x10 | column >> 4)


class _Recorder:
    def __init__(self) -> None:
        self.commands: list[int] = []

    def command(self, *command: int) -> None:
        self.commands += command

    def cleanup(self) -> None:
        pass


@cache  # luma never frees a device, so build each only once
def controller(name: str) -> Controller:
    """Build luma's device once, on no bus, and record its commands to replay them."""
    recorder = _Recorder()
    drawing_nothing = {"display": lambda self, image: None}
    type(name, (getattr(luma.oled.device, name),), drawing_nothing)(recorder)
    _off, *setup, _on = recorder.commands
    # Begin with two no-ops: after an interrupted write, the controller may take the next two bytes
    # as arguments.
    return Controller((NOTHING, NOTHING, *setup), tall_windows=name != "sh1106")

"""Draw the pictures that the initramfs shows, for an OLED on I2C and for a Waveshare HAT.

No settings have been read by then, so the commands on I2C suit all three controllers.
"""

import sys
from pathlib import Path

from PIL import Image

from hilo_device.hal.oled.controllers import OFF, ON, WIDTH, controller, pack
from hilo_device.settings.model import BASIC, WAVESHARE_HAT
from hilo_device.views.oled.canvas import Canvas

COMMANDS, DATA = 0x00, 0x40  # the byte that opens a write
PAGE_ADDRESSING = (0x20, 0x02)  # the only kind that an SH1106 has
SH1106_SPARE_COLUMNS = bytes(4)  # an SSD1306 wraps these round to its left edge, which is blank too
WORDS = {
    "starting": ("Hi-Lo", "Starting…"),
    "damaged": ("Oops", "SD card files are damaged"),
}


def picture(name: str) -> Image.Image:
    canvas = Canvas()
    headline, detail = WORDS[name]
    canvas.huge_text(WIDTH // 2, 8, headline)
    canvas.text(WIDTH // 2, 48, detail, align="centre")
    return canvas.image


def writes(frame: Image.Image, rotate: int) -> list[bytes]:
    sent = [bytes((COMMANDS, OFF, *controller("ssd1306").setup, *PAGE_ADDRESSING))]
    for number, page in enumerate(pack(frame, rotate)):
        sent.append(bytes((COMMANDS, 0xB0 | number, 0x00, 0x10)))
        sent.append(bytes((DATA,)) + page + SH1106_SPARE_COLUMNS)
    return [*sent, bytes((COMMANDS, ON))]


def spi_writes(frame: Image.Image) -> list[tuple[int, bytes]]:
    """Each write to a Waveshare HAT, after the level of its data/command pin."""
    panel = WAVESHARE_HAT.display
    chip = controller(panel.controller)
    sent = [(0, bytes((OFF, *chip.setup)))]
    for number, page in enumerate(pack(frame, panel.rotate)):
        sent += [(0, bytes(chip.address((number, number + 1, 0, WIDTH)))), (1, page)]
    return [*sent, (0, bytes((ON,)))]


def main(folder: Path) -> None:
    folder.mkdir()
    for name in WORDS:
        for rotate in (0, 180):
            lines = [
                f"w{len(write)}@{BASIC.display.address} {' '.join(map(str, write))}\n"
                for write in writes(picture(name), rotate)
            ]
            (folder / f"{name}-{rotate}").write_text("".join(lines))
    lines = [f"{level} {write.hex()}\n" for level, write in spi_writes(picture("damaged"))]
    (folder / "damaged-spi").write_text("".join(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

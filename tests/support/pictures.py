"""Compare a picture with its reference. `make references` rewrites the references."""

import os
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

from hilo_device.views.oled.canvas import Canvas

REFERENCES = Path(__file__).parents[1] / "references"


def assert_picture(picture, name, tolerance=0.0):
    """`tolerance` is the mean difference allowed, of 255, for pictures with smoothed text."""
    path = REFERENCES / f"{name}.png"
    if os.environ.get("HILO_NEW_PICTURES"):
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path, optimize=True)
    with Image.open(path) as reference:
        assert picture.size == reference.size
        difference = ImageChops.difference(picture.convert("RGB"), reference.convert("RGB"))
    assert max(ImageStat.Stat(difference).mean) <= tolerance, f"differs from {path}"


def sheet_of(pictures, columns=4):
    """OLED pictures in a grid, each under its name."""
    width, height = (size + 10 for size in next(iter(pictures.values())).size)
    sheet = Image.new("L", (columns * width, -(-len(pictures) // columns) * height), 90)
    for place, (name, picture) in enumerate(pictures.items()):
        x, y = place % columns * width + 4, place // columns * height + 8
        label = Canvas(width, 5)
        label.text(0, 0, name, "tiny")
        sheet.paste(200, (x, y - 6), label.image)
        sheet.paste(picture, (x, y))
    return sheet

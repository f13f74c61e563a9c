"""Compare a picture with its reference. `make pictures` rewrites the references."""

import os
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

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

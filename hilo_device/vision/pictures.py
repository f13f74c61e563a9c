"""Picture files: loading them, and saving them with what was seen drawn on."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from hilo_device.errors import HiloError
from hilo_device.vision import colours
from hilo_device.vision.crops import Picture
from hilo_device.vision.detection import Detection

FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
# What phones save and the table does not read, by the brand at the start of the file.
PHONE_FORMATS = {
    **dict.fromkeys((b"heic", b"heix", b"hevc", b"mif1", b"msf1"), "HEIC"),
    **dict.fromkeys((b"avif", b"avis"), "AVIF"),
    **dict.fromkeys((b"qt  ", b"isom", b"mp42"), "a video"),
}
MOST_MEGABYTES = 50
MOST_MEGAPIXELS = 64
EDGES = (32, 16_000)  # the least and most pixels each way
KEPT = 1600  # larger pictures are shrunk to this size, as more detail does not help
GOOD, DOUBTED, INK = (80, 220, 0), (0, 170, 255), (0, 0, 0)


def load(path: Path) -> Picture:
    """The picture, upright and in colour. Its size is checked before it is unpacked."""
    too_large = HiloError(f"{path} is over the limit of {MOST_MEGAPIXELS} megapixels")
    try:
        if path.stat().st_size > MOST_MEGABYTES * 10**6:
            raise HiloError(f"{path} is over the limit of {MOST_MEGABYTES} MB")
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                raise too_large
            if min(image.size) < EDGES[0] or max(image.size) > EDGES[1]:
                size = f"{image.width}x{image.height}"
                raise HiloError(f"{path} is {size}: each edge must be {EDGES[0]} to {EDGES[1]}")
            image.draft("RGB", (KEPT, KEPT))
            picture = _in_colour(ImageOps.exif_transpose(image) or image)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise HiloError(f"{path} {_what_it_is(path)}") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:  # Pillow raises all four
        cause = getattr(error, "strerror", None) or f"the picture is damaged ({error})"
        raise HiloError(f"cannot read {path}: {cause}") from None
    picture.thumbnail((KEPT, KEPT), Image.Resampling.BOX)
    return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)


def _what_it_is(path: Path) -> str:
    with path.open("rb") as file:
        head = file.read(12)
    if head[4:8] == b"ftyp" and (kind := PHONE_FORMATS.get(head[8:])):
        return f"is {kind}, which the table cannot read; save the picture as JPEG"
    return f"is not a picture ({', '.join(FORMATS)})"


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return image.convert("RGB")


def jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def save(path: Path, picture: Picture) -> None:
    """As a PNG if that is how the name ends, and otherwise as a JPEG."""
    _, encoded = cv2.imencode(".png" if path.suffix.lower() == ".png" else ".jpg", picture)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded.tobytes())
    except OSError as error:
        raise HiloError(f"cannot write {path}: {error.strerror}") from None


def annotated(picture: Picture, detection: Detection, caption: str = "") -> Picture:
    """A copy with each die ringed and named, its pips dotted, and any caption in a corner."""
    drawn = picture.copy()
    scale = max(picture.shape) / 1300

    def write(text: str, at: complex, colour: tuple[int, int, int]) -> None:
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, 1)
        x = max(2, min(round(at.real - width / 2), picture.shape[1] - width - 2))
        y = max(height + 2, round(at.imag))
        cv2.rectangle(drawn, (x - 2, y - height - 2), (x + width + 2, y + 3), colour, cv2.FILLED)
        cv2.putText(drawn, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale, INK, 1, cv2.LINE_AA)

    def ring(at: complex, radius: float, colour: tuple[int, int, int], line: int) -> None:
        cv2.circle(drawn, (int(at.real), int(at.imag)), round(radius), colour, line, cv2.LINE_AA)

    for die in detection.dice:
        colour = DOUBTED if die.doubt else GOOD
        ring(die.at, die.side * 0.85, colour, max(1, round(scale * 2)))
        for pip in die.pips:
            ring(pip, die.side * 0.04, colour, cv2.FILLED)
        label = f"{colours.name(die.colour)} {die.value}{'?' if die.doubt else ''}"
        write(label, die.at - die.side * 0.95j, colour)
    if caption:
        write(caption, 0j, DOUBTED if detection.doubt else GOOD)
    return drawn

"""Read the dice in photographs, as the table's camera would.

Prints a line for each picture, with its dice from left to right. Trust a line only when it is
sure. A picture may be up to 64 megapixels and 50 MB. Files that cannot be read are reported on
standard error, the rest are still read, and the exit status is 2.

  hilo dice photo throw.jpg
  hilo dice photo *.jpg --json --annotate seen
"""

import argparse
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

from hilo_device.cli import FAILED
from hilo_device.cli.output import complain
from hilo_device.errors import HiloError
from hilo_device.texts.camera import refusal_line

if TYPE_CHECKING:
    from hilo_device.vision.detection import Detection


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a JPEG, PNG or other picture")
    parser.add_argument(
        "--json",
        action="store_true",
        help='print {"file": ..., "dice": [{"colour": "red", "value": 5}, ...], "sure": true}',
    )
    parser.add_argument(
        "--annotate", type=Path, metavar="DIR", help="save copies here, with what was seen drawn on"
    )


def run(args: argparse.Namespace) -> int:
    try:
        from hilo_device.vision import pictures
        from hilo_device.vision.detection import DiceDetector
    except ImportError as error:
        raise HiloError(
            f"reading pictures needs the camera extra: pip install '.[camera]' ({error})"
        ) from None
    detector, status = DiceDetector(), 0
    taken = {Path(os.path.realpath(file)) for file in args.files}
    for file in args.files:
        try:
            picture = pictures.load(Path(file))
            detection = detector.detect(picture)
            print(_line(file, detection, args.json), flush=True)
            if args.annotate:
                copy = _free_name(args.annotate, Path(file).stem, taken)
                caption = refusal_line(detection.doubt) if detection.doubt else "Sure"
                pictures.save(copy, pictures.annotated(picture, detection, caption))
        except HiloError as error:
            complain(str(error))
            status = FAILED
    return status


def _line(file: str, detection: "Detection", as_json: bool) -> str:
    from hilo_device.vision.colours import name

    if as_json:
        dice = [{"colour": name(die.colour), "value": die.value} for die in detection.dice]
        return json.dumps({"file": file, "dice": dice, "sure": detection.doubt is None})
    seen = ", ".join(f"{name(die.colour)} {die.value}" for die in detection.dice) or "nothing"
    shown = file.encode(errors="replace").decode()  # a file's name need not be valid text
    return f"{shown}: {seen}" + (
        f" (not sure: {refusal_line(detection.doubt).lower()})" if detection.doubt else ""
    )


def _free_name(folder: Path, stem: str, taken: set[Path]) -> Path:
    """A path for an annotated copy that overwrites no photograph and no earlier copy."""
    path, number = folder / f"{stem}.seen.png", 1
    while path.resolve() in taken:
        number += 1
        path = folder / f"{stem}-{number}.seen.png"
    taken.add(path.resolve())
    return path

"""Score the camera reader on folders of labelled photographs.

Each folder holds its pictures and a labels.jsonl, with a line for each picture:

    {"file": "a.jpg", "dice": [{"colour": "red", "value": 5, "box": [left, top, right, bottom]}]}

Colours and boxes are optional. Tune on the odd lines only, so that the even lines stay a fair test.
"""

import argparse
import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from benchmarks.alterations import ALTERATIONS
from hilo_device.errors import HiloError
from hilo_device.texts.camera import refusal_line
from hilo_device.vision import colours, pictures
from hilo_device.vision.detection import Detection, DiceDetector
from hilo_device.vision.reading import Die

Zoom = tuple[float, float]  # across and down, from the labelled file to the picture read
HALVES = {"odd": slice(0, None, 2), "even": slice(1, None, 2)}
SHARES = {  # a row's name: what is counted, and out of what
    "red and white dice, value right": ("value", "dice"),
    "red and white dice, colour right": ("colour", "dice"),
    "pictures wholly right": ("right", "pictures"),
    "  and in every colour too": ("right in colour", "with colours"),
    "pictures sure and right": ("sure and right", "pictures"),
    "sure pictures that are wrong": ("sure but wrong", "sure"),
}


def match_dice(labels: list[dict], dice: tuple[Die, ...], zoom: Zoom) -> list[Die | None]:
    """The die seen for each label: by its box if it has one, and otherwise by its value."""
    left, found = list(dice), []
    for label in labels:
        if "box" in label:
            x0, y0, x1, y1 = (edge * by for edge, by in zip(label["box"], zoom * 2, strict=True))
            near = [die for die in left if x0 <= die.at.real <= x1 and y0 <= die.at.imag <= y1]
            near.sort(key=lambda die: abs(die.at - complex(x0 + x1, y0 + y1) / 2))
        else:
            near = [die for die in left if die.value == label["value"]]
            near.sort(key=lambda die: colours.name(die.colour) != label.get("colour"))
        found.append(near[0] if near else None)
        if near:
            left.remove(near[0])
    return found


def score_picture(labels: list[dict], detection: Detection, zoom: Zoom = (1, 1)) -> Counter:
    """A picture is wholly right when every die of any colour has its value, and none is extra."""
    tally = Counter(pictures=1)
    right = in_colour = len(labels) == len(detection.dice)
    for label, die in zip(labels, match_dice(labels, detection.dice, zoom), strict=True):
        value = die is not None and die.value == label["value"]
        colour = die is not None and colours.name(die.colour) == label.get("colour")
        right, in_colour = right and value, in_colour and value and colour
        if label.get("colour") in ("red", "white"):
            tally.update(dice=1, value=int(value), colour=int(colour))
    sure = detection.doubt is None
    tally.update(right=int(right), sure=int(sure))
    tally.update({"sure and right": int(sure and right), "sure but wrong": int(sure and not right)})
    if all("colour" in label for label in labels):
        tally.update({"with colours": 1, "right in colour": int(in_colour)})
    return tally


def score(
    detector: DiceDetector, folder: Path, lines: list[dict], verbose: bool, alteration: str = ""
) -> Counter:
    tally = Counter()
    for line in lines:
        picture = pictures.load(folder / line["file"])
        with Image.open(folder / line["file"]) as original:
            width, height = np.multiply(
                picture.shape[1::-1], max(original.size) / max(picture.shape)
            )
        if alteration:
            picture = ALTERATIONS[alteration](picture)
        detection = detector.detect(picture)
        zoom = picture.shape[1] / width, picture.shape[0] / height
        tally.update(counts := score_picture(line["dice"], detection, zoom))
        if verbose and not counts["sure and right"]:
            verdict = "right" if counts["right"] else "WRONG"
            why = refusal_line(detection.doubt) if detection.doubt else "SURE"
            print(f"    {line['file']} {alteration}: {verdict}, {why}")
    return tally


def frame_times(detector: DiceDetector, folder: Path, lines: list[dict]) -> list[float]:
    """CPU milliseconds for each picture, once fitted into a 640x480 frame."""
    times = []
    for line in [lines[0], *lines]:
        picture = pictures.load(folder / line["file"])
        zoom = min(640 / picture.shape[1], 480 / picture.shape[0])
        frame = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        below, beside = 480 - frame.shape[0], 640 - frame.shape[1]
        frame = cv2.copyMakeBorder(frame, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        start = time.process_time()
        detector.detect(frame)
        times.append((time.process_time() - start) * 1000)
    return times[1:]  # the first sets the networks up


def report(detector: DiceDetector, folder: Path, tune: bool, altered: bool) -> None:
    text = (folder / "labels.jsonl").read_text("utf-8-sig")
    lines = [json.loads(line) for line in text.splitlines() if line.strip()]
    halves = ["odd"] if tune else list(HALVES)

    def scores(alteration: str = "") -> list[Counter]:
        return [score(detector, folder, lines[HALVES[half]], tune, alteration) for half in halves]

    def show(row: str, tallies: list[Counter], part: str, whole: str) -> None:
        if any(tally[whole] for tally in tallies):
            cells = (f"{t[part]}/{t[whole]} {t[part] / (t[whole] or 1):6.1%}" for t in tallies)
            print(f"  {row:34}" + "".join(f"{cell:>18}" for cell in cells), flush=True)

    print(f"{folder.name:36}" + "".join(f"{half + ' lines':>18}" for half in halves))
    tallies = scores()
    for row, (part, whole) in SHARES.items():
        show(row, tallies, part, whole)
    for alteration in ALTERATIONS if altered else ():
        tallies = scores(alteration)
        show(f"{alteration}: sure and right", tallies, "sure and right", "pictures")
        if any(tally["sure but wrong"] for tally in tallies):
            show("  sure but wrong", tallies, "sure but wrong", "sure")
    times = frame_times(detector, folder, lines)
    print(f"  CPU ms a 640x480 frame: median {statistics.median(times):.1f}, most {max(times):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.photos",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--tune", action="store_true", help="odd lines only, listing the misses")
    parser.add_argument(
        "--altered", action="store_true", help=f"score them again: {', '.join(ALTERATIONS)}"
    )
    args = parser.parse_args()
    detector = DiceDetector()
    for folder in args.folders:
        try:
            report(detector, folder, args.tune, args.altered)
        except (OSError, HiloError) as error:
            sys.exit(str(error))
        except (ValueError, KeyError, IndexError) as error:
            sys.exit(f"{folder / 'labels.jsonl'} is not as --help describes: {error!r}")


if __name__ == "__main__":
    main()

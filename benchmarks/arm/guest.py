"""Runs in the emulator, where a nanosecond of CPU time is one instruction.

`python -m benchmarks.arm.guest TASK FILE` prints JSON. FILE holds the task's arguments, pickled.
"""

import json
import os
import pickle
import sys
import time
from pathlib import Path

from benchmarks.arm import model


def tv(boards: list) -> list[float]:
    """Instructions for each frame."""
    from benchmarks.tv import frame_times
    from hilo_device.hal.screen import SMALL_MODE

    return [milliseconds * 1e6 for milliseconds in frame_times(boards, SMALL_MODE)]


def camera(before: object, after: object) -> dict[str, object]:
    """One throw, on a clock that runs as the modelled Pi's would."""
    from hilo_device.hal.readers.camera_feeds import RATE
    from hilo_device.vision.detection import DiceDetector
    from hilo_device.vision.throws import Watcher

    watcher, now = Watcher(DiceDetector()), 0.0
    for picture in (before, after):  # the first only shows it the tray
        at_rest, counts, verdict = now, [], None
        while verdict is None:
            began = time.process_time_ns()
            verdict = watcher.watch(picture, now, 1)
            counts.append(time.process_time_ns() - began)
            now += max(1 / RATE, model.seconds(counts[-1]))
    roll = [*verdict.outcome.white, verdict.outcome.red]
    began = time.process_time_ns()
    watcher.read_again()
    reading = time.process_time_ns() - began
    return {"look": min(counts), "reading": reading, "seconds": now - at_rest, "roll": roll}


if __name__ == "__main__":
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # unpickling may import it
    task = {"tv": tv, "camera": camera}[sys.argv[1]]
    print(json.dumps(task(*pickle.loads(Path(sys.argv[2]).read_bytes()))))

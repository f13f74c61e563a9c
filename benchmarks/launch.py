"""`hilo run`, watched from inside: `python -m benchmarks.launch TASK DEVICES HILO-WORDS...`.

With the task "start" it prints the time and its CPU time as the first frame ends, and stops dead.
With "night" it plays a game of each kind, again and again, and prints the peak memory after each
time, as JSON. DEVICES is from `no_pi`, or empty on a Pi.
"""

import os
import sys
import time
from pathlib import Path

from benchmarks import no_pi
from hilo_device import cli
from hilo_device.cli import commands

REPEATS = 10
ATTRACT_SECONDS = 60  # long enough for its slides, a game and the invitation
HEAVY = ("pygame", "numpy", "bleak", "cv2")


def stop_at_first_frame() -> None:
    from hilo_device.hal.oled.driver import Oled

    show = Oled.show

    def show_and_stop(oled: Oled, frame: object) -> None:
        show(oled, frame)
        if frame:
            print(time.monotonic(), time.process_time(), flush=True)
            os._exit(0)

    Oled.show = show_and_stop


def play_a_night() -> None:
    import json
    import threading
    from random import Random

    from benchmarks.games import GAMES, streak
    from benchmarks.hands import Hands, SkippingClock
    from hilo_device.app.loop import Loop
    from hilo_device.cli import run
    from tests.support import people as do

    def peak_bytes() -> int:
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024

    def night(hands: Hands) -> None:
        try:
            peaks, waits = [], hands.loop.console.context.settings.idle
            for seed in range(REPEATS):
                for game in (*GAMES.values(), streak):
                    hands.wait(1)
                    game(hands, Random(seed))
                if not peaks:
                    hands.wait(waits.move_after + ATTRACT_SECONDS)
                    assert do.drawn(hands).output.attract
                    hands.wait(waits.blank_after)
                    assert do.drawn(hands).output.asleep
                    hands.press("guess")
                peaks.append(peak_bytes())
            assert not sys.modules.keys() & HEAVY
            print(json.dumps(peaks))
        finally:
            hands.loop.devices.inbox.put(None)

    def run_with_players(loop: Loop) -> None:
        threading.Thread(target=night, args=[Hands(loop)], daemon=True).start()
        serve(loop)

    serve = Loop.run
    Loop.run, run.SystemClock = run_with_players, SkippingClock


def main(task: str, devices: str, *words: str) -> int:
    load = commands._load

    def load_and_prepare(name: str) -> object:
        module = load(name)  # first, so that modules are imported just as on a table
        if devices:
            no_pi.pretend(Path(devices))
        {"start": stop_at_first_frame, "night": play_a_night}[task]()
        return module

    commands._load = load_and_prepare
    return cli.main(words)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

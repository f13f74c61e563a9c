"""The firmware in a process of its own, and a cable from it to the table's real serial reader."""

import json
import os
import shutil
import subprocess
import sys
import tty
from pathlib import Path

from firmware.dice_reader import pins
from firmware.dice_reader.flash import CHECK, OLDEST
from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.events import Thrown
from hilo_device.hal.readers.pico import PicoReader
from hilo_device.sim.device import PtyCable
from tests.support.usb import waiting_bytes


def find_micropython():
    """None unless it is one that the dice could be flashed on: older ones lack what they use."""
    path = os.environ.get("HILO_MICROPYTHON") or shutil.which("micropython")
    if path and subprocess.run([path, "-c", CHECK], capture_output=True).returncode == 0:
        return path
    return None


FIRMWARE = Path(pins.__file__).parent
MICROPYTHON = find_micropython()
NO_MICROPYTHON = "no MicroPython {}.{} or later".format(*OLDEST)
INTERPRETER = [MICROPYTHON] if MICROPYTHON else [sys.executable, "-S"]

# Which of pins.GROUPS are lit, for each thing that a die can show.
PATTERNS = {
    (1, 0, 0, 0): 1,
    (0, 1, 0, 0): 2,
    (1, 1, 0, 0): 3,
    (0, 1, 1, 0): 4,
    (1, 1, 1, 0): 5,
    (0, 1, 1, 1): 6,
    (1, 0, 0, 1): "dash",
    (0, 0, 0, 1): "open",
}


class Board:
    """A Pico. `flash` is a folder that outlives its power; a `seed` of None is real entropy."""

    def __init__(self, flash, seed=1, pace=5):
        self.flash, self.seed, self.pace = flash, seed, pace
        self.inputs = {}
        self.drawn = []  # every roll that its entropy has stood for
        self.process = None
        self.power_on()

    def power_on(self):
        self.usb, port = os.openpty()
        tty.setraw(port)
        orders, self._orders = os.pipe()
        reports_in, reports = os.pipe()
        self._reports = os.fdopen(reports_in, "rb")
        self.seed = self.seed and self.seed + 1
        arguments = [FIRMWARE, orders, reports, self.seed or ""]
        self.process = subprocess.Popen(
            [*INTERPRETER, Path(__file__).with_name("board.py"), *map(str, arguments)],
            stdin=port,
            stdout=port,
            pass_fds=(orders, reports),
            cwd=self.flash,
        )
        for fd in (port, orders, reports):
            os.close(fd)

    def power_off(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None
            self._reports.close()
            os.close(self._orders)
            os.close(self.usb)

    def run(self, ms):
        """Let time pass, and return what the board sent."""
        order = {"ms": ms, "pace": self.pace, "pins": self.inputs}
        os.write(self._orders, json.dumps(order).encode().ljust(100))
        line = self._reports.readline()
        assert line, f"the firmware stopped: {waiting_bytes(self.usb).decode(errors='replace')}"
        self.report = json.loads(line)
        for byte in self.report["entropy"]:
            if byte < 216:
                self.drawn.append((byte // 36 + 1, byte % 36 // 6 + 1, byte % 6 + 1))
        return waiting_bytes(self.usb)

    def hold(self, down=True):
        self.inputs[pins.BUTTON] = int(not down)

    @property
    def shown(self):
        levels = self.report["pins"]
        return tuple(PATTERNS[tuple(levels[str(pin)] for pin in die)] for die in pins.DICE)


class Rig:
    """Board, cable and `PicoReader` on one virtual clock. The cable may spoil what it carries."""

    def __init__(self, board, spoil_up=bytes, spoil_down=bytes):
        self.board, self.spoil_up, self.spoil_down = board, spoil_up, spoil_down
        self.clock = VirtualClock()
        self.cable = PtyCable()
        self.cable.plug()
        self.events = []
        self.sent = b""  # by the board in the last tick, before any spoiling
        self.reader = PicoReader(self.cable, self.clock, self.events.append)

    @property
    def thrown(self):
        return [event for event in self.events if isinstance(event, Thrown)]

    def tick(self):
        self.clock.time += 0.1
        self.reader.step()
        if self.cable.far_end is not None:
            down = self.spoil_down(waiting_bytes(self.cable.far_end))
            if down and self.board.process:
                os.write(self.board.usb, down)
        self.sent = self.board.run(100) if self.board.process else b""
        self.cable.write(self.spoil_up(self.sent))
        self.reader.step()

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.tick()

    def press(self):
        self.board.hold()
        self.tick()
        self.board.hold(False)

    def throw(self):
        self.press()
        self.wait(1.3)

    def restart_table(self):
        self.reader.close()
        self.events.clear()
        self.reader = PicoReader(self.cable, self.clock, self.events.append)

    def close(self):
        self.reader.close()
        self.cable.unplug()
        self.board.power_off()

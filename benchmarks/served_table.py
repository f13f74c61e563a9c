"""`hilo run` with phones on, worked from outside: `python -m benchmarks.served_table FOLDER ...`.

Each line of input names a method of `Remote`, and is answered with a line of JSON.
"""

import json
import sys
import threading
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from random import Random

from PIL.Image import Image

from benchmarks.hands import PATIENCE, SkippingClock
from benchmarks.latency import chatter
from benchmarks.wires import Wire, each_frame, open_buses, sleep_until
from hilo_device import cli
from hilo_device.app.devices import Devices, PhonePlace
from hilo_device.app.loop import TALLY_WITHIN, Loop
from hilo_device.app.parts import Parts, wire_parts
from hilo_device.app.tv import board_painter
from hilo_device.cli import run
from hilo_device.console.console import DOUBLE_TAP
from hilo_device.console.screens import Screen
from hilo_device.games.dice.scenes.all_bets import PhonesBetting
from hilo_device.hal.events import Gesture
from hilo_device.hal.hdmi import Hdmi
from hilo_device.hal.mock_pins import MockPins
from hilo_device.hal.network import NetworkState, SystemNetwork
from hilo_device.table.limits import Limit
from hilo_device.views import oled

HOST = "127.0.0.1"
HELD, APART = 0.06, (0.07, 0.1)  # seconds: a quick finger


class BlockingWire(Wire):
    """A write lasts until its last byte has crossed, as on a Pi."""

    def command(self, *command: int) -> None:
        super().command(*command)
        self.drain()

    def data(self, data: bytes) -> None:
        super().data(data)
        self.drain()


class Remote:
    """Puts stand-ins where the table meets the outside, and works it through them."""

    def __init__(self, folder: Path, devices: Path | None, opened: ExitStack) -> None:
        self._folder, self._devices, self._opened = folder, devices, opened
        self._clock, self._chance = SkippingClock(), Random(0)
        self._pins = MockPins(self._clock)
        self._sent: SimpleQueue[tuple[float, Screen]] | None = None
        real_devices, serve, draw = run.real_devices, Loop.run, oled.draw

        def draw_and_label(screen: Screen) -> Image:
            (frame := draw(screen)).info["screen"] = screen
            return frame

        def listen_and_serve(loop: Loop) -> None:
            self._loop = loop
            threading.Thread(target=self._listen, daemon=True).start()
            serve(loop)

        Loop.run, oled.draw = listen_and_serve, draw_and_label
        run.real_devices = lambda *args: self._on_loopback(real_devices(*args))
        run.SystemClock, run.open_parts = lambda: self._clock, self._open_parts
        run.open_tv = lambda _, __, post: Hdmi(board_painter, post, folder / "connectors")
        opened.enter_context(each_frame(self._frame_sent))

    def invitation(self) -> tuple[str, str] | None:
        invitation = self._loop.console.context.phones.invitation
        return invitation and (invitation.address, invitation.code)

    def owner_code(self) -> str:
        return self._loop.owner.access.new_code()

    def faults(self) -> int:
        return self._loop.bugs + len(self._loop.console.context.faults)

    def allow_quick_games(self) -> None:
        """A phone may usually start and end too few in a minute for a median."""
        Limit.GAME.a_minute = Limit.GAME.a_game

    def presses(self, count: int) -> list[float]:
        """Open the list of seats, and go down it. Milliseconds for each press."""
        time.sleep(DOUBLE_TAP + self._chance.uniform(0, TALLY_WITHIN))  # at any point of its cycle
        assert isinstance(self._loop.console.scene, PhonesBetting)
        times = [self._timed_press("higher" if row else "lower", row) for row in range(count)]
        for kind in ("press", "release"):
            self._loop.devices.inbox.put(Gesture("back", kind, self._clock.now()))
        return times

    def _timed_press(self, button: str, row: int) -> float:
        pin = self._pins.pin(self._loop.table.settings.buttons.fitted[button])
        self._sent = sent = SimpleQueue()
        began = time.monotonic() + self._chance.uniform(*APART)
        chatter(pin, began)
        chosen = -1
        while chosen < row:  # a frame of the phones' bets may go out first
            ended, screen = sent.get(timeout=PATIENCE)
            chosen = getattr(screen.body, "chosen", -1)
        self._sent = None
        sleep_until(began + HELD)
        pin.drive_high()
        return (ended - began) * 1000

    def _frame_sent(self, frame: Image) -> None:
        if sent := self._sent:
            sent.put((self._wire.free_at, frame.info["screen"]))

    def _open_parts(self, settings, clock, post) -> Parts:
        bus = self._opened.enter_context(open_buses(settings.display, self._devices))
        self._wire = BlockingWire(bus.ours, bool(self._devices), settings.display.bus == "spi")
        return wire_parts(
            settings, clock, post, self._pins, [lambda: self._wire], True, ExitStack()
        )

    def _on_loopback(self, devices: Devices) -> Devices:
        state = self._folder / "state.json"
        state.write_text(NetworkState(on=True, address=HOST).to_json())
        network = SystemNetwork(self._folder / "network", state)
        return replace(devices, phones=PhonePlace(HOST, 0, devices.phones.socket, network))

    def _listen(self) -> None:
        try:
            for name, *arguments in map(json.loads, sys.stdin):
                print(json.dumps(getattr(self, name)(*arguments)), flush=True)
        finally:
            self._loop.devices.inbox.put(None)


def main(folder: str, devices: str, *words: str) -> int:
    with ExitStack() as opened:
        Remote(Path(folder), Path(devices) if devices else None, opened)
        return cli.main(words)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

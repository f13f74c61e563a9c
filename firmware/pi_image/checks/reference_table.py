"""A simulated table that gets the same presses as the emulated Pi. Their OLEDs must match."""

import base64
import io
import tarfile
import tempfile
from pathlib import Path

from firmware.pi_image.checks.emulator import Pi
from hilo_device.app.upgrades import start_upgrades
from hilo_device.console.scenes.home import GoOn
from hilo_device.games.cards.scenes.turn import Guessing
from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.date import FROM_CHIP_OR_OWNER, FROM_NETWORK
from hilo_device.hal.upgrades import Places
from hilo_device.settings.model import BASIC, Settings
from hilo_device.sim.driver import TableDriver

NOTICE = 4  # seconds for a passing notice to go
AT_HOME = ("higher", "guess")  # the answer to a new table's question


class ReferenceTable:
    def __init__(
        self, pi: Pi, stored: str = "", settings: Settings = BASIC, offered: str = ""
    ) -> None:
        """`stored` is from `records_of`. `offered` is a version that waits on the HILO drive."""
        self.pi = pi
        date, *marks = pi.sh(f"date +%s; ls {FROM_NETWORK} {FROM_CHIP_OR_OWNER} 2>&-; true").split()
        clock = VirtualClock()
        clock.date_at_zero = int(date) - clock.now()
        data = unpacked(pi, stored)
        self.table = TableDriver(settings, data, clock=clock, new=True, no_clock=not marks)
        drive = unpacked(pi, "")
        if offered:
            (drive / f"hilo-table-{offered}-upgrade.zip").touch()
        start_upgrades(self.table.loop, places=Places(drive, drive, drive / "no", drive / "no"))
        self.table.wait(NOTICE)

    @classmethod
    def at_home(cls, pi: Pi, settings: Settings = BASIC) -> "ReferenceTable":
        """Answer the question of the first start on both tables."""
        reference = cls(pi, settings=settings)
        reference.check_same_picture()
        reference.press(*AT_HOME)
        return reference

    @classmethod
    def at_start_of_turn(cls, pi: Pi, settings: Settings = BASIC) -> "ReferenceTable":
        """A copy of the Pi's game, in which a turn has just begun."""
        reference = cls(pi, records_of(pi), settings)
        for _ in ("Is it a new night?", "Go on?", "the last result, which it shows again"):
            if not isinstance(reference.table.loop.console.scene, Guessing):
                reference.table.press("guess")
        reference.check_same_picture()
        return reference

    @classmethod
    def at_go_on(cls, pi: Pi, settings: Settings = BASIC) -> "ReferenceTable":
        """A copy of a Pi that has just started in a game. With no date, it asks about the night."""
        reference = cls(pi, records_of(pi), settings)
        reference.check_same_picture()
        if not isinstance(reference.table.loop.console.scene, GoOn):
            reference.press("guess")
        return reference

    def check_same_picture(self) -> None:
        self.table.wait(NOTICE)
        self.pi.wait_for_picture(self.table.picture(), seconds=60)

    def press(self, *buttons: str) -> None:
        for button in buttons:
            self.press_quickly(button)
            self.check_same_picture()

    def press_quickly(self, *buttons: str) -> None:
        """With no look at the screens between, as one of them may be counting down."""
        self.pi.press(*buttons)
        self.table.press(*buttons)

    def guess_wrong(self) -> None:
        """Guess a rank beside the cursor that the card is not. The dealer answers truly."""
        scene = self.table.loop.console.scene
        step = 1 if scene.ranks[scene.at + 1] != self.card else -1
        answer = "higher" if self.card > scene.ranks[scene.at + step] else "lower"
        self.press("higher" if step > 0 else "lower")
        self.press_quickly("guess", answer)
        self.check_same_picture()

    @property
    def card(self) -> int:
        return self.table.loop.table.state.play.hidden

    def open_owners_menu(self) -> None:
        self.pi.press("guess", seconds=1)
        self.table.hold("guess")
        self.choose("Owner")

    def go_to(self, label: str) -> None:
        menu = self.table.loop.console.scene
        labels = [item.label for item in menu.items()]
        if steps := (menu.at - labels.index(label)) % len(labels):
            self.press_quickly(*["lower"] * steps)

    def choose(self, label: str) -> None:
        self.go_to(label)
        self.press("guess")


def records_of(pi: Pi) -> str:
    return pi.sh("sleep 1; tar -C /var/lib/hilo -cz . | base64")


def unpacked(pi: Pi, stored: str) -> Path:
    """A new data folder on this computer, with what `records_of` gave, if anything."""
    data = Path(tempfile.mkdtemp(dir=pi.card.folder))
    if stored:
        with tarfile.open(fileobj=io.BytesIO(base64.b64decode(stored))) as archive:
            archive.extractall(data, filter="data")
    return data

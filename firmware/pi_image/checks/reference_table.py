"""A simulated table that gets the same presses as the emulated Pi. Their OLEDs must match."""

import base64
import io
import tarfile
import tempfile
from pathlib import Path

from firmware.pi_image.checks.emulator import Pi
from hilo_device.games.cards.scenes.turn import Guessing
from hilo_device.settings.model import BASIC, Settings
from hilo_device.sim.driver import TableDriver

NOTICE = 4  # seconds for a passing notice to go
AT_HOME = ("higher", "guess")  # the answer to a new table's question


class ReferenceTable:
    def __init__(self, pi: Pi, stored: str = "", settings: Settings = BASIC) -> None:
        """`stored` is from `records_of`: the Pi's data folder, with the cards that it dealt."""
        self.pi = pi
        self.table = TableDriver(settings, unpacked(pi, stored), new=True)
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
        reference.table.press("guess")  # Go on?
        if not isinstance(reference.table.loop.console.scene, Guessing):
            reference.table.press("guess")  # past the last result, which it shows again
        reference.check_same_picture()
        return reference

    def check_same_picture(self) -> None:
        self.table.wait(NOTICE)
        self.pi.wait_for_picture(self.table.picture(), seconds=180)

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

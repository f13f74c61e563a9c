"""When nobody presses anything, the picture keeps moving so that the OLED does not burn in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import islice

from hilo_device.console import public
from hilo_device.console.board import Board
from hilo_device.console.scene import Scene
from hilo_device.console.screens import NO_KEYS, Drift, Screen
from hilo_device.words import say

DRIFT_EVERY = 3.0
STANDBY_MOVES_EVERY = 60.0
BOARD_SHOWS = 20.0
BOARDS_LAST = 4 * 3600  # seconds; then the TV goes black too, as the bar must have shut
ASLEEP = Board("", asleep=True)


class IdlePictures(ABC):
    """What the screens show in place of the scene, until the next press."""

    attract = False
    due: float  # when `advance` should next be called

    @abstractmethod
    def advance(self, now: float) -> None: ...

    @abstractmethod
    def show(self) -> tuple[Screen, Board]: ...


class ScreenSaver(IdlePictures):
    """A reminder of whose move it is wanders, and the TV keeps its board."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.step = scene, 0
        self.due = scene.context.now + DRIFT_EVERY

    def advance(self, now: float) -> None:
        self.step, self.due = self.step + 1, now + DRIFT_EVERY

    def show(self) -> tuple[Screen, Board]:
        screen = self.scene.screen()
        drifting = Screen(say("Press any button"), Drift(self.step), NO_KEYS, screen.who)
        return drifting, public.board(self.scene, screen.keys)


class Standby(IdlePictures):
    """Dark, but for a small sign that the table is on. It moves, so that no pixel wears."""

    def __init__(self, now: float, boards: Iterator[Board] | None = None) -> None:
        """The TV goes on through `boards` for some hours."""
        self._boards = islice(boards or (), int(BOARDS_LAST / BOARD_SHOWS))
        self.step = -1
        self.advance(now)

    def advance(self, now: float) -> None:
        self._board = next(self._boards, ASLEEP)
        self.attract = not self._board.asleep
        self.step += 1
        self.due = now + (BOARD_SHOWS if self.attract else STANDBY_MOVES_EVERY)

    def show(self) -> tuple[Screen, Board]:
        return Screen(say("Press to play"), Drift(self.step, faint=True), NO_KEYS), self._board

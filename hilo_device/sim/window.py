"""The simulator in a window: clicks and keys work the mock pins, and the panels' RAM is shown."""

import os
import sys
import threading
import time
import warnings
from dataclasses import replace
from typing import TYPE_CHECKING

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("PYGAME_FORCE_SCALE", "photo")  # smooth when the window is resized
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # or SDL would catch SIGTERM itself
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")

import pygame

from hilo_device.hal.events import Button
from hilo_device.hal.ports import Sounder
from hilo_device.hal.speaker import Speaker
from hilo_device.sim import window_scene
from hilo_device.sim.controls import PacedButtons, TypedThrow, arrow_button
from hilo_device.sim.window_scene import SIZE, TABS, TV, WindowState, draw, scene_of
from hilo_device.views.tv import BoardPainter

if TYPE_CHECKING:
    from hilo_device.sim.simulator import Simulator

KEYS: dict[int, Button] = {
    pygame.K_LEFT: "lower",
    pygame.K_RIGHT: "higher",
    pygame.K_SPACE: "guess",
    pygame.K_RETURN: "guess",
    pygame.K_KP_ENTER: "guess",
    pygame.K_p: "peek",
    pygame.K_BACKSPACE: "back",
}
MOUSE = -1  # the key code used for the mouse, when noting which key holds a button down
# SDL video drivers that give no window. kmsdrm would take over a text console, where people expect
# the terminal version.
NOT_A_DESKTOP = ("offscreen", "dummy", "evdev", "kmsdrm")
TUMBLE = 0.4
# Seconds between polls for input, and of no input before polling slows down. pygame's own blocking
# wait wakes every millisecond, which uses more processor time.
BUSY_PAUSE, IDLE_PAUSE, IDLE_AFTER = 0.012, 0.05, 5.0


def has_screen() -> bool:
    """Whether a window can be opened.

    If so, pygame's display is left open, since an X server may restart when its last client leaves.
    """
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        return False  # SDL would print errors while it searched
    try:
        pygame.display.init()
    except pygame.error:
        return False
    if pygame.display.get_driver().lower() in NOT_A_DESKTOP:
        pygame.display.quit()
    return pygame.display.get_init()


def run_window(sim: "Simulator") -> None:
    """Returns when the user quits, or the table stops."""
    pygame.display.init()
    speaker = Speaker(lambda _: None)  # ignore faults: a laptop may well have no sound
    try:
        window = Window(sim, speaker)
        while sim.running and window.step(time.monotonic()):
            window.pause(time.monotonic())
    finally:
        speaker.close()
        pygame.display.quit()


class Window:
    def __init__(self, sim: "Simulator", speaker: Sounder) -> None:
        self._sim = sim
        self._speaker = speaker
        self._buttons = PacedButtons(sim.device)
        self._typed = TypedThrow()
        self._holders: dict[int, Button] = {}
        self._painter = BoardPainter(TV.size)
        self._board = pygame.Surface(TV.size, depth=32)
        self._panels_changed = threading.Event()
        sim.device.watch(self._panels_changed.set)
        self._lit = sim.device.lit
        self._table = scene_of(sim.device, sim.settings)
        self._dice = self._table.dice
        self._tv = not sim.settings.display.enabled
        self._thrown_at = self._used_at = -IDLE_AFTER
        self.shown: WindowState | None = None

        icon = window_scene.arcade_button("guess", 30, lit=True, down=False)
        pygame.display.set_icon(pygame.image.frombytes(icon.tobytes(), icon.size, "RGBA"))
        pygame.display.set_caption("Hi-Lo Table")
        pygame.display.set_allow_screensaver(True)
        with warnings.catch_warnings(action="ignore"):  # pygame warns if there is no GPU
            self._screen = pygame.display.set_mode(SIZE, pygame.SCALED | pygame.RESIZABLE)
        pygame.key.stop_text_input()  # or holding a key opens the system's accent menu

    def step(self, now: float) -> bool:
        """Take what the user did, and show what changed. False once they have quit."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT or (
                event.type == pygame.KEYDOWN and event.key == pygame.K_q
            ):
                return False
            self._used_at = now
            self._handle(event, now)
        self._buttons.advance(now)
        while not self._sim.cues.empty():
            self._speaker.play(*self._sim.cues.get())
        self._paint(now)
        return True

    def pause(self, now: float) -> None:
        busy = now - self._used_at < IDLE_AFTER or (self._tv and self._painter.moving)
        time.sleep(BUSY_PAUSE if busy else IDLE_PAUSE)

    def _handle(self, event: pygame.Event, now: float) -> None:
        if event.type == pygame.KEYDOWN:
            self._key(event, now)
        elif event.type == pygame.KEYUP:
            self._let_go(event.key)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(event.pos, now)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._let_go(MOUSE)
        elif event.type == pygame.WINDOWFOCUSLOST:  # we will never see the keys released
            self._holders.clear()
            self._buttons.release_all()
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self.shown = None

    def _key(self, event: pygame.Event, now: float) -> None:
        if event.key in (pygame.K_LSHIFT, pygame.K_RSHIFT):  # some layouts type digits with Shift
            return
        if throw := self._typed.type(event.unicode):
            self._throw(now, *throw)
        elif event.key in KEYS:
            self._hold(event.key, KEYS[event.key])
        elif event.key in (pygame.K_UP, pygame.K_DOWN):
            self._hold(event.key, arrow_button(event.key == pygame.K_UP, self._sim.board))
        elif event.key == pygame.K_t:
            self._throw(now)
        elif event.key == pygame.K_TAB and not event.mod & (pygame.KMOD_ALT | pygame.KMOD_GUI):
            self._tv = not self._tv

    def _click(self, point: tuple[int, int], now: float) -> None:
        if button := self._table.button_at(point):
            self._hold(MOUSE, button)
        elif self._table.tray.collidepoint(point):
            self._throw(now)
        for tv, tab in TABS.items():
            if tab.collidepoint(point):
                self._tv = tv

    def _hold(self, holder: int, button: Button) -> None:
        self._let_go(holder)
        self._holders[holder] = button
        self._buttons.push(button)

    def _let_go(self, holder: int) -> None:
        button = self._holders.pop(holder, None)
        if button and button not in self._holders.values():
            self._buttons.release(button)

    def _throw(
        self, now: float, white: tuple[int, int] | None = None, red: int | None = None
    ) -> None:
        self._typed.faces = ()
        self._dice, self._thrown_at = self._sim.throw(white, red), now

    def _paint(self, now: float) -> None:
        lit = self._sim.device.lit
        if self._panels_changed.is_set() or lit != self._lit:
            self._panels_changed.clear()
            self._lit, self._table = lit, scene_of(self._sim.device, self._sim.settings)
        scene = replace(
            self._table,
            down=self._buttons.down,
            dice=(*self._typed.faces, 0, 0)[:3] if self._typed.faces else self._dice,
            rolled=min(1.0, (now - self._thrown_at) / TUMBLE),
            tv=self._tv,
        )
        moved = self._tv and self._painter.paint(self._board, self._sim.board, now)
        if scene != self.shown:
            self._screen.blit(draw(scene), (0, 0))
        elif not moved:
            return
        if self._tv:
            self._screen.blit(self._board, TV)
        self.shown = scene
        pygame.display.flip()

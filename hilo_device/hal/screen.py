"""The process that draws on the TV. `hal.hdmi` starts it, and sends a painter and then views."""

import contextlib
import os
import sys
import time
from multiprocessing.connection import Connection

import pygame

from hilo_device.hal.faults import Fault
from hilo_device.hal.hdmi import Painter, ScreenFault

LARGEST = (1920, 1080)  # a 4K TV scales this up itself; a Pi is too slow to draw in 4K
# 1080p would leave a Zero 2 W or a Pi 3 A+ too little memory for the camera and the phones.
SMALL_MODE, SMALL_MEMORY = (1280, 720), 512 * 2**20
FRAME = 1 / 60
UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def open_screen() -> pygame.Surface:
    # Otherwise SDL swallows SIGTERM, and stopping the service hangs.
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    # Otherwise SDL turns off the console's keyboard, Ctrl-C included, and it stays off if this
    # process is killed.
    os.environ["SDL_INPUT_LINUX_KEEP_KBD"] = "1"
    if not getattr(pygame, "IS_CE", False):
        raise ScreenFault(
            Fault.WRONG_PYGAME,
            "pygame has replaced pygame-ce, and cannot draw without a desktop. "
            "Uninstall both, then install pygame-ce",
        )
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        # If SDL cannot reach a screen, it silently picks a driver that draws only to memory. Treat
        # that as a failure.
        if driver in UNSEEN_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error(f'SDL has only its "{driver}" driver')
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        size = best_mode(pygame.display.get_desktop_sizes()[0], pygame.display.list_modes(), memory)
        surface = pygame.display.set_mode(size, pygame.FULLSCREEN)
        pygame.mouse.set_visible(False)
    except pygame.error as error:
        raise ScreenFault(
            Fault.NO_VIDEO_DRIVER,
            f"the screen will not open: {error}. KMSDRM needs the groups video and render, "
            "libgbm, libEGL and libGLESv2, and no other program on the screen",
        ) from None
    return surface


def best_mode(
    native: tuple[int, int], modes: list[tuple[int, int]], memory: int
) -> tuple[int, int]:
    """The screen's own size, unless that is too large and it offers a smaller one."""
    if memory <= SMALL_MEMORY and native[1] >= LARGEST[1] and SMALL_MODE in modes:
        return SMALL_MODE
    fitting = [size for size in (native, *modes) if size[0] <= LARGEST[0] and size[1] <= LARGEST[1]]
    return native if native in fitting else max(fitting, default=native)


def draw_views(pipe: Connection, surface: pygame.Surface, painter: Painter) -> None:
    """Draw each view that the table sends, and then reply. Sleeps while nothing is animated."""
    # On a desktop, repaint twice a second in case the window was covered. A full screen needs no
    # repainting.
    rest = 0.5 if pygame.display.get_driver() in ("x11", "wayland") else None
    view, fresh = pipe.recv(), True
    while True:
        began = time.monotonic()
        if any(event.type == pygame.WINDOWEXPOSED for event in pygame.event.get()):
            painter.invalidate()
        if dirty := painter.paint(surface, view, began):
            pygame.display.update(dirty)
        if fresh:
            pipe.send((None, ""))
        if fresh := pipe.poll(max(0, began + FRAME - time.monotonic()) if painter.moving else rest):
            view = pipe.recv()


def serve(pipe: Connection) -> None:
    """Draw until the table closes the connection. With no painter, only test the screen."""
    with contextlib.suppress(EOFError, ConnectionError):
        make_painter = pipe.recv()
        try:
            surface = open_screen()
        except ScreenFault as error:
            pipe.send((error.fault, str(error)))
            return
        width, height = surface.get_size()
        pipe.send((None, f"{pygame.display.get_driver()} {width}x{height}"))
        if make_painter:
            draw_views(pipe, surface, make_painter((width, height)))


if __name__ == "__main__":
    serve(Connection(int(sys.argv[1])))

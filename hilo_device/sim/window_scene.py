"""The simulator's picture: where everything is in its window, and how to draw it."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import pygame
from PIL import Image, ImageChops, ImageFilter, ImageOps
from pygame import Rect, Surface

from hilo_device.hal.events import Button
from hilo_device.hal.oled.controllers import SIZE as PANEL
from hilo_device.settings.model import Settings
from hilo_device.sim.device import MockDevice
from hilo_device.views.tv import lettering
from hilo_device.views.tv.canvas import SmoothCanvas
from hilo_device.views.tv.props import die
from hilo_device.views.tv.theme import (
    BLACK,
    BRASS,
    FELT,
    FELT_DARK,
    FELT_PRINT,
    GOLD,
    INK,
    IVORY,
    LEATHER,
    MIST,
    NIGHT,
    SLATE,
    WINE,
    Colour,
    mix,
)

Size = tuple[int, int]

WHITE: Colour = (255, 255, 255)
GLASS: Colour = (4, 6, 10)
ENAMEL = mix(WINE, NIGHT, 0.3)
CAPS: dict[Button, tuple[Colour, str]] = {  # each button's colour, and its key on the keyboard
    "back": ((255, 204, 48), "Backspace"),
    "lower": ((70, 160, 255), "←"),
    "guess": ((236, 240, 246), "Space"),
    "higher": ((255, 56, 48), "→"),
    "peek": ((64, 214, 128), "P"),
}
HOW_TO = (
    "LOWER and HIGHER move.",
    "Tap GUESS to choose.",
    "Hold GUESS for the menu,",
    "or to peek when you deal.",
)


def wood(size: Size) -> Image.Image:
    noise = random.Random(7)
    fine, broad = (
        Image.frombytes("L", cells, noise.randbytes(cells[0] * cells[1])).resize(
            size, Image.Resampling.BICUBIC
        )
        for cells in ((7, 300), (3, 22))
    )
    grain = ImageOps.colorize(Image.blend(fine, broad, 0.5), (36, 22, 15), (74, 47, 29))
    return grain.convert("RGBA")


def case(size: Size) -> Image.Image:
    width, height = size
    canvas = SmoothCanvas(1, width, height)
    canvas.box(width, height, 30, mix(ENAMEL, BLACK, 0.55))
    canvas.box(width - 2, height - 10, 29, ENAMEL, mix(ENAMEL, WHITE, 0.14), 1.5, (0, -4))
    canvas.box(width - 20, height - 28, 21, None, mix(BRASS, ENAMEL, 0.25), 1.5, (0, -4))
    for side in (-1, 1):
        x, y = side * (width / 2 - 30), height / 2 - 38
        canvas.disc(6, BRASS, mix(BRASS, BLACK, 0.5), 1, (x, y))
        canvas.stroke([(-3, 2 * side), (3, -2 * side)], mix(BRASS, BLACK, 0.6), 1.5, at=(x, y))
    return canvas.done(12)


def nameplate() -> Image.Image:
    canvas = SmoothCanvas(1, 660, 56)
    canvas.text("HI-LO", 40, mix(ENAMEL, BLACK, 0.6), (0, 2), "slab")
    canvas.text("HI-LO", 40, GOLD, face="slab")
    for side in (-1, 1):
        canvas.shape([(-1, 0.7 * side), (1, 0.7 * side), (0, -side)], GOLD, 9, (side * 88, 0))
        for y, reach in ((-6, 290), (0, 324), (6, 290)):
            canvas.stroke([(side * 114, y), (side * reach, y)], BRASS, 1.5)
    return canvas.done()


def bezel(screen: Size, rim: int) -> Image.Image:
    width, height = screen[0] + 2 * rim, screen[1] + 2 * rim
    canvas = SmoothCanvas(1, width, height)
    canvas.box(width, height, rim, GLASS, mix(SLATE, MIST, 0.16), 2)
    return canvas.done(4)


def housing(size: Size, name: str, hooded: bool) -> Image.Image:
    """A small case for a panel at twice life size, with its name underneath."""
    width, height = size
    canvas = SmoothCanvas(1, width, height)
    canvas.box(width, height, 18, ENAMEL, mix(ENAMEL, WHITE, 0.14), 1.5)
    for step in range(6 if hooded else 1):  # darker and darker boxes suggest a deep hood
        shade = mix(SLATE, BLACK, step / 6) if hooded else GLASS
        canvas.box(width - 12 - 4 * step, height - 34 - 3 * step, 13 - step, shade, at=(0, -11))
    canvas.text(name, 14, GOLD, (0, height / 2 - 15))
    return canvas.done(8)


def beer_mat(size: Size) -> Image.Image:
    width, height = size
    canvas = SmoothCanvas(1, width, height)
    canvas.box(width, height, 18, mix(IVORY, BRASS, 0.16))
    canvas.box(width - 16, height - 16, 12, None, WINE, 1.5)
    canvas.text("How to play", 22, WINE, (0, -54), "slab")
    for row, line in enumerate(HOW_TO):
        canvas.text(line, 18, INK, (0, -20 + row * 25), "plain")
    return canvas.done(5)


def tray(size: Size) -> Image.Image:
    width, height = size
    canvas = SmoothCanvas(1, width, height)
    canvas.box(width, height, 26, LEATHER, mix(LEATHER, WHITE, 0.14), 1.5)
    for step in range(10):
        inset = 26 + 3 * step
        canvas.box(width - inset, height - inset, 16, mix(FELT_DARK, FELT, step / 11))
    canvas.text("Click or press T to throw", 16, FELT_PRINT, (0, height / 2 - 55))
    canvas.text("or type three faces, red last", 14, FELT_PRINT, (0, height / 2 - 35), "plain")
    return canvas.done(8)


def arcade_button(button: Button, radius: int, lit: bool, down: bool) -> Image.Image:
    colour = CAPS[button][0]
    cap = colour if lit else mix(colour, NIGHT, 0.58)
    canvas = SmoothCanvas(1, 2 * radius + 4, 2 * radius + 4)
    canvas.disc(radius, mix(NIGHT, colour, 0.3 if lit else 0.06), mix(SLATE, MIST, 0.3), 1.5)
    size, lift = radius * 0.8, 1 if down else -4
    canvas.disc(size, mix(cap, BLACK, 0.5), at=(0, 1))
    for step in range(16):  # a dome, brightest in the middle
        shade = mix(mix(cap, BLACK, 0.3 if down else 0.14), WHITE, step / (36 if lit else 140))
        canvas.disc(size * (1 - step / 20), shade, at=(0, lift - step * size / 110))
    if point := {"lower": -1, "higher": 1}.get(button):
        arrow = [(-0.6 * point, -1), (-0.6 * point, 1), (point, 0)]
        canvas.shape(arrow, mix(cap, BLACK, 0.55), size * 0.36, (0, lift))
    return canvas.done(11, colour) if lit else canvas.done(4)


def legend(button: Button) -> Image.Image:
    """A button's name, over the key that works it."""
    key = CAPS[button][1]
    canvas = SmoothCanvas(1, 110, 56)
    canvas.text(button.upper(), 19, IVORY, (0, -14))
    width = max(28, lettering.measure(key, 14) + 16)
    canvas.box(width, 21, 5, mix(ENAMEL, BLACK, 0.45), mix(ENAMEL, MIST, 0.4), 1, (0, 13))
    canvas.text(key, 14, MIST, (0, 13))
    return canvas.done()


def tab(name: str, size: Size, chosen: bool) -> Image.Image:
    canvas = SmoothCanvas(1, *size)
    canvas.box(*size, size[1] / 2, GOLD if chosen else NIGHT, None if chosen else BRASS, 1)
    canvas.text(name, 16, INK if chosen else IVORY)
    return canvas.done(3)


def note(text: str) -> Image.Image:
    canvas = SmoothCanvas(1, lettering.measure(text, 15, "plain") + 8, 24)
    canvas.text(text, 15, mix(IVORY, BRASS, 0.4), face="plain")
    return canvas.done()


def glowing(picture: Image.Image, zoom: int) -> Image.Image:
    """A panel's picture as the eye sees it: separate dots of cold light, with a haze."""
    grey = picture.convert("L")
    size = grey.width * zoom, grey.height * zoom
    dots = ImageChops.multiply(grey.resize(size, Image.Resampling.NEAREST), _grid(size, zoom))
    haze = grey.filter(ImageFilter.GaussianBlur(1.6)).point(lambda level: level * 0.42)
    light = ImageChops.screen(dots, haze.resize(size, Image.Resampling.BILINEAR))
    return ImageOps.colorize(light, GLASS, (222, 244, 255), (56, 126, 200))


@cache
def _grid(size: Size, zoom: int) -> Image.Image:
    grid = Image.new("L", size, 255)
    if zoom > 2:
        for x in range(zoom - 1, size[0], zoom):
            grid.paste(190, (x, 0, x + 1, size[1]))
        for y in range(zoom - 1, size[1], zoom):
            grid.paste(190, (0, y, size[0], y + 1))
    return grid


SIZE = (1100, 680)
CASE = Rect(20, 52, 748, 612)
DISPLAY = Rect(74, 144, 640, 320)
TV = Rect(42, 78, 704, 396)
SIDE_BOXES = (Rect(786, 52, 296, 182), Rect(786, 248, 296, 182))
# The table's tab (False) and the TV's (True).
TABS = {False: Rect(24, 12, 96, 28), True: Rect(128, 12, 96, 28)}
BUTTON_ROW, LEGEND_ROW = 538, 614
PLACES: dict[Button, tuple[int, int]] = {  # each button's x and radius
    "back": (112, 32),
    "lower": (250, 44),
    "guess": (394, 49),
    "higher": (538, 44),
    "peek": (676, 32),
}
# Where each die rests: x and y from the middle of the tray, and its angle.
DICE_REST = ((-78, -14, 14), (-4, -42, -9), (72, -8, 24))


@dataclass(frozen=True)
class WindowState:
    """All that the window shows, apart from the TV's picture. Equal values draw the same."""

    display: bytes
    pod: bytes | None  # None if none is fitted
    buttons: tuple[Button, ...]
    lit: frozenset[Button]
    down: frozenset[Button] = frozenset()
    dice: tuple[int, ...] = (2, 4, 5)  # white, white, red; 0 is a face not yet typed
    rolled: float = 1.0  # how far through their tumble the dice are
    tv: bool = False
    tabs: bool = True

    @property
    def tray(self) -> Rect:
        top = SIDE_BOXES[0 if self.pod is None else 1].bottom + 14
        return Rect(SIDE_BOXES[0].left, top, SIDE_BOXES[0].width, CASE.bottom - top)

    def button_at(self, point: tuple[int, int]) -> Button | None:
        for button in self.buttons:
            x, radius = PLACES[button]
            if abs(point[0] - x) <= radius + 6 and -radius <= point[1] - BUTTON_ROW <= 102:
                return button
        return None


def scene_of(device: MockDevice, settings: Settings) -> WindowState:
    fitted = settings.controls
    # A button with no lamp is plain bright plastic, and must not look dead.
    unlamped = {button for button in fitted if button not in settings.lamps.fitted}
    pod = device.picture("pod").tobytes() if settings.pod.enabled else None
    return WindowState(device.picture().tobytes(), pod, fitted, device.lit | unlamped)


def draw(scene: WindowState) -> Surface:
    surface = _background(scene.buttons, scene.pod is not None, scene.tv, tuple(scene.tray)).copy()
    if scene.tv:
        _put(surface, _panel(scene.display, 2), _glass(SIDE_BOXES[0]))
    else:
        surface.blit(_panel(scene.display, DISPLAY.width // PANEL[0]), DISPLAY)
    if scene.pod is not None:
        _put(surface, _panel(scene.pod, 2), _glass(SIDE_BOXES[1]))
    for button in scene.buttons:
        x, radius = PLACES[button]
        cap = _sprite(arcade_button, button, radius, button in scene.lit, button in scene.down)
        _put(surface, cap, (x, BUTTON_ROW))
    _draw_dice(surface, scene)
    if scene.tabs:
        for tv, rect in TABS.items():
            name = "TV" if tv else "Table"
            _put(surface, _sprite(tab, name, rect.size, tv == scene.tv), rect.center)
        hint = _sprite(note, "Tab changes the view  ·  Q quits")
        surface.blit(hint, hint.get_rect(midright=(SIDE_BOXES[0].right, TABS[True].centery)))
    return surface


def _draw_dice(surface: Surface, scene: WindowState) -> None:
    to_go = (1 - scene.rolled) ** 2
    for number, (pips, (x, y, turn)) in enumerate(zip(scene.dice, DICE_REST, strict=True)):
        recipe = die(pips, number == 2, 54)
        face = _sprite(recipe.draw, 1, *recipe.args)
        turned = pygame.transform.rotozoom(face, turn + to_go * (400 - 330 * number), 1)
        across = scene.tray.centerx + x * (1 - to_go / 4)
        down = scene.tray.centery + y + to_go * (scene.tray.height / 2 - 50)
        _put(surface, turned, (round(across), round(down)))


@cache
def _background(
    buttons: tuple[Button, ...], pod: bool, tv: bool, tray_box: tuple[int, int, int, int]
) -> Surface:
    surface = Surface(SIZE, depth=32)
    surface.blit(_sprite(wood, SIZE), (0, 0))
    if pod:
        cable = Rect(
            CASE.right - 4, SIDE_BOXES[1].centery - 5, SIDE_BOXES[1].left - CASE.right + 8, 10
        )
        surface.fill(NIGHT, cable)
        surface.fill(SLATE, cable.inflate(0, -6).move(0, -1))
        _put(
            surface,
            _sprite(housing, SIDE_BOXES[1].size, "DEALER'S POD", True),
            SIDE_BOXES[1].center,
        )
    _put(surface, _sprite(case, CASE.size), CASE.center)
    _put(surface, _sprite(tray, tray_box[2:]), Rect(tray_box).center)
    if tv:
        _put(surface, _sprite(bezel, TV.size, 6), TV.center)
        _put(
            surface,
            _sprite(housing, SIDE_BOXES[0].size, "DISPLAY", False),
            SIDE_BOXES[0].center,
        )
    else:
        _put(surface, _sprite(nameplate), (CASE.centerx, 97))
        _put(surface, _sprite(bezel, DISPLAY.size, 14), DISPLAY.center)
        _put(surface, _sprite(beer_mat, SIDE_BOXES[0].size), SIDE_BOXES[0].center)
    for button in buttons:
        _put(surface, _sprite(legend, button), (PLACES[button][0], LEGEND_ROW))
    return surface


def _glass(box: Rect) -> tuple[int, int]:
    return box.centerx, box.centery - 11


@lru_cache(maxsize=4)
def _panel(picture: bytes, zoom: int) -> Surface:
    return _surface(glowing(Image.frombytes("1", PANEL, picture), zoom))


@cache
def _sprite(paint: Callable[..., Image.Image], *arguments: Any) -> Surface:
    return _surface(paint(*arguments))


def _surface(picture: Image.Image) -> Surface:
    return pygame.image.frombytes(picture.convert("RGBA").tobytes(), picture.size, "RGBA")


def _put(surface: Surface, sprite: Surface, centre: tuple[int, int]) -> None:
    surface.blit(sprite, sprite.get_rect(center=centre))

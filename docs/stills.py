"""Draws the manual's pictures of the simulator, OLED, TV and camera. Run `make pictures`."""

from dataclasses import replace
from pathlib import Path

import pygame
from PIL import Image

from hilo_device.settings.loading import load_settings
from hilo_device.sim import window_scene
from hilo_device.sim.driver import TableDriver
from hilo_device.sim.window_scene import glowing
from hilo_device.views.tv import still
from tests.support import people
from tests.views.tv.played import board_named, celebrating

DOCS = Path(__file__).parent
SEED = 11
ZOOM, GAP = 3, 12


def demo_table():
    return TableDriver(load_settings(DOCS / "examples/demo.toml"), seed=SEED)


def window(scene):
    pygame.font.init()
    surface = window_scene.draw(scene)
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def two_by_two(frames):
    panels = [glowing(frame, ZOOM) for frame in frames]
    across, down = (side + GAP for side in panels[0].size)
    sheet = Image.new("RGB", (2 * across + GAP, 2 * down + GAP), "#3a3f47")
    for at, panel in enumerate(panels):
        sheet.paste(panel, (GAP + at % 2 * across, GAP + at // 2 * down))
    return sheet


def start_cards(table):
    table.press("guess", "guess", "guess")
    table.wait(3)


def peek(table):
    table.down("peek")
    table.wait(1)


def simulator():
    with demo_table() as table:
        start_cards(table)
        table.press("guess")
        peek(table)
        scene = window_scene.scene_of(table.device, table.settings)
        return window(replace(scene, down=frozenset({"peek"})))


def oled_cards():
    with demo_table() as table:
        start_cards(table)
        frames = [table.picture()]
        table.press("guess")
        peek(table)
        frames += [table.picture(), table.picture("pod")]
        table.up("peek")
        table.wait(1)
        table.press("higher", "guess")
        table.wait(3)
        return two_by_two([*frames, table.picture()])


def oled_dice():
    with demo_table() as table:
        table.press("higher", "guess", "lower", "guess", "guess")
        table.wait(3)
        frames = [table.picture()]
        table.press("guess")
        frames.append(table.picture())
        table.press("guess", "guess")
        table.press("higher", "higher", "guess", "guess", "guess")  # the other seat bets on In
        table.press("guess")  # lock
        frames.append(table.picture())
        table.roll(2, 4, 5)
        table.wait(4)
        return two_by_two([*frames, table.picture()])


def tv_cards():
    with demo_table() as table:
        start_cards(table)
        for _ in range(18):
            people.play_turn(table)
        table.wait(3)
        return still(table.board, (1280, 720))


def camera_seen():
    from hilo_device.vision.pictures import annotated
    from tests.support import staging

    tray = staging.tray(staging.FIRST)
    detection = staging.detector().detect(tray)
    assert detection.doubt is None
    return Image.fromarray(annotated(tray, detection, "Sure")[:, :, ::-1])


STILLS = {
    "simulator.png": simulator,
    "oled-cards.png": oled_cards,
    "oled-dice.png": oled_dice,
    "tv-cards.png": tv_cards,
    "tv-dice-full-mat.png": lambda: still(board_named("dice-full-mat"), (1920, 1080)),
    "tv-ending.png": lambda: celebrating("podium-6", 4.45, (1280, 720)),
    "camera-seen.png": camera_seen,
}


def main():
    for name, draw in STILLS.items():
        picture = draw()
        if name.startswith("tv-"):  # a palette keeps these large pictures small
            picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)
        picture.save(DOCS / "pictures" / name, optimize=True)


if __name__ == "__main__":
    main()

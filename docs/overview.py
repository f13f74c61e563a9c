"""Draws the README's picture: one real game on the table, the TV and two phones in Chromium."""

import io
import shutil
import sys
from dataclasses import replace
from queue import Queue

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from docs.stills import DOCS, window
from hilo_device.app.devices import Submission
from hilo_device.games.cards.commands import Answer, Guess
from hilo_device.sim import window_scene
from hilo_device.sim.window_scene import wood
from hilo_device.table.commands import BUTTONS
from hilo_device.views.tv import lettering, still
from tests.support.browser import Guest
from tests.support.served import PATIENCE, Phone, Served, until
from tests.web.conftest import CHROMIUM_FLAGS

FILE = DOCS / "pictures/overview.png"
SEED, TURNS = 4, 6  # after two rounds of three guessers, it is Bo's turn again
SIZE, PHONE = (1800, 560), (390, 760)
BASE, CAPTIONS = 480, 524  # how far down the pictures stand, and the words under them


def submit(table, command):
    results = Queue()
    table.loop.devices.inbox.put(Submission(BUTTONS, command, reply=results.put))
    assert results.get(timeout=PATIENCE), command


def play_turn(table, hit):
    """A wrong first guess, and then the card or its neighbour."""
    card = table.state.play.hidden
    submit(table, Guess(table.game.possible[0 if card > 6 else -1]))
    submit(table, Answer(None))
    submit(table, Guess(card if hit else card + (-1 if card > 6 else 1)))


def screenshot(guest):
    return Image.open(io.BytesIO(guest.page.screenshot())).convert("RGB")


def capture(browser):
    with Served(seed=SEED) as table:
        zoe, bo = (
            Guest(browser, table, PHONE, device_scale_factor=2).sit(name) for name in ("Zoë", "Bo")
        )
        others = [Phone(table).does("sit", name=name) for name in ("Ann", "Cy")]
        zoe.reads("Cy").choose(**{zoe.say["lobby.dealer"]: "Zoë"}).tap(zoe.say("lobby.start"))
        until(lambda: table.state.play)
        for turn in range(TURNS):
            play_turn(table, hit=turn % 2)  # with no two misses in a row, Zoë keeps the deck
        table.wait(2)  # for the last result to reach both phones
        for guest in (zoe, bo):
            guest.goes_on_to(guest.say("cards.left", count=sum(table.game.left)))
        bo.reads(bo.say("cards.guess.you")).pile(7)
        zoe.reads(zoe.say("cards.answer"))
        submit(table, Answer(None))
        bo.reads("Guess again")
        zoe.peek()  # a first look ends the tip
        zoe.button("Hold to see").hover()
        zoe.page.mouse.down()
        zoe.page.locator(".peek [role=img]").wait_for()
        table.wait(3)  # for the table's announcements to pass
        scene = replace(window_scene.scene_of(table.device, table.settings), tabs=False)
        console = window(scene).crop((*window_scene.CASE.topleft, *window_scene.CASE.bottomright))
        pictures = console, still(table.board, (1920, 1080)), screenshot(bo), screenshot(zoe)
        for other in others:
            other.drop()
        return pictures


def compose(console, tv, guesser, dealer):
    sheet = wood(SIZE).convert("RGB")
    pen = ImageDraw.Draw(sheet)

    def place(caption, picture, left, width, rim, radius):
        height = round(picture.height * width / picture.width)
        top = BASE - rim - height
        frame = (left - rim, top - rim, left + width + rim, top + height + rim)
        pen.rounded_rectangle(frame, radius + rim, "#0b0d12", "#4a505a", 2)
        mask = Image.new("L", (width, height))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, width, height), radius, 255)
        sheet.paste(picture.resize(mask.size, Image.Resampling.LANCZOS), (left, top), mask)
        ink = lettering.ink(caption, 32, "bold")
        sheet.paste("#f4ead2", (left + (width - ink.width) // 2, CAPTIONS - ink.height // 2), ink)

    place("The table", console, 20, 450, 0, 16)
    place("The TV", tv, 500, 760, 10, 2)
    place("A guesser", guesser, 1302, 224, 8, 18)
    place("The dealer", dealer, 1556, 224, 8, 18)
    return sheet


def main():
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if path is None:
        return f"Install Chromium to redraw {FILE.name}."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        compose(*capture(browser)).save(FILE, optimize=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())

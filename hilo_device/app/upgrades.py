"""What a table on the image does about upgrades, between its first frame and its first press."""

import time
from collections.abc import Callable, Container
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from hilo_device import __version__
from hilo_device.app.loop import Loop
from hilo_device.console.dialogs import Tell
from hilo_device.errors import HiloError
from hilo_device.hal.events import PartStatus
from hilo_device.hal.faults import Part
from hilo_device.hal.upgrades import (
    PLACES,
    AskRoot,
    Held,
    Places,
    UpgradeResult,
    ask_root,
    given_files,
    is_older,
    named_version,
)
from hilo_device.owner.jobs import PageRequest
from hilo_device.owner.upgrades import Upgrades
from hilo_device.words import say

VITAL = (Part.DISPLAY, Part.STORAGE)  # a new version that loses one of these is not ready
FIRST_REPORTS = 2.0  # seconds for the OLED's thread to say whether its panel answers


def start_upgrades(loop: Loop, ask: AskRoot = ask_root, places: Places = PLACES) -> None:
    console = loop.console

    def on_loop(change: Callable[[], None]) -> None:
        def run() -> None:
            console.advance(loop.devices.clock.now())  # the owner has been waiting, and is not idle
            change()

        loop.devices.inbox.put(PageRequest(run))

    def show_question(held: Held) -> None:
        from hilo_device.console.scenes.upgrade import AskInstall

        under = console.scene.under if isinstance(console.scene, AskInstall) else console.scene
        console.interrupt(AskInstall(under, upgrades, held, needs_pin=True))

    upgrades = Upgrades(ask, places, on_loop, lambda: _vital(console.context.faults), show_question)
    loop.owner.upgrades = upgrades

    def tell_kept() -> None:
        text = say("This is version {version}", version=__version__)
        console.scene = Tell(console.context, console.scene, say("Installed"), text, "gear")

    def tell_failed(version: str) -> None:
        text = say(
            "Version {version} did not start. The old one is back, with all its games.",
            version=version,
        )
        console.scene = Tell(console.context, console.scene, say("Not upgraded"), text)

    def offer(version: str) -> None:
        from hilo_device.console.scenes import upgrade

        console.scene = upgrade.offer(console.scene, upgrades, version)

    news: Callable[[], None]
    if places.on_trial.exists():
        time.sleep(FIRST_REPORTS)
        _pass_trial(loop, ask)
        news = tell_kept
    elif places.fell_back.exists():
        news = partial(tell_failed, places.fell_back.read_text())
    elif version := _newer_on(places.card):
        news = partial(offer, version)
    else:
        return
    if not console.scene.exclusive:
        loop.take(PageRequest(news))


def _newer_on(drive: Path) -> str | None:
    if not (given := given_files(drive)):
        return None
    version = named_version(given[-1])
    return None if version == __version__ or is_older(version) else version


def _pass_trial(loop: Loop, ask: AskRoot) -> None:
    """Wait until this version is kept. Nobody plays before that, as a fallback would undo it."""
    inbox, faults = loop.devices.inbox, set(loop.console.context.faults)
    for event in [inbox.get() for _ in range(inbox.qsize())]:
        inbox.put(event)
        if isinstance(event, PartStatus) and event.fault:
            faults.add(event.part)
    answers: SimpleQueue[UpgradeResult] = SimpleQueue()
    ask({"upgrade": "keep", "faults": _vital(faults)}, answers.put, None)
    if answers.get() is not UpgradeResult.DONE:
        raise HiloError(f"This version failed its trial. Parts at fault: {_vital(faults)}")


def _vital(parts: Container[Part]) -> list[str]:
    return [part.name for part in VITAL if part in parts]

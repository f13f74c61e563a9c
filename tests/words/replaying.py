"""The tours of every screen, played in English and then pressed again in another language."""

from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hilo_device.console.dialogs import Menu, Pick, Tell
from hilo_device.console.public import board
from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.driver import TableDriver
from hilo_device.words import speaking
from tests.support import people as do

ACTIONS = ("down", "up", "wait", "off", "roll", "send", "unplug", "plug")


class Recorder(TableDriver):
    def __init__(self, settings, seed, data, no_clock):
        self.begun_with, self.actions, self._depth = (settings, seed, no_clock), [], 0
        super().__init__(settings, data, seed, no_clock=no_clock)

    def record(self, name, action, *arguments):
        if not self._depth:
            self.actions.append((name, arguments))
        self._depth += 1
        action(self, *arguments)
        self._depth -= 1


for _name in ACTIONS:
    setattr(
        Recorder,
        _name,
        lambda self, *arguments, name=_name: self.record(
            name, getattr(TableDriver, name), *arguments
        ),
    )


@cache
def recorded(tour):
    post = do.post
    with ExitStack() as opened:
        opened.enter_context(patch.object(do, "post", lambda t, *e: t.record("post", post, *e)))

        def start(settings, seed=0, data=None, no_clock=False):
            return opened.enter_context(Recorder(parse_settings(settings), seed, data, no_clock))

        for name, table in tour(start):
            table.actions.append(("stop", (name,)))
        return *table.begun_with, table.actions


def replay(tour, language):
    """The picture at each stop, and every screen and board that was shown or lay one press away."""
    settings, seed, no_clock, actions = recorded(tour)
    pictures, screens, boards, seen = {}, {}, {}, set()
    settings, last = replace(settings, language=language), None
    with (
        TemporaryDirectory() as data,
        TableDriver(settings, Path(data) if no_clock else None, seed, no_clock=no_clock) as table,
    ):
        for name, arguments in actions:
            if name == "stop":
                pictures[arguments[0]] = table.picture(
                    "pod" if arguments == ("pod",) else "display"
                )
            elif name == "post":
                do.post(table, *arguments)
            else:
                getattr(table, name)(*arguments)
            scene = do.scene(table)
            if (screen := do.screen(table)) != last:
                screens[repr(screen)] = last = screen
            boards[table.headline, table.board.detail] = table.board
            if scene not in seen:
                seen.add(scene)
                with speaking(language):
                    for screen in _at_every_place(scene):
                        screens[repr(screen)] = screen
                        other = board(scene, screen.keys)
                        boards[other.headline, other.detail] = other
        assert table.loop.bugs == 0
    return pictures, list(screens.values()), list(boards.values())


def _at_every_place(scene):
    """A list's other items, a dial's other values and a message's other pages."""
    match scene:
        case Menu():
            count = len(scene.items())
        case Pick():
            count = len(scene.dials)
        case Tell():
            count = len(scene.pages)
        case _:
            return
    at = scene.at
    for scene.at in range(count):
        yield scene.screen()
    scene.at = at

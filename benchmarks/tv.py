"""CPU time to paint the TV at 1080p, over whole games and at rest.

Every frame of every animation is painted into memory.
"""

import os
import random
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from multiprocessing import Pipe
from statistics import median
from unittest import mock

import pygame

from benchmarks.figures import Figure, percentile
from benchmarks.games import GAMES
from benchmarks.setting import Setting
from hilo_device.console.board import Board
from hilo_device.games.dice.bodies import Mat
from hilo_device.games.dice.rules import DiceGame, DiceRules
from hilo_device.games.dice.spots import Roll
from hilo_device.hal.screen import FRAME, LARGEST, draw_views
from hilo_device.settings.model import BASIC
from hilo_device.sim.driver import TableDriver
from hilo_device.views.tv import BoardPainter

REST = 3
ATTRACT_SECONDS = 120
PLAYERS = tuple(f"Player {seat}" for seat in range(1, 9))


def played_boards(game: Callable) -> list[Board]:
    """All that a table shows the TV during this game."""
    boards: list[Board] = []
    with TableDriver(BASIC) as table:
        table.watch = lambda: boards.append(table.board)
        table.wait(1)
        game(table, random.Random(0))
    return [board for board, _ in groupby(boards)]


def attract_boards() -> list[Board]:
    """All that an idle table shows the TV in `ATTRACT_SECONDS`, after a game."""
    boards: list[Board] = []
    with TableDriver(replace(BASIC, players=PLAYERS)) as table:
        table.wait(1)
        GAMES["Hi-Lo"](table, random.Random(0))
        table.wait(BASIC.idle.move_after + 1)
        table.watch = lambda: boards.append(table.board)
        table.wait(ATTRACT_SECONDS)
    assert boards[-1].attract
    return [board for board, _ in groupby(boards)]


def full_mat_boards() -> Iterator[Board]:
    """The worst there is: five Casino rounds in which eight players bet on every spot."""
    game = DiceGame.start(dict.fromkeys(PLAYERS, 5000), DiceRules("casino"))
    chance = random.Random(1)
    for _ in range(5):
        for player in PLAYERS:
            for spot in game.rules.spots:
                game = game.bet(player, spot, chance.choice((6, 12, 30)))
                yield Board(f"{player}: bet?", game=game, player=player, body=Mat(spot))
        game = game.lock()
        yield Board("Throw!", game=game)
        first, second, red = (chance.randint(1, 6) for _ in range(3))
        game = game.settle(Roll((first, second), red))
        yield Board("Bets paid", game=game, result=True)


def frame_times(boards: Iterable[Board], size: tuple[int, int] = LARGEST) -> list[float]:
    """Milliseconds for each frame that changed the picture. Every animation runs to its end."""
    painter, surface = BoardPainter(size), pygame.Surface(size, depth=32)
    times, now = [], 0.0
    for board in boards:
        while True:
            now += FRAME
            began = time.process_time()
            if painter.paint(surface, board, now):
                times.append((time.process_time() - began) * 1000)
            if not painter.moving:
                break
    return times


def cpu_at_rest(board: Board) -> float:
    """Milliseconds that the TV's own loop uses in `REST` seconds, once this board is drawn."""
    ours, theirs = Pipe()
    with mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
        pygame.display.init()
    surface = pygame.display.set_mode(LARGEST)

    def draw() -> None:
        with suppress(EOFError):
            draw_views(theirs, surface, BoardPainter(LARGEST))

    thread = threading.Thread(target=draw)
    thread.start()
    with ours:
        ours.send(board)
        ours.recv()
        time.sleep(1)
        cpu = time.pthread_getcpuclockid(thread.ident)
        began = time.clock_gettime(cpu)
        time.sleep(REST)
        used = time.clock_gettime(cpu) - began
    thread.join()
    pygame.display.quit()
    return used * 1000


def measure(_: Setting) -> Iterator[Figure]:
    games = {name: played_boards(game) for name, game in GAMES.items()}
    games["eight players on every spot"] = list(full_mat_boards())
    every = []
    for name, boards in games.items():
        every += (times := frame_times(boards))
        what = f"CPU for a TV frame, {name}, median"
        yield Figure(what, "ms", median(times), most=4, samples=len(times))
    ending = next(board for board in games["Hi-Lo"] if board.podium)
    every += (times := frame_times([games["Hi-Lo"][0], ending]))
    what = "CPU for a TV frame, the winner's celebration, median"
    yield Figure(what, "ms", median(times), most=4, samples=len(times))
    what = "CPU for a TV frame, all those, 99th percentile"
    yield Figure(what, "ms", percentile(every, 99), samples=len(every))
    share = sum(frame_times(attract_boards())) / 1000 / ATTRACT_SECONDS
    yield Figure("CPU for the TV in attract mode", "%", share * 100)
    what = f"CPU for the TV in {REST} s when nothing moves"
    yield Figure(what, "ms", cpu_at_rest(games["Hi-Lo"][len(games["Hi-Lo"]) // 2]), most=0)

"""CPU time to paint the TV at 1080p. Every frame of every animation is painted into memory."""

import random
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from statistics import mean

import pygame

from benchmarks.figures import Figure, percentile
from benchmarks.games import GAMES
from benchmarks.setting import Setting
from hilo_device.console.board import Board
from hilo_device.games.dice.rules import DiceGame, DiceRules
from hilo_device.games.dice.spots import Roll
from hilo_device.hal.screen import FRAME, LARGEST
from hilo_device.settings.model import BASIC
from hilo_device.sim.driver import TableDriver
from hilo_device.views.tv import BoardPainter

ROUNDS = 2
PLAYERS = tuple(f"Player {seat}" for seat in range(1, 9))


def played_boards(game: Callable) -> list[Board]:
    """All that a table shows the TV during this game."""
    boards: list[Board] = []
    with TableDriver(BASIC) as table:
        table.watch = lambda: boards.append(table.board)
        table.wait(1)
        game(table, random.Random(0))
    return [board for board, _ in groupby(boards)]


def full_mat_boards(rounds: int) -> Iterator[Board]:
    """The worst there is: Casino rounds in which eight players bet on every spot."""
    game = DiceGame.start(dict.fromkeys(PLAYERS, 9999), DiceRules("casino"))
    chance = random.Random(1)
    for _ in range(rounds):
        for player in PLAYERS:
            for spot in game.rules.spots:
                game = game.bet(player, spot, chance.choice((6, 12, 30)))
        yield Board("All bets in?", game=game)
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


def measure(_: Setting) -> Iterator[Figure]:
    times = frame_times(board for game in GAMES.values() for board in played_boards(game))
    what, most = "A TV frame, 95th percentile", round(FRAME * 1000, 1)
    yield Figure(what, "ms", percentile(times, 95), most=most, samples=len(times))
    long, usual = (frame_times(full_mat_boards(rounds)) for rounds in (10 * ROUNDS, ROUNDS))
    what = "A TV frame with a full mat, in a game ten times as long, mean"
    yield Figure(what, "ms", mean(long), mean(usual), most_ratio=1.2, samples=len(long))

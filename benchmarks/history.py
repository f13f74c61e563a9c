"""A table that has seen many games, or a long night, beside a new one. The disk is the real one.

Each stored game is one turn long, and a move is timed until it is synced and drawn. A long night is
5,000 rounds, and a long round is six seats' 200 changes of bet; each is set beside its own start.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, as_quick
from benchmarks.setting import Setting
from hilo_device.app.devices import Submission
from hilo_device.engine.moves import Closed
from hilo_device.games.cards.moves import CardsOpened, Dealt, Guessed, Revealed
from hilo_device.games.cards.settings import CardSettings
from hilo_device.games.dice.commands import MOST_CHANGES, SetStakes
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.settings.model import BASIC
from hilo_device.sim.driver import TableDriver
from hilo_device.storage import database
from hilo_device.storage.codec import encode
from hilo_device.storage.journal import Journal
from hilo_device.table.commands import at_seat
from tests.support import people as do

GAMES = 100_000
ROUNDS = 5_000
BETS = MOST_CHANGES
REPEATS = 200
PLAYERS = 4
SETTINGS = BASIC.with_section("dice", DiceSettings(starting_chips=100_000, rounds=0))


def measure(setting: Setting) -> Iterator[Figure]:
    full, empty, night = (setting.scratch / name for name in ("full", "empty", "night"))
    store_games(full, GAMES)
    for folder in (full, empty):
        with TableDriver(SETTINGS, folder) as table:
            _first_round(table)
            for _ in range(20):
                _round(table)
    yield _beside(
        f"Resume with {GAMES:,} stored games", lambda: _resume(full), lambda: _resume(empty)
    )

    with TableDriver(SETTINGS, full) as old, TableDriver(SETTINGS, empty) as new:
        for table in (old, new):
            table.wait(1)
            table.press("guess")
        yield _beside(
            f"A move with {GAMES:,} stored games", lambda: _round(old), lambda: _round(new)
        )

    with TableDriver(SETTINGS, night) as late:
        _first_round(late)
        while do.game(late).rounds < ROUNDS:
            _round(late)
        with TableDriver(SETTINGS, setting.scratch / "early") as early:
            _first_round(early)
            yield _beside(
                f"A move after {ROUNDS:,} dice rounds", lambda: _round(late), lambda: _round(early)
            )
    resumes = [_resume(night) for _ in range(5)]
    yield Figure("Resume that night, median", "ms", median(resumes), samples=len(resumes))
    yield _long_round(setting.scratch)


def store_games(folder: Path, count: int) -> None:
    """Short ones, each of one turn, so that they fit on any card."""
    players = tuple(f"Player {seat}" for seat in range(1, PLAYERS + 1))
    opened = CardsOpened(players, players[0], BASIC.of(CardSettings).rules)
    moves = (opened, Dealt(7), Guessed(7), Revealed(7), Dealt(2), Closed())
    entries = [encode(move, time.time()) for move in moves]
    with closing(Journal(folder)) as journal:
        for stored in range(0, count, 1000):
            journal.write(entries * min(1000, count - stored), {})
    with closing(database.open_to_read(folder / database.NAME)) as connection:
        assert database.last_move(connection)[0] == count


def _beside(what: str, ours: Callable[[], float], baseline: Callable[[], float]) -> Figure:
    return as_quick(what, REPEATS, ours, baseline)


def _long_round(scratch: Path) -> Figure:
    """Six seats bet as often as they may, and the seventh is timed. The eighth never bets."""
    with (
        TableDriver(SETTINGS, scratch / "long round") as late,
        TableDriver(SETTINGS, scratch / "short round") as early,
    ):
        for table in (late, early):
            table.wait(1)
            do.start_dice(table, 8)
        *others, timed, _ = do.game(late).players
        for seat in others:
            _bet(early, seat)
            for _ in range(BETS):
                _bet(late, seat)
        what = f"A bet after {BETS * len(others):,} in one round"
        return _beside(what, lambda: _bet(late, timed), lambda: _bet(early, timed))


def _bet(table: TableDriver, seat: str) -> float:
    """Milliseconds until it is stored and drawn, and every seat has its view."""
    total = do.game(table).stake(seat, "hi") % 2 + 1
    began = time.perf_counter()
    table.loop.devices.inbox.put(Submission(at_seat(seat), SetStakes(seat, {"hi": total})))
    table.loop.step()
    views = [do.views(table).of_seat(player) for player in do.game(table).players]
    took = time.perf_counter() - began
    assert views[0].public.in_play.game.stake(seat, "hi") == total
    return took * 1000


def _resume(folder: Path) -> float:
    """Milliseconds to open the store, replay the game and draw the offer to go on."""
    began = time.perf_counter()
    with TableDriver(SETTINGS, folder) as table:
        took = time.perf_counter() - began
        assert do.game(table).rounds
    return took * 1000


def _first_round(table: TableDriver) -> None:
    table.wait(1)
    do.start_dice(table, PLAYERS)
    do.bet_and_lock(table, *[("hi", 5), ("lo", 5)] * (PLAYERS // 2))
    table.roll(1, 2, 3)


def _round(table: TableDriver) -> float:
    """Lock the same bets, and throw. Milliseconds for each of those, stored and shown."""
    rounds = do.game(table).rounds
    began = time.perf_counter()
    table.press("guess")
    table.roll(3, 4, 1 + rounds % 6)
    took = time.perf_counter() - began
    assert (do.game(table).rounds, table.loop.console.context.faults) == (rounds + 1, {})
    return took * 1000 / 2

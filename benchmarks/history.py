"""A long night of dice: resuming it, and playing on. The disk is the real one.

The night is played rounds stored over and over. It ends with its checkpoint as far behind as it
gets. The resume's baseline is the same table with no checkpoint, which replays every move.
"""

import shutil
import time
import tracemalloc
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from benchmarks.figures import Figure, as_quick
from benchmarks.setting import Setting
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.settings.model import BASIC
from hilo_device.sim.driver import TableDriver
from hilo_device.storage.folder import Folder
from hilo_device.storage.journal import CHECKPOINT_EVERY
from hilo_device.storage.reading import stored_games
from tests.support import people as do

ROUNDS = 5_000
RESUMES, MOVES = 5, 200
PLAYERS = 4
SETTINGS = BASIC.with_section("dice", DiceSettings(starting_chips=100_000, rounds=0))


def measure(setting: Setting) -> Iterator[Figure]:
    night, longer, replayed = (setting.scratch / name for name in ("night", "longer", "replayed"))
    _store_night(night, ROUNDS)
    _store_night(longer, 10 * ROUNDS)
    shutil.copytree(night, replayed)

    def replay() -> float:
        Folder(replayed).checkpoint.unlink(missing_ok=True)
        return _resume(replayed)

    usual = partial(_resume, night)
    what = f"Resume after {ROUNDS:,} dice rounds"
    yield replace(as_quick(what, RESUMES, usual, replay), most_ratio=0.125)
    what = f"Resume after {10 * ROUNDS:,} rounds, beside {ROUNDS:,}"
    yield replace(as_quick(what, RESUMES, partial(_resume, longer), usual), most_ratio=10)
    yield Figure(f"{what}, memory", "MB", _memory(longer), _memory(night), most_ratio=1.2)

    with (
        TableDriver(SETTINGS, night) as late,
        TableDriver(SETTINGS, setting.scratch / "early") as early,
    ):
        late.wait(1)
        late.press("guess")  # yes, go on with the game
        _first_round(early)
        rounds = (partial(_round, table) for table in (late, early))
        yield as_quick(f"A move after {ROUNDS:,} dice rounds", MOVES, *rounds)


def _store_night(folder: Path, rounds: int) -> None:
    with TableDriver(SETTINGS, folder) as table:

        def played_round() -> list:
            before = len(next(stored_games(folder)).moves)
            _round(table)
            return [move for _, move in next(stored_games(folder)).moves[before:]]

        _first_round(table)
        played = [played_round() for _ in range(6)]
        left, copies = max(0, rounds - do.game(table).rounds), cycle(played)
        behind = min(left, (CHECKPOINT_EVERY - 1) // len(played[0]))
        batches, odd = divmod(left - behind, 1000)
        for size in (odd, *[1000] * batches, behind):
            moves = [move for each in islice(copies, size) for move in each]
            table.loop.writer.submit(moves, {}, table.clock.date())


def _resume(folder: Path) -> float:
    """Milliseconds to open the store, bring back the game and draw the offer to go on."""
    began = time.perf_counter()
    with TableDriver(SETTINGS, folder) as table:
        took = time.perf_counter() - began
        assert do.game(table).rounds >= ROUNDS
    return took * 1000


def _memory(folder: Path) -> float:
    """The most that Python allocates while resuming, in megabytes."""
    tracemalloc.start()
    try:
        _resume(folder)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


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
    table.roll(3, 4, 1 if rounds % 2 else 6)  # Lo and Hi by turns, so that nobody goes broke
    took = time.perf_counter() - began
    assert (do.game(table).rounds, table.loop.console.context.faults) == (rounds + 1, {})
    return took * 1000 / 2

"""A table that has stored thousands of whole games beside a new one, in their own processes.

The games are copies of three played ones, with 60 nights and 300 regulars. That is ten times a busy
table's store, and the baseline is an empty one.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmarks.figures import Figure, as_quick
from benchmarks.games import GAMES, PLAYERS
from benchmarks.home_table import at_home
from benchmarks.services import MESSAGE_GAP, NAMES, Services, python
from benchmarks.setting import Setting
from hilo_device.settings.model import BASIC
from hilo_device.settings.writing import as_toml
from hilo_device.sim.driver import TableDriver
from hilo_device.storage import database
from hilo_device.storage.codec import as_text
from hilo_device.storage.journal import Journal
from hilo_device.table.nights import NIGHTS_KEPT, QUARTER, Night
from hilo_device.table.notes import Notes
from hilo_device.table.seats import Seat, SeatKind
from hilo_device.table.standings import LADDER_NIGHTS, MOST_REGULARS, Score, Standings

STORED = 30_000
GAMES_A_NIGHT, DAY = 25, 24 * 3600
STARTS, ENDINGS = 15, 21


def measure(setting: Setting) -> Iterator[Figure]:
    many = f"{STORED:,} whole games"
    folders = setting.scratch / "many games", setting.scratch / "no games"
    store_whole_games(folders[0] / "data", setting.scratch / "originals", STORED)
    config = setting.scratch / "basic.toml"
    config.write_text(as_toml(replace(BASIC, display=setting.panel)))
    starts = (partial(_start, setting, config, at_home(folder / "data")) for folder in folders)
    yield as_quick(f"Start to the first frame, {many}", STARTS, *starts)
    with ExitStack() as opened:
        tables = [Services(setting, folder, opened) for folder in folders]
        for table in tables:
            table.ask("allow_quick_games")
            table.seat(NAMES[:1])
        endings = (partial(_ending, table) for table in tables)
        yield as_quick(f"Ending a game, to the house records, {many}", ENDINGS, *endings)
        assert [table.ask("faults") for table in tables] == [0, 0]


def _regulars(nights: list[Night]) -> Standings:
    """As many as the table keeps, who come in turn. The last of `nights` is tonight."""
    standings, names = Standings(), cycle(f"Regular {n}" for n in range(MOST_REGULARS))
    for night in nights[-LADDER_NIGHTS:]:
        for _ in range(GAMES_A_NIGHT):
            seats = (Seat(name, name, 0, SeatKind.NAMED) for name in islice(names, PLAYERS))
            scores = [Score(seat, points, points > 0, {}) for points, seat in enumerate(seats)]
            standings = standings.with_game(scores, [night])
    return standings


def store_whole_games(folder: Path, scratch: Path, count: int) -> None:
    """One game of each kind is played and then copied, with the notes that so many would leave."""
    with TableDriver(BASIC, scratch) as table:
        for game in GAMES.values():
            table.wait(1)
            game(table, Random(0))
        records = table.loop.table.state.notes.records
    with closing(database.open_to_read(scratch / database.NAME)) as connection:
        games = cycle([database.read_game(connection, 1 + game) for game in range(len(GAMES))])
    nights = [_night(number) for number in range(count // GAMES_A_NIGHT)]
    tonight, *past = reversed(nights[-NIGHTS_KEPT - 1 :])
    standings = _regulars(nights)
    notes = Notes(tonight=tonight, past_nights=tuple(past), records=records, standings=standings)
    with closing(Journal(folder)) as journal:
        for _ in nights:
            journal.write([move for game in islice(games, GAMES_A_NIGHT) for move in game], {})
        journal.write([], as_text(notes.changes_since(Notes())))
    with closing(database.open_to_read(folder / database.NAME)) as connection:
        assert database.last_move(connection)[0] == count


def _night(number: int) -> Night:
    night, began = Night(number), time.time() - (STORED // GAMES_A_NIGHT - number) * DAY
    for game, kind in enumerate(islice(cycle(("cards", "dice", "dice")), GAMES_A_NIGHT)):
        night = night.with_game(kind, PLAYERS, began + game * QUARTER)
    return night


def _start(setting: Setting, config: Path, data: Path) -> float:
    began, run = time.monotonic(), ("run", "--config", config, "--data", data)
    with python("-m", "benchmarks.launch", "start", setting.devices or "", *run) as table:
        return (float(table.stdout.readline().split()[0]) - began) * 1000


def _ending(table: Services) -> float:
    """Milliseconds from the host's tap until the phone has the ending and the records."""
    (phone,), sent = table.phones, table.phones[0].number
    table.start_casino()
    table.move(phone, "stakes", stakes={"lo": 6, "in": 6, "hi": 6})
    table.roll()
    time.sleep((phone.number - sent) * MESSAGE_GAP / 2)  # the other table's turn is as long
    began = time.perf_counter()
    phone.does("end")
    took = time.perf_counter() - began
    assert phone.view["ending"]
    return took * 1000

"""A table that has stored thousands of whole games beside a new one, in their own processes.

The games are copies of three played ones, with 60 nights and 300 regulars. The baseline is an empty
store or, for the standings, 700 games.
"""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmarks.downloads import Browser
from benchmarks.figures import Figure, as_quick
from benchmarks.games import GAMES, PLAYERS
from benchmarks.home_table import at_home
from benchmarks.services import MESSAGE_GAP, NAMES, Services, python
from benchmarks.setting import Setting
from hilo_device.console.scenes.standings import StandingsMenu
from hilo_device.settings.model import BASIC
from hilo_device.settings.writing import as_toml
from hilo_device.sim.driver import TableDriver
from hilo_device.storage import database
from hilo_device.storage.codec import as_text
from hilo_device.storage.journal import Journal
from hilo_device.table.limits import Limit
from hilo_device.table.nights import NIGHTS_KEPT, QUARTER, Night
from hilo_device.table.notes import Notes
from hilo_device.table.seats import Seat, SeatKind
from hilo_device.table.standings import LADDER_NIGHTS, MOST_REGULARS, Score, Standings
from hilo_device.views.oled import draw
from hilo_device.web.server import limits
from tests.web.owner import Visitor

STORED = 30_000
A_FULL_LADDER = 700  # games; with so many, the notes are as large as they ever get
GAMES_A_NIGHT, DAY = 25, 24 * 3600
STARTS, LOADS, LOOKS = 41, 31, 31
ENDINGS = Limit.GAME.a_minute // 2  # a phone may start and end only so many games in a minute


def measure(setting: Setting) -> Iterator[Figure]:
    many = f"{STORED:,} whole games"
    folders = setting.scratch / "many games", setting.scratch / "no games"
    store_whole_games(folders[0] / "data", setting.scratch / "originals", STORED)
    yield from _standings(folders[0] / "data", setting.scratch, many)
    config = setting.scratch / "basic.toml"
    config.write_text(as_toml(replace(BASIC, display=setting.panel)))
    starts = (partial(_start, setting, config, at_home(folder / "data")) for folder in folders)
    yield as_quick(f"Start to the first frame, {many}", STARTS, *starts)
    with ExitStack() as opened:
        tables = [Services(setting, folder, opened) for folder in folders]
        pages = [_owner_page(table) for table in tables]
        yield as_quick(f"Loading the owner's page, {many}", LOADS, *pages)
        for table in tables:
            table.seat(NAMES[:1])
        endings = (partial(_ending, table) for table in tables)
        yield as_quick(f"Ending a game, to the house records, {many}", ENDINGS, *endings)
        assert [table.ask("faults") for table in tables] == [0, 0]


def _standings(full: Path, scratch: Path, many: str) -> Iterator[Figure]:
    """The baseline has as many regulars, as an empty table has no standings to show."""
    store_whole_games(scratch / "few games", scratch / "more originals", min(STORED, A_FULL_LADDER))
    with TableDriver(BASIC, full) as ours, TableDriver(BASIC, scratch / "few games") as few:
        for name, title in (("tonight's standings", "Tonight"), ("the ladder", "Recent weeks")):
            looks = (partial(_look_at, table, title) for table in (ours, few))
            yield as_quick(f"Showing {name}, {many}", LOOKS, *looks)


def _look_at(table: TableDriver, title: str) -> float:
    """Milliseconds from opening the standings' menu until this list is drawn."""
    console = table.loop.console
    began = time.perf_counter()
    menu = StandingsMenu(console.scene)
    (item,) = (item for item in menu.items() if item.label == title)
    screen = item.action().screen()
    draw(screen)
    took = time.perf_counter() - began
    assert screen.body.rows
    return took * 1000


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


def _owner_page(table: Services) -> Callable[[], float]:
    """Returns a function that loads its files and its figures, and gives the milliseconds."""
    owner = Visitor(table)
    owner.enter(table.ask("owner_code"))
    browse = partial(Browser, table.port, {"Cookie": owner.cookie})
    with closing(browse()) as browser:
        paths = browser.load("/owner")

    def load() -> float:
        time.sleep(len(paths) / limits.REQUESTS[0] / 4)  # the rest comes out of the burst
        with closing(browse()) as browser:
            began = time.perf_counter()
            for path in paths:
                browser.fetch(path)
            overview = browser.fetch("/owner/ask", json.dumps({"do": "overview"}))
            took = time.perf_counter() - began
        assert json.loads(overview)["nights"]
        return took * 1000

    return load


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

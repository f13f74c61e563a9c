"""The table and its server, each in its own process as under systemd, and eight phones."""

import json
import os
import select
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.home_table import at_home
from benchmarks.process import ROOT, WATCHDOG_USEC
from benchmarks.setting import Setting
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.settings.model import BASIC
from hilo_device.settings.writing import as_toml
from hilo_device.web.server import limits
from tests.support.served import PATIENCE, Phone, Served, until

SETTINGS = replace(
    BASIC,
    # The balanced payouts let a seat cover every spot, and still set records.
    games={"dice": DiceSettings(starting_chips=9999, rounds=0, paytable="balanced")},
    phones=replace(BASIC.phones, enabled=True),
)
NAMES = ("Ann", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hana")
MESSAGE_GAP = 1 / limits.MESSAGES[0]  # the least that one phone may keep up


@contextmanager
def python(*words: object, **variables: str) -> Iterator[subprocess.Popen]:
    """A process that lasts as long as the block."""
    command, pipe = [sys.executable, *map(str, words)], subprocess.PIPE
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **variables}  # as when installed
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, text=True, cwd=ROOT, env=env
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


class Services:
    """`folder` holds the settings, and the stored games in `data`."""

    get = Served.get

    def __init__(self, setting: Setting, folder: Path, opened: ExitStack, tv: bool = False) -> None:
        self._opened, self.phones = opened, []
        (hdmi := folder / "connectors/card0-HDMI-A-1").mkdir(parents=True)
        (hdmi / "status").write_text("connected" if tv else "disconnected")
        (folder / "hilo.toml").write_text(as_toml(replace(SETTINGS, display=setting.panel)))
        # Not in `folder`, whose path may be too long for a socket.
        socket = Path(opened.enter_context(TemporaryDirectory()), "phones.sock")
        self._table = opened.enter_context(
            python(
                *("-m", "benchmarks.served_table", folder, setting.devices or ""),
                *("run", "--config", folder / "hilo.toml", "--data", at_home(folder / "data")),
                HILO_PHONES_SOCKET=str(socket),
                WATCHDOG_USEC=WATCHDOG_USEC,
                SDL_VIDEODRIVER="dummy",
            )
        )
        until(lambda: socket.exists() or self._table.poll() is not None)
        self._server = opened.enter_context(
            python("-m", "hilo_device", "serve", "--socket", socket)
        )
        address, self.code = until(lambda: self.ask("invitation"))
        self.port = int(address.rpartition(":")[2])

    def ask(self, *question: object):
        """Call a method of `served_table.Remote`."""
        self.begin(*question)
        return self.answer()

    def begin(self, *question: object) -> None:
        print(json.dumps(question), file=self._table.stdin, flush=True)

    def answered(self, wait: float) -> bool:
        return bool(select.select([self._table.stdout], [], [], max(0, wait))[0])

    def answer(self):
        return json.loads(self._table.stdout.readline())

    def tv_seconds(self) -> float:
        """Its CPU time so far. The TV's process is the table's only child."""
        tasks = Path(f"/proc/{self._table.pid}/task").glob("*/children")
        return sum(_cpu_seconds(int(pid)) for task in tasks for pid in task.read_text().split())

    def megabytes(self) -> float:
        """The memory that the table and the server hold now."""
        counts = (Path(f"/proc/{each.pid}/statm") for each in (self._table, self._server))
        pages = sum(int(file.read_text().split()[1]) for file in counts)
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def seat(self, names=NAMES) -> None:
        for name in names:
            self.phones.append(phone := Phone(self))
            self._opened.callback(phone.drop)
            self.move(phone, "sit", name=name)

    def start_casino(self) -> None:
        self.move(self.phones[0], "start", game="dice", choices={"dice.form": "casino"}, bots=0)

    def fill_mats(self, stake: int = 6) -> None:
        for phone in self.phones:
            spots = [spot["id"] for spot in phone.view["mat"]["spots"]]
            self.move(phone, "stakes", stakes=dict.fromkeys(spots, stake))

    def roll(self) -> None:
        for phone in self.phones:
            self.move(phone, "ready", on=True)
        self.move(self.phones[0], "roll")

    def move(self, phone: Phone, do: str, **fields: object) -> None:
        phone.does(do, **fields)
        self.read_all()

    def read_all(self) -> set[Phone]:
        """Read all that has reached the phones, and say which of them had a move accepted."""
        by_socket, answered = {phone.socket: phone for phone in self.phones}, set()
        while ready := select.select(by_socket, [], [], 0)[0]:
            for socket in ready:
                message = by_socket[socket].receive()
                assert message is not None, "the server dropped a phone"
                assert "refused" not in message
                if "answer" in message:
                    answered.add(by_socket[socket])
        return answered


def wait_for_all(phones: list[Phone]) -> None:
    """Until each has something to read. Reading is a phone's work, and so is not timed."""
    waiting = {phone.socket for phone in phones}
    while waiting:
        ready = select.select(waiting, [], [], PATIENCE)[0]
        assert ready, "a phone was sent nothing"
        waiting.difference_update(ready)


def _cpu_seconds(pid: int) -> float:
    # The clock that clock_getcpuclockid gives. /proc counts only hundredths of a second.
    return time.clock_gettime(~pid << 3 | 2)

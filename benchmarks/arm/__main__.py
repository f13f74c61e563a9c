"""Count the arm64 instructions of what a guest waits for, and model each on a Pi Zero 2 W."""

import argparse
import json
import pickle
import re
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.arm import model
from benchmarks.figures import percentile
from benchmarks.games import GAMES
from benchmarks.tv import played_boards
from firmware.pi_image.checks.card import Card
from firmware.pi_image.checks.emulator import OLED, Pi, add_test_files
from firmware.pi_image.checks.guests import Guests, free_port, lan
from firmware.pi_image.checks.reference_table import AT_HOME, NOTICE
from hilo_device.views.tv.painter import result_id
from tests.support import staging

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs/developers/performance.md"
BEGIN, END = "<!-- make bench-arm -->", "<!-- end of bench-arm -->"
PYTHON = "cd /run; PYTHONPATH=/boot/firmware/benchmarks.zip /opt/hilo/bin/python"
PRESSES = 8
TV_RESULTS = 2  # of each game


class Row(NamedTuple):
    what: str
    instructions: float | None
    aim: int | None = None  # milliseconds
    seconds: float | None = None  # if it is more than the instructions' own time

    def line(self) -> str:
        milliseconds = 1000 * (self.seconds or model.seconds(self.instructions))
        count = f"{self.instructions / 1e6:,.1f}" if self.instructions else ""
        aim = f"{self.aim:,}{', missed' * (milliseconds > self.aim)}" if self.aim else ""
        return f"| {self.what} | {count} | {milliseconds:,.0f} | {aim} |"


class OneCore(Pi):
    """The cores take turns on one clock, so CPU time counts instructions only if one has work."""

    more_arguments = "isolcpus=1-3"


def used_by(*services: str) -> str:
    """The command that prints the microseconds of CPU that each has used."""
    files = (f"/sys/fs/cgroup/system.slice/{service}.service/cpu.stat" for service in services)
    return f"grep -h usage_usec {' '.join(files)}"


def counts_in(output: str) -> list[int]:
    return [int(used) * 1000 for used in re.findall(r"usage_usec (\d+)", output)]


def press(pi: Pi, button: str) -> int:
    """The table's instructions for a press and its release."""
    used = used_by("hilo")
    tap = pi.press_command(button, wait=0)
    before, after = counts_in(pi.sh(f"sleep 0.5; {used}; {tap}; sleep 0.2; {used}"))
    return after - before


def bets(pi: Pi, guests: Guests) -> Iterator[Row]:
    guests.start("dice", {"dice.form": "casino"})
    spot, counts = next(spot for spot in guests.view["mat"]["spots"] if spot["main"]), []
    used = f"sleep 0.2; {used_by('hilo', 'hilo-phones')}"
    for phone in guests.phones:
        guests.ping()
        before = sum(counts_in(pi.sh(used)))
        phone.does("stakes", stakes={spot["id"]: spot["stakes"][0]})
        counts.append(sum(counts_in(pi.sh(used))) - before)
    guests.do(guests.host, "end")
    yield Row("A phone's bet, to eight phones", median(counts), 100)


def presses(pi: Pi, guests: Guests) -> Iterator[Row]:
    guests.start("cards", {})
    pi.sh("sleep 4")  # for notices to go
    moves, stored = [], []
    for button in ("higher", "lower") * (PRESSES // 2):
        guests.ping()
        before = pi.picture().tobytes()
        moves.append(press(pi, button))
        assert pi.picture().tobytes() != before, "The cursor did not move"
    yield Row("A cursor move", median(moves), 25)
    for _ in range(PRESSES):
        step, count = guests.view["step"], press(pi, "guess")
        guests.ping()
        if guests.view["step"] != step:
            stored.append(count)
    yield Row("A stored move", median(stored))


def start_up(pi: Pi) -> Iterator[Row]:
    """The basic build, with nothing cached, as at power-on."""
    pi.sh("echo 3 >/proc/sys/vm/drop_caches")
    run = "run --config /boot/firmware/basic.toml --data /run/records"
    _, cpu = pi.sh(f"{PYTHON} -m benchmarks.launch start '' {run}").split()[-2:]
    yield Row("Start to the first frame", float(cpu) * 1e9)


def in_guest(pi: Pi, task: str) -> object:
    return json.loads(pi.sh(f"{PYTHON} -m benchmarks.arm.guest {task} /boot/firmware/{task}.in"))


def tv(pi: Pi) -> Iterator[Row]:
    counts = in_guest(pi, "tv")
    yield Row("A TV frame", median(counts), 33)
    yield Row("A TV frame, 95th percentile", percentile(counts, 95), 33)


def camera(pi: Pi) -> Iterator[Row]:
    throw = in_guest(pi, "camera")
    assert throw["roll"] == [1, 6, 3], throw
    yield Row("A camera frame, looking for movement", throw["look"])
    yield Row("A camera reading, its slowest frame", throw["reading"])
    yield Row("Dice at rest to their roll", None, 1000, throw["seconds"])


def openings() -> Iterator[object]:
    """The TV's boards for the first turns of Hi-Lo and the first rounds of the Casino Game."""
    for name in ("Hi-Lo", "Casino Game"):
        results = set()
        for board in played_boards(GAMES[name]):
            if board.game:
                results |= {result_id(board)} - {None}
                if len(results) > TV_RESULTS:
                    break
                yield board


def prepare(card: Card) -> None:
    add_test_files(card)
    card.write("basic.toml", card.fetch("hilo.toml").read_bytes())
    card.write("hilo.toml", b'build = "basic"\nphones.enabled = true\n')
    card.write("tv.in", pickle.dumps([list(openings())]))
    card.write("camera.in", pickle.dumps([*map(staging.tray, (staging.FIRST, staging.SECOND))]))
    with zipfile.ZipFile(card.folder / "benchmarks.zip", "w") as archive:
        for folder in ("benchmarks", "tests", "tests/support"):
            archive.mkdir(folder)
        for file in (*ROOT.glob("benchmarks/**/*.py"), ROOT / "tests/support/people.py"):
            archive.write(file, file.relative_to(ROOT))
    card.copy(card.folder / "benchmarks.zip")


def measure(card: Card) -> Iterator[Row]:
    port = free_port()
    with OneCore(card, *OLED, "-netdev", lan(port), "-device", "usb-net,netdev=lan") as pi:
        pi.wait_until_ready()
        pi.sh(f"sleep {NOTICE}")
        pi.press(*AT_HOME)
        guests = Guests(pi, port)
        yield from bets(pi, guests)
        yield from presses(pi, guests)
        guests.leave()
        pi.sh("systemctl stop hilo hilo-network")
        for part in (start_up, camera, tv):
            yield from part(pi)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arm", description=__doc__)
    parser.add_argument("--docs", action="store_true", help="rewrite the table in the manual")
    args = parser.parse_args()
    lines = ["| What | Million instructions | Modelled ms | Aim |", "| --- | --: | --: | --: |"]
    print(*lines, sep="\n")
    with tempfile.TemporaryDirectory() as folder:
        prepare(card := Card(Path(folder)))
        for row in measure(card):
            lines.append(row.line())
            print(lines[-1], flush=True)
    if args.docs:
        before, rest = PAGE.read_text("utf-8").split(BEGIN)
        PAGE.write_text("\n".join([before + BEGIN, *lines, END + rest.split(END)[1]]), "utf-8")
        print(f"Wrote {PAGE}", file=sys.stderr)


if __name__ == "__main__":
    main()

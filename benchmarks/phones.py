"""Eight phones on loopback: a tap, a press while they all bet, and the table left alone.

They bet on every spot of a Casino Game. A tap is one bet, timed until all eight sockets can be
read. During a press, each sends up to 30 bets a second while the TV animates; its baseline has no
bets and no TV. Idling counts the table, server and TV, but not the network service, which needs a
radio.
"""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from statistics import median
from types import SimpleNamespace

from benchmarks.figures import Figure, percentile
from benchmarks.services import MESSAGE_GAP, Services, python, wait_for_all
from benchmarks.setting import Setting
from tests.support.served import Phone, Served, until

ROUNDS, TAPS = 4, 200  # TAPS in each round
TAP_GAP = 0.005  # seconds, so that nothing is left of the tap before
TURNS, PRESSES = 11, 9  # PRESSES in each turn
IDLE_SECONDS = 30
PING_EVERY = 3  # as the page does


def measure(setting: Setting) -> Iterator[Figure]:
    with ExitStack() as opened:
        quiet = _casino(Services(setting, setting.scratch / "quiet", opened))
        yield from _taps(quiet, setting)
        busy = _casino(Services(setting, setting.scratch / "busy", opened, tv=True))
        yield from _presses(busy, quiet)
        assert quiet.ask("faults") == 0
        yield _idle(busy)
        assert busy.ask("faults") == 0


def _casino(table: Services) -> Services:
    table.seat()
    table.start_casino()
    table.fill_mats()
    return table


def _next_round(table: Services) -> None:
    table.roll()
    table.fill_mats()


def _another_bet(phone: Phone) -> str:
    """It differs from the phone's last, and so is stored and shown."""
    return phone.message("stakes", stakes={"hi": 7 + phone.number % 40})


def _taps(table: Services, setting: Setting) -> Iterator[Figure]:
    size = len(table.phones[0].heard[-1])
    with ExitStack() as opened:
        server = python("-m", "benchmarks.bare_server", setting.scratch / "bare.db", size)
        bare = SimpleNamespace(port=int(opened.enter_context(server).stdout.readline()), code="")
        bare.get = partial(Served.get, bare)
        bare_phones = [Phone(bare) for _ in table.phones]
        for phone in bare_phones:
            opened.callback(phone.drop)
        ours, theirs, before = [], [], table.cpu_seconds()
        for _ in range(ROUNDS):
            _next_round(table)
            for tap in range(TAPS):
                seat = tap % len(table.phones)
                ours.append(_tap(table.phones, seat))
                assert "refused" not in table.phones[seat].receive()
                theirs.append(_tap(bare_phones, seat))
    used = sum(table.cpu_seconds().values()) - sum(before.values())
    what, both = "A tap until eight phones have the view", (ours, theirs)
    yield Figure(f"{what}, median", "ms", *map(median, both), most_ratio=3, samples=len(ours))
    slowest = (percentile(times, 99) for times in both)
    yield Figure(f"{what}, 99th percentile", "ms", *slowest, most=20, samples=len(ours))
    yield Figure("CPU for a tap, table and server", "ms", used * 1000 / len(ours))


def _tap(phones: list[Phone], seat: int) -> float:
    message = _another_bet(phones[seat])
    time.sleep(TAP_GAP)
    began = time.perf_counter()
    phones[seat].socket.send(message)
    wait_for_all(phones)
    took = time.perf_counter() - began
    assert all(phone.receive()["change"] for phone in phones)
    return took * 1000


def _presses(busy: Services, quiet: Services) -> Iterator[Figure]:
    until(lambda: busy.cpu_seconds()["TV"])
    _let_the_tv_rest(busy)
    ours, theirs, bets, seconds, used = [], [], 0, 0.0, Counter()
    for _ in range(TURNS):
        _next_round(quiet)
        theirs.append(quiet.ask("presses", PRESSES))
        _next_round(busy)
        began = time.monotonic()
        used.subtract(busy.cpu_seconds())
        busy.begin("presses", PRESSES)
        bets += _bet_until_answered(busy)
        used.update(busy.cpu_seconds())
        seconds += time.monotonic() - began
        ours.append(busy.answer())
        _let_the_tv_rest(busy)
    for kind, presses in (("menu cursor", slice(1, None)), ("new screen", slice(1))):
        both = [[ms for turn in turns for ms in turn[presses]] for turns in (ours, theirs)]
        what = f"Press to last byte while phones bet, {kind}, median"
        medians = map(median, both)
        yield Figure(what, "ms", *medians, most_ratio=1.2, samples=len(both[0]), modelled=True)
    yield Figure("Bets a second meanwhile", "", bets / seconds)
    for process, cpu in used.items():
        yield Figure(f"CPU meanwhile, {process}", "%", cpu / seconds * 100)


def _bet_until_answered(table: Services) -> int:
    """Each phone as often as it is allowed, and as the page does: only once it has its answer."""
    gap, due, bets = MESSAGE_GAP / len(table.phones), time.monotonic(), 0
    unanswered: set[Phone] = set()
    for phone in cycle(table.phones):
        if table.answered(wait=due - time.monotonic()):
            break
        due += gap
        unanswered -= table.read_all()
        if phone not in unanswered:
            phone.socket.send(_another_bet(phone))
            unanswered.add(phone)
            bets += 1
    until(lambda: unanswered.difference_update(table.read_all()) or not unanswered)
    return bets


def _let_the_tv_rest(table: Services) -> None:
    """So that it takes nothing from the baseline's turn."""
    before = None
    while before != (before := table.cpu_seconds()["TV"]):
        time.sleep(0.05)


def _idle(table: Services) -> Figure:
    table.ask("blank")
    until(lambda: table.ask("asleep"))
    _let_the_tv_rest(table)
    began, before = time.monotonic(), table.cpu_seconds()
    for phone in cycle(table.phones):
        if (seconds := time.monotonic() - began) >= IDLE_SECONDS:
            break
        phone.socket.send('{"do":"ping"}')
        time.sleep(PING_EVERY / len(table.phones))
        table.read_all()
    used = sum(table.cpu_seconds().values()) - sum(before.values())
    assert table.ask("asleep")
    what = "CPU while idle and blanked with eight phones, all processes"
    return Figure(what, "%", used / seconds * 100, most=0.5)

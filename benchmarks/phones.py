"""Eight phones on loopback: a tap, the same late in a long night, and a press while they all bet.

They bet on every spot of a Casino Game. A tap is one bet, timed until all eight sockets can be
read. Of five runs, the row shows the one with the worst ratio. During a press, each phone sends up
to 30 bets a second while the TV animates; its baseline has no bets and no TV.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import count, cycle
from statistics import median
from types import SimpleNamespace

from benchmarks.figures import Figure, as_quick
from benchmarks.services import MESSAGE_GAP, Services, python, wait_for_all
from benchmarks.setting import Setting
from tests.support.served import Phone, Served, until

RUNS, TAPS = 5, 120  # TAPS in each run
TAP_GAP = 0.005  # seconds, so that nothing is left of the tap before
ROUNDS = 10  # of a usual night
TURNS, PRESSES = 7, 9  # PRESSES in each turn


def measure(setting: Setting) -> Iterator[Figure]:
    with ExitStack() as opened:
        quiet = _casino(Services(setting, setting.scratch / "quiet", opened))
        late = list(_long_night(quiet, setting))
        yield _taps(quiet, setting)
        yield from late
        busy = _casino(Services(setting, setting.scratch / "busy", opened, tv=True))
        yield from _presses(busy, quiet)
        assert quiet.ask("faults") == busy.ask("faults") == 0


def _casino(table: Services) -> Services:
    table.seat()
    table.start_casino()
    table.fill_mats()
    return table


def _next_round(table: Services) -> None:
    time.sleep(3 * MESSAGE_GAP)  # the host sends three messages a round
    table.roll()
    table.fill_mats()


def _another_bet(phone: Phone) -> str:
    """It differs from the phone's last, and so is stored and shown."""
    return phone.message("stakes", stakes={"hi": 7 + phone.number % 40})


def _taps(table: Services, setting: Setting) -> Figure:
    size = len(table.phones[0].heard[-1])
    with ExitStack() as opened:
        server = python("-m", "benchmarks.bare_server", setting.scratch / "bare.db", size)
        bare = SimpleNamespace(port=int(opened.enter_context(server).stdout.readline()), code="")
        bare.get = partial(Served.get, bare)
        bare_phones = [Phone(bare) for _ in table.phones]
        for phone in bare_phones:
            opened.callback(phone.drop)
        runs = [_run(table, bare_phones) for _ in range(RUNS)]
    worst = max(runs, key=lambda medians: medians[0] / medians[1])
    what = "A tap until eight phones have the view, median, worst of five runs"
    return Figure(what, "ms", *worst, most_ratio=2.5, samples=TAPS)


def _run(table: Services, bare_phones: list[Phone]) -> tuple[float, float]:
    _next_round(table)
    seats = (tap % len(bare_phones) for tap in range(TAPS))
    pairs = [(_answered_tap(table, seat), _tap(bare_phones, seat)) for seat in seats]
    ours, theirs = map(median, zip(*pairs, strict=True))
    return ours, theirs


def _long_night(usual: Services, setting: Setting) -> Iterator[Figure]:
    def next_tap(table: Services, taps: Iterator[int]) -> float:
        return _answered_tap(table, next(taps) % len(table.phones))

    with ExitStack() as opened:
        long = _casino(Services(setting, setting.scratch / "long", opened))
        for table, rounds in ((long, 10 * ROUNDS), (usual, ROUNDS)):
            for _ in range(rounds):
                _next_round(table)
        taps = (partial(next_tap, table, count()) for table in (long, usual))
        yield as_quick("A tap in a night ten times as long", TAPS, *taps)
        what = "Memory of the table and the phones' server, in that night"
        yield Figure(what, "MB", long.megabytes(), usual.megabytes(), most_ratio=1.1)
        assert long.ask("faults") == 0


def _answered_tap(table: Services, seat: int) -> float:
    took = _tap(table.phones, seat)
    assert "refused" not in table.phones[seat].receive()
    return took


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
    until(busy.tv_seconds)
    _let_the_tv_rest(busy)
    ours, theirs = [], []
    for _ in range(TURNS):
        _next_round(quiet)
        theirs.append(quiet.ask("presses", PRESSES))
        _next_round(busy)
        busy.begin("presses", PRESSES)
        _bet_until_answered(busy)
        ours.append(busy.answer())
        _let_the_tv_rest(busy)
    for kind, presses in (("menu cursor", slice(1, None)), ("new screen", slice(1))):
        both = [[ms for turn in turns for ms in turn[presses]] for turns in (ours, theirs)]
        what = f"Press to last byte while phones bet, {kind}, median"
        medians = map(median, both)
        yield Figure(what, "ms", *medians, most_ratio=1.2, samples=len(both[0]), modelled=True)


def _bet_until_answered(table: Services) -> None:
    """Each phone as often as it is allowed, and as the page does: only once it has its answer."""
    gap, due = MESSAGE_GAP / len(table.phones), time.monotonic()
    unanswered: set[Phone] = set()
    for phone in cycle(table.phones):
        if table.answered(wait=due - time.monotonic()):
            break
        due += gap
        unanswered -= table.read_all()
        if phone not in unanswered:
            phone.socket.send(_another_bet(phone))
            unanswered.add(phone)
    until(lambda: unanswered.difference_update(table.read_all()) or not unanswered)


def _let_the_tv_rest(table: Services) -> None:
    """So that it takes nothing from the baseline's turn."""
    before = None
    while before != (before := table.tv_seconds()):
        time.sleep(0.05)

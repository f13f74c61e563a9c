"""The firmware against the table's real serial reader."""

import random
from collections import Counter

import pytest

from hilo_device.hal.events import ReaderStatus
from hilo_device.hal.faults import Fault
from hilo_device.hal.readers.pico import Hello, parse
from tests.firmware.rig import Board, Rig

REAL_DICE = """
class Sensor:
    def __init__(self):
        self.script = [(500, "rolling"), (900, "cocked"), (1500, "rolling"), (1900, (2, 4, 7)),
                       (2500, "rolling"), (2900, (2, 4, 5))]

    def poll(self, now):
        if self.script and now >= self.script[0][0]:
            return self.script.pop(0)[1]
"""


def faces(thrown):
    return (*thrown.white, thrown.red)


def lock(rig, ticket):
    rig.reader.arm(ticket)
    rig.wait(0.2)


def collect(rig):
    """Acknowledge all that the dice have kept."""
    for _ in range(30):
        rig.tick()
        for thrown in rig.thrown[-1:]:
            rig.reader.acknowledge(thrown.receipt)
    return [(thrown.ticket, faces(thrown)) for thrown in rig.thrown]


def test_a_throw_is_posted_once_with_its_ticket_however_long_the_table_takes(rig):
    lock(rig, 2**30 - 1)
    rig.throw()
    rig.wait(3)
    [thrown] = rig.thrown
    assert (thrown.ticket, faces(thrown), thrown.sensed) == (2**30 - 1, rig.board.shown, False)
    assert [event.state for event in rig.events[:-1]] == ["ready", "rolling", "ready"]


def test_a_throw_begun_before_the_lock_has_no_ticket(rig):
    rig.press()
    lock(rig, 7)
    rig.wait(1.5)
    assert [thrown.ticket for thrown in rig.thrown] == [None]


def test_the_dice_show_dashes_when_bets_lock(rig):
    rig.throw()
    lock(rig, 7)
    assert rig.board.shown == ("dash",) * 3


def test_a_restarted_table_gets_the_roll_it_had_not_acknowledged_and_no_other(rig):
    lock(rig, 7)
    rig.throw()
    rig.restart_table()
    assert collect(rig) == [(7, rig.board.drawn[0])]
    rig.restart_table()
    assert collect(rig) == []
    assert (rig.board.flash / "kept.txt").read_bytes() == b""


def test_a_table_that_has_only_just_started_does_not_disarm_the_dice(rig):
    lock(rig, 7)
    rig.restart_table()
    rig.wait(2)
    rig.throw()
    assert [thrown.ticket for thrown in rig.thrown] == [7]


def test_shaking_again_while_the_table_is_away_never_displaces_the_first_roll(rig):
    lock(rig, 7)
    rig.cable.unplug()
    for _ in range(12):
        rig.throw()
    rig.cable.plug()
    drawn = rig.board.drawn
    assert collect(rig) == [(7, roll) for roll in (drawn[0], *drawn[-7:])]


def test_pulling_the_plug_on_a_bad_roll_does_not_lose_it(rig):
    lock(rig, 7)
    rig.reader.close()
    rig.throw()
    seen = rig.board.shown
    rig.board.power_off()
    rig.board.power_on()
    rig.restart_table()
    rig.reader.arm(7)
    rig.wait(0.5)
    rig.throw()
    assert collect(rig) == [(7, seen), (7, rig.board.shown)]


@pytest.mark.parametrize("fault", ["unwritable", "garbled"])
def test_bad_flash_does_not_stop_play(board, fault):
    kept = board.flash / "kept.txt"
    kept.mkdir() if fault == "unwritable" else kept.write_bytes(b"HILO ROLL \xff\n" * 999)
    rig = Rig(board)
    rig.wait(0.2)
    lock(rig, 7)
    rig.throw()
    assert collect(rig) == [(7, board.shown)]
    rig.close()


def test_a_swapped_sensor_gives_sensed_and_cocked_throws(board):
    (board.flash / "sensor.py").write_text(REAL_DICE)
    rig = Rig(board)
    rig.reader.arm(7)
    rig.wait(3.5)
    [thrown] = rig.thrown
    assert (thrown.ticket, faces(thrown), thrown.sensed) == (7, (2, 4, 5), True)
    assert rig.events.count(ReaderStatus("refused", Fault.COCKED_DIE)) == 2
    rig.close()


class BadLine:
    """Drops, repeats, splits and corrupts what it carries."""

    def __init__(self, chance, faults):
        self.chance, self.faults, self.held = chance, faults, b""

    def __call__(self, data):
        data, self.held = self.held + data, b""
        if not data or self.chance.random() > 0.25:
            return data
        start = self.chance.randrange(len(data))
        end = self.chance.randint(start + 1, len(data))
        flipped = bytes([data[start] ^ self.chance.choice([1, 2, 3, 4, 128])])
        spoilt = {
            "dropped": data[:start] + data[end:],
            "repeated": data[:end] + data[start:],
            "doubled": data * 2,
            "split": data[:start],
            "corrupted": data[:start] + flipped + data[start + 1 :],
        }
        fault = self.chance.choice(list(spoilt))
        self.faults[fault] += 1
        self.held = data[start:] if fault == "split" else b""
        return spoilt[fault]


class Evening:
    """A table that does as hal.ports asks, and all that can go wrong round it."""

    def __init__(self, board, risk):
        self.chance, self.faults, self.risk = random.Random(1), Counter(), risk
        self.rig = Rig(board, BadLine(self.chance, self.faults), BadLine(self.chance, self.faults))
        self.lock, self.paid = None, []  # stored, so they outlive a restart
        self.posted = {}  # every roll that reached a table, by receipt
        self.fresh = set()  # receipts since the last restart
        self.dice = None  # their last heartbeat, as it left them

    def happens(self, fault, times=1):
        happens = self.chance.random() < self.risk * times
        self.faults[fault] += happens
        return happens

    def restart(self):
        self.rig.restart_table()
        self.fresh.clear()
        self.rig.reader.arm(self.lock)

    def tick(self):
        rig = self.rig
        if rig.cable.far_end is None:
            if self.chance.random() < 0.2:
                rig.cable.plug()
                rig.board.process or rig.board.power_on()
        elif self.happens("replug"):
            rig.cable.unplug()
        elif self.happens("power cut"):
            rig.cable.unplug()
            rig.board.power_off()
            self.dice = None
        elif self.happens("table restart"):
            self.restart()
        rig.tick()
        for message in map(parse, rig.sent.splitlines()):
            self.dice = message if isinstance(message, Hello) else self.dice
        for thrown in rig.thrown:
            assert thrown.receipt not in self.fresh
            self.fresh.add(thrown.receipt)
            assert self.posted.setdefault(thrown.receipt, thrown) == thrown
            if self.happens("restart before storing", 15):
                return self.restart()
            if self.lock and thrown.ticket == self.lock:
                self.paid.append(faces(thrown))
                self.lock = None
                rig.reader.arm(None)
            if self.happens("restart before acknowledging", 15):
                return self.restart()
            rig.reader.acknowledge(thrown.receipt)
        return rig.events.clear()

    def until(self, done):
        for _ in range(3000):
            if done():
                return
            self.tick()
        pytest.fail("play is stuck")

    def still(self):
        return self.dice and self.dice.state == "settled"

    def press(self):
        """Once the dice lie still. They may lose their power at any time."""
        self.until(self.still)
        self.rig.board.hold()
        self.tick()
        self.rig.board.hold(False)

    def play_round(self, ticket):
        """The first roll that the dice drew in a throw begun after they were armed."""
        drawn = self.rig.board.drawn
        if self.happens("throw before the lock", 20):
            self.press()
        self.lock = ticket
        self.rig.reader.arm(ticket)
        while True:
            self.until(lambda: self.still() and self.dice.ticket == ticket)
            before = len(drawn)
            self.press()
            self.until(lambda before=before: len(drawn) > before or not self.dice)
            if len(drawn) > before:
                break
        if self.happens("second shake", 20):
            self.press()
        self.until(lambda: self.lock is None)
        return drawn[before]


@pytest.mark.soak
def test_no_roll_is_lost_doubled_or_altered_on_a_bad_line(tmp_path, count):
    board = Board(tmp_path, pace=25)
    evening = Evening(board, risk=0.005)
    try:
        fair = [evening.play_round(ticket + 1) for ticket in range(count(120, 10_000))]
    finally:
        evening.rig.close()
    print(f"{len(fair)} rounds, {len(board.drawn)} rolls: {dict(evening.faults)}")
    assert evening.paid == fair
    drawn = iter(board.drawn)
    assert all(faces(thrown) in drawn for thrown in evening.posted.values()), "not in order"
    assert len(+evening.faults) == 12, "some fault never happened"

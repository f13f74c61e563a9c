import errno
import re
import termios
import tracemalloc
from contextlib import closing

import pytest
import serial
from hypothesis import given
from hypothesis import strategies as st

from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.events import ReaderStatus, Thrown
from hilo_device.hal.faults import Fault
from hilo_device.hal.readers.plain import PlainReader
from hilo_device.hal.readers.plain_formats import bare_faces
from hilo_device.hal.readers.serial_port import LineBuffer
from hilo_device.hal.readers.sockets import NamedPort
from tests.support.usb import ARDUINO_USB

READY = ReaderStatus("ready")
UNPLUGGED = ReaderStatus("missing", Fault.UNPLUGGED)


class Bench:
    def __init__(self, device):
        self.device, self.clock, self.events = device, VirtualClock(), []
        self.reader = PlainReader(NamedPort(device.path, 9600), self.clock, self.events.append)
        self.close = self.reader.close

    def send(self, *pieces, gap=0):
        for piece in pieces:
            self.device.say(piece)
            self.reader.step()
            self.clock.time += gap

    @property
    def rolls(self):
        return [(*e.white, e.red, e.ticket) for e in self.events if isinstance(e, Thrown)]


@pytest.fixture
def bench(bus):
    with closing(Bench(bus.plug(ARDUINO_USB, "A1"))) as bench:
        bench.send(b"", b"", gap=1)
        yield bench


@pytest.mark.parametrize(
    "line", [b"2,4,5\n", b"2 4 5\r\n", b"2, 4, 5\r", b"  2\t4 ,5 \n", b"\n\n2   4,5\n\r"]
)
def test_a_roll_is_read_as_people_print_it(bench, line):
    bench.send(line)
    assert bench.events == [READY, Thrown((2, 4), 5, None)]


@pytest.mark.parametrize(
    "line",
    [
        "0,4,5",
        "2,4,7",
        "2,4",
        "2,4,5,6",
        "12,4,5",
        "-2,4,5",
        "2,,4,5",
        "2,4,5,,",
        "(2;4)",
        "02,4,5",
    ],
)
def test_impossible_dice_are_refused_each_time(bench, line):
    bench.send(f"{line}\n{line}\n".encode())
    assert bench.events == [READY, *[ReaderStatus("refused", Fault.NOT_THREE_DICE)] * 2]


@pytest.mark.parametrize(
    "line",
    [
        b"AT+GCAP",
        b"245",
        b"2.4.5",
        b"t=2,4,5",
        b"2,4,5 ok",
        b"2,\xff4,5",
        "2,4,\N{FULLWIDTH DIGIT FIVE}".encode(),
    ],
)
def test_noise_is_passed_over_and_never_answered(bench, line):
    bench.reader.arm(7)
    bench.send(line + b"\r", b"1,1,1\n")
    assert bench.events == [READY, Thrown((1, 1), 1, 7)]
    assert bench.device.heard() == b""


def test_half_a_line_waits_for_the_rest(bench):
    bench.send(b"2,4,5", b",6\n", b"1,", b"2", b",3", b"\n", gap=30)
    assert bench.rolls == [(1, 2, 3, None)]


def test_an_endless_line_takes_no_memory_and_its_tail_is_no_roll(bench):
    tracemalloc.start()
    for _ in range(300):
        bench.send(b" " * 1000)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    bench.send(b"2,4,5\n1,1,1\n")
    assert held < 100_000
    assert bench.rolls == [(1, 1, 1, None)]


def test_an_arduinos_reset_garbage_is_waited_out(bench):
    bench.send(b"", b"\xf0\x00\x8e3", b"2,4,5\n", gap=1.5)
    assert bench.events == [READY, Thrown((2, 4), 5, None)]


def test_bytes_that_came_before_the_lock_have_no_ticket_though_still_unread(bench):
    bench.device.say(b"\n" * 5000 + b"1,1,1\n2,2")
    bench.reader.arm(7)
    bench.send(b",2\n3,3,3\r", b"\n4,")
    bench.reader.arm(None)
    bench.send(b"4,4\n5,5,5\n")
    assert [roll[2:] for roll in bench.rolls] == [(1, None), (2, None), (3, 7), (4, 7), (5, None)]


def test_lines_that_wait_for_the_port_to_open_are_read_whole(bus):
    with closing(Bench(bus.plug(ARDUINO_USB))) as bench:
        bench.device.say(b"1,2,3\n4,")
        bench.reader.step()
        bench.send(b"5,6\n")
    assert bench.rolls == [(1, 2, 3, None), (4, 5, 6, None)]


def test_old_lines_that_a_board_sends_as_its_port_opens_settle_nothing(bus):
    with closing(Bench(bus.plug(ARDUINO_USB))) as bench:
        bench.reader.arm(7)
        bench.send(b"", b"1,1,1\r\n2,", gap=0.02)  # MicroPython waits 16 ms, then sends them
        bench.send(b"", b"", b"2,2\r\n3,3,3\r\n", gap=1)
    assert [roll[2:] for roll in bench.rolls] == [(1, None), (2, None), (3, 7)]


def test_a_port_that_never_falls_silent_cannot_hold_up_the_lock(bench, mocker):
    mocker.patch("serial.Serial.read", return_value=b"1,1,1\n")
    bench.reader.arm(7)
    assert {roll[3] for roll in bench.rolls} == {None}
    assert bench.events[-1] == ReaderStatus("missing", Fault.TOO_MUCH_NOISE)


@pytest.mark.parametrize(
    "error", [serial.SerialException("gone"), OSError(errno.EIO, "gone"), termios.error(5, "gone")]
)
def test_any_error_closes_the_port_and_it_is_opened_again(bench, mocker, error):
    bench.reader.arm(7)
    bench.send(b"2,4,")
    failing = mocker.patch("serial.Serial.read", side_effect=error)
    mocker.patch("serial.Serial.out_waiting", mocker.PropertyMock(side_effect=error))
    bench.reader.step()
    mocker.stop(failing)
    bench.reader.step()  # the port's lock would refuse this, were the old handle still open
    bench.send(b"", b"", b"5\n1,2,3\n", gap=1)
    assert bench.events == [READY, UNPLUGGED, READY, Thrown((1, 2), 3, 7)]


def test_a_reader_that_comes_back_under_another_name_is_followed(bench, bus):
    old = bench.device
    bus.plug(ARDUINO_USB, "someone else's")
    bench.device = bus.plug(ARDUINO_USB, "A1")
    old.unplug()
    bench.reader.step()
    bench.reader.step()
    bench.send(b"1,2,3\n")
    assert bench.events == [READY, UNPLUGGED, READY, Thrown((1, 2), 3, None)]


def test_a_missing_port_is_reported_once_and_a_link_to_it_is_followed(bus, tmp_path):
    link, events = tmp_path / "dice", []
    with closing(PlainReader(NamedPort(str(link), 9600), VirtualClock(), events.append)) as reader:
        reader.step()
        reader.step()
        link.symlink_to(bus.plug(ARDUINO_USB).path)
        reader.step()
    assert events == [UNPLUGGED, READY]


def test_a_port_that_cannot_be_opened_says_why(bench, mocker):
    second = Bench(bench.device)
    second.reader.step()
    for error in (serial.SerialException(errno.EACCES, "denied"), termios.error(25, "no tty")):
        mocker.patch("serial.Serial.open", side_effect=error)
        second.reader.step()
    reasons = [event.detail for event in second.events]
    assert reasons == [Fault.PORT_IN_USE, Fault.NO_PORT_PERMISSION, Fault.CANNOT_OPEN_PORT]


PIECES = st.lists(
    st.one_of(
        st.binary(max_size=4),
        st.sampled_from([b"1,2,3", b"6 6 6", b"4", b",", b" ", b"\n", b"\r\n", b" " * 126]),
    )
)


@given(PIECES)
def test_fuzz_lines_do_not_depend_on_how_bytes_are_split(pieces):
    lines = LineBuffer()
    piecemeal = [line for piece in pieces for line in lines.feed(piece)]
    assert piecemeal == LineBuffer().feed(b"".join(pieces))


@given(PIECES.map(b"".join))
def test_fuzz_a_roll_is_three_faces_and_nothing_else(noise):
    for line in (noise, b"1,2" + noise + b",3", noise + b"1,2,3", b"1,2,3" + noise):
        if dice := bare_faces(text := line.decode(errors="replace")):
            assert re.findall(r"[\w.]+", text) == [str(die.face) for die in dice]
            assert [1 <= die.face <= 6 for die in dice] == [True] * 3

"""The table's side of the protocol. tests/firmware plays it against the real firmware."""

from contextlib import closing

import pytest
import serial
from hypothesis import given
from hypothesis import strategies as st

from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.events import ReaderStatus, Thrown
from hilo_device.hal.faults import Fault
from hilo_device.hal.readers import sockets
from hilo_device.hal.readers.pico import PicoReader, RollMessage, frame, parse
from tests.support.usb import ARDUINO_USB

BOOT = "0badcafe"
HELLO = frame("HELLO", 1, BOOT, 0, 0, "settled")
ROLL = frame("ROLL", BOOT, 1, 7, 2, 4, 5, "drawn")
READY = ReaderStatus("ready")
SILENT = ReaderStatus("missing", Fault.NO_HEARTBEAT)


class Table:
    def __init__(self):
        self.clock, self.events = VirtualClock(), []
        self.reader = PicoReader(sockets.AnyPico(self.clock), self.clock, self.events.append)
        self.close = self.reader.close

    def wait(self, seconds, beating=None):
        for _ in range(seconds):
            self.clock.time += 1
            self.reader.step()
            if beating:
                self.hear(beating, HELLO)

    def hear(self, device, data):
        device.say(data)
        self.reader.step()


@pytest.fixture
def table(bus):
    with closing(Table()) as table:
        yield table


@pytest.fixture
def dice(bus, table):
    dice = bus.plug()
    table.wait(1, beating=dice)
    return dice


def test_the_dice_are_found_among_other_devices_and_only_they_are_written_to(bus, table, mocker):
    opened = mocker.spy(serial.Serial, "open")
    arduino = bus.plug(ARDUINO_USB)
    other_pico, dice = sorted([bus.plug(), bus.plug()], key=lambda device: device.info)
    table.reader.arm(7)
    table.wait(1)
    table.hear(other_pico, b">>> 2,4,5\r\n" + ROLL)
    table.reader.acknowledge(f"{BOOT} 1")
    table.wait(30, beating=dice)
    assert table.events == [SILENT, READY]
    assert [call.args[0].port for call in opened.call_args_list] == [other_pico.path, dice.path]
    assert arduino.heard() == other_pico.heard() == b""
    assert dice.heard().startswith(frame("ARM", BOOT, 1, 7))


def test_someone_elses_pico_is_left_alone_for_a_minute_unless_replugged(bus, table, mocker):
    opened = mocker.spy(serial.Serial, "open")
    pico = bus.plug()
    table.wait(60)
    assert opened.call_count == 1
    table.wait(15)
    assert opened.call_count == 2
    pico.unplug()
    table.wait(1)
    table.wait(1, beating=bus.plug())
    assert table.events[-1] == READY


def test_with_no_usb_serial_device_ports_are_not_even_listed(mocker):
    mocker.patch("sys.platform", "linux")
    mocker.patch("os.listdir", return_value=["null", "ttyS0", "ttyAMA0"])
    listing = mocker.patch("serial.tools.list_ports.comports")
    table = Table()
    table.wait(5)
    assert table.events == [ReaderStatus("missing", Fault.UNPLUGGED)]
    listing.assert_not_called()


def test_a_device_that_leaves_while_ports_are_listed_is_survived(bus, table):
    bus.listing.side_effect = TypeError("int() can't convert non-string with explicit base")
    table.wait(1)
    assert table.events == [ReaderStatus("missing", Fault.UNPLUGGED)]


def test_dice_that_fall_silent_are_reported_and_found_again(table, dice):
    table.wait(4)
    table.wait(1, beating=dice)
    assert table.events == [READY, SILENT, READY]


def test_another_version_is_named_and_never_written_to(bus, table):
    dice = bus.plug()
    table.reader.arm(7)
    table.wait(1)
    table.hear(dice, frame("HELLO", 2, "anything") + ROLL)
    assert table.events == [ReaderStatus("missing", Fault.WRONG_FIRMWARE)]
    assert dice.heard() == b""


def test_a_roll_is_acknowledged_only_on_the_tables_word_and_then_every_time(table, dice):
    table.hear(dice, ROLL * 2)
    assert dice.heard() == b""
    table.reader.acknowledge(table.events[-1].receipt)
    table.hear(dice, ROLL)
    assert dice.heard() == frame("ACK", BOOT, 1) * 2
    assert table.events == [READY, Thrown((2, 4), 5, 7, sensed=False, receipt=f"{BOOT} 1")]


def test_the_ticket_is_sent_until_a_heartbeat_shows_it(table, dice):
    table.hear(dice, frame("HELLO", 1, BOOT, 40, 3, "settled"))
    table.reader.arm(7)
    table.wait(1)
    table.hear(dice, frame("HELLO", 1, BOOT, 42, 7, "settled"))
    table.wait(2)
    assert dice.heard() == frame("ARM", BOOT, 41, 7) + frame("ARM", BOOT, 42, 7)


def test_unplugging_just_before_a_write_is_survived(table, dice):
    dice.unplug()
    table.reader.arm(7)
    table.wait(1)
    assert table.events == [READY, ReaderStatus("missing", Fault.UNPLUGGED)]


def test_dice_that_never_read_cannot_hold_up_the_table(table, dice):
    for ticket in range(1, 3000):  # far more than the port's buffer holds
        table.reader.arm(ticket)
    table.hear(dice, ROLL)
    assert table.events[-1].white == (2, 4)


def test_later_readers_may_add_words_and_messages(table, dice):
    table.hear(dice, frame("BATTERY", 50) + frame("ROLL", BOOT, 1, 0, 2, 4, 5, "sensed", "more"))
    assert table.events == [READY, Thrown((2, 4), 5, None, receipt=f"{BOOT} 1")]


def test_no_single_changed_or_missing_byte_gets_through():
    line = ROLL.strip()
    assert isinstance(parse(line), RollMessage)
    for at in range(len(line)):
        for byte in [b"", *(bytes([value]) for value in range(256) if value != line[at])]:
            assert parse(line[:at] + byte + line[at + 1 :]) is None


WORD = st.one_of(st.integers(-1, 8), st.text(max_size=3), st.sampled_from([BOOT, "drawn"]))


@given(st.dictionaries(st.integers(0, 7), WORD, max_size=2), st.binary())
def test_fuzz_even_a_well_framed_line_gives_only_possible_dice(changes, noise):
    words = dict(enumerate(["ROLL", BOOT, 1, 7, 2, 4, 5, "drawn"])) | changes
    if roll := parse(frame(*words.values()).strip()):
        assert {*roll.white, roll.red} <= {1, 2, 3, 4, 5, 6}
        assert roll.ticket >= 0
    assert parse(noise) is None

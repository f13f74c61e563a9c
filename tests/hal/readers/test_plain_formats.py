"""What other people's readers print, through the real reader on a pty."""

from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.events import ReaderStatus, Thrown
from hilo_device.hal.faults import Fault, Unread
from hilo_device.hal.readers.declaration import ReaderSettings
from hilo_device.hal.readers.plain import MOST_REPORTS, HeardThrow, Listener
from hilo_device.hal.readers.plain_formats import FORMATS
from hilo_device.sim.device import SimulatedDice


def hear(*bursts, gap=0.9, **options):
    """Every event, for these bytes with a silence after each."""
    clock, events = VirtualClock(), []
    with closing(SimulatedDice(clock, events.append, ReaderSettings(options=options))) as dice:
        for burst in bursts:
            dice.reader.arm(burst) if isinstance(burst, int) else dice.send(burst)
            clock.time += gap
            dice.reader.step()
        clock.time += 2
        dice.reader.step()
    return events


def rolls(events):
    return [(*event.white, event.red) for event in events if isinstance(event, Thrown)]


@pytest.mark.parametrize(
    "line",
    [
        *(b"2;4;5", b"2,4,5,", b"2; 4; 5;", b"2|4|5", b"2-4-5", b"2 / 4 / 5", b"['2', '4', '5']"),
        *(b"(2, 4, 5)", b"[2,4,5],", b"{2 4 5}", b"<2,4,5>"),
        *(b"\xf0\xff2,4,5", b"\x002,4,5", b"7\xf0x\xfe2,4,5", b"\xef\xbb\xbf2,4,5"),
        *(b">>> (2, 4, 5)", b"dice v2> 2,4,5", b"\x1b[2J\x1b[H2,4,5"),
    ],
)
def test_separators_brackets_and_what_comes_before_the_first_roll(line):
    events = hear(line + b"\r\n", b"1,1,6\r\n")
    assert events == [ReaderStatus("ready"), Thrown((2, 4), 5, None), Thrown((1, 1), 6, None)]


@pytest.mark.parametrize("format", FORMATS)
def test_a_greeting_with_no_line_ending_loses_no_roll_but_a_readings_label_stays(format):
    assert rolls(hear(b"Reader v1.0", b"2,4,5\n", format=format)) == [(2, 4, 5)]
    if format != "no-newline":  # there, silence ends every line
        assert rolls(hear(b"accel: ", b"1,2,3\n", format=format)) == []


def test_a_labelled_line_may_be_printed_slowly():
    said = (b"Dice 1: 2, Dice 2: ", b"4, Dice 3: ", b"5\n")
    assert rolls(hear(*said, format="labelled")) == [(2, 4, 5)]


def test_a_prompt_before_each_throw_loses_none():
    events = hear(b"Throw the dice: ", b"2,4,5\n", b"Throw the dice: ", b"1,1,6\n>>> 3,3,3\n")
    assert rolls(events) == [(2, 4, 5), (1, 1, 6), (3, 3, 3)]
    assert events[-3:-2] == [Thrown((2, 4), 5, None)]  # and its chatter is no news after that


@pytest.mark.parametrize(
    ("said", "format"),
    [
        (b"Dice 1: 2, Dice 2: 4, Dice 3: 5\r\n", "labelled"),
        (b"d3=5 d1=2 d2=4\n", "labelled"),
        (b"die0 2 die1 4 die2 5\n", "labelled"),
        (b"Roll #12: 2, 4, 5 Total: 11\n", "labelled"),
        (b"You rolled 2 4 5!\n", "labelled"),
        (b"RED:5 WHITE:2,4\n", "labelled"),
        ("Würfel: [2, 4, 5]\n".encode(), "labelled"),
        (b'{"dice":[2,4,5]}\n', "json"),
        (b'{"ms": 3, "red": 5, "white": [2, 4]}\n', "json"),
        (b'{"roll": {"die2": 4, "die1": 2, "die3": 5}, "rollCount": 1}\n', "json"),
        (b"Dice 1: 2\r\nDice 2: 4\r\nDice 3: 5\r\n", "one-a-line"),
        (b"Red: 5\nWhite 1: 2\nWhite 2: 4\n", "one-a-line"),
        (b"2\n4\n5\n", "one-a-line"),
        (b"2,4,5", "no-newline"),
    ],
)
def test_another_format_is_named_and_then_read(said, format):
    events = hear(said)
    unread = events[-1].detail
    assert (rolls(events), unread.format) == ([], format)
    assert unread.heard[:1] == said.decode()[:1]
    assert rolls(hear(said, said, gap=2, format=format)) == [(2, 4, 5)] * 2
    assert hear(said, format=format)[:-1] == [ReaderStatus("ready")]


@pytest.mark.parametrize("format", FORMATS)
def test_what_only_looks_like_a_roll_is_none_in_any_format(format):
    lines = [
        *(b"1.2.3", b"v1.2.3", b"version 1 2 3", b"Dice version 1 2 3", b"Dice: 1.2.3", b"1:2:3"),
        *(b"x=1 y=2 z=3", b"r=1 g=2 b=3", b"accel: 1,2,3", b"accel -> 1,2,3", b"2 -4 -5"),
        *(b"Sensor 1: 2, Sensor 2: 4, Sensor 3: 5", b"Dice: 2,4,5 total 12", b"Dice: 2 4 5 6"),
        *(b"d1=2 d1=4 d3=5", b"Dice: -2 4 5", b"(2,4,5", b"1.0,2.0,3.0", b"red=1 red=2 white=3"),
        *(b'{"version":[1,2,3]}', b'{"x":1,"y":2,"z":3}', b'{"dice":[2,4,true]}'),
        *(b'{"dice":[2,4,5.0]}', b'{"imu":{"roll":[1,2,3]}}', b"1\n2\n3\n4"),
    ]
    assert rolls(hear(*(line + b"\n" for line in lines), gap=2, format=format)) == []


def test_damage_inside_a_later_line_does_not_make_its_tail_a_roll():
    assert rolls(hear(b"1,1,1\n", b"6,\xff2,4,5\n")) == [(1, 1, 1)]


@pytest.mark.parametrize(
    ("bursts", "cause"),
    [
        ([bytes(22)], Fault.WRONG_BAUD),
        ([b"\xfe", b"\xf8"], Fault.WRONG_BAUD),
        ([b"2,4,5", b"1,1,6"], Fault.NO_LINE_ENDING),
        ([b"a=2 b=4 c=5\n"], Fault.NO_ROLL_YET),
        ([b"2,4,5\n", b'{"dice":[1,1,1]}\n'], Fault.OTHER_FORMAT),
    ],
)
def test_a_reader_that_is_not_understood_is_not_merely_ready_until_it_is(bursts, cause):
    assert hear(*bursts)[-1].detail.cause is cause
    assert hear(*bursts, b"\n3,3,3\n")[-2:] == [ReaderStatus("ready"), Thrown((3, 3), 3, None)]


def test_a_reader_that_is_never_quiet_is_reported_a_few_times_in_safe_text():
    events = hear(*(b"\x1b]0;t=%d.25 ok\r\n" % n for n in range(300)), gap=0.01)
    heard = [event.detail.heard for event in events[1:]]
    assert len(heard) == MOST_REPORTS
    assert all(text.isascii() and text.isprintable() for text in heard)


def test_the_red_die_may_come_first():
    assert rolls(hear(b"5,2,4\n", red_die=1)) == [(2, 4, 5)]
    assert rolls(hear(b"white 2 4 red 5\n", red_die=1, format="labelled")) == [(2, 4, 5)]


def test_dice_on_several_lines_began_with_the_first_and_a_lost_line_spoils_only_its_throw():
    said = (b"Die 1: 2\n", 7, b"Die 2: 4\nDie 3: 5\n", b"Die 2: 6\nDie 3: 6\n")
    events = hear(*said, b"Die 1: 1\nDie 2: 1\nDie 3: 1\n", gap=0.1, format="one-a-line")
    assert events[1:] == [
        Thrown((2, 4), 5, None),
        ReaderStatus("refused", Fault.NOT_THREE_DICE),
        ReaderStatus("ready"),
        Thrown((1, 1), 1, 7),
    ]


WORDS = [
    b"Dice ",
    b"1",
    b"7",
    b": ",
    b",",
    b"\n",
    b"red",
    b'{"dice":',
    b"[",
    b"]",
    b"}",
    b"\xc2\xb2",
]


@given(st.lists(st.sampled_from(WORDS) | st.binary(max_size=3)), st.sampled_from(FORMATS))
@pytest.mark.soak
def test_fuzz_no_bytes_crash_it_or_give_an_impossible_face(pieces, format):
    listener = Listener(format, 3)
    heard = [*listener.feed(b"".join(pieces), None, 0), *listener.tick(9)]
    assert all(
        {*each.faces} <= {1, 2, 3, 4, 5, 6} for each in heard if isinstance(each, HeardThrow)
    )
    assert all(each.heard.isprintable() for each in heard if isinstance(each, Unread))

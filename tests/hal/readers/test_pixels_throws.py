import pytest
from hypothesis import given
from hypothesis import strategies as st

from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.events import ReaderStatus, Thrown
from hilo_device.hal.faults import DiceAsleep, Fault, LowBattery, NotD6
from hilo_device.hal.readers.pixels_throws import Identity, ThrowDetector, parse, parse_advert
from hilo_device.texts.faults import reader_detail
from tests.hal.readers.identities import D6, D20, PIPPED, chunked_identity, flat_identity

ROLLED, HANDLED, ROLLING, CROOKED, RESTING = 1, 2, 3, 4, 5
ALL = (0, 1, 2)
READY = ReaderStatus("ready")
PARTIAL = ReaderStatus("refused", Fault.NOT_THROWN_TOGETHER)


class Dice:
    """Three connected dice, with bets locked under ticket 7."""

    def __init__(self):
        self.clock, self.events = VirtualClock(), []
        self.detector = ThrowDetector(self.clock, self.events.append)
        for die in ALL:
            self.say(die, [3, RESTING, 0])
            self.say(die, chunked_identity())
        self.detector.ticket = 7
        self.events.clear()

    def say(self, die, message):
        self.detector.hear(die, parse(bytes(message)))

    def move(self, dice, *motions, faces=(2, 4, 5)):
        for motion in motions:
            for die in dice:
                self.say(die, [3, motion, faces[die] - 1])
            self.wait(0.2)

    def wait(self, seconds):
        self.clock.time += seconds
        self.detector.judge()

    def outcome(self):
        self.wait(5)
        return self.events[-1] if self.events else None


@pytest.fixture
def dice():
    return Dice()


@pytest.mark.parametrize(
    "motions",
    [(HANDLED, ROLLING, ROLLED), (ROLLING, ROLLING, ROLLED, RESTING), (ROLLING, ROLLED) * 2],
    ids=["older firmware", "current firmware", "with a bounce"],
)
def test_a_throw_counts_once(dice, motions):
    dice.move(ALL, *motions)
    dice.wait(5)
    dice.wait(5)
    assert dice.events == [ReaderStatus("rolling"), READY, Thrown((2, 4), 5, 7)]


@pytest.mark.parametrize("motions", [(HANDLED, RESTING), (HANDLED, ROLLED), (ROLLED,)])
def test_dice_picked_up_nudged_or_turned_are_no_throw(dice, motions):
    dice.move(ALL, *motions)
    assert dice.outcome() is None


def test_dice_shaken_and_then_placed_do_not_count(dice):
    dice.move(ALL, ROLLING)
    dice.move([0, 1], ROLLED)
    dice.move([2], HANDLED, ROLLED)
    assert dice.outcome() == PARTIAL


@pytest.mark.parametrize("motions", [(HANDLED, RESTING), (RESTING,), (ROLLED,)])
def test_a_die_turned_as_it_lands_spoils_the_throw(dice, motions):
    dice.move(ALL, ROLLING, ROLLED)
    dice.move([2], *motions, faces=(6, 6, 6))
    assert dice.outcome() == PARTIAL


def test_after_a_partial_throw_all_three_are_thrown_again(dice):
    dice.move([0, 1], ROLLING, ROLLED)
    assert dice.outcome() == PARTIAL
    dice.move([2], ROLLING, ROLLED)
    assert dice.outcome() == PARTIAL
    dice.move(ALL, ROLLING, ROLLED, faces=(6, 1, 3))
    assert dice.outcome() == Thrown((6, 1), 3, 7)


def test_a_die_held_back_until_the_others_are_seen_does_not_count(dice):
    dice.move([2], HANDLED)
    dice.move([0, 1], ROLLING, ROLLED)
    dice.wait(2)
    dice.move([2], ROLLING, ROLLED)
    assert dice.outcome() == PARTIAL


def test_a_die_that_spins_for_long_is_waited_for(dice):
    dice.move(ALL, ROLLING)
    dice.move([0, 1], ROLLED)
    assert dice.outcome() == ReaderStatus("rolling")
    dice.move([2], ROLLED)
    assert dice.outcome() == Thrown((2, 4), 5, 7)


def test_a_crooked_die_is_cocked(dice):
    dice.move(ALL, ROLLING)
    dice.move([0, 1], ROLLED)
    dice.move([2], CROOKED)
    assert dice.outcome() == ReaderStatus("refused", Fault.COCKED_DIE)


def test_a_face_that_no_d6_has_is_no_roll(dice):
    dice.move(ALL, ROLLING, ROLLED, faces=(1, 2, 7))
    assert dice.outcome() == PARTIAL


@pytest.mark.parametrize(("early", "ticket"), [(ROLLING, None), (HANDLED, 7)])
def test_a_die_may_be_held_before_the_lock_but_not_rolling(dice, early, ticket):
    dice.detector.ticket = None
    dice.move([1], early)
    dice.detector.ticket = 7
    dice.move(ALL, ROLLING, ROLLED)
    assert dice.outcome() == Thrown((2, 4), 5, ticket)


def test_a_die_that_reconnects_in_mid_roll_settles_nothing(dice):
    dice.move(ALL, ROLLING)
    dice.detector.lose(2)
    assert dice.events[-1] == ReaderStatus("missing", DiceAsleep(("red",)))
    dice.say(2, chunked_identity())
    dice.move(ALL, ROLLING, ROLLED)
    assert dice.outcome() == Thrown((2, 4), 5, None)


@pytest.mark.parametrize(
    ("percent", "state", "low"), [(15, 0, True), (40, 1, True), (16, 0, False), (5, 2, False)]
)
def test_a_low_battery_is_a_warning(dice, percent, state, low):
    dice.say(2, [34, percent, state])
    assert dice.events == [ReaderStatus("ready", LowBattery("red"))] * low


def test_another_kind_of_die_is_named_and_never_counts(dice):
    dice.say(0, chunked_identity(D20))
    dice.move(ALL, ROLLING, ROLLED)
    assert dice.outcome() == ReaderStatus("missing", NotD6("white"))


@pytest.mark.parametrize("identity", [flat_identity, chunked_identity])
def test_the_faces_of_firmware_2023_11_17_are_put_right(identity):
    november_17 = 1_700_200_000
    assert parse(identity(D6, november_17)) == Identity((1, 5, 4, 3, 2, 6))
    assert parse(identity(PIPPED, november_17)) == Identity((1, 2, 3, 4, 5, 6))
    assert parse(identity(D6)) == parse(identity((0, 6))) == Identity((1, 2, 3, 4, 5, 6))


@given(st.lists(st.tuples(st.sampled_from(ALL), st.sampled_from([2, 3, 34]), st.binary())))
def test_fuzz_no_message_raises_or_makes_an_impossible_roll(messages):
    dice = Dice()
    for die, kind, rest in messages:
        parse_advert(rest)
        if message := parse(bytes([kind]) + rest):
            dice.detector.hear(die, message)
        dice.wait(0.3)
    for event in dice.events:
        if isinstance(event, Thrown):
            assert {*event.white, event.red} <= {1, 2, 3, 4, 5, 6}
        else:
            assert len(reader_detail(event)) <= 24

"""A match's length that the owner chose on the table outlives the change of its default."""

from hilo_device.games.dice.settings import DiceSettings
from hilo_device.settings import overrides
from hilo_device.settings.model import BASIC


def file_with(rounds):
    return overrides.with_value(BASIC, "dice.rounds", rounds)


def test_a_choice_made_under_the_old_default_stands_until_the_file_changes():
    kept = overrides.current(BASIC, {"dice.rounds": [0, 5]})
    assert [overrides.applied(file_with(n), kept).of(DiceSettings).rounds for n in (10, 0, 20)] == [
        5,
        0,
        20,
    ]


def test_a_file_that_drops_no_limit_still_overrules_the_table():
    changes = overrides.with_change(file_with(0), {}, "dice.rounds", 5)
    assert [overrides.applied(file_with(n), changes).of(DiceSettings).rounds for n in (0, 10)] == [
        5,
        10,
    ]

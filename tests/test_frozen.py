"""`Frozen` behaves as a frozen dataclass does."""

import pickle
from dataclasses import FrozenInstanceError, asdict, field, replace

import pytest

from hilo_device.frozen import Frozen


class Drink(Frozen):
    name: str
    sips: int = 1


class Round(Drink):
    shared_by: list = field(default_factory=list)


def test_fields_keep_their_order_however_they_are_given():
    given = Round(shared_by=["Ann"], name="Ale")
    assert repr(given) == "Round(name='Ale', sips=1, shared_by=['Ann'])"
    assert given == Round("Ale", 1, ["Ann"]) == pickle.loads(pickle.dumps(given))
    assert hash(Drink(sips=2, name="Ale")) == hash(Drink("Ale", 2))
    assert asdict(replace(given, sips=3)) == {"name": "Ale", "sips": 3, "shared_by": ["Ann"]}


def test_each_value_gets_its_own_default():
    assert Round("Ale").shared_by is not Round("Ale").shared_by


@pytest.mark.parametrize(
    ("values", "named"),
    [((), {}), (("Ale", 1, 2), {}), (("Ale",), {"name": "Tea"}), (("Ale",), {"pints": 1})],
    ids=["missing", "too many", "twice", "unknown"],
)
def test_wrong_arguments_are_refused(values, named):
    with pytest.raises(TypeError):
        Drink(*values, **named)


def test_it_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        Drink("Ale").sips = 2

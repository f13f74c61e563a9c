import cmath

import pytest

from hilo_device.vision.reading import FACES, form_face


def face(value, turn=0.0):
    return [complex(*place) * cmath.rect(0.25, turn) for place in FACES[value]]


@pytest.mark.parametrize("value", FACES)
@pytest.mark.parametrize("turn", [0, 0.4, 1.6, 2.9])
def test_a_face_is_its_own_value_and_no_other(value, turn):
    assert [other for other in FACES if form_face(face(value, turn), other)] == [value]


def test_a_face_seen_at_a_slant_needs_its_lean():
    squashed = [complex(pip.real, pip.imag * 0.55) for pip in face(4)]
    assert form_face(squashed, 4, lean=-0.83j)
    assert not form_face(squashed, 4)


@pytest.mark.parametrize(
    ("value", "lost"), [(2, [0]), (3, [0]), (4, [0]), (4, [0, 2]), (5, [0]), (6, [0]), (6, [4])]
)
def test_a_face_with_pips_hidden_is_no_lower_face(value, lost):
    left = [pip for index, pip in enumerate(face(value)) if index not in lost]
    assert not form_face(left, len(left))

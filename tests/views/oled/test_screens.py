"""Every screen, as the glass shows it, against a reference sheet for each tour."""

import pytest

from hilo_device.games.cards.rules import RANKS
from hilo_device.views.oled.art import card_face
from tests.support.pictures import assert_picture, sheet_of
from tests.views.oled.tours import TOURS


@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_screens_look_as_they_should(tour, start_hilo_table, installed_fonts):
    installed_fonts()  # none, so that every machine draws the same
    pictures = {}
    for name, table in tour(start_hilo_table):
        pictures[name] = table.picture("pod" if name == "pod" else "display")
        assert table.loop.bugs == 0
    assert_picture(sheet_of(pictures), f"oled/{tour.__name__}")


def test_card_faces():
    faces = {str(rank): card_face(rank, rank % 4) for rank in RANKS}
    assert_picture(sheet_of(faces, columns=13), "oled/card-faces")

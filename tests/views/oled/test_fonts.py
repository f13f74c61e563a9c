# ruff: noqa: RUF001
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageFont

from hilo_device.views.oled import fonts
from hilo_device.views.oled.bitmaps import sheet

FONTS = ["tiny", "regular", "large"]
ALPHABETS = {
    "German": "aäoöuüsß",
    "Spanish": "aáeéiínñoóuúü¿¡?!",
    "French": "aàâæcçeéèêëiîïoôœuùûüyÿ«»",
    "Polish": "aącćeęlłnńoósśzźż",
    "Cyrillic": "абвгґдеєёжзиіїйклмнопрстуўфхцчшщъыьэюяђћљњџјѕ",
    "Greek": "αάβγδεέζηήθιίϊκλμνξοόπρστυύφχψωώ",
    "Vietnamese": "dđaàáảãạăằắẳẵặâầấẩẫậeêềếểễệiỉĩịoôồốổỗộơờớởỡợuưừứửữựyỳýỷỹỵ",
}


def ink(text, font="regular"):
    picture = fonts.lettering(text, font)
    return picture.size, picture.tobytes()


@pytest.mark.parametrize("name", ["regular", "tiny", "regular-extra", "tiny-extra", "sprites"])
def test_the_art_has_no_ragged_rows(name):
    assert [key for key, rows in sheet(name).items() if len(set(map(len, rows))) > 1] == []


def test_accents_are_drawn_and_tell_letters_apart():
    letters = "eéèêëēěęaáàâäãåoöőøcçčnñsşšiíïEÉÈÊËAÄÅNÑ"
    assert len({ink(letter) for letter in letters}) == len(letters)
    assert ink(unicodedata.normalize("NFD", "Zoë")) == ink("Zoë")


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_each_letter_of_an_alphabet_has_a_shape_of_its_own(alphabet, font):
    small = ALPHABETS[alphabet]
    for letters in (small, small.replace("ß", "ẞ").upper()):
        assert fonts.missing(letters + "’„“”–\N{NO-BREAK SPACE}", font) == ""
        shapes = [ink(letter, font) for letter in letters]
        assert [c for c in letters if shapes.count(ink(c, font)) > 1] == []


def test_letters_that_no_font_has_are_spelt_in_latin_letters(installed_fonts):
    installed_fonts("NoSuchFont.ttf")
    assert ink("李") == ink("Li")
    assert fonts.missing("李 wins", "regular") == "李"


@pytest.mark.parametrize("font", ["regular", "large"])
def test_an_installed_font_draws_chinese_japanese_and_korean(font, installed_fonts):
    try:
        ImageFont.truetype("wqy-microhei.ttc")
    except OSError:
        pytest.skip("needs fonts-wqy-microhei")
    installed_fonts("NoSuchFont.ttf", "wqy-microhei.ttc")
    letters = "李明王さくらサ김민준"
    assert fonts.missing(letters + "🎲", font) == "🎲"
    assert len({ink(letter, font) for letter in letters}) == len(letters)


def test_english_loads_no_other_letters():
    program = """
import sys
from hilo_device.console.screens import Poster, Screen
from hilo_device.views.oled import draw
draw(Screen("Bo, guess", Poster("cards", "Hi-Lo", "It's 50%"), ("◀", "Play", "▶"), has_menu=True))
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "oled.fonts" in loaded
    assert not any(name in loaded for name in ("alphabets", "installed_font", "anyascii"))
    assert "hilo_device.games" not in loaded


def test_a_cut_name_keeps_its_number():
    assert fonts.fit("Player 12", 30).endswith("…12")


@given(st.text(max_size=40), st.integers(20, 128), st.sampled_from(FONTS))
def test_any_name_fits(name, room, font):
    assert fonts.lettering(fonts.fit(name, room, font), font).width <= room


def test_a_name_that_ends_in_a_long_number_fits():
    assert fonts.width(fonts.fit("Agent 0070070070070070070", 40)) <= 40

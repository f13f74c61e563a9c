"""Every screen in every language. Set HILO_SHEETS to a folder, to get sheets of them to look at."""

import os
from itertools import cycle, product
from pathlib import Path

import pytest

from hilo_device.console.screens import SYMBOL_LETTERS, Poster, Screen, without_symbols
from hilo_device.table.commands import BaseReason
from hilo_device.texts.seats import symbol_name
from hilo_device.words import languages, say, speaking
from tests.support import pseudo
from tests.support.pictures import sheet_of
from tests.support.sampling import sampled
from tests.support.text_faults import drawn_text, oled_faults, tv_faults
from tests.views.oled.tours import TOURS
from tests.words.replaying import replay
from tests.words.test_catalogues import messages

NAMES = ("Zoë", "Bo", "Ångström", "Nuñez", "Third", "Éloïse", "Şükrü", "Łukasz", "Дмитрий", "李明")
# Names, and what is printed on parts or is the same in every language.
UNTRANSLATED = {
    *(word for name in NAMES for word in pseudo.plain_words(name)),
    *("the", "Hi", "Lo", "In", "Table", "Bot", "Bit", "Cog", "Dot", "Hex", "Pixel", "UTC"),
    "Streak",
    *("LOWER", "GUESS", "HIGHER", "PEEK", "BACK"),
    *("Sa", "The", "Crown", "Quiz", "on", "Tuesdays", "at", "AAA"),  # typed in during the tours
}


def is_about_a_name(fault):
    """A long name may be shortened, and a Chinese one needs a font that is not always there."""
    seats = ", ".join(map(symbol_name, range(3)))
    names = (*NAMES[2:], seats, f"{SYMBOL_LETTERS[2]}{symbol_name(2)}")
    shortened = fault.startswith("cut") and any(name in fault for name in names)
    return shortened or fault.startswith('no glyph: "李明"')


def assert_none_but_names(faults, language):
    with speaking(language):
        faults = sorted(fault for fault in faults if not is_about_a_name(fault))
    assert not faults, "\n".join(faults)


@pytest.mark.soak
@pytest.mark.parametrize(
    ("tour", "language"),
    sampled(product(TOURS, languages()), quick=zip(TOURS, cycle(languages()))),
)
def test_nothing_is_missing_cut_off_or_overlapping(tour, language, count):
    pictures, screens, boards = replay(tour, language)
    with speaking(language):
        faults = {fault for screen in screens for fault in oled_faults(screen)}
    faults.update(fault for board in boards[:: count(12, 1)] for fault in tv_faults(board))
    if folder := os.environ.get("HILO_SHEETS"):
        Path(folder).mkdir(parents=True, exist_ok=True)
        sheet_of(pictures).save(Path(folder, f"{language}-{tour.__name__}.png"))
    assert_none_but_names(faults, language)


@pytest.mark.parametrize("language", languages())
def test_every_refusal_fits_the_screen(language):
    faults = set()
    with speaking(language):
        for words in (reason.words for each in BaseReason.__subclasses__() for reason in each):
            faults.update(
                oled_faults(Screen("", Poster(None, ""), ("", "", ""), notice=say(words)))
            )
    assert_none_but_names(faults, language)


@pytest.mark.soak
def test_in_a_long_pseudo_language_no_english_is_left_and_nothing_overlaps(
    pseudo_language, mocker, count
):
    looked_up, lengthened = set(), pseudo.lengthened
    mocker.patch.object(pseudo, "lengthened", lambda text: looked_up.add(text) or lengthened(text))
    english, faults = set(), set()
    for tour in TOURS:
        _, screens, boards = replay(tour, pseudo_language)
        with speaking(pseudo_language):
            faults.update(fault for screen in screens for fault in oled_faults(screen))
            for shown in (*screens, *boards[:: count(12, 1)]):
                english.update(text for text in drawn_text(shown) if _has_english(text))
    assert not english
    assert not [fault for fault in faults if "cut" not in fault and not is_about_a_name(fault)]
    extracted = {text for m in messages() for text in ([m.id] if isinstance(m.id, str) else m.id)}
    assert looked_up
    assert not {text for text in looked_up - extracted if _has_english(text)}


def _has_english(text):
    words = pseudo.plain_words(without_symbols(text))
    return any(not any(known.startswith(word) for known in UNTRANSLATED) for word in words)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hilo_device.engine.rules import check_name
from hilo_device.names import BadName, NameFault, clean_name, name_key

REAL = [
    *(
        "Zoë",
        "O’Neil",
        "Иван",
        "Νίκος",
        "李伟",
        "김민준",
        "प्रिया",
        "محمد",
        "שרה",
        "Nguyễn",
        "สมศักดิ์",
    ),
    "علی\u200cرضا",
    "ශ්\u200dරී",
    "അവന്\u200d",
    "葛\U000e0100城",
    "👩\u200d👩\u200d👧",
    "🏳\ufe0f\u200d🌈",
    "👍🏽",
    "❤\ufe0f Bo",
    "1\ufe0f\u20e3",
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "\U0001fae8",
]


@pytest.mark.parametrize("name", REAL)
def test_real_names_are_kept_as_typed(name):
    assert clean_name(f" {name}\n") == name


@pytest.mark.parametrize("name", REAL)
@pytest.mark.parametrize(
    "pasted",
    ["\u202a{}\u202c", "\u202d{}\u202c ", "\u2068{}\u2069", "\ufeff \u200e{}", "{} \u200b\u2060"],
)
def test_what_pasting_puts_round_a_name_is_trimmed(pasted, name):
    assert clean_name(pasted.format(name)) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Jo\xadhan\u200dna\ufe0f", "Johanna"),
        ("\u202bMia\u202c \u200f Lund\u3164", "Mia Lund"),
        ("Zoe\u200b\u0308", "Zoë"),
        ("👍\u200d", "👍"),
        ("Bo\u061c\u200d\U000e0067", "Bo"),
        ("\u200e" + "a" * 40 + "\u200e", "a" * 40),
    ],
)
def test_unseen_characters_that_shape_nothing_are_dropped(typed, name):
    assert clean_name(typed) == name


def test_spaces_and_accents_are_tidied():
    assert clean_name("Zoe\u0308 \u00a0\tB") == "Zoë B"


@pytest.mark.parametrize(
    ("fault", "names"),
    [
        (NameFault.BLANK, ["", " ", "\u200b", "\u3164", "\u2800 \u2800", "\u0301", "\ufe0f"]),
        (NameFault.INVISIBLE, ["Bo\x1b", "Bo\ud800", "Bo\ue000"]),
        (NameFault.DIRECTION, ["\u202ennA", "Ann\u202eoB"]),
        (NameFault.TOO_LONG, ["a" * 41, " " * 10**6]),
        (NameFault.STACKED, ["x" + "\u0316" * 7]),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(fault, names):
    for name in names:
        with pytest.raises(BadName) as refused:
            clean_name(name)
        assert refused.value.fault is fault, ascii(name)


@pytest.mark.parametrize(
    "names",
    [
        ["Ann", "ANN", "Ann\u200b", "Ａｎｎ", "𝐀𝐧𝐧", "\u0410nn", "\u0391nn", " ann "],
        ["Coco", "\u0421\u043e\u0441\u043e"],
        ["Eva", "E\u03bda"],
        ["Иван", "ИВАН"],
        ["Νίκος", "ΝΊΚΟΣ"],
        ["Zoë", "Zoe\u0308", "Zo\u0451"],
        ["Bill", "BiII"],
        ["O'Neil", "O’Neil"],
        ["❤", "❤\ufe0f"],
    ],
)
def test_look_alikes_share_a_key(names):
    assert len(set(map(name_key, names))) == 1


def test_different_names_have_different_keys():
    names = [*REAL, "Ian", "Lan", "Zoe", "Ann", "Anna", "Анна", "李薇", "Leila", "Lelia"]
    assert len(set(map(name_key, names))) == len(names)


@settings(max_examples=200, derandomize=True)
@given(st.text(max_size=6))
def test_a_clean_name_stays_clean_and_can_be_stored(text):
    try:
        name = clean_name(text)
    except BadName:
        return
    check_name(name)
    assert clean_name(name) == name
    assert name_key(name) == name_key(text) != ""

import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hilo_device.games import CardRules
from hilo_device.games.cards.settings import CardSettings
from hilo_device.games.dice.settings import DiceSettings
from hilo_device.hal.readers.kinds import READERS, reader_keys
from hilo_device.settings.errors import SettingsError
from hilo_device.settings.model import BAR, BASIC, all_keys
from hilo_device.settings.overrides import with_value
from hilo_device.settings.parsing import parse_settings
from hilo_device.settings.writing import as_toml, template

OLED_CAUSE = 64  # characters


def curled(text):
    """Write < > for curly double quotes, and ( ) for curly single ones."""
    return text.translate(str.maketrans("<>()", "\u201c\u201d\u2018\u2019"))


def mistake(text):
    with pytest.raises(SettingsError) as caught:
        parse_settings(text)
    return caught.value


def test_the_template_is_the_defaults_with_or_without_its_hashes():
    assert template().isascii()
    assert parse_settings(template()) == BASIC
    opened = parse_settings(re.sub(r"(?m)^#(?=\w)", "", template()))
    assert len(opened.of(DiceSettings).payouts) == 19
    assert with_value(opened, "dice.payouts", {}) == BASIC


def test_one_line_of_the_template_makes_it_a_bar_table():
    assert parse_settings(template().replace('#build = "basic"', 'build = "bar"')) == BAR


def test_settings_lie_over_their_build_and_preset():
    settings = parse_settings("""
        build = "bar"
        cards = {preset = "six-three", misses_to_pass = 4}
        dice.payouts.hi = " 4 : 2 "
        [buttons]
        peek = "none"
        back = 4
    """)
    assert settings.buttons == replace(BAR.buttons, peek=None, back=4)
    assert settings.lamps == BAR.lamps
    assert settings.of(CardSettings).rules == CardRules(True, 4, "left", (6, 3))
    assert settings.of(DiceSettings).rules.pays("hi") == Fraction(2)
    assert parse_settings(as_toml(settings)) == settings


@pytest.mark.parametrize(
    "text",
    [
        "[CARDS]\nUnit = 'Points'\nCOACH = True\n[Display]\nAddress = 0X3D",
        curled("[cards]\nunit = <points>  # don)t <quote\ncoach = true\n[display]\naddress = 61"),
        curled('[cards]\nunit = "points>\ncoach = (true)\n[display]\naddress = "0x3d"'),
        '[cards]\n\u00a0unit\u00a0=\u00a0"points"\n"Coach"\t=true\u200b\n[display]\naddress = "61"',
    ],
)
def test_as_people_type_it(text):
    settings = parse_settings(text)
    assert (settings.of(CardSettings).unit, settings.of(CardSettings).coach) == ("points", True)
    assert settings.display.address == 0x3D


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("[<Zoë>, <Bo>]", ["Zoë", "Bo"]),
        ('["Zoë>, <Bo"]', ["Zoë", "Bo"]),
        ("[>Zoë>,>Bo>,]", ["Zoë", "Bo"]),
        ('[(O)Brien), "D)Arcy", "O\'Neil"]', ["O)Brien", "D)Arcy", "O'Neil"]),
        ('["Bo <the dog>", "No #1"]', ["Bo <the dog>", "No #1"]),
        ('["[[[[[ a.b.c.d.e.f"]', ["[[[[[ a.b.c.d.e.f"]),
        ('[\n  "Zoe\u0308", # hers\n  " Bo  B "\n]', ["Zoë", "Bo B"]),
        ("['''A''', \"\"\"B\"\"\", \"\\u674e \\\"Li\\\"\"]", ["A", "B", '李 "Li"']),
    ],
)  # fmt: skip
def test_names_keep_their_own_case_and_punctuation(written, names):
    assert parse_settings(curled(f"players = {written}")).players == tuple(map(curled, names))


# fmt: off
MISTAKES = [
    ('playres = ["Bo"]', 1, "did you mean players?"),
    ("[cards]\n# nightly_cup = 1\nnightly_cup = 3", 3, "did you mean nightly_cap?"),
    ("[cards]\ncap = 3", 2, "did you mean nightly_cap?"),
    ("[tv]\nvolme = 3", 2, "did you mean volume in [sound]?"),
    ("[tv]\nxyzzy = 3", 2, "unknown key xyzzy"),
    ("\n[dise]\nform = 'casino'", 2, "did you mean [dice]?"),
    ("[payouts]\nhi = '2:1'", 1, "did you mean [dice.payouts]?"),
    ("[dice.payouts]\nhigh = '2:1'", 2, "did you mean hi?"),
    ("[owner]\nplayers = []", 2, "belongs above the first [section]"),
    ("[wifi]\nport = 80", 2, "unknown key port in [wifi]; see the template"),
    ("[mqtt]\nenabled = true", 2, "unknown key enabled in [mqtt]"),
    ("[phones]\npassword = 'x'", 2, "unknown key password in [phones]"),
    ("[mqtt]\naddress = 'pi'", 2, "address; did you mean broker?"),
    ("[wifi]\nssid = 'Lion'", 2, "ssid; did you mean name?"),
    ("[owner]\nnightly_cap = 8", 2, "belongs under [cards]"),
    ("rotate = 180", 1, "belongs under [display] or [pod]"),
    ("[mqtt]\nbroker = 'pi:1'\nport = 2", 3, "port differs from the one in broker"),
    ("port = 1883", 1, "belongs under a section"),
    ("form = 'casino'", 1, "belongs under [dice]"),
    ("dice = 3", 1, "is a section"),
    ("[[dice]]", 1, "is a section"),
    ("[dice]\nform = 'casnio'", 2, '"steward" or "casino", not "casnio"'),
    ("\ndice = {form = 1}", 2, '"steward" or "casino", not 1'),
    ("\n\nreader.kind = 'pixel'", 3, 'did you mean "pixels"?'),
    ("[display]\nrotate = 0\n[pod]\nrotate = false", 4, "0 or 180"),
    ("[display]\naddress = 0x78", 2, "is written 0x3C"),
    ("[display]\naddress = 3", 2, "0x3C or 0x3D"),
    ("[sound]\nvolume = 11", 2, "1 to 10, not 11"),
    ("[sound]\nvolume = true", 2, "a whole number"),
    ("[dice]\nstarting_chips = 1.000", 2, "a whole number"),
    ("[dice]\nstarting_chips = 1,000", 2, "plain whole number"),
    ("[sound]\nmute = 1", 2, "true or false"),
    ("[sound]\nmute = yes", 2, "true or false"),
    ("[cards]\nunit = points", 2, 'in quotes: "points"'),
    ("[cards]\nunit =", 2, "has no value"),
    ("[cards]\nunit: 'points'", 2, "name = value"),
    ("[cards]\nunit = \"points\ncoach = true", 2, "quote mark is missing"),
    ("[cards\nunit = 'points'", 1, "a section is written like"),
    ("[cards]\nunit = 'sips'\nUnit = 'points'", 3, "unit is there twice"),
    ("[cards]\n[dice]\n[Cards]", 3, "[cards] is there twice"),
    ("[cards]\ndealer_pays = [1]", 2, "two numbers"),
    ("players = 'Ann'", 1, "a list like"),
    ("players = 'Ann', 'Bo'", 1, "round a list"),
    ("players = [Ann, Bo]", 1, "each item in quotes"),
    (curled("players = [<Ann> <Bo>]"), 1, "a comma or ] is missing"),
    ("players = ['Ann',\n\n[cards]\nunit = 'sips'", 1, "no closing ]"),
    ("\nplayers = ['Ann'\n", 2, "no closing ]"),
    ("players = ['Ann', 'ANN']", 1, "ANN twice"),
    ("players = ['']", 1, "name 1 is blank"),
    ('players = ["\\u001b[2J"]', 1, "name 1 has an invisible character"),
    (f"players = {[str(n) for n in range(65)]}", 1, "room for 64"),
    ('[reader]\nkeep_pictures = "C:\\Users"', 2, "use / in place"),
    ("[reader]\npixels = ['a']", 2, "three addresses"),
    ("[reader]\npixels = ['a', 'b', 'c']", 2, "Bluetooth addresses"),
    (f"[reader]\npixels = {['0a:00:00:00:00:0a'] * 3}", 2, "0A:00:00:00:00:0A twice"),
    ("[dice.payouts]\nhi = '0:1'", 2, 'like "8:3"'),
    ("[dice]\nmin_stake = 70", 2, "above max_stake 60"),
    ("[dice]\nmin_stake = 9\nstarting_chips = 5", 3, "below the smallest stake, 9"),
    ("[buttons]\nlower = 'none'", 2, "lower needs a pin"),
    ("[buttons]\nguess = [27, 17]", 2, "GPIO 17 is both"),
    ("[buttons]\nguess = [27, 'x']", 2, "a whole number"),
    ("[buttons]\nactive_high = [4]", 2, "GPIO 4, which is no button's"),
    ("[buttons]\nactive_high = true\nnormally_closed = 17", 3, "GPIO 17 is both"),
    ("[encoder]\na = 5", 2, "needs both a and b"),
    ("[encoder]\na = 5\nb = 17", 3, "both LOWER button and encoder B"),
    ("[usb]\nguess = 29\nback = [29]", 3, "key 29 is both"),
    ("build = 'keyboard'\nusb.enabled = false", 2, "lower needs a pin"),
    ("build = 'waveshare'", 1, 'did you mean "waveshare-oled-hat"?'),
    ("build = 'bonnet'", 1, 'did you mean "adafruit-oled-bonnet"?'),
    ("[display]\nheight = 32", 2, "only 128x64 panels work"),
    ("[pod]\nscreen_size = '128x32'", 2, "only 128x64 panels work"),
    ('players = ["Ann", "Ann\ue000", "\u200b"]', 1, "name 2 has an invisible character"),
    ('players = ["Ann", "\u0410nn"]', 1, "name 2 looks the same as Ann"),
    ('players = ["\u202ennA"]', 1, "direction"),
    ("[buttons]\nlower = 36", 2, "GPIO (BCM) number, 0 to 27"),
    ("[buttons]\nlower = 2", 2, "GPIO 2 is kept for I2C"),
    ("[lamps]\nlower = 14", 2, "kept for the serial port"),
    ("[buttons]\nlower = 27", 2, "both LOWER button and GUESS button"),
    ("[lamps]\nback = 4\n[buttons]\npeek = 4", 4, "both PEEK button and BACK lamp"),
    ("[buttons]\npeek = 24\n[display]\nbus = 'spi'", 2, "both PEEK button and display DC"),
    ("[display]\nbus = 'spi'\nreset = 24", 3, "both display DC and display reset"),
    ("[sound]\nbuzzer = 4", 2, "would sound at boot"),
    ("build = 'bar'\n[pod]\naddress = 0x3C", 3, "the same address"),
    ("[display]\naddress = 0x3D\n[pod]\nenabled = true", 2, "the same address"),
    ("\nplayers = " + "[" * 900 + "]" * 900, 2, "nested more than 4"),
    ("players = " + "[\n" * 5000, 5, "nested more than 4"),
    ("a." * 900 + "a = 1", 1, "nested more than 4"),
    ("[sound]\nvolume = " + "9" * 5000, 2, "over 2000 characters"),
]
# fmt: on


@pytest.mark.parametrize(("text", "line", "cause"), MISTAKES, ids=[case[2] for case in MISTAKES])
def test_a_mistake_has_its_line_and_a_short_cause(text, line, cause):
    error = mistake(text)
    assert cause in error.cause
    assert error.line == line
    assert len(error.cause) <= OLED_CAUSE


JUNK = st.text(curled("\"'<>()[]{}=#.,\\\n \x00\x7f\u2028-:0xé"), max_size=4)
VALUES = st.sampled_from(
    ["[]", "{}", "[[1]]", "{a = 1}", "nan", "-1", "2026-01-01", "07:30:00", '""', "[{}, {}, {}]"]
)
LINES = as_toml(BAR).splitlines()


@given(st.integers(0, len(LINES) - 1), st.integers(0, 20), JUNK, VALUES)
@pytest.mark.soak
def test_no_slip_of_the_hand_is_a_crash(number, column, junk, value):
    line = LINES[number]
    for slip in (line[:column] + junk + line[column:], f"{line.partition('=')[0]}= {value}"):
        text = "\n".join([*LINES[:number], slip, *LINES[number + 1 :]])
        try:
            settings = parse_settings(text)
        except SettingsError:
            error = mistake(text)
            assert error.line
            assert error.cause.isprintable()
        else:
            assert parse_settings(as_toml(settings)) == settings


def test_the_manual_names_every_key_and_its_example_works():
    manual = (Path(__file__).parents[2] / "docs/owners/settings.md").read_text(encoding="utf-8")
    keys = [key.rpartition(".")[2] for key, each in all_keys().items() if not each.entries]
    keys += reader_keys(READERS)
    assert [key for key in keys if f"`{key}`" not in manual] == []
    assert parse_settings(re.search(r"(?s)```toml(.*?)```", manual)[1]).players == ("Zoë", "Bo")


@pytest.mark.parametrize("section", ["wifi", "mqtt", "phones", "venue", "idle", "owner"])
def test_no_plain_word_is_sent_to_an_unrelated_section(section):
    keys = [key for key in all_keys() if "." in key]
    words = {key.rpartition(".")[2] for key in keys} | {*reader_keys(READERS)}
    for word in words - {key.removeprefix(f"{section}.") for key in keys}:
        if "_" not in word:
            cause = mistake(f"[{section}]\n{word} = 1").cause
            assert {*re.findall(r"\[(.*?)]", cause)} <= {section}, cause

"""Faults are told in the table's language, and the report stays English."""

from dataclasses import replace

import pytest

from hilo_device.app.damage import loss_warning
from hilo_device.app.start import reader_warning, settings_warnings
from hilo_device.errors import HiloError
from hilo_device.hal.events import ReaderStatus
from hilo_device.hal.faults import DiceAsleep, Fault, LowBattery, NotD6, Part
from hilo_device.hal.readers import kinds
from hilo_device.selftest.scenes import LINES, ResultPages, SelfTest, pages_of
from hilo_device.settings.loading import settings_for_table
from hilo_device.settings.parsing import parse_settings
from hilo_device.sim.driver import TableDriver
from hilo_device.texts.faults import fault_line, fixed_line, reader_detail
from hilo_device.views.oled import fonts
from hilo_device.views.oled.canvas import WIDTH
from hilo_device.vision.findings import Rejection
from hilo_device.words import speaking, translate
from tests.selftest.answering import BAR, asking, faults, scene
from tests.support import people as do
from tests.support.pseudo import lengthened, plain_words

# What is printed on a button or a board, or typed in hilo.toml.
NAMES = {"LOWER", "GUESS", "HIGHER", "PEEK", "BACK", "UP", "DOWN", "LEFT", "RIGHT", "KEY"}
NAMES |= {"USB", "SDA", "SCL", "MOSI", "SCLK", "CS", "DC", "RES"}
NAMES |= {"display", "pod", "address"}


def texts_in(value):
    if isinstance(value, str):
        return [value]
    return [text for each in value for text in texts_in(each)] if isinstance(value, tuple) else []


def words_on_show(table):
    screen, board = do.screen(table), table.board
    body = tuple(value for name, value in screen.body._asdict().items() if name != "icon")
    shown = (screen.title, body, screen.keys, board.headline, board.detail, board.choices)
    return set(plain_words(" ".join(texts_in(shown))))


def fail_everything(settings, data):
    """The plain words that were shown, the faults found, and the report."""
    shown = set()
    with TableDriver(settings, data) as table:
        console = table.loop.console
        with speaking(settings.language):
            console.scene = SelfTest(console.scene, table.loop.self_test.runner).start()
        table.wait(1)
        shown |= words_on_show(table)
        table.wait(2)
        while part := asking(table):
            shown |= words_on_show(table)
            if part == "Dice throw":
                table.roll(2, 4, 5)
                shown |= words_on_show(table)
            if part in ("LOWER button", "GUESS button"):
                table.press(part.split()[0].lower())
            else:
                table.press("lower")
                if asking(table) == part:  # it waits for another control
                    table.wait(10)
        table.wait(3)
        assert isinstance(scene(table), ResultPages)
        while isinstance(scene(table), ResultPages):
            shown |= words_on_show(table)
            table.press("guess")
        assert table.loop.bugs == 0
        report = (data / "doctor.txt").read_text()
        return shown, faults(table), report[: report.index("Verified by the table")]


@pytest.mark.parametrize("build", [BAR + "[sound]\nspeaker = true", 'build = "waveshare-oled-hat"'])
def test_no_english_reaches_the_screens_and_the_report_is_unchanged(
    build, pseudo_language, tmp_path
):
    settings = parse_settings(build)
    shown, found, report = fail_everything(
        replace(settings, language=pseudo_language), tmp_path / "xx"
    )
    assert {"HIGHER button", "Display picture"} < set(found)
    assert shown - NAMES == set()
    english, _, english_report = fail_everything(settings, tmp_path / "en")
    assert "Faults" in english
    assert report == english_report


def test_a_page_of_wide_letters_loses_none():
    text = "Шшш жжжж шшшшш щщ. " + "ЖЖЖЖЖ ШШШШШ ЩЩЩЩ ЮЮЮЮЮ " * 9 + "end."
    pages = pages_of(text)
    assert " ".join(pages) == text
    assert all(fonts.all_fit(fonts.wrap(page, WIDTH, LINES), WIDTH, "regular") for page in pages)


def test_every_fault_is_translated(pseudo_language):
    details = [*Fault, *Rejection, DiceAsleep(("white", "red"))]
    for colour in ("white", "red"):
        details += [DiceAsleep((colour,)), NotD6(colour), LowBattery(colour)]
    with speaking(pseudo_language):
        lines = [reader_detail(ReaderStatus("missing", each)) for each in details]
        lines += [fault_line(part, Fault.STUCK) for part in Part]
        lines += map(fixed_line, Part)
    assert set(plain_words(" ".join(lines))) <= NAMES


@pytest.mark.parametrize("kind", kinds.READERS)
def test_each_readers_advice_is_translated(kind, pseudo_language):
    advice = kinds.declaration(kind).advice
    with speaking(pseudo_language):
        for text in advice.cannot_start, advice.missing, advice.misread, *advice.by_fault.values():
            assert plain_words(text)[0] not in plain_words(translate(text))


@pytest.mark.parametrize(
    ("text", "kind", "names"),
    [
        ("[sound]\nvolume = 99", "The setting {setting} is wrong.", "sound.volume"),
        ("[sound]\nvolum = 9", "There is no setting {setting}.", "sound.volum"),
        (
            "[dice]\nmin_stake = 9\nmax_stake = 5",
            "These settings do not go together: {settings}.",
            "dice.min_stake, dice.max_stake",
        ),
        ("[sound]\nvolume 9", "This line is written wrongly.", ""),
    ],
)
def test_a_mistake_in_the_settings_is_told_with_its_cause_quoted(
    text, kind, names, pseudo_language, tmp_path
):
    (tmp_path / "hilo.toml").write_text(text)
    settings, error = settings_for_table(tmp_path / "hilo.toml", data=None)
    settings = replace(settings, language=pseudo_language)
    with TableDriver(settings, warnings=settings_warnings(error)) as table:
        title, told = table.board.headline, table.board.detail
    assert title == lengthened("hilo.toml, line {line}").format(line=error.line)
    assert told.startswith(lengthened(kind).format(setting=names, settings=names))
    assert f'"{error.cause}"' in told
    assert plain_words(told.replace(error.cause, "")) == plain_words(names)


def test_the_other_warnings_are_translated(pseudo_language, mocker):
    loss = mocker.Mock(in_play=1, total=3, latest=True, notes=True)
    texts = [*loss_warning(loss), *reader_warning(HiloError("cause"))]
    assert "2 stored games lost moves." in texts[1]
    assert texts[2:] == ["No dice reader", "cause"]
    with speaking(pseudo_language):
        assert plain_words(" ".join(map(translate, texts))) == ["cause"]

"""The self-test on the device, as the presses that a person makes."""

import threading
from random import Random

import pytest

from hilo_device.app.self_test import LazySelfTest
from hilo_device.games.dice.commands import StartDice
from hilo_device.hal.events import BUTTONS, ReaderStatus, Thrown
from hilo_device.hal.oled.model import OledModel
from hilo_device.selftest.checks import Checked
from hilo_device.table.phones import StartGame
from hilo_device.vision.findings import Rejection
from tests.console.test_phones import ON, send, serve, sit
from tests.selftest.answering import BAR, asking, begin, faults, found, reach, scene
from tests.support import people as do
from tests.support.monkey import fiddle
from tests.support.pictures import assert_picture, sheet_of

SPEAKER = BAR + "[sound]\nspeaker = true\nmute = true\n"


def test_a_sound_table_passes_and_says_that_it_is_a_mock(start_hilo_table, tmp_path):
    table = start_hilo_table(SPEAKER, data=tmp_path)
    begin(table)
    reach(table)
    states = {part: check.state for part, check in found(table).items()}
    sensed = [f"{b.upper()} button" for b in BUTTONS]
    sensed += ["Display", "Pod", "Speaker", "TV", "Dice reader", "Storage"]
    seen = [f"{b.upper()} lamp" for b in BUTTONS]
    seen += [
        "Display picture",
        "Pod picture",
        "Buzzer",
        "Speaker sound",
        "TV picture",
        "Dice throw",
    ]
    assert states == (
        dict.fromkeys(sensed, "verified")
        | dict.fromkeys(seen, "confirmed")
        | dict.fromkeys(["GPIO", "Power", "USB controls"], "skipped")
    )
    assert "SIMULATED" in table.headline
    assert "MOCK" in (tmp_path / "doctor.txt").read_text()
    table.press("guess")
    assert (table.headline, table.loop.bugs) == ("Owner", 0)


def test_each_question_works_its_own_part_alone_even_when_muted(start_hilo_table):
    table = start_hilo_table(SPEAKER)
    begin(table)
    for button in BUTTONS:
        reach(table, f"{button.upper()} lamp")
        assert table.lit == {button}
    for part in ("Buzzer", "Speaker sound"):
        reach(table, part)
        table.wait(0.7)
        do.cues(table)
        tones = set()
        table.watch = lambda tones=tones: tones.add(table.device.tone)
        table.wait(3)
        assert (len(tones) > 2) == (part == "Buzzer")
        assert do.cues(table)  # a mock's buzzer is heard through its speaker too


@pytest.mark.parametrize(
    ("part", "names"),
    [
        ("HIGHER lamp", "header pin 40 (GPIO 21)"),
        ("Buzzer", "header pin 32 (GPIO 12)"),
        ("Pod picture", '[pod] in hilo.toml, set controller = "sh1106"'),
        ("Dice throw", "pins.py"),
    ],
)
def test_a_no_is_a_fault_with_its_fix_on_the_screen(hilo_table, part, names):
    begin(hilo_table)
    reach(hilo_table, refuse=[part])
    assert list(faults(hilo_table)) == [part]
    read = []
    while do.screen(hilo_table).keys[1] == "Next":
        hilo_table.press("guess")
        read.append(do.screen(hilo_table).body.text)
    assert names in " ".join(read)


def test_with_guess_dead_another_button_says_yes(hilo_table):
    begin(hilo_table)
    reach(hilo_table, "Display picture", dead=["guess"])
    assert do.screen(hilo_table).keys == ("No", "", "Yes")
    reach(hilo_table, yes="higher")
    assert list(faults(hilo_table)) == ["GUESS button"]
    assert "header pin 13 (GPIO 27)" in faults(hilo_table)["GUESS button"].fix
    hilo_table.press(*["higher"] * len(scene(hilo_table).pages))
    assert hilo_table.headline == "Owner"


def test_swapped_wires_are_named(hilo_table):
    begin(hilo_table)
    hilo_table.press("higher")
    hilo_table.wait(10)
    reach(hilo_table)
    assert "arrived as HIGHER" in faults(hilo_table)["LOWER button"].seen


def test_with_every_button_dead_it_ends_by_itself_and_claims_nothing(start_hilo_table):
    table = start_hilo_table("[idle]\nmove_after = 30")
    begin(table)
    table.wait(80)
    assert "GND wire that they share" in faults(table)["LOWER button"].fix
    assert found(table)["Display picture"].state == "unconfirmed"
    table.wait(200)
    assert not scene(table).exclusive
    assert not scene(table).owners_only


def test_holding_a_button_ends_the_questions(hilo_table):
    begin(hilo_table)
    reach(hilo_table, "LOWER lamp")
    hilo_table.hold("guess")
    hilo_table.wait(3)
    assert dict(do.screen(hilo_table).body.rows)["Not confirmed"] == "8"
    assert not faults(hilo_table)


def test_a_button_held_at_power_on_starts_it_and_the_game_is_kept(
    start_hilo_table, hold_at_power_on, tmp_path
):
    first = start_hilo_table(data=tmp_path)
    do.start_cards(first)
    play = do.state(first).play
    first.close()
    hold_at_power_on(27)
    table = start_hilo_table(data=tmp_path)
    table.wait(2)
    table.up("guess")
    table.wait(3.5)
    assert asking(table) == "LOWER button"
    reach(table)
    table.press("guess")
    assert table.headline == "Your game was saved"
    assert (do.state(table).play.game, do.hidden(table)) == (play.game, play.hidden)


def test_a_stuck_button_is_reported_and_the_table_plays(
    start_hilo_table, hold_at_power_on, tmp_path
):
    hold_at_power_on(6)
    table = start_hilo_table(data=tmp_path)
    table.wait(8.5)
    assert table.headline == "Choose a game"
    assert list(faults(table)) == ["BACK button"]
    assert "header pin 31 (GPIO 6)" in " ".join((tmp_path / "doctor.txt").read_text().split())
    do.start_cards(table)
    table.up("back")  # working loose later starts no test
    table.wait(1)
    assert not scene(table).exclusive


def test_a_stuck_guess_is_never_the_button_that_says_yes(hilo_table):
    do.become_owner(hilo_table)
    do.choose(hilo_table, "Self-test")
    hilo_table.down("guess")
    hilo_table.wait(3)
    reach(hilo_table, yes="higher")
    assert [(c.part, c.seen) for c in faults(hilo_table).values()] == [
        ("GUESS button", "It is stuck down.")
    ]


def test_with_no_display_the_lamps_and_buzzer_say_so(start_hilo_table, no_panels, tmp_path):
    table = start_hilo_table(BAR + "[sound]\nmute = true", data=tmp_path)
    lamps, tones = set(), set()
    table.watch = lambda: (lamps.add(table.lit), tones.add(table.device.tone))
    table.wait(4)
    assert lamps == {frozenset(), frozenset(BUTTONS)}
    assert len(tones) > 1
    said = " ".join((tmp_path / "doctor.txt").read_text().split())
    assert (
        "Display No screen was found at address 0x3C. Fix: Check its wires: SDA to header pin 3"
        in said
    )
    assert "Pod No screen was found at address 0x3D" in said
    table.plug("pod")
    table.plug("display")
    table.wait(4)
    assert table.headline == "Choose a game"
    assert "no faults" in (tmp_path / "doctor.txt").read_text()


def test_with_no_display_the_tv_plays_from_the_first_press(start_hilo_table, no_panels, tmp_path):
    table = start_hilo_table(BAR, data=tmp_path)
    table.wait(1)
    assert table.headline == "Choose a game"
    assert "Display" in table.board.status[0]
    table.press("guess")
    assert table.headline == "How many are playing?"
    table.wait(1)
    heard = set()
    table.watch = lambda: heard.add((table.lit, table.device.tone))
    table.wait(10)
    assert len(heard) == 1
    assert "No screen was found at address 0x3C" in (tmp_path / "doctor.txt").read_text()


def test_with_no_display_phones_are_invited_and_play_at_once(start_hilo_table, no_panels):
    table = serve(start_hilo_table(ON))
    assert table.board.invitation
    send(sit(table, "Ann", "Bo"), "Ann", StartGame("dice", StartDice()))
    assert table.board.game


def test_questions_that_nobody_can_read_are_not_asked(
    start_hilo_table, no_panels, hold_at_power_on
):
    hold_at_power_on(17)
    table = start_hilo_table(BAR + "[tv]\nenabled = false")
    table.up("lower")
    table.wait(60)
    assert list(faults(table)) == ["Display", "Pod"]
    assert table.headline == "Choose a game"


@pytest.mark.parametrize("let_go", [False, True], ids=["stuck", "held, with no TV"])
def test_a_button_down_at_power_on_and_no_display_hold_up_no_phone_or_tv(
    start_hilo_table, no_panels, hold_at_power_on, tmp_path, let_go
):
    hold_at_power_on(6)
    settings = f'build = "bar"\ntv.enabled = {str(not let_go).lower()}\n{ON}'
    table = serve(start_hilo_table(settings, data=tmp_path))
    if let_go:
        table.up("back")
    table.wait(8.5)
    assert (table.headline, bool(table.board.invitation)) == ("Choose a game", True)
    lamps = set()
    table.watch = lambda: lamps.add(table.lit)
    table.wait(4)
    assert lamps == {frozenset(), frozenset(BUTTONS)}
    assert "No screen was found" in (tmp_path / "doctor.txt").read_text()
    send(sit(table, "Ann", "Bo"), "Ann", StartGame("dice", StartDice()))
    assert table.board.game


def test_a_test_throw_is_acknowledged_and_never_played(hilo_table, mocker):
    do.start_dice(hilo_table)
    play = do.state(hilo_table).play
    begin(hilo_table)
    reach(hilo_table, "Dice throw")
    do.post(hilo_table, ReaderStatus("refused", Rejection.TOUCHING))
    assert do.screen(hilo_table).body.caption == "Dice are touching"
    acknowledge = mocker.spy(hilo_table.dice.reader, "acknowledge")
    do.post(hilo_table, Thrown((2, 4), 5, None, receipt="7"))
    acknowledge.assert_called_once_with("7")
    reach(hilo_table)
    assert do.state(hilo_table).play is play


def test_a_locked_round_asks_for_no_throw_and_gives_no_free_one(hilo_table):
    do.start_dice(hilo_table)
    spot = do.screen(hilo_table).body.spot
    do.bet_and_lock(hilo_table, (spot, None), (spot, None))
    begin(hilo_table)
    reach(hilo_table, refuse=["Dice throw"])
    assert found(hilo_table)["Dice throw"].state == "unconfirmed"
    hilo_table.roll(2, 4, 5)
    assert do.game(hilo_table).rounds == 1


def test_a_slow_check_never_holds_up_the_loop(hilo_table, mocker):
    slow = threading.Event()
    mocker.patch(
        "hilo_device.selftest.computer.storage", side_effect=lambda *_: slow.wait(60) and 1 / 0
    )
    self_test = hilo_table.loop.self_test
    self_test.runner = LazySelfTest(hilo_table.loop.devices, None, threaded=True).runner
    begin(hilo_table)
    hilo_table.wait(40)
    assert hilo_table.headline == "Owner"
    slow.set()
    late = hilo_table.loop.devices.inbox.get(timeout=60)
    assert isinstance(late, Checked)
    assert (late.checks[-1].part, late.checks[-1].state) == ("Self-test", "fault")


def wrong_panel(start, mocker, fitted, set_to):
    mocker.patch("hilo_device.sim.device.OledModel", lambda _, rotate: OledModel(fitted, rotate))
    table = start(f'[display]\ncontroller = "{set_to}"')
    begin(table)
    reach(table, "Display picture")
    return table.picture()


def test_screens_look_as_they_should(start_hilo_table, hold_at_power_on, mocker):
    hold_at_power_on(27)
    table = start_hilo_table(SPEAKER)
    pictures = {"let-go": table.picture()}
    table.up("guess")
    table.wait(1)
    pictures["examining"] = table.picture()
    table.wait(2.5)
    for part in ("HIGHER button", "Display picture", "Pod picture", "PEEK lamp", "Buzzer"):
        reach(table, part, refuse=["Pod picture"])
        pictures[part] = table.picture()
        if part == "Pod picture":
            pictures["pod"] = table.picture("pod")
    for part in ("Speaker sound", "TV picture", "Dice throw"):
        reach(table, part, refuse=["Buzzer"])
        pictures[part] = table.picture()
    table.roll(2, 4, 5)
    pictures["thrown"] = table.picture()
    reach(table)
    for page in range(len(scene(table).pages)):
        pictures[f"verdict-{page}"] = table.picture()
        table.press("guess")
    mocker.stopall()
    pictures["sh1106 set as ssd1306"] = wrong_panel(start_hilo_table, mocker, "sh1106", "ssd1306")
    pictures["ssd1306 set as sh1106"] = wrong_panel(start_hilo_table, mocker, "ssd1306", "sh1106")
    assert_picture(sheet_of(pictures), "oled/self_test")


def test_no_presses_break_it_or_change_the_game(start_hilo_table, count):
    for seed in range(count(3, 200)):
        table, rng = start_hilo_table(SPEAKER), Random(seed)
        do.start_cards(table)
        play = do.state(table).play
        begin(table)
        while scene(table).exclusive:
            assert (do.state(table).play, do.drawn(table).peek) == (play, None)
            fiddle(table, rng)
        assert table.loop.bugs == 0

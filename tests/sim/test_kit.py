"""The fixtures, as a developer with only the manual would use them."""

import inspect
import re
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest
from gpiozero import Button, GPIOPinInUse

from hilo_device import registry
from hilo_device.errors import HiloError
from hilo_device.games import IllegalMove
from hilo_device.web.game_page import game_pages

PAGE = (Path(__file__).parents[2] / "docs/developers/testing.md").read_text("utf-8")
BLOCKS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
[PEDAL] = [block for block in BLOCKS if "def connect" in block]
RECIPES = {name: block for block in BLOCKS for name in re.findall(r"def (test_\w+)", block)}
every_game = pytest.mark.parametrize("kind", registry.KINDS)


@pytest.fixture
def pedal(monkeypatch):
    module = ModuleType("pedal")
    exec(PEDAL, vars(module))
    monkeypatch.setitem(sys.modules, "pedal", module)
    return module


@pytest.mark.usefixtures("pedal")
@pytest.mark.parametrize("name", RECIPES)
def test_the_recipes_pass(name, request):
    exec(RECIPES[name], names := {})
    fixtures = inspect.signature(names[name]).parameters
    names[name](*map(request.getfixturevalue, fixtures))


@pytest.mark.parametrize("kind", game_pages())
def test_the_manual_lists_each_phone_move_with_its_fields(kind):
    row = re.search(rf"^\| `{kind}` \|(.*)", PAGE, re.MULTILINE)[1]
    listed = dict(re.findall(r"`([\w-]+)`(?: \((\w+))?", row))
    moves = game_pages()[kind].commands
    assert listed == {name: "".join(move.__struct_encode_fields__) for name, move in moves.items()}


@every_game
def test_any_game_starts_in_one_call_even_over_another(hilo_table, kind):
    hilo_table.phone("Bo")
    hilo_table.start_game("cards", ["Bo", "Di"])
    hilo_table.start_game(kind, ["Zoë", "Bo", "Cy"])
    state = hilo_table.state
    assert (state.kind, state.seats, state.scores) == (
        kind,
        ("Zoë", "Bo", "Cy"),
        dict.fromkeys(state.seats, 0),
    )
    assert state.waiting_for[0] in hilo_table.text("tv")
    assert (hilo_table.picture("tv").size, hilo_table.loop.bugs) == ((1280, 720), 0)
    assert hilo_table.loop.table.view.on_phones == {"Bo"}


def test_rules_last_for_one_game(hilo_table):
    hilo_table.start_game("dice", ["Ann"], bots=1, starting_chips=30, rounds=3)
    game = hilo_table.state.game
    assert (len(game.players), game.chips["Ann"], game.rules.rounds) == (2, 30, 3)
    hilo_table.start_game("dice", ["Ann"])
    assert hilo_table.state.game.chips == {"Ann": 100}


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda table: table.start_game("darts"), "no game is called 'darts'"),
        (lambda table: table.start_game("cards", "Ann"), "as a list"),
        (lambda table: table.start_game("cards", ["Ann", "Ann"]), "That name is taken"),
        (lambda table: table.start_game("cards", ["Di", "Di"]), "That name is taken"),
        (lambda table: table.start_game("cards", list("ABCDEFGHI")), "full"),
        (lambda table: table.start_game("cards", quik=True), "cards.quik"),
        (lambda table: table.start_game("dice", form="poker"), "poker"),
        (lambda table: table.fix_rolls(2, 4, 5), "three faces"),
        (lambda table: table.text("oled"), "no screen is called 'oled'"),
        (lambda table: table.fill_disk(), "data folder"),
        (lambda table: table.off(), "data folder"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(hilo_table, mistake, cause):
    hilo_table.start_game("dice")
    before = hilo_table.state
    with pytest.raises(HiloError, match=cause):
        mistake(hilo_table)
    assert hilo_table.state == before


def test_a_stacked_deck_is_dealt_in_order_until_a_card_is_impossible(hilo_table):
    hilo_table.stack_deck(2, 7, 7, 7, 7)
    hilo_table.start_game("cards")
    ann, bo = hilo_table.phone("Ann"), hilo_table.phone("Bo")

    def hit(rank):
        bo.play("guess", rank=rank)
        ann.play("answer", said="right")

    for rank in (2, 7, 7):
        assert ann.private["card"][0] == rank
        hit(rank)
    with pytest.raises(HiloError, match="the next card cannot be 7"):
        hit(7)


def test_streak_is_stacked_and_its_large_figures_are_text(hilo_table):
    hilo_table.stack_deck(2, 9, 4)
    hilo_table.start_game("streak", ["Ann"])
    for call in ("higher", "lower"):
        hilo_table.phone("Ann").play("next", call=call)
    hilo_table.wait_until("2 Run")
    assert hilo_table.state.game.seen == (2, 9, 4)


def test_the_demonstrations_leave_a_stacked_deck_alone(hilo_table):
    hilo_table.stack_deck(11)
    hilo_table.wait_until(lambda: hilo_table.board.demo and hilo_table.board.game.last, 600)
    hilo_table.start_game("cards")
    assert hilo_table.phone("Ann").private["card"][0] == 11


def test_a_phone_meets_the_tables_own_checks(hilo_table):
    hilo_table.start_game("cards")
    with pytest.raises(IllegalMove, match="NOT_YOUR_SEAT"):
        hilo_table.phone("Ann").play("guess", rank=7)
    with pytest.raises(IllegalMove, match="NOT_ALLOWED"):
        hilo_table.phone("Bo").play("guess", rank=14)


def test_only_phones_that_are_awake_come_back_after_a_power_cut(start_hilo_table, tmp_path):
    table = start_hilo_table("", data=tmp_path)
    ann, bo = table.phone("Ann"), table.phone("Bo")
    table.phone("Cy")
    table.start_game("dice", ["Ann", "Bo", "Cy"])
    bo.sleep()
    table.off()
    ann.play("go-on")
    table.wait(60)
    assert table.state.away == ("Bo",)


@pytest.mark.parametrize(("writes_again", "guesses"), [(False, ()), (True, (7,))])
def test_a_power_cut_loses_what_a_full_disk_refused(
    start_hilo_table, tmp_path, writes_again, guesses
):
    table = start_hilo_table("", data=tmp_path)
    table.stack_deck(13)
    table.start_game("cards")
    table.fill_disk()
    table.press("guess")
    table.free_disk()
    if writes_again:
        table.press("higher")
    table.off()
    assert table.state.game.guesses == guesses


def test_text_follows_the_language_and_the_cable(start_hilo_table):
    table = start_hilo_table('language = "de"')
    table.start_game("cards", ["Ann", "Bo"])
    table.wait(5)
    assert table.text().startswith("Bo ")
    assert table.headline in table.text("tv")
    assert "guess" not in table.text().lower()
    table.unplug("display")
    assert (table.text(), table.text("pod")) == ("", "")


def test_waiting_gives_up_on_time(hilo_table):
    with pytest.raises(AssertionError, match="'Jackpot' was not shown within 5 s"):
        hilo_table.wait_until("Jackpot", timeout=5)
    assert hilo_table.clock.now() == pytest.approx(5, abs=0.02)


def test_a_pedal_can_be_held_and_outlasts_the_power(start_hilo_table, tmp_path, pedal):
    table = start_hilo_table("", data=tmp_path, inputs=[pedal.connect])
    table.off()
    table.start_game("cards")
    table.pin(26).drive_low()
    table.wait_until("Seats", timeout=2)


def test_a_keypad_taps_and_is_closed_with_the_table(start_hilo_table):
    keys = []

    def keypad(buttons):
        keys.append(Button(26, pin_factory=buttons.pins))
        keys[0].when_pressed = lambda: buttons.tap("guess")
        return keys

    table = start_hilo_table("", inputs=[keypad])
    table.pin(26).drive_low()
    table.wait_until("How many are playing?", timeout=1)
    table.close()
    assert keys[0].closed


def test_an_input_cannot_take_a_pin_of_the_tables(start_hilo_table, hilo_table):
    taken = hilo_table.settings.buttons.pins("guess")[0]
    with pytest.raises(GPIOPinInUse):
        start_hilo_table(inputs=[lambda buttons: [Button(taken, pin_factory=buttons.pins)]])


def test_elsewhere_the_plugin_is_light_and_a_failure_shows_the_screens(tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "import sys\n"
        "def test_light():\n"
        "    loaded = {name for name in sys.modules if name.startswith(('hilo_', 'PIL'))}\n"
        "    assert loaded == {'hilo_device', 'hilo_device.testing'}\n"
        "def test_wrong(hilo_table):\n"
        "    from hilo_device.testing import Buttons, HiloTable, Phone, StartTable, State\n"
        "    hilo_table.start_game('cards')\n"
        "    assert not isinstance(hilo_table, HiloTable)\n"
    )
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-q"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert "1 failed, 1 passed" in done.stdout
    assert "tv: Bo: guess the card" in done.stdout.partition("Last screens")[2]

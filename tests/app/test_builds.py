"""Each ready-made build, played through the real bus drivers, and found by a new table."""

import errno
import signal
import sys
from contextlib import ExitStack

import pytest

from hilo_device.app import board_finder
from hilo_device.app import parts as wiring
from hilo_device.app.board_finder import BoardFinder, with_found_build
from hilo_device.app.loop import Loop
from hilo_device.cli import main
from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.mock_pins import MockPins
from hilo_device.hal.oled.buses import open_i2c
from hilo_device.hal.oled.model import MockSpiDev, OledModel
from hilo_device.hal.usb.mock import MockSockets
from hilo_device.settings.model import BASIC, BUILDS
from hilo_device.settings.parsing import parse_settings
from hilo_device.settings.writing import as_toml, template
from hilo_device.storage.journal import Journal
from tests.support import people as do
from tests.support.panels import same

HAT, BONNET = "waveshare-oled-hat", "adafruit-oled-bonnet"
# As the makers print them: left, right, up, down, the joystick pressed in, and the keys.
PINS = {HAT: (5, 26, 6, 19, 13, (21, 20, 16)), BONNET: (27, 23, 17, 22, 4, (5, 6))}


@pytest.fixture
def i2c(mocker):
    """The panels on the I2C wires, by address, under luma's own interface."""
    panels = {}

    class SMBus:
        def __init__(self, port):
            pass

        def write_i2c_block_data(self, address, control, sent):
            if address not in panels:
                raise OSError(errno.EREMOTEIO, "Remote I/O error")
            panels[address].data(bytes(sent)) if control else panels[address].command(*sent)

        def i2c_rdwr(self, message):
            control, *sent = message
            self.write_i2c_block_data(message.addr, control, sent)

        def close(self):
            pass

    mocker.patch("smbus2.SMBus", SMBus)
    return panels


def tap(table, pin):
    for pressed, seconds in ((True, 0.08), (False, 0.45)):
        table.device.set_switch(pin, pressed)
        table.wait(seconds)


@pytest.mark.parametrize("build", BUILDS)
def test_a_builds_name_is_all_its_settings(build):
    settings = parse_settings(f'build = "{build}"\n{template()}')
    assert settings == BUILDS[build] == parse_settings(as_toml(settings))
    assert all(label == label.upper() and len(label) <= 6 for label in settings.labels)


@pytest.mark.parametrize("build", PINS)
def test_a_board_plays_both_games_through_its_bus(start_hilo_table, i2c, mocker, build):
    wire = wiring.wire_parts

    def on_real_i2c(settings, clock, post, pins, buses, *rest):
        if settings.display.bus == "i2c":  # the simulator's SPI is the real driver already
            i2c[0x3C], buses = buses[0](), [lambda: open_i2c(1, settings.display.address)]
        return wire(settings, clock, post, pins, buses, *rest)

    mocker.patch("hilo_device.sim.device.wire_parts", on_real_i2c)
    for start, play in ((do.start_cards, do.play_turn), (do.start_dice, roll)):
        table = start_hilo_table(f'build = "{build}"\nreader.kind = "table"')
        start(table)
        before = do.game(table)
        play(table)
        assert do.game(table) != before
        assert same(table.picture(), do.drawn(table).public)
        assert (table.loop.bugs, table.loop.console.context.faults) == (0, {})


def roll(table):
    do.bet_and_lock(table, ("hi", 3), ("lo", 3))
    table.press("guess")


@pytest.mark.parametrize("build", PINS)
def test_the_joystick_and_the_keys_are_all_live(start_hilo_table, build):
    left, right, up, down, pressed_in, keys = PINS[build]
    table = start_hilo_table(f'build = "{build}"')
    do.start_cards(table)
    cursor = do.screen(table).body.cursor
    for pin, step in ((right, 1), (up, 2), (left, 1), (down, 0)):
        tap(table, pin)
        assert do.screen(table).body.cursor == cursor + step
    for guess in (pressed_in, keys[0]):
        table.device.set_switch(guess, True)
        table.wait(1.5)
        table.device.set_switch(guess, False)
        table.wait(0.5)
        top = table.board.chosen
        for pin, row in ((down, 1), (down, 2), (up, 1)):
            tap(table, pin)
            assert table.board.chosen == top + row
        tap(table, keys[-1])
        assert do.screen(table).body.cursor == cursor


@pytest.mark.parametrize(
    "toml",
    [
        'build = "keyboard"',
        'encoder = {a = 5, b = 6}\nbuttons = {lower = "none", higher = "none"}',
        "buttons.active_high = true",
        "buttons.normally_closed = true",
    ],
)
def test_other_controls_play_with_no_alarm(start_hilo_table, toml):
    table = start_hilo_table(toml)
    table.wait(5)
    do.start_cards(table)
    do.miss(table)
    assert sum(do.game(table).drinks.values()) > 0
    assert (table.loop.bugs, table.board.status) == (0, ())


def test_with_no_oled_a_peek_shows_the_card_nowhere(start_hilo_table):
    boards = {}
    for seed in range(4):
        table = start_hilo_table('build = "keyboard"', seed=seed)
        do.start_cards(table)
        table.down("peek")
        table.wait(1)
        assert table.picture().getbbox() is None
        boards[do.hidden(table)] = table.board
    first, *others = boards.values()
    assert others
    assert all(board == first for board in others)


@pytest.mark.parametrize(("toml", "levels"), [("", []), ("reset = 25", [0, 1]), ("reset = 17", [])])
def test_an_i2c_panel_is_reset_before_it_is_set_up_if_asked(i2c, mocker, toml, levels):
    pins, seen = MockPins(VirtualClock()), []
    i2c[0x3C] = panel = OledModel("ssd1309")
    mocker.patch.object(wiring, "open_gpio", return_value=pins)
    mocker.patch.object(pins.pin(25), "_set_state", lambda v: seen.append((v, panel.bytes_sent)))
    wiring.open_parts(parse_settings(f"[display]\n{toml}"), pins.clock, print).close()
    assert seen[-2:] == [(level, 0) for level in levels]


class NewTable:
    """A start of a table, as far as its listening."""

    def __init__(self, data, settings=BASIC):
        self.pins, self.changes, self.opened = MockPins(VirtualClock()), [], ExitStack()
        self.finder = BoardFinder(settings, data)
        self.build = self.finder.settings().build
        self.finder.listen(self.pins, lambda: self.changes.append(True), self.opened)
        Journal(data).close()

    def after_a_press(self, pin, seconds=0.1):
        press(self.pins, pin, seconds)
        self.opened.close()
        return self.finder.settings().build if self.changes else self.build


def press(pins, pin, seconds=0.1):
    pins.pin(pin).drive_low()
    pins.clock.time += seconds
    pins.pin(pin).drive_high()


@pytest.mark.parametrize(
    ("addresses", "pin", "seconds", "build"),
    [
        ([], 13, 0.1, HAT),
        ([], 21, 0.1, HAT),
        ([0x3C], 4, 0.1, BONNET),
        ([0x3C], 4, 0.005, "basic"),  # noise
        ([], 13, 60, "basic"),  # something that is no switch
        ([], 5, 0.1, "basic"),  # PEEK, on a table whose display is loose
        ([0x3C], 5, 0.1, "basic"),
        ([0x3C], 13, 0.1, "basic"),
        ([0x3C, 0x3D], 4, 0.1, "basic"),
        ([0x3D], 13, 0.1, "basic"),
    ],
)
def test_a_new_table_knows_a_board_by_a_press_and_remembers(
    i2c, tmp_path, addresses, pin, seconds, build
):
    i2c |= {address: OledModel() for address in addresses}
    assert NewTable(tmp_path).after_a_press(pin, seconds) == build
    assert with_found_build(BASIC, tmp_path) == BUILDS[build]


def test_a_board_is_still_found_after_a_restart(i2c, tmp_path):
    i2c[0x3C] = OledModel()
    NewTable(tmp_path).opened.close()
    assert NewTable(tmp_path).after_a_press(4) == BONNET


def test_a_display_that_once_answered_is_a_fault_when_it_does_not(i2c, tmp_path):
    i2c[0x3C] = OledModel()
    NewTable(tmp_path).opened.close()
    i2c.clear()
    assert NewTable(tmp_path).after_a_press(13) == "basic"


@pytest.mark.parametrize("toml", [None, 'build = "basic"', "buttons.back = 6", "sound.buzzer = 13"])
def test_a_table_that_is_described_or_has_played_touches_nothing(mocker, tmp_path, toml):
    if toml is None:
        Journal(tmp_path).close()
    bus = mocker.patch("smbus2.SMBus")
    table = NewTable(tmp_path, parse_settings(toml or "cards.coach = true"))
    assert (table.pins.pins, bus.called, table.build) == ({}, False, "basic")
    assert not (tmp_path / board_finder.NOTE).exists()


@pytest.fixture
def tv_and_usb(mocker):
    sockets = MockSockets(VirtualClock())
    mocker.patch("hilo_device.hal.hdmi.connected_screens", return_value=["card0-HDMI-A-1"])
    mocker.patch("hilo_device.hal.usb.devices.LinuxSockets", return_value=sockets)
    return sockets


def test_a_tv_and_a_keyboard_play_unless_there_is_an_oled(i2c, tv_and_usb, tmp_path):
    tv_and_usb.plug_keyboard()
    assert NewTable(tmp_path / "1").after_a_press(17) == "keyboard"
    assert NewTable(tmp_path / "1").after_a_press(13) == HAT
    i2c[0x3C] = OledModel()
    assert NewTable(tmp_path / "2").after_a_press(17) == "basic"


@pytest.mark.parametrize("build", [HAT, "keyboard"])
def test_hilo_run_starts_again_on_what_it_finds(i2c, tv_and_usb, tmp_path, mocker, build):
    clock, panel, handlers, builds = VirtualClock(), OledModel("sh1106", 180), {}, []
    headers, serve = [], Loop.run

    def header():
        headers.append(pins := MockPins(clock))
        spidev = MockSpiDev(panel, pins.pin(24), pins.pin(25))
        mocker.patch.dict(sys.modules, spidev=mocker.Mock(SpiDev=lambda: spidev))
        return pins

    def run(loop):
        builds.append((loop.table.settings.build, panel.bytes_sent > 0))
        if len(builds) == 2:
            handlers[signal.SIGTERM]()
        elif build == HAT:
            press(headers[0], 13)
        else:
            tv_and_usb.plug_keyboard()
        serve(loop)

    mocker.patch("hilo_device.hal.gpio.open_gpio", header)
    mocker.patch.object(wiring, "open_gpio", header)
    inline = type("Inline", (), {"__new__": lambda _, build, clock, report: build(report)})
    mocker.patch.object(wiring, "BackgroundOled", inline)
    mocker.patch("hilo_device.cli.run.open_tv", return_value=None)
    mocker.patch("hilo_device.hal.usb.driver.UsbControls.start", lambda self: self)
    mocker.patch.object(board_finder, "LOOK_EVERY", 0.01)
    mocker.patch("signal.signal", handlers.__setitem__)
    mocker.patch.object(Loop, "run", run)
    (config := tmp_path / "hilo.toml").write_text('reader.kind = "table"')
    assert main(["run", "--config", str(config), "--data", str(tmp_path / "data")]) == 0
    assert builds == [("basic", False), (build, build == HAT)]

"""The real buses, with the kernel's side mocked."""

import errno
import sys
import threading
from functools import partial

import pytest

from hilo_device.hal.faults import Fault
from hilo_device.hal.mock_pins import MockPins
from hilo_device.hal.oled import buses
from hilo_device.hal.oled.driver import Oled
from tests.support.panels import Rig, noise


@pytest.fixture
def rig():
    return Rig()


@pytest.fixture
def opener(rig, mocker):
    """Stands in for smbus2's SMBus, with the model at address 0x3D."""

    def write(address, control, sent):
        assert address == 0x3D
        rig.model.data(bytes(sent)) if control == 0x40 else rig.model.command(*sent)

    opener = mocker.patch("smbus2.SMBus")
    bus = opener.return_value
    bus.write_i2c_block_data.side_effect = write
    bus.i2c_rdwr.side_effect = lambda sent: write(sent.addr, bytes(sent)[0], bytes(sent)[1:])
    rig.oled = Oled(partial(buses.open_i2c, 3, 0x3D), "ssd1306", 0, rig.clock, rig.faults.append)
    return opener


def test_i2c_carries_only_what_changed(rig, opener):
    frame = noise(1).copy()
    rig.oled.show(frame)
    frame.putpixel((5, 5), not frame.getpixel((5, 5)))
    rig.oled.show(frame)
    opener.assert_called_once_with(3)
    sizes = [len(call.args[0]) for call in opener.return_value.i2c_rdwr.call_args_list]
    assert sizes == [1 + 1024, 1 + 1]  # each starts with a control byte
    assert rig.shows(frame)


def test_the_header_bus_is_found_by_name(tmp_path, mocker):
    mocker.patch.object(buses, "I2C_ADAPTERS", tmp_path)
    assert buses.find_i2c_port() == 1
    for port, name in enumerate(["7e205000", "7e805000", "7e804000"]):
        (tmp_path / f"i2c-{port}").mkdir()
        (tmp_path / f"i2c-{port}" / "name").write_text(f"bcm2835 (i2c@{name})\n")
    assert buses.find_i2c_port() == 2


@pytest.mark.parametrize(
    ("number", "fault"), [(errno.ENOENT, Fault.I2C_OFF), (errno.EACCES, Fault.NO_PERMISSION)]
)
def test_a_bus_that_will_not_open_is_named_and_picked_up_later(rig, opener, number, fault):
    opener.side_effect = OSError(number, "")
    rig.oled.show(noise(1))
    opener.side_effect = None
    rig.wait(1)
    assert rig.faults == [fault, None]
    assert rig.shows(noise(1))


@pytest.mark.parametrize("number", [errno.EREMOTEIO, errno.ETIMEDOUT, errno.ENXIO])
@pytest.mark.parametrize("call", ["write_i2c_block_data", "i2c_rdwr"], ids=["command", "data"])
def test_every_kind_of_bus_error_is_survived_and_leaks_no_handle(rig, opener, number, call):
    write = getattr(opener.return_value, call)
    working, write.side_effect = write.side_effect, OSError(number, "")
    rig.oled.show(noise(1))
    rig.wait(3)
    assert opener.call_count == opener.return_value.close.call_count
    write.side_effect = working
    rig.wait(1)
    assert rig.faults == [Fault.UNPLUGGED, None]
    assert rig.shows(noise(1))


def test_spi_says_what_is_missing(rig, mocker):
    wires = buses.SpiWires(MockPins(rig.clock), {24}, {25})
    rig.oled = Oled(partial(wires.open, None, 0, 24), "sh1106", 0, rig.clock, rig.faults.append)
    mocker.patch.dict(sys.modules, spidev=None)
    rig.oled.show(None)
    sys.modules["spidev"] = spidev = mocker.Mock()
    spidev.SpiDev().open.side_effect = FileNotFoundError(errno.ENOENT, "")
    rig.wait(1)
    assert rig.faults == [Fault.NO_SPIDEV, Fault.SPI_OFF]


def test_two_spi_panels_take_turns_with_the_data_command_line(rig, mocker):
    pins, spidev, levels = MockPins(rig.clock), mocker.Mock(), []
    mocker.patch.dict(sys.modules, spidev=spidev)
    wires = buses.SpiWires(pins, {24}, {25})
    display, pod = wires.open(None, 0, 24), wires.open(None, 1, 24)
    other = threading.Thread(target=pod.command, args=[0xAE])

    def write(sent):
        if sent == b"picture":
            other.start()
            other.join(0.05)
        levels.append((bytes(sent), pins.pin(24).state))

    spidev.SpiDev().writebytes.side_effect = write
    display.data(b"picture")
    other.join()
    assert levels == [(b"picture", 1), (b"\xae", 0)]

"""The USB driver's thread and the real evdev library, with a FIFO for each device's node."""

import os
import queue
import struct
import time
from contextlib import closing

import pytest

from hilo_device.hal.clock import SystemClock
from hilo_device.hal.controls import Controls
from hilo_device.hal.events import PartStatus
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.usb import devices, driver
from hilo_device.hal.usb import devices as keys

evdev = pytest.importorskip("evdev", reason="evdev is not installed: it needs Linux and a compiler")


def test_the_numbers_are_the_kernels():
    names = {
        "KEY_": "ESC BACKSPACE P ENTER SPACE UP LEFT RIGHT DOWN F2",
        "BTN_": "SOUTH EAST NORTH WEST START",
    }
    known = {name: prefix + name for prefix, each in names.items() for name in each.split()}
    known |= {f"PAD_{way}": f"BTN_DPAD_{way}" for way in ("UP", "DOWN", "LEFT", "RIGHT")}
    known |= {"CTRL": "KEY_LEFTCTRL", "ALT": "KEY_LEFTALT", "KEYPAD_ENTER": "KEY_KPENTER"}
    known |= {"LEFT_SHOULDER": "BTN_TL", "RIGHT_SHOULDER": "BTN_TR", "JOYSTICK_1": "BTN_TRIGGER"}
    known |= {"STICK_X": "ABS_X", "STICK_Y": "ABS_Y", "HAT_X": "ABS_HAT0X", "HAT_Y": "ABS_HAT0Y"}
    known |= {"SYNC": "EV_SYN", "KEY": "EV_KEY", "AXIS": "EV_ABS", "EVENTS_DROPPED": "SYN_DROPPED"}
    assert {n: getattr(keys, n) for n in known} == {n: evdev.ecodes.ecodes[known[n]] for n in known}


def test_a_pad_that_is_plugged_in_later_is_grabbed_and_read(tmp_path, mocker):
    offers = {keys.KEY: [keys.SOUTH], keys.AXIS: [(keys.STICK_X, (128, 0, 255, 0, 0, 0))]}
    mocker.patch("evdev._input.ioctl_devinfo", return_value=(3, 1, 1, 1, "Pad", "", ""))
    mocker.patch("evdev._input.ioctl_capabilities", return_value=offers)
    mocker.patch("evdev._input.ioctl_EVIOCGVERSION")
    mocker.patch("evdev._input.ioctl_EVIOCGEFFECTS")
    grab = mocker.patch("evdev._input.ioctl_EVIOCGRAB")
    mocker.patch.multiple(devices, INPUTS=tmp_path / "sys", NODES=tmp_path)
    mocker.patch.object(driver, "LOOK_EVERY", 0.01)

    def plug(name, bus):
        os.mkfifo(tmp_path / name)
        (folder := tmp_path / "sys" / name / "device/id").mkdir(parents=True)
        (folder / "bustype").write_text(f"{bus}\n")

    plug("event0", "001e")  # the HDMI socket's remote control
    events = queue.SimpleQueue()
    usb = driver.UsbControls(
        devices.LinuxSockets(), {}, True, SystemClock(), Controls(events.put), events.put
    )
    with closing(usb.start()):
        assert events.get(timeout=10) == PartStatus(Part.USB_CONTROLS, Fault.UNPLUGGED)
        plug("event1", "0003")
        assert events.get(timeout=10) == PartStatus(Part.USB_CONTROLS, None)
        with (tmp_path / "event1").open("wb", 0) as node:
            for event in ((keys.KEY, keys.SOUTH, 1), (keys.AXIS, keys.STICK_X, 0)):
                node.write(struct.pack("llHHi", int(time.time()), 0, *event))
        edges = [events.get(timeout=10) for _ in range(2)]
        assert usb.names == ["Pad"]
    assert [(edge.button, edge.down) for edge in edges] == [("guess", True), ("lower", True)]
    grab.assert_called_once()

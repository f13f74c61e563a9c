"""USB serial devices, made of ptys."""

import os
import tty
from contextlib import suppress

from serial.tools.list_ports_common import ListPortInfo

from hilo_device.hal.readers.sockets import PICO_USB

ARDUINO_USB = (0x2341, 0x0043)


def waiting_bytes(fd):
    os.set_blocking(fd, False)
    data = b""
    with suppress(OSError):
        while more := os.read(fd, 4096):
            data += more
    return data


class Device:
    def __init__(self, usb=PICO_USB, serial_number=None):
        self.far_end, self.near_end = os.openpty()
        tty.setraw(self.near_end)
        self.path = os.ttyname(self.near_end)
        self.info = ListPortInfo(self.path)
        self.info.vid, self.info.pid = usb
        self.info.serial_number = serial_number
        self.plugged = True

    def say(self, data):
        os.write(self.far_end, data)

    def heard(self):
        return waiting_bytes(self.far_end)

    def unplug(self):
        if self.plugged:
            self.plugged = False
            os.close(self.far_end)
            os.close(self.near_end)


class Bus:
    """What pyserial lists, in place of the devices of the computer that runs the tests."""

    def __init__(self, mocker):
        self.devices = []
        mocker.patch("hilo_device.hal.readers.sockets.has_usb_tty", return_value=True)
        self.listing = mocker.patch(
            "serial.tools.list_ports.comports",
            side_effect=lambda: [device.info for device in self.devices if device.plugged],
        )

    def plug(self, *args, **kwargs):
        self.devices.append(Device(*args, **kwargs))
        return self.devices[-1]

    def close(self):
        for device in self.devices:
            device.unplug()

"""An OLED driver on a model, and pictures to show on it."""

import random

from PIL import Image, ImageDraw

from hilo_device.hal.clock import VirtualClock
from hilo_device.hal.oled.driver import Oled
from hilo_device.hal.oled.model import OledModel

CONTROLLERS = ("ssd1306", "ssd1309", "sh1106")


def noise(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024))


def block(left, top, width, height, on=None):
    frame = on.copy() if on else Image.new("1", (128, 64))
    ImageDraw.Draw(frame).rectangle((left, top, left + width - 1, top + height - 1), 1)
    return frame


def same(first, second):
    return first.tobytes() == second.tobytes()


class Rig:
    def __init__(self, name="ssd1306", rotate=0):
        self.clock, self.faults = VirtualClock(), []
        self.model = OledModel(name, rotate)
        self.oled = Oled(lambda: self.model, name, rotate, self.clock, self.faults.append)

    def wait(self, seconds):
        """Returns the bytes sent at each waking."""
        end, sent = self.clock.time + seconds, []
        while self.oled.due is not None and self.oled.due <= end:
            self.clock.time, before = self.oled.due, self.model.bytes_sent
            self.oled.advance(self.clock.time)
            sent.append(self.model.bytes_sent - before)
        self.clock.time = end
        return sent

    def cost(self, frame):
        before = self.model.bytes_sent
        self.oled.show(frame)
        return self.model.bytes_sent - before

    def shows(self, frame):
        return same(self.model.picture(), frame)

    @property
    def dark(self):
        return self.model.picture().getbbox() is None

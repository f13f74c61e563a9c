"""On the image, no advice needs a shell, or a line that Debian's device trees ignore."""

import os
import re
import subprocess
import sys

import pytest

# Advice is chosen as its module loads, so each system needs a process of its own.
EVERY_FIX = """
from hilo_device.hal.readers import kinds
from hilo_device.selftest import computer, controls, extras, panel
print(panel._BUS_FIXES, controls._USB_FIXES, extras._TV_FIX, extras._SPEAKER_FIX)
print(computer._STORAGE_FIXES, *(kinds.declaration(kind).advice for kind in kinds.READERS))
"""


@pytest.mark.parametrize("image", ["1", ""])
def test_advice_suits_the_system(image):
    environment = os.environ | {"HILO_IMAGE": image, "PYTHONUTF8": "1"}
    said = subprocess.check_output([sys.executable, "-c", EVERY_FIX], env=environment).decode()
    shell = {"dtparam", "dtoverlay", "sudo", "pip", "usermod", "shell", "doctor", "group"}
    assert shell & {*re.findall(r"\w+", said)} == (set() if image else shell)
    assert ("flash the SD card again" in said) == bool(image)

"""On the image, no advice needs a shell, or a line that Debian's device trees ignore."""

import os
import re
import subprocess
import sys

import pytest

from hilo_device.mqtt.status import BrokerFault, BrokerStatus, summary
from hilo_device.web.status import PhoneStatus, ServerFault, fault
from hilo_device.words import speaking
from tests.support import pseudo

# Advice is chosen as its module loads, so each system needs a process of its own.
EVERY_FIX = """
from hilo_device.hal.readers import kinds
from hilo_device.mqtt.status import ADVICE
from hilo_device.selftest import computer, controls, extras, panel
from hilo_device.web.status import NETWORK_FAULTS, SERVER_FAULTS
print(*ADVICE.values(), *SERVER_FAULTS.values(), *NETWORK_FAULTS.values(), extras._NOT_HEARD_FIX)
print(panel._BUS_FIXES, controls._USB_FIXES, extras._TV_FIX, extras._SPEAKER_FIX)
print(computer._STORAGE_FIXES, *(kinds.declaration(kind).advice for kind in kinds.READERS))
"""


@pytest.mark.parametrize("image", ["1", ""])
def test_advice_suits_the_system(image):
    environment = os.environ | {"HILO_IMAGE": image, "PYTHONUTF8": "1"}
    said = subprocess.check_output([sys.executable, "-c", EVERY_FIX], env=environment).decode()
    shell = {"dtparam", "dtoverlay", "sudo", "pip", "usermod", "shell", "doctor", "group"}
    shell |= {"ALSA_CARD", "--data", "writable"}
    assert not re.search(r"\blog\b(?! in)", said)
    assert shell & {*re.findall(r"[\w-]+", said)} == (set() if image else shell)
    assert ("flash the SD card again" in said) == bool(image)


def test_advice_on_phones_and_the_broker_is_wholly_translated(pseudo_language):
    with speaking(pseudo_language):
        said = [summary(BrokerStatus(fault=each)) for each in BrokerFault]
        said += [fault(PhoneStatus(fault=each)) for each in ServerFault]
    assert {*pseudo.plain_words(" ".join(said))} == {"pip", "install", "phones", "mqtt"}

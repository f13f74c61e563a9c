"""The quick build, a new card and a Waveshare HAT, booted with each board's own device tree."""

import json

import pytest

from firmware.pi_image.checks.card import BOARDS, Card
from firmware.pi_image.checks.emulator import PiWithWaveshareHat, add_test_files
from firmware.pi_image.checks.reference_table import ReferenceTable
from hilo_device.settings.model import WAVESHARE_HAT

RECOMMENDED = "bcm2837-rpi-zero-2-w"
JOYSTICK_IN = 13


def switch_on(folder, tree):
    card = Card(folder)
    add_test_files(card)
    return PiWithWaveshareHat(card, tree)


def check_ready_with_both_buses(pi):
    pi.wait_until_ready()
    assert pi.sh("dmesg | grep 'already requested' || true") == ""
    assert pi.sh("echo /dev/spidev*") == "/dev/spidev0.0 /dev/spidev0.1"
    assert pi.sh("cat /sys/class/i2c-dev/i2c-1/name") == "bcm2835 (i2c@7e804000)"
    assert (pi.service("ActiveState"), pi.service("NRestarts")) == ("active", "0")


def light_the_hat(pi):
    assert pi.picture().getbbox() is None
    pi.pins = {"joystick": JOYSTICK_IN, **pi.pins}
    pi.press("joystick")
    pi.until("grep -q waveshare /var/lib/hilo/found-build.txt")
    return ReferenceTable.at_home(pi, WAVESHARE_HAT)


class TestZero2W:
    """One boot; each test follows on from the last."""

    @pytest.fixture(scope="class")
    @classmethod
    def pi(cls, tmp_path_factory):
        with switch_on(tmp_path_factory.mktemp("zero"), RECOMMENDED) as pi:
            yield pi

    def test_the_table_is_ready_with_both_buses(self, pi, record_property):
        check_ready_with_both_buses(pi)
        record_property("A Zero 2 W is ready after (modelled)", f"{pi.ready_after():.1f} s")

    def test_the_joystick_lights_the_hat_and_a_turn_is_played(self, pi):
        light_the_hat(pi).press("guess", "guess")
        pi.press("guess")
        pi.until("hilo export | grep -q dealer")
        reference = ReferenceTable.at_start_of_turn(pi, WAVESHARE_HAT)
        card = reference.card
        reference.guess_wrong()
        reference.press("guess")
        assert [turn["card"] for turn in json.loads(pi.sh("hilo export"))["turns"]] == [card]

    def test_a_zone_keeps_its_summer_time_under_the_old_name_that_browsers_give(self, pi):
        assert pi.probe("zone", "Europe/Kiev").split() == ["+0200", "+0300"]


@pytest.mark.parametrize("tree", [tree for tree in BOARDS if tree != RECOMMENDED])
def test_the_hat_lights_on_every_other_board(tmp_path, tree):
    with switch_on(tmp_path, tree) as pi:
        check_ready_with_both_buses(pi)
        light_the_hat(pi)

"""Choosing a network, on a mock radio. `make image-test` does it on the kernel's simulated ones."""

import pytest

from hilo_device.hal.network import Hotspot, Mode, NetworkFault, NetworkState
from hilo_device.settings.model import Wifi
from hilo_device.system.connection import NetworkKeeper, NetworkPlan
from hilo_device.system.network_service import network_note

BAR, OWN = Wifi("The Red Lion", "the password"), Hotspot("Hi-Lo 7F3A", "k7qfm2xp9d")
JOINED = NetworkState(True, "192.168.1.23", BAR.name)


def on_hotspot(wifi=None, fault=None):
    return NetworkState(True, "10.42.0.1", wifi, OWN, fault)


class Pi:
    """The radio, the room and the clock."""

    cable_time = 10

    def __init__(self):
        self.time = self.changes = self.phones = 0
        self.doing = self.join_fault = self.host_fault = self.cable = None
        self.lease = JOINED.address
        self.states = []
        self.connection = NetworkKeeper(
            self, lambda: OWN, self.states.append, lambda: self.time, self.sleep
        )

    def sleep(self, seconds):
        self.time += seconds

    def follow(self, mode, wifi=None, seconds=2):
        end = self.time + seconds
        while self.time < end:
            self.connection.follow(NetworkPlan(mode, wifi))
            self.sleep(2)
        return self.states[-1]

    def join(self, wifi):
        self.doing, self.changes = "join", self.changes + 1
        return self.join_fault

    def host(self, hotspot, country):
        self.doing, self.changes = None if self.host_fault else "host", self.changes + 1
        return self.host_fault

    def stop(self):
        self.doing = None

    def address(self, wireless=False):
        on_wifi = self.lease if self.doing == "join" and not self.join_fault else None
        return on_wifi or (None if wireless else self.cable)

    def guests(self):
        return self.phones if self.doing == "host" else None


@pytest.fixture
def pi():
    return Pi()


def test_it_joins_the_bars_wifi_and_stays_there_when_phones_follow_ssh(pi):
    assert pi.follow(Mode.JOIN, BAR) == JOINED
    pi.follow(Mode.ON, BAR, seconds=1000)
    assert (pi.states, pi.changes) == ([NetworkState(on=True), JOINED], 1)


@pytest.mark.parametrize("fault", [NetworkFault.NOT_FOUND, NetworkFault.WRONG_PASSWORD])
def test_it_falls_back_to_the_hotspot_and_says_why(pi, fault):
    pi.join_fault = fault
    assert pi.follow(Mode.ON, BAR) == on_hotspot(BAR.name, fault)


def test_a_router_that_gives_no_address_is_named(pi):
    pi.lease = None
    assert pi.follow(Mode.ON, BAR).fault is NetworkFault.NO_ADDRESS


def test_it_goes_back_to_a_router_that_started_late_but_never_under_a_guest(pi):
    pi.join_fault = NetworkFault.NOT_FOUND
    pi.follow(Mode.ON, BAR)
    pi.join_fault, pi.phones = None, 1
    assert pi.follow(Mode.ON, BAR, seconds=3600).hotspot
    pi.phones = 0
    assert pi.follow(Mode.ON, BAR, seconds=310) == JOINED


def test_a_lost_router_leads_to_the_hotspot_after_a_minute(pi):
    pi.follow(Mode.ON, BAR)
    pi.join_fault = NetworkFault.NOT_FOUND
    assert pi.follow(Mode.ON, BAR, seconds=50).address is None
    assert pi.follow(Mode.ON, BAR, seconds=20) == on_hotspot(BAR.name, NetworkFault.NOT_FOUND)


def test_a_cable_will_do_unless_the_hotspot_is_asked_for(pi):
    pi.cable = "192.168.1.50"
    assert pi.follow(Mode.ON) == NetworkState(True, pi.cable)
    assert pi.follow(Mode.HOTSPOT, seconds=1000) == on_hotspot()
    assert pi.changes == 1


def test_ssh_alone_never_makes_a_hotspot_and_takes_a_cable_when_one_comes(pi):
    assert pi.follow(Mode.JOIN, seconds=200).fault is NetworkFault.NO_WIFI_GIVEN
    pi.cable = "192.168.1.50"
    assert (pi.follow(Mode.JOIN), pi.changes) == (NetworkState(True, pi.cable), 0)


def test_a_hotspot_that_dies_is_started_again(pi):
    pi.follow(Mode.ON)
    pi.stop()
    assert (pi.follow(Mode.ON), pi.doing) == (on_hotspot(), "host")


def test_with_no_radio_it_says_so_and_keeps_trying(pi):
    pi.host_fault = NetworkFault.NO_RADIO
    assert pi.follow(Mode.ON) == NetworkState(True, fault=NetworkFault.NO_RADIO)
    pi.host_fault = None
    assert pi.follow(Mode.ON, seconds=70) == on_hotspot()


@pytest.mark.parametrize("fault", [f for f in NetworkFault if f is not NetworkFault.NO_SERVICE])
def test_the_note_never_says_that_ssh_was_on_without_an_address(fault):
    note = "\n".join(network_note(NetworkState(True, None, "Bar", None, fault), "SHA256:x", []))
    assert "no network" in note
    assert "SSH was on" not in note


def test_the_note_gives_the_address_and_is_empty_when_there_is_nothing_to_say():
    assert "ssh root@192.168.1.23" in "\n".join(network_note(JOINED, "SHA256:x", []))
    assert network_note(NetworkState(), None, []) == []


@pytest.mark.parametrize(("mode", "check"), [(Mode.ON, "address"), (Mode.HOTSPOT, "guests")])
def test_a_working_network_is_checked_only_every_ten_seconds(pi, mocker, mode, check):
    pi.follow(mode, BAR)
    asked = mocker.spy(pi, check)
    pi.follow(mode, BAR, seconds=100)
    assert asked.call_count == 10

"""Asks for a network, and reads its state.

The table's service has no privileges, so it writes its request to a file. hilo-network.service
carries it out and writes the result to another. Both files are in memory, so neither call waits.
"""

import json
from contextlib import suppress
from dataclasses import asdict
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Protocol

from hilo_device.frozen import Frozen

WANTED = Path("/run/hilo/network")
STATE = Path("/run/hilo-network/state.json")


class Mode(Enum):
    OFF = auto()
    JOIN = auto()  # use a cable, or the Wi-Fi in the settings
    ON = auto()  # as JOIN, but start the table's own hotspot if neither works
    HOTSPOT = auto()  # always start the hotspot


class NetworkFault(Enum):
    NO_SERVICE = auto()  # the table was not started by its service
    NO_RADIO = auto()
    NO_COUNTRY = auto()
    NO_WIFI_GIVEN = auto()  # `Mode.JOIN` was asked for, but there is no cable and no Wi-Fi is set
    BAD_WIFI_FILE = auto()  # wpa_supplicant.conf; network.txt has the cause
    NOT_FOUND = auto()
    WRONG_PASSWORD = auto()
    CANNOT_JOIN = auto()  # the Wi-Fi is in range, but refused the connection
    NO_ADDRESS = auto()  # joined, but the router gave no address
    HOTSPOT_FAILED = auto()


class Hotspot(NamedTuple):
    name: str
    password: str


class NetworkState(Frozen):
    """The network's state. If it is on with no address and no fault, it is still starting.

    With both a hotspot and a fault, the fault says why the Wi-Fi in the settings was not joined.
    """

    on: bool = False
    address: str | None = None  # IPv4, where phones reach the table
    wifi: str | None = None  # the network that it has joined, or tried to
    hotspot: Hotspot | None = None
    fault: NetworkFault | None = None

    def to_json(self) -> str:
        return json.dumps(asdict(self), default=lambda fault: fault.name)

    @classmethod
    def from_json(cls, text: str) -> "NetworkState":
        on, address, wifi, hotspot, fault = json.loads(text).values()
        return cls(on, address, wifi, hotspot and Hotspot(*hotspot), fault and NetworkFault[fault])


class Network(Protocol):
    def request(self, mode: Mode) -> None:
        """Ask for this mode. The request holds until the table's process ends."""

    def state(self) -> NetworkState:
        """Cheap enough to call every second."""


class SystemNetwork:
    def __init__(self, wanted: Path = WANTED, state: Path = STATE) -> None:
        self._wanted, self._state = wanted, state
        self._mode = Mode.OFF
        self._asked = True

    def request(self, mode: Mode) -> None:
        self._mode, self._asked = mode, False
        with suppress(OSError):
            if mode is Mode.OFF:
                self._wanted.unlink(missing_ok=True)
            else:
                draft = self._wanted.with_suffix(".draft")
                draft.write_text(mode.name)
                draft.replace(self._wanted)
            self._asked = True

    def state(self) -> NetworkState:
        if self._mode is Mode.OFF:
            return NetworkState()
        if not self._asked:
            return NetworkState(on=True, fault=NetworkFault.NO_SERVICE)
        try:
            return NetworkState.from_json(self._state.read_text())
        except (OSError, ValueError, KeyError):
            return NetworkState(on=True)


class NeverOff:
    """Keeps the network on even when phones are off, because an MQTT broker needs it."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self.request(Mode.OFF)

    def request(self, mode: Mode) -> None:
        self._network.request(Mode.JOIN if mode is Mode.OFF else mode)

    def state(self) -> NetworkState:
        return self._network.state()


class MockNetwork:
    """Joins at once. Set `joined` or `own` to what a test needs."""

    def __init__(self) -> None:
        self.mode = Mode.OFF
        self.joined = NetworkState(True, "192.168.1.23", "The Red Lion")
        self.own = NetworkState(True, "10.42.0.1", hotspot=Hotspot("Hi-Lo 7F3A", "k7qfm2xp9d"))

    def request(self, mode: Mode) -> None:
        self.mode = mode

    def state(self) -> NetworkState:
        if self.mode is Mode.OFF:
            return NetworkState()
        return self.own if self.mode is Mode.HOTSPOT else self.joined

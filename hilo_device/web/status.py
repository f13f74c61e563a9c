"""How phones can reach the table, or why they cannot and what to do about it."""

from enum import Enum, auto
from typing import NamedTuple

from hilo_device.frozen import FrozenStruct
from hilo_device.hal.image import cure, socket_cure
from hilo_device.hal.network import NetworkFault, NetworkState
from hilo_device.words import lazy_text, phrase, say, sentences, translate

QrCode = tuple[str, ...]  # rows of modules, "1" for dark, with no quiet zone


class ServerFault(Enum):
    NOT_INSTALLED = auto()
    NO_SOCKET = auto()
    NOT_RUNNING = auto()
    PORT_IN_USE = auto()
    NO_ADDRESS = auto()


class Invitation(NamedTuple):
    address: str  # "192.168.1.23:8080"
    code: str
    page: QrCode
    hotspot: QrCode = ()  # to be scanned first, when the table makes its own network

    @property
    def url(self) -> str:
        return f"http://{self.address}/{self.code}"


class PhoneStatus(FrozenStruct):
    """With no invitation and no fault, it is still starting."""

    invitation: Invitation | None = None
    network: NetworkState = NetworkState()
    fault: ServerFault | None = None
    visited: bool = False  # a phone has reached the table at this address


SERVER_FAULTS = {
    ServerFault.NOT_INSTALLED: sentences(
        phrase("The software for phones is missing."),
        cure(phrase("Run: {command}", command='pip install ".[phones]"')),
    ),
    ServerFault.NO_SOCKET: sentences(
        phrase("The table cannot create a file that phones need."), socket_cure()
    ),
    ServerFault.NOT_RUNNING: sentences(
        phrase("The phones' server is not running."), cure(phrase("Restart the table."))
    ),
    ServerFault.PORT_IN_USE: cure(
        phrase("The port is in use, or the address is not this computer's. Choose another."),
        image=phrase("The port is in use. Set another port under [phones] in hilo.toml."),
    ),
    ServerFault.NO_ADDRESS: phrase("This computer is on no network. Connect it to Wi-Fi."),
}
NETWORK_FAULTS = {
    NetworkFault.NO_SERVICE: lazy_text("The table was not started by its service."),
    NetworkFault.NO_RADIO: lazy_text("This Pi has no Wi-Fi. Plug in a network cable."),
    NetworkFault.NO_COUNTRY: lazy_text("Wi-Fi needs a country. Set it in hilo.toml."),
    NetworkFault.NO_WIFI_GIVEN: lazy_text("In hilo.toml, set a Wi-Fi name, or hotspot = true."),
    NetworkFault.BAD_WIFI_FILE: lazy_text("The Wi-Fi file has a mistake. See network.txt."),
    NetworkFault.NOT_FOUND: lazy_text("{wifi} is not in range. Is it on 2.4 GHz?"),
    NetworkFault.WRONG_PASSWORD: lazy_text("The password for {wifi} is wrong."),
    NetworkFault.CANNOT_JOIN: lazy_text("Cannot join {wifi}. Set the router to WPA2."),
    NetworkFault.NO_ADDRESS: lazy_text("{wifi} gave the table no address."),
    NetworkFault.HOTSPOT_FAILED: lazy_text("The hotspot did not start."),
}
STARTING = lazy_text("Starting. It can take a minute.")
# Android sends the page's request over mobile data while the Wi-Fi has no internet.
MOBILE_DATA = lazy_text("No internet? Turn mobile data off.")
STAY_CONNECTED = lazy_text(
    "If the phone says no internet, choose stay connected, or turn mobile data off."
)


def fault(status: PhoneStatus) -> str:
    """Empty if there is none."""
    if status.network.fault:
        return say(NETWORK_FAULTS[status.network.fault], wifi=status.network.wifi or "Wi-Fi")
    return translate(SERVER_FAULTS[status.fault]) if status.fault else ""


def help_text(status: PhoneStatus) -> str:
    if status.invitation is None:
        return fault(status) or say(STARTING)
    if status.network.hotspot:
        return f"{fault(status)} {say(STAY_CONNECTED)}".strip()
    wifi = status.network.wifi
    same = (
        say("Phones must be on {wifi}.", wifi=wifi)
        if wifi
        else say("Phones must be on the same Wi-Fi as the table.")
    )
    if status.visited:
        return same
    warning = say("No phone has connected yet. Some guest networks block this.")
    return f"{same} {warning}"

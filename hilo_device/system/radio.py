"""What the image's Wi-Fi and Raspberry Pi OS's have in common."""

import hashlib
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from hilo_device.hal.network import Hotspot, NetworkFault
from hilo_device.settings.model import Wifi
from hilo_device.system.programs import attempt, run
from hilo_device.system.wifi_file import WifiFile

INTERFACES = Path("/sys/class/net")
HOTSPOT_ADDRESS = "10.42.0.1"  # also in the image's 70-hotspot.network
JOIN_TIME = 30  # seconds
_Found = TypeVar("_Found")


class Radio(Protocol):
    """`join` and `host` wait for the result. Each ends whatever the radio was doing."""

    # Seconds to wait for an address from a cable, or from Wi-Fi that the system joins itself.
    cable_time: float

    def join(self, wifi: Wifi | WifiFile) -> NetworkFault | None: ...
    def host(self, hotspot: Hotspot, country: str) -> NetworkFault | None: ...
    def stop(self) -> None: ...

    def address(self, wireless: bool = False) -> str | None:
        """The table's address on someone else's network."""

    def guests(self) -> int | None:
        """How many are on the hotspot, or None if it is down."""


class LinuxRadio:
    interface = ""

    def find_interface(self) -> bool:
        found = wait_for(lambda: sorted(INTERFACES.glob("*/phy80211")), 10)
        self.interface = found[0].parent.name if found else ""
        return bool(found)

    def address(self, wireless: bool = False) -> str | None:
        links = json.loads(run("ip", "-json", "-4", "address", "show", "scope", "global"))
        found = {
            link["ifname"]: address["local"]
            for link in links
            for address in link.get("addr_info", [])
            if "LOWER_UP" in link["flags"]
            and address.get("local", HOTSPOT_ADDRESS) != HOTSPOT_ADDRESS
            and (INTERFACES / link["ifname"] / "device").exists()  # not a VPN or a container
        }
        return found.get(self.interface) or (None if wireless else next(iter(found.values()), None))

    def guests(self) -> int | None:
        about = attempt("iw", "dev", self.interface, "info") or ""
        if "type AP" not in about or "ssid" not in about:
            return None
        return (attempt("iw", "dev", self.interface, "station", "dump") or "").count("Station ")


def wait_for(found: Callable[[], _Found], seconds: float) -> _Found:
    deadline = time.monotonic() + seconds
    while not (result := found()) and time.monotonic() < deadline:
        time.sleep(0.5)
    return result


def shared_key(name: str, password: str) -> str:
    """WPA's key, in hex, so that no character of a password needs escaping."""
    if len(password) == 64:
        return password
    return hashlib.pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, 32).hex()

"""The image's network: wpa_supplicant for the radio, and systemd-networkd for addresses."""

import re
import subprocess
import threading
from collections.abc import Iterable
from pathlib import Path

from hilo_device import durable
from hilo_device.hal.network import Hotspot, NetworkFault
from hilo_device.settings.model import Wifi
from hilo_device.system.programs import attempt, run
from hilo_device.system.radio import INTERFACES, JOIN_TIME, LinuxRadio, shared_key, wait_for
from hilo_device.system.wifi_file import WifiFile

SERVICES = ("systemd-networkd", "systemd-resolved", "systemd-timesyncd", "avahi-daemon")
SOCKETS = ("systemd-networkd.socket", "avahi-daemon.socket")
# The hotspot offers only WPA2 with CCMP. Protected management frames (ieee80211w) are off, since
# the radios of the smaller Pis handle them wrongly.
HOTSPOT = (
    *("mode=2", "frequency=2437", "proto=RSN", "pairwise=CCMP", "group=CCMP"),
    *("ieee80211w=0", "wps_disabled=1", "ap_max_inactivity=120"),
)
_EVENT = re.compile(r"EVENT-CONNECTED|AP-ENABLED|WRONG_KEY|EVENT-DISCONNECTED|-REJECT|CONN_FAILED")


class Supplicant(LinuxRadio):
    cable_time = 10.0

    def __init__(self, config: Path) -> None:
        self._config = config
        self._process: subprocess.Popen[str] | None = None
        self._events: set[str] = set()
        self._started = False

    def address(self, wireless: bool = False) -> str | None:
        self._start_services()
        return super().address(wireless)

    def join(self, wifi: Wifi | WifiFile) -> NetworkFault | None:
        if isinstance(wifi, WifiFile):
            text = wifi.text
        else:
            text = _network(wifi.name, wifi.password, "scan_ssid=1")
        if not self._run(text, wifi.country, {"EVENT-CONNECTED", "WRONG_KEY"}):
            return NetworkFault.NO_RADIO
        if "EVENT-CONNECTED" in self._events:
            return None
        if "WRONG_KEY" in self._events:
            return NetworkFault.WRONG_PASSWORD
        if self._ended():
            from_file = isinstance(wifi, WifiFile)
            return NetworkFault.BAD_WIFI_FILE if from_file else NetworkFault.NO_RADIO
        # wpa_supplicant silently skips a network with the wrong kind of security, so look in the
        # scan to learn whether it is in range.
        heard = attempt("iw", "dev", self.interface, "scan", "dump") or ""
        in_range = self._events or f"SSID: {wifi.name}\n" in f"{heard}\n"
        return NetworkFault.CANNOT_JOIN if in_range else NetworkFault.NOT_FOUND

    def host(self, hotspot: Hotspot, country: str) -> NetworkFault | None:
        """Start the hotspot.

        It uses channel 6, which is allowed everywhere, so it needs no country.
        """
        if not self._run(_network(*hotspot, *HOTSPOT), country, {"AP-ENABLED"}):
            return NetworkFault.NO_RADIO
        return None if "AP-ENABLED" in self._events else NetworkFault.HOTSPOT_FAILED

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait()
            self._process = None

    def close(self) -> None:
        self.stop()
        if self._started:
            run("systemctl", "stop", "--no-block", *SOCKETS, *SERVICES)
            for device in INTERFACES.glob("*/device"):
                attempt("ip", "link", "set", device.parent.name, "down")

    def _start_services(self) -> None:
        if not self._started:
            self._started = True
            run("systemctl", "start", *SERVICES)

    def _run(self, config: str, country: str, awaited: set[str]) -> bool:
        self.stop()
        self._start_services()
        attempt("modprobe", "brcmfmac")
        if not self.find_interface():
            return False
        if country:
            attempt("iw", "reg", "set", country)
        durable.write(self._config, config.encode())
        self._process = subprocess.Popen(
            ["wpa_supplicant", "-i", self.interface, "-c", self._config],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        events: set[str] = set()
        self._events = events
        threading.Thread(target=_collect, args=[self._process.stdout, events], daemon=True).start()
        wait_for(lambda: awaited & events or self._ended(), JOIN_TIME)
        # A radio that saves power stalls after a quiet spell.
        attempt("iw", "dev", self.interface, "set", "power_save", "off")
        return True

    def _ended(self) -> bool:
        return self._process is None or self._process.poll() is not None


def _collect(lines: Iterable[str], events: set[str]) -> None:
    """Collect and log wpa_supplicant's events.

    Other lines are dropped: they may quote the password.
    """
    for line in lines:
        if found := _EVENT.findall(line):
            events.update(found)
            print(line, end="", flush=True)


def _network(name: str, password: str, *options: str) -> str:
    security = (
        f"key_mgmt=WPA-PSK\npsk={shared_key(name, password)}" if password else "key_mgmt=NONE"
    )
    return "\n".join(["network={", f"ssid={name.encode().hex()}", security, *options, "}\n"])

"""Wi-Fi on Raspberry Pi OS, through NetworkManager.

The table's own connection profile is kept under /run, and the owner's profiles are never changed.
"""

import subprocess
from pathlib import Path

from hilo_device import durable
from hilo_device.hal.network import Hotspot, NetworkFault
from hilo_device.settings.model import Wifi
from hilo_device.system.programs import attempt
from hilo_device.system.radio import (
    HOTSPOT_ADDRESS,
    INTERFACES,
    JOIN_TIME,
    LinuxRadio,
    shared_key,
    wait_for,
)
from hilo_device.system.wifi_file import WifiFile

PROFILE = Path("/run/NetworkManager/system-connections/hilo-table.nmconnection")
DISCONNECTED, GETTING_ADDRESS, CONNECTED = 30, 70, 100  # NMDeviceState
# The hotspot runs its own DHCP server, which offers no router or DNS. NetworkManager's sharing
# would let guests into the bar's network, and their phones would stop using mobile data.
DHCP_SERVER = (
    *("dnsmasq", "--keep-in-foreground", "--conf-file=/dev/null", "--pid-file=", "--port=0"),
    *("--bind-interfaces", "--dhcp-range=10.42.0.10,10.42.0.250,1h", "--dhcp-authoritative"),
    *("--dhcp-option=option:router", "--dhcp-option=option:dns-server", "--leasefile-ro"),
)


class NetworkManager(LinuxRadio):
    cable_time = 30.0  # long enough for the system to join a Wi-Fi network of its own

    def __init__(self) -> None:
        self._dhcp_server: subprocess.Popen[bytes] | None = None

    def join(self, wifi: Wifi | WifiFile) -> NetworkFault | None:
        assert isinstance(wifi, Wifi)  # only the image supports wpa_supplicant.conf
        if fault := self._prepare(wifi.country):
            return fault
        profile = _profile(wifi.name, wifi.password, "hidden=true", "", "method=auto")
        if self._activate(profile, GETTING_ADDRESS):
            return None
        # nmcli gives no code for why joining failed, so a wrong password cannot be detected. We can
        # only tell whether the network is in range.
        heard = attempt("nmcli", "--get-values", "SSID-HEX", "device", "wifi", "list") or ""
        in_range = wifi.name.encode().hex() in heard.lower().split()
        return NetworkFault.CANNOT_JOIN if in_range else NetworkFault.NOT_FOUND

    def host(self, hotspot: Hotspot, country: str) -> NetworkFault | None:
        if fault := self._prepare(country):
            return fault
        profile = _profile(
            *hotspot,
            "mode=ap\nband=bg\nchannel=6",
            "proto=rsn\npairwise=ccmp\ngroup=ccmp\npmf=1\nwps-method=1",  # 1 turns pmf and wps off
            f"method=manual\naddress1={HOTSPOT_ADDRESS}/24\n[ipv6]\nmethod=disabled",
        )
        if not self._activate(profile, CONNECTED):
            return NetworkFault.HOTSPOT_FAILED
        only_here = [f"--interface={self.interface}", "--except-interface=lo"]
        self._dhcp_server = server = subprocess.Popen([*DHCP_SERVER, *only_here])
        ended = wait_for(lambda: server.poll() is not None, 1)
        return NetworkFault.HOTSPOT_FAILED if ended else None

    def stop(self) -> None:
        if self._dhcp_server:
            self._dhcp_server.terminate()
            self._dhcp_server.wait()
            self._dhcp_server = None
        if PROFILE.exists():
            attempt("nmcli", "connection", "delete", "filename", PROFILE)
            PROFILE.unlink(missing_ok=True)

    close = stop

    def _prepare(self, country: str) -> NetworkFault | None:
        self.stop()
        if not self.find_interface():
            return NetworkFault.NO_RADIO
        switches = (INTERFACES / self.interface).glob("phy80211/rfkill*/soft")
        if country:
            attempt("iw", "reg", "set", country)
            attempt("nmcli", "radio", "wifi", "on")
            for switch in switches:
                switch.write_text("0")
        elif any(int(switch.read_text()) for switch in switches):
            return NetworkFault.NO_COUNTRY  # the system blocks the radio until it has one
        ready = wait_for(lambda: self._state() >= DISCONNECTED, JOIN_TIME)
        return None if ready else NetworkFault.NO_RADIO

    def _activate(self, profile: str, awaited: int) -> bool:
        PROFILE.parent.mkdir(parents=True, exist_ok=True)
        durable.write(PROFILE, profile.encode())
        attempt("nmcli", "connection", "load", PROFILE)
        up = ("connection", "up", "filename", PROFILE, "ifname", self.interface)
        attempt("nmcli", "--wait", JOIN_TIME, *up)
        ours = attempt("nmcli", "--get-values", "FILENAME", "connection", "show", "--active") or ""
        return str(PROFILE) in ours.splitlines() and awaited <= self._state() <= CONNECTED

    def _state(self) -> int:
        state = attempt("nmcli", "--get-values", "GENERAL.STATE", "device", "show", self.interface)
        return int(state.split()[0]) if state else 0


def _profile(name: str, password: str, wifi: str, security: str, ipv4: str) -> str:
    ssid = "".join(f"{byte};" for byte in name.encode())
    lines = ["[connection]", "id=Hi-Lo Table", "type=wifi", "autoconnect=false"]
    lines += ["[wifi]", f"ssid={ssid}", "powersave=2", wifi]  # 2 turns power saving off
    if password:
        key = shared_key(name, password)
        lines += ["[wifi-security]", "key-mgmt=wpa-psk", f"psk={key}", security]
    return "\n".join([*lines, "[ipv4]", ipv4, ""])

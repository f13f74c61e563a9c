"""The QR codes that bring a phone to the table."""

import ipaddress
import re
from functools import lru_cache

from hilo_device.hal.network import Hotspot
from hilo_device.web.status import Invitation, QrCode


@lru_cache(maxsize=2)
def invite(host: str, port: int, code: str, hotspot: Hotspot | None) -> Invitation:
    blank = Invitation(f"{host}:{port}", code, ())
    joining = qr_code(_wifi_text(hotspot)) if hotspot else ()
    return blank._replace(page=qr_code(blank.url), hotspot=joining)


@lru_cache(maxsize=4)
def qr_code(text: str) -> QrCode:
    """The smallest QR code that holds the text, because the OLED fits only 29 squares across."""
    import qrcode

    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_L, border=0)
    code.add_data(text)
    return tuple("".join("01"[dark] for dark in row) for row in code.get_matrix())


def own_address() -> str | None:
    """This computer's IP address that a phone is likeliest to reach.

    Home networks (192.168, then 10) come first, because 172 is usually a container's.
    """
    import ifaddr

    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    addresses = map(ipaddress.IPv4Address, found)
    usable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    return min(usable, key=lambda a: (not a.startswith("192.168."), a[:3] != "10."), default=None)


def _wifi_text(hotspot: Hotspot) -> str:
    name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in hotspot)
    return f"WIFI:T:WPA;S:{name};P:{password};;"

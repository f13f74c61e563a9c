"""What Raspberry Pi Imager's customisation leaves on the card. hilo.toml overrules it.

Only the image reads this file. Raspberry Pi OS applies it by itself.
"""

import re
from dataclasses import replace
from pathlib import Path

import msgspec

from hilo_device.schema import Check, Mistake, checks
from hilo_device.settings.loading import spellings
from hilo_device.settings.model import Settings
from hilo_device.textfile import TextError, read_text

NAME = "rpi-preseed.toml"
MAX_SIZE = 64 * 2**10


class ImagerSettings(msgspec.Struct, frozen=True):
    wifi_name: str = ""
    wifi_password: str = ""
    country: str = ""
    time_zone: str = ""
    host_name: str = ""
    ssh_keys: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()  # on what could not be used. None quotes a password

    def under(self, settings: Settings) -> Settings:
        """These values, wherever hilo.toml gives none."""
        wifi, venue = settings.wifi, settings.venue
        wifi = replace(wifi, country=wifi.country or self.country)
        # A restored backup names its network but has no password, so Imager's serves for that too.
        if self.wifi_name and wifi.name in ("", self.wifi_name):
            wifi = replace(wifi, name=self.wifi_name, password=wifi.password or self.wifi_password)
        venue = replace(venue, time_zone=venue.time_zone or self.time_zone or None)
        return replace(settings, wifi=wifi, venue=venue)


class _System(msgspec.Struct, frozen=True):
    hostname: str = ""


class _Ssh(msgspec.Struct, frozen=True):
    enabled: bool = False
    authorized_keys: tuple[str, ...] = ()


class _Wlan(msgspec.Struct, frozen=True):
    ssid: str = ""
    ssid_hex: str = ""  # in place of a name that is not UTF-8
    password: str = ""
    country: str = ""


class _Locale(msgspec.Struct, frozen=True):
    timezone: str = ""


class _Preseed(msgspec.Struct, frozen=True):
    """The parts of the file that a table uses. It has no user account, so it reads none."""

    system: _System = _System()
    ssh: _Ssh = _Ssh()
    wlan: _Wlan = _Wlan()
    locale: _Locale = _Locale()


def read_imager_settings(card: Path) -> ImagerSettings:
    """A value that cannot be used costs only itself, and gets a remark."""
    if not (files := spellings(card / NAME)):
        return ImagerSettings()
    try:
        given = msgspec.toml.decode(read_text(files[0], MAX_SIZE), type=_Preseed)
    except (TextError, msgspec.DecodeError, RecursionError, ValueError) as error:
        cause = error.cause if isinstance(error, TextError) else _where_wrong(str(error))
        return ImagerSettings(remarks=(f"{NAME} was not used: {cause}. Use hilo.toml instead.",))
    remarks = []

    def checked(what: str, check: Check, value: str) -> str:
        try:
            return str(check(value)) if value else ""
        except Mistake as mistake:
            remarks.append(f"Imager's {what} was not used: it {mistake}.")
            return ""

    wlan, ssh = given.wlan, given.ssh
    name = checked("Wi-Fi name", checks.wifi_name, wlan.ssid)
    password = checked("Wi-Fi password", checks.wifi_password, wlan.password)
    country = checked("country", checks.country, wlan.country)
    zone = checked("time zone", checks.time_zone, given.locale.timezone)
    host = checked("host name", _host_name, given.system.hostname)
    if wlan.ssid_hex:
        remarks.append("Imager's Wi-Fi name is not UTF-8. Put it in a wpa_supplicant.conf.")
    if ssh.enabled and not ssh.authorized_keys:
        remarks.append("Imager gave SSH no public key, and the table takes no password.")
    keys = ssh.authorized_keys if ssh.enabled else ()
    return ImagerSettings(name, password, country, zone, host, keys, tuple(remarks))


def _where_wrong(complaint: str) -> str:
    """Only the place is taken from the parser's complaint, as the rest may quote a password."""
    place = re.search(r"(?<=at )line \d+|(?<=`\$\.)[\w.]+", complaint)
    return f"{place[0] if place else 'it'} is not as Imager wrote it"


def _host_name(value: object) -> str:
    if not re.fullmatch(r"(?!-)[A-Za-z0-9-]{1,63}(?<!-)", name := str(value)):
        raise Mistake("is up to 63 letters, digits and hyphens")
    return name.lower()

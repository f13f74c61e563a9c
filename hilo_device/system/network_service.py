"""hilo-network.service: keeps the network as the table wants it, and writes network.txt."""

import json
import logging
import secrets
import socket
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from hilo_device import durable
from hilo_device.hal.network import STATE, WANTED, Hotspot, Mode, NetworkFault, NetworkState
from hilo_device.settings.errors import NamesLeftOut, SettingsError
from hilo_device.settings.imager import ImagerSettings, read_imager_settings
from hilo_device.settings.loading import overlooked_files, settings_for_table
from hilo_device.settings.model import Wifi
from hilo_device.system import ssh, wifi_file
from hilo_device.system.card import DATA, Card
from hilo_device.system.connection import NetworkKeeper, NetworkPlan
from hilo_device.system.network_manager import NetworkManager
from hilo_device.system.programs import run
from hilo_device.system.supplicant import Supplicant
from hilo_device.textfile import TextError

NAME = "network.txt"
HOST_NAME = "hilo"  # unless Imager gave another
CAUSES = {
    NetworkFault.NO_RADIO: "No Wi-Fi radio answered. Use a cable, or see the manual's page on "
    "installing: some Zero 2 Ws need firmware that a home-built image lacks.",
    NetworkFault.NO_COUNTRY: "Wi-Fi is blocked until it has a country. In hilo.toml, under [wifi], "
    'set country = "GB" or your own.',
    NetworkFault.NO_WIFI_GIVEN: "No cable gave an address, and hilo.toml names no Wi-Fi network.",
    NetworkFault.BAD_WIFI_FILE: "wpa_supplicant.conf could not be used. Correct it, or delete it "
    "and fill in [wifi] in hilo.toml.",
    NetworkFault.NOT_FOUND: 'The Wi-Fi network "{}" was not found. Capitals and spaces count, and '
    "a Zero 2 W or 3 B hears only 2.4 GHz.",
    NetworkFault.WRONG_PASSWORD: 'The Wi-Fi network "{}" refused the password.',
    NetworkFault.CANNOT_JOIN: 'The Wi-Fi network "{}" is in range, but the table could not join '
    "it. Check the password, and that the network allows WPA2.",
    NetworkFault.NO_ADDRESS: 'The table joined "{}", but the router gave it no address.',
    NetworkFault.HOTSPOT_FAILED: "The table's own Wi-Fi network would not start.",
}


def network_note(
    state: NetworkState, fingerprint: str | None, remarks: list[str], host: str = HOST_NAME
) -> list[str]:
    """`remarks` are about files on the card. `fingerprint` is None while SSH is off."""
    lines = []
    if state.hotspot:
        lines.append(f'The table made its own Wi-Fi, "{state.hotspot.name}", at {state.address}.')
    elif state.address:
        name = f'the Wi-Fi "{state.wifi}"' if state.wifi and not state.fault else "the network"
        lines.append(f"The table was on {name}, at {state.address}.")
    elif state.on:
        lines.append("The table was on no network.")
    if state.fault:
        lines.append(CAUSES[state.fault].format(state.wifi))
    if fingerprint and state.address:
        lines.append(f"SSH was on: ssh root@{host}.local, or ssh root@{state.address}")
    elif fingerprint:
        lines.append(
            f"SSH could be reached only by a cable straight to a laptop, as root@{host}.local"
        )
    if fingerprint:
        lines.append(f"Expect the fingerprint {fingerprint}")
    return ["When the table last ran:", *lines, *remarks] if lines or remarks else []


HOTSPOT = Path("/var/lib/hilo-network/hotspot.json")
PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # without look-alikes such as l and 1
LOOK_EVERY = 2  # seconds
# The network is turned off after this many checks find no request from the table. Checks made while
# the table is starting do not count.
OFF_AFTER = 3

log = logging.getLogger(__name__)


class NetworkRequest(NamedTuple):
    mode: Mode
    made_at: int = 0  # a restarted table's request differs in this, so the settings are read again


def serve(card: Card, image: bool) -> None:
    imager = read_imager_settings(card.path) if image else ImagerSettings()
    if imager.host_name:
        socket.sethostname(imager.host_name)
    keys, key_remarks = ssh.keys_on(card, imager.ssh_keys) if image else ([], [])
    if key_remarks and not keys:
        key_remarks.append("SSH was off.")
    fingerprint = ssh.start(keys) if keys else None
    remarks: list[str] = []

    def write_note(state: NetworkState) -> None:
        said = [*remarks, *imager.remarks, *key_remarks]
        lines = network_note(state, fingerprint, said, imager.host_name or HOST_NAME)
        try:
            card.note(NAME, lines)
        except OSError as error:
            log.warning("Cannot write %s: %s", NAME, error)

    def publish(state: NetworkState) -> None:
        draft = STATE.with_suffix(".draft")
        draft.write_text(state.to_json())
        draft.replace(STATE)
        if state.address or state.fault:
            write_note(state)

    radio = Supplicant(STATE.with_name(wifi_file.NAME)) if image else NetworkManager()
    connection = NetworkKeeper(radio, own_hotspot, publish, time.monotonic, time.sleep)
    plan, planned_for = NetworkPlan(Mode.OFF, None), None
    with closing(radio):
        for request in _requests(Mode.JOIN if keys else Mode.OFF):
            if request != planned_for:
                plan, remarks = make_plan(request.mode, card, image)
                planned_for = request
            if plan.mode is not Mode.OFF:
                connection.follow(plan)
    remarks = []
    write_note(NetworkState())


def make_plan(
    mode: Mode, card: Card, image: bool, data: Path = DATA
) -> tuple[NetworkPlan, list[str]]:
    """The plan from the card's settings, and remarks about those files for network.txt."""
    remarks = overlooked_files(card.path)
    settings, error = settings_for_table(card.path, data, keep_copy=False)
    wifi = (read_imager_settings(card.path).under(settings) if image else settings).wifi
    if isinstance(error, SettingsError) and not isinstance(error, NamesLeftOut):
        where = f", line {error.line}" if error.line else ""
        remarks.append(f"hilo.toml was not used{where}: {error.cause}")
    if mode is not Mode.OFF and not wifi.hotspot:
        mode = Mode.JOIN
    files = card.files(wifi_file.NEAR_NAMES) if image else []
    if settings.wifi.name or not files:
        remarks += [f"{file.name} was not used, as hilo.toml names a network." for file in files]
        return NetworkPlan(mode, wifi if wifi.name else None, wifi.country), remarks
    return _plan_from(max(files, key=lambda file: file.stat().st_mtime), mode, wifi, remarks)


def _plan_from(
    file: Path, mode: Mode, wifi: Wifi, remarks: list[str]
) -> tuple[NetworkPlan, list[str]]:
    try:
        found = wifi_file.read_wifi_file(file)
    except TextError as error:
        return NetworkPlan(mode, None, wifi.country, True), [
            *remarks,
            f"{file.name}: {error.cause}.",
        ]
    if found.encoding_guessed:
        remarks.append(f"{file.name} is not UTF-8, so its encoding was guessed.")
    country = found.country or wifi.country
    return NetworkPlan(mode, found._replace(country=country), country), remarks


def own_hotspot(file: Path = HOTSPOT) -> Hotspot:
    """The hotspot's name and password, made once. They are short, to fit a QR code on the OLED."""
    with suppress(OSError, ValueError, TypeError):
        return Hotspot(*json.loads(file.read_text()))
    password = "".join(secrets.choice(PASSWORD_LETTERS) for _ in range(12))
    hotspot = Hotspot(f"Hi-Lo {secrets.token_hex(2).upper()}", password)
    with suppress(OSError):
        durable.write(file, json.dumps(hotspot).encode())
    return hotspot


def _requests(least: Mode) -> Iterator[NetworkRequest]:
    """Yield the table's request every few seconds, until no network is wanted.

    `least` is the mode used when there is no request. While the table restarts, its last request
    stands.
    """
    request, missed = NetworkRequest(least), 0
    while missed < OFF_AFTER or least is not Mode.OFF:
        try:
            with WANTED.open() as file:
                request, missed = NetworkRequest(Mode[file.read(20)], WANTED.stat().st_mtime_ns), 0
        except (OSError, KeyError, ValueError):
            missed = 0 if missed < OFF_AFTER and _table_is_starting() else missed + 1
        if missed >= OFF_AFTER:
            request = NetworkRequest(least)
        yield request
        time.sleep(LOOK_EVERY)


def _table_is_starting() -> bool:
    about = run("systemctl", "show", "--property=ActiveState,Job", "hilo").split()
    return "ActiveState=activating" in about or "Job=" not in about

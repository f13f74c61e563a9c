"""The table's end of the link to the MQTT client.

The client sends only a status, so nothing from the broker can ever be a command to the table.
"""

import hashlib
import logging
import platform
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import convert

from hilo_device.engine.moves import Move
from hilo_device.errors import log_bug
from hilo_device.link import Connection, Json, Link, LinkFault
from hilo_device.mqtt.messages import (
    Announcement,
    ClientStatus,
    Greeting,
    Login,
    TableReport,
    Topics,
    events_of,
    messages_of,
    night_lasts,
    read_records,
)
from hilo_device.mqtt.status import BrokerFault, BrokerStatus
from hilo_device.settings.model import Mqtt
from hilo_device.table.commands import Event
from hilo_device.textfile import TextError, read_text

DIGITS = 12
SERIAL_NUMBER = Path("/sys/firmware/devicetree/base/serial-number")  # of a Pi
MACHINE_ID = Path("/etc/machine-id")
HEAR_EVERY = 0.05  # least seconds between two statuses, so that a flood cannot slow play
MAX_CA_FILE = 512 * 2**10

log = logging.getLogger(__name__)


def table_id(data: Path | None, sources: tuple[Path, ...] = (SERIAL_NUMBER, MACHINE_ID)) -> str:
    """An id made from this computer and its data folder. With no folder, it is random."""
    if data is None:
        return secrets.token_hex(DIGITS // 2)
    known = b"\n".join((b"hilo", _computer(sources), bytes(data.resolve())))
    return hashlib.sha256(known).hexdigest()[:DIGITS]


def default_name(table: str) -> str:
    return f"Table {table[:4].upper()}"


def _computer(sources: tuple[Path, ...]) -> bytes:
    for source in sources:
        with suppress(OSError):
            if number := source.read_bytes().strip(b"0\0\n"):  # an emulator's serial is all zeros
                return number
    return platform.node().encode()


class Joining(NamedTuple):
    settings: Mqtt
    table: str  # its id
    folder: Path  # where `ca_file` starts from
    socket: Path | None  # None: the table runs the client itself


class MqttHost(Link[TableReport, BrokerStatus]):
    command = "mqtt"
    libraries = ("paho",)

    def __init__(
        self,
        joining: Joining,
        latest: TableReport,
        date: Callable[[], float],
        post: Callable[[BrokerStatus], None],
    ) -> None:
        super().__init__(joining.socket)
        self._joining, self._latest, self._date, self._post = joining, latest, date, post
        self._name = joining.settings.name or default_name(joining.table)
        self._status: BrokerStatus | None = None
        ca_file = joining.settings.ca_file
        try:
            self._ca = read_text(joining.folder / ca_file, MAX_CA_FILE) if ca_file else None
        except TextError as error:
            log.warning("The broker cannot be used: %s", error)
            post(BrokerStatus(fault=BrokerFault.BAD_CA_FILE, name=self._name))
        else:
            self.start()

    def publish(self, latest: TableReport, happened: Sequence[Event | Move]) -> None:
        """Called on the loop's thread with each result, once it is stored."""
        before, self._latest = self._latest, latest
        if latest == before:
            return
        self.wake()
        try:
            for event in events_of(before.views.public, latest.views.public, happened):
                self.send(Announcement(event))
        except Exception as error:  # a bug in the events for the room's lights must not stop play
            log_bug(error, "the events for MQTT")

    def greeting(self) -> Greeting:
        mqtt = self._joining.settings
        settings: Json = vars(mqtt) | {"broker": mqtt.address}
        del settings["port"]
        own: Json = {"name": self._name, "table": self._joining.table, "ca": self._ca}
        return Greeting(Login(**settings | own))

    def state(self) -> TableReport:
        return self._latest

    def state_message(self, state: TableReport, first: bool) -> Topics:
        return Topics(messages_of(state, self._name), night_lasts(state.views, self._date()))

    def report(self, status: BrokerStatus | None, fault: LinkFault | None) -> None:
        status = status or BrokerStatus(fault=BrokerFault[fault.name] if fault else None)
        if status != self._status:
            self._status = status
            self._post(status._replace(name=self._name))

    def take(self, sender: Connection, message: Json) -> None:
        """The client faces the network, so what it says is checked like the broker's messages."""
        said = convert(message, ClientStatus)
        fault = BrokerFault[said.fault] if said.fault else None
        lists = read_records(said.tonight), read_records(said.records)
        self.note_status(sender, BrokerStatus(said.connected, fault, said.others, *lists))
        time.sleep(HEAR_EVERY)

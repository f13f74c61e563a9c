"""The table's side of the broker. The loop only hands it values, and never waits.

It sends the client `{"join": ...}` once, `{"messages": ...}` whenever they change, and
`{"event": ...}`. The client sends only a status, so nothing from the broker can be a command.
"""

import hashlib
import logging
import platform
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from hilo_device.engine.moves import Move
from hilo_device.link import (
    CANNOT_OPEN,
    LOOK_EVERY,
    STARTS_WITHIN,
    Connection,
    Json,
    Listener,
    OwnServer,
    open_link,
)
from hilo_device.mqtt.messages import Snapshot, events_of, messages_of, night_lasts, read_records
from hilo_device.mqtt.status import BrokerFault, BrokerStatus
from hilo_device.settings.model import Mqtt
from hilo_device.table.commands import Event
from hilo_device.table.views import Views
from hilo_device.textfile import TextError, read_text

DIGITS = 12
SERIAL_NUMBER = Path("/sys/firmware/devicetree/base/serial-number")  # of a Pi
MACHINE_ID = Path("/etc/machine-id")


def table_id(data: Path | None, sources: tuple[Path, ...] = (SERIAL_NUMBER, MACHINE_ID)) -> str:
    """One for each computer and data folder. A table that stores nothing is new each time."""
    if data is None:
        return secrets.token_hex(DIGITS // 2)
    known = b"\n".join((b"hilo", _computer(sources), bytes(data.resolve())))
    return hashlib.sha256(known).hexdigest()[:DIGITS]


def default_name(table: str) -> str:
    return f"Table {table[:4].upper()}"


def _computer(sources: tuple[Path, ...]) -> bytes:
    for source in sources:
        with suppress(OSError):
            if number := source.read_bytes().strip(b"0\0\n"):  # an emulator's is all zeros
                return number
    return platform.node().encode()


HEAR_EVERY = 0.05  # at the fastest, whatever the client sends
MOST_WAITING = 100  # changes that have yet to be looked at for events
MAX_CA_FILE = 512 * 2**10

log = logging.getLogger(__name__)


class Joining(NamedTuple):
    settings: Mqtt
    table: str  # its id
    folder: Path  # where `ca_file` starts from
    socket: Path | None  # None: the table runs the client itself


class MqttHost:
    def __init__(
        self,
        joining: Joining,
        snapshot: Snapshot,
        date: Callable[[], float],
        report: Callable[[BrokerStatus], None],
    ) -> None:
        self._joining, self._snapshot, self._date, self._report = joining, snapshot, date, report
        self._name = joining.settings.name or default_name(joining.table)
        self._changes: deque[tuple[Views, Views, Sequence[Event | Move]]] = deque(
            maxlen=MOST_WAITING
        )
        self._client_says: tuple[Connection | None, BrokerStatus] = None, BrokerStatus()
        self._wake, self._closed = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="mqtt out", daemon=True)
        self._thread.start()

    def publish(self, snapshot: Snapshot, happened: Sequence[Event | Move]) -> None:
        before, self._snapshot = self._snapshot, snapshot
        if snapshot.views is not before.views:
            self._changes.append((before.views, snapshot.views, happened))
        if snapshot != before:
            self._wake.set()

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        self._thread.join(timeout=1)

    def _run(self) -> None:
        if not find_spec("paho"):
            return self._give_up(BrokerFault.NOT_INSTALLED, 'pip install ".[mqtt]"')
        try:
            greeting = self._greeting()
        except TextError as error:
            return self._give_up(BrokerFault.BAD_CA_FILE, error)
        with ExitStack() as opened:
            try:
                link = open_link(self._joining.socket, "mqtt", self._take, self._wake.set, opened)
            except CANNOT_OPEN as error:
                return self._give_up(BrokerFault.NO_SOCKET, error)
            return self._serve(*link, greeting)

    def _give_up(self, fault: BrokerFault, cause: object) -> None:
        log.warning("The broker cannot be used: %s", cause)
        self._report(BrokerStatus(fault=fault, name=self._name))

    def _greeting(self) -> Json:
        settings, table, folder, _ = self._joining
        ca = read_text(folder / settings.ca_file, MAX_CA_FILE) if settings.ca_file else None
        return {"join": {**vars(settings), "name": self._name, "table": table, "ca": ca}}

    def _serve(self, listener: Listener, client: OwnServer | None, greeting: Json) -> None:
        greeted, sent, reported, seen_at = None, None, None, time.monotonic()
        while not self._closed:
            self._wake.clear()
            if client:
                client.keep_running()
            changes = [self._changes.popleft() for _ in range(len(self._changes))]
            if connection := listener.connection:
                seen_at, snapshot = time.monotonic(), self._snapshot
                if connection is not greeted:
                    greeted, sent = connection, None
                    connection.send(greeting)
                if snapshot != sent:
                    sent, lasts = snapshot, night_lasts(snapshot.views, self._date())
                    connection.send({"messages": messages_of(snapshot, self._name), "night": lasts})
                for before, after, happened in changes:
                    for event in events_of(before.public, after.public, happened):
                        connection.send({"event": event})
            speaker, status = self._client_says
            if speaker is None or speaker is not connection:
                late = time.monotonic() > seen_at + STARTS_WITHIN
                status = BrokerStatus(fault=BrokerFault.NOT_RUNNING if late else None)
            if status != reported:
                reported = status
                self._report(status._replace(name=self._name))
            self._wake.wait(LOOK_EVERY)

    def _take(self, speaker: Connection, said: Json) -> None:
        """On the listener's thread. The client faces the network, so it is not trusted either."""
        fault = BrokerFault[said["fault"]] if said["fault"] else None
        lists = read_records(said["tonight"]), read_records(said["records"])
        status = BrokerStatus(bool(said["connected"]), fault, int(said["others"]), *lists)
        self._client_says = speaker, status
        self._wake.set()
        time.sleep(HEAR_EVERY)

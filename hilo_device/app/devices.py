"""Everything that a table is connected to, and the queue on which it all reports."""

from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from hilo_device.app.parts import Parts
from hilo_device.console.board import Board
from hilo_device.frozen import Frozen
from hilo_device.hal.date import Date
from hilo_device.hal.drives import Drives
from hilo_device.hal.events import Event
from hilo_device.hal.network import Network
from hilo_device.hal.ports import Clock, DiceReader, Sounder, Tv
from hilo_device.mqtt.status import BrokerStatus
from hilo_device.storage.background_writer import Saved
from hilo_device.table.change import Command
from hilo_device.table.commands import Actor, Result
from hilo_device.web.status import PhoneStatus


class Submission(NamedTuple):
    """A command from another thread. `reply` is called on the loop's, once the result is stored."""

    actor: Actor
    command: Command
    step: int | None = None
    reply: Callable[[Result], None] = lambda _: None


Item = Event | Saved | Submission | PhoneStatus | BrokerStatus | None  # None stops the loop
Inbox = SimpleQueue[Item]


class PhonePlace(NamedTuple):
    """Where phones are served, whenever they are on."""

    host: str = ""  # "" is every address
    port: int | None = None  # None is as the settings say, and 0 is any free one
    socket: Path | None = None  # None: no service runs the server, so the table does
    network: Network | None = None  # None: the computer looks after its own


class MqttPlace(NamedTuple):
    """Where the broker's client meets the table, if the settings name a broker."""

    config: Path | None = None  # where the settings were looked for; `ca_file` is beside them
    socket: Path | None = None  # None: no service runs the client, so the table does


class Devices(Frozen):
    clock: Clock
    inbox: Inbox
    parts: Parts
    reader: DiceReader | None
    tv: Tv[Board] | None
    speaker: Sounder | None
    power_off: Callable[[], None]
    config: Path | None = None  # where the settings were looked for
    mock: bool = False
    phones: PhonePlace | None = None  # None never serves them
    mqtt: MqttPlace | None = None  # None never joins a broker
    date: Date | None = None
    drives: Drives | None = None

    def date_is_true(self) -> bool:
        return self.date is not None and self.date.is_true()

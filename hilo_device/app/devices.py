"""Everything that a table is connected to, and the queue on which it all reports."""

from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from hilo_device.app.parts import Parts
from hilo_device.console.board import Board, Reaction
from hilo_device.frozen import Frozen, FrozenStruct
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
    """A command from another thread. The loop calls `reply` once the result is stored."""

    actor: Actor
    command: Command
    step: int | None = None
    reply: Callable[[Result], None] = lambda _: None


# None stops the loop.
InboxItem = Event | Saved | Submission | PhoneStatus | Reaction | BrokerStatus | None
Inbox = SimpleQueue[InboxItem]


class PhonePlace(FrozenStruct):
    """Where phones are served, whenever they are on."""

    host: str = ""  # "" is every address
    port: int | None = None  # None is as the settings say, and 0 is any free one
    socket: Path | None = None  # where systemd's server connects; with None, the table starts one
    network: Network | None = None  # None if the table does not manage the Wi-Fi, as on a laptop


class MqttPlace(FrozenStruct):
    """Where the broker's client meets the table, if the settings name a broker."""

    config: Path | None = None  # where the settings were looked for; `ca_file` is beside them
    socket: Path | None = None  # where systemd's client connects; with None, the table starts one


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
    phones: PhonePlace | None = None  # with None, phones are never served
    mqtt: MqttPlace | None = None  # with None, no broker is ever joined
    date: Date | None = None
    drives: Drives | None = None

    def date_is_true(self) -> bool:
        return self.date is not None and self.date.is_true()

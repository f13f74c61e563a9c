"""What answering the phones' server takes: the table's latest state, and orders for its loop."""

from collections.abc import Callable
from typing import NamedTuple

from hilo_device.hal.events import ReaderStatus
from hilo_device.link import Json
from hilo_device.mqtt.status import BrokerStatus
from hilo_device.settings.model import Settings
from hilo_device.table.change import Command
from hilo_device.table.commands import Actor, BaseReason, Refused, Result
from hilo_device.table.views import Views
from hilo_device.web.owner.tools import PageTools


class Shown(NamedTuple):
    """The table as it was last stored and shown."""

    views: Views
    settings: Settings
    real_dice: bool = False  # people throw real dice, so the table does not roll by itself
    broker: BrokerStatus = BrokerStatus()
    owner: PageTools | None = None
    # Only these are taken from the console, so that moving its cursor sends phones nothing.
    countdown: int | None = None
    attract: bool = False
    asleep: bool = False
    reader: ReaderStatus | None = None
    early_throw: BaseReason | None = None


def verdict(result: Result) -> Json:
    """A command's result as a page is told it: empty if it was accepted."""
    return {"refused": result.reason.name} if isinstance(result, Refused) else {}


class Order(NamedTuple):
    """A command for the loop. `answer` turns its result into what the server is told."""

    actor: Actor
    command: Command
    step: int | None = None  # if given, the command is refused once the game is past this step
    answer: Callable[[Result], Json] = verdict

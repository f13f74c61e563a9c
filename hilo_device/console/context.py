"""What the scenes share: the table that they send commands to, and the console's own state."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from hilo_device.console.broker_status import BrokerStatus
from hilo_device.console.game_words import seat_name
from hilo_device.console.owner_tools import OwnerTools
from hilo_device.console.phones_status import PhoneStatus
from hilo_device.console.refusal_words import REFUSALS
from hilo_device.console.screens import tagged
from hilo_device.games.moves import Move
from hilo_device.hal.events import ReaderStatus
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.ports import Cue
from hilo_device.settings.model import Settings
from hilo_device.table.actors import BUTTONS, Actor
from hilo_device.table.change import Command
from hilo_device.table.results import Accepted, Event, Refused, Result
from hilo_device.table.table import Table
from hilo_device.table.views import PublicView
from hilo_device.words import say

NOTICE_SECONDS = 2.5


class Request(Enum):
    """Something that only the loop can do."""

    POWER_OFF = auto()
    WIPE = auto()
    SEARCH_DICE = auto()
    CHOOSE_DICE = auto()
    SWITCH_NETWORK = auto()


@dataclass
class Effects:
    """What one event asks of the devices. It happens once the event's moves are stored."""

    cues: list[Cue] = field(default_factory=list)
    receipts: list[str] = field(default_factory=list)
    replies: list[Callable[[], None]] = field(default_factory=list)  # to other clients
    requests: list[Request] = field(default_factory=list)


class Context:
    def __init__(self, table: Table, now: float, demo: bool = False) -> None:
        self.table, self.now, self.demo = table, now, demo
        self.effects = Effects()
        self.events: list[Event | Move] = []  # from accepted commands, not yet shown or sounded
        self.notice, self.notice_until = "", 0.0
        self.pressed_at = now  # when the latest push began
        self.reader: ReaderStatus | None = None  # None until a reader is expected or seen
        self.broker = BrokerStatus()
        self.faults: dict[Part, Fault] = {}
        self.phones = PhoneStatus()
        self.night_was_asked = False
        self.owner: OwnerTools | None = None

    @property
    def view(self) -> PublicView:
        return self.table.view

    @property
    def settings(self) -> Settings:
        return self.table.settings

    @property
    def pod_works(self) -> bool:
        return self.settings.pod.enabled and Part.POD not in self.faults

    def name(self, player: str) -> str:
        return seat_name(self.view.seat(player))

    def tag(self, player: str) -> str:
        """For the OLED and for lists: the name with its symbol."""
        return tagged(self.view.seat(player))

    def submit(self, command: Command, actor: Actor = BUTTONS) -> Result:
        result = self.table.submit(actor, command)
        if isinstance(result, Accepted):
            self.events += result.events
        return result

    def send(self, command: Command, actor: Actor = BUTTONS) -> Result:
        """Submit a command, and say why if it is refused."""
        result = self.submit(command, actor)
        if isinstance(result, Refused):
            self.announce(say(REFUSALS[result.reason]), "error")
        return result

    def announce(self, notice: str, cue: Cue | None = None) -> None:
        self.notice, self.notice_until = notice, self.now + NOTICE_SECONDS
        if cue:
            self.sound(cue)

    def sound(self, cue: Cue) -> None:
        self.effects.cues.append(cue)

    def request(self, request: Request) -> None:
        self.effects.requests.append(request)

"""What the scenes share: the table that they send commands to, and the console's own state."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING

from msgspec import Struct, field

from hilo_device import registry
from hilo_device.console.screens import tagged
from hilo_device.engine.moves import Move
from hilo_device.hal.events import ReaderStatus, Thrown
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.ports import Cue
from hilo_device.mqtt.status import BrokerStatus
from hilo_device.owner.jobs import OwnerJobs
from hilo_device.settings.model import Settings
from hilo_device.table.change import Command
from hilo_device.table.commands import BUTTONS, Accepted, Actor, BaseReason, Event, Refused, Result
from hilo_device.table.notices import Happening, Notice
from hilo_device.table.table import Table
from hilo_device.table.views import PublicView
from hilo_device.texts.seats import seat_name
from hilo_device.web.status import PhoneStatus
from hilo_device.words import say

if TYPE_CHECKING:
    from hilo_device.console.game_scenes import GameScenes


NOTICE_SECONDS = 2.5
TV_NOTICE_SECONDS = 6.0  # long enough for someone who looks up from a drink


class Request(Enum):
    """A job that a scene asks of the main loop, which holds the devices."""

    POWER_OFF = auto()
    WIPE = auto()
    SEARCH_DICE = auto()
    CHOOSE_DICE = auto()
    SWITCH_NETWORK = auto()


class Effects(Struct):
    """Sounds, replies and other actions that wait until the event's moves are on the disk."""

    cues: list[Cue] = field(default_factory=list)
    receipts: list[str] = field(default_factory=list)  # tell the dice reader its throw is stored
    replies: list[Callable[[], None]] = field(default_factory=list)  # to other clients
    requests: list[Request] = field(default_factory=list)


def scenes_of(kind: str) -> "GameScenes":
    """A game's scenes, imported the first time that they are needed."""
    scenes: GameScenes = registry.load(kind, "scenes")
    return scenes


class Context:
    def __init__(self, table: Table, now: float, demo: bool = False) -> None:
        self.table, self.now, self.demo = table, now, demo
        self.effects = Effects()
        self.events: list[Event | Move] = []  # from accepted commands, not yet shown or sounded
        self.notice, self.notice_until = "", 0.0
        self.early_throw: BaseReason | None = None  # while `notice` says why a throw did not count
        self.tv_notice, self.tv_notice_until = "", 0.0  # unlike `notice`, a press leaves it
        self.pressed_at = now  # when a button last went down
        self.reader: ReaderStatus | None = None  # None until a reader is expected or seen
        self.broker = BrokerStatus()
        self.faults: dict[Part, Fault] = {}
        self.phones = PhoneStatus()
        self.night_was_asked = False
        self.cap_was_explained = False
        self.owner: OwnerJobs | None = None

    @property
    def view(self) -> PublicView:
        return self.table.view

    @property
    def game(self) -> "GameScenes | None":
        """The scenes of the game in play."""
        in_play = self.view.in_play
        return scenes_of(in_play.kind) if in_play else None

    @property
    def ticket(self) -> int | None:
        """The number that the dice reader must put on the next throw, if the game awaits one."""
        return self.game.ticket(self) if self.game else None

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
            self.announce(say(result.reason.words), "error")
        return result

    def take_throw(self, throw: Thrown) -> None:
        """Give the game a throw. The reader gets a receipt in any case, or it would resend."""
        if throw.receipt:
            self.effects.receipts.append(throw.receipt)
        if self.game:
            self.game.on_throw(self, throw)

    def announce(self, notice: str, cue: Cue | None = None) -> None:
        self.notice, self.notice_until = notice, self.now + NOTICE_SECONDS
        self.early_throw = None
        if cue:
            self.sound(cue)

    def tell_room(self, notice: Notice) -> None:
        by, name = (seat_name(seat) if seat else "" for seat in (notice.by, notice.about))
        self.announce(say(notice.sentence, by=by, name=name))
        if notice.what is not Happening.SAT:  # too common to hide a hint for long
            self.tv_notice, self.tv_notice_until = self.notice, self.now + TV_NOTICE_SECONDS

    def sound(self, cue: Cue) -> None:
        self.effects.cues.append(cue)

    def request(self, request: Request) -> None:
        self.effects.requests.append(request)

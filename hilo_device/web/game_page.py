"""The interface between the phones' page and a game, whose `phone.py` exports a `GamePage`."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

import msgspec

from hilo_device import registry
from hilo_device.link import Json
from hilo_device.settings.model import Settings, offered
from hilo_device.settings.overrides import value_of
from hilo_device.table.change import Command
from hilo_device.table.commands import Reason, Refusal
from hilo_device.table.views import SeatView
from hilo_device.web.questions import Shown

_T = TypeVar("_T")


class Sender(NamedTuple):
    """Who sent a command. The seat is found from the phone's cookie, never from its message."""

    seat: str
    shown: Shown


class PageCommand(msgspec.Struct, frozen=True, rename="camel"):
    """What a seated phone may send. Its fields are the message's, which msgspec checks."""

    # Usually a command is refused if the game has moved on since the page was drawn.
    never_late: ClassVar[bool] = False

    def for_table(self, sender: Sender) -> Command:
        """The table's command that this stands for. It may raise `Refusal`."""
        raise NotImplementedError


class GamePage:
    """A game's `PAGE`. Its JavaScript, CSS and words are in the game's `page` folder."""

    # By the message's "do". A phone can send this game nothing else.
    commands: ClassVar[Mapping[str, type[PageCommand]]] = {}
    lobby_commands: ClassVar[Mapping[str, type[PageCommand]]] = {}  # also taken between games
    # Events that every page announces, each with its "news." key in words.js.
    news: ClassVar[Mapping[type, str]] = {}

    def options(self, settings: Settings) -> Sequence[str]:
        """The keys of the settings that the host may choose in the lobby."""
        return ()

    def start(self, settings: Settings, first: str | None) -> Command:
        """The command that opens a game. `settings` include the host's choices, and `first` is
        the seat that the host chose to begin, if the game's `setUp` asked for one."""
        raise NotImplementedError

    def public(self, shown: Shown, places: dict[str, int]) -> Json:
        """The keys that this game adds to every page's view. `places` numbers the seats.

        Only keys that have changed are sent, so keep what changes often apart from the rest.
        """
        raise NotImplementedError

    def always(self, shown: Shown) -> Json:
        """The keys that this game adds to every page's view even when it is not in play."""
        return {}

    def private(self, view: SeatView) -> Json:
        """The keys that this game adds to `me`, which only that seat's phone is sent."""
        return {}


def game_pages() -> dict[str, GamePage]:
    """By kind. A game that has no page is played only at the buttons."""
    return dict(registry.each("phone"))


def lobby_choices(page: GamePage, settings: Settings) -> dict[str, list[Any]]:
    """For each of a game's options, the owner's value and then the others."""
    return {
        key: list(dict.fromkeys([value_of(settings, key), *offered(key)]))
        for key in page.options(settings)
    }


def checked(message: Json, shape: type[_T]) -> _T:
    """Refuses a message that does not fit that Struct. Keys that it lacks are ignored."""
    try:
        return msgspec.convert(message, shape)
    except msgspec.ValidationError:
        raise Refusal(Reason.NOT_ALLOWED) from None


def seat_with(symbol: int, shown: Shown) -> str:
    """Pages are never told seats' ids, so they name a seat by its symbol."""
    for seat in shown.views.public.gathered:
        if seat.symbol == symbol:
            return seat.id
    raise Refusal(Reason.NO_SUCH_SEAT)

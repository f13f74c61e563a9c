"""What the shared code needs to know of each game on a phone."""

from collections.abc import Sequence
from typing import Any, ClassVar

from hilo_device.link import Json
from hilo_device.settings.model import Settings, offered
from hilo_device.settings.overrides import value_of, with_value
from hilo_device.table.change import Command
from hilo_device.table.state import GameKind
from hilo_device.table.views import SeatView
from hilo_device.web.questions import Shown, one_of


class GamePage:
    kind: ClassVar[GameKind]

    def options(self, settings: Settings) -> Sequence[str]:
        """Those that the buttons' set-up offers."""
        raise NotImplementedError

    def start(self, settings: Settings, dealer: str | None) -> Command:
        raise NotImplementedError

    def public(self, shown: Shown, places: dict[str, int]) -> Json:
        """`places` numbers the seats. A page is sent only the keys that have changed."""
        raise NotImplementedError

    def private(self, view: SeatView) -> Json:
        raise NotImplementedError

    def command(self, move: Json, seat: str, is_host: bool) -> Command:
        raise NotImplementedError

    def choices(self, settings: Settings) -> dict[str, list[Any]]:
        """For each option, the owner's value and then the others."""
        return {
            key: list(dict.fromkeys([value_of(settings, key), *offered(key)]))
            for key in self.options(settings)
        }

    def with_choices(self, settings: Settings, chosen: Json) -> Settings:
        offered = self.choices(settings)
        for key in chosen:
            settings = with_value(settings, key, one_of(chosen, key, offered.get(key, ())))
        return settings

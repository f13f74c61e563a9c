"""Hi-Lo's event for the room's lights. There is none for a miss, which would tell who drank."""

from collections.abc import Iterator

from hilo_device.games.cards.moves import Revealed
from hilo_device.games.cards.table import CardsView
from hilo_device.link import Json
from hilo_device.mqtt.messages import GameEvents
from hilo_device.table.views import PublicView


def _hit(view: PublicView, happened: set[type]) -> Iterator[Json]:
    assert isinstance(view.in_play, CardsView)
    turn = view.in_play.game.last
    if Revealed in happened and turn and turn.hit and turn.guesser not in view.bots:
        yield {"event_type": "hit"}


EVENTS = GameEvents(("hit",), _hit)

"""The dice game's event for the room's lights: a person has won at long odds."""

from collections.abc import Iterator

from hilo_device.games.dice.moves import Corrected, Rolled
from hilo_device.games.dice.spots import LONG_ODDS
from hilo_device.games.dice.table import DiceView
from hilo_device.link import Json
from hilo_device.mqtt.messages import GameEvents
from hilo_device.table.views import PublicView


def _big_win(view: PublicView, happened: set[type]) -> Iterator[Json]:
    assert isinstance(view.in_play, DiceView)
    last, pays = view.in_play.game.last, view.in_play.game.rules.pays
    if last is None or not happened & {Rolled, Corrected}:
        return
    wins = [
        (last.net(paid.player), paid.spot)
        for paid in last.payments
        if paid.outcome == "win" and pays(paid.spot) >= LONG_ODDS and paid.player not in view.bots
    ]
    chips, spot = max(wins, default=(0, ""))
    if chips > 0:
        yield {"event_type": "big_win", "chips": chips, "spot": spot}


EVENTS = GameEvents(("big_win",), _big_win)

"""Setting a game up: how many, who, and by which rules. GUESS twice takes the defaults."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from hilo_device.console.dialogs import Menu, Pick, Title
from hilo_device.console.options import option_item
from hilo_device.console.scene import Item, Next, Scene
from hilo_device.console.scenes.home import Home
from hilo_device.console.scenes.regulars import WhoIsHere
from hilo_device.console.scenes.seats import SeatsInLobby
from hilo_device.console.screens import Dial
from hilo_device.engine.rules import MAX_SEATS
from hilo_device.settings.overrides import with_value
from hilo_device.table.groups import NewGroup
from hilo_device.table.regulars import SeatRegulars
from hilo_device.table.seating import OpenLobby
from hilo_device.texts.seats import seat_names
from hilo_device.words import say, say_n

if TYPE_CHECKING:
    from hilo_device.console.game_scenes import GameScenes

USUAL_PLAYERS = 3
BY_NAME = -1  # in place of a number of players


class Setup(Menu):
    """Changes made here hold for this game only; the owner's settings stay the defaults."""

    def __init__(self, parent: Scene, game: "GameScenes") -> None:
        super().__init__(parent.context, parent)
        self.game, self.title = game, Title(game.cover.title)
        self.settings = self.context.settings

    def items(self) -> Sequence[Item]:
        start = Item(say("Start"), self.start, note=self.names)
        return [start, self.seats_item(), *self.last_items()]

    def last_items(self) -> list[Item]:
        """Every set-up ends with these."""
        ask = partial(how_many, self, self.game, new_group=True)
        new_group = Item(say("New group"), ask, note=say("Forgets names and phones"))
        return [new_group, Item(say("Back"), self.on_back)]

    def start(self) -> Next:
        return self.send(self.game.start_command(self.settings))

    @property
    def names(self) -> str:
        return seat_names(self.context.view.seats)

    def option_items(self, *options: str) -> list[Item]:
        return [option_item(self, option, self.settings, self._change) for option in options]

    def seats_item(self) -> Item:
        count = str(len(self.context.view.seats))
        return Item(say("Names and bots"), lambda: SeatsInLobby(self, self.game), count, self.names)

    def _change(self, key: str, value: Any) -> None:
        self.settings = with_value(self.settings, key, value)


def how_many(home: Scene, game: "GameScenes", new_group: bool = False) -> Pick:
    """Ask how many are playing, seat that many in a lobby, and open the game's set-up.

    For a `new_group`, the last one is forgotten only once a number is chosen, so that a stray
    press loses nothing.
    """
    context = home.context
    dials = {count: Dial(*map(say, dial)) for count, dial in game.few_players.items()}
    if context.view.standings.regulars:
        dials = {BY_NAME: Dial(say("Regulars"), say("choose by name"))} | dials
    for count in range(2, MAX_SEATS + 1):
        # Translators: under a large number.
        dials[count] = Dial(str(count), say_n("player", "players", count))
    counts = list(dials)

    def picked(at: int) -> Next:
        if counts[at] == BY_NAME:
            return who_is_here(pick, game, new_group)
        commands = [*([NewGroup()] if new_group else []), OpenLobby(game.kind, counts[at])]
        if not all(map(context.send, commands)):
            return None
        context.events.clear()  # or closing the last group's game would show its ending now
        return game.set_up(how_many(Home(context), game) if new_group else pick)

    regulars = min(len(context.settings.players), MAX_SEATS)
    usual = len(context.view.last_group) or max(2, regulars or USUAL_PLAYERS)
    at = USUAL_PLAYERS if new_group else usual
    pick = Pick(home, say("How many are playing?"), list(dials.values()), counts.index(at), picked)
    return pick


def who_is_here(parent: Scene, game: "GameScenes", new_group: bool) -> Scene:
    """Seat regulars by name, and open the game's set-up, where newcomers can be added."""
    context = parent.context

    def done(names_list: Scene, names: tuple[str, ...]) -> Next:
        nonlocal new_group
        if new_group and not context.send(NewGroup()):
            return None
        new_group = False  # they may come back from the set-up to change the names
        context.events.clear()
        return game.set_up(names_list) if context.send(SeatRegulars(game.kind, names)) else None

    return WhoIsHere(parent, done)

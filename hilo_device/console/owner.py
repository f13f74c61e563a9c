"""The owner's menu, behind the PIN if there is one."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from hilo_device.console import broker_words, phones
from hilo_device.console.context import Request
from hilo_device.console.dialogs import Ask, Choices, Menu, Tell, Title
from hilo_device.console.dice.pairing import Pairing
from hilo_device.console.game_screens import GameScreens
from hilo_device.console.game_words import holder_name
from hilo_device.console.games import GAMES
from hilo_device.console.new_night import ask_new_night
from hilo_device.console.options import option_item
from hilo_device.console.owner_copy import copy_item, wipe_poster
from hilo_device.console.owner_date import date_item
from hilo_device.console.owner_figures import Figures
from hilo_device.console.owner_page import page_item
from hilo_device.console.pin import new_pin
from hilo_device.console.scene import Go, Item, Next, Scene
from hilo_device.console.screens import Icon, Poster
from hilo_device.table.actors import OWNER
from hilo_device.table.owner import ChangeSetting, ForgetEveryone, StrikeName
from hilo_device.words import later, say


class OwnerMenu(Menu):
    heading = later("Owner")
    owners_only = guarded = True

    def items(self) -> Sequence[Item]:
        pixels = self.context.settings.reader.kind == "pixels"
        records = self.context.view.records or self.context.broker.records
        tools, broker = self.context.owner, self.context.settings.mqtt.broker
        pin_label = say("Change the PIN") if self.context.view.has_pin else say("Set a PIN")
        return [
            Item(
                say("Figures"),
                lambda: Figures(self.context, self),
                note=say("Tonight, and past nights"),
            ),
            *([page_item(self, tools)] if tools else []),
            Item(say("New night"), self._ask_new_night, note=say("The cap on sips starts afresh")),
            *(Item(_settings_of(game), partial(PlaySettings, self, game)) for game in GAMES),
            *([date_item(self, tools), copy_item(self, tools)] if tools else []),
            *([Item(say("Pair the dice"), lambda: Pairing(self))] if pixels else []),
            *(
                [Item(say("Strike a name"), self._strike, note=say("From the house records"))]
                if records
                else []
            ),
            phones.owner_item(self),
            *([Item(say("Other tables"), self._broker)] if broker else []),
            Item(say("Self-test"), lambda: Go.SELF_TEST, note=say("Try each part in turn")),
            Item(pin_label, lambda: new_pin(self, self._close_page, OWNER)),
            Item(say("Wipe the data"), self._ask_wipe, note=say("Every game and name")),
            Item(say("Shut down"), self._ask_shut_down),
            Item(say("Leave"), lambda: Go.ON),
        ]

    def _close_page(self) -> Scene:
        if self.context.owner:
            self.context.owner.access.close()
        return self

    def _ask_new_night(self) -> Next:
        return ask_new_night(self, lambda: self)

    def _broker(self) -> Next:
        status = self.context.broker
        icon: Icon = "warning" if status.fault else "cup"
        return Tell(self.context, self, status.name, broker_words.summary(status), icon)

    def _strike(self) -> Next:
        view = self.context.view
        holders = (*view.records.values(), *view.records_tonight.values())
        own = {holder.name for each in holders for holder in each}
        names = sorted(own | self.context.broker.names, key=str.casefold)

        def ask(name: str) -> Next:
            def strike() -> Next:
                self.context.send(StrikeName(name), OWNER)
                self.context.announce(say("The name is struck"))
                return self

            poster = Poster("cup", say("Strike?"), say("It will hold no record again."))
            return Ask(self.context, self, Title(holder_name(name)), poster, strike)

        return Choices(
            self, say("Strike which name?"), [Item(holder_name(n), partial(ask, n)) for n in names]
        )

    def _ask_wipe(self) -> Next:
        def wipe() -> Next:
            if wipe_poster(self.context.owner) != poster:  # phones have played on meanwhile
                return self._ask_wipe()
            self.context.send(ForgetEveryone(), OWNER)
            self.context.request(Request.WIPE)
            self._close_page()
            self.context.announce(say("The data is wiped"))
            return self

        poster = wipe_poster(self.context.owner)
        return Ask(self.context, self, Title(say("Wipe the data")), poster, wipe)

    def _ask_shut_down(self) -> Next:
        def shut_down() -> Next:
            self.context.request(Request.POWER_OFF)
            self.context.announce(say("Shutting down…"))
            return Go.ON

        poster = Poster("gear", say("Off?"), say("A game in play will be kept."))
        return Ask(self.context, self, Title(say("Shut down")), poster, shut_down)


class PlaySettings(Menu):
    def __init__(self, parent: Scene, game: GameScreens) -> None:
        super().__init__(parent.context, parent)
        self.title, self.options = Title(_settings_of(game)), game.owner_options

    def items(self) -> Sequence[Item]:
        settings = self.context.settings
        items = [option_item(self, option, settings, self._change) for option in self.options]
        return [*items, Item(say("Back"), self.on_back, note=say("New rules hold from next game"))]

    def _change(self, key: str, value: Any) -> None:
        self.context.send(ChangeSetting(key, value), OWNER)


def _settings_of(game: GameScreens) -> str:
    return say("{game} settings", game=game.poster.word)

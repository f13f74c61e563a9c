"""The table's menu, which holding GUESS opens."""

from collections.abc import Sequence
from functools import partial

from hilo_device.console import options
from hilo_device.console.dialogs import Ask, Menu, Tell, Title
from hilo_device.console.game_scenes import GameScenes
from hilo_device.console.scene import Go, Item, Next, Scene
from hilo_device.console.scenes import undo
from hilo_device.console.scenes.pages import Lesson, Totals
from hilo_device.console.scenes.seats import SeatsInGame
from hilo_device.console.scenes.switch_on import language_items
from hilo_device.console.screens import Poster
from hilo_device.table.ending import EndGame
from hilo_device.texts.faults import fault_line
from hilo_device.words import lazy_text, say


class TableMenu(Menu):
    heading = lazy_text("Menu")

    def items(self) -> Sequence[Item]:
        context, game = self.context, self.context.game
        items = self._game_items(game) if game else [Item(say("Back"), self.on_back)]
        if context.settings.phones.enabled:
            from hilo_device.console.scenes import phones

            items.append(phones.menu_item(self))
        if context.faults:
            labels = context.settings.labels
            text = " ".join(f"{fault_line(*each, labels)}." for each in context.faults.items())
            items.append(
                Item(say("Faults"), partial(Tell, context, self, say("Faults"), text), "⚠")
            )
        items += options.sound_items(self)
        items += language_items(self)
        if game:
            items.append(Item(say("End the game"), partial(ask_to_end, self)))
        return [*items, Item(say("Owner"), self._open_owner_menu)]

    def _open_owner_menu(self) -> Next:
        from hilo_device.console.scenes.owner import OwnerMenu
        from hilo_device.console.scenes.pin import unlock

        return unlock(self, partial(OwnerMenu, self.context, Go.ON))

    def _game_items(self, game: GameScenes) -> list[Item]:
        context = self.context
        items = [
            # This comes first: someone who opens the menu by accident and taps on changes nothing.
            Item(say("Back to the game"), self.on_back),
            Item(undo.label(context), lambda: Go.UNDO),
            *(self.parent.menu_items() if isinstance(self.parent, Scene) else ()),
        ]
        if totals := game.totals(context):
            items.append(Item(say("Totals"), partial(Totals, self, totals)))
        items += game.early_menu_items(self)
        if context.view.seats:
            seats = partial(SeatsInGame, self, game)
            items.append(Item(say("Seats"), seats, note=say("Names, join, leave, points")))
        lesson = Item(say("How to play"), partial(Lesson, self, game.lesson))
        return [*items, *game.late_menu_items(self), lesson]


def ask_to_end(here: Scene) -> Next:
    context, game = here.context, here.context.game
    assert game

    poster = Poster(game.cover.icon, say("End?"), say(game.if_ended))
    return Ask(context, here, Title(say("End this game")), poster, lambda: here.send(EndGame()))

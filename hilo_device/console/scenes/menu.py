"""The menu behind a held GUESS."""

from collections.abc import Sequence
from functools import partial

from hilo_device.console import options
from hilo_device.console.dialogs import Ask, Menu, Pick, Tell, Title
from hilo_device.console.game_screens import GameScreens
from hilo_device.console.games import game_in_play
from hilo_device.console.scene import Go, Item, Next, Scene
from hilo_device.console.scenes import phones, undo
from hilo_device.console.scenes.owner import OwnerMenu
from hilo_device.console.scenes.pages import Lesson, Totals
from hilo_device.console.scenes.pin import unlock
from hilo_device.console.scenes.seats import SeatsInGame
from hilo_device.console.screens import Dial, Poster
from hilo_device.table.ending import EndGame
from hilo_device.table.owner import ChangeSetting
from hilo_device.texts.faults import fault_line
from hilo_device.words import language, languages, lazy_text, own_name, say


def language_items(menu: Scene) -> list[Item]:
    """Each language goes by its own name, so that it can be found from any other."""
    codes = languages()

    def pick() -> Next:
        dials = [Dial(own_name(code)) for code in codes]
        at = codes.index(language()) if language() in codes else 0
        return Pick(
            menu,
            say("Language"),
            dials,
            at,
            lambda n: menu.send(ChangeSetting("language", codes[n])),
        )

    return [Item(say("Language"), pick, own_name(language()))] if len(codes) > 1 else []


class TableMenu(Menu):
    heading = lazy_text("Menu")

    def items(self) -> Sequence[Item]:
        context, game = self.context, game_in_play(self.context)
        items = self._game_items(game) if game else [Item(say("Back"), self.on_back)]
        if context.settings.phones.enabled:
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
        return [
            *items,
            Item(say("Owner"), partial(unlock, self, partial(OwnerMenu, context, Go.ON))),
        ]

    def _game_items(self, game: GameScreens) -> list[Item]:
        context = self.context
        items = [
            # First, so that a slow press and some taps on GUESS destroy nothing.
            Item(say("Back to the game"), self.on_back),
            Item(undo.label(context), lambda: Go.UNDO),
            *(self.parent.menu_items() if isinstance(self.parent, Scene) else ()),
            Item(say("Totals"), lambda: Totals(self, game.totals(context))),
            *game.early_menu_items(self),
        ]
        if context.view.seats:
            seats = partial(SeatsInGame, self, game.has_units)
            items.append(Item(say("Seats"), seats, note=say("Names, join, leave, points")))
        lesson = Item(say("How to play"), partial(Lesson, self, game.lesson))
        return [*items, *game.late_menu_items(self), lesson]


def ask_to_end(here: Scene) -> Next:
    context, game = here.context, game_in_play(here.context)
    assert game

    poster = Poster(game.poster.icon, say("End?"), say(game.if_ended))
    return Ask(context, here, Title(say("End this game")), poster, lambda: here.send(EndGame()))

"""The table's menu, which holding GUESS opens, and the undo and end that it offers."""

from collections.abc import Sequence
from functools import partial

from hilo_device.console import options
from hilo_device.console.context import Context
from hilo_device.console.dialogs import Ask, Menu, Tell, Title
from hilo_device.console.game_scenes import GameScenes
from hilo_device.console.scene import Go, Item, Next, Scene
from hilo_device.console.scenes.pages import Lesson, Totals
from hilo_device.console.scenes.seats import SeatsInGame
from hilo_device.console.scenes.switch_on import language_items
from hilo_device.console.screens import Poster
from hilo_device.table.ending import EndGame, Undo
from hilo_device.table.game_logic import UndoStep
from hilo_device.texts.faults import fault_line
from hilo_device.words import lazy_text, say


class TableMenu(Menu):
    heading = lazy_text("Menu")
    stays_while_used = True

    def items(self) -> Sequence[Item]:
        context, game = self.context, self.context.game
        items = self._game_items(game) if game else [Item(say("Back"), self.on_back)]
        if context.view.standings.worth_showing:
            from hilo_device.console.scenes.standings import StandingsMenu

            items.append(Item(say("Standings"), partial(StandingsMenu, self)))
        last: list[Item] = []
        if context.settings.phones.enabled:
            from hilo_device.console.scenes import gate, phones

            items.append(phones.menu_item(self))
            items[1:1] = gate.request_items(self)
            last = gate.shut_out_items(self)
        if context.faults:
            labels = context.settings.labels
            text = " ".join(f"{fault_line(*each, labels)}." for each in context.faults.items())
            items.append(
                Item(say("Faults"), partial(Tell, context, self, say("Faults"), text), "⚠")
            )
            items += self._rescue_items()
        items += options.sound_items(self)
        items += language_items(self)
        if game:
            items.append(Item(say("End the game"), partial(ask_to_end, self)))
        return [*items, Item(say("Owner"), self._open_owner_menu), *last]

    def _rescue_items(self) -> list[Item]:
        from hilo_device.console.scenes.pin import anyone_may_copy

        if not (anyone_may_copy(self.context) and self.context.owner):
            return []
        from hilo_device.console.scenes.owner import copy_item

        return [copy_item(self, self.context.owner)]

    def _open_owner_menu(self) -> Next:
        from hilo_device.console.scenes.owner import OwnerMenu
        from hilo_device.console.scenes.pin import unlock

        return unlock(self, partial(OwnerMenu, self.context, Go.ON))

    def _game_items(self, game: GameScenes) -> list[Item]:
        context, parent = self.context, self.parent
        items = [
            # This comes first: someone who opens the menu by accident and taps on changes nothing.
            Item(say("Back to the game"), self.on_back),
            *([Item(_undo_label(context, game), lambda: Go.UNDO)] if game.has_undo else []),
            *(parent.menu_items() if isinstance(parent, Scene) and not parent.stale else ()),
        ]
        if totals := game.totals(context):
            items.append(Item(say("Totals"), partial(Totals, self, totals)))
        items += game.early_menu_items(self)
        if context.view.seats:
            seats = partial(SeatsInGame, self, game)
            items.append(Item(say("Seats"), seats, note=say("Rename, join or leave")))
        lesson = Item(say("How to play"), partial(Lesson, self, game.lesson))
        return [*items, *game.late_menu_items(self), lesson]


def ask_to_end(here: Scene) -> Next:
    context, game = here.context, here.context.game
    assert game

    poster = Poster(game.cover.icon, say("End?"), say(game.if_ended))
    return Ask(context, here, Title(say("End this game")), poster, lambda: here.send(EndGame()))


def undo(here: Scene) -> Next:
    """Take the last step back. Ask first if the players have learnt something since."""
    context = here.context
    game, step = context.game, context.view.undo
    if game and not isinstance(step, UndoStep) and (instead := game.instead_of_undo(context)):
        return instead[1]
    if game and isinstance(step, UndoStep) and step.recorded:
        poster = Poster(game.cover.icon, say("Undo?"), say(step.what.warning))
        return Ask(context, here, Title(say(step.what.question)), poster, lambda: here.send(Undo()))
    return here.send(Undo())


def _undo_label(context: Context, game: GameScenes) -> str:
    if isinstance(step := context.view.undo, UndoStep):
        return say(step.what.label)
    instead = game.instead_of_undo(context)
    return instead[0] if instead else say("Undo")

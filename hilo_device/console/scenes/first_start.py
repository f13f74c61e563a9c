"""The question that a real table asks before it plays anything: is it in a bar, or at home?"""

from collections.abc import Sequence

from hilo_device.console.context import Context
from hilo_device.console.dialogs import Menu
from hilo_device.console.scene import Go, Item, Next, Scene
from hilo_device.console.scenes.home import GoOn, Home
from hilo_device.console.scenes.menu import language_items
from hilo_device.console.scenes.new_night import WhichNight
from hilo_device.console.scenes.pin import new_pin
from hilo_device.table.commands import BUTTONS
from hilo_device.table.pin import ChooseHome
from hilo_device.words import lazy_text, say


def first_scene(context: Context) -> Scene:
    """What a table shows once it is switched on."""
    if context.view.first_start:
        return FirstStart(context)
    if context.view.may_say_new_night and not context.night_was_asked:
        return WhichNight(context, lambda: first_scene(context))
    return GoOn(context) if context.view.in_play else Home(context)


class FirstStart(Menu):
    """A bar comes first, so that tapping GUESS never leaves a table open to its guests."""

    heading = lazy_text("Where is this table?")
    guarded = outlasts_moves = True
    repeats = may_go_back = False

    def __init__(self, context: Context) -> None:
        super().__init__(context, Go.ON)

    def items(self) -> Sequence[Item]:
        return [
            Item(say("In a bar"), self._in_a_bar, note=say("The owner chooses a PIN")),
            Item(say("At home"), self._at_home, note=say("No PIN: open to everyone")),
            *language_items(self),
        ]

    def on_back(self) -> Next:
        return None

    def _in_a_bar(self) -> Next:
        return new_pin(self, lambda: first_scene(self.context), BUTTONS)

    def _at_home(self) -> Next:
        self.context.send(ChooseHome())
        return first_scene(self.context)

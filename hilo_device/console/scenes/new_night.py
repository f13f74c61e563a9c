"""The owner's New night, and the first screen of a table that cannot tell how long it was off."""

from collections.abc import Callable

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.dialogs import Ask, Title
from hilo_device.console.scene import Next, Scene
from hilo_device.console.scenes.pin import unlock
from hilo_device.console.screens import Listing, Poster, Rows, Screen
from hilo_device.table.commands import OWNER
from hilo_device.table.owner import NewNight
from hilo_device.words import key, say


def ask_new_night(parent: Scene, then: Callable[[], Scene]) -> Scene:
    context = parent.context

    def new_night() -> Next:
        context.send(NewNight(), OWNER)
        context.announce(say("A new night begins"))
        return then()

    poster = Poster("book", say("Afresh?"), say("Everyone's cap on sips starts again."))
    return Ask(context, parent, Title(say("A new night")), poster, new_night)


class WhichNight(Scene):
    """It waits for the first person to come. GUESS carries on, which forgets nothing."""

    guarded = has_menu = True
    repeats = may_go_back = False
    new = False  # the cursor is on New night

    def __init__(self, context: Context, then: Callable[[], Scene]) -> None:
        super().__init__(context)
        self.then = then

    @property
    def stale(self) -> bool:
        """The date may come, or a phone may carry on."""
        return not self.context.view.may_say_new_night

    def screen(self) -> Screen:
        rows, note = self._rows()
        body = Listing(rows, int(self.new), note)
        return Screen(say("Is it a new night?"), body, ("▲", key("Choose"), "▼"))

    def board(self) -> Board:
        rows, note = self._rows()
        return Board(say("Is it a new night?"), note, choices=rows, chosen=int(self.new))

    def on_arrow(self, step: int) -> Next:
        self.new = not self.new
        return None

    def on_select(self) -> Next:
        if not self.new:
            self.context.night_was_asked = True
            return self.then()
        self.new = False  # after a wrong PIN or a no, GUESS carries on
        return unlock(self, self._confirm)

    def _confirm(self) -> Scene:
        ask = ask_new_night(self, self.then)
        ask.owners_only = True
        return ask

    def _rows(self) -> tuple[Rows, str]:
        note = (
            say("The cap on sips starts afresh") if self.new else say("Everyone keeps their sips")
        )
        return ((say("Carry on"), ""), (say("New night"), "")), note

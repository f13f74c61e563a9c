"""What a table asks once it is switched on: is it in a bar, and is this a new night?"""

from collections.abc import Callable, Sequence

from hilo_device.console.context import Context
from hilo_device.console.dialogs import Ask, Menu, Pick, Title
from hilo_device.console.scene import Go, Item, Next, Scene
from hilo_device.console.scenes.home import GoOn, Home
from hilo_device.console.screens import Dial, Listing, Poster, Screen
from hilo_device.table import sips
from hilo_device.table.commands import BUTTONS, OWNER
from hilo_device.table.owner import ChangeSetting, NewNight
from hilo_device.table.pin import ChooseHome
from hilo_device.words import key, language, languages, lazy_text, own_name, say


def first_scene(context: Context) -> Scene:
    """What a table shows once it is switched on."""
    if context.view.first_start:
        return FirstStart(context)
    if context.view.may_say_new_night and not context.night_was_asked:
        return WhichNight(context, lambda: first_scene(context))
    return GoOn(context) if context.view.in_play else Home(context)


class FirstStart(Menu):
    """Asked once. "In a bar" is listed first, so that blind tapping cannot skip the PIN."""

    heading = lazy_text("Where is this table?")
    guarded = outlasts_moves = True
    repeats = may_go_back = False

    def __init__(self, context: Context) -> None:
        super().__init__(context, Go.ON)

    def items(self) -> Sequence[Item]:
        return [
            Item(say("In a bar"), self._in_a_bar, note=say("Owner or staff: set a PIN")),
            Item(say("At home"), self._at_home, note=say("No PIN: open to everyone")),
            *language_items(self),
        ]

    def on_back(self) -> Next:
        return None

    def _in_a_bar(self) -> Next:
        from hilo_device.console.scenes.pin import new_pin

        return new_pin(self, lambda: first_scene(self.context), BUTTONS)

    def _at_home(self) -> Next:
        self.context.send(ChooseHome())
        return first_scene(self.context)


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


class WhichNight(Scene):
    """Asked when the table has no true date, and so cannot tell how long it was off."""

    guarded = has_menu = True
    repeats = may_go_back = False
    new = False  # the cursor is on New night

    def __init__(self, context: Context, then: Callable[[], Scene]) -> None:
        super().__init__(context)
        self.then = then

    @property
    def stale(self) -> bool:
        """The question is dropped once the true date is known, or someone plays on a phone."""
        return not self.context.view.may_say_new_night

    def screen(self) -> Screen:
        rows = (say("Same night"), ""), (say("New night"), "")
        body = Listing(rows, int(self.new), self._note())
        return Screen(say("Is it a new night?"), body, ("▲", key("Choose"), "▼"))

    def _note(self) -> str:
        if self.new:
            crowns = self.context.view.standings.champions()
            return say("Ends the night's standings") if crowns else _what_starts_again(self.context)
        if sips.drinkers(self.context.table.state):
            return say("Standings and sips are kept")
        return say("The standings are kept")

    def on_arrow(self, step: int) -> Next:
        self.new = not self.new
        return None

    def on_select(self) -> Next:
        if not self.new:
            self.context.night_was_asked = True
            return self.then()
        from hilo_device.console.scenes.pin import unlock

        self.new = False  # after a wrong PIN or a no, the cursor is back on Carry on
        return unlock(self, self._confirm)

    def _confirm(self) -> Scene:
        ask = ask_new_night(self, self.then)
        ask.owners_only = True
        return ask


def _what_starts_again(context: Context) -> str:
    if sips.drinkers(context.table.state):
        return say("Standings and sips restart.")
    return say("The standings start again.")


def ask_new_night(parent: Scene, then: Callable[[], Scene]) -> Scene:
    from hilo_device.console.scenes.standings import Crowning  # not needed for the first frame
    from hilo_device.texts.attract import tonights_champions

    context = parent.context

    def new_night() -> Next:
        champions = tonights_champions(context.view.standings)
        context.send(NewNight(), OWNER)
        if champions:
            return Crowning(context, then(), say("Champion of the night"), champions)
        context.announce(say("A new night begins"))
        return then()

    crowned = [say("The champion is crowned.")] if context.view.standings.champions() else []
    poster = Poster(None, say("Begin now?"), " ".join([*crowned, _what_starts_again(context)]))
    return Ask(context, parent, Title(say("A new night")), poster, new_night)

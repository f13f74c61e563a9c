"""Setting and entering the owner's PIN."""

from collections.abc import Callable

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.dialogs import Tell
from hilo_device.console.scene import Nested, Next, Scene
from hilo_device.console.screens import PinEntry, Screen
from hilo_device.hal.faults import Part
from hilo_device.table.commands import Accepted, Actor
from hilo_device.table.pin import PinTried, SetPin, TryPin, is_lost, may_choose
from hilo_device.words import key, say, say_n

DIGITS = "0123456789"
LENGTH = 4


def anyone_may_copy(context: Context) -> bool:
    """A lost PIN is reset by a restart, which would lose the games that are only in memory."""
    return Part.STORAGE in context.faults and is_lost(context.table.state)


def unlock(parent: Scene, unlocked: Callable[[], Scene]) -> Next:
    """Ask for the PIN, if the table has one, and go to `unlocked` when it is right."""
    context = parent.context
    if not context.view.has_pin:
        return unlocked()
    # Translators: Leave reset_pin and hilo.toml as they are.
    reset = say("The owner can reset the PIN with reset_pin in hilo.toml.")
    if is_lost(context.table.state):
        if anyone_may_copy(context):
            first = say("A restart loses unsaved games: first choose Copy the records in the menu.")
            reset = f"{reset} {first}"
        return Tell(context, parent, say("The PIN is lost"), reset, "lock")
    if wait := context.table.pin_wait:
        later = say_n("Try again in {count} second.", "Try again in {count} seconds.", wait)
        return Tell(context, parent, say("Wrong PIN"), f"{later} {reset}", "lock")

    def check(pin: str) -> Next:
        result = context.submit(TryPin(pin))
        if isinstance(result, Accepted) and PinTried(right=True) in result.events:
            return unlocked()
        context.announce(say("Wrong PIN"), "error")
        return parent

    return EnterPin(parent, say("Owner's PIN"), check)


def new_pin(parent: Scene, then: Callable[[], Scene], actor: Actor) -> Scene:
    context = parent.context

    def check(first: str, second: str) -> Next:
        if first != second:
            context.announce(say("The PINs differ"), "error")
        elif context.send(SetPin(first), actor):
            context.announce(say("PIN set"))
            return then()
        return parent

    def again(first: str) -> Next:
        if not may_choose(first):
            # Translators: A title on the OLED: about 22 letters.
            context.announce(say("0000 is too easy"), "error")
            return new_pin(parent, then, actor)
        return EnterPin(parent, say("The same PIN again"), lambda second: check(first, second))

    return EnterPin(parent, say("Choose a PIN"), again)


class EnterPin(Nested):
    owners_only = True

    def __init__(self, parent: Scene, title: str, entered: Callable[[str], Next]) -> None:
        super().__init__(parent.context, parent)
        self.title, self.entered, self.pin, self.at = title, entered, "", 0

    def screen(self) -> Screen:
        return Screen(
            self.title, PinEntry("•" * len(self.pin), DIGITS, self.at), ("◀", key("Enter"), "▶")
        )

    def board(self) -> Board:
        # The TV never shows a digit, as all can see it. With no OLED, the owner counts presses.
        return Board(self.title, say("Four digits. Each starts at 0, and a step right adds 1."))

    def on_arrow(self, step: int) -> Next:
        self.at = (self.at + step) % len(DIGITS)
        return None

    def on_select(self) -> Next:
        self.pin, self.at = self.pin + DIGITS[self.at], 0
        return self.entered(self.pin) if len(self.pin) == LENGTH else None

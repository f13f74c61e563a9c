"""Getting the roll once bets are locked: from a dice reader, or keyed in at the buttons."""

from collections.abc import Callable

from hilo_device.console.board import Board
from hilo_device.console.context import Context, Request
from hilo_device.console.scene import GameScene, Go, Nested, Next, Scene, arrows, stepped
from hilo_device.console.screens import NO_KEYS, Faces, Screen, Throw
from hilo_device.games.dice.bodies import Mat
from hilo_device.games.dice.commands import (
    BeginThrow,
    CorrectRoll,
    KeyInRoll,
    PayReading,
    ReportThrow,
    RollDice,
)
from hilo_device.games.dice.scenes.all_bets import DEMO_PAUSE
from hilo_device.games.dice.scenes.view import dice_view, roll_of
from hilo_device.games.dice.spots import FACES, Roll
from hilo_device.games.dice.table import DiceReason
from hilo_device.hal.events import DieShaken, ReaderStatus, Thrown
from hilo_device.table.change import Command
from hilo_device.table.commands import OWNER, READER, Refused
from hilo_device.table.owner import ChangeSetting
from hilo_device.texts.faults import reader_detail
from hilo_device.words import key, lazy_text, say

READING_SHOWS = 3.0


class AwaitThrow(GameScene):
    guarded = True
    repeats = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.timeout = DEMO_PAUSE if context.demo else None
        self.kind = context.settings.reader.kind

    def screen(self) -> Screen:
        reader = self.context.reader
        keys = ("" if self.kind == "table" else key("By hand"), key("Roll"), "")
        if self.kind == "keyed":
            keys = ("", key("By hand"), key("Roll"))
        elif reader and reader.state == "rolling":
            # The buttons wait for the dice to land. If they never do, the menu can key them in.
            keys = NO_KEYS
        title, caption = self._words(self.context.tag)
        return Screen(title, Throw((0, 0, 0), caption), keys)

    def board(self) -> Board:
        return Board(*self._words(self.context.name))

    def on_arrow(self, step: int) -> Next:
        return key_in(self) if step < 0 else self.send(RollDice())

    def on_select(self) -> Next:
        return key_in(self) if self.kind == "keyed" else self.send(RollDice())

    def on_timeout(self) -> Next:
        return self.send(RollDice())

    def _words(self, name: Callable[[str], str]) -> tuple[str, str]:
        reader, view = self.context.reader, dice_view(self.context)
        locked, throw = say("Bets locked"), say("Bets locked: throw!")
        if view.thrower:
            locked = throw = say("{name}, you throw!", name=name(view.thrower))
        elif view.game.banker:
            locked = throw = say("Throw for {name}", name=name(view.game.banker))
        if self.kind == "keyed":
            return throw, say("Then enter the roll")
        if self.context.demo:
            return locked, say("Dice are ready")
        if reader is None:
            button = self.context.settings.labels.guess
            return locked, say("{button} rolls the dice", button=button)
        if reader.state == "missing":
            return locked, say("Reader not connected")
        if reader.state == "refused":
            return say("Throw all three again"), reader_detail(reader)
        if reader.state == "rolling":
            return throw, say("Rolling…")
        caption = reader_detail(reader) or say("Dice are ready")
        return throw, caption


class Reading(GameScene):
    """What the camera saw, shown for a moment before it pays."""

    guarded = True
    repeats = False
    timeout = READING_SHOWS

    def __init__(self, context: Context, roll: Roll) -> None:
        super().__init__(context)
        self.roll = roll

    def screen(self) -> Screen:
        body = Throw(self.roll.white_then_red, say("Paying in a moment"))
        return Screen(say("Is this right?"), body, (key("Fix"), key("Pay"), key("Fix")))

    def board(self) -> Board:
        return Board(say("Is this right?"), body=Mat(reading=self.roll.white_then_red))

    def on_arrow(self, step: int) -> Next:
        return key_in(self, self.roll)

    def on_select(self) -> Next:
        return self.send(PayReading())

    def on_timeout(self) -> Next:
        return self.on_select()


class KeyIn(Nested):
    """One die at a time: white, white, red."""

    QUESTIONS = (
        lazy_text("First white die?"),
        lazy_text("Second white die?"),
        lazy_text("And the red die?"),
    )

    def __init__(
        self,
        context: Context,
        parent: Scene | Go,
        start: Roll | None,
        command: Callable[[Roll], Command],
    ) -> None:
        super().__init__(context, parent)
        self.faces: Faces = start.white_then_red if start else (3, 0, 0)
        self.die, self.command = 0, command

    def screen(self) -> Screen:
        select = key("Pay") if self.die == 2 else key("Next")
        keys = arrows(self.faces[self.die] - 1, len(FACES), select)
        hint = say("Hold {button}: back", button=self.context.settings.labels.guess)
        return Screen(say(self.QUESTIONS[self.die]), Throw(self.faces, hint, self.die), keys)

    def board(self) -> Board:
        return Board(say(self.QUESTIONS[self.die]), body=Mat(reading=self.faces))

    def on_arrow(self, step: int) -> Next:
        self._set_face(FACES[stepped(self.faces[self.die] - 1, step, len(FACES))])
        return None

    def on_select(self) -> Next:
        if self.die == 2:
            return self.send(self.command(roll_of(self.faces)))
        if dice_view(self.context).game.locked:
            self.context.send(BeginThrow())
        self.die += 1
        self._set_face(self.faces[self.die] or 3)
        return None

    def on_back(self) -> Next:
        if self.die == 0:
            return self.parent
        self.die -= 1
        return None

    def _set_face(self, face: int) -> None:
        first, second, red = (face if n == self.die else old for n, old in enumerate(self.faces))
        self.faces = first, second, red


def key_in(parent: Scene, start: Roll | None = None) -> Next:
    if parent.context.view.on_phones:
        parent.context.submit(BeginThrow())  # at once, before a phone can roll instead
    return KeyIn(parent.context, parent, start, KeyInRoll)


def correct_roll(context: Context) -> Next:
    return KeyIn(context, Go.ON, dice_view(context).game.recent[-1], CorrectRoll)


def take_throw(context: Context, throw: Thrown) -> None:
    roll = Roll(throw.white, throw.red)
    report = ReportThrow(
        roll, throw.ticket, "sensed" if throw.sensed else "firmware", throw.confirm
    )
    match context.submit(report, READER):
        case Refused(DiceReason.THROWN_TOO_EARLY | DiceReason.BETS_OPEN as reason):
            context.announce(say(reason.words), "error")
            context.early_throw = reason


def take_status(context: Context, status: ReaderStatus, before: ReaderStatus | None) -> None:
    thrown = dice_view(context).game.locked and status.state in ("rolling", "refused")
    if thrown:
        context.submit(BeginThrow(), READER)
    if status.state == "missing":
        context.announce(say("Dice reader disconnected"), "error")
    elif before is None or before.state == "missing":
        context.announce(reader_detail(status) or say("The dice reader is ready"))
    elif status.state == "ready" and status.detail and before.state == "ready":
        context.announce(reader_detail(status))
    elif thrown:
        context.sound("throw" if status.state == "rolling" else "error")


PROMPTS = (
    lazy_text("Roll the first white die"),
    lazy_text("Roll the other white die"),
    lazy_text("Roll the RED die"),
)


class Pairing(Nested):
    """The owner rolls three Bluetooth dice in turn, to say which are white and which is red."""

    def __init__(self, parent: Scene) -> None:
        super().__init__(parent.context, parent)
        self.dice: dict[str, str] = {}
        self.context.request(Request.SEARCH_DICE)

    def screen(self) -> Screen:
        found = len(self.dice)
        caption = ", ".join(self.dice.values()) or say("One at a time")
        body = Throw((int(found > 0), int(found > 1), 0), caption, cursor=found)
        return Screen(say(PROMPTS[found]), body, ("", key("Cancel"), ""))

    def on_die_shaken(self, die: DieShaken) -> Next:
        if die.address in self.dice:
            return None
        self.dice[die.address] = die.name
        self.context.sound("turn")
        if len(self.dice) < len(PROMPTS):
            return None
        self.context.send(ChangeSetting("reader.pixels", tuple(self.dice)), OWNER)
        self.context.announce(say("Paired. Red is {name}", name=die.name))
        return self.on_back()

    def on_back(self) -> Next:
        self.context.request(Request.CHOOSE_DICE)
        return self.parent

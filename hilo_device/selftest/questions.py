"""The self-test's questions: one for each thing that the table cannot sense for itself."""

from collections.abc import Callable
from typing import NamedTuple, assert_never

from hilo_device.console.board import Board
from hilo_device.console.scene import Next, Scene, poster_board
from hilo_device.console.screens import NO_KEYS, Pattern, Poster, Screen, Throw
from hilo_device.hal.events import BUTTONS, Button, Event, Gesture, Origin, Thrown
from hilo_device.hal.faults import Part
from hilo_device.selftest.checks import (
    AnswerGiven,
    Check,
    HearBuzzer,
    HearSpeaker,
    PressButton,
    Question,
    Reply,
    SeeLamp,
    SeePattern,
    SeeTv,
    State,
    ThrowDice,
    UseControl,
)
from hilo_device.selftest.controls import label, spare_key_note
from hilo_device.selftest.runner import Runner
from hilo_device.settings.model import Settings
from hilo_device.texts.faults import reader_detail
from hilo_device.words import key, lazy_text, phrase, say, sentences, translate

TITLE = lazy_text("Self-test")
ALL_LAMPS = frozenset(BUTTONS)
TICK = 0.5
TOO_SOON = 0.35  # seconds; an earlier press was meant for the screen before
SAYS_YES: tuple[Button, ...] = ("guess", "higher", "lower")  # the first working one answers yes


class Asking(NamedTuple):
    parent: Scene
    runner: Runner
    question: Question
    check: Check
    then: Callable[[bool], Next]  # goes on; its argument says whether anyone answered
    end: Callable[[], Next]  # skips the remaining questions


class SelfTestScene(Scene):
    """A screen of the self-test.

    It takes every button, and ends by itself after `lasts` seconds.
    """

    exclusive = outlasts_moves = True
    timeout = TICK
    lasts = 20.0
    lamps: frozenset[Button] | None = frozenset()

    def __init__(self, parent: Scene, runner: Runner) -> None:
        super().__init__(parent.context)
        self.parent, self.runner = parent, runner
        self.began, self.ticks = self.context.now, 0
        self._down: set[Button] = set()

    @property
    def age(self) -> float:
        return self.context.now - self.began

    @property
    def working(self) -> list[Button]:
        return [button for button in SAYS_YES if not self.runner.has_failed(button)]

    def examine(self) -> None:
        self.runner.examine(self.context.settings, self.context.faults)

    def game_on_show(self) -> None:
        return None

    def on_timeout(self) -> Next:
        self.ticks += 1
        return self.time_up() if self.age >= self.lasts else self.tick()

    def on_event(self, event: Event) -> Next:
        match event:
            case Gesture(button, "press", at) if at >= self.began + TOO_SOON:
                self._down.add(button)
            case Gesture(button, "release" | "hold") if button in self._down:
                self._down.remove(button)
                return self.tap(button) if event.kind == "release" else self.on_hold()
            case Thrown() if self.context.ticket:
                self.context.take_throw(event)  # the open game awaits a throw, so this one counts
            case Thrown(receipt=str(receipt)):
                self.context.effects.receipts.append(receipt)
        return None

    def tick(self) -> Next:
        return None

    def tap(self, button: Button) -> Next:
        return None

    def on_hold(self) -> Next:
        return self.time_up()

    def time_up(self) -> Next:
        return self.parent


class YesOrNo(SelfTestScene):
    """A yes or a no about one part. Holding any button ends the questions."""

    def __init__(self, asking: Asking, heading: str = "") -> None:
        super().__init__(asking.parent, asking.runner)
        self.question, self.check, self.heading = asking.question, asking.check, heading
        self.then, self.end = asking.then, asking.end

    @property
    def keys(self) -> tuple[str, str, str]:
        says = dict(zip(self.working, (key("Yes"), key("No"), key("No")), strict=False))
        return says.get("lower", ""), says.get("guess", ""), says.get("higher", "")

    def screen(self) -> Screen:
        poster = Poster("gear", translate(self.heading), translate(self.check.seen))
        return Screen(say(TITLE), poster, self.keys)

    def on_event(self, event: Event) -> Next:
        if isinstance(event, Reply):
            return self.then(True) if event.yes is None else self.reply(event.yes)
        return super().on_event(event)

    def tap(self, button: Button) -> Next:
        return self.reply(button == self.working[0]) if button in self.working else None

    def reply(self, yes: bool) -> Next:
        seen = sentences(self.check.seen, "Yes." if yes else phrase("No."))
        return self.answer("confirmed" if yes else "fault", seen)

    def answer(self, state: State, seen: str) -> Next:
        self.runner.answers[self.question] = AnswerGiven(state, seen)
        return self.then(True)

    def on_hold(self) -> Next:
        return self.end()

    def time_up(self) -> Next:
        return self.then(False)


class AskPress(YesOrNo):
    """Waits for a press of `button` from `origin`. None for either accepts any."""

    lasts = 10.0
    instead: Button | None = None

    def __init__(
        self, asking: Asking, heading: str, button: Button | None, origin: Origin | None = None
    ) -> None:
        super().__init__(asking, heading)
        self.button, self.origin = button, origin

    def screen(self) -> Screen:
        # Translators: A title on the OLED: about 22 letters.
        title = say("Self-test: {seconds} s", seconds=round(self.lasts - self.age))
        return Screen(title, Poster("gear", translate(self.heading), self._text()), NO_KEYS)

    def board(self) -> Board:
        return poster_board(say(TITLE), Poster(None, translate(self.heading), self._text()))

    def _text(self) -> str:
        return translate(spare_key_note(self.runner.spare_key) or self.check.seen)

    def on_event(self, event: Event) -> Next:
        if isinstance(event, Gesture) and event.kind == "press":
            if self.button in (None, event.button) and self.origin in (None, self.runner.last_used):
                return self.answer("verified", "A press arrived.")
            self.instead = event.button
        return super().on_event(event)

    def answer(self, state: State, seen: str) -> Next:
        note = spare_key_note(self.runner.spare_key)
        self.runner.forget_spare_key()
        return super().answer(state, sentences(seen, note))

    def tap(self, button: Button) -> Next:
        return None

    def reply(self, yes: bool) -> Next:
        return None if yes else self.time_up()  # only a real press passes, not a typed yes

    def time_up(self) -> Next:
        if self.instead and self.instead != self.button:
            name = label(self.context.settings, self.instead)
            return self.answer(
                "fault", phrase("A press arrived as {label}: wires swapped?", label=name)
            )
        return self.answer("fault", phrase("No press arrived."))


class AskPattern(YesOrNo):
    def screen(self) -> Screen:
        pod = self.question == SeePattern(Part.POD)
        # Each OLED shows its own name, which reveals two that are swapped or share an address.
        self.pod = Screen(
            # Translators: A title on the OLED: about 22 letters.
            say("Whole frame, 4 sides?") if pod else say("Look at the display"),
            Pattern(say("POD")),
            NO_KEYS,
        )
        # Translators: A title on the OLED: about 22 letters.
        title = say("Whole frame on the pod?") if pod else say("Whole frame, 4 sides?")
        # Translators: On a test card, in large type: about 9 letters.
        return Screen(title, Pattern(say("DISPLAY")), self.keys)

    def board(self) -> Board:
        return Board(say(TITLE), translate(self.check.seen))


class AskSound(YesOrNo):
    EVERY = 5  # ticks

    def __init__(self, asking: Asking, heading: str, play: Callable[[Settings], None]) -> None:
        super().__init__(asking, heading)
        self.play = play

    def tick(self) -> Next:
        if self.ticks % self.EVERY == 1:
            self.play(self.context.settings)
        return None


class AskThrow(YesOrNo):
    lasts = 40.0
    faces: tuple[int, int, int] | None = None

    @property
    def keys(self) -> tuple[str, str, str]:
        lower, guess, higher = (
            says if self.faces else says and key("Skip") for says in super().keys
        )
        return lower, guess, higher

    def screen(self) -> Screen:
        if self.faces:
            # Translators: A title on the OLED: about 22 letters.
            return Screen(say("Do the dice agree?"), Throw(self.faces), self.keys)
        # Translators: A title on the OLED: about 22 letters.
        return Screen(say("Throw the dice"), Throw((0, 0, 0), self._refusal()), self.keys)

    def board(self) -> Board:
        if self.faces:
            one, other, red = self.faces
            detail = say(
                "Do the dice show white {one} and {other}, red {red}?",
                one=one,
                other=other,
                red=red,
            )
            return Board(say("Do the dice agree?"), detail)
        return Board(say("Throw the dice"), self._refusal() or say("Throw all three dice."))

    def _refusal(self) -> str:
        """Why the reader refused the last throw. This helps with aiming a camera."""
        return reader_detail(self.context.reader) if self.context.reader else ""

    def on_event(self, event: Event) -> Next:
        if isinstance(event, Thrown):
            self.faces, self.began = (*event.white, event.red), self.context.now
        return super().on_event(event)

    def reply(self, yes: bool) -> Next:
        if not self.faces:
            return self.then(True)
        one, other, red = self.faces
        if yes:
            return self.answer("confirmed", f"Read rightly: white {one} and {other}, red {red}.")
        seen = phrase(
            "Misread as white {one} and {other}, red {red}.", one=one, other=other, red=red
        )
        return self.answer("fault", seen)


def scene_for(asking: Asking) -> YesOrNo | None:
    """The scene that asks this question, or None if it cannot be asked now."""
    match question := asking.question:
        case PressButton(button):
            return AskPress(asking, label(asking.parent.context.settings, button), button)
        case UseControl(origin, heading, gives):
            return AskPress(asking, heading, gives, origin)
        case SeeLamp(button):
            scene = YesOrNo(asking, label(asking.parent.context.settings, button))
            scene.lamps = frozenset({button})
            return scene
        case SeePattern():
            return AskPattern(asking)
        case SeeTv():
            return YesOrNo(asking, phrase("TV"))
        case HearBuzzer():
            # Translators: In large type: about 8 letters.
            return AskSound(asking, phrase("Buzzer"), asking.runner.play_buzzer)
        case HearSpeaker():
            # Translators: In large type: about 8 letters.
            return AskSound(asking, phrase("Speaker"), asking.runner.play_speaker)
        case ThrowDice():
            # While bets are locked, a throw would settle the round.
            return None if asking.parent.context.ticket else AskThrow(asking)
        case _:
            assert_never(question)

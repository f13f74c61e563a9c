"""The self-test's scenes, from its start to its verdict.

Any button may be dead or stuck, so every scene here also ends by itself.
"""

import re
import textwrap
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from hilo_device.console.board import Board
from hilo_device.console.scene import Next, Scene
from hilo_device.console.screens import NO_KEYS, Poster, Screen, Tally
from hilo_device.hal.events import BUTTON_PARTS, BUTTONS, Button, Event, Gesture, Thrown
from hilo_device.hal.faults import Fault, Part
from hilo_device.selftest.checks import AnswerGiven, Check, Checked, Question, SeeTv
from hilo_device.selftest.controls import label
from hilo_device.selftest.extras import READER_CONNECTS, still_connecting
from hilo_device.selftest.questions import ALL_LAMPS, TITLE, Asking, SelfTestScene, scene_for
from hilo_device.selftest.runner import Runner
from hilo_device.texts.faults import fault_line
from hilo_device.views.oled import fonts
from hilo_device.views.oled.canvas import WIDTH
from hilo_device.words import key, say, sentences, translate

LETTERS, LINES = 23, 4


def pages_of(text: str) -> list[str]:
    """Split text into OLED pages, at full stops where possible, so a question keeps its answer."""
    pages: list[str] = []
    for sentence in re.split(r"(?<=\.) ", text):
        if pages and len(_lines(f"{pages[-1]} {sentence}")) <= LINES:
            pages[-1] += f" {sentence}"
            continue
        lines = _lines(sentence)
        pages += (" ".join(lines[n : n + LINES]) for n in range(0, len(lines), LINES))
    return pages


def _lines(text: str) -> list[str]:
    """Wrap text to fit the OLED. Wide letters, as in Cyrillic, need fewer to a line."""
    for letters in range(LETTERS, 0, -1):
        lines = textwrap.wrap(text, letters, break_on_hyphens=False)
        if all(fonts.width(line) <= WIDTH for line in lines):
            break
    return lines


# Seconds with every lamp lit before the checks run. That loads the power supply for long enough
# that the kernel, which samples it every two seconds, sees any dip.
UNDER_LOAD = 2.5
GIVE_UP_AFTER = 2  # questions in a row that nobody answers


class SelfTest:
    """One run: examine, ask what is left to ask, examine again, and give the verdict."""

    def __init__(
        self,
        parent: Scene,
        runner: Runner,
        guided: bool = True,
        quit_terminal: Callable[[], None] | None = None,
    ) -> None:
        """`quit_terminal` is given if a terminal shows the questions. It is called at the end."""
        self.parent, self.runner, self.context = parent, runner, parent.context
        self.guided, self.quit_terminal = guided, quit_terminal
        self._to_ask: dict[Question, Check] = {}
        self._unanswered = 0

    def start(self) -> Scene:
        self.runner.answers = {}
        self.runner.forget_spare_key()
        return self._examine(self._examined)

    def _examine(self, then: Callable[[Checked], Next]) -> Scene:
        return Examining(self.parent, self.runner, then, self._quit)

    def _examined(self, found: Checked) -> Next:
        checks = {check.question: check for check in found.checks if check.question}
        self._to_ask = {asks: c for asks, c in checks.items() if c.state == "unconfirmed"}
        # Note the faults found so far, so that a stuck button is not chosen for answering yes.
        self.runner.answers = {
            asks: AnswerGiven(c.state, c.seen) for asks, c in checks.items() if c.state == "fault"
        }

        def go_on() -> Next:
            return self._ask() if self.guided else self._verdict(found)

        if Part.DISPLAY not in self.context.faults:
            return go_on()
        if self.quit_terminal or SeeTv() in self._to_ask:
            return NoDisplay(self.parent, self.runner, go_on)
        # With no screen or terminal nobody can read the questions, and unanswered ones would be
        # reported as faults, so none is asked.
        return NoDisplay(self.parent, self.runner)

    def _ask(self, answered: bool = True) -> Next:
        self._unanswered = 0 if answered else self._unanswered + 1
        while self._to_ask and self._unanswered < GIVE_UP_AFTER:
            question = next(iter(self._to_ask))
            check = self._to_ask.pop(question)
            asking = Asking(self.parent, self.runner, question, check, self._ask, self._finish)
            if scene := scene_for(asking):
                return scene
        return self._finish()

    def _finish(self) -> Next:
        return self._examine(self._verdict)

    def _verdict(self, found: Checked) -> Next:
        self._quit()
        return ResultPages(self.parent, self.runner, found)

    def _quit(self) -> None:
        if self.quit_terminal:
            self.quit_terminal()


class LetGo(SelfTestScene):
    """A button was down at power-on.

    If it is released the self-test starts; if not, it is stuck.
    """

    lasts = 8.0
    lamps = ALL_LAMPS

    def __init__(self, parent: Scene, runner: Runner, held: Collection[Button]) -> None:
        super().__init__(parent, runner)
        self.held = [button for button in BUTTONS if button in held]
        name = label(self.context.settings, self.held[0])
        self.poster = Poster(
            "gear",
            # Translators: Stop pressing the button. In large type: about 8 letters.
            say("Let go"),
            # Translators: Two lines of about 18 letters.
            say("Release {label} to test each part.", label=name),
        )
        runner.play_buzzer(self.context.settings)

    def screen(self) -> Screen:
        left = ["" if button in self.held else key("Skip") for button in BUTTONS]
        return Screen(say(TITLE), self.poster, (left[0], left[1], left[2]))

    def on_event(self, event: Event) -> Next:
        if isinstance(event, Gesture) and event.kind == "release" and event.button in self.held:
            return SelfTest(self.parent, self.runner).start()
        return super().on_event(event)

    def tap(self, button: Button) -> Next:
        return self.time_up()

    def time_up(self) -> Next:
        part = BUTTON_PARTS[self.held[0]]
        self.context.announce(fault_line(part, Fault.STUCK, self.context.settings.labels))
        self.examine()
        return (
            NoDisplay(self.parent, self.runner)
            if Part.DISPLAY in self.context.faults
            else self.parent
        )


class NoDisplay(SelfTestScene):
    """Every lamp flashes and the buzzer sounds, until a press, or until the display answers.

    Unless the self-test goes on with `then`, the TV and phones play meanwhile.
    """

    ALARMS = (1, 7, 13, 19, 25)  # ticks
    REPORT_AT = 5  # write the report at this tick, once other parts have reported their faults
    SETTLES = 2.0  # seconds to wait once the display answers, so a pod on its bus is found too

    def __init__(
        self, parent: Scene, runner: Runner, then: Callable[[], Next] | None = None
    ) -> None:
        super().__init__(parent, runner)
        self.then, self.lasts = then, 3.0 if then else 120.0
        self.dark_at, self.runs_behind = self.context.now, None if then else parent

    def screen(self) -> Screen:
        return Screen(say(TITLE), Poster("warning", "", self._text()), ("", key("Go on"), ""))

    def _text(self) -> str:
        if Part.DISPLAY in self.context.faults:
            # Translators: Four lines of about 18 letters. The card is the Pi's SD card.
            return say("No screen found. See doctor.txt on the SD card.")
        return say("The screen is working now.")

    def tick(self) -> Next:
        if Part.DISPLAY in self.context.faults:
            self.dark_at = self.context.now
        elif self.context.now >= self.dark_at + self.SETTLES:
            return self.time_up()
        self.lamps = ALL_LAMPS if self.ticks % 2 else frozenset()
        if self.ticks in self.ALARMS:
            self.runner.play_alarm(self.context.settings)
        if self.ticks == self.REPORT_AT and not self.then:
            self.examine()
        return None

    def tap(self, button: Button) -> Next:
        return self.time_up()

    def on_back(self) -> Next:
        return self.time_up()

    def time_up(self) -> Next:
        if self.then:
            return self.then()
        self.examine()  # the display may be back, or the report not yet written
        return self.parent


class Examining(SelfTestScene):
    lasts = 40.0
    lamps = ALL_LAMPS

    def __init__(
        self,
        parent: Scene,
        runner: Runner,
        then: Callable[[Checked], Next],
        on_hang: Callable[[], None],
    ) -> None:
        super().__init__(parent, runner)
        self.then, self.on_hang, self.asked = then, on_hang, False
        # Translators: Two lines of about 18 letters.
        text = say("Checking, with every lamp lit.")
        # Translators: In large type: about 8 letters.
        self.poster = Poster("gear", say("Wait"), text)

    def screen(self) -> Screen:
        return Screen(say(TITLE), self.poster, NO_KEYS)

    def tick(self) -> Next:
        reader = self.context.reader
        connecting = reader and still_connecting(self.context.settings.reader, reader)
        if not self.asked and self.age >= (READER_CONNECTS if connecting else UNDER_LOAD):
            self.asked = True
            self.examine()
        return None

    def on_event(self, event: Event) -> Next:
        if isinstance(event, Checked) and self.asked:
            return self.then(event)
        return super().on_event(event) if isinstance(event, Thrown) else None

    def time_up(self) -> Next:
        # Translators: About 22 letters.
        self.context.announce(say("The self-test froze"), "error")
        self.on_hang()
        return self.parent


class ResultPages(SelfTestScene):
    """The counts, and then each fault with its fix. Any button turns the page."""

    lasts = 120.0

    def __init__(self, parent: Scene, runner: Runner, found: Checked) -> None:
        super().__init__(parent, runner)
        self.at = 0
        faults = [check for check in found.checks if check.state == "fault"]
        self.pages = [self._counts(found), *(p for check in faults for p in self._pages(check))]

    def _counts(self, found: Checked) -> tuple[Screen, Board]:
        count = Counter(check.state for check in found.checks)
        rows = (
            (say("Faults"), str(count["fault"])),
            # Translators: About 22 letters.
            (say("Verified by the table"), str(count["verified"])),
            # Translators: About 22 letters.
            (say("Confirmed by you"), str(count["confirmed"])),
            # Translators: About 22 letters.
            (say("Not confirmed"), str(count["unconfirmed"])),
        )
        # Translators: About 22 letters.
        title = say("Self-test: SIMULATED") if found.mock else say(TITLE)
        return Screen(title, Tally(rows), NO_KEYS), Board(title, choices=rows)

    def _pages(self, fault: Check) -> Sequence[tuple[Screen, Board]]:
        part = translate(fault.part)
        return [
            (Screen(part, Poster(None, "", page), NO_KEYS), Board(part, page))
            for page in pages_of(translate(sentences(fault.seen, fault.fix)))
        ]

    def screen(self) -> Screen:
        on = key("Done") if self.at == len(self.pages) - 1 else key("Next")
        return self.pages[self.at][0]._replace(keys=("◀" if self._can_go_back else "", on, ""))

    def board(self) -> Board:
        return self.pages[self.at][1]

    @property
    def _can_go_back(self) -> bool:
        return self.at > 0 and self.working not in ([], ["lower"])

    def tap(self, button: Button) -> Next:
        self.began = self.context.now
        if button == "lower" and self._can_go_back:
            self.at -= 1
        elif self.at == len(self.pages) - 1:
            return self.parent
        else:
            self.at += 1
        return None

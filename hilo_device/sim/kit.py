"""The table that the pytest fixtures give. docs/developers/testing.md says what is public."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from PIL.Image import Image

from hilo_device import registry
from hilo_device.app.devices import Submission
from hilo_device.app.inputs import Connect, connect_input
from hilo_device.console.board import Board
from hilo_device.console.console import Output
from hilo_device.console.context import scenes_of
from hilo_device.console.screens import Screen, without_symbols
from hilo_device.engine.rules import IllegalMove
from hilo_device.errors import HiloError
from hilo_device.hal.events import Button
from hilo_device.schema import Mistake
from hilo_device.settings import overrides
from hilo_device.settings.model import Settings
from hilo_device.settings.parsing import checked_value
from hilo_device.sim.device import PanelName
from hilo_device.sim.driver import PAUSE, TAP, TableDriver
from hilo_device.sim.terminal import braille
from hilo_device.table import people, seating
from hilo_device.table.change import Change, Command, Drawable
from hilo_device.table.commands import (
    BOT,
    BUTTONS,
    OWNER,
    Actor,
    BaseReason,
    Refusal,
    Refused,
    Result,
)
from hilo_device.table.ending import close_game
from hilo_device.table.game_logic import logic_in_play, logic_of
from hilo_device.table.owner import ChangeSetting
from hilo_device.table.phones import AnswerRequest
from hilo_device.table.presence import Connected
from hilo_device.table.state import Lobby
from hilo_device.table.table import Update
from hilo_device.table.views import Views
from hilo_device.texts.seats import rank_sign
from hilo_device.views import oled
from hilo_device.web.game_page import game_pages
from hilo_device.web.messages import PhoneMove
from hilo_device.web.moves import order_for
from hilo_device.web.questions import Shown
from hilo_device.words import speaking

ScreenName = PanelName | Literal["tv"]

SCREENS = ("display", "pod", "tv")
TV_SIZE = (1280, 720)
SCREENS_REPORTED = 8
SCREENS_KEPT = 100  # many differ only by a frame of animation
SHORTEST_STEP = 0.01  # seconds between two looks at a condition
BODY_ROWS = range(11, 56)  # of the OLED, between the header and the buttons' labels


class State(NamedTuple):
    """What the whole room may know. People are given by name."""

    kind: str | None  # the game in play, or None between games
    game: Any  # that game's own state, such as a CardGame
    seats: tuple[str, ...]
    waiting_for: tuple[str, ...]
    away: tuple[str, ...]
    scores: Mapping[str, int]  # the best first; 0 for every seat as a game begins


class HiloTable(TableDriver):
    def __init__(
        self,
        settings: Settings,
        data: Path | None,
        seed: int,
        no_clock: bool,
        inputs: Sequence[Connect],
    ) -> None:
        self._usual, self._inputs = settings, inputs
        self._fixed: dict[Drawable, deque[int]] = {"card": deque(), "die": deque()}
        self._impossible: str | None = None  # why a fixed draw could not be made
        self._noticed_at = -PAUSE  # when `wait_until` last returned
        self._phones: dict[str, Phone] = {}
        self._history: deque[tuple[float, Screen | None, Board]] = deque(maxlen=SCREENS_KEPT)
        super().__init__(settings, data, seed, no_clock=no_clock)

    def _start(self, *how: Any) -> None:
        super()._start(*how)
        self.loop.table.fixed_draws = self._draw
        self.loop.outputs.subscribers.append(self._remember)
        self._remember(None, self._output)
        try:
            for connect in self._inputs:
                connect_input(connect, self.loop.devices, self._opened)
        except BaseException:
            self.close()
            raise
        if self._phones:
            self._report_phones()

    # Setting a game up

    def stack_deck(self, *ranks: int) -> None:
        """The next cards that the table deals, from 1 (ace) to 13 (king)."""
        self._fixed["card"].extend(ranks)

    def fix_rolls(self, *rolls: tuple[int, int, int]) -> None:
        """The next rolls that the table makes itself, each as (white, white, red)."""
        if not all(isinstance(roll, Sequence) and len(roll) == 3 for roll in rolls):
            raise HiloError("a roll is three faces, as in fix_rolls((2, 4, 5))")
        self._fixed["die"].extend(face for roll in rolls for face in roll)

    def _draw(self, what: Drawable, choices: Sequence[int]) -> int | None:
        fixed = self._fixed[what].popleft() if self._fixed[what] else None
        if fixed is None or fixed in choices:
            return fixed
        # The loop would swallow an exception from here, so `wait` raises it.
        self._impossible = f"the next {what} cannot be {fixed!r}, only {sorted(set(choices))}"
        return None

    def start_game(
        self, kind: str, seats: Sequence[str] = ("Ann", "Bo"), bots: int = 0, **rules: object
    ) -> None:
        """End any game in play, and start this one. The first seat deals, if the game has a dealer.

        `rules` are keys of the game's section in hilo.toml.
        """
        if kind not in registry.KINDS:
            raise HiloError(f"no game is called {kind!r}; use {', '.join(registry.KINDS)}")
        if isinstance(seats, str):
            raise HiloError(f"give the seats as a list, as in [{seats!r}]")
        settings = self._usual
        for name, value in rules.items():
            key = f"{kind}.{name}"
            try:
                settings = overrides.with_value(settings, key, checked_value(settings, key, value))
            except Mistake as mistake:
                raise HiloError(str(mistake)) from None
        self._submit(BUTTONS, _StartGame(kind, tuple(seats), bots, settings))
        self.settings = settings

    # Looking

    @property
    def state(self) -> State:
        view, state = self._views.public, self.loop.table.state
        names = {seat.id: seat.name for seat in view.gathered}
        logic = logic_in_play(state) if state.play else None
        outcome = logic.outcome(state) if logic else view.outcome
        awaited = logic.awaited(state) if logic and not view.outcome else ()
        scores = {row.seat.name: row.score for row in outcome.ranking} if outcome else {}
        return State(
            kind=view.in_play.kind if view.in_play else None,
            game=view.in_play.game if view.in_play else None,
            seats=tuple(names.values()),
            waiting_for=tuple(names[seat] for seat in awaited),
            away=tuple(names[seat] for seat in names if seat in view.presence.away),
            scores=scores or dict.fromkeys(names.values() if logic else (), 0),
        )

    def picture(self, panel: ScreenName = "display") -> Image:
        """What a screen shows. The TV's animations are finished."""
        if panel not in SCREENS:
            raise HiloError(f"no screen is called {panel!r}; use {', '.join(SCREENS)}")
        if panel != "tv":
            return super().picture(panel)
        from hilo_device.views.tv import still  # pygame is slow to load

        return still(self.board, TV_SIZE)

    def text(self, panel: ScreenName = "display") -> str:
        """The words on a screen, as one line. A screen that is dark or unplugged has none."""
        if panel == "tv":
            return _tv_text(self.board)
        output = self._output
        if not self.picture(panel).getbbox():
            return ""
        if output.peek and output.peek.on_pod == (panel == "pod"):
            with speaking(output.board.language):
                return rank_sign(output.peek.card)
        return _oled_text(output.pod if panel == "pod" else output.screen, output.board.language)

    def last_screens(self) -> str:
        """The words of the latest screens, the oldest first, and then the display's picture."""
        entries, before = [], None
        for at, screen, board in self._history:
            caption = _one_line([board.headline, board.detail])
            words = f"display: {_oled_text(screen, board.language)}\n{'tv':>19}: {caption}"
            if words != before:
                entries.append(f"{at:8.2f} s  {words}")
            before = words
        return "\n".join([*entries[-SCREENS_REPORTED:], "", *braille(self.picture())])

    def _remember(self, _: Update | None, output: Output) -> None:
        shown = output.screen, output.board
        if not self._history or self._history[-1][1:] != shown:
            self._history.append((self.clock.now(), *shown))

    @property
    def _output(self) -> Output:
        assert self.loop.outputs.shown
        return self.loop.outputs.shown.output

    @property
    def _views(self) -> Views:
        assert self.loop.outputs.views
        return self.loop.outputs.views

    # Waiting

    def wait(self, seconds: float) -> None:
        super().wait(seconds)
        if impossible := self._impossible:
            self._impossible = None
            raise HiloError(impossible)

    def wait_until(self, wanted: str | Callable[[], object], timeout: float = 60) -> float:
        """Wait until the display or the TV shows this text, or this function returns true.

        Returns the seconds that it took. After `timeout` seconds, the test fails.
        """
        __tracebackhide__ = True
        began = self.clock.now()
        self.wait(0)
        while not (self._shows(wanted) if isinstance(wanted, str) else wanted()):
            now, due = self.clock.now(), self.loop.due
            if (left := began + timeout - now) <= 0:
                what = f"{wanted!r} was not shown" if isinstance(wanted, str) else "it was not true"
                raise AssertionError(f"{what} within {timeout} s; the display says {self.text()!r}")
            self.wait(max(SHORTEST_STEP, left if due is None else min(left, due - now)))
        self._noticed_at = self.clock.now()
        return self._noticed_at - began

    def down(self, button: Button) -> None:
        # A person takes a moment to react, and the table ignores a press that comes sooner.
        if (early := self._noticed_at + PAUSE - self.clock.now()) > 0:
            self.wait(early)
        super().down(button)

    def _shows(self, text: str) -> bool:
        return text in self.text() or text in self.text("tv")

    # Hardware

    def pin(self, number: int) -> Any:
        """One of gpiozero's mock pins, by its GPIO number."""
        return self.device.pins.pin(number)

    def off(self, hours: float = 0) -> None:
        """Cut the power, and start again that much later. What was not yet stored is lost."""
        if self.data:
            was_full, self.disk.full = self.disk.full, True  # so that closing stores nothing more
            self.close()
            self.disk.full = was_full
        super().off(hours)

    def fill_disk(self) -> None:
        """Every write fails until `free_disk`."""
        if self.data is None:
            raise HiloError("a table needs a data folder to have a disk to fill")
        self.disk.full = True

    def free_disk(self) -> None:
        self.disk.full = False

    # Phones

    def phone(self, name: str) -> "Phone":
        """A phone that takes the seat of that name, or a new one. It switches phones on."""
        if not self.loop.table.settings.phones.enabled:
            self._submit(OWNER, ChangeSetting("phones.enabled", True))
        phone = self._phones.setdefault(name, Phone(self, name))
        if name not in self._views.phones:
            phone.play("sit", name=name)
        for request in self._views.public.asking:
            if request.phone == name:  # someone at the buttons agrees to hand over the seat
                self._submit(BUTTONS, AnswerRequest(request.id, True))
        return phone

    def _report_phones(self) -> None:
        awake = frozenset(name for name, phone in self._phones.items() if not phone.asleep)
        self._submit(BOT, Connected(awake), pause=0)

    def _submit(
        self, actor: Actor, command: Command, step: int | None = None, pause: float = TAP + PAUSE
    ) -> None:
        results: list[Result] = []
        self.loop.devices.inbox.put(Submission(actor, command, step, results.append))
        self.wait(pause)
        if results and isinstance(results[0], Refused):
            raise _refused(results[0].reason)


class Phone:
    """It sends what the page would, through the table's own checks, but with no server."""

    def __init__(self, table: HiloTable, name: str) -> None:
        self._table, self._name = table, name
        self.asleep = False

    def play(self, move: str, **fields: object) -> None:
        """Wake up and make a move. Raises `IllegalMove` if the table refuses it."""
        self.wake()
        views = self._table._views
        message = {"do": move, "step": views.public.step, **fields}
        shown = Shown(views, self._table.loop.table.settings)
        try:
            order = order_for(PhoneMove(self._name, views.phone_code, message), shown)
        except Refusal as refusal:
            raise _refused(refusal.reason) from None
        self._table._submit(order.actor, order.command, order.step)

    @property
    def private(self) -> dict[str, Any]:
        """What the game in play shows to this phone alone."""
        views = self._table._views
        play, seat = views.public.in_play, views.phones.get(self._name)
        page = game_pages().get(play.kind) if play else None
        return page.private(views.of_seat(seat)) if page and seat else {}

    def sleep(self) -> None:
        """The screen locks, and the table loses its connection."""
        self.asleep = True
        self._table._report_phones()

    def wake(self) -> None:
        self.asleep = False
        self._table._report_phones()


class _StartGame(Command):
    """All of a game's set-up as one command, so that a refusal leaves the table as it was."""

    kind: str
    names: tuple[str, ...]
    bots: int
    settings: Settings  # they stand in for hilo.toml from now on

    def apply(self, change: Change) -> None:
        if change.state.play:
            close_game(change)
        group = change.state.notes.group
        settings = overrides.applied(self.settings, change.state.notes.settings)
        change.update(file_settings=self.settings, settings=settings)
        # Those who are here already keep their seats, and so their phones.
        kept = {name: seat for name in self.names if (seat := people.called(group, name))}
        change.update(lobby=Lobby(self.kind, tuple(kept.values())), ended=None, paused=False)
        seats = []
        for name in self.names:
            if name not in kept:
                seating.Join(name).apply(change)
            seats.append(kept.pop(name, change.state.seats[-1]))
        seating.reseat(change, seats)
        for _ in range(self.bots or logic_of(self.kind).practice_bots * (len(seats) == 1)):
            seating.AddBot().apply(change)
        if page := game_pages().get(self.kind):  # only a page's command says who begins
            page.start(settings, seats[0].id if seats else None).apply(change)
        else:
            scenes_of(self.kind).start_command(settings).apply(change)


def _refused(reason: BaseReason) -> IllegalMove:
    return IllegalMove(f"{reason.words} ({reason.name})")


def _oled_text(screen: Screen | None, language: str) -> str:
    """The header, the body and then the buttons' labels, as they were drawn."""
    with speaking(language):
        written = oled.lay_out(screen).written if screen else []
    written.sort(key=lambda line: (line.box[1] >= BODY_ROWS.start, line.box[1] >= BODY_ROWS.stop))
    return _one_line([line.shown for line in written])


def _tv_text(board: Board) -> str:
    from hilo_device.views.tv.text import drawn_text

    return "" if board.asleep else _one_line(drawn_text(board))


def _one_line(lines: Sequence[str]) -> str:
    return " ".join(without_symbols(" ".join(lines)).split())

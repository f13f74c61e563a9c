"""The console: it passes button presses to the current scene, and says what the screens show."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from hilo_device.console import flow, public
from hilo_device.console.board import Board
from hilo_device.console.context import Context, Effects
from hilo_device.console.dialogs import Tell
from hilo_device.console.scene import GameScene, Go, Nested, Next, Scene, SelfTestScenes
from hilo_device.console.scenes.home import GoOn
from hilo_device.console.scenes.idle import IdlePictures, ScreenSaver, Standby
from hilo_device.console.scenes.switch_on import WhichNight, first_scene
from hilo_device.console.screens import Peek, Screen
from hilo_device.hal.events import (
    Button,
    DieShaken,
    Event,
    Gesture,
    PartStatus,
    ReaderStatus,
    Thrown,
)
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.readers.kinds import AUTO, WITHOUT_READER
from hilo_device.table.commands import BOT, Accepted, Result
from hilo_device.table.ending import EndGame
from hilo_device.table.nights import NO_READER, NightFault
from hilo_device.table.owner import NoteFaults, unnoted
from hilo_device.table.presence import KeepWaiting
from hilo_device.table.table import Table
from hilo_device.texts.faults import fault_line, fixed_line
from hilo_device.words import language, say, speaking

DOUBLE_TAP = 0.35  # seconds; a press this soon after a new screen was meant for the old one
MENU_STAYS = 30.0  # seconds until an untouched menu closes, while anyone plays on a phone
STARTING = 5.0  # seconds; a display that fails this soon after the start counts as not wired up


class Output(NamedTuple):
    screen: Screen | None  # None is dark
    board: Board
    lamps: frozenset[Button]
    peek: Peek | None = None
    pod: Screen | None = None
    countdown: int | None = None  # seconds until the table moves for a player
    attract: bool = False  # nobody is playing, and the table shows its leaders, records and games
    asleep: bool = False


class Console:
    def __init__(
        self,
        table: Table,
        now: float,
        self_test: SelfTestScenes,
        warnings: Sequence[tuple[str, str]] = (),
        held: Collection[Button] = (),
    ) -> None:
        """`warnings` are titles and texts to show before play.

        `held` are the buttons that were down at power-on. Any of them starts the self-test.
        """
        self.context = context = Context(table, now)
        self._self_test = self_test
        self._held: dict[Button, Scene] = {}  # the scene in which each held button went down
        self._peek: tuple[Button, bool] | None = None  # the button, and whether on the pod
        self._idle: IdlePictures | None = None
        # It runs beside the scene and has only the lamps and the buzzer, so play need not wait.
        self._alarm: Scene | None = None
        self._alarm_due: float | None = None
        self._who = ""  # whose turn the screen shows
        self._began = self._active_at = self._timer_from = self._guard_until = now
        self._menu_from = now
        self._moved_by_phone: Scene | None = None  # the last scene that a phone's command led to
        self._reaching_for_menu = False  # GUESS went down where holding it opens the menu
        if context.settings.owner.reset_pin and context.view.first_start:
            context.announce(say("reset_pin: PIN cleared"))
        if context.settings.reader.kind not in (AUTO, *WITHOUT_READER):
            context.reader = ReaderStatus("missing")
        self.scene = first_scene(context)
        for title, text in reversed(warnings):
            self.scene = Tell(context, self.scene, title, text)
        if held:
            self.scene = self_test.button_held(self.scene, held)

    @property
    def ticket(self) -> int | None:
        """The number that the dice reader must put on the next throw, if one is awaited."""
        return None if self.context.view.first_start else self.context.ticket

    @property
    def due(self) -> float | None:
        """When `advance` next has something to do. None is never."""
        times = self._screens_due, self._alarm_due, self.context.table.waiting_due
        return min((time for time in times if time is not None), default=None)

    @property
    def _screens_due(self) -> float | None:
        if isinstance(self._idle, Standby):
            return self._idle.due
        context, idle = self.context, self.context.settings.idle
        times = [self._active_at + idle.blank_after]
        if self._idle:
            times.append(self._idle.due)
        else:
            times.append(self._active_at + idle.move_after)
            if (expires := self._expires) is not None:
                times.append(expires)
        if (closes := self._menu_closes) is not None:
            times.append(closes)
        if context.notice:
            times.append(context.notice_until)
        if context.tv_notice:
            times.append(context.tv_notice_until)
        return min(times)

    def advance(self, now: float) -> None:
        context = self.context
        context.now = now
        if now >= context.notice_until:
            context.notice = ""
        if now >= context.tv_notice_until:
            context.tv_notice = ""
        if self.scene.exclusive:
            self._active_at = now
        if self._alarm_due is not None and now >= self._alarm_due:
            self._tick_alarm()
        context.table.keep_time()
        if (waited := context.table.waiting_due) is not None and now >= waited:
            self.catch_up(context.table.submit(BOT, KeepWaiting()), now)
        if isinstance(self.scene, WhichNight) and self.scene.stale:
            self._go(first_scene(context))
        left_open = (closes := self._menu_closes) is not None and now >= closes
        if left_open or (self.scene.owners_only and self._deserted):
            self._go(Go.ON)
        if self._deserted and not self._idle:
            self._clear_last_game()
        dark = now >= self._active_at + context.settings.idle.blank_after
        if dark and not isinstance(self._idle, Standby):
            self._idle, self._peek = self._standby(), None
        elif self._idle:
            if now >= self._idle.due:
                self._idle.advance(now)
        elif self._deserted:
            self._idle, self._peek = self._idle_pictures(), None
        elif (expires := self._expires) is not None and now >= expires:
            step, counting = context.view.step, self.scene.countdown is not None
            self._go(self.scene.on_timeout())
            if counting or context.view.step != step:
                self._active_at = now  # a table that is playing for someone is not idle

    def catch_up(self, result: Result, now: float) -> None:
        """Show what the table did by itself. Unlike a move, it is no sign that anyone is here."""
        context = self.context
        context.now = now
        events = result.events if isinstance(result, Accepted) else ()
        if events or context.view.presence.countdowns:
            self._light_up()
        if events:
            context.events += events
            self._follow(None)

    def handle(self, event: Event | Accepted, now: float) -> None:
        """`Accepted` is a command that another client has sent to the same table."""
        context = self.context
        context.now = now
        match event:
            case Accepted(events):
                context.events += events
                self._wake()
                before = self.scene
                self._follow(None)
                if self.scene is before:
                    before.keep_place()
                else:
                    self._moved_by_phone = self.scene
            case PartStatus(part, fault):
                self._part_changed(part, fault)
            case ReaderStatus():
                self._reader_changed(event)
            case _ if self.scene.exclusive:
                self._follow(self.scene.on_event(event))
            case Gesture():
                self._gesture(event)
            case Thrown() if not context.view.first_start:
                self._wake()
                context.take_throw(event)
                self._go(Go.ON if self.scene.stale or context.events else None)
            case DieShaken():
                self._go(self.scene.on_die_shaken(event))
        self._note_faults()

    def output(self) -> Output:
        if self._idle:
            screen, board = self._idle.show()
            attract, buttons = self._idle.attract, self.context.settings.labels[:3]
            board = replace(board, attract=attract, buttons=buttons, language=language())
            asleep = isinstance(self._idle, Standby)
            return Output(screen, board, frozenset(), attract=attract, asleep=asleep)
        scene, peek = self.scene, None
        if self._peek and (card := scene.hidden_card()):
            peek = Peek(*card, on_pod=self._peek[1])
        screen = public.screen(scene)
        board, lamps = (
            public.board(scene, screen.keys),
            public.lamps(self._alarm or scene, screen.keys),
        )
        return Output(screen, board, lamps, peek, scene.pod, scene.countdown)

    def warn(self, title: str, text: str, now: float) -> None:
        """Show a warning until someone has read it."""
        self.context.now = now
        if self.scene.exclusive:
            self.context.announce(title, "error")
        else:
            self.scene, self._peek = Tell(self.context, self.scene, title, text), None
            self._menu_from = now

    def interrupt(self, scene: Scene) -> None:
        """Wake the table and show this scene, unless the present one may not be left."""
        if not self.scene.exclusive:
            self._light_up()
            self._go(scene)

    def take_effects(self) -> Effects:
        effects, self.context.effects = self.context.effects, Effects()
        return effects

    def recover(self) -> None:
        """After a bug, once the table has rolled back: forget every scene, and wait for a press."""
        context = self.context
        context.effects, context.events = Effects(), []
        self._held.clear()
        self._alarm = self._alarm_due = None
        self._peek = None
        # If nobody is here, go dark: the bug may be in an idle picture, which would fail for ever.
        self._idle = Standby(context.now) if self._deserted else None
        self.scene = first_scene(context)
        context.announce(say("Oops! Nothing is lost"), "error")

    @property
    def _expires(self) -> float | None:
        if self.scene.timeout is None or self._peek:
            return None
        if self.context.view.presence.deserted and isinstance(self.scene, GameScene):
            return None  # the bots do not play on with nobody there
        if "guess" in self._held and self.scene.timeout > DOUBLE_TAP:
            return None  # GUESS is being held to open the menu, so the scene must not move on
        return self._timer_from + self.scene.timeout

    @property
    def _menu_closes(self) -> float | None:
        """When an untouched menu closes. A menu pauses the game, which keeps phones waiting."""
        scene, view = self.scene, self.context.view
        is_menu = isinstance(scene, Nested) and not isinstance(scene, GameScene)
        holds_up = is_menu and not scene.exclusive and (view.in_play or scene.owners_only)
        return self._menu_from + MENU_STAYS if holds_up and view.on_phones else None

    @property
    def _deserted(self) -> bool:
        idle = self.context.settings.idle
        return self.context.now >= self._active_at + min(idle.move_after, idle.blank_after)

    def _idle_pictures(self) -> IdlePictures:
        if not self._may_attract:
            return ScreenSaver(self.scene)
        from hilo_device.console.scenes.attract import Attract

        return Attract(self.context)

    def _standby(self) -> Standby:
        if not self._may_attract:
            return Standby(self.context.now)
        from hilo_device.console.scenes.attract import still_boards

        return Standby(self.context.now, still_boards(self.context))

    @property
    def _may_attract(self) -> bool:
        view = self.context.view
        return self.context.settings.idle.attract and not (view.in_play or view.first_start)

    def _note_faults(self) -> None:
        """Keep what is wrong during a night, for the owner to read the morning after."""
        context = self.context
        faults = [NightFault(part.name, fault.name) for part, fault in context.faults.items()]
        if context.reader and context.reader.state == "missing" and self.ticket:
            faults.append(NO_READER)
        if faults and (new := unnoted(context.table.state, faults)):
            context.table.submit(BOT, NoteFaults(new))

    def _clear_last_game(self) -> None:
        """Close a finished game or a half-done set-up, so that newcomers find the first screen."""
        view = self.context.view
        if view.in_play and view.outcome:
            self.context.table.submit(BOT, EndGame())
        if not self.context.view.in_play and not isinstance(self.scene, Tell):
            self._go(Go.ON)

    def _part_changed(self, part: Part, fault: Fault | None) -> None:
        context = self.context
        if fault == context.faults.get(part):
            return
        if fault is None:
            del context.faults[part]
            context.announce(fixed_line(part, context.settings.labels))
            return
        context.faults[part] = fault
        context.announce(fault_line(part, fault, context.settings.labels), "error")
        # With no display at start-up, the self-test reports the fault by lamps and buzzer.
        untouched = self._active_at == self._began and context.now < self._began + STARTING
        if part is Part.DISPLAY and untouched and not self.scene.exclusive:
            self._start_alarm(self._self_test.no_display(self.scene))

    def _start_alarm(self, alarm: Scene) -> None:
        self._alarm, self._alarm_due = alarm, self.context.now

    def _tick_alarm(self) -> None:
        alarm = self._alarm
        if alarm and alarm.timeout and alarm.on_timeout() is None:
            self._alarm_due = self.context.now + alarm.timeout
        else:
            self._alarm = self._alarm_due = None

    def _reader_changed(self, status: ReaderStatus) -> None:
        context, before = self.context, self.context.reader
        if self.ticket and status.state in ("rolling", "refused"):
            self._wake()
        # "refused" twice running is two bad throws, and the players must hear of both.
        unchanged = status == before and status.state != "refused"
        if unchanged or (before is None and status.state == "missing"):
            return
        context.reader = status
        if game := context.game:
            game.on_reader_status(context, status, before)

    def _wake(self) -> bool:
        """Note that someone is here. True if the table was idle."""
        self.context.table.note_activity()
        if self._alarm:
            self._alarm.on_back()
            self._alarm = self._alarm_due = None
        return self._light_up()

    def _light_up(self) -> bool:
        was_idle = self._idle is not None
        self._idle, self._active_at = None, self.context.now
        if was_idle:
            self._timer_from = self.context.now
        return was_idle

    def _gesture(self, gesture: Gesture) -> None:
        button, scene = gesture.button, self.scene
        if gesture.kind == "press":
            if self._wake():
                self._guard_until = gesture.at + DOUBLE_TAP
            if self.context.view.group_in_doubt and isinstance(scene, GameScene):
                self._go(GoOn(self.context, after_pause=True))
            if button == "guess":
                self._reaching_for_menu = scene.is_ending or (
                    scene.has_menu and not scene.hold_peeks
                )
                self.context.pressed_at = gesture.at
            if gesture.at < self._guard_until:
                return
            self._held[button], self.context.notice = scene, ""
            self.context.pressed_at = gesture.at
        # Holding or releasing a button counts only in the scene in which it went down.
        live = self._held.get(button) is scene
        if gesture.kind == "release":
            self._held.pop(button, None)
            if self._peek and self._peek[0] == button:
                self._peek, self._timer_from = None, self.context.now
                return
        disturbed = scene is self._moved_by_phone and (scene.is_ending or not live)
        if (button, gesture.kind) == ("guess", "hold") and disturbed and self._reaching_for_menu:
            # However fast phones change the screen, holding GUESS must reach the menu.
            self._held.pop(button, None)
            self._go(Go.MENU)
            return
        if not live:
            return
        step = -1 if button == "lower" else 1
        match button, gesture.kind:
            case "lower" | "higher", "press" if scene.screen().keys[1 + step]:
                self._go(scene.on_arrow(step))
            case "lower" | "higher", "hold" | "repeat" if scene.repeats:
                if scene.screen().keys[1 + step]:
                    self._go(scene.on_repeat(step))
            case "guess", "release" if scene.screen().keys[1]:
                self._go(scene.on_select())
            case "guess", "hold":
                del self._held[button]
                if scene.hold_peeks:
                    self._start_peek(button)
                else:
                    self._go(scene.on_hold())
            case "peek", "press" if scene.may_peek:
                self._start_peek(button)
            case "back", "press":
                self._go(scene.on_back())

    def _start_peek(self, button: Button) -> None:
        # Decided now, so that a pod failing mid-peek never puts the card on the shared screen.
        self._peek = button, self.context.pod_works
        self.scene.on_peek()
        if not self.context.pod_works:
            self.context.sound("peek")

    def _go(self, to: Next) -> None:
        self._timer_from = self._menu_from = self.context.now
        self._follow(to)

    def _follow(self, to: Next) -> None:
        before, now = self.scene, self.context.now
        if to is Go.SELF_TEST:
            to = self._self_test.from_menu(before)
        elif isinstance(to, Scene) and to.runs_behind:
            self._start_alarm(to)
            to = to.runs_behind
        with speaking(self.context.settings.language):  # a scene may have changed the language
            self.scene = flow.follow(self.context, before, to)
        if self.scene is not before:
            self._peek, self._timer_from, self._menu_from = None, now, now
            who = self.scene.screen().who
            if self.scene.guarded or (who and who != self._who):
                self._guard_until = now + DOUBLE_TAP
            self._who = who

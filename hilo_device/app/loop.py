"""The main loop. Drivers put events on its queue, and only its thread touches the table."""

import logging
from collections import deque
from collections.abc import Callable
from functools import partial
from queue import Empty

from hilo_device.app import host
from hilo_device.app.damage import loss_warning
from hilo_device.app.devices import Devices, InboxItem, Submission
from hilo_device.app.outputs import Drawn, Outputs, Staged
from hilo_device.app.phones import PhoneService
from hilo_device.app.self_test import LazySelfTest
from hilo_device.console.board import Reaction
from hilo_device.console.console import Console
from hilo_device.console.context import Request
from hilo_device.errors import HiloError, log_bug
from hilo_device.hal.drives import CopyResult
from hilo_device.hal.events import Edge, Event, Gesture, PartStatus, ReaderStatus
from hilo_device.hal.faults import Fault, Part
from hilo_device.hal.ports import Cue, PairedReader
from hilo_device.mqtt.status import BrokerStatus
from hilo_device.owner.jobs import OwnerJobs, OwnerNews
from hilo_device.storage.background_writer import BackgroundWriter, Saved
from hilo_device.table.commands import BOT, Accepted, Reason, Refused
from hilo_device.texts.faults import fault_line, fixed_line
from hilo_device.texts.owner import copy_title
from hilo_device.web.status import PhoneStatus
from hilo_device.words import phrase, speaking, translate

SLOW_DISK_AFTER = 1.0  # seconds that a result waits to be stored
# Phones' commands are held back briefly after a button moves. Results are shown in order, so a
# press that came just after such a command would have to wait for its write to the disk.
BUTTONS_FIRST = 0.035  # seconds; long enough to send one frame to the OLED over I2C
LONGEST_WAIT = 0.1  # seconds that a command may be held, so a faulty switch cannot block phones
# Phones' bets redraw a list of figures on the OLED at most this often. Redrawing for each bet
# would keep the OLED's bus busy, and delay the answer to a press.
TALLY_WITHIN = 0.2  # seconds

log = logging.getLogger(__name__)


class Loop:
    def __init__(
        self,
        console: Console,
        devices: Devices,
        writer: BackgroundWriter | None,
        self_test: LazySelfTest,
        owner: OwnerJobs,
    ) -> None:
        self.owner = console.context.owner = owner
        self.console, self.table = console, console.context.table
        self.devices, self.writer, self.self_test = devices, writer, self_test
        self._held_at_start = set(devices.parts.buttons.held_at_start)
        self.outputs = Outputs(devices.parts, devices.reader, devices.tv, self._sound)
        self.phones = PhoneService(devices, console.context, owner, self_test)
        self.outputs.subscribers.append(self.phones.publish)
        self.running = True
        self.bugs = 0
        self._submitted = self._stored = 0
        self._submissions: deque[tuple[float, Submission]] = deque()  # each with when it came
        self._pressed_at = float("-inf")
        self._act(lambda: None)
        self.step()

    @property
    def due(self) -> float | None:
        """When `step` next has work, if no event comes first."""
        waiting = self.outputs.waiting_since
        times = [
            self.console.due,
            self.devices.parts.debouncer.due,
            None if waiting is None else waiting + SLOW_DISK_AFTER,
            self._submission_due,
            self.outputs.redraw_at,
            *(driver.due for driver in self.devices.parts.timed),
        ]
        return min((time for time in times if time is not None), default=None)

    @property
    def _submission_due(self) -> float | None:
        if not self._submissions:
            return None
        came = self._submissions[0][0]
        return max(came, min(self._pressed_at + BUTTONS_FIRST, came + LONGEST_WAIT))

    @property
    def saving(self) -> bool:
        """Whether the writer has yet to answer a batch."""
        return self._stored < self._submitted

    def run(self) -> None:
        """Serve the table in real time. This feeds systemd's watchdog, so a hang is noticed."""
        clock, period = self.devices.clock, host.watchdog_period()
        feed_at = clock.now() if period else None
        while self.running:
            if period and feed_at is not None and clock.now() >= feed_at:
                host.notify("WATCHDOG=1")
                feed_at = clock.now() + period
            due = min((time for time in (self.due, feed_at) if time is not None), default=None)
            try:
                event = self.devices.inbox.get(timeout=due and max(0, due - clock.now()))
            except Empty:
                pass
            else:
                self.take(event)
            self.step()

    def step(self) -> None:
        """Do all that is waiting or due, without blocking."""
        inbox, parts = self.devices.inbox, self.devices.parts
        while True:
            while not inbox.empty():
                self.take(inbox.get())
            now = self.devices.clock.now()
            for gesture in parts.debouncer.advance(now):
                self._handle(gesture)
            if (due := self.console.due) is not None and due <= now:
                self._act(lambda: self.console.advance(self.devices.clock.now()))
            if (due := self.outputs.redraw_at) is not None and due <= now:
                self._act(lambda: None)
            waiting = self.outputs.waiting_since
            if waiting is not None and now >= waiting + SLOW_DISK_AFTER and inbox.empty():
                self._handle(PartStatus(Part.STORAGE, Fault.SLOW_DISK))
            for driver in parts.timed:
                # Read `due` only once, as the driver's own thread may set it to None.
                if (due := driver.due) is not None and due <= now:
                    driver.advance(now)
            if not inbox.empty():
                continue
            if (due := self._submission_due) is None or due > now:
                return
            self._take_submission(self._submissions.popleft()[1])

    def take(self, event: InboxItem) -> None:
        """Act on one item from the inbox."""
        match event:
            case None:
                self.running = False
            case Edge():
                self._pressed_at = self.devices.clock.now()
                for gesture in self.devices.parts.debouncer.feed(event):
                    self._handle(gesture)
                if not event.down and event.button in self._held_at_start:
                    # The debouncer ignores a button held at start-up, so report its release here.
                    self._held_at_start.remove(event.button)
                    self._handle(Gesture(event.button, "release", event.at))
            case ReaderStatus():
                self.self_test.reader_status = event
                self._handle(event)
            case Submission():
                self._submissions.append((self.devices.clock.now(), event))
            case PhoneStatus():
                self._act(lambda: setattr(self.console.context, "phones", event))
            case Reaction():
                self.outputs.show_reaction(event)
            case BrokerStatus():
                self._act(lambda: setattr(self.console.context, "broker", event))
            case Saved():
                self._saved(event)
            case _ if isinstance(news := event, OwnerNews):
                self._act(lambda: self._take_owner_news(news))
            case _:
                self._handle(event)

    def _take_owner_news(self, news: OwnerNews) -> None:
        context = self.console.context
        context.now = self.devices.clock.now()
        if copy := self.owner.take(news):
            cue: Cue | None = None if copy.result is CopyResult.COPIED else "error"
            context.announce(copy_title(copy), cue)

    def _take_submission(self, sent: Submission) -> None:
        bugs = self.bugs
        self._act(lambda: self._submit(sent), self.devices.clock.now() + TALLY_WITHIN)
        if self.bugs > bugs:  # a bug rolled the command back, and its reply with it
            sent.reply(Refused(Reason.NOT_NOW))

    def _submit(self, sent: Submission) -> None:
        result = self.table.submit(sent.actor, sent.command, sent.step)
        if isinstance(result, Accepted) and sent.actor == BOT:
            self.console.catch_up(result, self.devices.clock.now())
        elif isinstance(result, Accepted):
            self.console.handle(result, self.devices.clock.now())
        self.console.context.effects.replies.append(partial(sent.reply, result))

    def _saved(self, saved: Saved) -> None:
        # Report a storage fault first, so that an unsaved result never shows without the warning.
        caught_up = saved.serial == self._submitted
        if saved.fault or (caught_up and Part.STORAGE in self.console.context.faults):
            self._handle(PartStatus(Part.STORAGE, saved.fault))
        if loss := saved.loss:
            self._act(lambda: self._warn(*loss_warning(loss)))
        self._stored = saved.serial
        self._release()
        self._report_wipe()

    def _report_wipe(self) -> None:
        """Say how a wipe went, but only once the disk has answered."""
        match self.owner.take_wipe_result(self._stored):
            case True:
                self._announce(phrase("The data is wiped"))
            case False:
                text = phrase("The SD card cannot be written. Its games and names are still on it.")
                # Translators: A title on the OLED: about 22 letters.
                self._act(lambda: self._warn(phrase("Not wiped"), text))

    def _handle(self, event: Event) -> None:
        if isinstance(event, PartStatus) and event.fault != self.console.context.faults.get(
            event.part
        ):
            part, fault = event.part, event.fault
            line = fault_line(part, fault) if fault else fixed_line(part)
            log.warning("%s", line)
        self._act(lambda: self.console.handle(event, self.devices.clock.now()))
        if isinstance(event, Gesture):
            self._pressed_at = self.devices.clock.now()

    def _warn(self, title: str, text: str) -> None:
        self.console.warn(translate(title), translate(text), self.devices.clock.now())

    def _announce(self, notice: str, cue: Cue | None = None) -> None:
        self.console.context.now = self.devices.clock.now()
        self._act(lambda: self.console.context.announce(translate(notice), cue))

    def _act(self, action: Callable[[], None], tally_by: float | None = None) -> None:
        """Change the table and draw it. If either fails, nothing is stored or shown."""
        console = self.console
        try:
            with self.table.transaction() as update:
                with speaking(self.table.settings.language):
                    action()
                drawn = self._draw(tally_by)
        except Exception as error:
            log_bug(error, type(console.scene).__name__)
            self.bugs += 1
            with self.table.transaction() as update:
                with speaking(self.table.settings.language):
                    console.recover()
                drawn = self._draw()
        self._submitted = max(self._submitted, self.table.serial)
        now, effects = self.devices.clock.now(), console.take_effects()
        self.outputs.stage(Staged(self._submitted, now, update, drawn, effects, console.ticket))
        self._release()

    def _draw(self, tally_by: float | None = None) -> Drawn:
        with speaking(self.table.settings.language):  # the action may have changed the language
            return self.outputs.draw(self.console.output(), tally_by)

    def _release(self) -> None:
        # While the table says that it is not saving, results do not wait for the disk.
        stored = self._submitted if Part.STORAGE in self.console.context.faults else self._stored
        for request in self.outputs.release(stored):
            self._serve(request)

    def _serve(self, request: Request) -> None:
        reader = self.devices.reader
        if request is Request.WIPE:
            self._submitted = self.owner.wipe()
            self._report_wipe()  # a table that stores nothing gets no answer from a disk
        elif request is Request.SEARCH_DICE and isinstance(reader, PairedReader):
            reader.search()
        elif request is Request.CHOOSE_DICE and isinstance(reader, PairedReader):
            reader.choose(self.table.settings.reader.pixels)
        elif request is Request.SWITCH_NETWORK:
            self.phones.switch_network()
        elif request is Request.POWER_OFF:
            try:
                self.devices.power_off()
            except HiloError as error:
                log.warning("%s", error)
                # Translators: A title on the OLED: about 22 letters.
                self._announce(phrase("Cannot shut down"), "error")

    def _sound(self, cue: Cue) -> None:
        context, devices = self.console.context, self.devices
        if context.settings.sound.mute:
            return
        # The buzzer stands in for a faulty speaker. The speaker is still tried, because only a
        # sound that plays clears its fault.
        buzzer = (
            devices.parts.buzzer if not devices.speaker or Part.SPEAKER in context.faults else None
        )
        for sounder in (devices.speaker, buzzer):
            if sounder:
                sounder.play(cue, context.settings.sound.volume / 10)

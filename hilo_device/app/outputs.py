"""The one queue between the table and everything that shows it.

A result waits here until the moves behind it are on the disk. It then goes to the displays, to
the subscribers (phones and MQTT), and last to whoever sent the command. So a power cut never takes
back something that a player has seen.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from PIL.Image import Image

from hilo_device.app.parts import Parts
from hilo_device.console.board import Board, Reaction
from hilo_device.console.console import Output
from hilo_device.console.context import Effects, Request
from hilo_device.console.screens import Screen, Tally
from hilo_device.engine.rules import MAX_SEATS
from hilo_device.frozen import FrozenStruct
from hilo_device.hal.ports import Cue, DiceReader, Tv
from hilo_device.table.table import Update
from hilo_device.table.views import Views
from hilo_device.views import oled


class Drawn(FrozenStruct):
    output: Output
    public: Image | None
    peek: Image | None
    pod: Image | None = None


class Staged(FrozenStruct):
    """The result of one transaction, waiting for the disk."""

    serial: int  # the batch that must be stored first
    at: float  # when it began to wait
    update: Update
    drawn: Drawn
    effects: Effects
    ticket: int | None  # what the dice reader is to be armed with


Subscriber = Callable[[Update, Output], None]


class Outputs:
    def __init__(
        self,
        parts: Parts,
        reader: DiceReader | None,
        tv: Tv[Board] | None,
        sound: Callable[[Cue], None],
    ) -> None:
        self._parts, self._reader, self._tv, self._sound = parts, reader, tv, sound
        self._staged: deque[Staged] = deque()
        self._drawn: tuple[Screen | None, Image | None] = None, None
        self._frames: tuple[Image | None, Image | None] = None, None  # on the display and the pod
        self._armed: int | None = -1  # no ticket is ever this, so the first one is always sent
        self._reactions: deque[Reaction] = deque(maxlen=MAX_SEATS)
        self.subscribers: list[Subscriber] = []  # told of each result, in order, once it is stored
        self.shown: Drawn | None = None
        self.views: Views | None = None  # the latest that are stored
        self.redraw_at: float | None = None

    @property
    def waiting_since(self) -> float | None:
        return self._staged[0].at if self._staged else None

    def draw(self, output: Output, tally_by: float | None = None) -> Drawn:
        """Draw the OLED's frames. If only a tally's figures have changed, that can wait until the
        time `tally_by`: the old frame is kept, and `redraw_at` tells the loop when to draw again.
        """
        screen = output.screen
        if screen == self._drawn[0]:
            self.redraw_at = None
        elif tally_by is not None and _same_tally(screen, self._drawn[0]):
            self.redraw_at = self.redraw_at or tally_by
        else:
            self.redraw_at = None
            self._drawn = screen, oled.draw(screen) if screen else None
        peek = oled.draw_peek(output.peek) if output.peek else None
        return Drawn(output, self._drawn[1], peek, oled.draw(output.pod) if output.pod else None)

    def stage(self, staged: Staged) -> None:
        self._staged.append(staged)
        if self.shown and self.shown.peek and not staged.drawn.peek:
            # The dealer has let go, so hide the card now, however slow the disk is.
            self._show(Drawn(self.shown.output._replace(peek=None), self.shown.public, None))

    def release(self, stored: int) -> list[Request]:
        """Publish all that waited for batches up to `stored`. Returns what the loop must now do."""
        ready = []
        while self._staged and self._staged[0].serial <= stored:
            ready.append(self._staged.popleft())
        if not ready:
            return []
        if self._reader and ready[-1].ticket != self._armed:
            # Arm the reader before the screen asks for a throw, or a quick throw would be missed.
            self._armed = ready[-1].ticket
            self._reader.arm(self._armed)
        self._show(ready[-1].drawn)
        if cues := [cue for staged in ready for cue in staged.effects.cues]:
            self._sound(cues[-1])
        if self._reader:
            for staged in ready:
                for receipt in staged.effects.receipts:
                    self._reader.acknowledge(receipt)
        for staged in ready:
            self.views = staged.update.views
            for subscriber in self.subscribers:
                subscriber(staged.update, staged.drawn.output)
        for staged in ready:
            for reply in staged.effects.replies:
                reply()
        return [request for staged in ready for request in staged.effects.requests]

    def show_reaction(self, reaction: Reaction) -> None:
        """It goes straight to the TV, as it is never stored and changes no other output."""
        number = self._reactions[-1].number + 1 if self._reactions else 1
        self._reactions.append(reaction._replace(number=number))
        if self.shown:
            self._show_on_tv(self.shown.output.board)

    def _show_on_tv(self, board: Board) -> None:
        if self._tv:
            reactions = tuple(self._reactions)
            self._tv.show(replace(board, reactions=reactions) if reactions else board)

    def _show(self, drawn: Drawn) -> None:
        output, before = drawn.output, self.shown.output if self.shown else None
        on_pod = output.peek is not None and output.peek.on_pod
        frames = (drawn.public, drawn.peek) if on_pod else (drawn.peek or drawn.public, drawn.pod)
        panels = (self._parts.display, self._parts.pod)
        for panel, frame, old in zip(panels, frames, self._frames, strict=True):
            if panel and frame is not old:
                panel.show(frame)
        self._parts.buttons.list_on_show = output.board.chosen is not None
        if before is None or output.lamps != before.lamps:
            self._parts.lamps.light(output.lamps)
        if before is None or output.board != before.board:
            self._show_on_tv(output.board)
        self._frames, self.shown = frames, drawn


def _same_tally(new: Screen | None, old: Screen | None) -> bool:
    if not (new and old and isinstance(new.body, Tally) and isinstance(old.body, Tally)):
        return False
    return new._replace(body=old.body) == old

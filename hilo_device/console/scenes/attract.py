"""Attract mode: what a table with no game shows to people walking past."""

from itertools import cycle

from hilo_device.console import flow, public
from hilo_device.console.board import Board
from hilo_device.console.context import Context, Effects, scenes_of
from hilo_device.console.dialogs import cover_poster
from hilo_device.console.scene import Go, Scene
from hilo_device.console.scenes import phones
from hilo_device.console.scenes.home import Home
from hilo_device.console.scenes.idle import IdlePictures
from hilo_device.console.screens import NO_KEYS, Poster, Screen
from hilo_device.registry import KINDS
from hilo_device.table.seats import BOT_NAMES, Seat, SeatKind
from hilo_device.texts import feats
from hilo_device.texts.feats import Honour
from hilo_device.words import key, say

DEMO_LASTS = 30.0  # seconds for each game in turn
INVITATION_SHOWS = 15.0  # while phones are on, the QR code replaces this much of each demo's end
PAUSE = 3.0  # seconds before a demo presses GUESS on a screen that waits for a person
RECORD_SHOWS = 3.0
VENUE_SHOWS = 6.0


class Advert(Scene):
    """A game's cover, shown in place of a demo if the game has none."""

    def __init__(self, context: Context, kind: str) -> None:
        super().__init__(context)
        self.kind = kind

    def screen(self) -> Screen:
        return Screen("Hi-Lo Table", cover_poster(self.kind), NO_KEYS)


class Attract(IdlePictures):
    """In turn: the venue's name, the house records, and a game among bots that is not stored."""

    attract = True

    def __init__(self, real: Context) -> None:
        self._real, self._kinds = real, cycle(KINDS)
        self._pages: list[tuple[str, Honour]] = []
        self._venue_on_show = False
        self._next_game(real.now)

    def advance(self, now: float) -> None:
        if self._venue_on_show:
            self._venue_on_show = False
            self.due, self._ends = now + RECORD_SHOWS, now + DEMO_LASTS
        elif self._pages:
            del self._pages[0]
            self.due, self._ends = now + RECORD_SHOWS, now + DEMO_LASTS
        elif now >= self._ends:
            self._next_game(now)
        else:
            scene, context = self._scene, self._scene.context
            context.now, context.effects = now, Effects()
            if now >= context.notice_until:
                context.notice = ""
            to = scene.on_select() if scene.timeout is None else scene.on_timeout()
            self._show(flow.follow(context, scene, to))

    def show(self) -> tuple[Screen, Board]:
        keys = ("", key("Press any button to play"), "")
        if self._venue_on_show:
            venue = self._real.settings.venue
            name = venue.name or "Hi-Lo Table"
            icon, title, *_ = cover_poster(KINDS[0])
            screen = Screen(name, Poster(icon, "" if venue.line else title, venue.line), keys)
            return screen, Board(name, venue.line, keys)
        if self._pages:
            title, record = self._pages[0]
            board = Board(
                say("House records"), say("Can you beat them?"), keys, records=self._records
            )
            what = (
                say("{what} at {table}", what=record.what, table=record.table)
                if record.table
                else record.what
            )
            return Screen(title, Poster("cup", record.who, what), keys), board
        # Translators: this and "Press any button to play" have the whole width, about 30 letters.
        keys = ("", key("Demo: press any button to play"), "")
        screen = public.screen(self._scene)._replace(keys=keys, has_menu=False)
        inviting = self._scene.context.now >= self._ends - INVITATION_SHOWS
        if inviting and (scan := phones.invitation_screen(self._real, "")):
            return scan, phones.invitation_board(self._real)
        return screen, public.board(self._scene, keys)

    def _next_game(self, now: float) -> None:
        self._ends = now + DEMO_LASTS
        self._show(self._demo(next(self._kinds), now))
        self._records = feats.record_lists(self._real.view, self._real.broker)
        self._pages = [(each.title, record) for each in self._records for record in each.records]
        if self._pages:
            self.due = now + RECORD_SHOWS
        venue = self._real.settings.venue
        if venue.name or venue.line:
            self._venue_on_show, self.due = True, now + VENUE_SHOWS

    def _demo(self, kind: str, now: float) -> Scene:
        names = tuple(f"Bot {name}" for name in BOT_NAMES[:4])
        opened = scenes_of(kind).demo(self._real.settings, names)
        if opened is None:
            return Advert(Context(self._real.table, now, demo=True), kind)
        seats = [Seat(name, name, symbol, SeatKind.BOT) for symbol, name in enumerate(names)]
        context = Context(self._real.table.practice_table(opened, seats), now, demo=True)
        return flow.follow(context, Home(context), Go.ON)

    def _show(self, scene: Scene) -> None:
        self._scene = scene
        self.due = scene.context.now + (scene.timeout or PAUSE)

"""When nobody presses anything, the picture keeps moving so that the OLED does not burn in."""

from itertools import cycle

from hilo_device.console import flow, public
from hilo_device.console.board import Board, Honour
from hilo_device.console.context import Context, Effects
from hilo_device.console.games import GAMES
from hilo_device.console.scene import Go, Scene
from hilo_device.console.scenes import phones
from hilo_device.console.scenes.home import Home
from hilo_device.console.screens import NO_KEYS, Drift, Poster, Screen
from hilo_device.table.seats import BOT_NAMES, Seat, SeatKind
from hilo_device.texts import feats
from hilo_device.words import key, say

DRIFT_EVERY = 3.0
DEMO_LASTS = 30.0  # of each game in turn
INVITATION_SHOWS = 15.0  # of those seconds, while phones are on
PAUSE = 3.0
RECORD_SHOWS = 3.0
VENUE_SHOWS = 6.0
STANDBY_MOVES_EVERY = 60.0
ASLEEP = Board("", asleep=True)


class ScreenSaver:
    """During a game: a reminder of whose move it is wanders, and the TV keeps its board."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.step = scene, 0
        self.due = scene.context.now + DRIFT_EVERY

    def advance(self, now: float) -> None:
        self.step, self.due = self.step + 1, now + DRIFT_EVERY

    def show(self) -> tuple[Screen, Board]:
        screen = self.scene.screen()
        drifting = Screen(say("Press any button"), Drift(self.step), NO_KEYS, screen.who)
        return drifting, public.board(self.scene, screen.keys)


class Standby:
    """Dark, but for a small sign that the table is on. It moves, so that no pixel wears."""

    def __init__(self, now: float) -> None:
        self.step, self.due = 0, now + STANDBY_MOVES_EVERY

    def advance(self, now: float) -> None:
        self.step, self.due = self.step + 1, now + STANDBY_MOVES_EVERY

    def show(self) -> tuple[Screen, Board]:
        return Screen(say("Press to play"), Drift(self.step, faint=True), NO_KEYS), ASLEEP


class Attract:
    """Between games: the venue, the house records, and bots at a table that stores nothing."""

    def __init__(self, real: Context) -> None:
        self._real, self._games = real, cycle(GAMES)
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
            screen = Screen(name, Poster("cards", "" if venue.line else "Hi-Lo", venue.line), keys)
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
        names = [f"Bot {name}" for name in BOT_NAMES[:4]]
        seats = [Seat(name, name, symbol, SeatKind.BOT) for symbol, name in enumerate(names)]
        opened = next(self._games).demo(self._real.settings, tuple(names))
        context = Context(self._real.table.practice_table(opened, seats), now, demo=True)
        self._ends = now + DEMO_LASTS
        self._show(flow.follow(context, Home(context), Go.ON))
        self._records = feats.record_lists(self._real.view, self._real.broker)
        self._pages = [(each.title, record) for each in self._records for record in each.records]
        if self._pages:
            self.due = now + RECORD_SHOWS
        venue = self._real.settings.venue
        if venue.name or venue.line:
            self._venue_on_show, self.due = True, now + VENUE_SHOWS

    def _show(self, scene: Scene) -> None:
        self._scene = scene
        self.due = scene.context.now + (scene.timeout or PAUSE)

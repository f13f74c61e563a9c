"""Attract mode: what a table with no game shows to people walking past."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from hilo_device.console import flow, public
from hilo_device.console.board import Board
from hilo_device.console.context import Context, Effects, scenes_of
from hilo_device.console.dialogs import cover_poster
from hilo_device.console.scene import Go, Scene
from hilo_device.console.scenes import phones
from hilo_device.console.scenes.home import Home
from hilo_device.console.scenes.idle import IdlePictures
from hilo_device.console.scenes.standings import (
    ROWS_A_PAGE,
    champions_board,
    champions_body,
    pages_of,
)
from hilo_device.console.screens import NO_KEYS, Drift, Poster, Screen
from hilo_device.registry import KINDS, cover
from hilo_device.table.seats import BOT_NAMES, Seat, SeatKind
from hilo_device.texts import feats
from hilo_device.texts.attract import last_champions, leader_lists
from hilo_device.words import key, say

DEMO_LASTS = 30.0  # seconds for each game in turn
INVITATION_SHOWS = 15.0  # how to start or join replaces this much of each demo's end
PAUSE = 3.0  # seconds before a demo presses GUESS on a screen that waits for a person
RECORD_SHOWS = 3.0
POSTER_SHOWS = 6.0


class Slide(NamedTuple):
    screen: Screen  # it has no key labels, which would light the same pixels on every slide
    board: Board
    seconds: float = POSTER_SHOWS


def _slides(context: Context) -> Iterator[Slide]:
    """The venue, the leaders and the records. Each is left out if there is nothing to show."""
    venue, keys = context.settings.venue, _any_button()
    if venue.name or venue.line:
        name = venue.name or "Hi-Lo Table"
        icon, title, *_ = cover_poster(KINDS[0])
        poster = Poster(icon, "" if venue.line else title, venue.line)
        yield Slide(Screen(name, poster, NO_KEYS), Board(name, venue.line, keys))
    for each in leader_lists(context.view):
        rows = tuple((f"{line.place} {line.name}", str(line.points)) for line in each.lines)
        (page,) = pages_of(each._replace(lines=each.lines[:ROWS_A_PAGE]))
        board = Board(each.title, each.note, keys, choices=rows)
        yield Slide(Screen(each.title, page.tally, NO_KEYS), board)
    if champions := last_champions(context.view, context.table.nights):
        title = say("Last champion")
        board = replace(champions_board(title, champions), keys=keys)
        yield Slide(Screen(title, champions_body(champions), NO_KEYS), board)
    lists = feats.record_lists(context.view, context.broker)
    board = Board(say("House records"), say("Can you beat them?"), keys, records=lists)
    for title, records in lists:
        for record in records:
            what = record.what
            if record.table:
                what = say("{what} at {table}", what=what, table=record.table)
            screen = Screen(title, Poster("cup", record.who, what), NO_KEYS)
            yield Slide(screen, board, RECORD_SHOWS)


def _any_button() -> tuple[str, str, str]:
    return "", key("Press any button to play"), ""


def _how_to_start(context: Context) -> Board:
    games = tuple((cover(kind).title, say(cover(kind).played_with)) for kind in KINDS)
    if context.phones.invitation:
        return replace(phones.invitation_board(context), keys=_any_button(), choices=games)
    return Board(say("Press any button"), say("Choose a game"), choices=games)


def still_boards(context: Context) -> Iterator[Board]:
    """The loop without its games, for the TV once the OLED has gone dark. It never ends."""
    while True:
        yield _how_to_start(context)
        last = None
        for slide in _slides(context):
            if slide.board is not last:
                last = slide.board
                yield replace(last, invitation=context.phones.invitation)


class Advert(Scene):
    """A game's cover, shown in place of a demo if the game has none."""

    def __init__(self, context: Context, kind: str) -> None:
        super().__init__(context)
        self.kind = kind

    def screen(self) -> Screen:
        return Screen("Hi-Lo Table", cover_poster(self.kind), NO_KEYS)


class Attract(IdlePictures):
    """In turn: the slides, a game among bots that is not stored, and how to start or join."""

    attract = True

    def __init__(self, real: Context) -> None:
        self._real, self._kinds = real, cycle(KINDS)
        self._next_game(real.now)

    def advance(self, now: float) -> None:
        if self._slides:
            del self._slides[0]
            self._time_slide(now)
        elif now >= self._ends:
            self._next_game(now)
        elif now >= self._ends - INVITATION_SHOWS:
            self._inviting, self.due = True, min(now + PAUSE, self._ends)
        else:
            scene, context = self._scene, self._scene.context
            context.now, context.effects = now, Effects()
            if now >= context.notice_until:
                context.notice = ""
            to = scene.on_select() if scene.timeout is None else scene.on_timeout()
            self._show(flow.follow(context, scene, to))

    def show(self) -> tuple[Screen, Board]:
        real = self._real
        if self._slides:
            screen, board, _ = self._slides[0]
            return screen, replace(board, invitation=real.phones.invitation)
        if self._inviting:
            reminder = Screen(say("Press any button"), Drift(int(real.now // PAUSE)), NO_KEYS)
            scan = real.phones.invitation and phones.invitation_screen(real, "")
            return scan or reminder, _how_to_start(real)
        # Translators: this and "Press any button to play" have the whole width, about 30 letters.
        keys = ("", key("Demo: press any button to play"), "")
        screen = public.screen(self._scene)._replace(keys=keys, has_menu=False)
        return screen, public.board(self._scene, keys)

    def _next_game(self, now: float) -> None:
        self._show(self._demo(next(self._kinds), now))
        self._slides, self._inviting = list(_slides(self._real)), False
        self._time_slide(now)

    def _time_slide(self, now: float) -> None:
        self.due = now + (self._slides[0].seconds if self._slides else self._scene.timeout or PAUSE)
        self._ends = now + DEMO_LASTS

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

"""Scenes that are read a page at a time: the scores so far, and how to play."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.scene import Nested, Next, Scene, arrows, stepped
from hilo_device.console.screens import Body, Rows, Screen, Tally, in_pages
from hilo_device.engine.rules import Game
from hilo_device.words import key, say

ROWS_A_PAGE = 8


class TotalsPage(NamedTuple):
    title: str
    tally: Tally


def paged(title: str, rows: Rows, note: str = "") -> list[TotalsPage]:
    return [TotalsPage(title, Tally(page, note)) for page in in_pages(rows, ROWS_A_PAGE) or [()]]


class Totals(Nested):
    def __init__(self, parent: Scene, pages: Sequence[TotalsPage]) -> None:
        super().__init__(parent.context, parent)
        self.pages, self.at = pages, 0

    def screen(self) -> Screen:
        return Screen(*self.pages[self.at], arrows(self.at, len(self.pages), key("OK")))

    def on_arrow(self, step: int) -> Next:
        self.at = stepped(self.at, step, len(self.pages))
        return None


PAGE_SECONDS = 6.0


def undo_page_words(context: Context) -> tuple[str, str]:
    button = context.settings.labels.guess
    return say("Made a mistake?"), say(
        "Hold {button} for the menu, and choose Undo.", button=button
    )


class LessonPage(NamedTuple):
    title: str
    body: Body
    board: Board  # for the TV, with an example game in it


class Lesson(Nested):
    timeout = PAGE_SECONDS
    repeats = False

    def __init__(self, parent: Scene, write: Callable[[Context], Sequence[LessonPage]]) -> None:
        super().__init__(parent.context, parent)
        self.pages, self.at = write(self.context), 0

    def screen(self) -> Screen:
        page = self.pages[self.at]
        forward = key("Done") if self.at == len(self.pages) - 1 else key("Next")
        keys = ("◀" if self.at else key("Close"), forward, f"{self.at + 1}/{len(self.pages)} ▶")
        return Screen(page.title, page.body, keys)

    def board(self) -> Board:
        return replace(self.pages[self.at].board, demo=True)

    def game_on_show(self) -> Game | None:
        game: Game | None = self.pages[self.at].board.game
        return game

    def on_arrow(self, step: int) -> Next:
        self.at += step
        return None if 0 <= self.at < len(self.pages) else self.parent

    def on_select(self) -> Next:
        return self.on_arrow(1)

    def on_timeout(self) -> Next:
        return self.on_arrow(1)

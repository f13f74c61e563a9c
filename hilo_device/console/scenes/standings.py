"""The standings on the OLED: the group's, tonight's, the ladder, and each regular's card."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from hilo_device.console.board import Board
from hilo_device.console.context import Context
from hilo_device.console.dialogs import Menu
from hilo_device.console.scene import Item, Nested, Next, Scene, arrows, stepped
from hilo_device.console.scenes.pages import Totals, TotalsPage
from hilo_device.console.scenes.regulars import NameList
from hilo_device.console.screens import Fireworks, Poster, Screen, Tally, in_pages, tagged
from hilo_device.table.standings import Line
from hilo_device.texts import feats
from hilo_device.texts import standings as texts
from hilo_device.texts.attract import crowned_last
from hilo_device.texts.feats import Champions
from hilo_device.words import key, lazy_text, say

ROWS_A_PAGE = 4
FRAME, FIREWORKS_FRAMES = 0.1, 63  # about as long as the TV's fireworks


def pages_of(
    ranked: texts.Ranked, value: Callable[[Line], str] = lambda line: str(line.points)
) -> list[TotalsPage]:
    rows = [
        (f"{line.place} {tagged(line.seat) if line.seat else line.name}", value(line))
        for line in ranked.lines
    ]
    return [TotalsPage(ranked.title, Tally(p, ranked.note)) for p in in_pages(rows, ROWS_A_PAGE)]


def champions_body(champions: Champions, frame: int = FIREWORKS_FRAMES) -> Fireworks:
    names = champions.names
    return Fireworks(names, champions.points if len(names) < 4 else "", frame)  # if there is room


def champions_board(title: str, champions: Champions) -> Board:
    rows = tuple((name, champions.points) for name in champions.names)
    return Board(title, say("A point for each person beaten"), choices=rows, champions=champions)


class Crowning(Nested):
    """A night's champions, with fireworks and a fanfare."""

    guarded = True
    repeats = False

    def __init__(self, context: Context, parent: Scene, title: str, champions: Champions) -> None:
        super().__init__(context, parent)
        self.title, self.champions, self.frame, self.timeout = title, champions, 0, FRAME
        context.sound("win")

    def screen(self) -> Screen:
        return Screen(self.title, champions_body(self.champions, self.frame), ("", key("OK"), ""))

    def board(self) -> Board:
        return replace(champions_board(self.title, self.champions), big_win=True)

    def on_timeout(self) -> Next:
        self.frame += 1
        self.timeout = FRAME if self.frame < FIREWORKS_FRAMES else None
        return None


class RecordPages(Nested):
    def __init__(self, parent: Scene, records: Sequence[feats.Honour]) -> None:
        super().__init__(parent.context, parent)
        self.records, self.at = records, 0

    def screen(self) -> Screen:
        record, keys = self.records[self.at], arrows(self.at, len(self.records), key("OK"))
        return Screen(record.title, Poster("cup", record.who, record.what), keys)

    def on_arrow(self, step: int) -> Next:
        self.at = stepped(self.at, step, len(self.records))
        return None


class StandingsMenu(Menu):
    heading = lazy_text("Standings")

    def __init__(self, parent: Scene) -> None:
        super().__init__(parent.context, parent)
        self._standings = self.context.view.standings
        self._lists = texts.lists(self._standings)

    def items(self) -> Sequence[Item]:
        items = [
            Item(each.title, partial(self._show, each), note=each.note) for each in self._lists
        ]
        if champions := crowned_last(self._standings, self.context.table.nights[1:]):
            title = say("Last champion")
            show = partial(Crowning, self.context, self, title, champions)
            items.append(Item(title, show, note=", ".join(champions.names)))
        if names := [regular.name for regular in self._standings.regulars]:
            cards = partial(NameList, self, say("Regulars"), names, self._card)
            items.append(
                Item(say("Regulars"), cards, str(len(names)), say("Each player's results"))
            )
        for each in feats.record_lists(self.context.view, self.context.broker):
            items.append(Item(each.title, partial(RecordPages, self, each.records)))
        return [*items, Item(say("Back"), self.on_back, note=say("A point for each person beaten"))]

    def _show(self, ranked: texts.Ranked) -> Next:
        return Totals(self, pages_of(ranked))

    def _card(self, parent: Scene, name: str) -> Next:
        regular = self._standings.regular(name)
        assert regular
        pages = [Tally(texts.figures_of(regular, self._standings.ladder()))]
        bests = [(say(feat.label), str(best)) for feat, best in texts.bests_of(regular)]
        pages += [Tally(rows, say("Personal bests")) for rows in in_pages(bests, ROWS_A_PAGE)]
        return Totals(parent, [TotalsPage(name, page) for page in pages])

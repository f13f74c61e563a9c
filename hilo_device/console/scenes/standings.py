"""The standings on the OLED: the group's, tonight's, the ladder, and each regular's card."""

from collections.abc import Callable, Sequence
from functools import partial

from hilo_device.console.dialogs import Menu, Tell
from hilo_device.console.scene import Item, Nested, Next, Scene, arrows, stepped
from hilo_device.console.scenes.pages import Totals, TotalsPage
from hilo_device.console.scenes.regulars import NameList
from hilo_device.console.screens import Poster, Screen, Tally, in_pages, tagged
from hilo_device.table.standings import Line
from hilo_device.texts import feats
from hilo_device.texts import standings as texts
from hilo_device.words import key, lazy_text, say

ROWS_A_PAGE = 4


def pages_of(
    ranked: texts.Ranked, value: Callable[[Line], str] = lambda line: str(line.points)
) -> list[TotalsPage]:
    rows = [
        (f"{line.place} {tagged(line.seat) if line.seat else line.name}", value(line))
        for line in ranked.lines
    ]
    return [TotalsPage(ranked.title, Tally(p, ranked.note)) for p in in_pages(rows, ROWS_A_PAGE)]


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
        past = self.context.table.nights[1:]
        if champions := next((", ".join(n.champions) for n in past if n.champions), ""):
            title = say("Last champion")
            tell = partial(Tell, self.context, self, title, champions, "cup")
            items.append(Item(title, tell, note=champions))
        if names := [regular.name for regular in self._standings.regulars]:
            cards = partial(NameList, self, say("Regulars"), names, self._card)
            items.append(
                Item(say("Regulars"), cards, str(len(names)), say("Nights, wins and bests"))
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

"""The leaders that an idle table shows, in words, for the OLED, the TV and the board page."""

from collections.abc import Sequence

from hilo_device.table.nights import Night
from hilo_device.table.views import PublicView
from hilo_device.texts.standings import Ranked, lists, who_leads
from hilo_device.words import say

MOST_LINES = 8


def leader_lists(view: PublicView) -> list[Ranked]:
    """The top of tonight's standings and of the ladder, unless the ladder is only tonight again."""
    shown: list[Ranked] = []
    for each in lists(view.standings):
        # With no gains, the note says who leads, and not what the last game changed.
        lines = tuple(line._replace(gain=None) for line in each.lines if line.points)
        note = who_leads(lines) if each.key == "night" else each.note
        # Switched on with no date, the table most likely holds yesterday's standings.
        title = say("Last night") if each.key == "night" and view.may_say_new_night else each.title
        if each.key != "group" and not (shown and shown[-1].lines == lines[:MOST_LINES]):
            shown.append(each._replace(title=title, lines=lines[:MOST_LINES], note=note))
    return shown


def last_champions(view: PublicView, nights: Sequence[Night]) -> str:
    if view.may_say_new_night and (uncrowned := view.standings.champions()):
        return ", ".join(uncrowned)
    return next((", ".join(night.champions) for night in nights if night.champions), "")

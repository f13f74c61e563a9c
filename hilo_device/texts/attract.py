"""The leaders that an idle table shows, in words, for the OLED, the TV and the board page."""

from collections.abc import Sequence

from hilo_device.table.nights import Night
from hilo_device.table.standings import Standings
from hilo_device.texts.standings import Ranked, lists, who_leads

MOST_LINES = 8


def leader_lists(standings: Standings) -> list[Ranked]:
    """The top of tonight's standings and of the ladder, unless the ladder is only tonight again."""
    shown: list[Ranked] = []
    for each in lists(standings):
        # With no gains, the note says who leads, and not what the last game changed.
        lines = tuple(line._replace(gain=None) for line in each.lines if line.points)
        note = who_leads(lines) if each.key == "night" else each.note
        if each.key != "group" and not (shown and shown[-1].lines == lines[:MOST_LINES]):
            shown.append(each._replace(lines=lines[:MOST_LINES], note=note))
    return shown


def last_champions(nights: Sequence[Night]) -> str:
    return next((", ".join(night.champions) for night in nights if night.champions), "")

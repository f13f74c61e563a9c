"""The leaders that an idle table shows, in words, for the OLED, the TV and the board page."""

from collections.abc import Sequence

from hilo_device.table.nights import Night
from hilo_device.table.standings import Standings
from hilo_device.table.views import PublicView
from hilo_device.texts.feats import Champions
from hilo_device.texts.standings import Ranked, lists, who_leads
from hilo_device.words import say, say_n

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


def last_champions(view: PublicView, nights: Sequence[Night]) -> Champions | None:
    standings = view.standings
    uncrowned = tonights_champions(standings) if view.may_say_new_night else None
    return uncrowned or crowned_last(standings, nights)


def tonights_champions(standings: Standings) -> Champions | None:
    return _champions(standings, standings.champions(), standings.night)


def crowned_last(standings: Standings, nights: Sequence[Night]) -> Champions | None:
    night = next((night for night in nights if night.champions), None)
    return _champions(standings, night.champions, night.number) if night else None


def _champions(standings: Standings, names: tuple[str, ...], night: int) -> Champions | None:
    if not names:
        return None
    regular = standings.regular(names[0])
    points = regular.points.get(night, 0) if regular else 0
    if len(names) > MOST_LINES:
        names = (*names[: MOST_LINES - 1], "…")
    return Champions(names, say_n("{count} point", "{count} points", points) if points else "")

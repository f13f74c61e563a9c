"""The standings and the regulars' cards as JSON, for standings.js, which has the words."""

from hilo_device.link import Json
from hilo_device.table.standings import Line
from hilo_device.table.views import PublicView
from hilo_device.texts import standings as texts
from hilo_device.texts.seats import is_unnamed

MOST_LINES = 10  # of each list; those at the table are sent too, wherever they stand


def standings_of(view: PublicView) -> Json:
    standings, here = view.standings, {seat.name for seat in view.gathered}
    lists = {
        each.key: [line for n, line in enumerate(each.lines) if n < MOST_LINES or line.name in here]
        for each in texts.lists(standings)
    }
    listed = here.union(line.name for lines in lists.values() for line in lines)
    return {
        "lists": [[key, list(map(_line, lines))] for key, lines in lists.items()],
        "changed": [each.key for each in texts.after_game(standings)]
        if view.outcome and view.outcome.ranking
        else [],
        "cards": [
            {
                "name": each.name,
                "nights": each.nights,
                "games": each.games,
                "wins": each.wins,
                "titles": each.titles,
                "bests": [[feat.value, best] for feat, best in texts.bests_of(each)],
            }
            for each in standings.regulars
            if each.name in listed
        ],
        "unsigned": [[each.seat.symbol, each.feat.value, each.score] for each in view.unsigned],
    }


def _line(line: Line) -> Json:
    return {
        "place": line.place,
        "name": line.name,
        "symbol": line.seat and line.seat.symbol,
        "unnamed": bool(line.seat and is_unnamed(line.seat)),
        "points": line.points,
        "gain": line.gain,
    }

"""The standings and the regulars' cards, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from hilo_device.engine.feats import Feat
from hilo_device.engine.play import recorded_feats
from hilo_device.table.standings import Line, Regular, Standings, leaders
from hilo_device.texts.seats import seat_name
from hilo_device.words import say, say_n


class Ranked(NamedTuple):
    key: str  # "group", "night" or "ladder"
    title: str
    lines: tuple[Line, ...]
    note: str  # who leads, or what is counted


def lists(standings: Standings) -> list[Ranked]:
    """The group's standings, tonight's and the ladder. One in which nobody leads is left out."""
    group, night = standings.of_group(), standings.of_night()
    every = (
        Ranked("group", say("This group"), group, who_leads(group)),
        Ranked("night", say("Tonight"), night, who_leads(night)),
        # Translators: the ranking of the regulars over recent weeks.
        Ranked("ladder", say("Recent weeks"), standings.ladder(), say("Points in recent weeks")),
    )
    return [each for each in every if leaders(each.lines)]


def after_game(standings: Standings) -> list[Ranked]:
    """What an ending shows: those who played, and whoever leads. No list repeats the one before."""
    shown: list[Ranked] = []
    before: Sequence[Line] = ()
    for each in lists(standings):
        lines = tuple(line for line in each.lines if line.gain is not None or line.place == 1)
        if any(line.gain for line in lines) and not (shown and _repeats(each.lines, before)):
            shown.append(each._replace(lines=lines))
        before = each.lines
    return shown


def _repeats(lines: Sequence[Line], before: Sequence[Line]) -> bool:
    totals = {(line.name, line.points) for line in before}
    return all((line.name, line.points) in totals for line in lines if line.points)


def name_of(line: Line) -> str:
    return seat_name(line.seat) if line.seat else line.name


def gain_and_points(line: Line) -> str:
    return f"+{line.gain} = {line.points}" if line.gain else str(line.points)


def who_leads(lines: Sequence[Line]) -> str:
    ahead = leaders(lines)
    if len(ahead) > 2:
        return say_n(
            "{count} player shares the lead.", "{count} players share the lead.", len(ahead)
        )
    if len(ahead) == 1 and _was_caught_up(ahead[0], lines):
        return say("{name} takes the lead!", name=name_of(ahead[0]))
    return say("In the lead: {names}.", names=", ".join(map(name_of, ahead))) if ahead else ""


def _was_caught_up(leader: Line, lines: Sequence[Line]) -> bool:
    """Whether anyone was level with the leader, or ahead, before the last game."""
    before = leader.points - (leader.gain or 0)
    return any(line.points - (line.gain or 0) >= before for line in lines if line is not leader)


def figures_of(regular: Regular, ladder: Sequence[Line]) -> tuple[tuple[str, str], ...]:
    place = next((line.place for line in ladder if line.name == regular.name), None)
    return (
        (say("Nights"), str(regular.nights)),
        (say("Games won"), f"{regular.wins}/{regular.games}"),
        (say("Times champion"), str(regular.titles)),
        (say("Recent rank"), str(place or "-")),
    )


def bests_of(regular: Regular) -> list[tuple[Feat, int]]:
    return [(feat, regular.bests[feat]) for feat in recorded_feats() if feat in regular.bests]

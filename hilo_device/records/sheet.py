"""What a game supplies for the owner's workbook. It exports a `GameSheet` as `SHEET`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from hilo_device import registry
from hilo_device.engine.moves import Seated
from hilo_device.records.export import Exported
from hilo_device.records.format import Row, formats


class Score(NamedTuple):
    player: str  # as the moves call them
    amount: int
    unit: str  # marked with `lazy_text`


class GameSheet(NamedTuple):
    # The heading of each column to show, marked with `lazy_text`. That of a count names its unit.
    headings: Mapping[str, str]
    # For a column that holds keywords or ranks, what puts one into the reader's language.
    words: Mapping[str, Callable[[Any], str | int]] = {}
    scores: Callable[[Any], Iterable[Score]] = lambda play: ()
    # Chooses from the CSV's rows, and may add what only the play knows. None takes every turn's.
    rows: Callable[[Any, list[Row]], Iterable[Row]] | None = None


def sheet_of(kind: str) -> GameSheet:
    """A game with no `sheet` part gets the columns of the CSV."""
    if registry.has(kind, "sheet"):
        sheet: GameSheet = registry.load(kind, "sheet")
        return sheet
    return GameSheet({column: column for column in formats()[kind].columns})


class Listing(NamedTuple):
    """What the workbook shows of one game, before it is put in a language and a time zone."""

    number: int
    kind: str
    night: int | None
    group: int | None
    closed: bool
    started: str | None
    ended: str | None
    length: int  # in turns or rounds
    players: list[str]
    people: list[tuple[str, str | None]]  # each one's seat, and name if any; no bots
    winners: list[str]
    scores: list[tuple[str, int, str]]  # each a name, an amount and a unit
    turns: list[list[Any]]  # the time, number and player of each, and then the sheet's columns


def listing_of(game: Exported, rows: list[Row]) -> Listing:
    """`rows` are the CSV's."""
    kind, play = game.record["game"], game.play
    sheet, game_format = sheet_of(kind), formats()[kind]
    # Closing a game is no part of it: that may wait until the next day.
    played = [row for row in rows if row["what"] != "close"]
    turns = (row for row in rows if row["what"] == game_format.play_name)
    columns = ("time", "number", "player", *sheet.headings)
    players = list(dict.fromkeys(row["player"] for row in rows if row.get("player")))
    seats, bots = {seat.name: seat for seat in play.seats.values()}, game.bots()
    people = [_person(name, seats.get(name)) for name in players if name not in bots]
    return Listing(
        game.number,
        kind,
        game.record.get("night"),
        game.record.get("group"),
        play.closed,
        played[0]["time"],
        played[-1]["time"],
        rows[-1]["number"],
        players,
        people,
        list(map(game.name, game_format.result(play.game).get("winners", ()))),
        [(game.name(player), amount, unit) for player, amount, unit in sheet.scores(play)],
        [list(map(row.get, columns)) for row in (sheet.rows(play, rows) if sheet.rows else turns)],
    )


def _person(name: str, seat: Seated | None) -> tuple[str, str | None]:
    return (seat.player, name if seat.kind == "named" else None) if seat else (name, name)

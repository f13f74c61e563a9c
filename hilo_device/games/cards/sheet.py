"""Hi-Lo in the owner's workbook, where what was owed is told apart as sips and points."""

from collections.abc import Iterator
from itertools import pairwise

from hilo_device.games.cards.moves import NO_NIGHT, CardPlay, Conceded, Revealed
from hilo_device.records.format import Row
from hilo_device.records.sheet import GameSheet, Score
from hilo_device.texts.seats import rank_cell
from hilo_device.words import lazy_text, say

# Translators: how a turn of Hi-Lo ended, in a spreadsheet's cell.
_OUTCOMES = {"hit": lazy_text("hit"), "miss": lazy_text("miss"), "give-up": lazy_text("gave up")}


def scores(play: CardPlay) -> Iterator[Score]:
    for player, owed in play.game.drinks.items():
        sips = play.sips(player)
        if not play.limits:  # the game is from a release that did not store the unit
            yield Score(player, owed, lazy_text("sips or points"))
            continue
        if sips:
            yield Score(player, sips, lazy_text("sips"))
        if owed > sips:
            yield Score(player, owed - sips, lazy_text("points"))
        if not owed:
            on_points = not play.sips_of(player, 1)
            yield Score(player, 0, lazy_text("points") if on_points else lazy_text("sips"))


def rows(play: CardPlay, every: list[Row]) -> Iterator[Row]:
    """The turns, and giving up. The record has no units, so those come from the play."""
    owing = [row for row in every if "owed" in row]
    for row, sips in zip(owing, _sips_owed(play), strict=True):
        units = {} if sips is None else {"sips": sips, "points": row["owed"] - sips}
        yield {"outcome": row["what"]} | row | units


def _sips_owed(play: CardPlay) -> Iterator[int | None]:
    """The sips of each move that made someone owe. None where the unit was not stored."""
    for before, after in pairwise(reversed(list(play.history()))):
        move = after.move
        if isinstance(move, Revealed) or (isinstance(move, Conceded) and not move.mercy):
            new = {key: sips - before.counted.get(key, 0) for key, sips in after.counted.items()}
            unknown = any(sips and night == NO_NIGHT for (_, night), sips in new.items())
            yield None if unknown else sum(new.values())


SHEET = GameSheet(
    headings={
        "dealer": lazy_text("Dealer"),
        "first_guess": lazy_text("First guess"),
        "second_guess": lazy_text("Second guess"),
        # Translators: a playing card, as a spreadsheet's heading.
        "card": lazy_text("Card"),
        "outcome": lazy_text("Result"),
        "owed_by": lazy_text("Owed by"),
        "owed": lazy_text("Sips and points"),
        "sips": lazy_text("Sips"),
        "points": lazy_text("Points"),
    },
    words={
        **dict.fromkeys(("first_guess", "second_guess", "card"), rank_cell),
        "outcome": lambda outcome: say(_OUTCOMES[outcome]),
    },
    scores=scores,
    rows=rows,
)

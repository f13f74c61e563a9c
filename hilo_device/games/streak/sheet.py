"""Streak in the owner's workbook: a row for each call."""

from hilo_device.games.streak.moves import StreakPlay
from hilo_device.records.sheet import GameSheet, Score
from hilo_device.texts.seats import rank_cell
from hilo_device.words import lazy_text, say

# Translators: what a player said of the next card, in a spreadsheet's cell.
_CALLS = {"higher": lazy_text("higher card"), "lower": lazy_text("lower card")}
_VERDICTS = {"right": lazy_text("hit"), "equal": lazy_text("tied"), "wrong": lazy_text("miss")}


def scores(play: StreakPlay) -> list[Score]:
    return [Score(player, run, lazy_text("right calls")) for player, run in play.game.runs.items()]


SHEET = GameSheet(
    headings={
        "call": lazy_text("Bet on"),
        "card": lazy_text("Card"),
        "outcome": lazy_text("Result"),
        "run": lazy_text("Right calls so far"),
    },
    words={
        "call": lambda call: say(_CALLS[call]),
        "card": rank_cell,
        "outcome": lambda word: say(_VERDICTS[word]),
    },
    scores=scores,
)

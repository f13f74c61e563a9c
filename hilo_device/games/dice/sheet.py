"""Hi-Lo-In in the owner's workbook: a row for each bet."""

from hilo_device.games.dice.moves import DicePlay
from hilo_device.games.dice.spot_names import spot_label
from hilo_device.games.dice.spots import SPOTS
from hilo_device.records.sheet import GameSheet, Score
from hilo_device.words import lazy_text, say

# Translators: how a bet ended, in a spreadsheet's cell.
_OUTCOMES = {"win": lazy_text("won"), "tie": lazy_text("tied"), "loss": lazy_text("lost")}


def scores(play: DicePlay) -> list[Score]:
    game = play.game
    # Translators: the unit of a score in a spreadsheet. A loss is a negative number.
    return [Score(player, game.standing(player), lazy_text("chips won")) for player in game.chips]


SHEET = GameSheet(
    headings={
        "white_1": lazy_text("First white die"),
        "white_2": lazy_text("Second white die"),
        "red": lazy_text("Red die"),
        "spot": lazy_text("Bet on"),
        "stake": lazy_text("Chips bet"),
        "outcome": lazy_text("Result"),
        "net": lazy_text("Chips won"),
        "chips": lazy_text("Chips left"),
    },
    words={
        "spot": lambda spot: spot_label(spot) if spot in SPOTS else say("Bank"),
        "outcome": lambda outcome: say(_OUTCOMES[outcome]),
    },
    scores=scores,
)

"""What each spot on the mat is called, and when it wins, in the reader's language."""

from hilo_device.games.dice.spots import RED_FACES
from hilo_device.words import lazy_text, say

_SPOTS = {
    "hi": (lazy_text("Hi"), lazy_text("red above both whites")),
    "lo": (lazy_text("Lo"), lazy_text("red below both whites")),
    "in": (lazy_text("In"), lazy_text("red between the whites")),
    "no-hi": (lazy_text("No Hi"), lazy_text("a white shows 6")),
    "no-lo": (lazy_text("No Lo"), lazy_text("a white shows 1")),
    "no-in": (lazy_text("No In"), lazy_text("whites equal or adjacent")),
    "doubles": (lazy_text("Doubles"), lazy_text("the whites are equal")),
    "straight": (lazy_text("Straight"), lazy_text("three in a row")),
    "odd": (lazy_text("Odd"), lazy_text("all three are odd")),
    "even": (lazy_text("Even"), lazy_text("all three are even")),
    "skip-straight": (lazy_text("Skip Straight"), lazy_text("1-3-5 or 2-4-6")),
    "skip-odd": (lazy_text("Skip Odd"), lazy_text("exactly 1-3-5")),
    "skip-even": (lazy_text("Skip Even"), lazy_text("exactly 2-4-6")),
}


def spot_label(spot: str) -> str:
    return say("Red {face}", face=RED_FACES[spot]) if spot in RED_FACES else say(_SPOTS[spot][0])


def spot_meaning(spot: str) -> str:
    if spot in RED_FACES:
        return say("red shows {face}", face=RED_FACES[spot])
    return say(_SPOTS[spot][1])

"""The ways in which people's readers print a throw. A line that is in any doubt is no throw."""

import json
import re
from collections.abc import Sequence

from hilo_device.frozen import FrozenStruct

Faces = tuple[int, int, int]  # white, white, red

FACES, LABELLED, JSON, ONE_A_LINE, NO_NEWLINE = FORMATS = (
    "faces",
    "labelled",
    "json",
    "one-a-line",
    "no-newline",
)

_BRACKETS = ("()", "[]", "{}", "<>")
_FACE = r"""(?:[1-6]|'[1-6]'|"[1-6]")"""
_GAP = r"(?:[ \t]*[,;|][ \t]*|[ \t]+)"
# Dots and colons do not separate dice, or versions and times would be read as throws. A dash is a
# separator, never a minus sign.
_THREE = rf"{_FACE}{_GAP}{_FACE}{_GAP}{_FACE}[ \t]*[,;|]?|[1-6](-| - |/| / )[1-6]\1[1-6]"
_NUMBERS = r"[ \t,-]*[0-9]+[ \t,;|][0-9 \t,;|-]*"

# A label must be about dice, or a sensor's "x=1 y=2 z=3" would be a throw.
_RED = frozenset(["r", "red", "rot", "rouge", "rojo"])
_DICE = _RED | {
    *("d", "die", "dice", "w", "white", "whites", "face", "faces", "pips"),
    *("roll", "rolls", "rolled", "throw", "threw", "result", "results"),
    *("würfel", "wuerfel", "wurf", "dé", "dés", "dado", "dados", "dadi"),
}
_TOTAL = frozenset(["total", "sum"])
_OTHER_WORDS = frozenset(["you", "the", "new", "is", "are", "and", "shows", "value", "values"])
_WORD = r"[^\W\d_]+"
# Matches a label's words, an optional die number as in "Dice 1:" or "d1 ", and then the values.
_LABEL = (
    rf"(?P<words>{_WORD}(?:[ _]{_WORD})*+)"
    r"(?:[ _#]*(?P<number>[0-9]+) *(?=[:=])|(?P<glued>[0-9])(?= +[0-9]))?"
    r" *[:=]?[ \t]*[(\[]?(?P<values>(?:[0-9]+[ \t,;|]*)*+)[)\]]?[ \t,;|]*"
)


class ReportedDie(FrozenStruct):
    face: int
    number: int | None = None  # as in "Dice 2"
    red: bool = False


def bare_faces(line: str) -> list[ReportedDie]:
    inner = _unbracketed(line)
    return (
        [ReportedDie(int(f)) for f in re.findall("[1-6]", inner)]
        if re.fullmatch(_THREE, inner)
        else []
    )


def is_numbers(line: str) -> bool:
    """Several whole numbers and nothing else, as from a reader that saw too few dice."""
    return bool(re.fullmatch(_NUMBERS, _unbracketed(line)))


def is_prompt(text: str) -> bool:
    """Whether this text asks for a throw. A sensor's label, such as "accel: ", does not."""
    words = {*re.findall(_WORD, text.lower())}
    if text.rstrip().endswith((":", "=")):
        return bool(words & _DICE)
    return bool(words) or text.rstrip().endswith((">", "$"))


def labelled_dice(line: str) -> list[ReportedDie]:
    """The dice in "Roll: 2 4 5", "Dice 1: 2, Dice 2: 4" or "white=2 white=4 red=5 total=11"."""
    line = line.strip().lower().rstrip(".!")
    dice: list[ReportedDie] = []
    total, at = None, 0
    while at < len(line):
        if not (label := re.compile(_LABEL).match(line, at)):
            return []
        at, values = label.end(), re.findall("[0-9]+", label["values"])
        words = {*re.split("[ _]", label["words"])} - _OTHER_WORDS
        if words & _TOTAL and words <= _TOTAL | _DICE and len(values) == 1:
            total = int(values[0])
        elif words and words <= _DICE and all(len(value) == 1 for value in values):
            digits = label["number"] or label["glued"]
            number = int(digits) if digits and len(values) == 1 else None
            dice += [ReportedDie(int(value), number, bool(words & _RED)) for value in values]
        else:
            return []
    return dice if total in (None, sum(die.face for die in dice)) else []


def json_dice(line: str) -> list[ReportedDie]:
    """The dice under keys that are about dice. Other keys, such as a time, are passed over."""
    try:
        tree = json.loads(line)
    except ValueError:
        return []
    return _dice_under(tree) if isinstance(tree, dict) else []


def one_die(line: str) -> ReportedDie | None:
    dice = [ReportedDie(int(line))] if re.fullmatch(r" *[0-9] *", line) else labelled_dice(line)
    return dice[0] if len(dice) == 1 else None


def arranged(dice: Sequence[ReportedDie], red_die: int = 3) -> Faces | None:
    """Order the dice as white, white, red.

    A die labelled red is the red one. Otherwise `red_die` picks it, by the dice's numbers if they
    have any, or else by position.
    """
    if len(dice) != 3 or not all(1 <= die.face <= 6 for die in dice):
        return None
    reds = [die for die in dice if die.red]
    if not reds and all(die.number is not None for die in dice):
        dice = sorted(dice, key=lambda die: die.number or 0)
        if [die.number for die in dice] not in ([0, 1, 2], [1, 2, 3]):
            return None
    if len(reds) > 1:
        return None
    faces = [die.face for die in dice]
    red = faces.pop(dice.index(reds[0]) if reds else red_die - 1)
    return faces[0], faces[1], red


def _unbracketed(line: str) -> str:
    line = line.strip(" \t")
    closed = line.rstrip(",;")
    return closed[1:-1].strip(" \t") if closed[:1] + closed[-1:] in _BRACKETS else line


def _dice_under(tree: dict[str, object]) -> list[ReportedDie]:
    dice = []
    for key, value in tree.items():
        words = {*re.findall(_WORD, re.sub("(?<=[a-z])(?=[A-Z])", " ", key).lower())}
        if isinstance(value, dict):
            dice += _dice_under(value) if words <= _DICE | {"data"} else []
        elif words & _DICE and words <= _DICE | _OTHER_WORDS:
            faces = value if isinstance(value, list) else [value]
            digits = re.search("[0-9]+", key) if len(faces) == 1 else None
            number = int(digits[0]) if digits else None
            # A value that is not a whole number becomes 0, which makes the throw invalid.
            dice += [
                ReportedDie(f if type(f) is int else 0, number, bool(words & _RED)) for f in faces
            ]
    return dice

"""Players' names as they are typed: which are allowed, which look alike, and how wide they print.

Stored games are checked by the looser `engine.rules.check_name`, so that old ones still open.
"""

import re
import unicodedata
from enum import Enum
from functools import lru_cache

from hilo_device.errors import HiloError

MAX_NAME = 40
MAX_TYPED = 1000  # characters, before spaces are trimmed and accents joined
MAX_MARKS = 6  # on one letter; more than any script stacks


class NameFault(Enum):
    """Why a name is refused. Each value completes a sentence that begins "the name"."""

    BLANK = "is blank"
    INVISIBLE = "has an invisible character"
    DIRECTION = "has a character that changes the text's direction"
    TOO_LONG = f"is over {MAX_NAME} letters"
    STACKED = "has too many accents on one letter"


class BadName(HiloError):
    def __init__(self, fault: NameFault) -> None:
        super().__init__(f"the name {fault.value}")
        self.fault = fault


_REVERSES = "\u202e"  # without it, the name would not read as it did when it was typed
_SELECTORS = "\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef"
# Letters, marks and symbols that draw nothing, such as the Hangul filler and blank braille.
_DRAWS_NOTHING = re.compile(
    f"[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U0001d159{_SELECTORS}]"
)
# Where an invisible character shapes the text: in a flag, a keycap or an emoji, after an
# ideograph, and between the letters of Arabic, Indic and Mongolian scripts.
_JOINING = "\u0600-\u0dff\u1000-\u109f\u1780-\u18af"
_EMOJI = "\u00a9\u00ae\u203c\u2049\u2122\u2139\u2190-\u2bff\u3030\u303d\U0001f000-\U0001faff"
_SHAPING = (  # compiled when a name is first typed, as that takes a while
    "(?<=\U0001f3f4)[\U000e0061-\U000e007a]{4,6}\U000e007f"
    "|(?<=[0-9#*])\ufe0f(?=\u20e3)"
    f"|(?<=[{_EMOJI}])(?:[\ufe0e\ufe0f]?\u200d(?=[{_EMOJI}])|[\ufe0e\ufe0f])"
    f"|(?<=[\u1820-\u18af\u3200-\u9fff\U00020000-\U0003ffff])[{_SELECTORS}]"
    f"|(?<=[{_JOINING}])[\u200c\u200d]"
)
# Emoji and ideographs that are newer than this Python's Unicode tables.
_NEWER = re.compile("[\U0001f000-\U0001faff\U00020000-\U000323af]")

# Greek, Cyrillic and rarer Latin letters that are drawn like plain ones. Unicode's whole table
# of confusables is left out, as loading it costs 17 MB.
_CAPITALS = str.maketrans(
    "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧϹͿϜ" "АВЕЅІЈКМНОРСТУХҮҺԚԜӀԌѴ" "ГПФ" "ⱭꞬ",
    "ABEZHIKMNOPTYXCJF" "ABESIJKMHOPCTYXYHQWIGV" "ΓΠΦ" "AG",
)  # fmt: skip
_SMALL_LETTERS = str.maketrans("νυγηωϲгпԁьѡ", "vuynwcrndbw")  # these look Latin only in lower case
_APOSTROPHES_AND_DASHES = str.maketrans("‘’ʼ`‐‒–—−", "''''-----")


def clean_name(text: str, most: int = MAX_NAME) -> str:
    """A newly typed name, `trimmed`. Raises `BadName` if it cannot be used."""
    if len(text) > MAX_TYPED:
        raise BadName(NameFault.TOO_LONG)
    if _REVERSES in text:
        raise BadName(NameFault.DIRECTION)
    name = trimmed(text)
    if all(letter == " " or _is_invisible(letter) or _is_mark(letter) for letter in name):
        raise BadName(NameFault.BLANK)
    if any(map(_is_invisible, re.sub(_SHAPING, "", name))):
        raise BadName(NameFault.INVISIBLE)
    if len(name) > most:
        raise BadName(NameFault.TOO_LONG)
    marks = 0
    for letter in name:
        marks = marks + 1 if _is_mark(letter) else 0
        if marks > MAX_MARKS:
            raise BadName(NameFault.STACKED)
    return name


def trimmed(text: str) -> str:
    """The text with its spaces tidied and its accents joined to their letters, and without the
    unseen characters that pasting brings along, such as zero-width spaces and direction marks."""

    def kept(found: re.Match[str]) -> str:
        shaping, other = found.groups()
        unseen = other and (unicodedata.category(other) == "Cf" or _DRAWS_NOTHING.match(other))
        return "" if unseen else shaping or other

    before = None
    while text != before:  # dropping one character can leave the next with nothing to shape
        before, text = text, re.sub(f"({_SHAPING})|([^ -~])", kept, text)
        text = unicodedata.normalize("NFC", " ".join(text.split()))
    return text


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """A key that is equal for names that look alike. Use it only to compare, never to show."""
    spaced = " ".join(name.split())
    visible = "".join(letter for letter in spaced if not _is_invisible(letter))
    words = unicodedata.normalize("NFKD", visible).translate(_APOSTROPHES_AND_DASHES).split()
    return " ".join(map(_word_key, words))


def terminal_width(text: str) -> int:
    """How many columns the text takes: none for an accent, and two for a Chinese character."""
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )


def _word_key(word: str) -> str:
    if re.search("[A-Za-z]", word):
        word = word.translate(_SMALL_LETTERS)
    if re.search("[a-z]", word):
        # A capital I or a bar inside a word looks like l, as in "BiII".
        word = re.sub("(?<=.)[I|]", "l", word)
    return word.casefold().upper().translate(_CAPITALS)


def _is_invisible(letter: str) -> bool:
    if _DRAWS_NOTHING.match(letter):
        return True
    return unicodedata.category(letter).startswith("C") and not _NEWER.match(letter)


def _is_mark(letter: str) -> bool:
    return unicodedata.category(letter).startswith("M")

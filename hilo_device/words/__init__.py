"""What the table says, in its guests' language.

Code writes English, as whole sentences with named fields, and the catalogues translate it. Outside
`speaking`, as on the command line and in logs, everything stays English.

A phrase is an English string that can be translated later: a log uses it as it is, and a screen
calls `translate(text)`. Slicing or formatting a phrase gives a plain string that stays English, so
join phrases with `sentences`.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import NullTranslations

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")

_language: ContextVar[str] = ContextVar("language", default=ENGLISH)


def languages() -> tuple[str, ...]:
    return ENGLISH, *_codes(CATALOGUES)


@cache
def _codes(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.mo"))


def language() -> str:
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use this language in this thread or task alone, so that each phone can have its own."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def say(message: str, /, **fields: object) -> str:
    return _filled(
        catalogue.gettext(message) if message and (catalogue := _current()) else message, fields
    )


def say_n(one: str, many: str, count: int, /, **fields: object) -> str:
    """Translate with the language's plural rules. Either form may use the field {count}."""
    catalogue = _current()
    message = catalogue.ngettext(one, many, count) if catalogue else one if count == 1 else many
    return message.format(count=count, **fields)


def say_forms(context: str | None, one: str, many: str, counts: Iterable[int]) -> list[str]:
    """The translated plural form for each count, for a web page that fills in the fields itself."""
    if not (catalogue := _current()):
        return [one if count == 1 else many for count in counts]
    if context:
        return [catalogue.npgettext(context, one, many, count) for count in counts]
    return [catalogue.ngettext(one, many, count) for count in counts]


def say_as(context: str, message: str, /, **fields: object) -> str:
    """As `say`, for English that has different translations depending on where it is used."""
    catalogue = _current()
    return _filled(
        catalogue.pgettext(context, message) if catalogue and message else message, fields
    )


def key(message: str, /, **fields: object) -> str:
    """Translate a button's label. Its own function, so that translators know to keep it short."""
    return say_as("key", message, **fields)


def after_name(message: str, /, **fields: object) -> str:
    """Translate an OLED title that is shown after a player's name."""
    return say_as("after a name", message, **fields)


def lazy_text(message: str) -> str:
    """Marks a constant for the catalogues. Pass it to `say` when it is shown."""
    return message


def reader_line(message: str) -> str:
    """As `lazy_text`, for what a dice reader reports on one line of the OLED."""
    return message


def part_fault(message: str) -> str:
    """As `lazy_text`, for what is wrong with a part. It follows the part's name and a colon."""
    return message


def _filled(message: str, fields: dict[str, object]) -> str:
    return message.format(**fields) if fields else message


def _current() -> "NullTranslations | None":
    return None if (code := _language.get()) == ENGLISH else catalogue_of(code)


@cache
def catalogue_of(code: str) -> "NullTranslations":
    from gettext import GNUTranslations  # imported here, as an English table never needs it

    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)


class _Phrase(str):
    word: Callable[[], str]


def deferred(word: Callable[[], str]) -> str:
    """A phrase whose text comes from calling `word`, which is called again for each translation."""
    with speaking(ENGLISH):
        text = _Phrase(word())
    text.word = word
    return text


def phrase(message: str, /, **fields: object) -> str:
    """As `say`, but translated only when it is shown. A field may be a phrase too."""

    def word() -> str:
        filled = {name: translate(v) if isinstance(v, str) else v for name, v in fields.items()}
        return say(message, **filled)

    return deferred(word)


def sentences(*texts: str) -> str:
    """Join sentences into one phrase, leaving out empty ones."""
    return deferred(lambda: " ".join(translate(text) for text in texts if text))


def translate(text: str) -> str:
    """Translate a phrase into the current language. A plain string is returned as it is."""
    return text.word() if isinstance(text, _Phrase) else text


def own_name(code: str) -> str:
    with speaking(code):
        # Translators: the name of your own language, such as "Deutsch". Not the word for English.
        return say("English")

"""The pages' messages. Their English is in `words.js` files, for the server and `make words`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hilo_device import registry
from hilo_device.schema import keys_of
from hilo_device.words import say, say_as, say_forms
from hilo_device.words.happenings import Happening

PACKAGE = Path(__file__).parents[1]  # the paths here are relative to it
PHONE_WORDS, OWNER_WORDS = "web/page/words.js", "web/page/owner/words.js"
CONTEXTS = {PHONE_WORDS: "phone page", OWNER_WORDS: "owner's page"}  # in the catalogues
# A count of each kind that the browser's Intl.PluralRules tells apart.
COUNTS = {"zero": 0, "one": 1, "two": 2, "few": 3, "many": 11, "other": 100}

_TEXT = r'"(?:[^"\\]|\\.)*"'
_ENTRY = re.compile(
    rf"""(?P<note>(?:^\ \ //.*\n)*)^\ \ "?(?P<key>[\w. -]+)"?:\s+
    (?:(?P<text>{_TEXT})|\{{\s+one:\s+(?P<one>{_TEXT}),\s+other:\s+(?P<other>{_TEXT}),?\s+\}}),$""",
    re.MULTILINE | re.VERBOSE,
)
_AS_ON_THE_TABLE = re.compile(r"AS_ON_THE_TABLE = (\[.*\]);")


class PageMessage(NamedTuple):
    file: str
    key: str
    context: str | None
    english: str | tuple[str, str]  # or its singular and plural
    note: str

    @property
    def is_name(self) -> bool:
        """The product's name and the games' names are the same in every language."""
        return bool(re.fullmatch(r"title|game\.\w+", self.key))

    def translated(self) -> str | dict[str, str]:
        """In the language being spoken, with its fields unfilled."""
        if isinstance(self.english, tuple):
            forms = say_forms(self.context, *self.english, COUNTS.values())
            return dict(zip(COUNTS, forms, strict=True))
        if self.is_name:
            return self.english
        return say_as(self.context, self.english) if self.context else say(self.english)


def game_folders() -> dict[str, str]:
    """The folder of JavaScript, CSS and words of each game that has one."""
    folders = {kind: f"games/{kind}/page" for kind in registry.KINDS}
    return {kind: folder for kind, folder in folders.items() if (PACKAGE / folder).is_dir()}


def messages(page: str) -> Iterator[PageMessage]:
    """`page` is a key of CONTEXTS. The phones' page has every game's messages too."""
    games = game_folders().values() if page == PHONE_WORDS else ()
    for file in (page, *(f"{folder}/words.js" for folder in games)):
        yield from _read(file, CONTEXTS[page])
    if page == PHONE_WORDS:
        yield from _lobby_options()
        yield from _notices()


def _notices() -> Iterator[PageMessage]:
    """Pages use the same sentences as the table's own screens."""
    for what in Happening:
        for ending, text in (("", what.by_player), (".table", what.by_table)):
            yield PageMessage("words/happenings.py", f"notice.{what.name}{ending}", None, text, "")


def _lobby_options() -> Iterator[PageMessage]:
    """The labels of the settings that the lobby offers, from the games' own declarations."""
    for kind, section in registry.each("settings"):
        for name, setting in keys_of(section).items():
            labels = {
                f".{str(value).lower()}": offer.in_lobby
                for value, offer in setting.offer.items()
                if offer.in_lobby
            }
            if labels:
                file, key = f"games/{kind}/settings.py", f"option.{kind}.{name}"
                for ending, text in {"": setting.lobby_label or setting.label, **labels}.items():
                    yield PageMessage(file, key + ending, CONTEXTS[PHONE_WORDS], text, "")


def _read(file: str, context: str) -> Iterator[PageMessage]:
    head, _, entries = (PACKAGE / file).read_text(encoding="utf-8").partition("WORDS = {")
    if unread := _ENTRY.sub("", entries).strip().removesuffix("};").strip():
        raise ValueError(f"{file}: not a plain text or a plural: {unread.splitlines()[0]}")
    # By a key's first word: the context in which the table's own screens have the same message.
    table_contexts: dict[str, str | None] = {"sign": "card letter"}
    if listed := _AS_ON_THE_TABLE.search(head):
        table_contexts |= dict.fromkeys(json.loads(listed[1]))
    for entry in _ENTRY.finditer(entries):
        key, text = entry["key"], entry["text"]
        yield PageMessage(
            file,
            key,
            table_contexts.get(key.partition(".")[0], context),
            json.loads(text) if text else (json.loads(entry["one"]), json.loads(entry["other"])),
            " ".join(entry["note"].replace("//", "").split()),
        )

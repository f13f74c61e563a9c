"""How a setting is declared: as one field of a `Section`, made with `setting`.

The parser, the template, the OLED's dials, the phones' lobby and the owner's form all read that
field. This package imports no other part of the table, so games and dice readers can use it.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, field, fields
from typing import Any, ClassVar

from hilo_device.frozen import Frozen, FrozenStruct
from hilo_device.words import lazy_text

Key = tuple[str, ...]  # a key's path in hilo.toml, such as ("sound", "volume")

# Takes a value from the file, and returns it as the section holds it. It may raise a `Mistake`,
# whose cause is worded to follow the key's name: "is true or false, not 3".
Check = Callable[[Any], object]


class Mistake(Exception):
    """What is wrong, in English, and the keys to blame. The parser finds their line."""

    def __init__(self, cause: str, *keys: Key) -> None:
        super().__init__(cause)
        self.keys = keys


class Conflict(Mistake):
    """Settings that do not go together, with a translatable reason for the owner's form."""

    def __init__(self, cause: str, *keys: Key, advice: str) -> None:
        super().__init__(cause, *keys)
        self.advice = advice  # made with `phrase`


def clipped(text: str, most: int = 20) -> str:
    """An owner's text, made printable and short enough to quote in a message."""
    text = "".join(letter if letter.isprintable() else "?" for letter in text[: most + 1])
    return text if len(text) <= most else f"{text[: most - 3]}..."


class Offer(FrozenStruct):
    """The words for one value that a menu offers. Mark the first two with `lazy_text`."""

    label: str
    note: str = ""
    # Its label in the phones' lobby, which shows no notes. Translated with the page's own words.
    in_lobby: str = ""


def numbers(note: str, *values: int) -> dict[object, Offer]:
    return {value: Offer(str(value), note) for value in values}


def switch(off_note: str, on_note: str) -> dict[object, Offer]:
    return {False: Offer(lazy_text("off"), off_note), True: Offer(lazy_text("on"), on_note)}


class Entries(FrozenStruct):
    """Makes a setting a TOML table of its own, as [dice.payouts] is. Each entry is checked."""

    examples: Callable[[], Mapping[str, object]]  # every allowed name, with the template's value
    remarks: Callable[[Any], Mapping[str, str]]  # given the section: `hilo config`'s comments


class Setting(FrozenStruct):
    """All that is known about one key, apart from its name and default."""

    check: Check
    help: str = ""  # the template's comment, in English
    unset: str | None = None  # the word in hilo.toml that stands for None
    secret: bool = False  # its value is never printed
    entries: Entries | None = None
    former_default: object = None  # the default in an earlier release, if it was different

    # The rest is for menus. Mark the words with `lazy_text`.
    label: str = ""  # a setting with a label is on the owner's form
    lobby_label: str = ""  # replaces `label` in the phones' lobby; unmarked, as `in_lobby` is
    hint: str = ""  # under the form's box, when the value is typed
    advice: str = ""  # what the form says when it refuses the typed value
    offer: Mapping[Any, Offer] = {}  # the values to pick from; the file may allow more
    dial: bool = True  # False keeps it out of the OLED's menu, although it offers values
    listed_after: str = ""  # in menus it follows this key, wherever the file has it
    anyone: bool = False  # anyone at the buttons may change it, and not only the owner
    # Given the section: the note to show instead, if other keys make the usual ones untrue.
    overruled: Callable[[Any], str] = lambda _: ""


def setting(default: object, check: Check, help: str = "", **more: Any) -> Any:
    """Declare a key, as a field of a `Section`. `more` are the other fields of `Setting`."""
    declared = Setting(check, help, **more)
    if isinstance(default, dict):
        return field(default_factory=default.copy, metadata={Setting: declared})
    return field(default=default, metadata={Setting: declared})


def keys_of(section: type[Any]) -> Mapping[str, Setting]:
    """The settings that a class declares, by name, in the order of the file."""
    return {f.name: f.metadata[Setting] for f in fields(section) if Setting in f.metadata}


def menu_order(section: type[Any]) -> dict[str, Setting]:
    """The settings that have a label, in the order that menus list them."""
    labelled = {name: each for name, each in keys_of(section).items() if each.label}
    names = list(labelled)
    for name, each in labelled.items():
        if each.listed_after:
            names.remove(name)
            names.insert(names.index(each.listed_after) + 1, name)
    return {name: labelled[name] for name in names}


class Section(Frozen):
    """The values under one [heading] of hilo.toml. Its fields are named as the keys are."""

    def check(self) -> None:
        """Raise a `Mistake` if values that are each allowed do not go together."""

    def warnings(self) -> Iterable[str]:
        """What `hilo config` points out, although it is no mistake."""
        return ()

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __repr__(self) -> str:
        secrets = {name for name, each in keys_of(type(self)).items() if each.secret}
        shown = (f"{name}={value!r}" for name, value in vars(self).items() if name not in secrets)
        return f"{type(self).__name__}({', '.join(shown)})"


class GameSection(Section):
    """A game's section, headed by the game's kind. Its `settings.py` exports it as `SECTION`."""

    help: ClassVar[str]  # the template's comment above the heading

    @property
    def rules(self) -> object:
        """The rules that these values make. It raises if no game can be played by them."""
        return None

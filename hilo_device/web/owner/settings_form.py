"""The owner's form, made from the settings that have a label, and why it refuses a value."""

import re
from enum import Enum
from typing import NamedTuple

from hilo_device import registry
from hilo_device.dates import is_fixed_offset
from hilo_device.link import Json
from hilo_device.names import MAX_NAME, BadName, NameFault, clean_name, name_key, trimmed
from hilo_device.schema import Conflict, Mistake, Setting, checks, clipped, menu_order
from hilo_device.settings.model import Idle, PhoneSettings, Settings, Sound, Venue
from hilo_device.settings.overrides import overruled_note, value_of
from hilo_device.words import lazy_text, say, translate


class Input(Enum):
    CHOICE = "choice"
    TEXT = "text"
    NUMBER = "number"
    LINES = "lines"
    NUMBERS = "numbers"


class Field(NamedTuple):
    key: str
    setting: Setting

    @property
    def kind(self) -> Input:
        offer = self.setting.offer
        match self.setting.check:
            case checks.Whole(least, most) if any(n not in offer for n in range(least, most + 1)):
                return Input.NUMBER  # typed, because a list would leave out some allowed numbers
            case checks.Pair():
                return Input.NUMBERS
            case checks.names:
                return Input.LINES
        return Input.CHOICE if offer else Input.TEXT

    def value_from(self, text: str) -> object:
        """The value as hilo.toml would give it. Checks accept numbers and flags as text."""
        unset = self.setting.unset
        if self.kind is Input.LINES:
            return [line for line in text.splitlines() if trimmed(line)]
        if unset and text.strip().lower() in ("", unset):
            return unset
        return re.split(r"[\s,]+", text.strip("[] ")) if self.kind is Input.NUMBERS else text

    def text_of(self, value: object) -> str:
        if isinstance(value, tuple):
            return ("\n" if self.kind is Input.LINES else ", ").join(map(str, value))
        return (
            str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
        )


def _fields(prefix: str, section: type) -> list[Field]:
    return [Field(prefix + name, setting) for name, setting in menu_order(section).items()]


GROUPS = {
    lazy_text("The venue"): _fields("venue.", Venue)
    + _fields("", Settings)
    + _fields("idle.", Idle),
    **{
        registry.cover(kind).title: _fields(f"{kind}.", section)
        for kind, section in registry.each("settings")
    },
    lazy_text("Sound"): _fields("sound.", Sound),
    lazy_text("Phones"): _fields("phones.", PhoneSettings),
}
FIELDS = {field.key: field for group in GROUPS.values() for field in group}


def form(settings: Settings) -> list[Json]:
    return [
        {"title": say(title), "fields": [_shown(field, settings) for field in fields]}
        for title, fields in GROUPS.items()
    ]


def _shown(field: Field, settings: Settings) -> Json:
    value = value_of(settings, field.key)
    choices = field.setting.offer if field.kind is Input.CHOICE else {}
    note = choices[value].note if value in choices else field.setting.hint
    note = overruled_note(settings, field.key) or note
    if field.setting.check is checks.time_zone and value and is_fixed_offset(value):
        note = lazy_text(
            "This zone ignores summer time. To follow it, type one such as Europe/London"
        )
    return {
        "key": field.key,
        "label": say(field.setting.label),
        "kind": field.kind.value,
        "note": say(note),
        "value": field.text_of(value),
        "choices": [(field.text_of(each), say(offer.label)) for each, offer in choices.items()],
    }


def explain(field: Field, text: str, mistake: Mistake) -> str:
    """Why `text` was refused, in the page's language and without the key names of hilo.toml."""
    if isinstance(mistake, Conflict):
        return translate(mistake.advice)
    if field.kind is Input.CHOICE:
        return say("Choose one from the list.")
    match field.setting.check:
        case checks.names:
            return _regulars_fault(text)
        case checks.Whole(least, most):
            return say("Type a whole number from {least} to {most}.", least=least, most=most)
        case checks.Words(most):
            return _text_fault(text, most)
    return say(field.setting.advice or lazy_text("That is not allowed"))


def _regulars_fault(text: str) -> str:
    seen = set()
    for name in filter(trimmed, text.splitlines()):
        if fault := _text_fault(name, MAX_NAME):
            return f"{clipped(name)}: {fault}"
        if (key := name_key(clean_name(name))) in seen:
            return say("{name} looks the same as an earlier name.", name=clipped(name))
        seen.add(key)
    return say("Too many names. The most is {most}.", most=checks.MAX_PLAYERS)


def _text_fault(text: str, most: int) -> str:
    try:
        clean_name(text, most)
    except BadName as error:
        if error.fault is NameFault.TOO_LONG:
            return say("Too many letters. The most is {most}.", most=most)
        return say("It has a character that the table cannot show. Type it afresh.")
    return ""

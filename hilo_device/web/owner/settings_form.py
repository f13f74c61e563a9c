"""The settings that the owner's page offers. A field's text is checked as hilo.toml's is."""

import re
from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from hilo_device.console import options
from hilo_device.dates import is_fixed_offset
from hilo_device.games.cards import settings as cards
from hilo_device.games.dice import settings as dice
from hilo_device.link import Json
from hilo_device.settings.model import Settings
from hilo_device.settings.overrides import value_of
from hilo_device.words import lazy_text, say


class Kind(Enum):
    CHOICE = "choice"
    TEXT = "text"
    NUMBER = "number"
    LINES = "lines"
    NUMBERS = "numbers"


class Field(NamedTuple):
    key: str
    label: str
    kind: Kind = Kind.TEXT
    note: str = ""
    choices: Mapping[object, tuple[str, str]] = {}  # each one's label and note
    unset: str = ""  # what hilo.toml says for none
    option: options.Option | None = None

    def value_from(self, text: str) -> object:
        """As hilo.toml would hold it. Its checks take a number or a flag in quotes."""
        if self.kind is Kind.LINES:
            return [line for line in text.splitlines() if line.strip()]
        if self.unset and text.strip().lower() in ("", self.unset):
            return self.unset
        return re.split(r"[\s,]+", text.strip("[] ")) if self.kind is Kind.NUMBERS else text

    def text_of(self, value: object) -> str:
        if isinstance(value, tuple):
            return ("\n" if self.kind is Kind.LINES else ", ").join(map(str, value))
        return (
            str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
        )


def _choice(option: options.Option) -> Field:
    choices = {value: (dial.value, dial.note) for value, dial in option.dials.items()}
    return Field(option.key, option.label, Kind.CHOICE, "", choices, option=option)


def _number(option: options.Option, note: str = "") -> Field:
    return Field(option.key, option.label, Kind.NUMBER, note)


def _own_rule(key: str, label: str, choices: Mapping[object, str]) -> Field:
    labels = {
        value: (text, "") for value, text in {None: lazy_text("as in Rules"), **choices}.items()
    }
    return Field(f"cards.{key}", label, Kind.CHOICE, "", labels, "preset")


GROUPS = {
    lazy_text("The venue"): (
        Field("venue.name", lazy_text("Name")),
        Field(
            "venue.line",
            lazy_text("A line for the idle table"),
            note=lazy_text("Such as: Quiz on Tuesdays at 8"),
        ),
        Field(
            "venue.time_zone",
            lazy_text("Time zone"),
            note=lazy_text("Europe/London, or UTC-5"),
            unset="auto",
        ),
        Field("players", lazy_text("Regulars"), Kind.LINES, lazy_text("One name to a line")),
    ),
    "Hi-Lo": (
        *map(_choice, (cards.UNIT, cards.LOCK_POINTS)),
        _number(cards.CAP, lazy_text("Sips each, then points. 0 is no cap")),
        *map(_choice, (cards.DECK, cards.COACH, cards.PRESET)),
        _own_rule("full_deck", lazy_text("Cards in the deck"), {False: "39", True: "52"}),
        # Translators: "it", here and in "It passes to", is the deck.
        _own_rule(
            "misses_to_pass", lazy_text("Misses that pass it"), {n: str(n) for n in range(1, 10)}
        ),
        _own_rule(
            "deck_passes_to",
            lazy_text("It passes to"),
            {"guesser": lazy_text("the guesser"), "left": lazy_text("the left")},
        ),
        Field(
            "cards.dealer_pays",
            lazy_text("Hits cost the dealer"),
            Kind.NUMBERS,
            lazy_text("A first and a second, as in 10, 5. Empty is as in Rules"),
            unset="preset",
        ),
    ),
    "Hi-Lo-In": (
        *map(_choice, (dice.FORM, dice.TIES, dice.PAYTABLE, dice.SURE_WINS)),
        *map(_number, (dice.CHIPS, dice.MIN_STAKE, dice.MAX_STAKE)),
        _number(dice.ROUNDS, lazy_text("In a match. 0 is no limit")),
    ),
    lazy_text("Sound"): tuple(map(_choice, (options.MUTE, options.VOLUME))),
}
FIELDS = {field.key: field for group in GROUPS.values() for field in group}


def form(settings: Settings) -> list[Json]:
    return [
        {"title": say(title), "fields": [_shown(field, settings) for field in fields]}
        for title, fields in GROUPS.items()
    ]


def _shown(field: Field, settings: Settings) -> Json:
    value = value_of(settings, field.key)
    note = field.choices[value][1] if value in field.choices else field.note
    if field.option and field.option.overruled(settings):
        note = lazy_text("With the house's changes")
    if field.key == "venue.time_zone" and value and is_fixed_offset(value):
        note = lazy_text("This has no summer time. A name such as Europe/London has")
    return {
        "key": field.key,
        "label": say(field.label),
        "kind": field.kind.value,
        "note": say(note),
        "value": field.text_of(value),
        "choices": [
            (field.text_of(each), say(label)) for each, (label, _) in field.choices.items()
        ],
    }
